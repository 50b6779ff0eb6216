"""The luck of training. A learned bot is trained several times, and its trainings share a run's deals.

Their results scatter by the luck of the deals and by that of training together, so a Student's interval on that
scatter holds the mean over all trainings. An interval is the wider of that one and the usual one.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

_MOST_POOLED_FREEDOM = 9
_SURELY_LUCKY = 2.6  # times the variance that the deals explain; chance alone passes this 5 times in 100


@dataclass(frozen=True)
class Luck:
    """For each item: the variance of its mean, as its trainings' scatter has it, and how many degrees of freedom."""

    variance: np.ndarray
    freedom: int
    is_plain: np.ndarray  # whether the trainings surely differ, so that more games would not make up for it

    @classmethod
    def of(cls, by_training: np.ndarray, from_deals: np.ndarray, alike: bool = False) -> "Luck":
        """`by_training` has a row of means for each training, and `from_deals` is the variance that deals explain.

        Items that are `alike`, such as seats or cards, pool their scatter. Two do not, as one mirrors the other.
        """
        freedom = len(by_training) - 1
        variance = np.nan_to_num(np.var(by_training, axis=0, ddof=1) / len(by_training))
        is_measured = (from_deals > 0) & np.isfinite(by_training).all(axis=0)
        pooled = min(freedom * (int(is_measured.sum()) - 2), _MOST_POOLED_FREEDOM)
        if alike and pooled > 0:
            usual = np.mean(variance[is_measured] / from_deals[is_measured]) * np.where(is_measured, from_deals, 0)
            variance = (freedom * variance + pooled * usual) / (freedom + pooled)
            freedom += pooled
        return cls(variance, freedom, variance > _SURELY_LUCKY * from_deals)

    def reach(self, z: float) -> np.ndarray:
        """How far either way an interval must go, to be as sure as `z` normal deviations are."""
        from scipy.special import stdtrit  # slow to import

        return np.asarray(stdtrit(self.freedom, NormalDist().cdf(z)) * np.sqrt(self.variance))

    def scaled(self, factor: np.ndarray) -> "Luck":
        return Luck(self.variance * factor**2, self.freedom, self.is_plain)
