"""Which deal a game number is played on, and who sits where.

With unlike strategies, one deal is played once for each rotation of a circle of strategies, which balances
positions within the deal. Successive deals go through every circle, which balances neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import ceil, gcd

import numpy as np


@dataclass(frozen=True)
class Seating:
    games_per_deal: int
    table: np.ndarray  # game n (from 0) seats its strategies as row n % len(table) does


def whole_deals(games: float, games_per_deal: int) -> int:
    """Round a number of games up, so that no deal is left half played."""
    return ceil(games / games_per_deal) * games_per_deal


def seat_strategies(lineup: Sequence[int], fixed: bool, legs: int = 1) -> Seating:
    """Seatings for a lineup of strategy numbers. The first game seats them as given; each is kept for `legs` games."""
    if fixed or len(set(lineup)) == 1:
        return Seating(legs, np.array([lineup] * legs, np.int8))
    circles = list(dict.fromkeys((lineup[0], *rest) for rest in permutations(lineup[1:])))
    # Neighbouring permutations are nearly alike, so a short run strides through them.
    stride = next(step for step in range(int(len(circles) * 0.618), 2 * len(circles)) if gcd(step, len(circles)) == 1)
    order = [circles[deal * stride % len(circles)] for deal in range(len(circles))]
    table = [np.roll(circle, turn) for circle in order for turn in range(len(lineup))]
    return Seating(len(lineup) * legs, np.array(table, np.int8).repeat(legs, axis=0))
