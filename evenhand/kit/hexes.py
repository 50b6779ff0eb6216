"""Flat-topped hexes, laid out like a spreadsheet's cells: columns A, B, C..., with B, D, F... half a hex lower.

A hex's number is its column times `ROWS` plus its row, and is below `HEXES`. An `Offset` is the way from one hex to
another: columns to the east, then steps to the south. `COMPASS` has the six that lead to a neighbour.

A rule can call `offset` and `shifted`. The other functions are ordinary Python, for the tables that `build` makes.
"""

from simulator.kit.hexes import (
    COLUMNS,
    COMPASS,
    HEXES,
    ROWS,
    Offset,
    all_shifted,
    centre,
    distances,
    hex_name,
    hex_named,
    length,
    line_to,
    offset,
    shifted,
    turned,
    within,
)

__all__ = [
    "COLUMNS",
    "COMPASS",
    "HEXES",
    "ROWS",
    "Offset",
    "all_shifted",
    "centre",
    "distances",
    "hex_name",
    "hex_named",
    "length",
    "line_to",
    "offset",
    "shifted",
    "turned",
    "within",
]
