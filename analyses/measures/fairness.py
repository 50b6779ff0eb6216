"""Which of a comparison's versions is fairest, if any surely is."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analyses.measures.advantage import questions
from analyses.measures.results import AS_IT_STANDS, CountResults, Results, Row
from analyses.measures.standouts import edge, furthest_from_fair
from analyses.measures.statistics import Z_95, gravest, surely_least


@dataclass(frozen=True)
class Fairness:
    """The versions at one player count, each judged by its seat that is furthest from fair."""

    table: pl.DataFrame
    leading: Row  # whose seat is the least far
    as_it_stands: Row | None  # none if too few of its games finished, or nobody in it has a rival
    near: list[str]  # the versions that may be as fair as the leading one

    @property
    def is_sure(self) -> bool:
        return len(self.table) > 1 and not self.near


def fairness(results: Results, count: CountResults) -> Fairness | None:
    """None if no variant with rivals differs from the game as it stands, or if no such version can be rated."""
    variants = results.arms_at("variant", count.players)
    different = [(entry.name, after) for entry, after in variants if count.players not in entry.identical]
    if not any(after.rivalry.competitive for _, after in different):
        return None
    versions = [(AS_IT_STANDS, count), *different]
    rows = [_fairness_row(name, version) for name, version in versions if _can_be_unfair(version)]
    if not rows:
        return None
    sizes = np.array([abs(row["advantage"]) for row in rows])
    errors = np.array([row["high"] - row["low"] for row in rows]) / (2 * Z_95)
    least, near = surely_least(sizes, errors, (len(rows) - 1) * questions(count.rivalry.contenders))
    return Fairness(
        table=pl.DataFrame(rows, schema_overrides={"largest_card_effect": pl.Float64}),
        leading=rows[least],
        as_it_stands=rows[0] if _can_be_unfair(count) else None,
        near=[rows[place]["variant"] for place in near],
    )


def _can_be_unfair(version: CountResults) -> bool:
    return version.rivalry.competitive and version.mostly_finished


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
