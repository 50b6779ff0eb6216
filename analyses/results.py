"""Analysing a stored run into tables. Player counts are never pooled."""

from dataclasses import dataclass

import polars as pl

from analyses import advantage, cards, shape
from analyses.examples import example_table
from analyses.limits import check_tolerance
from analyses.sums import Sums
from simulator.errors import InputError
from simulator.manifest import Manifest, PlayerCount
from simulator.run_folder import RunFolder


@dataclass(frozen=True)
class CountResults:
    entry: PlayerCount
    games: int
    unfinished: int
    digest: str
    fragile: bool  # unfinished games could change a verdict
    tables: dict[str, pl.DataFrame]

    @property
    def players(self) -> int:
        return self.entry.players


@dataclass(frozen=True)
class Results:
    folder: RunFolder
    tolerance: float  # in wins in 100
    counts: list[CountResults]

    @property
    def manifest(self) -> Manifest:
        return self.folder.manifest

    @property
    def games(self) -> int:
        return sum(count.games for count in self.counts)

    @property
    def games_planned(self) -> int:
        return self.manifest.games * len(self.manifest.counts)

    @property
    def seats_confounded(self) -> bool:
        """Whether seat and strategy cannot be told apart."""
        return self.manifest.fixed_seats and len(self.manifest.strategies) > 1

    def table(self, name: str) -> pl.DataFrame:
        """One table for every player count, with a `players` column first."""
        return pl.concat(
            c.tables[name].select(pl.lit(c.players, pl.Int64).alias("players"), pl.all()) for c in self.counts
        )


def analyse(folder: RunFolder, tolerance: float | None = None) -> Results:
    check_tolerance(tolerance)
    tolerance = folder.manifest.tolerance if tolerance is None else tolerance
    stored = [count for count in folder.manifest.counts if folder.parts("sums", count.players)]
    if not stored:
        raise InputError(f"{folder.path}: this run holds no games, as it stopped before any were stored. Run it again.")
    return Results(folder, tolerance, [_analyse_count(folder, count, tolerance / 100) for count in stored])


def _analyse_count(folder: RunFolder, count: PlayerCount, tolerance: float) -> CountResults:
    manifest, sums = folder.manifest, Sums(folder, count.players)
    judge, spread = advantage.Judge(sums, count.players, tolerance), shape.spread_table(sums, manifest, count)
    tables = {
        "seats": advantage.seat_table(judge),
        "roles": advantage.role_table(judge, list(manifest.roles.values())),
        "strategies": advantage.strategy_table(judge, [strategy.name for strategy in manifest.strategies]),
        "matchups": advantage.matchup_table(judge, count.sides),
        "cards": cards.card_table(judge, count.cards),
        "cards_by_seat": cards.cards_by_seat_table(judge, count.cards),
        "pairs": cards.pair_table(judge, count.cards),
        "spread": spread,
        "distributions": shape.distribution_table(sums, manifest),
        "shape": shape.shape_table(sums, manifest),
        "breakdowns": shape.breakdown_table(sums, manifest, count),
        "rates": shape.rate_table(sums, manifest, count),
        "examples": example_table(folder, count.players, spread),
    }
    fragile = judge.fragile or not sums.finished
    return CountResults(count, sums.games, sums.unfinished, sums.digest, fragile, tables)
