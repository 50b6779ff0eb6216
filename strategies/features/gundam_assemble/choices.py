"""What each way of carrying out an effect is worth: where to move, push or place, and what to take or attack."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, Rng, inline_rule, rule
from evenhand.kit.sets import members, only, size
from simulator.games.gundam_assemble.conditions import pool_of
from simulator.games.gundam_assemble.details import granted_tl, is_walk, stride_for, swept
from simulator.games.gundam_assemble.effects import effect_of
from simulator.games.gundam_assemble.movement import Stride, find_routes, most_passed
from simulator.games.gundam_assemble.objectives import crate_of
from simulator.games.gundam_assemble.pieces import enemies, friends, is_drone, open_to_effects, within
from simulator.games.gundam_assemble.records import FIRST_DRONE, UNITS, Move, Seat, Task
from simulator.games.gundam_assemble.timeline import last_round
from simulator.games.gundam_assemble.travel import collides
from simulator.games.gundam_assemble.vocabulary import Many, Moment, Near, Verb

from .ground import arriving, load, staying, survey
from .mind import Bot, Feature, for_us, weight
from .notes import FAR
from .shots import attack_worth, best_shot, line_up
from .worth import effect_worth, harm, objective_worth, upgrade_worth

_BEFORE_ADVANCING = 0.1  # how much a hex matters to a unit that can still Advance off it


@rule
def best_choice(bot: Bot, mine: Seat, task: Task, moves: Moves, weighs: bool) -> float:
    """The worth of the best of an effect's choices, where passing is 0. If it `weighs`, each goes on the scales."""
    verb = effect_of(bot.content, task).verb
    best = 0.0
    if Verb.MOVE <= verb <= Verb.JUMP:
        return _best_move(bot, mine, task, moves, weighs)
    left_behind = _post_left(bot, task) if verb == Verb.PLACE_DRONE or verb == Verb.MOVE_DRONE else 0.0
    for move in range(moves.size):
        worth = _choice_worth(bot, task, moves.actions[move], left_behind)
        best = max(best, worth) if move else worth
        if weighs:
            bot.scales.totals[move] += worth
    return best


@inline_rule
def _drone_of(bot: Bot, task: Task) -> int:
    """The one that an effect places or moves."""
    return task.subject if effect_of(bot.content, task).verb == Verb.MOVE_DRONE else task.bearer + FIRST_DRONE


@inline_rule
def _post_left(bot: Bot, task: Task) -> float:
    """What that drone is worth where it stands, if it is on the board."""
    drone = _drone_of(bot, task)
    place = bot.table.pieces[drone].hex
    return 0.0 if place == NONE else _post_worth(bot, task, drone, place, False)


@rule
def _choice_worth(bot: Bot, task: Task, action: Action, left_behind: float) -> float:
    table = bot.table
    verb = effect_of(bot.content, task).verb
    worth = 0.0
    match action.kind:
        case Move.ATTACK | Move.AREA_ATTACK:
            worth = attack_worth(bot, task.bearer, action, granted_tl(bot.content, task, action.card), NONE)
        case Move.SHOVE:
            worth = _shove_worth(bot, task, action.target)
        case Move.PICK:
            worth = harm(bot, table.occupant[action.target], task.amount)
        case Move.PLACE:
            if verb == Verb.LAY_CHARGES:
                worth = _charge_worth(bot, action.target)
            else:
                worth = _post_worth(bot, task, _drone_of(bot, task), action.target, True) - left_behind
        case Move.GAIN | Move.GIVE | Move.STRIP | Move.TAKE:
            worth = upgrade_worth(bot, task.subject, action.target)
            if action.kind == Move.GIVE or action.kind == Move.TAKE:
                worth -= upgrade_worth(bot, task.bearer, action.target)
            if action.kind == Move.STRIP or action.kind == Move.TAKE:
                worth = -worth
    return worth


