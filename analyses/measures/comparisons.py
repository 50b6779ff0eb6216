"""What a comparison shows: what each variant moved, and which version is fairest."""

from dataclasses import dataclass

import polars as pl

from analyses.measures.changes import change_tables, games_saved
from analyses.measures.results import AS_IT_STANDS, NOUNS, CountResults, Results, Row
from analyses.measures.shape import OUTCOMES
from analyses.measures.standouts import edge, furthest_from_fair, with_gravest_verdict
from analyses.measures.statistics import MATTERS, gravest
from simulator.storage.manifest import ArmEntry


@dataclass(frozen=True)
class Movement:
    """How the seats, the roles, the strategies or the cards moved, apart from any that were edited."""

    noun: str
    verdict: str  # the gravest
    rows: list[Row]  # those with that verdict, with the largest change first
    some_edited: bool


class VariantChanges:
    """One variant against the game as it stands, at one player count."""

    def __init__(self, before: CountResults, entry: ArmEntry, after: CountResults) -> None:
        self.entry = entry
        self.after = after
        self.identical = before.players in entry.identical
        self.tables = change_tables(before, after, self.identical)
        self.games_saved = games_saved(after)
        self.edited = {edit.row for edit in entry.edits}

    def measured(self, name: str) -> list[Row]:
        """The rows of one of the `tables` that have a change to show."""
        rows: list[Row] = [*self.tables[name].drop_nulls("change").to_dicts()]
        if name == "strategies" and len(rows) == 1:  # it fills every seat, and always wins its share
            return []
        return rows

    @property
    def edited_cards(self) -> pl.DataFrame:
        return self.tables["cards"].filter(pl.col("card").is_in(self.edited))

    @property
    def added_cards(self) -> pl.DataFrame:
        """Rows of the variant's own card table, since they have nothing to change from."""
        added = [edit.row for edit in self.entry.edits if edit.before is None]
        return self.after.tables["cards"].filter(pl.col("card").is_in(added)).drop_nulls("effect")

    @property
    def movements(self) -> list[Movement]:
        found = []
        for name, noun in NOUNS.items():
            others = [row for row in self.measured(name) if row[noun] not in self.edited]
            if others:
                rows = sorted(with_gravest_verdict(others), key=lambda row: -round(abs(row["change"]), 9))
                found.append(Movement(noun, rows[0]["verdict"], rows, len(others) < len(self.tables[name])))
        return found

    @property
    def moved_shape(self) -> pl.DataFrame:
        return self.tables["shape"].filter(~pl.col("measure").is_in(OUTCOMES), verdict=MATTERS)

    @property
    def outcome(self) -> Row | None:
        """How the win rate or the average score moved, where nobody has a rival."""
        return next((row for row in self.measured("shape") if row["measure"] in OUTCOMES), None)


@dataclass(frozen=True)
class Fairness:
    """The versions at one player count, each judged by its seat that is furthest from fair."""

    table: pl.DataFrame
    fairest: Row
    as_it_stands: Row | None  # none if it finished no game, or nobody in it has a rival
    near: list[str]  # the versions that may be as fair as the fairest


def fairness(results: Results, count: CountResults) -> Fairness | None:
    """None if no variant with rivals differs from the game as it stands, or if no such version finished a game."""
    variants = results.arms_at("variant", count.players)
    different = [(entry.name, after) for entry, after in variants if count.players not in entry.identical]
    if not any(after.rivalry.competitive for _, after in different):
        return None
    versions = [(AS_IT_STANDS, count), *different]
    rows = [_fairness_row(name, version) for name, version in versions if _can_be_unfair(version)]
    if not rows:
        return None
    fairest, *others = sorted(rows, key=lambda row: round(abs(row["advantage"]), 9))
    at_worst = max(fairest["high"], -fairest["low"])
    return Fairness(
        table=pl.DataFrame(rows, schema_overrides={"largest_card_effect": pl.Float64}),
        fairest=fairest,
        as_it_stands=rows[0] if _can_be_unfair(count) else None,
        near=[row["variant"] for row in others if _least_advantage(row) <= at_worst],
    )


def _can_be_unfair(version: CountResults) -> bool:
    return version.rivalry.competitive and version.sums.finished > 0


def _fairness_row(name: str, version: CountResults) -> Row:
    seats = version.tables["seats"].to_dicts()
    seat = furthest_from_fair(seats)
    return {
        "variant": name,
        "seat": seat["seat"],
        "advantage": edge(seat),
        "low": seat["low"] - seat["fair"],
        "high": seat["high"] - seat["fair"],
        "verdict": gravest(row["verdict"] for row in seats),
        "largest_card_effect": max(version.tables["cards"]["effect"].drop_nulls(), key=abs, default=None),
        "length": version.mean_length,
    }


def _least_advantage(row: Row) -> float:
    """The smallest size that an advantage may have."""
    return float(max(row["low"], -row["high"], 0))
