"""Setting a batch against the same deals of another version of the game, as integer sums."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from simulator.engine.batches import Batch, KernelInput
from simulator.engine.quirks import quirk_of
from simulator.engine.random_picks import subjects_of
from simulator.engine.ratios import PAIRED, Measure
from simulator.engine.rows import Trace
from simulator.engine.seating import deal_of, training_of
from simulator.kit import NONE

GIVE, FORBID, REMOVE, FORCE = "give", "forbid", "remove", "force"
WORTH = "worth"  # the experiment that makes one pick at random
CHOICES = "choices"  # and the one that gives a seat a quirk


@dataclass(frozen=True)
class Subjects:
    """Whose wins an experiment measures: the subject seat's or, on removing a card, those of whoever was dealt it."""

    experiment: str
    card: str


class Half(Enum):
    BEFORE = auto()  # the baseline's own sums
    AFTER = auto()
    CROSS = auto()  # products of the two versions' deals


class Paired(NamedTuple):
    """Some sums, by the later version's indexes. With no `measure`, they are the wins of an experiment's subjects."""

    half: Half
    measure: Measure | None
    items: np.ndarray
    sums: dict[str, np.ndarray]
    by_training: bool = False  # if so, `sums` has a row for each


def paired_sums(
    before: Batch, baseline: KernelInput, after: Batch, given: KernelInput, subjects: Subjects | None
) -> Iterator[Paired]:
    """For whatever both versions have: the baseline's own sums, and the cross-products."""
    for measure in PAIRED:
        was, now = _shared_items(measure, baseline, given)
        ratios = before.ratios[measure][was]
        yield Paired(Half.BEFORE, measure, now, {name: ratios[name] for name in ("deals", "y", "n", "yy", "yn", "nn")})
        if before.trainings:
            ratios = before.by_training[measure][:, was]
            yield Paired(Half.BEFORE, measure, now, {"y": ratios["y"], "n": ratios["n"]}, by_training=True)
        old = _columns(before, baseline.starts[measure] + was)
        new = _columns(after, given.starts[measure] + now)
        yield Paired(Half.CROSS, measure, now, _cross(old, new))
    if subjects:
        old, new = _subjects_wins(before, baseline, after, given, subjects)
        items = np.arange(old.shape[2])
        yield Paired(Half.BEFORE, None, items, moments(*old))
        yield Paired(Half.AFTER, None, items, moments(*new))
        yield Paired(Half.CROSS, None, items, _cross(old, new))
        if before.trainings:
            deals = deal_of(after.first, given.games_per_deal) + np.arange(old.shape[1])
            is_its = training_of(deals) == np.arange(before.trainings)[:, None]
            for half, (y, n) in ((Half.BEFORE, old), (Half.AFTER, new)):
                yield Paired(half, None, items, {"y": is_its @ y, "n": is_its @ n}, by_training=True)


def _shared_items(measure: Measure, baseline: KernelInput, given: KernelInput) -> np.ndarray:
    """Each version's indexes of the items that both have."""
    olds, news = (side.names.get(measure, range(side.sizes.get(measure, 1))) for side in (baseline, given))
    numbers = {name: number for number, name in enumerate(olds)}
    shared = [(numbers[name], number) for number, name in enumerate(news) if name in numbers]
    return np.array(shared, np.int64).reshape(-1, 2).T


def _columns(batch: Batch, places: np.ndarray) -> np.ndarray:
    """Each deal's *y* and *n*, as two arrays of deals by items."""
    side_by_side = len(places) and (np.diff(places) == 1).all()
    return np.moveaxis(batch.by_deal[:, slice(places[0], places[-1] + 1) if side_by_side else places], 2, 0)


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("ij,ij->j", a, b, dtype=np.int64))


def moments(y: np.ndarray, n: np.ndarray) -> dict[str, np.ndarray]:
    """A ratio's sums, from arrays of deals by items."""
    totals = {
        "deals": np.count_nonzero(n, axis=0),
        "y": y.sum(axis=0, dtype=np.int64),
        "n": n.sum(axis=0, dtype=np.int64),
    }
    return totals | {"yy": _dot(y, y), "yn": _dot(y, n), "nn": _dot(n, n)}


def _cross(old: np.ndarray, new: np.ndarray) -> dict[str, np.ndarray]:
    """The first letter is the baseline's. `deals` counts those that differ."""
    (y0, n0), (y1, n1) = old, new
    differ = np.count_nonzero((y0 != y1) | (n0 != n1), axis=0)
    return {"deals": differ, "yy": _dot(y0, y1), "yn": _dot(y0, n1), "ny": _dot(n0, y1), "nn": _dot(n0, n1)}


def by_deal(values: np.ndarray, games_per_deal: int) -> np.ndarray:
    """Add up a number for each game, as one column of deals."""
    return np.add.reduceat(values, np.arange(0, len(values), games_per_deal), dtype=np.int64)[:, None]


def _subjects_wins(
    before: Batch, baseline: KernelInput, after: Batch, given: KernelInput, subjects: Subjects
) -> list[np.ndarray]:
    """Each version's *y* and *n* by deal, over the games that both finished. Each quirk has a column."""
    players = given.players
    if subjects.experiment in (FORBID, FORCE, CHOICES):
        marks = 1 << subjects_of(after, given)
    elif subjects.experiment == GIVE:
        marks = after.traces[:, Trace.GIFT]
    else:
        marks = before.traces[:, Trace.CARDS + baseline.names[Measure.DEALT].index(subjects.card)]
    finished = (before.ranks(players)[0] > 0) & (after.ranks(players)[0] > 0)
    if subjects.experiment == FORCE:  # whether the card came on offer is settled before anything is forced
        finished &= after.traces[:, Trace.FORCED_AT] != NONE
    counted = (marks >> np.arange(players)[:, None] & 1) * finished
    n = by_deal(counted.sum(axis=0), given.games_per_deal)
    columns = by_quirk(after, given)[:: given.games_per_deal] if subjects.experiment == CHOICES else 1
    halves = []
    for batch, version in ((before, baseline), (after, given)):
        y = by_deal((counted * batch.shares(version)).sum(axis=0), given.games_per_deal)
        halves.append(np.array([y * columns, n * columns]))
    return halves


def by_quirk(batch: Batch, given: KernelInput) -> np.ndarray:
    """For each game and each quirk, whether the subject had it."""
    quirks = int(given.brief["quirks"]["size"])
    deals = deal_of(batch.first + np.arange(batch.games), given.games_per_deal)
    return np.asarray(quirk_of(deals, given.players, quirks)[:, None] == np.arange(quirks))