@rule
def has_sequel(bot: Bot, task: Task) -> bool:
    """Whether an effect is a move, and the power's next one depends on where that ends."""
    power = bot.content.powers[task.power]
    if not Verb.MOVE <= power.effects[task.stage].verb <= Verb.JUMP or task.stage + 1 == power.size:
        return False
    sequel = power.effects[task.stage + 1]
    placed = sequel.verb == Verb.ATTACK_WITH or sequel.near == Near.WITHIN or sequel.near == Near.ON_ITS_WAY
    return placed and sequel.moment == power.effects[task.stage].moment


@rule
def _best_move(bot: Bot, mine: Seat, task: Task, moves: Moves, weighs: bool) -> float:
    table = bot.table
    content = bot.content
    unit = task.bearer
    verb = effect_of(bot.content, task).verb
    survey(bot, mine, unit)
    start = table.pieces[unit].hex
    continues = has_sequel(bot, task)
    shots = bot.notes.work.sequels
    shots.size = 0
    sequel = content.powers[task.power].effects[task.stage + 1 if continues else task.stage]
    if continues and sequel.verb == Verb.ATTACK_WITH:
        line_up(shots, bot, unit, sequel.weapon, sequel.amount, FAR)
    if is_walk(verb) and swept(table, content, task):
        return _best_sweep(bot, task, moves, weighs)
    here = staying(bot, start, bot.plan.may_act)[1]
    best = 0.0
    for move in range(moves.size):
        end = start
        worth = 0.0
        if moves.actions[move].kind == Move.MOVE:
            end = moves.actions[move].target
            worth = _move_worth(bot, end, here, verb == Verb.DASH)
        if continues and sequel.verb == Verb.ATTACK_WITH:
            worth += best_shot(bot, shots, end, False, 0.0)
        elif continues:
            near = within(table, content, pool_of(table, content, task, sequel) & ~only(unit), end, sequel.reach)
            worth += _sequel_worth(bot, task, near)
        best = max(best, worth)
        if weighs:
            bot.scales.totals[move] += worth
    return best


@rule
def _best_sweep(bot: Bot, task: Task, moves: Moves, weighs: bool) -> float:
    """A move whose sequel acts on the pieces that it passes."""
    stride = kit.scratch(Stride)
    routes = bot.notes.work.routes
    rng = kit.scratch(Rng)
    stride_for(stride, bot.table, bot.content, task)
    find_routes(routes, bot.table, bot.content, stride, swept(bot.table, bot.content, task))
    here = staying(bot, stride.start, bot.plan.may_act)[1]
    best = 0.0
    for move in range(moves.size):
        if moves.actions[move].kind == Move.MOVE:
            end = moves.actions[move].target
            worth = _move_worth(bot, end, here, effect_of(bot.content, task).verb == Verb.DASH)
            worth += _sequel_worth(bot, task, most_passed(routes, end, rng))
            best = max(best, worth)
            if weighs:
                bot.scales.totals[move] += worth
    return best


@rule
def _move_worth(bot: Bot, end: int, here: float, dashes: bool) -> float:
    gain = staying(bot, end, bot.plan.may_act)[1] - here
    worth = gain * (_BEFORE_ADVANCING if bot.plan.may_advance else 1.0) + arriving(bot, end, dashes)
    return worth - load(bot) if dashes else worth


@rule
def _sequel_worth(bot: Bot, task: Task, group: int) -> float:
    sequel = bot.content.powers[task.power].effects[task.stage + 1]
    total = 0.0
    for piece in members(group):
        worth = effect_worth(bot, task.bearer, sequel.verb, sequel.amount, piece)
        total = total + worth if sequel.many == Many.EVERY else max(total, worth)
    return total


