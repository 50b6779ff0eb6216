"""Analysing a stored run into tables. Player counts are never pooled."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analyses import advantage, cards, shape
from analyses.examples import example_table
from analyses.limits import check_tolerance
from analyses.sums import Sums
from simulator.errors import InputError
from simulator.manifest import ArmEntry, Manifest, PlayerCount
from simulator.run_folder import RunFolder

TABLES = (
    "seats", "roles", "strategies", "matchups", "cards", "cards_by_seat", "pairs", "spread", "distributions", "shape",
    "breakdowns", "rates", "examples",
)  # fmt: skip


class _Tables(dict[str, pl.DataFrame]):
    """Each is made when it is first wanted."""

    def __init__(self, manifest: Manifest, count: PlayerCount, judge: advantage.Judge) -> None:
        sums = judge.sums
        self._makers = {
            "seats": lambda: advantage.seat_table(judge),
            "roles": lambda: advantage.role_table(judge, list(manifest.roles.values())),
            "strategies": lambda: advantage.strategy_table(judge, [strategy.name for strategy in manifest.strategies]),
            "matchups": lambda: advantage.matchup_table(judge, count.sides),
            "cards": lambda: cards.card_table(judge, count.cards),
            "cards_by_seat": lambda: cards.cards_by_seat_table(judge, count.cards),
            "pairs": lambda: cards.pair_table(judge, count.cards),
            "spread": lambda: shape.spread_table(sums, manifest, count),
            "distributions": lambda: shape.distribution_table(sums, manifest),
            "shape": lambda: shape.shape_table(sums, manifest),
            "breakdowns": lambda: shape.breakdown_table(sums, manifest, count),
            "rates": lambda: shape.rate_table(sums, manifest, count),
            "examples": lambda: example_table(sums, manifest, self["spread"]),
        }

    def __missing__(self, name: str) -> pl.DataFrame:
        return self.setdefault(name, self._makers[name]())


class CountResults:
    def __init__(self, manifest: Manifest, players: int, sums: Sums, tolerance: float) -> None:
        """`tolerance` is in wins in 100."""
        self.manifest, self.entry, self.players, self.sums = manifest, manifest.count(players), players, sums
        self.games, self.unfinished, self.digest = sums.games, sums.unfinished, sums.digest
        self.judge = advantage.Judge(sums, players, tolerance / 100)
        self.tables = _Tables(manifest, self.entry, self.judge)

    @property
    def fragile(self) -> bool:
        """Whether unfinished games could change a verdict."""
        judged = [self.tables[name] for name in ("seats", "roles", "strategies", "matchups", "cards")]
        return bool(judged) and (self.judge.fragile or not self.sums.finished)


@dataclass(frozen=True)
class Results:
    folder: RunFolder
    tolerance: float  # in wins in 100

    @property
    def manifest(self) -> Manifest:
        return self.folder.manifest

    @cached_property
    def counts(self) -> list[CountResults]:
        """The player counts that have any games stored."""
        stored = filter(self.folder.parts, self.manifest.players)
        return [CountResults(self.manifest, n, Sums.of(self.folder, n), self.tolerance) for n in stored]

    def count(self, players: int) -> CountResults | None:
        return next((count for count in self.counts if count.players == players), None)

    @cached_property
    def _arms(self) -> list[tuple[ArmEntry, "Results"]]:
        return [(entry, Results(self.folder.arm(entry), self.tolerance)) for entry in self.manifest.arms]

    def arms(self, role: str) -> list[tuple[ArmEntry, "Results"]]:
        return [arm for arm in self._arms if arm[0].role == role]

    def arms_at(self, role: str, players: int) -> list[tuple[ArmEntry, CountResults]]:
        return [(entry, count) for entry, arm in self.arms(role) if (count := arm.count(players))]

    @cached_property
    def games(self) -> int:
        """Those stored, with every arm's."""
        folders = self.folder.with_arms()
        return sum(len(part.span) for f in folders for players in f.manifest.players for part in f.parts(players))

    @property
    def games_planned(self) -> int:
        return sum(count.games for folder in self.folder.with_arms() for count in folder.manifest.counts)

    @property
    def damaged_parts(self) -> int:
        return sum(len(f.damaged(players)) for f in self.folder.with_arms() for players in f.manifest.players)

    @property
    def partial(self) -> bool:
        return self.games < self.games_planned

    @property
    def seats_confounded(self) -> bool:
        """Whether seat and strategy cannot be told apart."""
        return self.manifest.fixed_seats and len(self.manifest.strategies) > 1

    def table(self, name: str) -> pl.DataFrame:
        """One table for every player count, with a `players` column first."""
        return pl.concat(labelled(count.tables[name], players=count.players) for count in self.counts)


def labelled(table: pl.DataFrame, **labels: int | str) -> pl.DataFrame:
    """With some constant columns first."""
    columns = {key: pl.lit(value, pl.Int64 if isinstance(value, int) else pl.String) for key, value in labels.items()}
    return table.with_columns(**columns).select(*labels, *table.columns)


def analyse(folder: RunFolder, tolerance: float | None = None) -> Results:
    check_tolerance(tolerance)
    results = Results(folder, folder.manifest.tolerance if tolerance is None else tolerance)
    if not results.counts:
        fix = f'To play them: evenhand run --resume "{folder.path}"'
        raise InputError(f"{folder.path}: this run is partial, and holds no sound games yet. {fix}")
    return results
