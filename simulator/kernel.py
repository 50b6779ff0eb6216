"""The batch kernel: game numbers go in, and rows and sums come out, with no Python call or allocation on the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.compiler import Compiled
from simulator.game import Game
from simulator.kit import Moves, Result, World, inline_rule, raw, scratch
from simulator.kit.records import dtype_of, view
from simulator.referee import Choose, Plan, make_play
from simulator.tally import PAIRED, Column, Ledger, Measure, Ratio, make_record_game, settle


@dataclass(frozen=True)
class Match:
    """The data for playing at one player count. It is all plain, so it travels to workers as it is."""

    plan: np.ndarray
    content: np.ndarray
    bots: np.ndarray
    seatings: np.ndarray
    sizes: dict[Measure, int]  # how many ratios each measure has
    names: dict[Measure, Sequence[str]]  # by which a comparison finds the same card, strategy, role or counter
    rates: Sequence[tuple[int, int]]  # the two counters of each
    pace: str  # matches with the same one play about as quickly

    @property
    def players(self) -> int:
        return int(self.plan["players"])

    @property
    def games_per_deal(self) -> int:
        return int(self.plan["games_per_deal"])

    def plays_like(self, other: "Match") -> bool:
        arrays = ((match.plan, match.content, match.bots, match.seatings) for match in (self, other))
        return all(ours.tobytes() == theirs.tobytes() for ours, theirs in zip(*arrays, strict=True))

    @property
    def starts(self) -> np.ndarray:
        """Where each measure's ratios start, and where the last one's end."""
        return np.cumsum([0, *(self.sizes.get(measure, 1) for measure in Measure)])


class Batch:
    """What came of some consecutive games, from number `first`, counted from 0.

    A `traced` batch also keeps what pairing needs: `by_deal` has each deal's *y* and *n* for the `PAIRED` measures,
    and `dealt_to` has a bit for each seat that was dealt each card in each game, with a last column for a gift.
    """

    def __init__(self, match: Match, first: int, games: int, traced: bool) -> None:
        plan, starts = view(Plan, match.plan), match.starts
        self.first, self.world, self.ledger = first, World(), Ledger()
        self.bots = match.bots.copy()  # they work things out in their record
        raw(self.ledger.starts)[:] = starts
        self.rows = np.zeros((Column.SCORES + 2 * plan.players + plan.counters, games), np.int32)
        self.by_deal = np.zeros((-(-games // plan.games_per_deal) * traced, starts[len(PAIRED)], 2), np.int32)
        self.dealt_to = np.zeros((games * traced, match.sizes[Measure.DEALT] + 1), np.uint8)
        ratios = np.zeros(starts[-1], dtype_of(Ratio))
        self.ratios = dict(zip(Measure, np.split(ratios, starts[1:-1]), strict=True))
        self.sums = (raw(self.ledger)[()], ratios, np.zeros(starts[-1] + 1, np.uint32))

    @property
    def bytes(self) -> int:
        return int(self.rows.nbytes + self.by_deal.nbytes + self.dealt_to.nbytes)

    @property
    def outputs(self) -> tuple[Any, ...]:
        return self.rows, self.sums, self.by_deal, self.dealt_to


class GameFailedError(Exception):
    """A rule or a bot raised an error. `number` counts from 1."""

    def __init__(self, players: int, number: int, reason: str, arm: int = 0) -> None:
        super().__init__(players, number, reason, arm)
        self.players, self.number, self.reason, self.arm = players, number, reason, arm


def _make_batch_rule(game: Game, choose: Choose) -> Callable[..., None]:
    play, record_game, state_kind = make_play(game, choose), make_record_game(game), game.state

    @inline_rule  # into the entry, which is optimised for speed and not for size
    def play_batch(
        plan: Plan, content: Any, bots: Any, seatings: np.ndarray, first: int, world: World, rows: np.ndarray,
        sums: Any, by_deal: np.ndarray, dealt_to: np.ndarray,
    ) -> None:  # fmt: skip
        state, moves, result, ledger = scratch(state_kind), scratch(Moves), scratch(Result), sums[0]
        deal, turn = divmod(first, plan.games_per_deal)
        seating, leg = first % len(seatings), first % plan.legs
        seated = seatings[seating]
        for at in range(rows.shape[1]):
            ledger.playing = first + at
            made = play(state, content, world, plan, deal, leg, bots, seated, moves, result)
            turn += 1
            last = turn == plan.games_per_deal or at + 1 == rows.shape[1]
            record_game(rows, sums, by_deal, dealt_to, at, plan, world, result, made, seated, last)
            if last:
                deal, turn = deal + 1, 0
            if len(seatings) > 1:
                seating = seating + 1 if seating + 1 < len(seatings) else 0
                seated, leg = seatings[seating], leg + 1 if leg + 1 < plan.legs else 0
        settle(sums)

    return play_batch


class Kernel:
    """A game's rules and its bots' way of choosing, compiled together. Content and weights are only data."""

    worth_timing = True

    def __init__(self, game: Game, choose: Choose) -> None:
        self.compiled = Compiled(_make_batch_rule(game, choose))

    def prepare(self, match: Match, on_compile: Callable[[], None] = lambda: None) -> None:
        """Load the machine code from the cache, or make it."""
        self.compiled.prepare(_arguments(match, Batch(match, 0, 0, False)), on_compile)

    def play(self, match: Match, first: int, games: int, traced: bool = False) -> Batch:
        """Play `games` games from number `first`, counted from 0. A batch should start where a deal does."""
        batch = Batch(match, first, games, traced)
        arguments = _arguments(match, batch)
        self.compiled.prepare(arguments)
        try:
            self.compiled(*arguments)
        except Exception as error:
            raise GameFailedError(match.players, batch.ledger.playing + 1, str(error)) from None
        return batch


def _arguments(match: Match, batch: Batch) -> tuple[Any, ...]:
    inputs = (match.plan[()], match.content[()], batch.bots[()], match.seatings)
    return *inputs, batch.first, raw(batch.world)[()], *batch.outputs
