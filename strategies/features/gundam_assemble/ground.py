"""What a hex is worth to a unit: what it finds there, what it can do from there, and what lies within reach."""

from evenhand import kit
from evenhand.kit import NONE, inline_rule, rule
from evenhand.kit.advanced import unchecked
from evenhand.kit.sets import has, members, only, size
from simulator.games.gundam_assemble.movement import advance_hexes, dash_hexes
from simulator.games.gundam_assemble.objectives import crate_of
from simulator.games.gundam_assemble.pieces import enemies, friends, open_to_effects, within
from simulator.games.gundam_assemble.records import GARRISONS, UNITS, Seat, Token
from simulator.games.gundam_assemble.responses import may_bear
from simulator.games.gundam_assemble.timeline import last_round
from simulator.games.gundam_assemble.vocabulary import Kind, Moment, Part, Pool, Verb

from .mind import Bot, Feature, time_worth, weight
from .notes import FAR
from .plan import MAX_LURES, Lures, Plan
from .shots import best_shot, line_up
from .worth import energy_worth, harm, objective_worth, price, upgrade_worth

_GUARD_RANGE = 4  # an Objective with an enemy this near is worth guarding
_RESTED, _WENT_ON = 1, 2  # how far `staying` has got with a hex


@rule
def survey(bot: Bot, mine: Seat, unit: int) -> None:
    """Fill in the plan for a unit, unless that has been done."""
    table = bot.table
    content = bot.content
    plan = bot.plan
    piece = bot.table.pieces[unit]
    if plan.surveyed and plan.unit == unit:
        return
    _forget(plan)
    profile = content.profiles[piece.name]
    active = table.activation.unit == unit
    plan.surveyed = True
    plan.unit = unit
    plan.laden = crate_of(table, content, unit) != NONE
    plan.may_act = active and not table.activation.acted and piece.hex != NONE
    plan.may_advance = active and not table.activation.advanced and not piece.slowed
    plan.frailty = weight(bot, Feature.THREAT) * profile.vp / profile.hp * (1 + piece.damage / profile.hp)
    for foe in members(enemies(table, piece.seat) & UNITS):
        if table.pieces[foe].time <= last_round(content):
            plan.foe_hexes[plan.foes] = table.pieces[foe].hex
            plan.foe_names[plan.foes] = table.pieces[foe].name
            plan.foes += 1
    rounds_left = last_round(content) - piece.time + 1
    if plan.may_act:
        rounds_left -= 2
    plan.eager = min(max(rounds_left, 0) / 2, 1.0)
    if plan.may_act:
        _survey_actions(bot, mine, unit)
    _survey_objectives(bot, unit)
    if plan.may_act:
        _survey_tokens(bot)
    plan.unlisted = _strongest_lesser_pull(bot)
    _survey_kicks(bot, unit)


@inline_rule
def _forget(plan: Plan) -> None:
    plan.foes = plan.pulls.size = plan.payoffs.size = plan.shots.size = 0
    plan.dash = plan.stride = plan.rescuable = 0
    plan.energize = plan.dash_cost = plan.rescue = 0.0
    plan.kicks[0] = plan.kicks[1] = 0
    kit.clear(plan.progress)


@rule
def _insert(lures: Lures, place: int, worth: float, slack: int, used_up: bool) -> None:
    """A `slack` of `NONE` means that the unit must stand on the hex."""
    at = lures.size
    if worth > 0 and at < MAX_LURES:
        lures.size += 1
        while at and lures.lures[at - 1].worth < worth:
            kit.copy_into(lures.lures[at], lures.lures[at - 1])
            at -= 1
        lure = lures.lures[at]
        lure.hex = place
        lure.onto = slack == NONE
        lure.slack = max(slack, 0)
        lure.used_up = used_up
        lure.worth = worth


@inline_rule
def _way(bot: Bot, goal: int, onto: bool, start: int) -> int:
    """The movement that it takes to get onto a hex, or else beside it."""
    return (bot.notes.onto if onto else bot.notes.beside)[goal].to[start]


