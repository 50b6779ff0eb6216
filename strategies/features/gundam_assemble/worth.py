"""What damage, statuses, upgrades and the other plain effects are worth."""

from evenhand.kit import NONE, inline_rule, rule
from simulator.games.gundam_assemble.conditions import upgrades_of
from simulator.games.gundam_assemble.damage import active_shields
from simulator.games.gundam_assemble.pieces import hp_left, is_unit
from simulator.games.gundam_assemble.vocabulary import Verb

from .mind import Bot, Feature, for_us, time_worth, weight
from .notes import MOST_DICE, USUAL_HIT


@rule
def blow(bot: Bot, piece: int, dice: int, face: int, sure: int) -> float:
    """Damage to a piece: some that is `sure`, and the hits of dice that need `face`."""
    hp = hp_left(bot.table, bot.content, piece)
    profile = bot.content.profiles[bot.table.pieces[piece].name]
    if hp <= 0:
        return 0.0
    lost = float(hp)
    fatal = 1.0
    if sure < hp:
        capped = bot.notes.odds[max(0, min(dice, MOST_DICE))].hitting_on[face].capped
        needed = min(hp - sure, MOST_DICE + 1)
        lost = capped[needed] + (sure if sure >= 0 else -capped[min(-sure, MOST_DICE + 1)])
        fatal = capped[needed] - capped[needed - 1]
    if not is_unit(piece):
        return for_us(bot, piece, -weight(bot, Feature.GARRISONS) * profile.vp * lost / profile.hp)
    share = bot.mind.follow_up * lost / profile.hp + (1 - bot.mind.follow_up) * fatal  # at the end, only a defeat pays
    if bot.table.pieces[piece].seat == bot.mind.seat:
        return profile.vp * weight(bot, Feature.INJURY) * (share + fatal / 2)
    return profile.vp * (weight(bot, Feature.DAMAGE) * share + weight(bot, Feature.DEFEATS) * fatal)


@inline_rule
def harm(bot: Bot, piece: int, damage: int) -> float:
    return blow(bot, piece, 0, 2, damage)


@inline_rule
def strike(bot: Bot, piece: int, dice: int, face: int, sure: int) -> float:
    """A `blow` from an attack, which meets Fracture and Shields."""
    target = bot.table.pieces[piece]
    rules = bot.content.rules
    if target.fractured and sure + USUAL_HIT * dice >= rules.fracture_at:
        sure += rules.fracture_damage
    return blow(bot, piece, dice, face, sure - active_shields(target))


@inline_rule
def energy_worth(bot: Bot, unit: int, amount: int) -> float:
    """Each is worth less, the more that the unit has."""
    piece = bot.table.pieces[unit]
    if not bot.notes.units[piece.name].spends_energy:
        return 0.0
    spare = max(0, piece.energy + min(amount, 0))
    return for_us(bot, unit, weight(bot, Feature.ENERGY) * bot.mind.horizon * amount / (1 + spare / 2))


@rule
def upgrade_worth(bot: Bot, unit: int, kind: int) -> float:
    """`NONE` is an upgrade of unknown kind."""
    liking = 1.0 if kind == NONE else bot.notes.units[bot.table.pieces[unit].name].liking[kind]
    return for_us(bot, unit, weight(bot, Feature.UPGRADES) * (0.1 + 0.9 * bot.mind.horizon) * liking)


@rule
def price(bot: Bot, unit: int, power: int) -> float:
    """What using a power takes away, TL apart."""
    printed = bot.content.powers[power]
    card = weight(bot, Feature.CARDS) * bot.mind.horizon if printed.is_card else 0.0
    return energy_worth(bot, unit, -printed.energy) - card


@inline_rule
def objective_worth(bot: Bot, number: int) -> float:
    return weight(bot, Feature.OBJECTIVES) * bot.content.map.goals[number].vp * bot.mind.stake


@rule
def capture_worth(bot: Bot, place: int) -> float:
    worth = 0.0
    for number in range(bot.content.map.objectives):
        goal = bot.content.map.goals[number]
        holder = bot.table.objectives[number].holder
        if not goal.carried and holder != bot.mind.seat and bot.content.map.distance[place].to[goal.hex] <= 1:
            worth += objective_worth(bot, number) * (1 if holder == NONE else 2)
    return worth


@rule
def effect_worth(bot: Bot, bearer: int, verb: int, amount: int, piece: int) -> float:
    """An effect on a piece, so far as it can be judged without looking at the choices that it gives."""
    if verb == Verb.HURT:
        return harm(bot, piece, amount)
    if verb == Verb.RESCUE:
        return weight(bot, Feature.GARRISONS) * bot.content.rules.rescue_vp
    if verb == Verb.CAPTURE:
        return capture_worth(bot, bot.table.pieces[piece].hex)
    if verb == Verb.DRAW:
        drawn = min(amount, bot.table.sides[bot.mind.seat].deck_size)
        return weight(bot, Feature.CARDS) * (0.1 + bot.mind.horizon) * drawn
    return _unit_effect_worth(bot, bearer, verb, amount, piece) if is_unit(piece) else 0.0


@rule
def _unit_effect_worth(bot: Bot, bearer: int, verb: int, amount: int, piece: int) -> float:
    unit = bot.table.pieces[piece]
    profile = bot.content.profiles[bot.table.pieces[piece].name]
    status = for_us(bot, piece, -weight(bot, Feature.STATUSES)) * (0.25 + 0.75 * bot.mind.follow_up)
    health = for_us(bot, piece, -weight(bot, Feature.INJURY)) * profile.vp
    worth = 0.0
    match verb:
        case Verb.HEAL:
            worth = health * min(amount, unit.damage) / profile.hp
        case Verb.SURVIVE:
            worth = health / 2
        case Verb.ENERGY:
            worth = energy_worth(bot, piece, amount)
        case Verb.STEAL_ENERGY:
            stolen = min(amount, unit.energy)
            worth = energy_worth(bot, piece, -stolen) + energy_worth(bot, bearer, stolen)
        case Verb.DELAY:
            worth = time_worth(bot, piece, amount)
        case Verb.FRACTURE:
            worth = 0.0 if unit.fractured else status
        case Verb.DISARM:
            worth = 0.0 if unit.disarmed else status
        case Verb.SLOW:
            worth = 0.0 if unit.slowed else status * 0.7
        case Verb.DROP_SHIELDS:
            worth = status * active_shields(unit) / 3
        case Verb.STRIP:
            worth = -upgrade_worth(bot, piece, NONE) * min(amount, upgrades_of(unit))
        case Verb.SHIELD_UPGRADE | Verb.STRENGTH_UPGRADE | Verb.SPEED_UPGRADE:
            worth = upgrade_worth(bot, piece, verb - Verb.SHIELD_UPGRADE) * amount
        case Verb.MOVE | Verb.SLIP | Verb.DASH:
            worth = -0.3 * weight(bot, Feature.TIME) * bot.mind.follow_up
    return worth
