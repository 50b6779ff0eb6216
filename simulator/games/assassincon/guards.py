"""Calling Guards: which call is heard, how it turns out, and who is paid."""

from evenhand import kit
from evenhand.kit import NONE, World, inline_rule, rule

from .records import COLOURS, Breakdown, Content, Counter, Phase, Seat, State, Table, Verdict
from .ring import now
from .rounds import bank, end_round
from .words import tell


@inline_rule
def may_call(table: Table, content: Content, seat: int) -> bool:
    return content.rules.guards and table.places[seat].active and (table.turn > 0 or content.rules.first_turn_calls)


@inline_rule
def reveal_calls(game: State, content: Content) -> int:
    """Make this Planning Phase's calls public, and count them."""
    calls = 0
    for seat in range(content.players):
        game.table.places[seat].call = game.seats[seat].call
        if game.seats[seat].call != NONE:
            calls += 1
    return calls


@rule
def pick_call(game: State, content: Content, world: World, calls: int) -> None:
    """Hear a lone call. Of several, the Lead or chance picks one: going by seat would favour a seat."""
    table = game.table
    kit.count(world, Counter.CLASHES, calls > 1)
    if calls > 1 and content.rules.lead_picks_call:
        table.phase = Phase.HEARING
        game.hidden.asked = table.lead
        return
    skip = kit.below(world.dice, calls) if calls > 1 else 0
    for seat in range(content.players):
        if table.places[seat].call != NONE:
            skip -= 1
        if skip < 0:
            hear_call(game, content, world, seat)
            return


@inline_rule
def judge(table: Table, caller: int, named: int) -> int:
    """The verdict on a call, given the seat whose colour it names (`NONE` for a Dummy)."""
    if named == table.places[caller].pursuer:
        return Verdict.RIGHT.value
    return Verdict.WRONG.value if named == NONE or table.places[named].active else Verdict.BLUFFED.value


@inline_rule
def reward(table: Table, content: Content, caller: int, named: int, verdict: int, seat: int) -> int:
    """What a call pays a seat. Bots ask this often, so whom it pays is tested without a branch."""
    rules = content.rules
    if verdict == Verdict.RIGHT:
        return (rules.right_call_points + table.places[named].round_points) * (seat == caller)
    if verdict == Verdict.BLUFFED:
        return rules.bluff_points * (seat == named)
    paid = (seat != caller) & (table.places[seat].active | rules.eliminated_are_paid)
    return rules.wrong_call_points * paid


@inline_rule
def keeps_round_points(content: Content, named: int, verdict: int, seat: int) -> bool:
    caught = (verdict == Verdict.RIGHT) & (seat == named) & content.rules.right_call_takes
    return content.rules.points_survive_calls & (not caught)


@rule
def hear_call(game: State, content: Content, world: World, caller: int) -> None:
    table = game.table
    colour = table.places[caller].call
    named = NONE
    for seat in range(content.players):
        if game.seats[seat].colour == colour:
            named = seat
    verdict = judge(table, caller, named)
    record_call(game, content, world, caller, named, verdict)
    for seat in range(content.players):
        bank(game, content, world, seat, verdict, reward(table, content, caller, named, verdict, seat))
    for seat in range(content.players):
        if not keeps_round_points(content, named, verdict, seat):
            table.places[seat].round_points = 0
    end_round(game, content, world, verdict)


@inline_rule
def count_suspects(table: Table, mine: Seat, content: Content, seat: int) -> int:
    """How many colours a blind guess would choose from: those on the board that the seat has not been shown."""
    if mine.seen[table.places[seat].pursuer] != NONE:
        return 1
    suspects = 0
    for colour in range(COLOURS):
        suspects += now(table).pawns[colour].on_board
    for other in range(content.players):
        if mine.seen[other] != NONE and (table.places[other].active or content.rules.eliminated_pawns_stay):
            suspects -= 1
    return suspects


@inline_rule
def record_call(game: State, content: Content, world: World, caller: int, named: int, verdict: int) -> None:
    colour = game.table.places[caller].call
    row = count_suspects(game.table, game.seats[caller], content, caller) - 1
    kit.count(world, Counter.CALLS)
    kit.count_at(world, Breakdown.CALLS_BY_SUSPECTS, row)
    if verdict == Verdict.RIGHT:
        kit.count(world, Counter.RIGHT_CALLS)
        kit.count_at(world, Breakdown.RIGHT_BY_SUSPECTS, row)
        tell("{seat} is right: {colour} is their Pursuer, {other}.", caller, colour, named)
    elif verdict == Verdict.BLUFFED:
        kit.count(world, Counter.BLUFFED_CALLS)
        tell("{seat} is fooled: {colour} is {other}, who was eliminated.", caller, colour, named)
    elif named == NONE:
        tell("{seat} is wrong: {colour} is a Dummy.", caller, colour)
    else:
        tell("{seat} is wrong: {colour} is {other}, who is not their Pursuer.", caller, colour, named)
