"""Worth: what taking a card adds to a seat's wins, fitted to picks that were made at random.

`simulator/engine/random_picks.py` says what x, y and z are. The fit is by least squares, of y less what z explains.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyses.measures.effects import families, group_numbers
from analyses.measures.luck import Luck
from analyses.measures.statistics import Estimates, divide, table_wide_z
from analyses.measures.sums import Sums
from simulator.engine.random_picks import STAGES, WHOLE
from simulator.engine.ratios import WIN
from simulator.engine.seating import TRAININGS
from simulator.interface.game import Card

EARLY, LATE, THROUGHOUT = (0,), (1,), tuple(range(STAGES))
FEWEST_PICKS = 20  # to rate a card by
_PRIOR_PICKS = 1.5  # of each card, at the widest scatter, so that a few that happen to agree prove nothing
_FEWEST_PEERS = 3
_RIDGE = 1e-7  # where a few picks leave some values unsettled, those get a vast variance


@dataclass(frozen=True)
class Fit:
    """A value for each card and, last, for taking none. Only differences within one `draft` mean anything."""

    value: np.ndarray
    covariance: np.ndarray
    by_training: np.ndarray | None
    picks: np.ndarray
    draft: np.ndarray  # cards that were ever options together, even by way of others, share a number
    families: np.ndarray | None = None  # for each card, those that it is rated with

    @classmethod
    def of(cls, sums: Sums, cards: int, stages: Sequence[int] = THROUGHOUT) -> "Fit":
        from scipy.sparse.csgraph import connected_components  # slow to import

        size = cards + 1
        sums_by_stage = [_stage_sums(sums, size, stage) for stage in stages]
        totals = (np.sum(each, axis=0) for each in zip(*sums_by_stage, strict=True))
        design, moved, scatter, by_training, picks, squares = totals
        drafts, draft = connected_components(design != 0)
        same_draft = (draft == np.arange(drafts)[:, None]).astype(float)
        level = same_draft.T @ same_draft  # each draft's values are only settled up to a constant
        inverse = np.linalg.inv(design + level + np.eye(size) * _RIDGE) - level / level.sum(axis=1) ** 2
        value = inverse @ moved
        unexplained = np.clip(1 - np.nan_to_num(divide(value @ moved, np.array(squares))), 0, 1)
        covariance = inverse @ (scatter * unexplained + np.eye(size) * _PRIOR_PICKS / 4) @ inverse
        trainings = TRAININGS * by_training @ inverse if np.any(by_training) else None
        return cls(value, covariance, trainings, picks, draft)

    def contrast(self, weights: np.ndarray) -> Estimates:
        """Each row of `weights` makes one figure out of the values. A row of zeros makes none."""
        is_made = weights.any(axis=1)
        variance = np.where(is_made, np.maximum((weights @ self.covariance * weights).sum(axis=1), 0), np.nan)
        luck = None
        if self.by_training is not None:
            luck = Luck.of(self.by_training @ weights.T, np.nan_to_num(variance), alike=True)
        return Estimates(np.where(is_made, weights @ self.value, np.nan), variance, luck)

    def _of_cards(self, weights: np.ndarray) -> Estimates:
        """With no weight on taking none, nor any that is only rounding error."""
        return self.contrast(np.pad(np.where(np.abs(weights) > 1e-12, weights, 0), ((0, 0), (0, 1))))

    def peers(self, groups: np.ndarray) -> np.ndarray:
        """For each card that can be rated, the cards of its group and draft that can, itself included."""
        has_picks = self.picks[:-1] >= FEWEST_PICKS
        draft = self.draft[:-1]
        peers = (draft[:, None] == draft) & (groups[:, None] == groups) & has_picks & has_picks[:, None]
        return np.asarray(peers & (peers.sum(axis=1, keepdims=True) > 1))

    def against(self, yardsticks: np.ndarray) -> Estimates:
        """Each card against a mix of the cards. One whose row is all zero is not rated."""
        own = np.diag(yardsticks.any(axis=1))
        weights = own - yardsticks
        if self.families is not None:
            weights = _averages(self.families * own.diagonal() * own.diagonal()[:, None]) @ weights
        return self._of_cards(weights)

    def with_families(self, cards: Sequence[Card]) -> "Fit":
        """A family that is the whole of a draft has nothing else to be set against, so its cards stay apart."""
        groups = group_numbers(cards)
        apart = self.against_average(groups)
        members = families(cards, apart.value, *apart.interval(table_wide_z(len(cards))))
        is_whole = np.asarray((members >= self.peers(groups)).all(axis=1))
        return replace(self, families=np.where(is_whole[:, None], np.eye(len(cards), dtype=int), members))

    def against_average(self, groups: np.ndarray) -> Estimates:
        return self.against(_averages(self.peers(groups)))

    def against_like_cost(self, groups: np.ndarray, costs: np.ndarray) -> Estimates:
        """Against the other cards that are nearest in cost, allowing for any difference by the slope of worth on cost.

        Where there are no costs, or too few cards, it is against the average.
        """
        peers = self.peers(groups)
        yardsticks = _averages(peers)
        for card in np.flatnonzero(np.isfinite(costs)):
            others = np.flatnonzero(peers[card] & np.isfinite(costs))
            others = others[others != card]
            if len(others) < _FEWEST_PEERS:
                continue
            gaps = np.abs(costs[others] - costs[card])
            near = others[gaps <= np.sort(gaps)[_FEWEST_PEERS - 1]]
            spread = costs[others] - costs[others].mean()
            slope = np.nan_to_num(divide(spread, np.array(spread @ spread)))
            yardsticks[card] = 0
            yardsticks[card, near] = 1 / len(near)
            yardsticks[card, others] += slope * (costs[card] - costs[near].mean())
        return self.against(yardsticks)

    def of_kinds(self, members: np.ndarray, groups: np.ndarray) -> Estimates:
        """For each row of `members`, those cards on average, against the average card."""
        yardsticks = _averages(self.peers(groups))
        is_rated = yardsticks.any(axis=1)
        weights = _averages(members * is_rated) @ (np.diag(is_rated) - yardsticks)
        return self._of_cards(weights)

    def of_taking_none(self, groups: np.ndarray) -> Estimates:
        """Against the average card that it was ever the alternative to."""
        cards = self.peers(groups).any(axis=1) & (self.draft[:-1] == self.draft[-1])
        is_rated = cards.any() and self.picks[-1] >= FEWEST_PICKS
        return self.contrast(np.append(-_averages(cards[None]), 1)[None] * is_rated)


def _averages(peers: np.ndarray) -> np.ndarray:
    return np.asarray(peers / np.maximum(peers.sum(axis=1, keepdims=True), 1))


def _stage_sums(sums: Sums, size: int, stage: int) -> tuple[np.ndarray, ...]:
    """With e for the part of y that neither its mean nor z explains: the sums of xx', of xe, of xx'ee, and of xe in
    each training; the picks; and the sum of ee."""

    def of_stage(measure: str, *shape: int) -> np.ndarray:
        columns = sums.columns(measure, STAGES * int(np.prod(shape)))
        return columns.reshape(-1, STAGES, *shape)[:, stage]

    totals = of_stage("worth_games")
    _, y, n, _, yz, z, zz = totals / WIN
    games = max(n * WIN, 1)
    spread = zz - z * z / games
    slope = (yz - y * z / games) / spread if spread > 1e-9 else 0
    level = (y - slope * z) / games

    def times_e(columns: np.ndarray) -> np.ndarray:
        _, y, n, _, _, z, _ = columns
        return np.asarray(((y - slope * z) / WIN - level * n) / WHOLE)

    def times_ee(columns: np.ndarray) -> np.ndarray:
        _, y, n, yy, yz, z, zz = columns
        return np.asarray((yy - 2 * slope * yz + slope**2 * zz - 2 * level * (y - slope * z)) / WIN + level**2 * n)

    pairs, cards = of_stage("worth_pairs", size, size), of_stage("worth", size)
    by_training = times_e(of_stage("worth_by_training", size, TRAININGS)).T
    return pairs[2] / WHOLE**2, times_e(cards), times_ee(pairs) / WHOLE**2, by_training, cards[0], times_ee(totals)
