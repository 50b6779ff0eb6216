"""Intervals and verdicts, from per-deal sums. Every function works on whole columns at once."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from statistics import NormalDist

import numpy as np

from analyses.measures.luck import Luck

Z_95 = NormalDist().inv_cdf(0.975)
MATTERS, NEGLIGIBLE, UNDECIDED = "matters", "negligible", "undecided"
# Why a verdict is undecided.
MORE_GAMES, TOO_FEW, BORDERLINE = "more games", "too few games", "borderline"
LUCK_OF_TRAINING, UNFINISHED = "luck of training", "unfinished games"
FEWEST_GAMES = 200  # from which to say how many more are needed
MOST_UNFINISHED = 0.1  # beyond this share, a verdict must hold however those games would have ended
_PRIOR_DEALS = 3
_MOST_GAMES_TO_ADVISE = 10**9


@dataclass(frozen=True)
class Ratios:
    """For each item, sums over deals of a deal's total `y` and its count `n`, and of their squares and product.

    With a learned bot, `by_training` has a row of means for each of its trainings.
    """

    deals: np.ndarray
    y: np.ndarray
    n: np.ndarray
    yy: np.ndarray
    yn: np.ndarray
    nn: np.ndarray
    by_training: np.ndarray | None = None

    @property
    def columns(self) -> tuple[np.ndarray, ...]:
        return self.deals, self.y, self.n, self.yy, self.yn, self.nn

    def luck(self, alike: bool = False) -> Luck | None:
        return None if self.by_training is None else Luck.of(self.by_training, divide(self.scatter, self.n**2), alike)

    @property
    def mean(self) -> np.ndarray:
        return divide(self.y, self.n)

    @property
    def scatter(self) -> np.ndarray:
        """The sum over deals of (y - mean * n) squared."""
        return np.asarray(np.maximum(self.yy - 2 * self.mean * self.yn + self.mean**2 * self.nn, 0))

    def only(self, items: np.ndarray) -> "Ratios":
        """As if the other items had never come up."""
        deals, y, n, yy, yn, nn = (np.where(items, column, 0) for column in self.columns)
        return Ratios(deals, y, n, yy, yn, nn, self.by_training)

    def pooled(self, members: np.ndarray) -> "Ratios":
        """Each item with the sums of all that its row of `members` marks, as if they came up in different deals."""
        deals, y, n, yy, yn, nn = (members @ column for column in self.columns)
        if self.by_training is None:
            return Ratios(deals, y, n, yy, yn, nn)
        weights = np.isfinite(self.by_training) * self.n
        by_training = divide((np.nan_to_num(self.by_training) * weights) @ members.T, weights @ members.T)
        return Ratios(deals, y, n, yy, yn, nn, by_training)

    def unknown(self) -> "Ratios":
        """As if the items had come up just as often, but nothing had been measured of them."""
        return replace(self, y=np.full(self.y.shape, np.nan))

    def in_units_of(self, unit: float) -> "Ratios":
        by_training = None if self.by_training is None else self.by_training / unit
        return Ratios(self.deals, self.y / unit, self.n, self.yy / unit**2, self.yn / unit, self.nn, by_training)


def divide(top: np.ndarray | float, bottom: np.ndarray) -> np.ndarray:
    """Not-a-number where there was nothing to measure."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(bottom > 0, top / bottom, np.nan)


