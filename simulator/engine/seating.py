"""Which deal a game number is played on, and who sits where.

With different strategies, one deal is played once for each rotation of a circle of strategies, which balances
positions within the deal. Successive deals go through every circle, which balances neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import ceil, gcd
from typing import Any

import numpy as np

from simulator.kit import inline_rule

TRAININGS = 4  # a learned bot is trained so many times over, to measure the luck of that
_DEALS_IN_A_ROW = 12


@dataclass(frozen=True)
class Seating:
    games_per_deal: int
    rows: np.ndarray  # the strategy in each seat; games take these in turn


def whole_deals(games: float, games_per_deal: int) -> int:
    """Round a number of games up, so that no deal is left half played."""
    return ceil(games / games_per_deal) * games_per_deal


def seat_strategies(order: Sequence[int], fixed: bool, legs: int = 1) -> Seating:
    """Seatings for strategy numbers in seat order. The first is as given, and each is kept for `legs` games."""
    if fixed or len(set(order)) == 1:
        return Seating(legs, np.array([order] * legs, np.int8))
    circles = list(dict.fromkeys((order[0], *rest) for rest in permutations(order[1:])))
    # Neighbouring permutations are nearly alike, so a short run strides through them.
    stride = next(step for step in range(int(len(circles) * 0.618), 2 * len(circles)) if gcd(step, len(circles)) == 1)
    strided = [circles[deal * stride % len(circles)] for deal in range(len(circles))]
    rows = [np.roll(circle, turn) for circle in strided for turn in range(len(order))]
    return Seating(len(order) * legs, np.array(rows, np.int8).repeat(legs, axis=0))


@inline_rule
def deal_of(number: Any, games_per_deal: int) -> Any:
    """The deal that a game is played on. Both count from 0, and in Python `number` may be a whole column."""
    return number if games_per_deal == 1 else number // games_per_deal


@inline_rule
def turn_of(number: Any, cycle: int) -> Any:
    """Which of the seatings, or of the legs, a game has. Most runs have only one, and so need not divide."""
    return number * 0 if cycle == 1 else number % cycle


@inline_rule
def training_of(deal: Any) -> Any:
    """Which of a learned bot's trainings plays a deal. In Python `deal` may be a whole column.

    Each plays a few deals in a row, so that its weights stay in the processor's cache. Who goes first in each round of
    those is stirred, so that none keeps meeting the same seatings.
    """
    stint = deal // _DEALS_IN_A_ROW
    first = (stint // TRAININGS % 65_536 * 40_503) >> 14
    return (stint + first) % TRAININGS
