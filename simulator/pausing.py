"""A kernel that holds many games open at once, and pauses them for bots that are ordinary Python.

It can also run the rules uncompiled, for debugging. Either way its games and sums are those of the plain kernel.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.compiler import Compiled
from simulator.game import Game
from simulator.kernel import Batch, GameFailedError, Kernel, Match
from simulator.kit import NONE, Array, Moves, Record, Result, Rng, World, raw, rule
from simulator.kit.chance import mix_all
from simulator.kit.records import dtype_of, view
from simulator.referee import Choose, Clock, Plan, make_conclude, make_play_on, make_start
from simulator.tally import Ledger, make_record_game, settle

_OPEN_GAMES = 512


class OpenGame(Record):
    """Once `seat` is `NONE` the game is over, and `result` is filled in."""

    started: bool
    seat: int
    answer: int
    clock: Clock
    moves: Moves
    result: Result
    world: World


@dataclass(frozen=True)
class Views:
    """What a bot may know in each of several games that await its move. The first axis is the game.

    `table` and `mine` are structured arrays with the fields of the game's records. `kind`, `card` and `target`
    describe each legal move, in columns where `legal` is true. `random` is a seeded number from 0 to 1: use it for
    any choice by chance, so that the games repeat.
    """

    game: np.ndarray
    seat: np.ndarray
    table: np.ndarray
    mine: np.ndarray
    content: np.ndarray
    legal: np.ndarray
    kind: np.ndarray
    card: np.ndarray
    target: np.ndarray
    random: np.ndarray

    def __getitem__(self, games: Any) -> "Views":
        """Some of the games, by a slice or a mask."""
        return Views(**{name: array if name == "content" else array[games] for name, array in vars(self).items()})

    @classmethod
    def of(
        cls, game: np.ndarray, seat: np.ndarray, table: np.ndarray, mine: np.ndarray, content: np.ndarray,
        sizes: np.ndarray, actions: np.ndarray, rng: np.ndarray,
    ) -> "Views":  # fmt: skip
        legal = np.arange(actions.shape[1]) < sizes[:, None]
        kind, card, target = (np.where(legal, actions[field], NONE) for field in ("kind", "card", "target"))
        shared = content.view()
        shared.flags.writeable = False
        random = (mix_all(rng["key"], rng["drawn"] + 1) >> np.uint64(11)) / 2**53
        return cls(game, seat, table, mine, shared, legal, kind, card, target, random)

    @classmethod
    def of_one(cls, number: int, seat: int, table: Any, mine: Any, content: Any, moves: Moves, rng: Rng) -> "Views":
        table, mine, actions, stream = (raw(part)[None].copy() for part in (table, mine, moves.actions, rng))
        game, seats, sizes = np.array([[number], [seat], [moves.size]])
        return cls.of(game, seats, table, mine, raw(content), sizes, actions[:, : moves.size], stream)


Ask = Callable[[Views], np.ndarray]  # gives a legal move's column for each game, or raises `GameFailedError`


def _make_advance(game: Game, choose: Choose) -> Callable[..., None]:
    start, play_on, conclude, apply = make_start(game), make_play_on(game, choose), make_conclude(game), game.apply

    @rule
    def advance(
        plan: Plan, content: Any, bots: Any, seatings: np.ndarray, first: int, states: Any, games: Any, ledger: Ledger
    ) -> None:
        for at in range(len(games)):
            state, paused, number = states[at], games[at], first + at
            ledger.playing, deal, world = number, number // plan.games_per_deal, paused.world
            if not paused.started:
                start(state, content, world, plan, deal, number % plan.legs)
                paused.started = True
            elif paused.seat == NONE:
                continue
            else:
                apply(state, content, world, paused.seat, paused.moves.actions[paused.answer])
                paused.clock.moves += 1
            seated = seatings[number % len(seatings)]
            paused.seat = play_on(state, content, world, plan, deal, paused.clock, bots, seated, paused.moves)
            if paused.seat == NONE:
                conclude(state, content, world, paused.clock.moves, paused.result)

    return advance


def _make_record_games(game: Game) -> Callable[..., None]:
    record_game = make_record_game(game)

    @rule
    def record_games(
        plan: Plan, seatings: np.ndarray, first: int, done: int, games: Any, rows: np.ndarray, sums: Any,
        by_deal: np.ndarray, dealt_to: np.ndarray,
    ) -> None:  # fmt: skip
        for place in range(len(games)):
            over, at = games[place], done + place
            sums[0].playing, seated = first + at, seatings[(first + at) % len(seatings)]
            last = (first + at + 1) % plan.games_per_deal == 0 or at + 1 == rows.shape[1]
            record_game(
                rows, sums, by_deal, dealt_to, at, plan, over.world, over.result, over.clock.moves, seated, last
            )
        settle(sums)

    return record_games


class PausingKernel(Kernel):
    """`asked` has the bot of each strategy whose `choose` gives `ASK`."""

    def __init__(self, game: Game, choose: Choose, asked: Mapping[int, Ask]) -> None:
        self._state, self._advance, self._asked = game.state, _make_advance(game, choose), asked
        self.compiled, self._record = Compiled(self._advance), Compiled(_make_record_games(game))
        self._plain: tuple[type[Record], type[Record]] | None = None

    def run_plain(self, content: type[Record], bots: type[Record]) -> None:
        """From now on run the rules as ordinary Python, a game at a time, and let their errors through."""
        self._plain, self.worth_timing = (content, bots), False

    def prepare(self, match: Match, on_compile: Callable[[], None] = lambda: None) -> None:
        batch, (states, games) = Batch(match, 0, 0, False), self._open(0)
        if not self._plain:
            self.compiled.prepare(_inputs(match, batch, 0, states, games), on_compile)
        self._record.prepare((match.plan[()], match.seatings, 0, 0, games, *batch.outputs))

    def play(self, match: Match, first: int, games: int, traced: bool = False) -> Batch:
        self.prepare(match)
        batch, at_once = Batch(match, first, games, traced), 1 if self._plain else _OPEN_GAMES
        for done in range(0, games, at_once):
            states, paused = self._open(min(at_once, games - done))
            while self._advance_all(match, batch, first + done, states, paused):
                self._ask(match, first + done, states, paused)
            self._guarded(
                self._record, (match.plan[()], match.seatings, first, done, paused, *batch.outputs), match, batch
            )
            for name in ("picks", "breakdowns"):
                total, each = raw(batch.world)[name], paused["world"][name]
                for field in total.dtype.names or ():
                    total[field] += each[field].sum(axis=0)
        return batch

    def _open(self, games: int) -> tuple[np.ndarray, np.ndarray]:
        return np.zeros(games, dtype_of(self._state)), np.zeros(games, dtype_of(OpenGame))

    def _advance_all(self, match: Match, batch: Batch, first: int, states: np.ndarray, games: np.ndarray) -> bool:
        """Whether any game awaits an answer."""
        if self._plain:
            plan, content, bots = (
                view(Plan, match.plan),
                view(self._plain[0], match.content),
                view(self._plain[1], batch.bots),
            )
            opened = Array[Record](states, self._state), Array[OpenGame](games, OpenGame)
            self._advance(plan, content, bots, match.seatings.tolist(), first, *opened, batch.ledger)
        else:
            self._guarded(self.compiled, _inputs(match, batch, first, states, games), match, batch)
        return bool((games["seat"] != NONE).any())

    @staticmethod
    def _guarded(compiled: Compiled, arguments: tuple[Any, ...], match: Match, batch: Batch) -> None:
        try:
            compiled(*arguments)
        except Exception as error:
            raise GameFailedError(match.players, batch.ledger.playing + 1, str(error)) from None

    def _ask(self, match: Match, first: int, states: np.ndarray, games: np.ndarray) -> None:
        waiting = np.flatnonzero(games["seat"] != NONE)
        strategies = match.seatings[(first + waiting) % len(match.seatings), games["seat"][waiting]]
        for strategy, ask in self._asked.items():
            if len(at := waiting[strategies == strategy]):
                seats, sizes = games["seat"][at], games["moves"]["size"][at]
                known = states["table"][at], states["seats"][at, seats], match.content
                actions, rng = games["moves"]["actions"][at, : sizes.max()], games["clock"]["rng"][at]
                games["answer"][at] = ask(Views.of(first + at + 1, seats, *known, sizes, actions, rng))


def _inputs(match: Match, batch: Batch, first: int, states: np.ndarray, games: np.ndarray) -> tuple[Any, ...]:
    return match.plan[()], match.content[()], batch.bots[()], match.seatings, first, states, games, batch.sums[0]
