"""One uncompiled game that the referee pauses at every move, and that can be put back to an earlier one."""

import zlib
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from analyses.service.narrator import compiled_arguments, explainers, heard_by
from analyses.service.quick_views import with_quick_views
from analyses.service.scenarios import Scenario
from simulator.compiler.programs import OnCompile
from simulator.engine.referee import ASK, Brief, Clock, make_conclude, make_play_on, make_start
from simulator.errors import RunError
from simulator.kit import NONE, Action, Moves, Record, Result, Rng, World, raw
from simulator.kit.records import view
from strategies.kind import Choice, Decision

Hear = Callable[[str, int, int, int], None]


class _Pause(Record):
    """Once `seat` is `NONE` the game is over, and `result` is filled in."""

    seat: int
    clock: Clock
    moves: Moves  # those that the seat's bot would choose from, which its habits may have narrowed
    result: Result
    world: World


def _always_ask(*decision: Any) -> int:
    return ASK


def _cannot_play_ahead() -> NoReturn:
    raise RunError("this kind of bot can only be followed through a game that has already been played")


def _copy_of(action: Action) -> Action:
    return view(Action, raw(action).copy())


class PausedGame:
    """Game `number`, from 1, on the deal and with the bots that a run gives it. Seats count from 0."""

    def __init__(self, scenario: Scenario, players: int, number: int, on_compile: OnCompile) -> None:
        self.scenario = scenario
        self.lineup = lineup = scenario.lineups[players]
        self.number = number
        self.seated = lineup.input.seated(number - 1)
        self._rules = scenario.loaded.rules
        self.state: Any = self._rules.state()
        self._pause = _Pause()
        self._content = lineup.components.content
        self._bots = view(type(lineup.bots), lineup.input.bots.copy())
        self._brief = view(Brief, lineup.input.brief.copy())
        self._brief.noting = True  # so that what each seat remembers is kept up, whichever bots are seated
        self._referee = make_play_on(with_quick_views(self._rules, lineup, on_compile), _always_ask)
        self._conclude = make_conclude(self._rules)
        self._explainers = {
            explain: explainers(scenario, lineup.components, explain, _cannot_play_ahead, self._choose_compiled)
            for explain in (False, True)
        }
        self._on_compile = on_compile

    @property
    def seat(self) -> int:
        """That must move, or `NONE` once the game is over."""
        return self._pause.seat

    @property
    def moves_made(self) -> int:
        return self._pause.clock.moves

    @property
    def result(self) -> Result:
        return self._pause.result

    def deal(self, hear: Hear) -> None:
        with heard_by(hear):
            make_start(self._rules)(self.state, self._content, self._pause.world, self._brief, self.number - 1)
            self._play_on()

    def make(self, action: Action, hear: Hear) -> None:
        """Make a legal move, and go on to the next."""
        with heard_by(hear):
            self._rules.apply(self.state, self._content, self._pause.world, self.seat, action)
            self._pause.clock.moves += 1
            self._play_on()

    def _play_on(self) -> None:
        pause = self._pause
        game = self.state, self._content, pause.world
        pause.seat = self._referee(
            *game, self._brief, self.number - 1, pause.clock, self._bots, self.seated, pause.moves
        )
        if pause.seat == NONE:
            self._conclude(*game, pause.clock.moves, pause.result)

    def legal(self) -> list[Action]:
        """Every different move that the rules allow, whatever the habits of the seat's bot."""
        if self.seat == NONE:
            return []
        moves = Moves()
        self._rules.legal(self.state.table, self.state.seats[self.seat], self._content, self.seat, moves)
        different = dict.fromkeys(raw(moves.actions)[: moves.size].tolist())
        return [Action(kind=kind, card=card, target=target) for kind, card, target in different]

    # The bot of the seat to move.

    def bots_options(self) -> list[Action]:
        """What the places in a `Choice` stand for."""
        return [_copy_of(self._pause.moves.actions[place]) for place in range(self._pause.moves.size)]

    def bots_action(self) -> Action:
        return _copy_of(self._pause.moves.actions[self.bots_choice(explain=False).move])

    def bots_choice(self, explain: bool) -> Choice:
        """It is the same however often it is asked for."""
        moves = self._pause.moves
        if moves.size == 1:
            return Choice(0, {})
        rng = view(Rng, raw(self._pause.clock.rng).copy())
        bot = self.seated[self.seat]
        known = self.state.table, self.state.seats[self.seat], self._content, self.seat, moves
        with heard_by(None):
            return self._explainers[explain][bot](Decision(self.number, *known, self._bots, bot, rng))

    def _choose_compiled(self, decision: Decision) -> np.ndarray:
        """For a kind that is too slow uncompiled."""
        chooser = self.scenario.loaded.kernel(self.scenario.strategies).chooser
        bots = raw(decision.bots).copy()
        arguments = compiled_arguments(decision, bots)
        chooser.prepare(arguments, self._on_compile)
        chooser(*arguments)
        return bots

    # Going back. Bots keep nothing between decisions, so their record is left as it is.

    def saved(self) -> list[bytes]:
        return [zlib.compress(raw(record).tobytes(), 1) for record in (self.state, self._pause)]

    def restore(self, saved: list[bytes]) -> None:
        for record, packed in zip((self.state, self._pause), saved, strict=True):
            raw(record)[...] = np.frombuffer(zlib.decompress(packed), raw(record).dtype)[0]
