"""A turn's decisions, and its Planning and Movement Phases."""

from evenhand import kit
from evenhand.kit import NONE, Action, Moves, World, allow, inline_rule, rule, say

from .eliminations import attack, go_round, start_eliminations, turn_order
from .guards import hear_call, may_call, pick_call, reveal_calls
from .records import COLOURS, LETTERS, Attempt, Content, Move, Phase, Seat, State, Table
from .ring import now
from .rounds import next_planner
from .words import tell


@inline_rule
def to_move(game: State) -> int:
    return NONE if game.table.phase == Phase.OVER else game.hidden.asked


@inline_rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    if table.phase == Phase.PLANNING:
        pawns = now(table).pawns
        for letter in range(LETTERS):
            if pawns[mine.colour].cards[letter]:
                allow(moves, Move.PLAY, target=letter)
        if may_call(table, content, seat):
            for other in range(COLOURS - 1):
                colour = other + (other >= mine.colour)  # every colour but one's own
                if pawns[colour].on_board:
                    allow(moves, Move.CALL, target=colour)
    elif table.phase == Phase.HEARING:
        for caller in range(content.players):
            if table.places[caller].call != NONE:
                allow(moves, Move.HEAR, target=caller)
    else:
        allow(moves, Move.STRIKE)
        allow(moves, Move.HOLD)


@inline_rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    mine = game.seats[seat]
    if table.phase == Phase.PLANNING:
        mine.letter = action.target if action.kind == Move.PLAY else NONE
        mine.call = action.target if action.kind == Move.CALL else NONE
        game.hidden.asked = next_planner(table, content, seat + 1)
        if game.hidden.asked == NONE:
            end_planning(game, content, world)
    elif table.phase == Phase.HEARING:
        hear_call(game, content, world, action.target)
    else:
        if action.kind == Move.STRIKE:
            attack(game, content, world, seat, Attempt.KILL)
        go_round(game, content, world, turn_order(table, content, seat) + 1)


@rule
def end_planning(game: State, content: Content, world: World) -> None:
    calls = reveal_calls(game, content)
    if calls:
        pick_call(game, content, world, calls)
    else:
        move_pawns(game, content)
        start_eliminations(game, content, world)


@inline_rule
def move_pawns(game: State, content: Content) -> None:
    """Cards are recorded by colour alone, which is what shuffling them together is for."""
    table = game.table
    kit.copy_into(table.trail[table.turn + 1], now(table))
    table.turn += 1
    say("Turn {number}'s cards are revealed.", number=table.turn)
    for seat in range(content.players):
        mine = game.seats[seat]
        if mine.letter != NONE:
            move_pawn(table, content, mine.colour, mine.letter)
            mine.letter = NONE
    for spare in range(content.dummies):
        dummy = game.hidden.dummies[spare]
        move_pawn(table, content, dummy.colour, kit.draw(dummy.deck))
    kit.show_board()


@inline_rule
def move_pawn(table: Table, content: Content, colour: int, letter: int) -> None:
    pawn = now(table).pawns[colour]
    room = content.rooms[pawn.room].moves[letter]
    if room == pawn.room:
        tell("{colour} plays {letter} and stays in {room}.", colour=colour, room=room, letter=letter)
    else:
        tell("{colour} plays {letter} and moves to {room}.", colour=colour, room=room, letter=letter)
    pawn.room = room
    pawn.letter = letter
    pawn.cards[letter] -= 1
