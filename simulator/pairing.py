"""Setting a batch against the same deals of another version of the game, as integer sums."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from simulator.kernel import Batch, Match
from simulator.referee import subject
from simulator.tally import PAIRED, WIN, Column, Measure

Rows = tuple[str, np.ndarray, dict[str, np.ndarray]]  # a measure, some of its indexes, and their sums
GIVE, FORBID, REMOVE = "give", "forbid", "remove"


@dataclass(frozen=True)
class Subjects:
    """Whose wins an experiment measures: the subject seat's or, on removing a card, those of whoever was dealt it."""

    experiment: str
    card: str


def paired_sums(
    before: Batch, baseline: Match, after: Batch, match: Match, subjects: Subjects | None
) -> Iterator[Rows]:
    """For whatever both versions have, by the later one's indexes: the baseline's own sums, and the cross-products."""
    for measure in PAIRED:
        olds, news = (side.names.get(measure, range(side.sizes.get(measure, 1))) for side in (baseline, match))
        numbers = {name: number for number, name in enumerate(olds)}
        shared = [(numbers[name], number) for number, name in enumerate(news) if name in numbers]
        was, now = np.array(shared, np.int64).reshape(-1, 2).T
        ratios, name = before.ratios[measure][was], measure.name.lower()
        yield f"before_{name}", now, {moment: ratios[moment] for moment in ("deals", "y", "n", "yy", "yn", "nn")}
        yield (
            f"cross_{name}",
            now,
            _cross(_columns(before, baseline.starts[measure] + was), _columns(after, match.starts[measure] + now)),
        )
    if subjects:
        old, new = _subjects_wins(before, after, baseline, subjects)
        for name, (y, n) in (("before_subject", old), ("subject", new)):
            yield name, np.array([0]), moments(y, n)
        yield "cross_subject", np.array([0]), _cross(old, new)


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


def _subjects_wins(before: Batch, after: Batch, match: Match, subjects: Subjects) -> tuple[np.ndarray, np.ndarray]:
    players, games = match.players, after.rows.shape[1]
    if subjects.experiment == FORBID:
        marks = 1 << subject((after.first + np.arange(games)) // match.games_per_deal, players)
    else:
        card = match.names[Measure.DEALT].index(subjects.card)
        marks = after.dealt_to[:, -1] if subjects.experiment == GIVE else before.dealt_to[:, card]
    won = [batch.rows[Column.SCORES + players : Column.SCORES + 2 * players] == 1 for batch in (before, after)]
    counted = (marks >> np.arange(players)[:, None] & 1) * (won[0].any(axis=0) & won[1].any(axis=0))
    n = by_deal(counted.sum(axis=0), match.games_per_deal)
    old, new = (
        np.array(
            [
                by_deal(
                    (counted * seats).sum(axis=0) * (WIN // np.maximum(seats.sum(axis=0), 1)), match.games_per_deal
                ),
                n,
            ]
        )
        for seats in won
    )
    return old, new
