"""AssassinCon's state and content, as the compiled rules see them."""

from enum import IntEnum
from typing import Annotated

from evenhand.kit import Array, Byte, Pile, Record

COLOURS = 6  # and so the most players
FEWEST_PLAYERS = 4
LETTERS = 3
MAX_ROOMS = 32
MAX_OF_A_LETTER = 12
MAX_TURNS = LETTERS * MAX_OF_A_LETTER
MAX_HUNTS = 2 * COLOURS  # one for each player, and at most one more for each elimination


class Move(IntEnum):
    """An action's `target` is the letter played, the colour named, or the seat whose call is heard."""

    PLAY = 0
    CALL = 1
    HEAR = 2
    STRIKE = 3
    HOLD = 4


class Phase(IntEnum):
    PLANNING = 0
    HEARING = 1  # the Lead chooses among simultaneous calls
    ELIMINATION = 2
    OVER = 3


class Attempt(IntEnum):
    NOT_MADE = 0
    KILL = 1
    SLIP = 2


class Verdict(IntEnum):
    """How a call turns out. A bluffed call names an eliminated player's colour."""

    RIGHT = 0
    BLUFFED = 1
    WRONG = 2


class Ending(IntEnum):
    """Why a round ended. The first three are the verdicts."""

    RIGHT_CALL = 0
    BLUFFED_CALL = 1
    WRONG_CALL = 2
    FEW_LEFT = 3
    NO_CARDS = 4
    SCORE_REACHED = 5


class PointsFrom(IntEnum):
    """Where banked points came from. The first three are the verdicts."""

    RIGHT_CALLS = 0
    BLUFFS = 1
    WRONG_CALLS = 2
    KILLS = 3


class Role(IntEnum):
    FIRST_LEAD = 0


class Counter(IntEnum):
    ROUNDS = 0
    TURNS = 1
    OVERTIME = 2
    CHANCES = 3
    KILLS = 4
    DISTANT_KILLS = 5
    SLIPS = 6
    CALLS = 7
    RIGHT_CALLS = 8
    BLUFFED_CALLS = 9
    CLASHES = 10
    POINTS = 11
    CALL_POINTS = 12
    KILL_POINTS = 13


class Breakdown(IntEnum):
    KILLS_IN = 0
    KILLS_FROM = 1
    TURNS_IN = 2
    STARTS = 3
    POINTS_BY_START = 4
    POINTS_BY_SOURCE = 5
    ENDINGS = 6
    CALLS_BY_SUSPECTS = 7
    RIGHT_BY_SUSPECTS = 8


class Pawn(Record):
    """A colour as everyone sees it. Played cards are shown by colour, so what is left of each deck is public."""

    on_board: bool
    room: Byte
    letter: Byte  # the card that brought it here
    cards: Annotated[Array[Byte], LETTERS]


class Scene(Record):
    pawns: Annotated[Array[Pawn], COLOURS]


class Hunt(Record):
    """One seat's pursuit of another. It covers the turns after `since`, up to and including `until`."""

    pursuer: Byte
    target: Byte
    since: Byte
    until: Byte
    attempt: Attempt  # made in turn `until`


class Place(Record):
    """What lies in front of a player. `target` and `pursuer` are seats, and stand until an Elimination Phase ends."""

    active: bool
    target: Byte
    pursuer: Byte
    hunt: Byte
    call: Byte  # the colour named, once calls are out
    round_points: int
    banked: int
    earned: Annotated[Array[int], len(PointsFrom)]


class Table(Record):
    round: int
    turn: int  # moves made this round
    phase: Phase
    ending: Ending  # of the last round
    lead: int
    remaining: int
    overtime: bool
    hunt_count: int
    places: Annotated[Array[Place], COLOURS]
    hunts: Annotated[Array[Hunt], MAX_HUNTS]
    trail: Annotated[Array[Scene], MAX_TURNS + 1]  # the board as the round began, and after each move


class Seat(Record):
    """`letter`, `call` and `attempt` are choices that are not yet revealed."""

    colour: Byte
    seen: Annotated[Array[Byte], COLOURS]  # each seat's colour, or `NONE` if this seat has not been shown it
    letter: Byte
    call: Byte
    attempt: Attempt


class Dummy(Record):
    colour: Byte
    deck: Annotated[Pile, MAX_TURNS]


class Hidden(Record):
    asked: int  # being asked whether to strike gives away that one could
    dummies: Annotated[Array[Dummy], COLOURS - FEWEST_PLAYERS]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], COLOURS]
    hidden: Hidden


class Six(Record):
    """Room to shuffle the six colours, or the six starred rooms."""

    pile: Annotated[Pile, COLOURS]


class Rules(Record):
    """The settings of the same names."""

    winning_score: int
    win_by: int
    kill_points: int
    right_call_points: int
    bluff_points: int
    wrong_call_points: int
    last_standing: int
    max_rounds: int
    slip_rate: float
    guards: bool
    open_colours: bool
    direction_flips: bool
    lead_passes: bool
    eliminated_pawns_stay: bool
    dummies_count: bool
    win_at_once: bool
    right_call_takes: bool
    points_survive_calls: bool
    eliminated_are_paid: bool
    first_turn_calls: bool
    lead_picks_call: bool
    dying_strikes: bool
    strikes_in_order: bool


class Room(Record):
    star: Byte  # which of the starred rooms this is, if it is one
    moves: Annotated[Array[Byte], LETTERS]
    reaches: Annotated[Array[Byte], MAX_ROOMS]  # 1 for itself, and the rooms that it covers


class Content(Record):
    players: int
    dummies: int
    room_count: int
    rules: Rules
    hand: Annotated[Array[Byte], LETTERS]
    deck: Annotated[Pile, MAX_TURNS]  # one colour's Movement cards
    stars: Annotated[Pile, COLOURS]
    rooms: Annotated[Array[Room], MAX_ROOMS]
