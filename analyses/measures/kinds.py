"""Figures for each kind of card: those that share a value in a column of the designer's sheet.

They rest on many cards' games, and so are known long before any one card's are.
"""

from typing import Any

import numpy as np
import polars as pl

from analyses.measures.effects import baselines, group_numbers
from analyses.measures.ratings import Ratings
from analyses.measures.statistics import Estimates, divide, share_interval

_FIGURES = ("win_share", "effect", "worth")


def tag_table(ratings: Ratings) -> pl.DataFrame:
    """The win share of seats that hold one at the end or, where nobody keeps cards, are dealt one, counted once for
    each such card; and the cards' average effect and worth."""
    tags = [(column, tag, cards) for column, values in ratings.cells.tags.items() for tag, cards in values.items()]
    sums, size = ratings.judge.sums, len(ratings.cards)
    members = np.zeros((len(tags), size), int)
    for row, (_, _, cards) in enumerate(tags):
        members[row, cards] = 1
    held, dealt = sums.win_shares("held", size), sums.win_shares("dealt", size)
    basis, shares = ("held", held) if held.n.any() else ("dealt", dealt)
    worth = _worth(ratings, members)
    figures = {
        "win_share": _averages(members * shares.n, shares.mean, *share_interval(shares)),
        "effect": _effect(ratings, members),
        "worth": (worth.value, *worth.interval()),
    }
    columns: dict[str, Any] = {
        "column": [column for column, _, _ in tags],
        "tag": [tag for _, tag, _ in tags],
        "cards": members.sum(axis=1),
        "basis": [basis] * len(tags),
    }
    for name in _FIGURES:
        columns |= dict(zip((name, f"{name}_low", f"{name}_high"), figures[name], strict=True))
    schema = {"column": pl.String, "tag": pl.String, "cards": pl.Int64, "basis": pl.String}
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.Float64) | schema).fill_nan(None)


def _averages(weights: np.ndarray, value: np.ndarray, *ends: np.ndarray) -> tuple[np.ndarray, ...]:
    """An interval so made holds however closely the cards go together."""
    weights = weights * np.isfinite(value)
    return tuple(divide(weights @ np.nan_to_num(each), weights.sum(axis=1)) for each in (value, *ends))


def _effect(ratings: Ratings, members: np.ndarray) -> tuple[np.ndarray, ...]:
    """Cards that rivals are dealt from one deck count as so many separate games."""
    judge, effect = ratings.judge, ratings.effect
    fair, narrowing = baselines(judge.sums, judge.players, ratings.cards)
    if not judge.rivalry.competitive or (narrowing != 1).any():
        return _averages(members, effect.share, effect.low, effect.high)
    dealt = judge.sums.win_shares("dealt", len(ratings.cards))
    pooled = dealt.pooled(members)
    (usual,) = _averages(members * dealt.n, fair)
    return tuple(each - usual for each in (pooled.mean, *share_interval(pooled)))


def _worth(ratings: Ratings, members: np.ndarray) -> Estimates:
    if not ratings.fit or not len(members):
        return Estimates(np.full(len(members), np.nan), np.full(len(members), np.nan))
    return ratings.fit.of_kinds(members, group_numbers(ratings.cards))
