"""Whether the seat and card findings hold for other styles of play and other levels of skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from analyses.measures.comparisons import VariantChanges
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, Z_95, table_wide_z, verdict
from simulator.storage.manifest import ArmEntry

HOLDS, GROWS, DEPENDS, UNCLEAR = "holds for all bots", "grows with skill", "depends on the bot", "too few games to say"
HOLDS_FOR_SOME = "holds where measured"
FINE, HELPS, HURTS = "fine", "helps", "hurts"  # what holds
_BLUNT = 4  # an interval that is so many times as wide as the narrowest comes from too few games


class Edges(NamedTuple):
    """One item's edge under each bot, with its 95% interval, and one that holds for every comparison together."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    wide_low: np.ndarray
    wide_high: np.ndarray


class Label(NamedTuple):
    label: str
    matters_for_some: bool
    holds: str | None = None
    too_few_games: Sequence[int] = ()  # the bots that it could not be shown for


@dataclass(frozen=True)
class Robustness:
    """One player count's seats, roles and cards, under each bot."""

    by_bot: pl.DataFrame  # each one's advantage or strength
    labels: pl.DataFrame

    @property
    def spans(self) -> dict[tuple[str, str | None], list[Row]]:
        """By label and by what holds, the items that matter under some bot, the largest first. Each has its `least`
        and `most` edge, among the bots that played enough games."""
        measured = self.by_bot.drop_nulls("edge").with_columns(width=pl.col("high") - pl.col("low"))
        sharp = measured.filter(pl.col("width") <= _BLUNT * pl.col("width").min().over("kind", "item"))
        ranges = sharp.group_by("kind", "item").agg(least=pl.min("edge"), most=pl.max("edge"))
        rows = self.labels.filter("matters_for_some").join(ranges, ["kind", "item"], maintain_order="left").to_dicts()
        spans: dict[tuple[str, str | None], list[Row]] = {}
        for row in sorted(rows, key=lambda row: (-max(row["most"], -row["least"]), row["item"])):
            spans.setdefault((row["label"], row["holds"]), []).append(row)
        return spans

    @property
    def same_way_for_all(self) -> dict[str, list[str]]:
        """By `HELPS` and `HURTS`: the items that go that way under every bot, though by amounts that differ."""
        varied = self.labels.filter("matters_for_some", pl.col("label").is_in([GROWS, DEPENDS]))
        ways = {HELPS: (pl.col("low") > 0).fill_null(False).all(), HURTS: (pl.col("high") < 0).fill_null(False).all()}
        sure = varied.join(self.by_bot.group_by("kind", "item").agg(**ways), ["kind", "item"], maintain_order="left")
        return {way: items for way in ways if (items := sure.filter(way)["item"].to_list())}

    @property
    def harmless(self) -> pl.DataFrame:
        """The labels of the items that are not shown to matter under any bot."""
        return self.labels.filter(~pl.col("matters_for_some"))


def robustness(results: Results, count: CountResults) -> Robustness:
    fields = results.arms_at("field", count.players)
    items = _items(count)
    tests = _tests(results, len(items), len(fields))
    return _labelled(items, fields, [_edges(field, tests) for _, field in fields], count.judge.tolerance)


def robustness_of_changes(results: Results, variant: str, after: CountResults) -> Robustness | None:
    """The same for what one variant changes. None unless some other bot has played both versions."""
    arms = results.arms_at("field", after.players)
    befores = {entry.name: (entry, field) for entry, field in arms if "variant" not in entry.details}
    pairs = [
        (*befores[entry.details["bot"]], entry, field)
        for entry, field in arms
        if entry.details.get("variant") == variant and entry.details["bot"] in befores
    ]
    if not pairs:
        return None
    items = _items(after)
    widening = table_wide_z(_tests(results, len(items) * len(results.planned("variant")), len(pairs))) / Z_95
    edges = [_changes(VariantChanges(before, entry, field), items, widening) for _, before, entry, field in pairs]
    return _labelled(items, [pair[:2] for pair in pairs], edges, after.judge.tolerance)


def _items(count: CountResults) -> list[tuple[str, str]]:
    items = [("seat", f"Seat {seat + 1}") for seat in range(count.players)]
    items += [("role", title) for title in count.manifest.roles.values()]
    return items + [("card", card.name) for card in count.entry.cards]


