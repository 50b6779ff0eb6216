"""The change in one measure between two versions that were played on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analyses.measures.luck import Luck
from analyses.measures.statistics import Z_95, Estimates, Ratios, divide
from analyses.measures.sums import Sums
from simulator.engine.ratios import WIN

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

    @property
    def estimates(self) -> Estimates:
        return Estimates(self.value, self.variance, self.luck)

    def interval(self, z: float = Z_95) -> tuple[np.ndarray, np.ndarray]:
        return self.estimates.interval(z)


def change(sums: Sums, measure: str, size: int = 1, unit: float = WIN, identical: bool = False) -> Change:
    """From a paired arm's sums, which hold its baseline's too."""
    old, new = (sums.ratios(name, size) for name in (f"before_{measure}", measure))
    return change_between(old, new, sums.columns(f"cross_{measure}", size), unit, identical)


def change_between(old: Ratios, new: Ratios, cross: np.ndarray, unit: float, identical: bool) -> Change:
    """The difference of two ratios, with the variance of their per-deal residuals' difference.

    Where the `cross`-products were not kept, it is that of separate deals, which errs on the wide side.
    """
    old, new = old.in_units_of(unit), new.in_units_of(unit)
    differing, _, _, yy, yn, nn, ny = cross
    together = yy / unit**2 - new.mean * yn / unit - old.mean * ny / unit + old.mean * new.mean * nn
    unpaired = divide(old.scatter, old.n**2) + divide(new.scatter, new.n**2)
    paired = np.maximum(unpaired - 2 * divide(together, old.n * new.n), 0)
    is_same = identical | ((differing == 0) & (nn > 0))
    variance = np.where(is_same, 0, paired) + divide(0 if identical else _PRIOR_DEALS, old.n * new.n)
    luck = None
    if old.by_training is not None and new.by_training is not None:
        luck = Luck.of(new.by_training - old.by_training, variance, alike=unit == WIN)
    return Change(old.mean, new.mean, variance, unpaired, differing, luck)


def change_from_known(sums: Sums, measure: str, size: int, known: float, doubt: float) -> Estimates:
    """The change in a win share whose baseline is `known` from elsewhere, with a variance of `doubt`.

    The same deals of the baseline then serve only to take out luck, as far as the two go together.
    """
    old, new = (sums.win_shares(name, size) for name in (f"before_{measure}", measure))
    plain = change(sums, measure, size)
    before, prior = divide(old.scatter, old.n**2), divide(_PRIOR_DEALS, old.n * new.n)
    together = (plain.unpaired + prior - plain.variance) / 2
    slope = np.clip(np.nan_to_num(divide(together, before)), 0, 1)
    after = plain.unpaired - before
    variance = np.maximum(after - 2 * slope * together + slope**2 * before, 0) + (1 - slope) ** 2 * doubt + prior

    def moved(was: np.ndarray, now: np.ndarray) -> np.ndarray:
        return np.asarray(now - known - slope * (was - known))

    luck = None
    if old.by_training is not None and new.by_training is not None:
        luck = Luck.of(moved(old.by_training, new.by_training), variance, alike=True)
    return Estimates(moved(old.mean, new.mean), variance, luck)


def places_in(olds: Sequence[object], news: Sequence[object]) -> np.ndarray:
    """For each of the later version's items, its place in the earlier one's, or the place after their last."""
    places = {name: place for place, name in enumerate(olds)}
    return np.array([places.get(name, len(olds)) for name in news], int)


def change_by_name(
    before: Sums, olds: Sequence[object], after: Sums, news: Sequence[object], measure: str, unit: float, same: bool
) -> Change:
    """From each version's own sums, for items that go by their names."""
    old = before.ratios(measure, len(olds) + 1)
    places = places_in(olds, news)
    deals, y, n, yy, yn, nn = (column[places] for column in old.columns)
    old = Ratios(deals, y, n, yy, yn, nn, None if old.by_training is None else old.by_training[:, places])
    cross = after.columns(f"cross_{measure}", len(news))
    return change_between(old, after.ratios(measure, len(news)), cross, unit, same)
