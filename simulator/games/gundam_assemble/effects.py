"""Resolving an effect: whom it reaches, and what each verb that asks no question does."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, rule
from evenhand.kit.sets import has, members, only

from .combat import lowest_useful, roll_dice, take_dice
from .conditions import amount_of, context, grants_attack, holds, reached
from .damage import gain_energy, gain_upgrades, hurt
from .objectives import capture_by, rescue
from .pieces import attack_now, is_unit, push_again, put
from .printed import Content, Effect
from .records import FACES, SHIELD, UNITS, Breakdown, Job, State, Table, Task
from .timeline import spend
from .vocabulary import Kind, Many, Verb


@inline_rule
def effect_of(content: Content, task: Task) -> Effect:
    return content.powers[task.power].effects[task.stage]


@rule
def eligible(table: Table, content: Content, task: Task) -> int:
    """The pieces that an effect can act on now: none if its bearer has gone or its condition fails."""
    effect = effect_of(content, task)
    if not has(table.present, task.bearer) or not holds(table, content, task.bearer, effect, context(table)):
        return 0
    group = reached(table, content, task, effect)
    if effect.verb != Verb.TAKE_THE_ATTACK:
        return group
    if content.rules.targets_cannot_challenge and has(attack_now(table).targets, task.bearer):
        return 0
    return group & UNITS & ~only(task.bearer)


@rule
def resolve(game: State, content: Content, world: World, task: Task) -> None:
    table = game.table
    effect = effect_of(content, task)
    power = content.powers[task.power]
    task.pieces = eligible(table, content, task)
    if not task.pieces:
        return
    task.amount = amount_of(table, content, task.bearer, effect, context(table))
    if effect.amount and not task.amount:
        return
    if power.kind == Kind.ONGOING:
        kit.count_at(world, Breakdown.ABILITIES, power.row)
        kit.say("{card} takes effect.", NONE, task.power)
    if grants_attack(effect.verb):
        push_again(table, task).job = Job.DETAIL
    elif effect.many != Many.EVERY:
        push_again(table, task).job = Job.PICK
    else:
        affect(game, content, world, task, task.pieces)


@rule
def affect(game: State, content: Content, world: World, task: Task, group: int) -> None:
    """Do an effect to some pieces, and remember them for the power's later effects."""
    table = game.table
    verb = effect_of(content, task).verb
    for at in range(table.pending - 1, -1, -1):
        later = table.tasks[at]
        if later.job != Job.EFFECT or later.power != task.power or later.bearer != task.bearer:
            break
        later.picked |= group if effect_of(content, task).names_others else 0
    for piece in members(group):
        if verb >= Verb.MOVE:
            detail = push_again(table, task)
            detail.job = Job.DETAIL
            detail.subject = piece
            detail.pieces = 0
        elif verb < Verb.HURT:
            _change_attack(table, content, world, task, piece)
        else:
            _change_piece(game, content, world, task, piece)


@rule
def _change_attack(table: Table, content: Content, world: World, task: Task, piece: int) -> None:
    attack = attack_now(table)
    amount = task.amount
    match effect_of(content, task).verb:
        case Verb.DICE:
            attack.dice += amount
            if attack.rolled:
                roll_dice(attack, world.dice, amount)
                kit.say("{card} rolls {number} more.", NONE, task.power, amount)
        case Verb.ACCURACY:
            attack.accuracy[piece] += amount
        case Verb.DAMAGE:
            attack.damage[piece] += amount
        case Verb.BLOCK:
            attack.damage[piece] -= amount
        case Verb.REROLL:
            attack.rerolled = take_dice(attack, 1, lowest_useful(content, attack) - 1, amount)
            roll_dice(attack, world.dice, attack.rerolled)
            kit.say("Misses rerolled: {number}.", NONE, NONE, attack.rerolled)
        case Verb.MAKE_CRITICAL:
            turned = take_dice(attack, 1, attack.critical_from - 1, amount)
            attack.faces[FACES] += turned
        case Verb.TAKE_THE_ATTACK:
            _swap_in(table, task.bearer, piece)


@rule
def _swap_in(table: Table, guard: int, ward: int) -> None:
    """Trade places with a target, and so trade parts in the attack."""
    attack = attack_now(table)
    here = table.pieces[guard].hex
    there = table.pieces[ward].hex
    put(table, guard, NONE)
    put(table, ward, here)
    put(table, guard, there)
    if not has(attack.targets, guard):
        attack.targets ^= only(guard) | only(ward)
        attack.accuracy[guard] = attack.accuracy[ward]
        attack.damage[guard] = attack.damage[ward]
    kit.say("{seat}'s {card} steps in.", table.pieces[guard].seat, table.pieces[guard].name)


@rule
def _change_piece(game: State, content: Content, world: World, task: Task, piece: int) -> None:
    table = game.table
    verb = effect_of(content, task).verb
    if verb == Verb.HURT:
        hurt(table, content, world, piece, task.amount, task.bearer)
    elif verb == Verb.RESCUE:
        rescue(table, content, world, task.bearer, piece)
    elif verb == Verb.CAPTURE:
        capture_by(table, content, world, task.seat, table.pieces[piece].hex)
    elif verb == Verb.DRAW:
        draw_cards(game, world, task.seat, task.amount, False)
    elif is_unit(piece):  # Garrisons and drones have no statuses, upgrades, Energy or token
        _change_unit(table, content, task, piece)


@rule
def _change_unit(table: Table, content: Content, task: Task, piece: int) -> None:
    unit = table.pieces[piece]
    amount = task.amount
    verb = effect_of(content, task).verb
    match verb:
        case Verb.HEAL | Verb.SURVIVE:
            hp = content.profiles[unit.name].hp
            unit.damage = max(0, (unit.damage if verb == Verb.HEAL else hp) - amount)
            kit.say("{seat}'s {card} has {number} HP.", unit.seat, unit.name, hp - unit.damage)
        case Verb.ENERGY:
            gain_energy(unit, amount)
        case Verb.STEAL_ENERGY:
            stolen = min(amount, unit.energy)
            unit.energy -= stolen
            gain_energy(table.pieces[task.bearer], stolen)
        case Verb.DELAY:
            spend(table, piece, amount)
            kit.say("{seat}'s {card} is delayed to round {number}.", unit.seat, unit.name, unit.time)
        case Verb.FRACTURE:
            unit.fractured = True
            kit.say("{seat}'s {card} is Fractured.", unit.seat, unit.name)
        case Verb.DISARM:
            unit.disarmed = True
            kit.say("{seat}'s {card} is Disarmed.", unit.seat, unit.name)
        case Verb.SLOW:
            unit.slowed = True
            kit.say("{seat}'s {card} is Slowed.", unit.seat, unit.name)
        case Verb.DROP_SHIELDS:
            unit.shields_off = unit.upgrades[SHIELD]
        case _:
            gain_upgrades(unit, verb - Verb.SHIELD_UPGRADE, amount)


@rule
def draw_cards(game: State, world: World, seat: int, number: int, scheduled: bool) -> None:
    """Extra draws come off the bottom, so that they do not change what the next Phase brings."""
    deck = game.hidden.decks[seat]
    side = game.table.sides[seat]
    for _ in range(min(number, deck.size)):
        card = kit.draw(deck) if scheduled else kit.draw_bottom(deck)
        kit.add(game.seats[seat].hand, card)
        side.hand_size += 1
        side.deck_size -= 1
        kit.offered(world, card)
        kit.say("{seat} draws {card}.", seat, card)