@inline_rule
def _could_get_to(bot: Bot, place: int, onto: bool) -> bool:
    """Whether the unit might get onto a hex, or else beside it, and still has the action to do so."""
    start = bot.table.pieces[bot.plan.unit].hex
    return bot.plan.may_act and _way(bot, place, onto, start) <= bot.plan.stride


@rule
def _add_goal(bot: Bot, place: int, pull: float, slack: int, payoff: float, used_up: bool) -> None:
    _insert(bot.plan.pulls, place, pull, slack, used_up)
    if _could_get_to(bot, place, slack == NONE):
        _insert(bot.plan.payoffs, place, payoff, slack, used_up)


@rule
def _survey_objectives(bot: Bot, unit: int) -> None:
    table = bot.table
    content = bot.content
    seat = bot.mind.seat
    foes = enemies(table, seat) & UNITS
    allies = friends(table, seat) & UNITS & ~only(unit)
    manned = 0
    for other in members(allies | foes):
        manned |= bot.notes.goals_beside[table.pieces[other].hex]
    for number in range(content.map.objectives):
        goal = content.map.goals[number]
        objective = table.objectives[number]
        worth = objective_worth(bot, number)
        pull = weight(bot, Feature.NEAR_OBJECTIVES) * goal.vp * bot.mind.stake * bot.plan.eager
        bot.plan.contests[number] = 0.0
        if goal.carried:
            if objective.carrier == NONE and not bot.plan.laden:
                _add_goal(bot, objective.hex, pull, NONE, worth, True)
            continue
        beside = within(table, content, allies | foes, goal.hex, 1) if has(manned, number) else 0
        helpers = size(beside & allies)
        wins = helpers >= size(beside & foes)
        if objective.holder == seat:
            if not helpers and within(table, content, foes, goal.hex, _GUARD_RANGE):
                bot.plan.contests[number] = worth / 3
        else:
            bot.plan.contests[number] = worth if wins else worth / 6
            last = wins and objective.holder == NONE
            _add_goal(bot, goal.hex, pull if wins and not helpers else pull * 0.7, 0, bot.plan.contests[number], last)


@rule
def _survey_tokens(bot: Bot) -> None:
    for place in kit.each(bot.notes.tokens):
        if (bot.table.tokens[place] != Token.NOTHING) & _could_get_to(bot, place, True):
            _insert(bot.plan.payoffs, place, _token_worth(bot, place), NONE, True)


@inline_rule
def _garrison_pull(bot: Bot, own: bool) -> float:
    vp = bot.content.rules.rescue_vp if own else bot.content.rules.garrison_vp
    return weight(bot, Feature.NEAR_GARRISONS) * vp * bot.plan.eager


@inline_rule
def _enemy_pull(bot: Bot, foe: int) -> float:
    profile = bot.content.profiles[bot.table.pieces[foe].name]
    ripeness = 0.5 + 0.5 * bot.table.pieces[foe].damage / profile.hp
    return weight(bot, Feature.NEAR_ENEMIES) * profile.vp * ripeness * bot.plan.eager


@inline_rule
def _upgrade_pull(bot: Bot) -> float:
    return weight(bot, Feature.NEAR_TOKENS) * bot.mind.horizon * bot.plan.eager


@rule
def _strongest_lesser_pull(bot: Bot) -> float:
    strongest = max(0.0, _garrison_pull(bot, True), _garrison_pull(bot, False), _upgrade_pull(bot))
    for foe in members(enemies(bot.table, bot.mind.seat) & UNITS):
        strongest = max(strongest, _enemy_pull(bot, foe))
    return strongest