def table_wide_z(rows: int) -> float:
    """How wide intervals must be for all of a table's to hold together, 95 times in 100 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(rows, 1))


def widening(rows: int) -> float:
    """How many times as wide as its own 95% interval that makes each."""
    return table_wide_z(rows) / Z_95


def share_interval(shares: Ratios, z: float = Z_95) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's score interval, with as many independent games as the deals are worth.

    At worst a deal's games all agree and none is shared. Ties and rotated seatings make deals scatter less than that,
    but a few deals can do so by luck, so the observed scatter is pulled toward the worst case.
    """
    p = shares.mean
    worst = p * (1 - p) * shares.nn
    observed = np.where(worst > 0, divide(shares.scatter, worst), 1)
    spread = (observed * shares.deals + _PRIOR_DEALS) / (shares.deals + _PRIOR_DEALS)
    games = divide(shares.n**2, shares.nn * spread)
    centre = (p + z**2 / (2 * games)) / (1 + z**2 / games)
    half = z * np.sqrt(p * (1 - p) / games + z**2 / (4 * games**2)) / (1 + z**2 / games)
    reach = luck.reach(z) if (luck := shares.luck(alike=True)) else 0
    return np.clip(np.minimum(centre - half, p - reach), 0, p), np.clip(np.maximum(centre + half, p + reach), p, 1)


def mean_interval(values: Ratios) -> tuple[np.ndarray, np.ndarray]:
    """A normal interval for a mean that is not a share, such as a score."""
    half = Z_95 * divide(np.sqrt(values.scatter * divide(values.deals, values.deals - 1)), values.n)
    if luck := values.luck():
        half = np.maximum(half, luck.reach(Z_95))
    return values.mean - half, values.mean + half


def verdict(low: np.ndarray, high: np.ndarray, tolerance: np.ndarray | float) -> np.ndarray:
    """Whether an interval for an advantage lies wholly outside the tolerance, wholly inside it, or neither."""
    outside = (low > tolerance) | (high < -tolerance)
    inside = (low >= -tolerance) & (high <= tolerance)
    return np.select([outside, inside], [MATTERS, NEGLIGIBLE], UNDECIDED)


def gravest(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=(MATTERS, UNDECIDED, NEGLIGIBLE).index, default=UNDECIDED)


@dataclass(frozen=True)
class Judgement:
    """Shares, set against what would be fair. `low` and `high` are the 95% interval of the share itself, and
    the wide ones hold for the whole table together."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray
    wide_low: np.ndarray
    wide_high: np.ndarray
    fair: np.ndarray
    verdict: np.ndarray
    games_to_settle: np.ndarray  # not-a-number unless the doubt is `MORE_GAMES`
    doubt: np.ndarray  # blank unless undecided
    fragile: bool  # whether the unfinished games could change a verdict

    @property
    def edges(self) -> "Judgement":
        """With every share less the fair one."""
        shares = ("share", "low", "high", "wide_low", "wide_high", "fair")
        return replace(self, **{name: getattr(self, name) - self.fair for name in shares})

    def where(self, items: np.ndarray, other: "Judgement") -> "Judgement":
        """With the other's figures for some items."""
        names = [each.name for each in fields(self) if each.name != "fragile"]
        return replace(self, **{name: np.where(items, getattr(other, name), getattr(self, name)) for name in names})


@dataclass(frozen=True)
class Estimates:
    """Figures whose errors are near enough normal."""

    value: np.ndarray
    variance: np.ndarray
    luck: Luck | None = None

    def interval(self, z: float = Z_95) -> tuple[np.ndarray, np.ndarray]:
        reach = np.maximum(z * np.sqrt(self.variance), self.luck.reach(z) if self.luck else 0)
        return self.value - reach, self.value + reach


def judge_estimates(
    found: Estimates, tolerance: np.ndarray | float, *, tests: int, games: int, unfinished: int = 0, most: float = 1
) -> Judgement:
    """Sets each against 0. None can be further from that than `most`."""
    low, high, wide_low, wide_high = np.clip([*found.interval(), *found.interval(table_wide_z(tests))], -most, most)
    lost = unfinished / max(games, 1)
    if lost > MOST_UNFINISHED:
        wide_low, wide_high = wide_low - lost * most, wide_high + lost * most
    verdicts = verdict(wide_low, wide_high, tolerance)
    doubts = _doubts(found.value, wide_low, wide_high, tolerance, games, unfinished, found.luck)
    fair = np.zeros_like(found.value)
    return Judgement(found.value, low, high, wide_low, wide_high, fair, verdicts, *doubts, lost > MOST_UNFINISHED)


