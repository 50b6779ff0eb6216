"""What a weapon can be aimed at: range, sight, Engagement and area patterns."""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Long, Moves, Record, inline_rule, rule
from evenhand.kit.hexes import offset
from evenhand.kit.sets import has, members, only

from .movement import engaging
from .pieces import enemies, within
from .printed import Area, Content, Power
from .records import FACINGS, MAX_AREA_REACH, Move, Table
from .sight import can_see

MAX_AIMS = 64
WORST_GROUND, BEST_GROUND = -5, 1  # the least and the most that the ground adds to accuracy


class Listed(Record):
    """The sets of targets already offered, since two placings of a pattern that catch the same enemies are one move."""

    size: int
    targets: Annotated[Array[Long], MAX_AIMS]


@rule
def in_sights(table: Table, content: Content, seat: int, start: int, weapon: Power, group: int) -> int:
    """Those of a group that a weapon could reach from a hex. Only terrain hides a piece from an area attack."""
    reach = weapon.range + (0 if weapon.area == NONE else content.areas[weapon.area].reach)
    found = within(table, content, group, start, reach)
    if not weapon.blind:
        for piece in members(found):
            end = table.pieces[piece].hex
            if not (
                can_see(table, content, seat, start, end) if weapon.area == NONE else content.map.in_view[start].to[end]
            ):
                found &= ~only(piece)
    return found


@rule
def covered(table: Table, content: Content, area: Area, group: int, place: int, facing: int) -> int:
    """Those of a group that are under a pattern."""
    found = 0
    for piece in members(within(table, content, group, place, area.reach)):
        east, south = offset(place, table.pieces[piece].hex)
        if has(area.covers[east + MAX_AREA_REACH].south[south + MAX_AREA_REACH], facing):
            found |= only(piece)
    return found


@inline_rule
def _holds_one_of(table: Table, place: int, group: int) -> bool:
    return table.occupant[place] != NONE and has(group, table.occupant[place])


@rule
def targets_of(table: Table, content: Content, seat: int, weapon: Power, seen: int, aim: int) -> int:
    """Whom an attack targets, given those `in_sights`. The aim is an action's `target`."""
    if weapon.area != NONE:
        if weapon.on_target and not _holds_one_of(table, aim // FACINGS, seen):
            return 0
        return covered(table, content, content.areas[weapon.area], seen, aim // FACINGS, aim % FACINGS)
    if not _holds_one_of(table, aim, seen):
        return 0
    return (
        within(table, content, enemies(table, seat), aim, weapon.splash) if weapon.splash else only(table.occupant[aim])
    )


@rule
def allow_attacks(table: Table, content: Content, unit: int, power: int, wanted: int, moves: Moves) -> None:
    """List the attacks with a weapon that target one of `wanted`, and an engaging enemy if there is one."""
    seat = table.pieces[unit].seat
    start = table.pieces[unit].hex
    weapon = content.powers[power]
    seen = in_sights(table, content, seat, start, weapon, enemies(table, seat))
    if not seen & wanted:
        return
    needed = engaging(table, content, seat, start) or seen
    if weapon.area == NONE:
        for piece in members(seen & wanted):
            if targets_of(table, content, seat, weapon, seen, table.pieces[piece].hex) & needed:
                kit.allow(moves, Move.ATTACK, power, table.pieces[piece].hex)
        return
    listed = kit.scratch(Listed)
    for place in kit.each(content.map.nearest[start]):
        if content.map.distance[start].to[place] > weapon.range:
            break
        for aim in range(place * FACINGS, place * FACINGS + content.areas[weapon.area].facings):
            targets = targets_of(table, content, seat, weapon, seen, aim)
            if targets & wanted and targets & needed and _is_new(listed, targets):
                kit.allow(moves, Move.AREA_ATTACK, power, aim)


@rule
def _is_new(listed: Listed, targets: int) -> bool:
    for at in range(listed.size):
        if listed.targets[at] == targets:
            return False
    if listed.size == MAX_AIMS:
        return False
    listed.targets[listed.size] = targets
    listed.size += 1
    return True


@inline_rule
def ground_accuracy(content: Content, start: int, end: int) -> int:
    """What height and terrain do to an attack from one hex on another. It is tabulated with the map."""
    return content.map.accuracy[end].start[start]
