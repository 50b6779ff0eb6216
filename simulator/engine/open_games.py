"""Games that are held open side by side, each paused wherever a choice has to come from outside compiled code."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from simulator.compiler.programs import Compiled
from simulator.engine.batches import KernelInput, naming_the_game
from simulator.engine.links import BOTS, CONTENT
from simulator.engine.ratios import Ledger
from simulator.engine.referee import ASK, Brief, Choose, Clock, make_conclude, make_play_on, make_start
from simulator.engine.seating import turn_of
from simulator.engine.views import Views
from simulator.interface.rules import Rules
from simulator.kit import NONE, Moves, Record, Result, Rng, World, inline_rule, raw, rule
from simulator.kit.links import ArrayOf, Link
from simulator.kit.records import dtype_of, view


class OpenGame(Record):
    """Once `seat` is `NONE` the game is over, and `result` is filled in."""

    started: bool
    seat: int
    answer: int
    clock: Clock
    moves: Moves
    result: Result
    world: World


def make_advance(rules: Rules, choose: Choose) -> Link:
    """A rule that starts each game or makes its `answer`, and plays on until `choose` next returns `ASK`."""
    start, play_on, conclude = make_start(rules), make_play_on(rules, choose), make_conclude(rules)
    apply = rules.apply

    @rule
    def advance(
        brief: Brief, content: Any, bots: Any, seatings: np.ndarray, first: int, states: Any, games: Any, ledger: Ledger
    ) -> None:
        for at in range(len(games)):
            state, paused = states[at], games[at]
            world = paused.world
            number = ledger.playing = first + at
            if not paused.started:
                start(state, content, world, brief, number)
                paused.started = True
            elif paused.seat == NONE:
                continue
            else:
                apply(state, content, world, paused.seat, paused.moves.actions[paused.answer])
                paused.clock.moves += 1
            seated = seatings[turn_of(number, len(seatings))]
            paused.seat = play_on(state, content, world, brief, number, paused.clock, bots, seated, paused.moves)
            if paused.seat == NONE:
                paused.moves.size = 0
                conclude(state, content, world, paused.clock.moves, paused.result)

    takes = (Brief, CONTENT, BOTS, ArrayOf(np.int8, 2), int, ArrayOf(rules.state), ArrayOf(OpenGame), Ledger)
    return Link("advance", advance, takes)


@inline_rule
def _always_ask(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng) -> int:
    return ASK


class OpenGames:
    """Some games from number `first`, counted from 0, on the same deals as a kernel's."""

    def __init__(self, state: type[Record], given: KernelInput, first: int, games: int, play_on: "PlayOn") -> None:
        self._state_kind = state
        self._play_on = play_on
        self.given = given
        self.first = first
        self.states = np.zeros(games, dtype_of(state))
        self.games = np.zeros(games, dtype_of(OpenGame))
        self.bots = given.bots.copy()
        self.ledger = Ledger()

    @classmethod
    def stepped(cls, rules: Rules, given: KernelInput, first: int, games: int) -> "OpenGames":
        """Games that pause at every decision, each at its first."""
        opened = cls(
            rules.state, given, first, games, partial(play_on_compiled, Compiled(make_advance(rules, _always_ask)))
        )
        opened.advance()
        return opened

    @property
    def playing(self) -> np.ndarray:
        """The places of the games that await an answer."""
        return np.flatnonzero(self.games["seat"] != NONE)

    @property
    def arguments(self) -> tuple[Any, ...]:
        """As the compiled `advance` takes them."""
        inputs = (self.given.brief[()], self.given.content[()], self.bots[()], self.given.seatings)
        return *inputs, self.first, self.states, self.games, raw(self.ledger)[()]

    def state(self, at: int) -> Any:
        return view(self._state_kind, self.states[at, ...])

    def paused(self, at: int) -> OpenGame:
        return view(OpenGame, self.games[at, ...])

    def views(self, places: np.ndarray) -> Views:
        """What the seats to move know, in some of the games that await an answer."""
        seats = self.games["seat"][places]
        sizes = self.games["moves"]["size"][places]
        known = self.states["table"][places], self.states["seats"][places, seats], self.given.content
        actions = self.games["moves"]["actions"][places, : sizes.max()]
        return Views.of(self.first + places + 1, seats, *known, sizes, actions, self.games["clock"]["rng"][places])

    def advance(self, answers: np.ndarray | None = None) -> None:
        """Play on. `answers` has the place of a legal move for every game; those that are over ignore theirs."""
        if answers is not None:
            legal = self.games["moves"]["size"]
            if ((legal > 0) & ((answers < 0) | (answers >= legal))).any():
                raise ValueError("an answer is not one of the legal moves")
            self.games["answer"] = answers
        self._play_on(self)


PlayOn = Callable[[OpenGames], None]


def play_on_compiled(advance: Compiled, opened: OpenGames) -> None:
    advance.prepare(opened.arguments)
    with naming_the_game(opened.ledger):
        advance(*opened.arguments)
