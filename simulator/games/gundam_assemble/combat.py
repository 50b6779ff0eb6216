"""The attack, step by step, and its dice."""

from enum import IntEnum

from evenhand import kit
from evenhand.kit import NONE, Rng, World, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .conditions import always, critical_dice
from .damage import through_shields, wound
from .pieces import attack_now, enemies, push, push_again
from .printed import Content
from .records import FACES, MAX_STOCK, STRENGTH, UNITS, Attack, Breakdown, Counter, Job, Table, Task
from .targeting import ground_accuracy, in_sights, targets_of
from .timeline import spend
from .triggers import credit, open_window, set_off, set_off_ongoing
from .vocabulary import Moment, Verb

CRITICAL_FROM = 9


class Step(IntEnum):
    """What is left of an attack once it has been declared, checked and paid for."""

    RESPOND_BEFORE_ROLL = 0
    GATHER_DICE = 1
    ROLL = 2
    CRITICAL_EFFECTS = 3
    DEAL_DAMAGE = 4
    RESPOND_AFTER_DAMAGE = 5
    DONE = 6


@rule
def aimed_at(table: Table, content: Content, unit: int, weapon: int, aim: int) -> int:
    seat = table.pieces[unit].seat
    printed = content.powers[weapon]
    seen = in_sights(table, content, seat, table.pieces[unit].hex, printed, enemies(table, seat))
    return targets_of(table, content, seat, printed, seen, aim)


@rule
def declare(table: Table, content: Content, world: World, unit: int, weapon: int, aim: int, tl: int) -> None:
    """Begin a legal attack, and pay for it at once."""
    attacker = table.pieces[unit]
    printed = content.powers[weapon]
    attack = table.attacks[table.attacking]
    table.attacking += 1
    attack.attacker = unit
    attack.weapon = weapon
    attack.aim = aim
    attack.targets = aimed_at(table, content, unit, weapon, aim)
    attack.dice = printed.strength + attacker.upgrades[STRENGTH]
    attack.critical_from = max(2, CRITICAL_FROM - always(table, content, unit, Verb.WIDER_CRITICALS))
    spend(table, unit, tl)
    if table.activation.unit == unit and not kit.contains(table.activation.used, weapon):
        kit.add(table.activation.used, weapon)
    for target in members(attack.targets):
        kit.say("{seat}'s {card} is a target.", table.pieces[target].seat, table.pieces[target].name)
    for fighter in members((attack.targets | only(unit)) & UNITS):
        credit(table, content, world, fighter, Verb.SILENCE)
    credit(table, content, world, unit, Verb.WIDER_CRITICALS)
    kit.count(world, Counter.ATTACKS)
    kit.count_at(world, Breakdown.WEAPON_USES, printed.weapon_row)
    kit.count_at(world, Breakdown.WEAPON_TL, printed.weapon_row, tl)
    if attack.targets & UNITS:
        kit.count_at(world, Breakdown.FIGHTS, content.map.hexes[attacker.hex].space)
    push(table, Job.ATTACK, unit)
    _resolve(table, content, Moment.DECLARING)


@rule
def _resolve(table: Table, content: Content, moment: int) -> None:
    """Queue the weapon's effects for a moment, and then the ongoing ones."""
    attack = attack_now(table)
    set_off_ongoing(table, content, moment, attack.attacker)
    set_off(table, content, attack.weapon, attack.attacker, moment, attack.attacker)


@rule
def carry_on(table: Table, content: Content, world: World, task: Task) -> None:
    """Take the attack's next step. Whatever that sets off is resolved before the one after."""
    attack = attack_now(table)
    broken_off = task.stage <= Step.DEAL_DAMAGE and not has(table.present, attack.attacker)
    if task.stage == Step.DONE or broken_off:
        kit.clear(attack)
        table.attacking -= 1
        return
    push_again(table, task).stage += 1
    match task.stage:
        case Step.RESPOND_BEFORE_ROLL:
            open_window(table, Moment.BEFORE_ROLL, attack.attacker)
        case Step.GATHER_DICE:  # after the Responses, which can change the target
            _resolve(table, content, Moment.BEFORE_ROLL)
        case Step.ROLL:
            _roll_attack(table, content, world, attack)
            open_window(table, Moment.AFTER_ROLL, attack.attacker)
            _resolve(table, content, Moment.AFTER_ROLL)
        case Step.CRITICAL_EFFECTS:
            _settle_dice(table, content, world, attack)
            if attack.critical:
                _resolve(table, content, Moment.CRITICAL)
        case Step.DEAL_DAMAGE:
            _deal_damage(table, content, world, attack)
        case Step.RESPOND_AFTER_DAMAGE:
            open_window(table, Moment.AFTER_DAMAGE, attack.attacker)
            _resolve(table, content, Moment.AFTER_DAMAGE)
            if attack.critical:
                _resolve(table, content, Moment.CRITICAL_DAMAGE)


