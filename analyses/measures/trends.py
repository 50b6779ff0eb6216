"""Each card's rating over several runs, such as one for each evening's version of a game."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analyses.measures.ratings import BY_WORTH
from analyses.measures.results import Results
from analyses.measures.statistics import Z_95, table_wide_z, verdict
from simulator.names import fold

_KEYS = ["players", "card"]


def trend_table(runs: dict[str, Results]) -> pl.DataFrame:
    """A row for each card in each run that rates it. `edited` says whether its cells differ from the run before.

    `value` is its worth or, with none, its strength.
    """
    tables = []
    earlier: dict[str, dict[str, str]] | None = None
    for name, results in runs.items():
        cells = _cells_by_card(results)
        edited = [card for card in cells if earlier is not None and earlier.get(card) != cells[card]]
        earlier = cells
        table = results.table("cards")
        is_worth = pl.col("rated_by") == BY_WORTH
        figures = {
            column: pl.when(is_worth).then(f"worth{end}").otherwise(f"strength{end}")
            for column, end in (("value", ""), ("low", "_low"), ("high", "_high"))
        }
        is_edited = pl.Series([fold(card) in edited for card in table["card"]], dtype=pl.Boolean)
        tables.append(
            table.select(
                *_KEYS, pl.lit(name).alias("run"), "rated_by", "tier", "pick_rate", **figures, edited=is_edited
            )
        )
    return pl.concat(tables).drop_nulls("value")


def _cells_by_card(results: Results) -> dict[str, dict[str, str]]:
    """Those that the game reads."""
    return {
        fold(row.cells.get("name", "")): {key: cell for key, cell in row.cells.items() if key in sheet.wanted.columns}
        for sheet in results.manifest.source.sheets.values()
        for row in sheet.rows
    }


def movement_table(trend: pl.DataFrame, tolerance: float) -> pl.DataFrame:
    """From each card's first rating to its last, if both are by one measure. The largest change is first.

    The runs are taken as independent, which errs on the wide side if they share a seed.
    """
    error = (pl.col("high") - pl.col("low")) / (2 * Z_95)
    table = trend.group_by(_KEYS, maintain_order=True).agg(
        first=pl.first("value"),
        last=pl.last("value"),
        error=(error.first() ** 2 + error.last() ** 2).sqrt(),
        can_tell=(pl.len() > 1) & (pl.first("rated_by") == pl.last("rated_by")),
    )
    table = table.filter("can_tell").with_columns(change=pl.col("last") - pl.col("first"))
    change, errors = table["change"].to_numpy(), table["error"].to_numpy()
    reach = table_wide_z(len(table)) * errors
    verdicts = pl.Series(verdict(change - reach, change + reach, tolerance).tolist(), dtype=pl.String)
    table = table.select(
        *_KEYS, "first", "last", "change", low=change - Z_95 * errors, high=change + Z_95 * errors, verdict=verdicts
    )
    return table[np.argsort(-np.abs(change), kind="stable")]


def bots_differ(runs: Sequence[Results]) -> bool:
    return len({tuple(bot.name for bot in run.manifest.strategies) for run in runs}) > 1
