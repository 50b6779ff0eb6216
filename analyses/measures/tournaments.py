"""What a tournament shows: match-ups, ratings, cycles and a ladder of skill."""

import math
from collections.abc import Sequence

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, verdict_columns
from analyses.measures.results import CountResults, Results
from analyses.measures.statistics import MATTERS, Z_95, Ratios

_ELO = 400 / math.log(10)


def lone_table(count: CountResults, matches: Sequence[CountResults], both_ways: bool = False) -> pl.DataFrame:
    """The win share of each match's first strategy, alone among its second."""
    sides = [(match, side) for match in matches for side in range(1 + both_ways)]
    columns = [match.sums.win_shares("strategy", 2) for match, _ in sides]
    shares = Ratios(
        *(
            np.array([getattr(c, key)[side] for c, (_, side) in zip(columns, sides, strict=True)])
            for key in Ratios.__match_args__
        )
    )
    judged = count.judge(shares, 1 / count.players, len(matches))
    return frame(
        strategy=pl.Series([match.manifest.strategies[side].name for match, side in sides], dtype=pl.String),
        among=pl.Series([match.manifest.strategies[1 - side].name for match, side in sides], dtype=pl.String),
        win_share=judged.share,
        low=judged.low,
        high=judged.high,
        fair=judged.fair,
        verdict=verdict_columns(judged)["verdict"],
        games=pl.Series([match.games for match, _ in sides], dtype=pl.Int64),
    )


def tournament_tables(results: Results, count: CountResults) -> dict[str, pl.DataFrame]:
    matches, rungs = ([arm for _, arm in results.arms_at(role, count.players)] for role in ("match", "field"))
    grid = lone_table(count, matches, both_ways=count.players == 2)
    return {"matches": grid, "ratings": _ratings(grid, count.players), "ladder": lone_table(count, [count, *rungs])}


def _ratings(grid: pl.DataFrame, players: int) -> pl.DataFrame:
    """Elo-style ratings, averaging 0, by least squares on the log-odds of a lone bot against one of its rivals.

    Matches share deals, so their errors may add. The interval is the one that holds however they do.
    """
    grid = grid.drop_nulls("win_share")
    names = list(dict.fromkeys([*grid["strategy"], *grid["among"]]))
    sure = 0.5 / grid["games"].to_numpy()  # a clean sweep counts as half a game short of one

    def log_odds(column: str) -> np.ndarray:
        share = np.clip(grid[column].to_numpy(), sure, 1 - sure)
        return np.asarray(np.log(share * (players - 1) / (1 - share)))

    design = np.array([[(name == a) - (name == b) for name in names] for a, b in grid["strategy", "among"].rows()])
    solve = np.linalg.pinv(design.reshape(len(grid), len(names))) * _ELO
    rating, error = solve @ log_odds("win_share"), np.abs(solve) @ (log_odds("high") - log_odds("low")) / (2 * Z_95)
    table = frame(
        strategy=pl.Series(names, dtype=pl.String), rating=rating, low=rating - Z_95 * error, high=rating + Z_95 * error
    )
    return table.sort("rating", descending=True, maintain_order=True)


def wins_clearly(grid: pl.DataFrame) -> set[tuple[str, str]]:
    """Pairs where the first wins clearly more than its share among the second, and not the other way round too."""
    ahead = set(grid.filter(pl.col("win_share") > pl.col("fair"), verdict=MATTERS)["strategy", "among"].rows())
    return {(winner, loser) for winner, loser in ahead if (loser, winner) not in ahead}


def cycle(beats: set[tuple[str, str]]) -> list[str]:
    """A shortest ring of strategies in which each beats the next."""
    paths = [[winner] for winner in sorted({winner for winner, _ in beats})]
    reached = {(path[0], path[0]) for path in paths}
    for path in paths:
        for loser in sorted(loser for winner, loser in beats if winner == path[-1]):
            if loser == path[0]:
                return path
            if (path[0], loser) not in reached:
                reached.add((path[0], loser))
                paths.append([*path, loser])
    return []
