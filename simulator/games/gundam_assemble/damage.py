"""Damage, Shields, upgrades and defeat."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, rule
from evenhand.kit.sets import has, only

from .objectives import drop_crate, score
from .pieces import hp_left, is_drone, is_unit, push, put
from .printed import Content
from .records import FIRST_DRONE, MAX_STOCK, SHIELD, STRENGTH, Breakdown, Counter, Job, Piece, Source, Table
from .timeline import spend
from .triggers import announce
from .vocabulary import Moment


@inline_rule
def active_shields(piece: Piece) -> int:
    return piece.upgrades[SHIELD] - piece.shields_off


@rule
def through_shields(piece: Piece, damage: int) -> int:
    """Each active Shield stops 1 damage and turns off. Gives what is left."""
    stopped = min(damage, active_shields(piece))
    if stopped:
        piece.shields_off += stopped
        kit.say("The Shields of {seat}'s {card} stop {number}.", piece.seat, piece.name, stopped)
    return damage - stopped


@rule
def hurt(table: Table, content: Content, world: World, piece: int, damage: int, by: int) -> None:
    """Damage that is not an attack's."""
    if content.rules.shields_stop_effects:
        damage = through_shields(table.pieces[piece], damage)
    wound(table, content, world, piece, damage, by)


@rule
def wound(table: Table, content: Content, world: World, piece: int, damage: int, by: int) -> int:
    """Take HP from a piece, and give how many it lost. A unit with none left may respond before it falls."""
    lost = min(damage, hp_left(table, content, piece))
    hit = table.pieces[piece]
    if lost <= 0 or not has(table.present, piece):
        return 0
    hit.damage += lost
    kit.say("{seat}'s {card} takes {number} damage.", hit.seat, hit.name, damage)
    if not is_unit(piece):
        if hp_left(table, content, piece) == 0:
            destroy(table, content, world, piece, by)
    elif hp_left(table, content, piece):
        announce(table, content, Moment.DAMAGED, piece)
    else:
        push(table, Job.DEFEAT, piece).subject = by
        announce(table, content, Moment.FALLING, piece)
    return lost


@rule
def destroy(table: Table, content: Content, world: World, piece: int, by: int) -> None:
    """A Garrison leaves the game, and a drone goes back to its supply."""
    lost = table.pieces[piece]
    kit.say("{seat}'s {card} is destroyed.", lost.seat, lost.name)
    put(table, piece, NONE)
    if not is_drone(piece):
        table.sides[1 - lost.seat].destroyed += 1
    source = Source.DRONES if is_drone(piece) else Source.GARRISONS
    score(table, world, 1 - lost.seat, source, content.profiles[lost.name].vp, by)


@rule
def defeat(table: Table, content: Content, world: World, unit: int, by: int) -> None:
    """A unit that is still out of HP goes to Reserve. Its opponent scores, whoever did the damage."""
    fallen = table.pieces[unit]
    if hp_left(table, content, unit) > 0:
        return
    kit.say("{seat}'s {card} is defeated.", fallen.seat, fallen.name)
    kit.count(world, Counter.DEFEATS)
    kit.count_at(world, Breakdown.UNIT_FALLS, fallen.name)
    kit.count_at(world, Breakdown.FALLS, content.map.hexes[fallen.hex].space)
    withdraw(table, content, unit)
    fallen.damage = 0
    fallen.fractured = fallen.disarmed = fallen.slowed = False
    spend(table, unit, content.rules.defeat_tl)
    score(table, world, 1 - fallen.seat, Source.UNITS, content.profiles[fallen.name].vp, by)
    for at in range(table.attacking):
        table.attacks[at].targets &= ~only(unit)


@rule
def withdraw(table: Table, content: Content, unit: int) -> None:
    """Put a unit in Reserve, and its drone in its supply."""
    drop_crate(table, content, unit)
    put(table, unit, NONE)
    put(table, unit + FIRST_DRONE, NONE)


@rule
def gain_upgrades(piece: Piece, kind: int, amount: int) -> None:
    """A negative amount loses some. A Shield arrives switched on, and one that is on is lost first."""
    piece.upgrades[kind] = min(piece.upgrades[kind] + amount, MAX_STOCK)
    piece.shields_off = min(piece.shields_off, piece.upgrades[SHIELD])
    if kind == SHIELD:
        kit.say("{seat}'s {card} is at Shield {number}.", piece.seat, piece.name, piece.upgrades[kind])
    elif kind == STRENGTH:
        kit.say("{seat}'s {card} is at Strength +{number}.", piece.seat, piece.name, piece.upgrades[kind])
    else:
        kit.say("{seat}'s {card} is at Speed +{number}.", piece.seat, piece.name, piece.upgrades[kind])


@rule
def gain_energy(piece: Piece, amount: int) -> None:
    piece.energy = min(piece.energy + amount, MAX_STOCK)
    kit.say("{seat}'s {card} has {number} Energy.", piece.seat, piece.name, piece.energy)
