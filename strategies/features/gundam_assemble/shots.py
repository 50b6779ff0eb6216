"""What attacks are worth: those that a unit could make, and changes to the one in progress."""

from evenhand import kit
from evenhand.kit import NONE, Action, inline_rule, rule
from evenhand.kit.sets import has, members, only
from simulator.games.gundam_assemble.combat import CRITICAL_FROM, aimed_at, hits_on, lowest_hit, lowest_useful
from simulator.games.gundam_assemble.conditions import always, amount_of, critical_dice, holds, lasting, lasting_count
from simulator.games.gundam_assemble.damage import active_shields
from simulator.games.gundam_assemble.movement import engaging
from simulator.games.gundam_assemble.pieces import attack_now, enemies, within
from simulator.games.gundam_assemble.records import FACES, STRENGTH, Attack, Move
from simulator.games.gundam_assemble.sight import can_see
from simulator.games.gundam_assemble.targeting import WORST_GROUND, ground_accuracy, targets_of
from simulator.games.gundam_assemble.vocabulary import Moment, Near, Part, Pool, Quantity, Verb

from .mind import Bot, time_worth
from .notes import MOST_DICE, USUAL_HIT
from .plan import MAX_SHOTS, STILL, Aim, Shot, Shots
from .worth import effect_worth, price, strike

HOPELESS = -1e12
_IN_AN_ATTACK = (1 << Moment.AFTER_DAMAGE + 1) - (1 << Moment.DECLARING)
_USUAL_CRITICAL_DAMAGE = 2


@inline_rule
def _pick_out(shot: Shot, bot: Bot, unit: int, weapon: int, target: int, boost: int) -> None:
    shot.unit = unit
    shot.weapon = weapon
    shot.boost = boost
    shot.target = target
    shot.hex = bot.table.pieces[target].hex
    shot.judged = 0


@rule
def _take_aim(shot: Shot, bot: Bot) -> None:
    table = bot.table
    content = bot.content
    unit = shot.unit
    aim = shot.aim
    attack = bot.notes.work.attack
    attack.attacker = unit
    attack.weapon = shot.weapon
    attack.targets = only(shot.target)
    attack.faces[FACES] = 1  # critical effects are judged as if one die had been critical
    kit.clear(aim)
    aim.dice = content.powers[shot.weapon].strength + table.pieces[unit].upgrades[STRENGTH]
    aim.critical_from = max(2, CRITICAL_FROM - always(table, content, unit, Verb.WIDER_CRITICALS))
    for at in range(-2, lasting_count(table, content, unit)):
        power = lasting(table, content, unit, at) if at >= 0 else shot.boost if at == -1 else shot.weapon
        if power != NONE and content.powers[power].moments & _IN_AN_ATTACK:
            _add_effects(aim, bot, power, attack, shot.target)
    if table.pieces[unit].disarmed:
        aim.dice = int(aim.dice * USUAL_HIT + 0.5)
        aim.critical_damage = 0
        aim.critical_extra = 0.0


@rule
def _add_effects(aim: Aim, bot: Bot, power: int, attack: Attack, target: int) -> None:
    table = bot.table
    content = bot.content
    unit = attack.attacker
    for at in range(content.powers[power].size):
        effect = content.powers[power].effects[at]
        own = effect.part == Part.ITSELF or effect.part == Part.SIDE
        if not (own and has(_IN_AN_ATTACK, effect.moment) and holds(table, content, unit, effect, attack)):
            continue
        verb = effect.verb
        amount = amount_of(table, content, unit, effect, attack)
        still = effect.condition.quantity == Quantity.MOVES_MADE and effect.least == 0
        critical = effect.moment == Moment.CRITICAL or effect.moment == Moment.CRITICAL_DAMAGE
        damage = 0
        extra = 0.0
        if verb == Verb.ACCURACY:
            if still:
                aim.still_accuracy += amount
            else:
                aim.accuracy += amount
        elif verb == Verb.DICE and not critical:
            if still:
                aim.still_dice += amount
            else:
                aim.dice += amount
        elif verb == Verb.DICE or verb == Verb.REPEAT:
            damage = int(USUAL_HIT * (amount if verb == Verb.DICE else aim.dice))
        elif verb == Verb.DAMAGE or verb == Verb.MAKE_CRITICAL or verb == Verb.REROLL:
            damage = min(amount, 1) if verb == Verb.REROLL else amount
        elif verb == Verb.DROP_SHIELDS and effect.pool == Pool.TARGET:
            damage = active_shields(table.pieces[target])
        elif effect.near == Near.ANYWHERE and (effect.pool == Pool.TARGET or effect.pool == Pool.ITSELF):
            extra = effect_worth(bot, unit, verb, amount, target if effect.pool == Pool.TARGET else unit)
        if critical:
            aim.critical_damage += damage
            aim.critical_extra += extra
        else:
            aim.damage += damage
            aim.extra += extra


