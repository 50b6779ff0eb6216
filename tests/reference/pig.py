"""Pig to 100, worked out exactly for any two ways of playing."""

import numpy as np

GOAL = 100


def weighted(bank=0.0, roll=0.0, catch_up=0.0, sprint=0.0, chase=0.0):
    """The chance that a bot with these weights holds, given its score, its rival's and the turn's total."""

    def holds(ours, theirs, turn):
        rolling = roll + catch_up * (theirs - ours) + sprint * (ours > 75) + chase * (theirs > 75)
        return (np.sign(bank * turn - rolling) + 1) / 2

    return holds


def turn_endings(holds):
    """For each pair of scores, the chance of banking each total. A lost turn banks 0."""
    ours, theirs = np.indices((GOAL, GOAL))
    reached, banked = np.zeros((2, GOAL, GOAL, GOAL + 12))
    reached[..., 0] = 1
    for turn in range(GOAL + 6):
        stop = np.where(ours + turn >= GOAL, 1, holds(ours, theirs, turn))
        rolling = reached[..., turn] * (1 - stop) / 6
        banked[..., turn] += reached[..., turn] * stop
        banked[..., 0] += rolling
        reached[..., turn + 2 : turn + 7] += rolling[..., None]
    return banked


def first_player_wins(first, second):
    """By the second player's head start."""
    ends = turn_endings(first), turn_endings(second)
    wins = np.zeros((2, GOAL, 2 * GOAL + 12))  # for whoever is to move, by their score and their rival's
    for total in range(2 * GOAL - 2, -1, -1):
        for a in range(max(0, total - GOAL + 1), min(total, GOAL - 1) + 1):
            b = total - a
            stuck_a, stuck_b = ends[0][a, b, 0], ends[1][b, a, 0]
            gain_a = ends[0][a, b, 1:] @ (1 - wins[1, b, a + 1 : a + GOAL + 12])
            gain_b = ends[1][b, a, 1:] @ (1 - wins[0, a, b + 1 : b + GOAL + 12])
            wins[0, a, b] = (gain_a + stuck_a * (1 - gain_b - stuck_b)) / (1 - stuck_a * stuck_b)
            wins[1, b, a] = gain_b + stuck_b * (1 - wins[0, a, b])
    return wins[0, 0, :GOAL]
