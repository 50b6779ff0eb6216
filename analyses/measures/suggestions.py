"""What the search behind `suggest` found, and what its edits buy."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analyses.measures.results import CountResults, Results
from analyses.measures.shape import WIN_RATE
from analyses.measures.statistics import Z_95
from analyses.measures.targets import MET, MISSED, UNDECIDED, Gauge, gauges, read_targets, target_table
from simulator.loading.keys import Key

IMBALANCES = ("largest_seat_advantage", "largest_card_effect", "spread_of_effects")
HELPS, HURTS, NOT_NEEDED, CANNOT_TELL = "helps", "hurts", "not needed", "cannot tell"


def final_status(results: Results) -> str | None:
    """Whether the game meets its targets once every edit is made. None if that waits on games not yet played."""
    if not results.manifest.details["edits"]:
        final = results
    elif variants := results.arms("variant"):
        _, final = variants[0]
    else:
        return None
    statuses = target_table(results, final)["status"]
    if MISSED in statuses:
        return MISSED
    if len(final.counts) < len(results.manifest.counts):
        return None
    return UNDECIDED if UNDECIDED in statuses else MET


def step_table(results: Results, count: CountResults, names: Sequence[str]) -> pl.DataFrame:
    """The game as it stands, and then with each further edit. `names` has one for each, even if it is unplayed."""
    played = {entry.name: arm for role in ("point", "variant") for entry, arm in results.arms_at(role, count.players)}
    steps = [*results.planned("point"), *results.planned("variant")]
    versions = [count, *(played.get(entry.name) for entry in steps)]
    named = {name: version for name, version in zip(names, versions, strict=True) if version}
    return _progress_table(results, named)


@dataclass(frozen=True)
class SecondOpinion:
    """The game before the edits and after them, as another bot plays it."""

    bot: str | None  # none until it has played
    table: pl.DataFrame
    finding: str | None  # none without both versions


def second_opinion(results: Results, count: CountResults) -> SecondOpinion:
    versions = {entry.name.capitalize(): arm for entry, arm in results.arms_at("field", count.players)}
    bot = next((version.manifest.strategies[0].name for version in versions.values()), None)
    targets = read_targets(results.manifest.source, [count.players])[count.players]
    gauged = [list(gauges(version, targets, None)) for version in versions.values()]
    finding = _whether_it_helps(*gauged) if len(gauged) == 2 else None
    return SecondOpinion(bot, _progress_table(results, versions), finding)


def _whether_it_helps(before: Sequence[Gauge], after: Sequence[Gauge]) -> str:
    """It goes by what is surely out of bounds in either version, and whether that surely moves in or out."""
    gain = variance = 0.0
    for old, new in zip(before, after, strict=True):
        out = (old.missed | new.missed) & np.isfinite(old.value + new.value)
        gain += float((np.maximum(old.excess, 0) - np.maximum(new.excess, 0))[out].sum()) / old.unit
        variance += float((old.errors[out] ** 2 + new.errors[out] ** 2).sum()) / old.unit**2
    if abs(gain) > Z_95 * np.sqrt(variance):
        return HELPS if gain > 0 else HURTS
    return NOT_NEEDED if all(gauge.status == MET for gauge in (*before, *after)) else CANNOT_TELL


def _progress_table(results: Results, versions: Mapping[str, CountResults]) -> pl.DataFrame:
    rows = []
    for name, version in versions.items():
        targets = read_targets(results.manifest.source, [version.players])[version.players]
        seats = version.tables["seats"]
        effects = version.tables["cards"]["strength"]
        rows.append(
            {
                "version": name,
                "out_of_bounds": sum(int((gauge.excess > 0).sum()) for gauge in gauges(version, targets, None)),
                "largest_seat_advantage": (seats["win_share"] - seats["fair"]).abs().max(),
                "largest_card_effect": effects.abs().max(),
                "spread_of_effects": effects.std(),
                "length": version.mean_length,
                WIN_RATE: seats["win_share"][0] if version.rivalry.cooperative else None,
            }
        )
    numbers = dict.fromkeys((*IMBALANCES, "length"), pl.Float64)
    if any(count.rivalry.cooperative for count in results.manifest.counts):
        numbers[WIN_RATE] = pl.Float64
    return pl.DataFrame(rows, {"version": pl.String, "out_of_bounds": pl.Int64} | numbers).fill_nan(None)


@dataclass(frozen=True)
class Curve:
    """What the search measured of one item, under one target, as it moved one knob."""

    key: Key
    item: str
    target: str
    now: int
    points: Sequence[tuple[int, float, float]]  # the knob's value, the estimate and its standard error
    unused: Sequence[int] = ()  # the values at which a card that was in use is no longer

    @property
    def intervals(self) -> list[tuple[int, float, float, float]]:
        """Each point's value of the knob, its estimate, and the ends of its 95% interval."""
        return [(knob, value, value - Z_95 * error, value + Z_95 * error) for knob, value, error in self.points]

    @property
    def is_of_own_card(self) -> bool:
        """Whether it shows a card's effect against a number on that very card."""
        return self.target == "card_effect" and self.key.card == self.item

    @property
    def crossing(self) -> float | None:
        """The knob's value at which the curve meets 0 with the card still in use, nearest its value today."""
        pairs = itertools.pairwise(point for point in self.points if point[0] not in self.unused)
        zeros = [a + (b - a) * y / (y - z) for (a, y, _), (b, z, _) in pairs if y * z <= 0 and y != z]
        return min(zeros, key=lambda zero: abs(zero - self.now), default=None)

    @property
    def off_by(self) -> float | None:
        """How far the knob is from the `crossing`."""
        return None if self.crossing is None else abs(self.crossing - self.now)


def curves(results: Results, players: int) -> list[Curve]:
    return [
        Curve(
            Key.parse(curve["key"]),
            curve["item"],
            curve["target"],
            curve["now"],
            curve["points"],
            curve.get("unused", ()),
        )
        for curve in results.manifest.details["curves"]
        if curve["players"] == players
    ]
