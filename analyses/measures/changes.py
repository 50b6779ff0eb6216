"""What moved between two versions of a game that were played on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, questions
from analyses.measures.cards import baselines
from analyses.measures.luck import Luck
from analyses.measures.results import CountResults
from analyses.measures.shape import OUTCOMES, SCORE, WIN_RATE
from analyses.measures.statistics import Z_95, divide, games_to_settle, table_wide_z, verdict
from analyses.measures.sums import Sums
from simulator.engine.tally import WIN

RELATIVE_TOLERANCE = 0.05  # for what is not a share, such as length
_PRIOR_DEALS = 2  # that differ, so that a few deals that happen to agree do not prove that nothing changed


@dataclass(frozen=True)
class Change:
    """For each item of a measure. `unpaired` is the variance that separate deals would have given."""

    before: np.ndarray
    after: np.ndarray
    variance: np.ndarray
    unpaired: np.ndarray
    differing: np.ndarray  # deals
    luck: Luck | None = None

    @property
    def value(self) -> np.ndarray:
        return np.asarray(self.after - self.before)

    def interval(self, z: float = Z_95) -> tuple[np.ndarray, np.ndarray]:
        reach = np.maximum(z * np.sqrt(self.variance), self.luck.reach(z) if self.luck else 0)
        return self.value - reach, self.value + reach


def change(sums: Sums, measure: str, size: int = 1, unit: float = WIN, identical: bool = False) -> Change:
    """The difference of two ratios, with the variance of their per-deal residuals' difference."""
    old, new = (sums.ratios(name, size).in_units_of(unit) for name in (f"before_{measure}", measure))
    differing, _, _, yy, yn, nn, ny = sums.columns(f"cross_{measure}", size)
    together = yy / unit**2 - new.mean * yn / unit - old.mean * ny / unit + old.mean * new.mean * nn
    unpaired = divide(old.scatter, old.n**2) + divide(new.scatter, new.n**2)
    paired = np.maximum(unpaired - 2 * divide(together, old.n * new.n), 0)
    prior = divide(0 if identical else _PRIOR_DEALS, old.n * new.n)
    variance = np.where(differing > 0, paired, 0) + prior
    luck = None
    if old.by_training is not None and new.by_training is not None:
        luck = Luck.of(new.by_training - old.by_training, variance, alike=unit == WIN)
    return Change(old.mean, new.mean, variance, unpaired, differing, luck)


def effect_change(before: CountResults, after: CountResults, identical: bool = False) -> Change:
    """For each of the later version's cards."""
    moved = change(after.sums, "dealt", len(after.entry.cards), identical=identical)
    was, _ = baselines(before.sums, before.players, before.entry.cards)
    fair, narrowing = baselines(after.sums, after.players, after.entry.cards)
    by_name = {card.name: share for card, share in zip(before.entry.cards, was, strict=True)}
    was = np.array([by_name.get(card.name, np.nan) for card in after.entry.cards])
    variances = (moved.variance * narrowing**2, moved.unpaired * narrowing**2)
    luck = moved.luck and moved.luck.scaled(narrowing)
    return Change(moved.before - was, moved.after - fair, *variances, moved.differing, luck)


def change_frame(
    moved: Change, tolerance: np.ndarray | float, tests: int, games: int, **labels: Sequence[str | int]
) -> pl.DataFrame:
    low, high = moved.interval()
    wide = moved.interval(table_wide_z(tests))
    verdicts = verdict(*wide, tolerance)
    needed = games_to_settle(moved.value, *wide, tolerance, games)
    if moved.luck:
        needed[moved.luck.is_plain] = np.nan
    return frame(
        **{key: pl.Series(values, dtype=pl.Int64 if key == "seat" else pl.String) for key, values in labels.items()},
        before=moved.before,
        after=moved.after,
        change=moved.value,
        low=low,
        high=high,
        verdict=pl.Series(verdicts.tolist(), dtype=pl.String),
        games_to_settle=pl.Series(needed, nan_to_null=True).cast(pl.Int64),
        deals_that_differ=moved.differing.astype(np.int64),
    )


def change_tables(before: CountResults, after: CountResults, identical: bool) -> dict[str, pl.DataFrame]:
    sums = after.sums
    manifest = after.manifest
    tolerance = after.judge.tolerance
    games = after.games
    rivalries = (before.rivalry, after.rivalry)
    competitive = all(rivalry.competitive for rivalry in rivalries)

    def wins(measure: str, names: Sequence[str | int], contenders: int = 0) -> pl.DataFrame:
        moved = change(sums, measure, len(names), identical=identical)
        table = change_frame(moved, tolerance, questions(contenders or len(names)), games, **{measure: names})
        return table if competitive else table.clear()

    def shape(measure: str, titles: dict[str, str], kind: str, unit: float = 1) -> pl.DataFrame:
        moved = change(sums, measure, len(titles), unit, identical)
        allowed = tolerance if kind == "share" else RELATIVE_TOLERANCE * np.abs(moved.before)
        labels = {"measure": list(titles), "title": list(titles.values()), "kind": [kind] * len(titles)}
        return change_frame(moved, allowed, 6 + len(manifest.counters), games, **labels)

    shapes = [shape("length", {"length": f"Length in {manifest.length_unit}"}, "mean")]
    if competitive:
        shapes += [
            shape("shared_win", {"shared_win": "Ends in a shared win or a draw"}, "share"),
            shape("tiebreak", {"tiebreak": "Won on a tiebreak"} if manifest.scored else {}, "share"),
            shape("margin", {"margin": "Winning margin"} if manifest.scored else {}, "mean"),
            shape("halfway", {"halfway": "The halfway leader wins"}, "share", WIN),
            shape("lead_changes", {"lead_changes": "The lead changes hands"}, "mean"),
        ]
    elif all(rivalry.cooperative for rivalry in rivalries):
        shapes.insert(0, shape("seat", {WIN_RATE: OUTCOMES[WIN_RATE]}, "share", WIN))
    elif after.players == 1:
        shapes.insert(0, shape("score", {SCORE: OUTCOMES[SCORE]} if manifest.scored else {}, "mean"))
    shapes.append(shape("counter", {f"counter_{name}": title for name, title in manifest.counters.items()}, "mean"))
    cards = effect_change(before, after, identical)
    names = [card.name for card in after.entry.cards]
    table = change_frame(cards, tolerance, int(np.isfinite(cards.value).sum()), games, card=names)
    table = table.join(after.tables["cards"].select("card", tier_after="tier"), "card", "left", maintain_order="left")
    if any(rivalry.for_score for rivalry in rivalries):
        table = table.clear()
    return {
        "seats": wins("seat", list(range(1, after.players + 1)), after.rivalry.contenders),
        "roles": wins("role", list(manifest.roles.values())),
        "strategies": wins("strategy", [strategy.name for strategy in manifest.strategies]),
        "cards": table.drop_nulls("change").sort(pl.col("change").abs(), descending=True, maintain_order=True),
        "shape": pl.concat(shapes).drop_nulls("change"),
    }


def games_saved(after: CountResults) -> int | None:
    """How many more games each version would have needed on separate deals, to pin the seats down as well."""
    seats = change(after.sums, "seat", after.players)
    ratio = float(divide(seats.unpaired.sum(), seats.variance.sum()))
    return max(round(after.games * (ratio - 1)), 0) if seats.differing.any() and np.isfinite(ratio) else None
