"""Where a unit can go: Engagement, elevation, jumping and terrain."""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Byte, Long, Moves, Pile, Record, Rng, Short, inline_rule, rule
from evenhand.kit.hexes import HEXES
from evenhand.kit.sets import only, size

from .conditions import always
from .pieces import is_free, within
from .printed import Content
from .records import SPEED, Table, Terrain
from .sight import holds_enemy
from .vocabulary import Verb

MAX_STRIDE = 30
MAX_ROUTES = 2048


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


class Routes(Record):
    size: Short
    latest: Annotated[Array[Short], HEXES]
    routes: Annotated[Array[Route], MAX_ROUTES]


class Flood(Record):
    left: Annotated[Array[Byte], HEXES]  # 1 more than the movement left on getting there; 0 if it is out of reach
    found: Annotated[Pile, HEXES]


@rule
def engaging(table: Table, content: Content, seat: int, place: int) -> int:
    """The enemies that would engage a seat's unit on a hex."""
    found = 0
    ground = content.map.hexes[place]
    for other in kit.each(ground.neighbours):
        if holds_enemy(table, seat, other) and content.map.hexes[other].level == ground.level:
            found |= only(table.occupant[other])
    return found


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


@inline_rule
def step_cost(table: Table, content: Content, stride: Stride, start: int, end: int) -> int:
    """What a step to a neighbour costs, or more than any move has. A unit stays at the height that it set out from."""
    ground = content.map.hexes[end]
    if ground.terrain == Terrain.IMPASSABLE and not stride.hovers:
        return MAX_STRIDE + 1
    in_the_way = holds_enemy(table, stride.seat, end) or ground.base == 1 - stride.seat
    if in_the_way and ground.level >= stride.height:
        return MAX_STRIDE + 1
    return 1 if stride.hovers else 1 + max(0, ground.level - max(content.map.hexes[start].level, stride.height))


@rule
def allow_moves(table: Table, content: Content, stride: Stride, moves: Moves, kind: int) -> None:
    """List each hex where a move can end."""
    flood = kit.scratch(Flood)
    flood.left[stride.start] = stride.hexes + 1
    kit.add(flood.found, stride.start)
    for left in range(stride.hexes + 1, 1, -1):
        for at in range(flood.found.size):
            start = flood.found.cards[at]
            if flood.left[start] != left:
                continue
            for end in kit.each(content.map.hexes[start].neighbours):
                if flood.left[end] >= left - 1:
                    continue
                after = left - step_cost(table, content, stride, start, end)
                if after > flood.left[end]:
                    if flood.left[end] == 0:
                        kit.add(flood.found, end)
                    flood.left[end] = after
    for end in kit.each(flood.found):
        if end != stride.start and is_free(table, content, end):
            kit.allow(moves, kind, NONE, end)


@rule
def find_routes(routes: Routes, table: Table, content: Content, stride: Stride, wanted: int) -> None:
    """Find every way to move that is worth taking by one who wants to pass next to some pieces."""
    wanted = within(table, content, wanted, stride.start, stride.hexes + 1)
    _keep_route(routes, stride.start, stride.hexes, 0)
    for left in range(stride.hexes, 0, -1):
        for at in range(routes.size):
            route = routes.routes[at]
            if route.left == left:
                for end in kit.each(content.map.hexes[route.hex].neighbours):
                    after = left - step_cost(table, content, stride, route.hex, end)
                    if after >= 0:
                        _keep_route(routes, end, after, route.passed | within(table, content, wanted, end, 1))


@rule
def _keep_route(routes: Routes, end: int, left: int, passed: int) -> None:
    at = routes.latest[end]
    while at:
        rival = routes.routes[at - 1]
        if rival.left >= left and rival.passed & passed == passed:
            return
        at = rival.earlier
    if routes.latest[end] == 0 or routes.size < MAX_ROUTES - HEXES:  # always leave room for one to each hex
        route = routes.routes[routes.size]
        route.hex = end
        route.left = left
        route.passed = passed
        route.earlier = routes.latest[end]
        routes.size += 1
        routes.latest[end] = routes.size


@rule
def most_passed(routes: Routes, end: int, rng: Rng) -> int:
    """The largest set of pieces passed on a way to a hex. Equal ones are settled at random, to favour no direction."""
    best = 0
    ties = 0
    at = routes.latest[end]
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
