"""Reading the area patterns, and which of them an attack uses."""

from typing import Any

from evenhand.kit import Design, InputError, hexes
from evenhand.kit.reading import Cells, fold, unknown
from evenhand.kit.sets import only

from .printed import Area
from .records import FACINGS, MAX_AREA_REACH
from .sheets import look_up
from .words import listed

UNKNOWN = "unknown"  # an `area` cell that leaves the pattern to the setting `unknown_area`


def read_pattern(cells: Cells, area: Area) -> None:
    ways = set()
    for path in listed(cells["hexes"].upper()):
        steps = [] if path in ("CENTRE", "CENTER") else path.split()
        for step in steps:
            cells.require(step in hexes.COMPASS, "hexes", unknown("direction", step, [*hexes.COMPASS, "centre"]))
        ways.add((sum(hexes.COMPASS[step][0] for step in steps), sum(hexes.COMPASS[step][1] for step in steps)))
    cells.require(ways, "hexes", 'list the hexes by the steps to each, as in "N + N NE".')
    area.reach = max(map(hexes.length, ways))
    cells.require(area.reach <= MAX_AREA_REACH, "hexes", f"a pattern reaches {MAX_AREA_REACH} hexes at most.")
    turns = [{hexes.turned(way, facing) for way in ways} for facing in range(FACINGS)]
    area.facings = len(set(map(frozenset, turns)))
    for facing, turn in enumerate(turns):
        for east, south in turn:
            area.covers[east + MAX_AREA_REACH].south[south + MAX_AREA_REACH] |= only(facing)


def covers_its_centre(area: Area) -> bool:
    return area.covers[MAX_AREA_REACH].south[MAX_AREA_REACH] != 0


def is_unknown(row: Any, design: Design) -> bool:
    """Whether an attack leaves its pattern to the setting. A pattern that is itself named "unknown" comes first."""
    return fold(row.area) == UNKNOWN and all(fold(area.name) != UNKNOWN for area in design.sheets["areas"].rows)


def pattern_of(row: Any, design: Design) -> int:
    """The row of `areas` that an area attack is played with."""
    numbers = {area.name: number for number, area in enumerate(design.sheets["areas"].rows)}
    if not is_unknown(row, design):
        return look_up("area", row.area, numbers)
    guess = design.rules.unknown_area
    if guess == "Hammer" and "hammer" not in map(fold, numbers):
        guess = "Blast"  # a variant's own sheet of patterns need not have the shipped guess
    try:
        return look_up("area", guess, numbers)
    except InputError as error:
        raise InputError(f"this is played as rules.unknown_area, which names an {error}") from None
