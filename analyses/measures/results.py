"""A run's results, as tables. Player counts are never pooled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from analyses.measures import advantage, cards, effects, kinds, shape
from analyses.measures.examples import example_table
from analyses.measures.ratings import Experiments, Ratings
from analyses.measures.snags import Snag, snags_in
from analyses.measures.statistics import MOST_UNFINISHED
from analyses.measures.sums import Sums
from simulator.storage.format_1 import BY_TRAINING
from simulator.storage.manifest import ArmEntry, Manifest, PlayerCount, Strategy
from simulator.storage.run_folder import RunFolder
from simulator.storage.totals import Totals

TABLES = (
    "seats", "roles", "strategies", "matchups", "cards", "cards_by_seat", "pairs", "spread", "distributions", "shape",
    "breakdowns", "rates", "examples", "leaders", "tags",
)  # fmt: skip
NOUNS = {"seats": "seat", "roles": "role", "strategies": "strategy", "cards": "card"}  # the column that names a row
AS_IT_STANDS = "As it stands"  # the version that has no edits

Row = Mapping[str, Any]


class _Tables(dict[str, pl.DataFrame]):
    """Each is made when it is first wanted."""

    def __init__(self, manifest: Manifest, count: PlayerCount, ratings: Ratings) -> None:
        judge = ratings.judge
        sums = judge.sums
        self._makers = {
            "seats": lambda: advantage.seat_table(judge),
            "roles": lambda: advantage.role_table(judge, list(manifest.roles.values())),
            "strategies": lambda: advantage.strategy_table(judge, [strategy.name for strategy in manifest.strategies]),
            "matchups": lambda: advantage.matchup_table(judge, count.sides),
            "cards": lambda: cards.card_table(ratings, shape.wins_per_point(sums, manifest, count)),
            "cards_by_seat": lambda: effects.cards_by_seat_table(judge, count.cards),
            "pairs": lambda: effects.pair_table(judge, count.cards),
            "spread": lambda: shape.spread_table(sums, manifest, count),
            "distributions": lambda: shape.distribution_table(sums, manifest, count),
            "shape": lambda: shape.shape_table(sums, manifest, count),
            "breakdowns": lambda: shape.breakdown_table(sums, manifest, count),
            "rates": lambda: shape.rate_table(sums, manifest, count),
            "examples": lambda: example_table(sums, manifest, count, self["spread"]),
            "leaders": lambda: shape.leader_table(sums, count),
            "tags": lambda: kinds.tag_table(ratings),
        }

    def __missing__(self, name: str) -> pl.DataFrame:
        return self.setdefault(name, self._makers[name]())


class CountResults:
    def __init__(
        self, manifest: Manifest, players: int, sums: Sums, tolerance: float, worth: Sums | None = None,
        experiments: Experiments = (),
    ) -> None:  # fmt: skip
        """The games at one player count, judged by a `tolerance` in wins in 100. Other games may rate its cards."""
        self.manifest = manifest
        self.entry = manifest.count(players)
        self.players = players
        self.rivalry = self.entry.rivalry
        self.sums = sums.without_wins() if self.rivalry.for_score else sums
        self.games = sums.games
        self.unfinished = sums.unfinished
        self.digest = sums.digest
        self.judge = advantage.Judge(self.sums, self.rivalry, tolerance / 100)
        self.ratings = Ratings(self.judge, manifest.source, self.entry.cards, worth, experiments)
        self.tables = _Tables(manifest, self.entry, self.ratings)

    @property
    def mostly_finished(self) -> bool:
        """Whether enough of its games finished for it to be rated."""
        return self.unfinished <= MOST_UNFINISHED * self.games

    @property
    def mean_length(self) -> float:
        return float(self.sums.ratios("length").mean[0])

    @cached_property
    def snags(self) -> list[Snag]:
        return snags_in(self.sums, self.entry.snags)

    @property
    def fragile(self) -> bool:
        """Whether unfinished games could change a verdict, or move a win rate by more than the tolerance."""
        if not self.rivalry.competitive and self.unfinished > self.judge.tolerance * self.games:
            return True
        for name in ("seats", "roles", "strategies", "matchups", "cards"):
            self.tables[name]  # the judge finds out as each table is made
        return self.judge.fragile or not self.sums.finished


@dataclass(frozen=True, eq=False)
class Results:
    """What a run holds at one moment. It has a `path` if it is stored."""

    manifest: Manifest
    totals: Mapping[int, Totals]  # by player count
    tolerance: float  # in wins in 100
    path: Path | None = None
    beside: Sequence[tuple[ArmEntry, "Results"]] = ()  # its arms
    damaged: int = 0  # of its own parts, those that are left out
    foreign: int = 0  # and those left out because another run wrote them
    worth: "Results | None" = None  # the same version's games with a random pick

    @classmethod
    def stored(cls, folder: RunFolder) -> "Results":
        """Reads every part. An arm that has been deleted may be absent."""
        shelves = {players: folder.shelf(players) for players in folder.manifest.players}
        arms = ((entry, folder.arm(entry)) for entry in folder.manifest.arms)
        root = cls(
            folder.manifest,
            {players: shelf.totals for players, shelf in shelves.items()},
            folder.manifest.tolerance,
            folder.path,
            damaged=sum(len(shelf.damaged) for shelf in shelves.values()),
            foreign=sum(len(shelf.foreign) for shelf in shelves.values()),
        )
        return root.with_these_arms([(entry, cls.stored(arm)) for entry, arm in arms if arm])

    def with_these_arms(self, arms: Sequence[tuple[ArmEntry, "Results"]]) -> "Results":
        """An arm for worth is also put with the version that it is `of`, which is numbered as a `baseline` is."""
        worths = {entry.details["of"]: arm for entry, arm in arms if entry.role == "worth"}
        numbers = {entry.folder: number for number, entry in enumerate(self.manifest.arms, start=1)}
        beside = [(entry, replace(arm, worth=worths.get(numbers[entry.folder]))) for entry, arm in arms]
        return replace(self, beside=beside, worth=worths.get(0))

    def judged_by(self, tolerance: float) -> "Results":
        beside = [(entry, arm.judged_by(tolerance)) for entry, arm in self.beside]
        return replace(self, tolerance=tolerance, beside=beside)

    def without_luck(self) -> "Results":
        """With intervals that leave out the luck of training."""
        totals = {players: each.without(BY_TRAINING) for players, each in self.totals.items()}
        return replace(self, totals=totals, beside=[(entry, arm.without_luck()) for entry, arm in self.beside])

    @cached_property
    def counts(self) -> list[CountResults]:
        """The player counts that have any games."""
        played = ((players, Sums(totals)) for players, totals in self.totals.items())
        return [self._count(players, sums) for players, sums in played if sums.games]

    def _count(self, players: int, sums: Sums) -> CountResults:
        worth = Sums(self.worth.totals[players]) if self.worth and players in self.worth.totals else None
        tried = [arm for _, arm in self.arms("experiment") if players in arm.totals]
        experiments = [(arm.manifest.experiment, Sums(arm.totals[players])) for arm in tried if arm.manifest.experiment]
        return CountResults(self.manifest, players, sums, self.tolerance, worth, experiments)

    def count(self, players: int) -> CountResults | None:
        return next((count for count in self.counts if count.players == players), None)

    def planned(self, role: str) -> list[ArmEntry]:
        """The arms of one role that the run should have, even if they are unplayed or lost."""
        return [entry for entry in self.manifest.arms if entry.role == role]

    def arms(self, role: str) -> list[tuple[ArmEntry, "Results"]]:
        return [(entry, arm) for entry, arm in self.beside if entry.role == role]

    def arms_at(self, role: str, players: int) -> list[tuple[ArmEntry, CountResults]]:
        return [(entry, count) for entry, arm in self.arms(role) if (count := arm.count(players))]

    @property
    def with_arms(self) -> list["Results"]:
        return [self, *(arm for _, arm in self.beside)]

    @property
    def lost_arms(self) -> list[str]:
        """The names of those whose folders are gone, with no spare manifest."""
        there = {entry.folder for entry, _ in self.beside}
        return [entry.name for entry in self.manifest.arms if entry.folder not in there]

    @cached_property
    def games(self) -> int:
        """Those played, with every arm's."""
        return sum(totals.games for run in self.with_arms for totals in run.totals.values())

    @property
    def games_planned(self) -> int:
        return sum(count.games for run in self.with_arms for count in run.manifest.counts)

    @property
    def damaged_parts(self) -> int:
        return sum(run.damaged for run in self.with_arms)

    @property
    def foreign_parts(self) -> int:
        return sum(run.foreign for run in self.with_arms)

    @property
    def partial(self) -> bool:
        return self.games < self.games_planned or bool(self.lost_arms)

    @property
    def seats_confounded(self) -> bool:
        """Whether seat and strategy cannot be told apart."""
        with_rivals = any(count.rivalry.competitive for count in self.manifest.counts)
        return self.manifest.fixed_seats and len(self.manifest.strategies) > 1 and with_rivals

    @property
    def strategies(self) -> list[Strategy]:
        """Every bot of the run and its arms. Of several with one name, the first."""
        played = [bot for run in self.with_arms for bot in run.manifest.strategies]
        by_name = {bot.name: bot for bot in reversed(played)}
        return list(reversed(by_name.values()))

    def table(self, name: str) -> pl.DataFrame:
        """One table for every player count, with a `players` column first."""
        return pl.concat((labelled(count.tables[name], players=count.players) for count in self.counts), how="diagonal")


def labelled(table: pl.DataFrame, **labels: int | str) -> pl.DataFrame:
    """With some constant columns first."""
    columns = {key: pl.lit(value, pl.Int64 if isinstance(value, int) else pl.String) for key, value in labels.items()}
    return table.with_columns(**columns).select(*labels, *table.columns)
