"""Where a unit can go: Engagement, elevation, jumping and terrain."""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Byte, Index, Long, Moves, Record, Rng, Short, inline_rule, rule
from evenhand.kit.advanced import unchecked
from evenhand.kit.hexes import HEXES
from evenhand.kit.sets import members, size

from .conditions import always
from .pieces import is_free, solid_enemies, standing_on, within
from .printed import Content
from .records import SHEER, SPEED, Table, Terrain
from .vocabulary import Verb

MAX_STRIDE = 30
MAX_ROUTES = 2048
_BARRED = MAX_STRIDE + 2  # as the movement left at a hex, this is more than any way there can beat


class Stride(Record):
    """One move, as it is judged at its start."""

    seat: Short
    start: Short
    height: Short
    hexes: Short
    hovers: bool


class Route(Record):
    """A way to a hex that no other beats on both movement left and pieces passed."""

    hex: Short
    left: Short
    earlier: Short  # the route found before it to the same hex, counted from 1
    passed: Long


class Latest(Record):
    hexes: Annotated[Array[Short], HEXES]  # the last route found to each, counted from 1


class Routes(Record):
    size: Short
    latest: Latest
    routes: Annotated[Array[Route], MAX_ROUTES]


class Flood(Record):
    left: Annotated[Array[Byte], HEXES]  # 1 more than the movement left on getting there; 0 if it is out of reach
    found: Annotated[Array[Index], HEXES + 1]  # the hexes reached, in order


@rule
def engaging(table: Table, content: Content, seat: int, place: int) -> int:
    """The enemies that would engage a seat's unit on a hex."""
    found = 0
    for other in kit.each(content.map.hexes[place].level_neighbours):
        found |= standing_on(table, other)
    return found & solid_enemies(table, seat)


@inline_rule
def is_rough(content: Content, place: int) -> bool:
    terrain = content.map.hexes[place].terrain
    return terrain == Terrain.WATER or terrain == Terrain.DEBRIS


@rule
def advance_hexes(table: Table, content: Content, unit: int) -> int:
    return content.rules.advance + table.pieces[unit].upgrades[SPEED] + always(table, content, unit, Verb.SPEED)


@rule
def dash_hexes(table: Table, content: Content, unit: int) -> int:
    return content.rules.dash + always(table, content, unit, Verb.LONGER_DASH)


@rule
def set_out(stride: Stride, table: Table, content: Content, unit: int, start: int, hexes: int, slips: bool) -> None:
    """Begin a move of up to `hexes`. One that `slips` ignores Engagement."""
    stride.seat = table.pieces[unit].seat
    stride.start = start
    stride.height = content.map.hexes[start].level
    stride.hovers = always(table, content, unit, Verb.HOVER) > 0
    engaged = not slips and engaging(table, content, stride.seat, start) != 0
    wading = not stride.hovers and is_rough(content, start)
    penalty = int(engaged) + int(wading) if content.rules.penalties_add else int(engaged or wading)
    stride.hexes = max(0, min(hexes - penalty, MAX_STRIDE))


@rule
def bar_the_way(flood: Flood, table: Table, content: Content, stride: Stride) -> None:
    """Enemies and their Bases are in the way, unless they are below the height that the unit set out from."""
    for piece in members(solid_enemies(table, stride.seat)):
        place = table.pieces[piece].hex
        in_the_way = (table.occupant[place] == piece) & (content.map.hexes[place].level >= stride.height)
        flood.left[place] |= _BARRED * in_the_way
    for place in kit.each(content.map.bases[1 - stride.seat]):
        flood.left[place] |= _BARRED * (content.map.hexes[place].level >= stride.height)


@inline_rule
def _altitude(content: Content, stride: Stride, place: int) -> int:
    """A unit stays at the height that it set out from. One that hovers is above everything."""
    return SHEER if stride.hovers else max(content.map.hexes[place].level, stride.height)


@inline_rule
def step_cost(content: Content, altitude: int, end: int) -> int:
    """What a step to a neighbour costs, with any climb."""
    return 1 + max(0, content.map.heights[end] - altitude)


@rule
def allow_moves(table: Table, content: Content, stride: Stride, moves: Moves, kind: int) -> None:
    """List each hex where a move can end."""
    flood = kit.scratch(Flood)
    bar_the_way(flood, table, content, stride)
    for at in range(1, _spread(flood, content, stride)):
        end = flood.found[at]
        kit.allow(moves, kind, NONE, end)
        moves.size -= not is_free(table, content, end)


@unchecked
@rule
def _spread(flood: Flood, content: Content, stride: Stride) -> int:
    """Find the hexes that a move can get to, from its start outward, and count them.

    Which steps lead somewhere new is hard to predict, so each is written down, and counted only if it does.
    """
    flood.left[stride.start] = stride.hexes + 1
    flood.found[0] = stride.start
    found = 1
    done = 0
    for left in range(stride.hexes + 1, 1, -1):
        while done < found and flood.left[flood.found[done]] > left:
            done += 1
        for at in range(done, found):
            start = flood.found[at]
            if flood.left[start] != left:
                continue
            altitude = _altitude(content, stride, start)
            for end in kit.each(content.map.hexes[start].neighbours):
                before = flood.left[end]
                after = max(before, left - step_cost(content, altitude, end))
                flood.left[end] = after
                flood.found[found] = end
                found += (before == 0) & (after > 0)
    return found


@rule
def find_routes(routes: Routes, table: Table, content: Content, stride: Stride, wanted: int) -> None:
    """Find every way to move that is worth taking by one who wants to pass next to some pieces."""
    wanted = within(table, content, wanted, stride.start, stride.hexes + 1)
    flood = kit.scratch(Flood)
    bar_the_way(flood, table, content, stride)
    routes.size = 0
    kit.clear(routes.latest)
    _keep_route(routes, stride.start, stride.hexes, 0)
    for left in range(stride.hexes, 0, -1):
        for at in range(routes.size):
            route = routes.routes[at]
            if route.left == left:
                for end in kit.each(content.map.hexes[route.hex].neighbours):
                    after = left - step_cost(content, _altitude(content, stride, route.hex), end)
                    if after >= 0 and flood.left[end] != _BARRED:
                        _keep_route(routes, end, after, route.passed | within(table, content, wanted, end, 1))


@rule
def _keep_route(routes: Routes, end: int, left: int, passed: int) -> None:
    at = routes.latest.hexes[end]
    while at:
        rival = routes.routes[at - 1]
        if rival.left >= left and rival.passed & passed == passed:
            return
        at = rival.earlier
    if routes.latest.hexes[end] == 0 or routes.size < MAX_ROUTES - HEXES:  # always leave room for one to each hex
        route = routes.routes[routes.size]
        route.hex = end
        route.left = left
        route.passed = passed
        route.earlier = routes.latest.hexes[end]
        routes.size += 1
        routes.latest.hexes[end] = routes.size


@rule
def most_passed(routes: Routes, end: int, rng: Rng) -> int:
    """The largest set of pieces passed on a way to a hex. Equal ones are settled at random, to favour no direction."""
    best = 0
    ties = 0
    at = routes.latest.hexes[end]
    while at:
        route = routes.routes[at - 1]
        if size(route.passed) > size(best):
            best = route.passed
            ties = 1
        elif size(route.passed) == size(best) and route.passed != best:
            ties += 1
            if kit.below(rng, ties) == 0:
                best = route.passed
        at = route.earlier
    return best
