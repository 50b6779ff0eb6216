"""Victory points: Objectives, crates and Garrisons."""

from evenhand import kit
from evenhand.kit import NONE, World, rule
from evenhand.kit.sets import size

from .pieces import enemies, friends, is_unit, put, within
from .printed import Content
from .records import UNITS, Breakdown, Counter, Source, Table
from .triggers import announce
from .vocabulary import Moment


@rule
def score(table: Table, world: World, seat: int, source: int, points: int, by: int) -> None:
    """Give a seat VP. `by` is the piece that earned them, or `NONE`."""
    table.sides[seat].score += points
    table.sides[seat].points[source] += points
    kit.count_at(world, Breakdown.POINTS, source, points)
    if is_unit(by) and table.pieces[by].seat == seat:
        kit.count_at(world, Breakdown.UNIT_POINTS, table.pieces[by].name, points)
    kit.say("{seat} scores {number} VP.", seat, NONE, points)


@rule
def rescue(table: Table, content: Content, world: World, unit: int, garrison: int) -> None:
    seat = table.pieces[unit].seat
    put(table, garrison, NONE)
    table.sides[seat].rescued += 1
    kit.say("{seat}'s {card} rescues a Garrison.", seat, table.pieces[unit].name)
    score(table, world, seat, Source.RESCUES, content.rules.rescue_vp, unit)
    announce(table, content, Moment.RESCUED, unit)


@rule
def contest(table: Table, content: Content, world: World, unit: int) -> None:
    """A unit ends its activation: it contests each Objective that it is on or next to."""
    seat = table.pieces[unit].seat
    place = table.pieces[unit].hex
    for number in range(content.map.objectives):
        goal = content.map.goals[number]
        objective = table.objectives[number]
        if goal.carried or objective.holder == seat or content.map.distance[place].to[goal.hex] > 1:
            continue
        allies = size(within(table, content, friends(table, seat) & UNITS, goal.hex, 1))
        if allies > size(within(table, content, enemies(table, seat) & UNITS, goal.hex, 1)):
            hand_over(table, content, world, number, seat if objective.holder == NONE else NONE)


@rule
def capture_by(table: Table, content: Content, world: World, seat: int, place: int) -> None:
    """Take outright each Objective on or next to a hex."""
    for number in range(content.map.objectives):
        goal = content.map.goals[number]
        if (
            not goal.carried
            and table.objectives[number].holder != seat
            and content.map.distance[place].to[goal.hex] <= 1
        ):
            hand_over(table, content, world, number, seat)


@rule
def hand_over(table: Table, content: Content, world: World, number: int, seat: int) -> None:
    table.objectives[number].holder = seat
    if seat == NONE:
        kit.say("An Objective worth {number} VP turns neutral.", NONE, NONE, content.map.goals[number].vp)
    else:
        kit.count(world, Counter.CAPTURES)
        kit.say("{seat} takes an Objective worth {number} VP.", seat, NONE, content.map.goals[number].vp)


@rule
def holds_objective(table: Table, content: Content, place: int) -> bool:
    """Whether an Objective, or a crate that nobody carries, is on a hex."""
    for number in range(content.map.objectives):  # noqa: SIM110 (compiled code has no generators)
        if table.objectives[number].hex == place:
            return True
    return False


@rule
def crate_of(table: Table, content: Content, unit: int) -> int:
    """The Objective that a unit carries, or `NONE`."""
    for number in range(content.map.objectives):
        if table.objectives[number].carrier == unit:
            return number
    return NONE


@rule
def pick_up_crate(table: Table, content: Content, world: World, unit: int) -> None:
    """A unit ends an action: if its hands are free, it takes the most valuable crate on its hex."""
    best = NONE
    for number in range(content.map.objectives):
        goal = content.map.goals[number]
        here = goal.carried and table.objectives[number].hex == table.pieces[unit].hex
        if here and (best == NONE or goal.vp > content.map.goals[best].vp):
            best = number
    if best != NONE and table.pieces[unit].hex != NONE and crate_of(table, content, unit) == NONE:
        table.objectives[best].carrier = unit
        table.objectives[best].hex = NONE
        hand_over(table, content, world, best, table.pieces[unit].seat)


@rule
def drop_crate(table: Table, content: Content, unit: int) -> None:
    number = crate_of(table, content, unit)
    if number != NONE:
        crate = table.objectives[number]
        crate.hex = table.pieces[unit].hex
        crate.holder = NONE
        crate.carrier = NONE
        kit.say("{seat}'s {card} drops its crate.", table.pieces[unit].seat, table.pieces[unit].name)


@rule
def pay_objectives(table: Table, content: Content, world: World) -> None:
    for number in range(content.map.objectives):
        if table.objectives[number].holder != NONE:
            score(table, world, table.objectives[number].holder, Source.OBJECTIVES, content.map.goals[number].vp, NONE)
