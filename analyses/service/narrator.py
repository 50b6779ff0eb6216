"""Playing one game uncompiled, with an ear on what its rules say. Replays, checks and failed games all use this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from analyses.service.loaded_game import LoadedGame
from analyses.service.quick_views import with_quick_views
from analyses.service.scenarios import Scenario
from simulator.compiler.programs import Compiled, OnCompile, quietly
from simulator.engine.batches import GameFailedError
from simulator.engine.referee import Brief, make_play
from simulator.errors import RunError
from simulator.interface.board import Piece
from simulator.interface.game import Components
from simulator.interface.rules import Rules
from simulator.interface.seeing import Said, Told
from simulator.kit import NONE, Action, Moves, Result, Rng, World, raw
from simulator.kit.events import SHOW_BOARD, listener
from simulator.kit.records import view
from simulator.language.game import TextComponents
from simulator.language.telling import Storyteller
from simulator.shell import command_line
from strategies.kind import Choice, Decision, Replaying
from strategies.kinds import KINDS, in_charge_of


@dataclass(frozen=True)
class Considered:
    """A legal move, and what each feature added to its weight."""

    words: str
    chosen: bool
    reasons: Mapping[str, float]

    @property
    def weight(self) -> float:
        return sum(self.reasons.values())


@dataclass(frozen=True)
class Line:
    """A heading, something that happened, or a move. A move has `options` if they were asked for.

    A line with `pieces` has no text, and is where to draw the board.
    """

    text: str
    heading: bool = False
    options: list[Considered] = field(default_factory=list)
    at_random: bool = False
    why: str = ""
    is_forced: bool = False  # a pick that an experiment made for the seat
    pieces: Sequence[Piece] | None = None


class Narrator:
    """Plays game `number`, from 1, and keeps its `lines`. `rules` stand in for the game's own.

    With a `chooser`, the bots' compiled code makes the moves, which is far quicker and explains nothing.
    """

    def __init__(
        self,
        scenario: Scenario,
        players: int,
        number: int,
        explain: bool = False,
        on_compile: OnCompile = quietly,
        rules: Rules | None = None,
        chooser: Compiled | None = None,
    ) -> None:
        self.scenario = scenario
        self.loaded = scenario.loaded
        self.lineup = scenario.lineups[players]
        self.number = number
        self.seated = self.lineup.input.seated(number - 1)
        self.state: Any = self.loaded.rules.state()
        self.world = World()
        self.result = Result()
        self.moves = 0
        self.lines: list[Line] = []
        self._rules = rules or with_quick_views(self.loaded.rules, self.lineup, on_compile)
        self._names = self.lineup.names
        self._explain = explain
        self._awaits_a_pick = bool(self.lineup.input.brief["forcing"]["wanted"])  # that is made for a seat
        self._on_compile = on_compile
        self._chooser = chooser
        components = self.lineup.components
        self.teller = Storyteller(components, cast(Any, self.state)) if isinstance(components, TextComponents) else None
        self._explainers = explainers(scenario, components, explain, self._play_compiled)

    def play(self) -> None:
        """Lets any error through."""
        lineup = self.lineup
        brief = view(Brief, lineup.input.brief)
        bots = view(type(lineup.bots), lineup.input.bots.copy())
        play = make_play(self._rules, self.choose)
        with heard_by(self.hear):
            content = lineup.components.content
            play(self.state, content, self.world, brief, self.number - 1, bots, self.seated, Moves(), self.result)

    def failure(self) -> str:
        """Play, and say why the game broke off, if it did."""
        try:
            self.play()
        except Exception as error:
            return fault_in_words(self.loaded, error)
        return ""

    def hear(self, text: str, seat: int, card: int, number: int) -> None:
        if self.teller:
            if told := self.teller.hear(text, seat, card, number):
                self.lines[len(self.lines) - told.grows :] = [Line(told.text, told.heading)]
            return
        if text == SHOW_BOARD:
            self.lines.append(Line("", pieces=self.loaded.game.pieces(self.state, self.lineup.components)))
            return
        told = said_in_words(Said(text, seat, card, number), self._names)
        self.lines.append(Line(told.text, told.heading))

    def describe(self, action: Action) -> str:
        return self.teller.describe(action) if self.teller else self.loaded.game.describe(action, self._names)

    def itemise(self, seat: int) -> list[tuple[str, int]]:
        """Once the game is over."""
        if self.teller:
            return self.teller.itemise(seat, self.result.scores[seat])
        return self.loaded.game.itemise(self.state, self.lineup.components, seat)

    def choose(
        self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng
    ) -> int:
        choice = Choice(0, {})
        if moves.size > 1:
            decision = Decision(self.number, table, mine, content, seat, moves, bots, bot, rng)
            if self._chooser:
                choice = Choice(self._chooser(*compiled_arguments(decision, raw(bots))), {})
            else:
                choice = self._explainers[bot](decision)
        is_forced = self._awaits_a_pick and self.world.forced.at != NONE
        if is_forced:
            self._awaits_a_pick = False
        line = Line(f"Seat {seat + 1} {self.describe(moves.actions[choice.move])}.", is_forced=is_forced)
        if self._explain:
            options = [
                Considered(self.describe(moves.actions[move]), move == choice.move, reasons)
                for move, reasons in choice.reasons.items()
            ]
            options.sort(key=lambda option: -option.weight)
            line = replace(line, options=options, at_random=choice.at_random, why=choice.why)
        self.lines.append(line)
        self.moves += 1
        return choice.move

    def _play_compiled(self) -> np.ndarray:
        kernel = self.loaded.kernel(self.scenario.strategies)
        kernel.prepare(self.lineup.input, self._on_compile)
        try:
            return kernel.play(self.lineup.input, self.number - 1, 1).bots
        except GameFailedError as failure:
            raise RunError(
                f"{failure.reason}, in this game or in one that a bot imagined. Try `evenhand check`"
            ) from None


def compiled_arguments(decision: Decision, bots: np.ndarray) -> tuple[Any, ...]:
    """For a kernel's `chooser`, which works in that copy of the bots' record."""
    records = (decision.table, decision.mine, decision.content, decision.moves, decision.rng)
    table, mine, content, moves, rng = (raw(record)[()] for record in records)
    return table, mine, content, decision.seat, moves, bots[()], int(decision.bot), rng


def explainers(
    scenario: Scenario,
    components: Components,
    explain: bool,
    after_compiled_play: Callable[[], np.ndarray],
    after_compiled_choice: Callable[[Decision], np.ndarray] | None = None,
) -> list[Callable[[Decision], Choice]]:
    """What makes each strategy's choices uncompiled. `Replaying` says what the arguments are."""
    loaded, strategies = scenario.loaded, scenario.strategies
    needs = loaded.needs(strategies)
    by_kind = {
        kind.name: kind.explainer(
            Replaying(
                loaded.features,
                components,
                strategies,
                needs[kind.name],
                explain,
                after_compiled_play,
                after_compiled_choice=after_compiled_choice,
            )
        )
        for kind in KINDS
        if kind.name in needs
    }
    return [by_kind[in_charge_of(strategy).name] for strategy in strategies]


