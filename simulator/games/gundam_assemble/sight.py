"""Line of sight. Terrain is tabulated with the map, so only enemies are looked for here."""

from evenhand.kit import NONE, inline_rule, rule
from evenhand.kit.hexes import offset, shifted

from .pieces import solid_enemies, standing_on
from .printed import Content
from .records import MAX_RANGE, Table, Terrain


@rule
def can_see(table: Table, content: Content, seat: int, start: int, end: int) -> bool:
    """Whether a seat's unit on `start` sees `end`, which is at most `MAX_RANGE` away."""
    level = content.map.hexes[start].level
    if not content.map.in_view[start].to[end]:
        return False
    if level != content.map.hexes[end].level:
        return True  # an enemy as high as the higher of the two stands on terrain that blocks already
    east, south = offset(start, end)
    line = content.map.lines[east + MAX_RANGE].south[south + MAX_RANGE]
    for at in range(line.size):
        edge = line.edges[at]
        # Along an edge the attacker picks a side, so both must be blocked.
        if blocks(table, content, seat, shifted(start, edge.east, edge.south), level) and blocks(
            table, content, seat, shifted(start, edge.other_east, edge.other_south), level
        ):
            return False
    return True


@inline_rule
def blocks(table: Table, content: Content, seat: int, place: int, level: int) -> bool:
    if place == NONE or content.map.hexes[place].terrain == Terrain.OFF_BOARD:
        return False
    ground = content.map.hexes[place]
    if ground.level != level:
        return ground.level > level
    return holds_enemy(table, seat, place) or (content.rules.bases_block_sight and ground.base == 1 - seat)


@inline_rule
def holds_enemy(table: Table, seat: int, place: int) -> bool:
    """Whether an enemy unit or Garrison is on a hex."""
    return standing_on(table, place) & solid_enemies(table, seat) != 0
