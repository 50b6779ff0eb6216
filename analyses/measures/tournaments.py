"""What a tournament shows: match-ups, ratings, cycles and a ladder of skill."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, texts, unjudged_without_rivals, verdict_columns
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.statistics import MATTERS, Z_95, Ratios
from simulator.engine.seating import TRAININGS

_ELO = 400 / math.log(10)
_BADLY = 2 / 3


def lone_table(count: CountResults, matches: Sequence[CountResults], both_ways: bool = False) -> pl.DataFrame:
    """The win share of each match's first strategy, alone among its second. In a cooperative game it has no second."""
    sides = [(match, side) for match in matches for side in range(2 if both_ways else 1)]
    columns = np.zeros((6, len(sides)))
    by_training = np.full((TRAININGS, len(sides)), np.nan)
    for at, (match, side) in enumerate(sides):
        wins = match.sums.win_shares("strategy", 2)
        columns[:, at] = [column[side] for column in wins.columns]
        if wins.by_training is not None:
            by_training[:, at] = wins.by_training[:, side]
    deals, y, n, yy, yn, nn = columns
    shares = Ratios(deals, y, n, yy, yn, nn, by_training if np.isfinite(by_training).any() else None)
    judged = count.judge(shares, np.array([match.judge.fair_for_a_bot for match, _ in sides]), len(matches))
    table = frame(
        strategy=pl.Series([match.manifest.strategies[side].name for match, side in sides], dtype=pl.String),
        among=pl.Series([match.manifest.strategies[-1 - side].name for match, side in sides], dtype=pl.String),
        win_share=judged.share,
        low=judged.low,
        high=judged.high,
        fair=judged.fair,
        verdict=verdict_columns(judged)["verdict"],
        games=pl.Series([match.games for match, _ in sides], dtype=pl.Int64),
        doubt=texts(judged.doubt),
    )
    return unjudged_without_rivals(table, count.rivalry)


@dataclass(frozen=True)
class Tournament:
    """A tournament at one player count."""

    matches: pl.DataFrame
    ratings: pl.DataFrame  # the best first
    ladder: pl.DataFrame
    whole: bool  # whether every match has games

    @cached_property
    def beats(self) -> set[tuple[str, str]]:
        return wins_clearly(self.matches)

    @property
    def ranking(self) -> list[str]:
        return self.ratings["strategy"].to_list()

    def not_beaten_by(self, strategy: str) -> list[str]:
        return [other for other in self.ranking if other != strategy and (strategy, other) not in self.beats]

    @property
    def dominant(self) -> str | None:
        """The strategy that clearly beats every other. None is named while a match is unplayed."""
        if not self.whole:
            return None
        return next((strategy for strategy in self.ranking if not self.not_beaten_by(strategy)), None)

    @property
    def cycle(self) -> list[str]:
        return cycle(self.beats)

    @property
    def has_a_sure_best(self) -> bool:
        return len(self.ratings) > 1 and self.ratings["low"][0] > max(self.ratings["high"][1:])

    def hardest_match(self, strategy: str) -> Row:
        return self.matches.filter(strategy=strategy).sort("win_share").row(0, named=True)

    def routs(self, best: str) -> list[Row]:
        """The matches in which a bot surely wins under two thirds of its share among the best ones, the worst first."""
        routed = self.matches.filter(pl.col("high") < pl.col("fair") * _BADLY, among=best, verdict=MATTERS)
        return [*routed.sort("win_share", maintain_order=True).to_dicts()]


def tournament(results: Results, count: CountResults) -> Tournament:
    played = [arm for _, arm in results.arms_at("match", count.players)]
    rungs = [arm for _, arm in results.arms_at("field", count.players)]
    matches = lone_table(count, played, both_ways=count.players == 2)
    entrants = len(results.manifest.details["entrants"])
    return Tournament(
        matches=matches,
        ratings=_ratings(matches),
        ladder=lone_table(count, [count, *rungs]),
        whole=len(matches) == entrants * (entrants - 1),
    )


def _ratings(matches: pl.DataFrame) -> pl.DataFrame:
    """Elo-style ratings, averaging 0, by least squares on the log-odds of a lone bot against one of its rivals.

    Matches share deals, so their errors may add. The interval is the one that holds however they do.
    """
    matches = matches.drop_nulls("win_share")
    names = list(dict.fromkeys([*matches["strategy"], *matches["among"]]))
    sure = 0.5 / matches["games"].to_numpy()  # a clean sweep counts as half a game short of one
    fair = np.clip(matches["fair"].to_numpy(), sure, 1 - sure)

    def log_odds(column: str) -> np.ndarray:
        share = np.clip(matches[column].to_numpy(), sure, 1 - sure)
        return np.asarray(np.log(share / (1 - share) * (1 - fair) / fair))

    design = np.zeros((len(matches), len(names)))
    for at, (lone, rival) in enumerate(matches["strategy", "among"].rows()):
        design[at, names.index(lone)] = 1
        design[at, names.index(rival)] = -1
    solve = np.linalg.pinv(design) * _ELO
    rating = solve @ log_odds("win_share")
    error = np.abs(solve) @ (log_odds("high") - log_odds("low")) / (2 * Z_95)
    table = frame(
        strategy=pl.Series(names, dtype=pl.String), rating=rating, low=rating - Z_95 * error, high=rating + Z_95 * error
    )
    return table.sort("rating", descending=True, maintain_order=True)


def wins_clearly(matches: pl.DataFrame) -> set[tuple[str, str]]:
    """Pairs where the first wins clearly more than its share among the second, or the second clearly less among the
    first, and nothing points the other way."""
    clear = matches.filter(verdict=MATTERS)
    ahead = set(clear.filter(pl.col("win_share") > pl.col("fair"))["strategy", "among"].rows())
    ahead |= set(clear.filter(pl.col("win_share") < pl.col("fair"))["among", "strategy"].rows())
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
