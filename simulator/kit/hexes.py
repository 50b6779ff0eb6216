"""Flat-topped hexes, laid out like a spreadsheet's cells: columns A, B, C..., with B, D, F... half a hex lower.

A hex's number is its column times `ROWS` plus its row, so it has the same number and name on every map. An *offset*
is the way from one hex to another in axial coordinates: columns to the east, then steps to the south.
"""

from fractions import Fraction
from functools import cache
from math import sqrt

import numpy as np

from simulator.kit.piles import NONE
from simulator.kit.rules import inline_rule

COLUMNS = ROWS = 20
HEXES = COLUMNS * ROWS

Offset = tuple[int, int]
COMPASS: dict[str, Offset] = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}


@inline_rule
def offset(start: int, end: int) -> Offset:
    first, last = start // ROWS, end // ROWS
    return last - first, end - start - (last - first) * ROWS - (last >> 1) + (first >> 1)


@inline_rule
def shifted(start: int, east: int, south: int) -> int:
    """The hex at an offset from `start`, or `NONE` if that is off the grid."""
    first = start // ROWS
    column = first + east
    row = start - first * ROWS + south + (column >> 1) - (first >> 1)
    return column * ROWS + row if 0 <= column < COLUMNS and 0 <= row < ROWS else NONE


def hex_name(number: int) -> str:
    return f"{chr(ord('A') + number // ROWS)}{number % ROWS + 1}"


def hex_named(name: str) -> int:
    return (ord(name[0].upper()) - ord("A")) * ROWS + int(name[1:]) - 1


def centre(number: int) -> tuple[float, float]:
    """Where to draw a hex: y runs downward, and neighbours are 1 apart."""
    column, row = divmod(number, ROWS)
    return column * sqrt(3) / 2, row + column % 2 / 2


def length(way: Offset) -> int:
    """How many steps an offset takes."""
    return max(abs(way[0]), abs(way[1]), abs(way[0] + way[1]))


def turned(way: Offset, sixths: int) -> Offset:
    """An offset, turned clockwise."""
    for _ in range(sixths):
        way = -way[1], way[0] + way[1]
    return way


def within(reach: int) -> list[Offset]:
    """Every offset of at most `reach` steps."""
    span = range(-reach, reach + 1)
    return [(east, south) for east in span for south in span if length((east, south)) <= reach]


def all_shifted(way: Offset) -> np.ndarray:
    """`shifted`, for every hex at once."""
    first, row = np.divmod(np.arange(HEXES), ROWS)
    column = first + way[0]
    row = row + way[1] + (column >> 1) - (first >> 1)
    return np.where((column >= 0) & (column < COLUMNS) & (row >= 0) & (row < ROWS), column * ROWS + row, NONE)


@cache
def distances() -> np.ndarray:
    """The steps between each two hexes."""
    east, row = np.divmod(np.arange(HEXES), ROWS)
    south = row - (east >> 1)
    return np.asarray(np.max([abs(axis[:, None] - axis) for axis in (east, south, east + south)], axis=0))


@cache
def line_to(end: Offset) -> tuple[tuple[Offset, Offset], ...]:
    """What a straight line from a hex's centre to another's passes on the way, worked out exactly.

    Each entry is the two hexes whose shared edge the line runs along, or the same hex twice if the line goes through
    it. A hex that is touched only at a corner is left out.
    """
    passed = set()
    for east in range(min(0, end[0]) - 1, max(0, end[0]) + 2):
        for south in range(min(0, end[1]) - 1, max(0, end[1]) + 2):
            near = abs(east * end[1] - south * end[0]) <= length(end)
            if near and (east, south) not in ((0, 0), end) and (other := _across((east, south), end)):
                passed.add((min((east, south), other), max((east, south), other)))
    return tuple(sorted(passed))


def _across(place: Offset, end: Offset) -> Offset | None:
    """`place` if the line goes through that hex, its neighbour if the line runs between the two, or else None."""
    enters, leaves, other = Fraction(0), Fraction(1), place
    for side in COMPASS.values():
        # The point `t` of the way along the line is on the inner side of this edge while t * speed <= room.
        speed, room = _dot(end, side), _dot(place, side) + 1
        if speed > 0:
            leaves = min(leaves, Fraction(room, speed))
        elif speed < 0:
            enters = max(enters, Fraction(room, speed))
        elif room < 0:
            return None
        elif room == 0:
            other = place[0] + side[0], place[1] + side[1]
    return other if enters < leaves else None


def _dot(first: Offset, second: Offset) -> int:
    """Twice the dot product of two offsets, as they lie on the table."""
    return 2 * first[0] * second[0] + 2 * first[1] * second[1] + first[0] * second[1] + first[1] * second[0]
