"""Playing one stored game again, uncompiled, and writing down what happens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from analyses.setups import Setup
from analyses.sums import Sums
from simulator.board import Board, Piece
from simulator.code import locate
from simulator.errors import InputError, RunError
from simulator.kernel import GameFailedError
from simulator.kit import Action, Moves, Result, Rng, World, happens, raw
from simulator.kit.events import SHOW_BOARD, listener
from simulator.kit.records import view
from simulator.manifest import Manifest
from simulator.pausing import Views
from simulator.referee import Plan, make_play
from simulator.run_folder import RunFolder, StoredPart, digest_text
from simulator.runner import Progress
from strategies.bots import reasons
from strategies.scripts import View, call, is_compiled
from strategies.search import Mind, Thought, promise
from strategies.weighing import make_choose


@dataclass(frozen=True)
class Option:
    """A legal move, and what each feature added to its weight."""

    words: str
    chosen: bool
    reasons: dict[str, float]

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
    options: list[Option] = field(default_factory=list)
    at_random: bool = False
    pieces: Sequence[Piece] | None = None


@dataclass(frozen=True)
class Finish:
    seat: int
    strategy: str
    score: int
    rank: int  # 0 in an unfinished game
    items: list[tuple[str, int]]


@dataclass(frozen=True)
class Story:
    manifest: Manifest
    players: int
    number: int
    lines: list[Line]
    seats: list[Finish]
    moves: int
    cause: str
    board: Board | None
    failure: str  # why it broke off, if it did
    note: str = ""


def replay(folder: RunFolder, number: int, players: int | None, explain: bool, progress: Progress) -> Story:
    """Never tells a different game from the one that was played."""
    manifest, count = folder.manifest, folder.manifest.count(players)
    if not 1 <= number <= count.games:
        raise InputError(f"--game {number}: this run's games are numbered 1 to {count.games:,}.")
    setup = Setup.stored(manifest, players=[count.players])
    part = next((part for part in folder.parts(count.players) if number - 1 in part.span), None)
    changed = setup.code != manifest.code
    story = None
    if not (changed and part) or plays_as_stored(setup, count.players, part, progress):
        story = _Narrator(setup, count.players, explain, progress).tell(number)
    if not story or (part and not _ends_as_stored(story, part)):
        raise InputError(
            f"Game {number} cannot be replayed: the code of the rules or the bots has changed since this run (made by "
            f"Evenhand {manifest.versions['evenhand']}), and plays differently. Put it back, or run the games again."
        )
    note = "still plays these games alike" if part else "this game was never stored, so it is played by today's code"
    return replace(story, note=f"The code of the rules or the bots has changed since this run, but {note}." * changed)


def plays_as_stored(setup: Setup, players: int, part: StoredPart, progress: Progress) -> bool:
    arm = setup.arm(players)
    arm.recipe.kernel().prepare(arm.match, progress.compiling)
    try:
        batch = arm.recipe.kernel().play(arm.match, part.span.start, len(part.span))
    except GameFailedError:
        return False
    return digest_text(batch.ledger.digest) == Sums(part.read_sums()).digest


def explain_failure(setup: Setup, path: Path | None, failure: GameFailedError) -> str:
    """Compiled code has no line numbers, so play the game that failed again without it."""
    story = _Narrator(setup, failure.players, False, Progress()).tell(failure.number)
    text = f"Game {failure.number} at {failure.players} players failed: {story.failure or failure.reason}."
    again = f'evenhand replay "{path}" --players {failure.players} --game {failure.number}'
    return f"{text}\nTo see it up to there: {again}" if path else text


def _ends_as_stored(story: Story, part: StoredPart) -> bool:
    told = {"moves": story.moves}
    for seat in story.seats:
        told |= {f"score_{seat.seat}": seat.score, f"rank_{seat.seat}": seat.rank}
    row = (
        pl.read_parquet(part.games.read_bytes()).row(story.number - 1 - part.span.start, named=True)
        if part.games
        else told
    )
    return not story.failure and all(row[column] == value for column, value in told.items())


class _Narrator:
    def __init__(self, setup: Setup, players: int, explain: bool, progress: Progress) -> None:
        self.setup, self.explain, self.progress = setup, explain, progress
        self.study, self.table, self.strategies = setup.study, setup.tables[players], setup.terms.strategies
        self.names = [*(card.name for card in self.table.components.cards), *self.table.components.terms]
        self.weigh_up, self.state = make_choose(self.study.features), self.study.game.state()
        self.lines: list[Line] = []

    def tell(self, number: int) -> Story:
        game, table, self.number, self.thoughts = self.study.game, self.table, number, self._thoughts(number)
        plan, state, result, moves, failure = view(Plan, table.match.plan), self.state, Result(), 0, ""
        seated = table.match.seatings[(number - 1) % len(table.match.seatings)].tolist()
        deal, leg, play = (number - 1) // plan.games_per_deal, (number - 1) % plan.legs, make_play(game, self._choose)
        token = listener.set(self._hear)
        try:
            moves = play(state, table.components.content, World(), plan, deal, leg, table.bots, seated, Moves(), result)
        except RunError as error:
            failure = str(error)
        except Exception as error:
            place = locate(error, Path(self.study.source.folder)) or f"the rules of {self.study.source.title}"
            failure = f"{type(error).__name__} in {place}: {error}"
        finally:
            listener.reset(token)
        seats = [
            Finish(
                seat + 1,
                self.strategies[strategy].name,
                result.scores[seat],
                result.ranks[seat],
                [] if failure else game.itemise(state, table.components, seat),
            )
            for seat, strategy in enumerate(seated)
        ]
        cause, board = game.causes.get(result.cause, ""), table.components.board
        return Story(self.setup.manifest, table.players, number, self.lines, seats, moves, cause, board, failure)

    def _thoughts(self, number: int) -> Iterator[Thought]:
        """What the search bots concluded, from playing the game compiled."""
        arm = self.setup.arm(self.table.players)
        arm.recipe.kernel().prepare(arm.match, self.progress.compiling)
        try:
            mind = view(Mind, arm.recipe.kernel().play(arm.match, number - 1, 1).bots["mind"])
        except GameFailedError as failure:
            raise RunError(
                f"{failure.reason}, in this game or in one that a search bot imagined. Try `evenhand check`"
            ) from None
        yield from mind.thoughts
        raise RunError("it holds more searches than a replay can tell")

    def _hear(self, text: str, seat: int, card: int, number: int) -> None:
        if text == SHOW_BOARD:
            self.lines.append(Line("", pieces=self.study.game.pieces(self.state, self.table.components)))
            return
        words = text.removeprefix("# ").format(
            seat=f"Seat {seat + 1}", card=self.names[card] if self.names else "", number=number
        )
        self.lines.append(Line(words, heading=text.startswith("# ")))

    def _words(self, action: Action) -> str:
        return self.study.game.describe(action, self.names)

    def _choose(
        self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng
    ) -> int:
        strategy, slipped, known = self.strategies[bot], False, (table, mine, content, seat, moves)
        weighed: dict[int, dict[str, float]] = {at: {} for at in range(moves.size)}
        if moves.size == 1:
            choice = 0
        elif strategy.script:
            function = self.study.function(strategy.script)
            views = Views.of_one(self.number, seat, table, mine, content, moves, rng)
            choice = int(call(strategy.name, function, View(*known, rng) if is_compiled(function) else views)[0])
        elif strategy.search:
            thought = next(self.thoughts)
            weighed = {edge.move: {"promise": promise(edge)} for edge in list(thought.edges)[: thought.size]}
            choice = thought.edges[0].move
        else:
            slipped = happens(view(Rng, raw(rng).copy()), strategy.mistakes)
            choice = self.weigh_up(*known, bots, bot, rng)
            if self.explain:
                weighed = dict(enumerate(reasons(self.study.features, bots, bot, *known)))
        line = Line(f"Seat {seat + 1} {self._words(moves.actions[choice])}.")
        if self.explain and moves.size > 1:
            options = [Option(self._words(moves.actions[at]), at == choice, why) for at, why in weighed.items()]
            line = replace(line, options=sorted(options, key=lambda option: -option.weight), at_random=slipped)
        self.lines.append(line)
        return choice
