"""What the search behind `suggest` found, and what its edits buy."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analyses.measures.results import CountResults, Results, Row
from analyses.measures.shape import WIN_RATE
from analyses.measures.statistics import Z_95
from analyses.measures.targets import MET, MISSED, UNDECIDED, gauges, read_targets, target_table
from simulator.loading.keys import Key

IMBALANCES = ("largest_seat_advantage", "largest_card_effect", "spread_of_effects")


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
    win_rate: Sequence[float] = ()  # the target's least and most, in 100

    @property
    def helps(self) -> bool | None:
        """Whether the edits leave nothing out of bounds, or less than there was. None without both versions."""
        if len(self.table) < 2:
            return None
        before, after = self.table.to_dicts()
        return after["out_of_bounds"] == 0 or self._imbalance(after) < self._imbalance(before)

    def _imbalance(self, row: Row) -> tuple[int, float]:
        size = (row["spread_of_effects"] or 0) + (row["largest_seat_advantage"] or 0)
        if self.win_rate and row.get(WIN_RATE) is not None:
            least, most = self.win_rate
            size += max(least / 100 - row[WIN_RATE], row[WIN_RATE] - most / 100, 0)
        return row["out_of_bounds"], size


def second_opinion(results: Results, count: CountResults) -> SecondOpinion:
    versions = {entry.name.capitalize(): arm for entry, arm in results.arms_at("field", count.players)}
    bot = next((version.manifest.strategies[0].name for version in versions.values()), None)
    targets = read_targets(results.manifest.source, [count.players])[count.players]
    return SecondOpinion(bot, _progress_table(results, versions), targets.win_rate)


def _progress_table(results: Results, versions: Mapping[str, CountResults]) -> pl.DataFrame:
    rows = []
    for name, version in versions.items():
        targets = read_targets(results.manifest.source, [version.players])[version.players]
        seats = version.tables["seats"]
        effects = version.tables["cards"]["effect"]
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
        """The knob's value at which the curve meets 0, nearest its value today."""
        pairs = itertools.pairwise(self.points)
        zeros = [a + (b - a) * y / (y - z) for (a, y, _), (b, z, _) in pairs if y * z <= 0 and y != z]
        return min(zeros, key=lambda zero: abs(zero - self.now), default=None)

    @property
    def off_by(self) -> float | None:
        """How far the knob is from the `crossing`."""
        return None if self.crossing is None else abs(self.crossing - self.now)


def curves(results: Results, players: int) -> list[Curve]:
    return [
        Curve(Key.parse(curve["key"]), curve["item"], curve["target"], curve["now"], curve["points"])
        for curve in results.manifest.details["curves"]
        if curve["players"] == players
    ]
