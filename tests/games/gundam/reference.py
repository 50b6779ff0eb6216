"""Sight and movement done the slow, obvious way. It shares no code with the engine.

A board maps (column, row) to a `Spot`. Sight looks at many points along the line; movement tries every path.
"""

import math
from dataclasses import dataclass

import numpy as np

POINTS = np.linspace(0, 1, 1201)[:, None]


@dataclass
class Spot:
    level: int
    terrain: str = ""
    holds: str = ""  # "ally", "enemy", "enemy garrison", "enemy drone", "enemy base" or "own base"

    @property
    def solid(self):
        return self.holds in ("enemy", "enemy garrison", "enemy base")


def centre(place):
    column, row = place
    return column * math.sqrt(3) / 2, row + column % 2 / 2


def touching(one, other):
    return math.isclose(math.dist(centre(one), centre(other)), 1)


def sees(board, start, end, through_pieces=False):
    """Blocked if, at some point, every hex that the line is in (two, along an edge) is one that blocks."""
    near, far = board[start].level, board[end].level

    def blocks(place):
        if place not in board or place in (start, end):
            return False
        spot = board[place]
        if near != far:
            return spot.level >= max(near, far)
        return spot.level > near or (spot.level == near and spot.solid and not through_pieces)

    columns, rows = (range(min(pair) - 1, max(pair) + 2) for pair in zip(start, end, strict=True))
    places = [(column, row) for column in columns for row in rows]
    line = (1 - POINTS) * complex(*centre(start)) + POINTS * complex(*centre(end))
    away = abs(line - np.array([complex(*centre(place)) for place in places]))
    inside = away < away.min(axis=1, keepdims=True) + 1e-9
    return bool((inside & ~np.array([blocks(place) for place in places])).any(axis=1).all())


def paths(board, start, movement, hovers):
    """Every legal move, as the hexes that it enters."""
    height = board[start].level
    beside = {place: [other for other in board if touching(place, other)] for place in board}
    engaged = any(board[at].holds in ("enemy", "enemy garrison") and board[at].level == height for at in beside[start])
    wading = board[start].terrain in ("water", "debris") and not hovers

    def go(path, left):
        here = board[path[-1]]
        if path[-1] != start and not here.holds and here.terrain != "impassable":
            yield path[1:]
        for step in beside[path[-1]]:
            there = board[step]
            if (there.terrain == "impassable" and not hovers) or (there.solid and there.level >= height):
                continue
            climb = 0 if hovers else max(0, there.level - max(here.level, height))
            if 1 + climb <= left:
                yield from go([*path, step], left - 1 - climb)

    return list(go([start], movement - engaged - wading))
