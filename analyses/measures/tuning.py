"""What a tuning shows: how the tuned strategy does on fresh deals, and which of its changes earn that."""

from dataclasses import dataclass

import polars as pl

from analyses.measures.paired import change
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.tournaments import lone_table

_LEAST_GAIN = 0.001  # a smaller one would be shown as no wins in 100


@dataclass(frozen=True)
class Tuning:
    wins: pl.DataFrame  # the tuned strategy and then, if its games have been played, the one that it started from
    weights: pl.DataFrame  # each change, with the largest gain first
    whole: bool  # whether every change has been tried

    @property
    def tuned(self) -> Row:
        return self.wins.row(0, named=True)

    @property
    def has_rivals(self) -> bool:
        return self.tuned["fair"] is not None

    @property
    def start(self) -> Row | None:
        return self.wins.row(1, named=True) if len(self.wins) > 1 else None

    @property
    def sure_gains(self) -> pl.DataFrame:
        """The changes that surely help."""
        return self.weights.filter(pl.col("low") > 0, pl.col("gain") >= _LEAST_GAIN)

    @property
    def in_doubt(self) -> bool:
        """Whether the strategy that it started from may win as often."""
        return self.start is not None and bool((self.tuned["win_share"] or 0) <= (self.start["high"] or 0))


def tuning(results: Results, count: CountResults) -> Tuning:
    before = [arm for _, arm in results.arms_at("match", count.players)]
    weights = _weight_table(results, count)
    return Tuning(lone_table(count, [count, *before]), weights, whole=len(weights) == len(results.planned("point")))


def _weight_table(results: Results, count: CountResults) -> pl.DataFrame:
    """A change's gain is the win share that is lost when it alone is undone."""
    manifest = results.manifest
    rows = []
    for entry, undone in results.arms_at("point", count.players):
        loss = change(undone.sums, "strategy")
        low, high = loss.interval()
        rows.append(
            {
                "feature": entry.name,
                "meaning": manifest.details["meanings"][entry.name],
                "was": undone.manifest.strategies[0].weights[entry.name],
                "weight": manifest.strategies[0].weights[entry.name],
                "gain": -loss.value[0],
                "low": -high[0],
                "high": -low[0],
            }
        )
    numbers = dict.fromkeys(("was", "weight", "gain", "low", "high"), pl.Float64)
    table = pl.DataFrame(rows, {"feature": pl.String, "meaning": pl.String} | numbers)
    return table.fill_nan(None).sort("gain", descending=True, maintain_order=True)
