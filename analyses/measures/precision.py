"""How precise a run is."""

from dataclasses import dataclass

import polars as pl

from analyses.measures.changes import change_tables
from analyses.measures.results import CountResults, Results
from analyses.measures.shape import WIN_RATE

_HEADLINES = ("seats", "roles", "strategies", "cards")


def widest(results: Results, count: CountResults) -> float:
    """The longest side of any headline interval, in wins in 100. A comparison's headlines are its changes."""
    variants = results.arms_at("variant", count.players)
    tables = [change_tables(count, after, count.players in entry.identical) for entry, after in variants]
    if not tables:
        tables = [count.tables]
    headlines = [named[name] for named in tables for name in _HEADLINES]
    headlines += [named["shape"].filter(measure=WIN_RATE) for named in tables]
    return 100 * max(map(_longest_side, headlines))


@dataclass(frozen=True)
class Precision:
    """Both are in wins in 100."""

    asked: float
    reached: float

    @property
    def falls_short(self) -> bool:
        return self.reached > self.asked


def precision(results: Results, count: CountResults) -> Precision | None:
    """None if no precision was asked for, or there are no finished games or wins to be precise about."""
    asked = results.manifest.precision
    if not asked or count.rivalry.for_score or not count.sums.finished:
        return None
    return Precision(asked, widest(results, count))


def _longest_side(table: pl.DataFrame) -> float:
    value = pl.col(next(name for name in ("change", "effect", "win_share", "value") if name in table.columns))
    return float(table.select(pl.max_horizontal(value - pl.col("low"), pl.col("high") - value).max()).item() or 0)
