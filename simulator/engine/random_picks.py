"""The integer sums from which worth is fitted, for a batch in which one pick a game was made at random.

A game's *x* has a place for each card and one for taking none: 1 for what was picked, less an even share of that for
each option. It averages 0 for any set of options, which gives each set a baseline of its own. *y* is the seat's win,
and *z* its win in the same game with nothing forced, which explains much of the luck. Where the pick is of a
*haul*, such as a row of cards, *x* is its cards less those of the average haul on offer.
"""

from collections.abc import Iterator

import numpy as np

from simulator.engine.batches import Batch, KernelInput
from simulator.engine.ratios import WIN
from simulator.engine.referee import subject
from simulator.engine.rows import AN_OPTION, HAULED, Trace
from simulator.engine.seating import deal_of, training_of
from simulator.kit import NONE

WHOLE = 5_040  # the unit of x
STAGES = 2  # the earlier and the later half of the choices that a pick can fall on
_GAMES_AT_ONCE = 16_384  # so few that floating point adds them up exactly

NamedSums = tuple[str, np.ndarray, dict[str, np.ndarray]]  # a measure, some of its indexes, and their sums


def subjects_of(batch: Batch, given: KernelInput) -> np.ndarray:
    return np.asarray(subject(deal_of(batch.first + np.arange(batch.games), given.games_per_deal), given.players))


def worth_sums(batch: Batch, given: KernelInput, unforced: np.ndarray | None) -> Iterator[NamedSums]:
    """`unforced` has each seat's share in each game of the baseline, if there is one."""
    games = np.arange(batch.games)
    seats = subjects_of(batch, given)
    y = batch.shares(given)[seats, games]
    z = np.zeros_like(y) if unforced is None else unforced[seats, games]
    forced_at = batch.traces[:, Trace.FORCED_AT].astype(np.int64)
    counts = (forced_at != NONE) & (batch.ranks(given.players)[0] > 0)
    stages = forced_at * STAGES // int(given.brief["forcing"]["reach"])
    trainings = training_of(deal_of(batch.first + games, given.games_per_deal))
    choices = batch.traces[:, Trace.CHOICES].sum(dtype=np.int64)
    yield "worth_choices", np.array([0]), {"y": np.array([choices]), "n": np.array([batch.games])}
    for stage in range(STAGES):
        some = counts & (stages == stage)
        by_training = trainings[some] == np.arange(batch.trainings)[:, None]
        if some.any():
            yield from _stage_sums(stage, batch.traces[some], y[some], z[some], by_training)


def _products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The matrix product of whole numbers, flattened. `left` has a column for each game."""
    starts = range(0, len(right), _GAMES_AT_ONCE)
    pieces = [left[:, at : at + _GAMES_AT_ONCE] @ right[at : at + _GAMES_AT_ONCE] for at in starts]
    return np.asarray(np.sum(np.array(pieces, np.int64), axis=0).ravel())


def _stage_sums(
    stage: int, traces: np.ndarray, y: np.ndarray, z: np.ndarray, by_training: np.ndarray
) -> Iterator[NamedSums]:
    hauled = traces[:, Trace.CARDS :] // HAULED
    options = traces[:, Trace.CARDS :] & AN_OPTION > 0
    size = options.shape[1]
    forced = traces[:, [Trace.FORCED_CARD]]
    many = np.where(forced < 0, -forced, options.sum(axis=1, keepdims=True))
    x = ((forced == np.arange(size)) * many - options + hauled) * np.round(WHOLE / many)
    # In a row of sums, n stands for 1 and nn for z; yn is y times z, and ny is z squared.
    weights = {"n": np.ones_like(y), "y": y, "nn": z, "yy": y * y // WIN, "yn": y * z // WIN, "ny": z * z // WIN}
    yield "worth_games", np.array([stage]), {name: weight.sum(keepdims=True) for name, weight in weights.items()}

    used = np.flatnonzero(x.any(axis=0))
    if not len(used):
        return
    x = x[:, used]
    index = stage * size + used
    linear = {name: weights[name] for name in ("n", "y", "nn")}
    times = {"deals": (x > 0).sum(axis=0)}
    yield "worth", index, times | {name: _products(weight[None], x) for name, weight in linear.items()}
    if len(by_training):
        sums = {name: _products(x.T * weight, by_training.T) for name, weight in linear.items()}
        yield "worth_by_training", (index[:, None] * len(by_training) + np.arange(len(by_training))).ravel(), sums

    products = {name: _products(x.T * weight, x) for name, weight in weights.items()}
    met = np.flatnonzero(np.any(list(products.values()), axis=0))
    yield (
        "worth_pairs",
        (index[:, None] * size + used).ravel()[met],
        {name: sums[met] for name, sums in products.items()},
    )