def _tests(results: Results, items: int, bots: int) -> int:
    return len(results.manifest.counts) * items * max(bots * (bots - 1) // 2, 1)


def _labelled(
    items: Sequence[tuple[str, str]], fields: Sequence[tuple[ArmEntry, CountResults]], of_each: Sequence[np.ndarray],
    tolerance: float,
) -> Robustness:  # fmt: skip
    """`of_each` has, for each field, a row for each part of `Edges` and a column for each item."""
    edges = np.array(of_each).reshape(len(fields), len(Edges._fields), len(items))
    levels = [at for at, (entry, _) in enumerate(fields) if entry.details["level"] is not None]
    by_bot: list[tuple[Any, ...]] = []
    labels: list[tuple[Any, ...]] = []
    for at, item in enumerate(items):
        if np.isfinite(edges[:, 0, at]).any():
            by_bot += [(*item, entry.name, field.games, *edges[n, :3, at]) for n, (entry, field) in enumerate(fields)]
            found = label(Edges(*edges[:, :, at].T), levels, tolerance)
            labels.append((*item, *found[:3], ", ".join(fields[bot][0].name for bot in found.too_few_games) or None))
    names = {"kind": pl.String, "item": pl.String}
    numbers = {"bot": pl.String, "games": pl.Int64} | dict.fromkeys(("edge", "low", "high"), pl.Float64)
    said = {"label": pl.String, "matters_for_some": pl.Boolean, "holds": pl.String, "too_few_games": pl.String}
    return Robustness(
        pl.DataFrame(by_bot, names | numbers, orient="row").fill_nan(None),
        pl.DataFrame(labels, names | said, orient="row"),
    )


def _edges(count: CountResults, tests: int) -> np.ndarray:
    sizes = {"seat": count.players, "role": len(count.manifest.roles)}
    judged = [count.judge(count.sums.win_shares(*each), count.judge.fair, tests).edges for each in sizes.items()]
    judged.append(count.ratings.strength_among(tests))
    return np.hstack([[each.share, each.low, each.high, each.wide_low, each.wide_high] for each in judged])


def _changes(changes: VariantChanges, items: Sequence[tuple[str, str]], widening: float) -> np.ndarray:
    rows = {("seat", f"Seat {row['seat']}"): row for row in changes.measured("seats")}
    rows |= {("role", row["role"]): row for row in changes.measured("roles")}
    rows |= {("card", row["card"]): row for row in changes.card_changes(changes.card_figure)}
    figures = [[rows.get(item, {}).get(key) for item in items] for key in ("change", "low", "high")]
    value, low, high = np.array(figures, float)
    return np.array([value, low, high, value + (low - value) * widening, value + (high - value) * widening])


def label(edges: Edges, levels: Sequence[int], tolerance: float) -> Label:
    """`levels` are bots' places, from least skill to most.

    Two bots disagree if they surely differ by over half the tolerance, unless the item matters the same way for both.
    """
    value = edges.value
    way = np.where(verdict(edges.wide_low, edges.wide_high, tolerance) == MATTERS, np.sign(value), 0)
    margin = np.hypot((value - edges.wide_low)[:, None], edges.wide_high - value)
    exceeds = value[:, None] - value - margin > tolerance / 2
    outside = np.abs(value) > tolerance
    alike = (outside[:, None] & outside & (value[:, None] * value > 0)) | ~(outside[:, None] | outside)
    matters = bool(way.any())
    sign = np.sign(value[np.nanargmax(np.abs(value) / np.maximum(edges.high - edges.low, 1e-9))])
    stronger = exceeds if sign > 0 else exceeds.T
    rises = [
        stronger[better, worse] and way[better] == sign for at, better in enumerate(levels) for worse in levels[:at]
    ]
    falls = [stronger[worse, better] for at, better in enumerate(levels) for worse in levels[:at]]
    if any(rises) and not any(falls):
        return Label(GROWS, matters)
    if (exceeds & ~alike).any():
        return Label(DEPENDS, matters)
    return _what_holds(edges, sign if matters else 0, tolerance)


def _what_holds(edges: Edges, sign: float, tolerance: float) -> Label:
    """Each bot must show it by itself: an edge of over half the tolerance, that way, or else one within the tolerance.

    Only a bot whose interval is far wider than the others' is excused, and it is then named.
    """
    if sign:
        shown = edges.low > tolerance / 2 if sign > 0 else edges.high < -tolerance / 2
    else:
        shown = verdict(edges.low, edges.high, tolerance) == NEGLIGIBLE
    widths = edges.high - edges.low
    excused = ~shown & ~(widths <= _BLUNT * np.nanmin(widths))
    if shown.sum() < 2 or not (shown | excused).all():
        return Label(UNCLEAR, bool(sign))
    holds = FINE if not sign else HELPS if sign > 0 else HURTS
    return Label(HOLDS_FOR_SOME if excused.any() else HOLDS, bool(sign), holds, np.flatnonzero(excused).tolist())
