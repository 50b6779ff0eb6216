"""Making a move, and being pushed or pulled: what is dropped, passed, collected and set off."""

from evenhand import kit
from evenhand.kit import NONE, Moves, World, rule
from evenhand.kit.sets import has, members, only

from .damage import gain_energy, gain_upgrades, hurt
from .movement import Routes, Stride, find_routes, most_passed
from .objectives import drop_crate, pick_up_crate
from .pieces import friends, is_drone, is_unit, mention, next_to, open_to_effects, put, within
from .printed import Content
from .records import MAX_STOCK, Move, State, Table, Terrain, Token
from .triggers import announce, credit
from .vocabulary import Moment, Verb


@rule
def walk(
    game: State, content: Content, world: World, unit: int, stride: Stride, end: int, wanted: int, dashes: bool
) -> None:
    """Make a move, by the path that passes the most of `wanted`, or of the enemies if an ability asks."""
    table = game.table
    if content.profiles[table.pieces[unit].name].sweeps and not wanted:
        wanted = open_to_effects(table, content, stride.seat)
    table.passed = _passed_on_the_way(table, content, world, stride, end, wanted) if wanted else 0
    credit(table, content, world, unit, Verb.HOVER)
    credit(table, content, world, unit, Verb.LONGER_DASH if dashes else Verb.SPEED)
    if dashes:
        drop_crate(table, content, unit)
    arrive(game, content, world, unit, end, dashes)


@rule
def _passed_on_the_way(table: Table, content: Content, world: World, stride: Stride, end: int, wanted: int) -> int:
    if not within(table, content, wanted, stride.start, stride.hexes + 1):
        return 0
    routes = kit.scratch(Routes)
    find_routes(routes, table, content, stride, wanted)
    return most_passed(routes, end, world.dice)


@rule
def arrive(game: State, content: Content, world: World, unit: int, end: int, dashed: bool) -> None:
    """End a move."""
    table = game.table
    mover = game.table.pieces[unit]
    put(table, unit, end)
    table.passed |= next_to(table, content, table.present, only(unit))
    if table.activation.unit == unit:
        table.activation.moves += 1
    match table.tokens[end]:
        case Token.ENERGY:
            gain_energy(mover, 1)
        case Token.UPGRADE:
            kit.say("It turns over an upgrade.")
            gain_upgrades(mover, game.hidden.upgrades[end], 1)
            table.upgrades_found[game.hidden.upgrades[end]] += 1
            game.hidden.upgrades[end] = 0
        case Token.CACHE:
            mover.charges = min(mover.charges + content.rules.cache_charges, MAX_STOCK)
            kit.say("{seat}'s {card} has {number} charges.", mover.seat, mover.name, mover.charges)
    table.tokens[end] = Token.NOTHING
    pick_up_crate(table, content, world, unit)
    announce(table, content, Moment.MOVED, unit)
    if dashed:
        announce(table, content, Moment.DASHED, unit)
    set_off_charges(table, content, world, unit)


@rule
def set_off_charges(table: Table, content: Content, world: World, unit: int) -> None:
    """A unit has stopped: each enemy charge on or next to its hex goes off."""
    seat = table.pieces[unit].seat
    stop = table.pieces[unit].hex
    if not table.charges_laid:
        return
    for place in kit.each(content.map.nearest[stop]):
        if content.map.distance[stop].to[place] > 1:
            break
        if has(table.charges[place], 1 - seat):
            table.charges[place] &= ~only(1 - seat)
            table.charges_laid -= 1
            kit.say("A charge of {seat}'s goes off.", 1 - seat)
            for piece in members(within(table, content, friends(table, seat), place, 1)):
                table.pieces[piece].fractured = is_unit(piece)
                hurt(table, content, world, piece, content.rules.charge_damage, NONE)


@rule
def allow_shoves(table: Table, content: Content, mover: int, unit: int, away: bool, moves: Moves) -> None:
    """List the hexes that a Push or Pull can go to next, collisions included."""
    source, start = table.pieces[mover].hex, table.pieces[unit].hex
    distance = content.map.distance[source].to
    for end in kit.each(content.map.hexes[start].neighbours):
        onward = distance[end] > distance[start] if away else 0 < distance[end] < distance[start]
        if onward and not is_drone(table.occupant[end]):
            kit.allow(moves, Move.SHOVE, mention(table, content, unit), end)


@rule
def collides(table: Table, content: Content, unit: int, start: int, end: int) -> bool:
    ground = content.map.hexes[end]
    piece = table.pieces[unit]
    if content.rules.uphill_collides and ground.level > content.map.hexes[start].level:
        return True
    solid = ground.terrain == Terrain.IMPASSABLE or ground.base == 1 - piece.seat
    return solid or table.occupant[end] != NONE


@rule
def shove(table: Table, content: Content, world: World, mover: int, unit: int, end: int) -> bool:
    """Push or pull a unit one hex, and say whether it got there."""
    drop_crate(table, content, unit)
    if not collides(table, content, unit, table.pieces[unit].hex, end):
        put(table, unit, end)
        return True
    kit.say("{seat}'s {card} collides.", table.pieces[unit].seat, table.pieces[unit].name)
    other = table.occupant[end]
    if other != NONE and content.rules.collisions_hurt_both:
        hurt(table, content, world, other, content.rules.collision_damage, mover)
    hurt(table, content, world, unit, content.rules.collision_damage, mover)
    return False
