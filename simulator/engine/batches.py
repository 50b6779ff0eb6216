"""What goes into a kernel, and what comes out of it."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from simulator.engine.ratios import PAIRED, WIN, Ledger, Measure, Ratio
from simulator.engine.referee import Brief
from simulator.engine.rows import Column, Trace
from simulator.engine.seating import turn_of
from simulator.errors import CancelledError, EndlessLoopError
from simulator.interface.rivalry import Rivalry
from simulator.kit import World, raw
from simulator.kit.records import dtype_of, view
from simulator.kit.vectors import aligned_zeros

EARLY_GAMES = 500  # typical games, and those that show a card or a seat, are sought among this many


@dataclass(frozen=True)
class KernelInput:
    """The data for playing at one player count. It is all plain, so it travels to workers as it is."""

    brief: np.ndarray
    content: np.ndarray
    bots: np.ndarray
    seatings: np.ndarray
    sizes: dict[Measure, int]  # how many ratios each measure has
    names: dict[Measure, Sequence[str]]  # by which a comparison finds the same card, strategy, role or counter
    rates: Sequence[tuple[int, int]]  # the two counters of each
    is_emitted: bool = False  # whether a text game is played by code of its own, which changes nothing but its speed

    @cached_property
    def content_key(self) -> str:
        return hashlib.sha256(self.content.tobytes()).hexdigest()

    @property
    def players(self) -> int:
        return int(self.brief["players"])

    @property
    def rivalry(self) -> Rivalry:
        contest = self.brief["contest"]
        return Rivalry(self.players, contest["team"][: self.players].tolist() if contest["teams"] else ())

    @property
    def games_per_deal(self) -> int:
        return int(self.brief["games_per_deal"])

    @property
    def starts(self) -> np.ndarray:
        """Where each measure's ratios start, and where the last one's end."""
        return np.cumsum([0, *(self.sizes.get(measure, 1) for measure in Measure)])

    def seated(self, number: int) -> list[int]:
        """The strategy in each seat of a game, which counts from 0."""
        return [int(strategy) for strategy in self.seatings[turn_of(number, len(self.seatings))]]

    def plays_like(self, other: "KernelInput") -> bool:
        fields = ("brief", "content", "bots", "seatings")
        return all(getattr(self, name).tobytes() == getattr(other, name).tobytes() for name in fields)


class Stop:
    """A flag that another thread can raise, and that a kernel looks at between games."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.bool_)

    def set(self) -> None:
        self.flag[0] = True

    def check(self) -> None:
        if self.flag[0]:
            raise CancelledError


NEVER = Stop()


class Snagged(NamedTuple):
    """How many games a snag happened in, and the first of them, counted from 1."""

    games: int
    first: int


class Batch:
    """What came of some consecutive games, from number `first`, counted from 0.

    A `traced` batch also keeps what pairing needs: `by_deal` has each deal's *y* and *n* for the `PAIRED` measures,
    and `traces` has each game's `Trace`. Any batch has traces for forced picks, and for the `EARLY_GAMES`.
    """

    def __init__(self, given: KernelInput, first: int, games: int, traced: bool) -> None:
        brief = view(Brief, given.brief)
        starts = given.starts
        self.first = first
        self.world = World()
        self.ledger = Ledger(starts=starts, is_direct=brief.games_per_deal == 1 and not traced)
        self.bots = _aligned_copy(given.bots)  # they work things out in their record
        self.rows = np.zeros((Column.SCORES + 2 * brief.players + brief.counters, games), np.int32)
        traced_games = games if traced else 0
        self.by_deal = np.zeros((math.ceil(traced_games / brief.games_per_deal), starts[len(PAIRED)], 2), np.int32)
        noted = games if traced or brief.forcing.wanted else min(games, max(EARLY_GAMES - first, 0))
        self.traces = np.zeros((noted, Trace.CARDS + given.sizes[Measure.DEALT] + 1), np.int16)
        self.trainings = brief.trainings
        ratios = np.zeros((max(brief.trainings, 1), starts[-1]), dtype_of(Ratio))
        self.by_training = dict(zip(Measure, np.split(ratios, starts[1:-1], axis=1), strict=True))
        room = (np.zeros(starts[-1] + 1, np.uint32), np.zeros((brief.players + 1) * ratios.size, np.int32))
        self.sums = (raw(self.ledger)[()], ratios.ravel(), *room)

    @cached_property
    def ratios(self) -> dict[Measure, np.ndarray]:
        """Each measure's, over all trainings. Ask only once the games are played."""
        return {measure: _added_up(ratios) for measure, ratios in self.by_training.items()}

    @property
    def games(self) -> int:
        return int(self.rows.shape[1])

    def shares(self, given: KernelInput) -> np.ndarray:
        """Each seat's share of each game's win, in units of `WIN`. It is 0 for all in an unfinished game."""
        winners = self.ranks(given.players) == 1
        return np.asarray(winners * (WIN // np.maximum(winners[given.rivalry.first_seats].sum(axis=0), 1)))

    def ranks(self, players: int) -> np.ndarray:
        return self.rows[Column.SCORES + players : Column.SCORES + 2 * players]

    @property
    def snags(self) -> dict[int, Snagged]:
        """Those that happened, by number."""
        tallies = raw(self.ledger.snags)
        return {number: Snagged(*tallies[number].tolist()) for number in np.flatnonzero(tallies["games"]).tolist()}

    @property
    def bytes(self) -> int:
        return int(self.rows.nbytes + self.by_deal.nbytes + self.traces.nbytes)

    @property
    def outputs(self) -> tuple[Any, ...]:
        return self.rows, self.sums, self.by_deal, self.traces


def _aligned_copy(record: np.ndarray) -> np.ndarray:
    copy = aligned_zeros(record.dtype)
    copy.reshape(1).view(np.uint8)[:] = record.reshape(1).view(np.uint8)
    return copy


def _added_up(ratios: np.ndarray) -> np.ndarray:
    total = ratios[0].copy()
    for name in ratios.dtype.names or ():
        total[name] = ratios[name].sum(axis=0)
    return np.asarray(total)


class GameFailedError(Exception):
    """A rule or a bot raised an error in game `number`, from 1. An `endless` one would hang if played uncompiled."""

    def __init__(self, number: int, reason: str, endless: bool = False) -> None:
        super().__init__(number, reason, endless)
        self.number = number
        self.reason = reason
        self.endless = endless


@contextmanager
def naming_the_game(ledger: Ledger) -> Iterator[None]:
    """Around a call to compiled code, whose errors do not say which game they came from."""
    try:
        yield
    except Exception as error:
        raise GameFailedError(ledger.playing + 1, str(error), isinstance(error, EndlessLoopError)) from None
