"""Whether the seat and card findings hold for other styles of play and other levels of skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.cards import judge_cards
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.statistics import MATTERS, Z_95, Judgement, table_wide_z, verdict

HOLDS, GROWS, DEPENDS, UNCLEAR = "holds for all bots", "grows with skill", "depends on the bot", "too few games to say"


@dataclass(frozen=True)
class Robustness:
    """One player count's seats, roles and cards, under each bot."""

    by_bot: pl.DataFrame  # each one's advantage or effect
    labels: pl.DataFrame

    @property
    def spans(self) -> dict[str, list[Row]]:
        """By label, the items that matter under some bot, with their `least` and `most` edge. The largest is first."""
        ranges = self.by_bot.group_by("kind", "item").agg(least=pl.min("edge"), most=pl.max("edge"))
        rows = self.labels.filter("matters_for_some").join(ranges, ["kind", "item"], maintain_order="left").to_dicts()
        spans: dict[str, list[Row]] = {row["label"]: [] for row in rows}
        for row in sorted(rows, key=lambda row: (-max(row["most"], -row["least"]), row["item"])):
            spans[row["label"]].append(row)
        return spans

    @property
    def harmless(self) -> pl.DataFrame:
        """The labels of the items that matter under no bot."""
        return self.labels.filter(~pl.col("matters_for_some"))

    @property
    def harmless_but_varied(self) -> list[str]:
        return self.harmless.filter(label=DEPENDS)["item"].to_list()


def robustness(results: Results, count: CountResults) -> Robustness:
    fields = results.arms_at("field", count.players)
    items = [("seat", f"Seat {seat + 1}") for seat in range(count.players)]
    items += [("role", title) for title in count.manifest.roles.values()]
    items += [("card", card.name) for card in count.entry.cards]
    edges = np.array([_edges(field) for _, field in fields]).reshape(len(fields), 3, len(items))
    levels = [at for at, (entry, _) in enumerate(fields) if entry.details["level"] is not None]
    by_bot: list[tuple[Any, ...]] = []
    labels: list[tuple[Any, ...]] = []
    for at, item in enumerate(items):
        value, low, high = edges[:, :, at].T
        if np.isfinite(value).any():
            by_bot += [(*item, entry.name, field.games, *edges[n, :, at]) for n, (entry, field) in enumerate(fields)]
            labels.append((*item, *label(value, (high - low) / (2 * Z_95), levels, count.judge.tolerance, len(items))))
    names = {"kind": pl.String, "item": pl.String}
    numbers = {"bot": pl.String, "games": pl.Int64} | dict.fromkeys(("edge", "low", "high"), pl.Float64)
    return Robustness(
        pl.DataFrame(by_bot, names | numbers, orient="row").fill_nan(None),
        pl.DataFrame(labels, names | {"label": pl.String, "matters_for_some": pl.Boolean}, orient="row"),
    )


def _edges(count: CountResults) -> np.ndarray:
    sizes = {"seat": count.players, "role": len(count.manifest.roles)}
    judged: list[Judgement] = [
        count.judge(count.sums.win_shares(*measure), count.judge.fair, 1) for measure in sizes.items()
    ]
    judged.append(judge_cards(count.judge, count.entry.cards))
    return np.hstack([np.array([j.share, j.low, j.high]) - j.fair for j in judged])


def label(
    value: np.ndarray, error: np.ndarray, levels: Sequence[int], tolerance: float, tests: int
) -> tuple[str, bool]:
    """One item's label, and whether it matters under any bot. `levels` are bots' places, from least skill to most.

    Two bots disagree if they surely differ by over half the tolerance, unless the item matters the same way for both.
    """
    z = table_wide_z(tests)
    way = np.where(verdict(value - z * error, value + z * error, tolerance) == MATTERS, np.sign(value), 0)
    lead = value[:, None] - value - z * np.hypot(error[:, None], error)  # how far one bot surely exceeds another
    outside = np.abs(value) > tolerance
    alike = (outside[:, None] & outside & (value[:, None] * value > 0)) | ~(outside[:, None] | outside)
    exceeds = lead > tolerance / 2
    matters = bool(way.any())
    sign = np.sign(value[np.nanargmax(np.abs(value) / np.maximum(error, 1e-9))])
    stronger = exceeds if sign > 0 else exceeds.T
    rises = [stronger[better, worse] for at, better in enumerate(levels) for worse in levels[:at]]
    falls = [stronger[worse, better] for at, better in enumerate(levels) for worse in levels[:at]]
    best = max(levels[1:], key=lambda at: sign * value[at] - z * error[at], default=None)
    if best is not None and any(rises) and not any(falls) and way[best] == sign:
        return GROWS, matters
    if (exceeds & ~alike).any():
        return DEPENDS, matters
    sharp = np.isfinite(value) & (Z_95 * error < np.maximum(tolerance, np.nanmedian(np.abs(value))))
    return HOLDS if sharp.sum() >= 2 else UNCLEAR, matters