def said_in_words(said: Said, names: Sequence[str]) -> Told:
    words = said.text.removeprefix("# ").format(
        seat="nobody" if said.seat == NONE else f"Seat {said.seat + 1}",
        card=names[said.card] if said.card != NONE and names else "no card",
        number=said.number,
    )
    return Told(words, heading=said.text.startswith("# "))


def fault_in_words(loaded: LoadedGame, error: Exception) -> str:
    """Why uncompiled play broke off, with the line of the designer's code if it was in that."""
    if isinstance(error, RunError):
        return str(error)
    place = loaded.code.locate(error) or f"the rules of {loaded.source.title}"
    fix = ". Give the field a larger size, such as `Long`." if "out of bounds for" in str(error) else ""
    return f"{type(error).__name__} in {place}: {error}{fix}"


@contextmanager
def heard_by(hear: Callable[[str, int, int, int], None] | None) -> Iterator[None]:
    token = listener.set(hear)
    try:
        yield
    finally:
        listener.reset(token)


class FailedGameError(RunError):
    """A game failed, and would only fail again."""


def explain_failure(scenario: Scenario, players: int, failure: GameFailedError, path: Path | None) -> FailedGameError:
    """Compiled code has no line numbers, so play the game that failed again without it. `path` is its run folder."""
    start = f"Game {failure.number} at {players} players"
    if failure.endless:
        return FailedGameError(f"{start} is stuck: {failure.reason}.")
    text = f"{start} failed: {Narrator(scenario, players, failure.number).failure() or failure.reason}."
    if path:
        again = command_line(["evenhand", "replay", path, "--players", players, "--game", failure.number])
        text += f"\nTo see it up to there: {again}"
    return FailedGameError(text)