@rule
def _shove_worth(bot: Bot, task: Task, end: int) -> float:
    """A collision now or at the next step, a dropped crate, and getting the unit off an Objective."""
    table = bot.table
    content = bot.content
    unit = task.subject
    start = table.pieces[unit].hex
    crate = crate_of(table, content, unit)
    worth = 0.0 if crate == NONE else for_us(bot, unit, -objective_worth(bot, crate))
    if collides(table, content, unit, start, end):
        return worth + _collision_worth(bot, unit, end)
    for number in range(content.map.objectives):
        distance = content.map.distance[content.map.goals[number].hex].to
        if not content.map.goals[number].carried:
            worth += for_us(bot, unit, objective_worth(bot, number) / 6) * (
                int(distance[end] <= 1) - int(distance[start] <= 1)
            )
    best = 0.0
    distance = content.map.distance[table.pieces[task.bearer].hex].to
    if task.amount > 1 and distance[end] > distance[start]:
        for further in kit.each(content.map.hexes[end].neighbours):
            onward = distance[further] > distance[end] and not is_drone(table.occupant[further])
            if onward and collides(table, content, unit, end, further):
                best = max(best, _collision_worth(bot, unit, further))
    return worth + best + for_us(bot, unit, -0.1 * weight(bot, Feature.STATUSES))


@rule
def _collision_worth(bot: Bot, unit: int, end: int) -> float:
    rules = bot.content.rules
    other = bot.table.occupant[end]
    both = other != NONE and rules.collisions_hurt_both
    return harm(bot, unit, rules.collision_damage) + (harm(bot, other, rules.collision_damage) if both else 0.0)


@rule
def _charge_worth(bot: Bot, place: int) -> float:
    """A charge is best where enemies are, or will want to be. Holding it is worth a little."""
    table = bot.table
    content = bot.content
    callers = size(within(table, content, enemies(table, bot.mind.seat) & UNITS, place, 2))
    for number in range(content.map.objectives):
        if content.map.distance[place].to[content.map.goals[number].hex] <= 1:
            callers += 1
    return weight(bot, Feature.STATUSES) * (0.4 * callers - 0.3 * bot.mind.horizon)


@rule
def _post_worth(bot: Bot, task: Task, drone: int, place: int, anew: bool) -> float:
    """A drone on a hex: what its effects would reach, less the risk that it is shot for its VP."""
    table = bot.table
    content = bot.content
    owner = bot.table.pieces[drone].seat
    power = content.powers[table.pieces[drone].name]
    moving = content.powers[task.power]
    foes = enemies(table, owner)
    worth = 0.0
    exposed = False
    nearest = FAR
    for foe in members(foes & UNITS):
        enemy = table.pieces[foe]
        away = min(content.map.distance[enemy.hex].to[place], FAR)
        nearest = min(nearest, away)
        exposed |= (bot.notes.units[enemy.name].menace[away] > 0) & (enemy.time <= last_round(content))
    for at in range(power.size):
        effect = power.effects[at]
        if effect.moment != Moment.PLACED:
            group = foes
            if effect.verb == Verb.BLOCK:
                group = friends(table, owner) if exposed else 0
            covered = size(within(table, content, group & UNITS, place, max(effect.reach, 1)))
            worth += for_us(bot, drone, 0.5 * weight(bot, Feature.STATUSES) * covered)
        elif anew and moving.effects[task.stage].verb == Verb.PLACE_DRONE:
            victims = within(table, content, open_to_effects(table, content, owner), place, effect.reach)
            worth += _best_victim(bot, victims, effect.verb, effect.amount)
    if task.stage + 1 < moving.size and Verb.STRIKE <= moving.effects[task.stage + 1].verb <= Verb.STRIKE_UNIT:
        victims = within(table, content, enemies(table, task.seat) & UNITS, place, 1)
        worth += _best_victim(bot, victims, Verb.HURT, moving.effects[task.stage + 1].amount)
    spotting = 0.2 * weight(bot, Feature.STATUSES) if nearest <= 1 else 0.0
    risk = weight(bot, Feature.DRONE_RISK) * content.profiles[table.pieces[drone].name].vp if exposed else 0.0
    return worth + for_us(bot, drone, spotting + risk)


@inline_rule
def _best_victim(bot: Bot, group: int, verb: int, amount: int) -> float:
    best = 0.0
    for piece in members(group):
        best = max(best, effect_worth(bot, piece, verb, amount, piece))
    return best