def judge(
    shares: Ratios,
    fair: np.ndarray | float,
    tolerance: float,
    *,
    tests: int,
    games: int,
    unfinished: int = 0,
    narrowing: np.ndarray | float = 1,
) -> Judgement:
    """Sets each share against a fair one.

    `tests` is how many chances of a false alarm the table has. `narrowing` shrinks the intervals, for a `fair` that
    rests partly on the same games.
    """
    p = shares.mean
    fair = np.broadcast_to(fair, shares.n.shape)

    def interval(z: float) -> tuple[np.ndarray, np.ndarray]:
        low, high = share_interval(shares, z)
        return p + (low - p) * narrowing, p + (high - p) * narrowing

    low, high = (bound - fair for bound in interval(table_wide_z(tests)))
    lost = unfinished / max(games, 1)
    shifts = (-p * lost, (1 - p) * lost)  # had it lost them all, or won them all
    if lost > MOST_UNFINISHED:
        low, high = low + shifts[0], high + shifts[1]
    verdicts = verdict(low, high, tolerance)
    could_sway = any((verdict(low + shift, high + shift, tolerance) != verdicts).any() for shift in shifts)
    doubts = _doubts(p - fair, low, high, tolerance, games, unfinished, shares.luck(alike=True))
    fragile = could_sway or lost > MOST_UNFINISHED
    return Judgement(p, *interval(Z_95), low + fair, high + fair, fair, verdicts, *doubts, fragile)


def _doubts(
    value: np.ndarray, low: np.ndarray, high: np.ndarray, tolerance: np.ndarray | float, games: int, unfinished: int,
    luck: Luck | None,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """The games that would settle each undecided verdict, and why it is undecided.

    One that is known to within half the tolerance, and is still undecided, sits on the line: it is *borderline*. So
    the games are those after which it would be either settled or that.
    """
    reach = (high - low) / 2
    cases = {
        "": (verdict(low, high, tolerance) != UNDECIDED) | np.isnan(value),
        UNFINISHED: np.array(unfinished > MOST_UNFINISHED * games),
        TOO_FEW: np.array(games - unfinished < FEWEST_GAMES),
        BORDERLINE: reach <= tolerance / 2,
        LUCK_OF_TRAINING: luck.is_plain if luck else np.array(False),
    }
    doubt = np.select(list(cases.values()), list(cases), MORE_GAMES)
    needed = games * divide(reach, np.maximum(np.abs(np.abs(value) - tolerance), tolerance / 2)) ** 2
    return np.where(doubt == MORE_GAMES, _round_up(np.maximum(needed, 1.5 * games)), np.nan), doubt


def surely_least(sizes: np.ndarray, errors: np.ndarray, tests: int) -> tuple[int, list[int]]:
    """The place of the least, and those of the others that cannot be told from it in so many `tests`."""
    least = int(np.argmin(np.round(sizes, 9)))
    apart = sizes - sizes[least] > table_wide_z(tests) * np.hypot(errors, errors[least])
    return least, [place for place in range(len(sizes)) if place != least and not apart[place]]


def can_be_settled(games_needed: int | None) -> bool:
    """Whether an undecided verdict needs few enough games to be worth playing them."""
    return games_needed is not None and games_needed <= _MOST_GAMES_TO_ADVISE


def _round_up(games: np.ndarray) -> np.ndarray:
    """To one figure, as it is only a guide."""
    step = 10 ** np.floor(np.log10(np.maximum(games, 1)))
    return np.where(games < 1e11, np.ceil(games / step) * step, np.nan)


def percentile(values: np.ndarray, counts: np.ndarray, fraction: float) -> float:
    """The least of some sorted values that at least this fraction of the counts is at or below."""
    if not counts.sum():
        return float("nan")
    return float(values[np.searchsorted(np.cumsum(counts), fraction * counts.sum())])
