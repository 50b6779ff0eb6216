"""Who wins: by seat, by role, by strategy and by match-up."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.statistics import NEGLIGIBLE, Estimates, Judgement, Ratios, judge, judge_estimates
from analyses.measures.sums import Sums
from simulator.interface.rivalry import Rivalry


class Judge:
    """Judges one player count's tables against the tolerance, and notes if unfinished games could sway any."""

    def __init__(self, sums: Sums, rivalry: Rivalry, tolerance: float) -> None:
        self.sums = sums
        self.rivalry = rivalry
        self.players = rivalry.players
        self.tolerance = tolerance
        self.fragile = False

    @property
    def fair(self) -> float:
        """A seat's fair share of wins. With no rivals there is none, and it is not-a-number."""
        return 1 / self.rivalry.contenders if self.rivalry.competitive else np.nan

    @property
    def fair_for_a_bot(self) -> float:
        """What a bot wins in the average seat. Where teams differ in size, that depends on which of them wins."""
        if self.rivalry.even or not self.sums.finished:
            return self.fair
        return float(self.sums.win_shares("seat", self.players).mean.mean())

    @property
    def is_foregone(self) -> bool:
        """Whether a cooperative game was always won or always lost, so that nothing can be seen to help."""
        return self.rivalry.cooperative and self.sums.win_shares("seat").mean[0] in (0, 1)

    def __call__(
        self, shares: Ratios, fair: np.ndarray | float, tests: int, narrowing: np.ndarray | float = 1
    ) -> Judgement:
        sums = self.sums
        judged = judge(
            shares, fair, self.tolerance, tests=tests, games=sums.games, unfinished=sums.unfinished, narrowing=narrowing
        )
        self.fragile |= judged.fragile
        return judged

    def estimates(self, found: Estimates, tests: int) -> Judgement:
        sums = self.sums
        return judge_estimates(found, self.tolerance, tests=tests, games=sums.games, unfinished=sums.unfinished)


def frame(**columns: Any) -> pl.DataFrame:
    """A table in which whatever could not be measured is null."""
    return pl.DataFrame(columns).fill_nan(None)


def verdict_columns(judged: Judgement) -> dict[str, pl.Series]:
    return {
        "verdict": pl.Series(judged.verdict.tolist(), dtype=pl.String),
        "games_to_settle": pl.Series(judged.games_to_settle, nan_to_null=True).cast(pl.Int64),
    }


def texts(values: Iterable[str]) -> pl.Series:
    """A column in which blanks are null."""
    return pl.Series([str(value) or None for value in values], dtype=pl.String)


def unjudged_without_rivals(table: pl.DataFrame, rivalry: Rivalry) -> pl.DataFrame:
    """With no fair share to set win shares against, they have no verdicts."""
    if rivalry.competitive:
        return table
    return table.with_columns(verdict=pl.lit(None, pl.String), doubt=pl.lit(None, pl.String))


def _win_shares(judge: Judge, measure: str, labels: pl.Series, fair: float, tests: int) -> pl.DataFrame:
    shares = judge.sums.win_shares(measure, len(labels))
    judged = judge(shares, fair, tests)
    table = frame(
        **{measure: labels},
        win_share=judged.share,
        low=judged.low,
        high=judged.high,
        fair=judged.fair,
        **verdict_columns(judged),
        seats_played=shares.n.astype(np.int64),
        doubt=texts(judged.doubt),
    )
    return unjudged_without_rivals(table, judge.rivalry)


def questions(rows: int) -> int:
    """Of two seats, teams or strategies, one's gain is the other's loss, so there is only one question."""
    return 1 if rows == 2 else rows


def seat_table(judge: Judge) -> pl.DataFrame:
    rivalry = judge.rivalry
    seats = pl.Series(range(1, judge.players + 1))
    table = _win_shares(judge, "seat", seats, judge.fair, questions(rivalry.contenders))
    scores = pl.Series(judge.sums.ratios("score", judge.players).mean, nan_to_null=True)
    table = table.select(pl.exclude("seats_played", "doubt"), scores.alias("mean_score"), "doubt")
    if rivalry.has_rival_teams:
        table = table.with_columns(team=pl.Series(rivalry.teams) + 1)
    return table


def role_table(judge: Judge, roles: list[str]) -> pl.DataFrame:
    return _win_shares(judge, "role", pl.Series(roles, dtype=pl.String), judge.fair, len(roles))


def matchup_table(judge: Judge, sides: list[str]) -> pl.DataFrame:
    """Each side's win share against each other. In a mirror match it is the earlier seat's."""
    shares = judge.sums.win_shares("matchup", len(sides) ** 2)
    names = pl.Series(sides, dtype=pl.String)
    side, against = np.divmod(np.arange(len(sides) ** 2), max(len(sides), 1))
    judged = judge(shares, judge.fair, int((shares.n[side <= against] > 0).sum()))
    return frame(
        side=names.gather(side),
        against=names.gather(against),
        win_share=judged.share,
        low=judged.low,
        high=judged.high,
        fair=judged.fair,
        **verdict_columns(judged),
        games=shares.n.astype(np.int64),
        doubt=texts(judged.doubt),
    ).filter(pl.col("games") > 0)


def strategy_table(judge: Judge, names: list[str]) -> pl.DataFrame:
    table = _win_shares(judge, "strategy", pl.Series(names), judge.fair_for_a_bot, questions(len(names)))
    if len(names) > 1 or not judge.sums.finished or not judge.rivalry.competitive:
        return table
    # A strategy that fills every seat wins exactly its fair share.
    exact = {"low": pl.col("win_share"), "high": pl.col("win_share"), "games_to_settle": pl.lit(None, pl.Int64)}
    return table.with_columns(**exact, verdict=pl.lit(NEGLIGIBLE), doubt=pl.lit(None, pl.String))
