"""Weighing the moves of an activation. Each counts the best that the unit could still do after it."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, rule
from evenhand.kit.sets import has
from simulator.games.gundam_assemble.activation import allow_advance
from simulator.games.gundam_assemble.movement import Stride, advance_hexes, allow_moves, set_out
from simulator.games.gundam_assemble.records import ROUNDS, Move, Seat
from simulator.games.gundam_assemble.vocabulary import Moment, Verb

from .ground import arriving, load, staying, survey
from .mind import Bot, Feature, spare_moves, weight
from .powers import power_worth
from .shots import HOPELESS, attack_worth
from .worth import price


@rule
def weigh_actions(bot: Bot, mine: Seat, unit: int, moves: Moves) -> None:
    survey(bot, mine, unit)
    plan = bot.plan
    totals = bot.scales.totals
    start = bot.table.pieces[unit].hex
    here = staying(bot, start, False)[0]
    must_leave = bot.content.map.hexes[start].base != NONE and moves.actions[0].kind == Move.ADVANCE
    afterwards = HOPELESS if must_leave else here
    best = NONE
    usual = here
    first_command = moves.size
    for move in range(moves.size):  # Advances come first
        action = moves.actions[move]
        worth = 0.0
        match action.kind:
            case Move.ADVANCE:
                found = arriving(bot, action.target, False)
                (rest, onward) = staying(bot, action.target, plan.may_act)
                worth = found + onward
                afterwards = max(afterwards, found + rest)
            case Move.DASH:
                worth = plan.dash_cost + arriving(bot, action.target, True) + staying(bot, action.target, False)[0]
            case Move.ENERGIZE:
                worth = plan.energize + afterwards
            case Move.RESCUE:
                worth = plan.rescue + afterwards
            case Move.ATTACK | Move.AREA_ATTACK:
                worth = attack_worth(bot, unit, action, bot.content.powers[action.card].tl, NONE)
                worth += price(bot, unit, action.card) + afterwards
            case Move.END:
                worth = here
            case Move.DROP:
                worth = here - load(bot) + weight(bot, Feature.TIME) * ROUNDS  # bots never hand a crate over
            case _:
                first_command = min(first_command, move)
                continue
        totals[move] = worth
        better = (best == NONE) | (worth > usual)
        best = move if better else best
        usual = worth if better else usual
    _weigh_commands(bot, mine, unit, moves, first_command, best, usual)


@rule
def _weigh_commands(bot: Bot, mine: Seat, unit: int, moves: Moves, first: int, best: int, usual: float) -> None:
    """A Command leaves the rest of the activation open, so it is worth the best other move, plus what it adds."""
    intended = moves.actions[max(best, 0)]
    for move in range(first, moves.size):
        if moves.actions[move].kind == Move.COMMAND:
            command = moves.actions[move].card
            power = bot.content.powers[command]
            gain = 0.0
            waits = intended.kind == Move.ADVANCE and Verb.PLACE_DRONE <= power.effects[0].verb <= Verb.LAY_CHARGES
            if not waits:  # things are placed once the unit has got to where it is going
                gain = power_worth(bot, mine, unit, command, unit) + _boost_worth(bot, unit, command, intended)
                gain += _stride_worth(bot, unit, command, usual) if has(power.moments, Moment.ALWAYS) else 0.0
            # One that adds next to nothing is kept, since each can be used only once in an activation.
            bot.scales.totals[move] = usual + gain + 0.05 * weight(bot, Feature.TIME)


@rule
def _boost_worth(bot: Bot, unit: int, command: int, intended: Action) -> float:
    if intended.kind != Move.ATTACK and intended.kind != Move.AREA_ATTACK:
        return 0.0
    if bot.content.powers[command].moments >> Moment.DECLARING == 0:
        return 0.0
    if bot.content.powers[command].is_card and bot.content.powers[intended.card].is_card:
        return 0.0
    return attack_worth(bot, unit, intended, 0, command) - attack_worth(bot, unit, intended, 0, NONE)


@rule
def _stride_worth(bot: Bot, unit: int, command: int, usual: float) -> float:
    """What Speed and Hover would add to the Advance. Any other lasting gift is worth about a status."""
    table = bot.table
    content = bot.content
    stride = kit.scratch(Stride)
    moves = spare_moves(bot)
    power = content.powers[command]
    hexes = advance_hexes(table, content, unit)
    hovers = False
    gain = 0.0
    for at in range(power.size):
        effect = power.effects[at]
        if effect.verb == Verb.SPEED:
            hexes += effect.amount
        hovers |= effect.verb == Verb.HOVER
        if Verb.SPEED < effect.verb < Verb.DICE and bot.plan.may_act:
            gain += weight(bot, Feature.STATUSES)
    best = usual
    if bot.plan.may_advance:
        set_out(stride, table, content, unit, table.pieces[unit].hex, hexes, False)
        stride.hovers |= hovers
        allow_moves(table, content, stride, moves, Move.ADVANCE)
        for move in range(moves.size):
            end = moves.actions[move].target
            best = max(best, arriving(bot, end, False) + staying(bot, end, bot.plan.may_act)[1])
    return gain + best - usual


@rule
def weigh_deployments(bot: Bot, mine: Seat, unit: int, moves: Moves) -> None:
    """A Base is as good as the best hex that the unit can Advance to from it."""
    survey(bot, mine, unit)
    for move in range(moves.size):
        if moves.actions[move].kind == Move.DEPLOY:
            ends = spare_moves(bot)
            best = HOPELESS
            allow_advance(bot.table, bot.content, unit, moves.actions[move].target, ends)
            for at in range(ends.size):
                end = ends.actions[at].target
                best = max(best, arriving(bot, end, False) + staying(bot, end, False)[0])
            bot.scales.totals[move] = best
