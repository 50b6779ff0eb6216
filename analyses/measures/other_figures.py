"""A run's figures that are neither wins nor cards, in one table, so that versions can be set side by side."""

import polars as pl

from analyses.measures.results import CountResults

_SPREAD = {"mean": "Mean", "median": "Median", "p90": "90th percentile", "p99": "99th percentile"}


def other_figures(count: CountResults) -> pl.DataFrame:
    """Each has a `heading`, `title`, `kind` and `value`."""
    tables = count.tables
    spread = tables["spread"].cast(dict.fromkeys(_SPREAD, pl.Float64)).unpivot(list(_SPREAD), index="measure")
    titles = {"score": "A player's score", "margin": "Winning margin", "minutes": "Length in minutes"}
    titles["length"] = f"Length in {count.manifest.length_unit}"
    rates = tables["shape"].filter(pl.col("measure").str.contains("_per_") | (pl.col("measure") == "options"))
    parts = [
        spread.select(pl.col("measure").replace(titles), pl.col("variable").replace(_SPREAD), pl.lit("plain"), "value"),
        rates.select(pl.lit("Rates"), "title", "kind", "value"),
        tables["rates"],
        tables["leaders"].select(
            pl.lit("The leader wins"), pl.format("After round {}", "round").alias("title"), kind=pl.lit("share"),
            value="win_share",
        ),
        tables["breakdowns"].select("breakdown", "row", pl.lit("mean"), "per_game"),
    ]  # fmt: skip
    names = ["heading", "title", "kind", "value"]
    return pl.concat(part.rename(dict(zip(part.columns, names, strict=True))) for part in parts).drop_nulls("value")


def other_figure_table(before: CountResults, after: CountResults) -> pl.DataFrame:
    """These have no intervals, and so no verdicts."""
    keys = ["heading", "title", "kind"]
    old, new = (
        other_figures(version).unique(keys, keep="first", maintain_order=True).rename({"value": name})
        for name, version in (("before", before), ("after", after))
    )
    table = new.join(old, keys, "full", coalesce=True, maintain_order="left_right")
    return table.select(*keys, "before", "after", change=pl.col("after") - pl.col("before"))