@inline_rule
def shot_worth(bot: Bot, shot: Shot, start: int, still: bool) -> float:
    """Where it is fired from matters only by the ground's accuracy, so most hexes share a worth."""
    ground = ground_accuracy(bot.content, start, shot.hex)
    footing = STILL if still else ground - WORST_GROUND
    if not has(shot.judged, footing):
        shot.worths[footing] = _judge(bot, shot, ground, still)
        shot.judged |= only(footing)
    return shot.worths[footing]


@rule
def _judge(bot: Bot, shot: Shot, ground: int, still: bool) -> float:
    aim = shot.aim
    if not shot.judged:
        _take_aim(shot, bot)
    dice = aim.dice
    accuracy = aim.accuracy + ground
    if still:
        dice += aim.still_dice
        accuracy += aim.still_accuracy
    face = lowest_hit(bot.content, aim.critical_from, accuracy)
    plain = strike(bot, shot.target, dice, face, aim.damage)
    more = aim.critical_extra
    if aim.critical_damage:
        more += strike(bot, shot.target, dice, face, aim.damage + aim.critical_damage) - plain
    return plain + aim.extra + more * bot.notes.odds[max(0, min(dice, MOST_DICE))].critical_from[aim.critical_from]


@rule
def attack_worth(bot: Bot, unit: int, action: Action, tl: int, boost: int) -> float:
    """A legal attack, less its TL."""
    spare = bot.notes.work.shot
    worth = time_worth(bot, unit, tl)
    for target in members(_caught_by(bot, unit, action)):
        at = _lined_up(bot, unit, action.card, target) if boost == NONE else NONE
        if at == NONE:
            _pick_out(spare, bot, unit, action.card, target, boost)
        worth += shot_worth(bot, spare if at == NONE else bot.plan.shots.shots[at], bot.table.pieces[unit].hex, True)
    return worth


@inline_rule
def _caught_by(bot: Bot, unit: int, action: Action) -> int:
    """The targets of a legal attack. Sight has only to be checked again for a pattern."""
    table = bot.table
    if action.kind == Move.AREA_ATTACK:
        return aimed_at(table, bot.content, unit, action.card, action.target)
    seat = table.pieces[unit].seat
    return targets_of(table, bot.content, seat, bot.content.powers[action.card], enemies(table, seat), action.target)


@inline_rule
def _lined_up(bot: Bot, unit: int, weapon: int, target: int) -> int:
    """The place of a shot among the plan's, or `NONE`."""
    plan = bot.plan
    if plan.surveyed and plan.unit == unit:
        for at in range(plan.shots.size):
            if (plan.shots.shots[at].weapon == weapon) & (plan.shots.shots[at].target == target):
                return at
    return NONE


@rule
def line_up(shots: Shots, bot: Bot, unit: int, weapon: int, tl: int, hexes: int) -> None:
    """Add a shot at each enemy that a move of some hexes could bring in range."""
    table = bot.table
    content = bot.content
    printed = bot.content.powers[weapon]
    pattern = 0 if printed.area == NONE else content.areas[printed.area].reach
    if printed.on_target:
        spread = pattern
    elif printed.range:
        spread = printed.splash + 2 * pattern
    else:
        spread = (pattern + 1) // 2
    cost = time_worth(bot, unit, tl) + price(bot, unit, weapon)
    reach = printed.range + pattern
    targets = within(table, content, enemies(table, bot.mind.seat), table.pieces[unit].hex, reach + hexes)
    for target in members(targets):
        if shots.size < MAX_SHOTS:
            shot = shots.shots[shots.size]
            _pick_out(shot, bot, unit, weapon, target, NONE)
            shot.reach = reach
            shot.aimed_within = printed.range if printed.on_target else reach
            alone = spread == 0 or within(table, content, targets, shot.hex, spread) == only(target)
            shot.spread = 0 if alone else spread
            shot.cost = cost
            shots.size += 1


