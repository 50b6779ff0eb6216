"""What a Command or a Response is worth, read from its effects."""

from evenhand import kit
from evenhand.kit import NONE, rule
from evenhand.kit.sets import members, only
from simulator.games.gundam_assemble.conditions import amount_of, context, grants_attack, upgrades_of
from simulator.games.gundam_assemble.details import allow_details
from simulator.games.gundam_assemble.effects import effect_of, eligible
from simulator.games.gundam_assemble.records import Seat, Task
from simulator.games.gundam_assemble.vocabulary import Many, Moment, Pool, Verb

from .choices import best_choice, has_sequel
from .mind import Bot, spare_moves
from .shots import HOPELESS, change_worth
from .worth import effect_worth, price


@rule
def power_worth(bot: Bot, mine: Seat, unit: int, power: int, subject: int) -> float:
    """What a power does at once, less its price."""
    table = bot.table
    content = bot.content
    task = kit.scratch(Task)
    task.seat = bot.mind.seat
    task.bearer = unit
    task.power = power
    worth = price(bot, unit, power)
    judged = False
    for stage in range(content.powers[power].size):
        task.stage = stage
        task.subject = subject
        effect = effect_of(content, task)
        if effect.moment == Moment.NOW and effect.pool != Pool.THE_SAME and not judged:
            task.pieces = eligible(table, content, task)
            task.amount = amount_of(table, content, unit, effect, context(table))
            if task.pieces and (task.amount or not effect.amount):
                worth += _group_worth(bot, mine, task)
        judged = has_sequel(bot, task)
    return worth


@rule
def _group_worth(bot: Bot, mine: Seat, task: Task) -> float:
    effect = effect_of(bot.content, task)
    if grants_attack(effect.verb):
        return _worth_on(bot, mine, task, task.bearer)
    total = 0.0
    best = 0.0 if effect.many == Many.UP_TO_ONE else HOPELESS
    picked = NONE
    for piece in members(task.pieces):
        worth = pick_worth(bot, mine, task, piece)
        total += worth
        if worth > best:
            best = worth
            picked = piece
    if picked != NONE and effect.many == Many.UP_TO_ONE:
        task.picked |= only(picked)
    return total if effect.many == Many.EVERY else best


@rule
def pick_worth(bot: Bot, mine: Seat, task: Task, piece: int) -> float:
    """An effect on one piece, with the power's later effects on "the same"."""
    power = bot.content.powers[task.power]
    later = kit.scratch(Task)
    worth = 0.0
    kit.copy_into(later, task)
    later.pieces = 0
    for stage in range(task.stage, power.size):
        if stage == task.stage or power.effects[stage].pool == Pool.THE_SAME:
            later.stage = stage
            later.amount = task.amount if stage == task.stage else power.effects[stage].amount
            worth += _worth_on(bot, mine, later, piece)
    return worth


@rule
def _worth_on(bot: Bot, mine: Seat, task: Task, piece: int) -> float:
    verb = effect_of(bot.content, task).verb
    if verb < Verb.REPEAT:
        return change_worth(bot, task.bearer, verb, task.amount, piece)
    if Verb.HURT <= verb < Verb.MOVE:
        return effect_worth(bot, task.bearer, verb, task.amount, piece)
    moves = spare_moves(bot)
    times = 1
    task.subject = piece
    allow_details(bot.table, bot.content, task, moves)
    if verb == Verb.STRIP or verb == Verb.STEAL_UPGRADE:
        times = min(task.amount, upgrades_of(bot.table.pieces[piece]))
    elif verb == Verb.ANY_UPGRADE:
        times = task.amount
    return times * best_choice(bot, mine, task, moves, False)
