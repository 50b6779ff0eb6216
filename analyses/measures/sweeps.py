"""What a sweep shows at each of its values."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from analyses.measures.results import CountResults, Results, labelled
from analyses.measures.statistics import gravest
from simulator.errors import InputError, Option


def sweep_table(results: Results) -> pl.DataFrame:
    """For each version: each seat's and role's advantage, the effect of any card that a knob is on, and the shape."""
    rows = {knob["row"] for knob in results.manifest.details["knobs"]}
    points = [(entry, after) for count in results.counts for entry, after in results.arms_at("point", count.players)]
    if not points:
        raise InputError.at(
            results.path or "", "this sweep is partial, with no value played yet. Use ", Option("resume"), "."
        )
    return pl.concat(
        labelled(_measures(after, rows), players=after.players, **_values(entry.details["values"]))
        for entry, after in points
    )


def fit_table(results: Results, table: pl.DataFrame) -> pl.DataFrame:
    """For each version, the verdict on what the knobs are for: their cards if they are on any, and else the seats."""
    keys = ["players", *_values(results.manifest.details["knobs"])]
    subject = ["card"] if "card" in table["measure"] else ["seat", "role"]
    rows = []
    for _, group in (
        table.filter(pl.col("measure").is_in(subject)).drop_nulls("value").group_by(keys, maintain_order=True)
    ):
        worst = group.sort(pl.col("value").abs().round(9), descending=True, maintain_order=True).head(1)
        rows.append(worst.with_columns(verdict=pl.lit(gravest(group["verdict"]))))
    return pl.concat(rows) if rows else table.clear()


def _values(values: Sequence[Any]) -> dict[str, Any]:
    return {f"knob_{number}": value for number, value in enumerate(values, start=1)}


def _measures(count: CountResults, cards: set[str]) -> pl.DataFrame:
    schema = {"measure": pl.String, "item": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64}
    rows: list[tuple[Any, ...]] = []
    for measure, row in [(key, row) for key in ("seat", "role") for row in count.tables[f"{key}s"].to_dicts()]:
        edges = (None if row[key] is None else row[key] - row["fair"] for key in ("win_share", "low", "high"))
        rows.append((measure, f"Seat {row['seat']}" if measure == "seat" else row["role"], *edges, row["verdict"]))
    for row in count.tables["cards"].filter(pl.col("card").is_in(cards)).drop_nulls("effect").to_dicts():
        rows.append(("card", row["card"], row["effect"], row["low"], row["high"], row["verdict"]))
    for row in count.tables["shape"].filter(pl.col("measure").is_in(["length", "shared_win"])).to_dicts():
        rows.append((row["measure"], row["title"], row["value"], row["low"], row["high"], None))
    return pl.DataFrame(rows, schema | {"verdict": pl.String}, orient="row")