@inline_rule
def _in_sight(bot: Bot, shot: Shot, start: int) -> bool:
    weapon = bot.content.powers[shot.weapon]
    if weapon.blind or bot.content.map.distance[shot.hex].to[start] <= 1:
        return True
    if weapon.area != NONE:
        return bot.content.map.in_view[start].to[shot.hex] == 1
    return can_see(bot.table, bot.content, bot.mind.seat, start, shot.hex)


@inline_rule
def best_shot(bot: Bot, shots: Shots, start: int, still: bool, best: float) -> float:
    """The best attack from a hex, or `best` if that is better. A pattern is taken to catch all near its target."""
    found = 0
    for at in range(shots.size):
        shots.in_range[found] = at
        found += bot.content.map.distance[shots.shots[at].hex].to[start] <= shots.shots[at].aimed_within
    return _best_in_range(bot, shots, found, start, still, best) if found else best


@rule
def _best_in_range(bot: Bot, shots: Shots, found: int, start: int, still: bool, best: float) -> float:
    engaged = engaging(bot.table, bot.content, bot.mind.seat, start)
    for at in range(found):
        shot = shots.shots[shots.in_range[at]]
        if engaged and not has(engaged, shot.target):
            continue
        worth = shot.cost + shot_worth(bot, shot, start, still)
        if shot.spread:
            worth += _also_caught(bot, shots, shot, start, still)
        if worth > best and _in_sight(bot, shot, start):
            best = worth
    return best


@rule
def _also_caught(bot: Bot, shots: Shots, shot: Shot, start: int, still: bool) -> float:
    worth = 0.0
    distance = bot.content.map.distance
    for at in range(shots.size):
        other = shots.shots[at]
        apart = distance[shot.hex].to[other.hex]
        near = (other.weapon == shot.weapon) & (apart > 0) & (apart <= shot.spread)
        if near & (distance[other.hex].to[start] <= shot.reach) and _in_sight(bot, other, start):
            worth += shot_worth(bot, other, start, still)
    return worth


@rule
def _forecast(bot: Bot, target: int, victim: int, dice: int, accuracy: int, damage: int) -> float:
    """The attack in progress on one target, with some changes, if `victim` takes it."""
    table = bot.table
    content = bot.content
    attack = attack_now(bot.table)
    accuracy += attack.accuracy[target]
    if attack.rolled:
        damage += hits_on(content, attack, target)
    else:
        dice += attack.dice
        accuracy += ground_accuracy(content, table.pieces[attack.attacker].hex, table.pieces[target].hex)
    face = lowest_hit(content, attack.critical_from, accuracy)
    return strike(bot, victim, dice, face, damage + attack.damage[target])


@rule
def change_worth(bot: Bot, bearer: int, verb: int, amount: int, piece: int) -> float:
    """A change to the attack in progress."""
    attack = attack_now(bot.table)
    if not has(bot.table.present, attack.attacker):  # it will be broken off
        return 0.0
    targets = attack.targets & bot.table.present
    dice = 0
    accuracy = 0
    damage = 0
    misses = 0
    for face in range(1, lowest_useful(bot.content, attack)):
        misses += attack.faces[face]
    if verb == Verb.DICE or verb == Verb.REROLL:
        dice = amount if verb == Verb.DICE else min(amount, misses)
    elif verb == Verb.MAKE_CRITICAL:
        damage = min(amount, misses)
        if critical_dice(attack) == 0:
            damage += _USUAL_CRITICAL_DAMAGE
    else:
        targets &= only(piece)
        if verb == Verb.ACCURACY:
            accuracy = amount
        elif verb == Verb.DAMAGE:
            damage = amount
        elif verb == Verb.BLOCK:
            damage = -amount
    worth = 0.0
    for target in members(targets):
        victim = bearer if verb == Verb.TAKE_THE_ATTACK and not has(attack.targets, bearer) else target
        worth += _forecast(bot, target, victim, dice, accuracy, damage) - _forecast(bot, target, target, 0, 0, 0)
    return worth