@rule
def _list_lesser_pulls(bot: Bot) -> None:
    """Garrisons, enemies and tokens. An Objective mostly pulls harder than any of them, so they are listed late."""
    table = bot.table
    seat = bot.mind.seat
    pulls = bot.plan.pulls
    slack = bot.notes.units[table.pieces[bot.plan.unit].name].handy_range - 1
    for piece in members(table.present & GARRISONS):
        own = table.pieces[piece].seat == seat
        _insert(pulls, table.pieces[piece].hex, _garrison_pull(bot, own), 0 if own else slack, False)
    for foe in members(enemies(table, seat) & UNITS):
        _insert(pulls, table.pieces[foe].hex, _enemy_pull(bot, foe), slack, False)
    pull = _upgrade_pull(bot)
    for place in kit.each(bot.notes.tokens):
        if table.tokens[place] != Token.NOTHING:
            _insert(pulls, place, pull if table.tokens[place] == Token.UPGRADE else pull / 2, NONE, True)
    bot.plan.unlisted = 0.0


@rule
def _survey_kicks(bot: Bot, unit: int) -> None:
    for ability in kit.each(bot.content.profiles[bot.table.pieces[unit].name].abilities):
        power = bot.content.powers[ability]
        effect = power.effects[0]
        moment = max(int(power.trigger), int(power.effects[0].moment))
        arrives = (moment == Moment.MOVED or moment == Moment.DASHED) and power.part == effect.part == Part.ITSELF
        hurts = effect.verb == Verb.HURT and effect.pool == Pool.ENEMY
        if arrives and hurts and may_bear(bot.table, bot.content, unit, power):
            bot.plan.kicks[moment - Moment.MOVED] = effect.amount
            bot.plan.kick_costs[moment - Moment.MOVED] = price(bot, unit, ability)


@rule
def _survey_actions(bot: Bot, mine: Seat, unit: int) -> None:
    table = bot.table
    content = bot.content
    plan = bot.plan
    rules = bot.content.rules
    plan.energize = time_worth(bot, unit, rules.energize_tl) + energy_worth(bot, unit, 1)
    plan.rescue = time_worth(bot, unit, rules.rescue_tl) + weight(bot, Feature.GARRISONS) * rules.rescue_vp
    plan.dash = dash_hexes(table, content, unit)
    plan.dash_cost = time_worth(bot, unit, rules.dash_tl) - load(bot)
    hexes = advance_hexes(table, content, unit)
    start = table.pieces[unit].hex
    plan.stride = hexes + plan.dash + 2  # a jump can save a climb
    plan.rescuable = within(table, content, friends(table, bot.mind.seat) & GARRISONS, start, plan.stride)
    for weapon in kit.each(content.profiles[table.pieces[unit].name].weapons):
        line_up(plan.shots, bot, unit, weapon, content.powers[weapon].tl, hexes)
    if not table.activation.carded[bot.mind.seat]:
        for card in kit.each(mine.hand):
            if content.powers[card].kind == Kind.ATTACK and may_bear(table, content, unit, content.powers[card]):
                line_up(plan.shots, bot, unit, card, content.powers[card].tl, hexes)


@rule
def load(bot: Bot) -> float:
    """The crate that the unit carries, which a Dash would drop."""
    return objective_worth(bot, crate_of(bot.table, bot.content, bot.plan.unit)) if bot.plan.laden else 0.0


@rule
def _token_worth(bot: Bot, place: int) -> float:
    if bot.table.tokens[place] == Token.ENERGY:
        return energy_worth(bot, bot.plan.unit, 1)
    if bot.table.tokens[place] == Token.CACHE:
        return weight(bot, Feature.STATUSES) * bot.mind.horizon
    return upgrade_worth(bot, bot.plan.unit, NONE)


@inline_rule
def arriving(bot: Bot, place: int, dashes: bool) -> float:
    """What a unit picks up, sets off and does by ending a move on a hex."""
    table = bot.table
    eventful = table.tokens[place] | table.charges_laid | bot.notes.crates | bot.plan.kicks[0] | bot.plan.kicks[1]
    return _arriving(bot, place, dashes) if eventful else 0.0


