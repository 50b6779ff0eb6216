"""What a sweep shows at each of its values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analyses.measures.results import CountResults, Results, Row, labelled
from analyses.measures.shape import OUTCOMES, WIN_RATE
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, gravest
from analyses.measures.targets import MET, MISSED, Targets, gauges, read_targets

_SHAPE = ["length", "shared_win", *OUTCOMES]
_NAMES = {"measure": pl.String, "item": pl.String}
_SCHEMA = _NAMES | dict.fromkeys(("value", "low", "high"), pl.Float64) | {"verdict": pl.String}


def sweep_table(results: Results) -> pl.DataFrame:
    """For each version: each seat's and role's advantage, the effect of any card that a knob is on, and the shape."""
    knobs = results.manifest.details["knobs"]
    cards = {knob["row"] for knob in knobs}
    targets = read_targets(results.manifest.source, results.manifest.players)
    tables = [
        labelled(
            _measures(after, cards, targets[count.players]),
            players=after.players,
            **_knob_columns(entry.details["values"]),
        )
        for count in results.counts
        for entry, after in results.arms_at("point", count.players)
    ]
    if not tables:
        return labelled(pl.DataFrame(schema=_SCHEMA), players=0, **_knob_columns([""] * len(knobs)))
    return pl.concat(tables)


def fit_table(results: Results, table: pl.DataFrame) -> pl.DataFrame:
    """For each version, the verdict on what the knobs are for: their cards if they are on any, and else the seats.

    Where nobody has a rival, the win rate or the score stands in for the seats. It has no verdict without a target.
    """
    keys = ["players", *_knob_columns(results.manifest.details["knobs"])]
    measure = pl.col("measure")
    has_cards = (measure == "card").any().over("players")
    subject = pl.when(has_cards).then(measure == "card").otherwise(measure.is_in(["seat", "role", *OUTCOMES]))
    measured = table.filter(subject).drop_nulls("value")
    rows = []
    for _, group in measured.group_by(keys, maintain_order=True):
        worst = group.sort(pl.col("value").abs().round(9), descending=True, maintain_order=True).head(1)
        verdicts = group["verdict"].drop_nulls()
        rows.append(worst.with_columns(verdict=pl.lit(gravest(verdicts) if len(verdicts) else None, pl.String)))
    return pl.concat(rows) if rows else table.clear()


@dataclass(frozen=True)
class SweepOutcome:
    """A sweep at one player count."""

    players: int
    measures: pl.DataFrame  # its rows of `sweep_table` that have a value
    versions: Sequence[Row]  # its rows of `fit_table`

    @property
    def cards(self) -> list[str]:
        """The cards that the versions are judged by. With none, they are judged by the seats."""
        return self.measures.filter(measure="card")["item"].unique(maintain_order=True).to_list()

    @property
    def outcome(self) -> str | None:
        """Which of the `OUTCOMES` the versions are told by, if it is not by cards or seats."""
        measures: list[str] = [row["measure"] for row in self.versions]
        return measures[0] if set(measures) <= set(OUTCOMES) else None

    @property
    def fitting(self) -> list[Row]:
        return [row for row in self.versions if row["verdict"] == NEGLIGIBLE]

    @property
    def undecided(self) -> list[Row]:
        return [row for row in self.versions if row["verdict"] == UNDECIDED]

    @property
    def best(self) -> Row:
        """Of the versions that are told by cards or seats."""
        return min((row for row in self.versions if row["measure"] not in OUTCOMES), key=lambda row: abs(row["value"]))

    @property
    def shape_ranges(self) -> pl.DataFrame:
        """The `least` and `most` that each figure of the game's shape comes to."""
        figures = self.measures.filter(pl.col("measure").is_in(_SHAPE), pl.col("measure").ne_missing(self.outcome))
        by_figure = figures.group_by("measure", "item", maintain_order=True)
        return by_figure.agg(least=pl.min("value"), most=pl.max("value"))

    def varies(self, measure: str) -> bool:
        return self.measures.filter(measure=measure)["value"].n_unique() > 1


def sweep_outcomes(table: pl.DataFrame, fits: pl.DataFrame) -> list[SweepOutcome]:
    """One for each player count at which a version could be judged."""
    return [
        SweepOutcome(
            players, table.filter(players=players).drop_nulls("value"), fits.filter(players=players).to_dicts()
        )
        for players in fits["players"].unique(maintain_order=True)
    ]


def knob_values(row: Row) -> list[str]:
    """Which version a row is about."""
    return [value for key, value in row.items() if key.startswith("knob_")]


def _knob_columns(values: Sequence[Any]) -> dict[str, Any]:
    return {f"knob_{number}": value for number, value in enumerate(values, start=1)}


def _measures(count: CountResults, cards: set[str], targets: Targets) -> pl.DataFrame:
    rows: list[tuple[Any, ...]] = []
    for measure, table in (("seat", "seats"), ("role", "roles")):
        for row in count.tables[table].drop_nulls("fair").to_dicts():
            item = f"Seat {row['seat']}" if measure == "seat" else row["role"]
            edges = (None if row[key] is None else row[key] - row["fair"] for key in ("win_share", "low", "high"))
            rows.append((measure, item, *edges, row["verdict"]))
    for row in count.tables["cards"].filter(pl.col("card").is_in(cards)).drop_nulls("effect").to_dicts():
        rows.append(("card", row["card"], row["effect"], row["low"], row["high"], row["verdict"]))
    for row in count.tables["shape"].filter(pl.col("measure").is_in(_SHAPE)).to_dicts():
        verdict = _win_rate_verdict(count, targets) if row["measure"] == WIN_RATE else None
        rows.append((row["measure"], row["title"], row["value"], row["low"], row["high"], verdict))
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _win_rate_verdict(count: CountResults, targets: Targets) -> str | None:
    """Whether it is out of its target's range, in the words of any other verdict. None with no target."""
    gauge = next(gauges(count, Targets(win_rate=targets.win_rate), None), None)
    if gauge is None:
        return None
    return {MET: NEGLIGIBLE, MISSED: MATTERS}.get(gauge.status, UNDECIDED)