@inline_rule
def lowest_hit(content: Content, critical_from: int, accuracy: int) -> int:
    """The lowest face that hits. A 1 never does, and a critical always does."""
    return max(2, min(content.rules.hit_on - accuracy, critical_from))


@rule
def hits_on(content: Content, attack: Attack, target: int) -> int:
    hits = 0
    for face in range(lowest_hit(content, attack.critical_from, attack.accuracy[target]), FACES + 1):
        hits += attack.faces[face]
    return hits


@rule
def lowest_useful(content: Content, attack: Attack) -> int:
    """The lowest face that hits any target."""
    lowest = attack.critical_from
    for target in members(attack.targets):
        lowest = min(lowest, lowest_hit(content, attack.critical_from, attack.accuracy[target]))
    return lowest


@rule
def roll_dice(attack: Attack, dice: Rng, number: int) -> None:
    for _ in range(min(number, MAX_STOCK)):
        attack.faces[kit.roll(dice, FACES)] += 1


@rule
def take_dice(attack: Attack, lowest: int, highest: int, most: int) -> int:
    """Pick up some of the dice that show a range of faces, lowest first, and give how many."""
    taken = 0
    for face in range(lowest, highest + 1):
        some = min(attack.faces[face], most - taken)
        attack.faces[face] -= some
        taken += some
    return taken


@rule
def _roll_attack(table: Table, content: Content, world: World, attack: Attack) -> None:
    attacker = table.pieces[attack.attacker]
    for target in members(attack.targets & table.present):
        attack.accuracy[target] += ground_accuracy(content, attacker.hex, table.pieces[target].hex)
    roll_dice(attack, world.dice, attack.dice)
    attack.rolled = True
    kit.say("{seat}'s {card} rolls {number} dice.", attacker.seat, attacker.name, max(attack.dice, 0))


@rule
def _settle_dice(table: Table, content: Content, world: World, attack: Attack) -> None:
    """A Disarmed attacker rerolls its hits, and has no critical effects."""
    attacker = table.pieces[attack.attacker]
    if attacker.disarmed:
        attacker.disarmed = False
        roll_dice(attack, world.dice, take_dice(attack, lowest_useful(content, attack), FACES, MAX_STOCK))
        kit.say("{seat}'s {card} is Disarmed, and rerolls its hits.", attacker.seat, attacker.name)
    elif critical_dice(attack):
        attack.critical = True
        kit.count(world, Counter.CRITICALS)
        kit.say("It is a critical hit.")


@rule
def _deal_damage(table: Table, content: Content, world: World, attack: Attack) -> None:
    for target in members(attack.targets & table.present):
        piece = table.pieces[target]
        hits = hits_on(content, attack, target)
        kit.say("Hits on {seat}'s {card}: {number}.", piece.seat, piece.name, hits)
        damage = max(0, hits + attack.damage[target])
        if damage != hits:
            kit.say("With effects, that makes {number} damage.", NONE, NONE, damage)
        if piece.fractured and damage >= content.rules.fracture_at:
            piece.fractured = False
            damage += content.rules.fracture_damage
            kit.say("Its Fracture adds {number}.", NONE, NONE, content.rules.fracture_damage)
        lost = wound(table, content, world, target, through_shields(piece, damage), attack.attacker)
        if lost:
            attack.damaged |= only(target)
            kit.count_at(world, Breakdown.WEAPON_DAMAGE, content.powers[attack.weapon].weapon_row, lost)