@rule
def _arriving(bot: Bot, place: int, dashes: bool) -> float:
    table = bot.table
    content = bot.content
    plan = bot.plan
    worth = _token_worth(bot, place) if table.tokens[place] != Token.NOTHING else 0.0
    crate = 0.0
    for number in members(bot.notes.crates):
        if table.objectives[number].hex == place and (dashes or not plan.laden):
            crate = max(crate, objective_worth(bot, number))
    for kind in range(2 if dashes else 1):
        if plan.kicks[kind]:
            best = 0.0
            for foe in members(within(table, content, open_to_effects(table, content, bot.mind.seat), place, 1)):
                best = max(best, harm(bot, foe, plan.kicks[kind]) + plan.kick_costs[kind])
            worth += best
    if table.charges_laid:
        charges = table.charges[place] >> 1 - bot.mind.seat & 1
        for other in kit.each(content.map.hexes[place].neighbours):
            charges += table.charges[other] >> 1 - bot.mind.seat & 1
        worth += harm(bot, plan.unit, charges * content.rules.charge_damage) - min(charges, 1) * weight(
            bot, Feature.STATUSES
        )
    return worth + crate


@inline_rule
def _exposure(bot: Bot, place: int) -> float:
    plan = bot.plan
    distance = bot.content.map.distance
    menace = 0.0
    for foe in range(plan.foes):
        menace += bot.notes.units[plan.foe_names[foe]].menace[min(distance[plan.foe_hexes[foe]].to[place], FAR)]
    return plan.frailty * menace + weight(bot, Feature.HEIGHT) * bot.content.map.hexes[place].level * bot.mind.follow_up


@inline_rule
def staying(bot: Bot, place: int, acts: bool) -> tuple[float, float]:
    """The worth of ending the activation on a hex; and, if the unit `acts`, of going on from it by its best action.

    An Advance, a Dash and a Command may all lead to the same hex, so it is weighed once.
    """
    stay = bot.plan.stays[place]
    if bot.plan.progress.hexes[place] < (_WENT_ON if acts else _RESTED):
        _weigh_stay(bot, place, acts)
    return stay.rest, stay.onward if acts else stay.rest


@inline_rule
def _pulls_on(bot: Bot, place: int) -> tuple[float, float]:
    """The strongest of the listed pulls on a hex, and on the end of a Dash from it."""
    plan = bot.plan
    pull = 0.0
    onward = 0.0
    for at in range(plan.pulls.size):
        lure = plan.pulls.lures[at]
        if lure.worth <= pull:
            break
        way = max(_way(bot, lure.hex, lure.onto, place) - lure.slack, 0)
        if way or not lure.used_up:
            pull = max(pull, lure.worth * bot.notes.fade[way])
            onward = max(onward, lure.worth * bot.notes.fade[max(way - plan.dash, 0)])
    return pull, onward


@unchecked
@rule
def _weigh_stay(bot: Bot, place: int, acts: bool) -> None:
    table = bot.table
    plan = bot.plan
    stay = plan.stays[place]
    exposure = _exposure(bot, place)
    pull, onward = _pulls_on(bot, place)
    if pull < plan.unlisted:
        _list_lesser_pulls(bot)
        pull, onward = _pulls_on(bot, place)
    contests = 0.0
    for number in members(bot.notes.goals_beside[place]):
        contests += plan.contests[number]
    stay.rest = exposure + pull + contests
    plan.progress.hexes[place] = _WENT_ON if acts else _RESTED
    if not acts:
        return
    for at in range(plan.payoffs.size):
        lure = plan.payoffs.lures[at]
        way = _way(bot, lure.hex, lure.onto, place)  # these have no slack
        onward = max(onward, lure.worth if (way > 0) & (way <= plan.dash) else 0.0)
    nearest = FAR
    for garrison in members(plan.rescuable):
        nearest = min(nearest, bot.content.map.distance[table.pieces[garrison].hex].to[place])
    action = max(plan.energize, plan.rescue if nearest <= 1 else plan.energize)
    action = best_shot(bot, plan.shots, place, place == table.pieces[plan.unit].hex, action)
    stay.onward = max(stay.rest + action, exposure + onward + plan.dash_cost)
