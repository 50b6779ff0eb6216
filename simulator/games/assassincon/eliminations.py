"""The Elimination Phase."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, rule

from .records import Attempt, Breakdown, Content, Counter, Phase, State, Table
from .ring import clockwise, in_reach, now, pass_on_targets
from .rounds import end_turn
from .words import tell


@inline_rule
def start_eliminations(game: State, content: Content, world: World) -> None:
    table = game.table
    table.phase = Phase.ELIMINATION
    for seat in range(content.players):
        if table.places[seat].active:
            table.hunts[table.places[seat].hunt].until = table.turn
            kit.count_at(world, Breakdown.TURNS_IN, now(table).pawns[game.seats[seat].colour].room)
    go_round(game, content, world, 0)


@inline_rule
def turn_order(table: Table, content: Content, seat: int) -> int:
    """How many seats decide before this one."""
    return clockwise(seat, content.players - table.lead, content.players)


@inline_rule
def can_strike(game: State, content: Content, seat: int) -> bool:
    place = game.table.places[seat]
    if place.target == NONE or not (place.active or content.rules.dying_strikes):
        return False
    return in_reach(now(game.table), content, game.seats[seat].colour, game.seats[place.target].colour)


@rule
def go_round(game: State, content: Content, world: World, decided: int) -> None:
    """Carry on clockwise from the Lead, as far as the next player who can strike or else the end of the turn."""
    table = game.table
    slip_rate = content.rules.slip_rate
    for order in range(decided, content.players):
        seat = clockwise(table.lead, order, content.players)
        if can_strike(game, content, seat):
            kit.count(world, Counter.CHANCES)
            game.hidden.asked = seat
            return
        if slip_rate > 0 and table.places[seat].active and kit.happens(world.dice, slip_rate):
            attack(game, content, world, seat, Attempt.SLIP)
    if not content.rules.strikes_in_order:
        for seat in range(content.players):
            if game.seats[seat].attempt != Attempt.NOT_MADE:
                resolve(game, content, world, seat)
    pass_on_targets(game, content)
    end_turn(game, content, world)


@inline_rule
def attack(game: State, content: Content, world: World, seat: int, attempt: Attempt) -> None:
    game.seats[seat].attempt = attempt
    if content.rules.strikes_in_order:
        resolve(game, content, world, seat)


@rule
def resolve(game: State, content: Content, world: World, seat: int) -> None:
    """The attacker shows their colour to their Target, and one of the two is out."""
    table = game.table
    mine = game.seats[seat]
    place = table.places[seat]
    victim = game.seats[place.target]
    victim.seen[seat] = mine.colour
    table.hunts[place.hunt].attempt = mine.attempt
    if mine.attempt == Attempt.KILL:
        here, there = now(table).pawns[mine.colour].room, now(table).pawns[victim.colour].room
        place.round_points += content.rules.kill_points
        eliminate(table, place.target)
        record_kill(world, here, there)
        tell("{seat} eliminates {other} ({colour}) in {room}.", seat, victim.colour, place.target, there)
    else:
        eliminate(table, seat)
        kit.count(world, Counter.SLIPS)
        tell("{seat} attacks {other}, who is out of reach, and is eliminated instead.", seat, other=place.target)
    mine.attempt = Attempt.NOT_MADE


@inline_rule
def eliminate(table: Table, seat: int) -> None:
    table.remaining -= table.places[seat].active  # a player can slip and be struck in one phase
    table.places[seat].active = False


@inline_rule
def record_kill(world: World, here: int, there: int) -> None:
    kit.count(world, Counter.KILLS)
    kit.count(world, Counter.DISTANT_KILLS, here != there)
    kit.count_at(world, Breakdown.KILLS_FROM, here)
    kit.count_at(world, Breakdown.KILLS_IN, there)
