"""Gundam Assemble's state, and the limits on it.

A *piece* is a unit, a drone or a Garrison, and sets of pieces are bit sets. Everything with a name has a number: units
first, then Tactics cards, weapons, abilities and drones. `Content.profiles` and `Content.powers` are indexed by it.
"""

from enum import IntEnum
from typing import Annotated

from evenhand.kit import Array, Byte, Long, Pile, Record, Short
from evenhand.kit.hexes import HEXES

from .vocabulary import Moment

MAX_SQUAD = 5
MAX_GARRISONS = 40
MAX_OBJECTIVES = 12
MAX_PICKUPS = 64
MAX_BASES = 8
MAX_NAMES = 512
MAX_EFFECTS = 4
MAX_WEAPONS = 4
MAX_ABILITIES = 8
MAX_USED = MAX_WEAPONS + (MAX_ABILITIES + 1) * (MAX_EFFECTS + 1)  # each effect may grant another weapon
MAX_TRAITS = 62
MAX_DECK = 40
MAX_SQUADS = 16
MAX_AREAS = 32
MAX_RANGE = 12
MAX_AREA_REACH = 6
MAX_NESTED_ATTACKS = 8
MAX_TASKS = 256
MAX_TRIGGERS = 250  # in one activation; only powers that set each other off without end get near it
MAX_STOCK = 99  # of Energy, charges, or one kind of upgrade

SIDES = 2
BLUE, RED = 0, 1  # the seats
FIRST_DRONE = SIDES * MAX_SQUAD  # a unit's drone is this far after it
FIRST_GARRISON = 2 * FIRST_DRONE
MAX_PIECES = FIRST_GARRISON + MAX_GARRISONS
UNITS = (1 << FIRST_DRONE) - 1
DRONES = UNITS << FIRST_DRONE
GARRISONS = (1 << MAX_PIECES) - (1 << FIRST_GARRISON)
SHEER = 100  # a height that no move can climb
SIGHT_SPAN = 2 * MAX_RANGE + 1
AREA_SPAN = 2 * MAX_AREA_REACH + 1
FACES, FACINGS, ROUNDS = 10, 6, 10
SHIELD, STRENGTH, SPEED, UPGRADE_KINDS = 0, 1, 2, 3


class Move(IntEnum):
    """`target` is a hex, except where it says otherwise."""

    STACK = 0  # target: the unit's piece
    DEPLOY = 1
    ADVANCE = 2
    DASH = 3
    ATTACK = 4
    AREA_ATTACK = 5  # target: the pattern's hex times `FACINGS`, plus its facing
    ENERGIZE = 6
    RESCUE = 7
    COMMAND = 8
    RESPOND = 9
    DROP = 10
    END = 11
    PASS = 12
    PICK = 13
    MOVE = 14
    SHOVE = 15
    PLACE = 16
    GAIN = 17  # target, from here on: a kind of upgrade
    STRIP = 18
    TAKE = 19
    GIVE = 20


class Job(IntEnum):
    """The kinds of pending task."""

    ATTACK = 0
    EFFECT = 1
    DEFEAT = 2
    SETTLE = 3
    END = 4
    # The rest are decisions.
    STACK = 5
    DEPLOY = 6
    ADVANCE_OFF = 7
    ACT = 8
    RESPOND = 9
    PICK = 10
    DETAIL = 11


class Terrain(IntEnum):
    OFF_BOARD = 0
    OPEN = 1
    WATER = 2
    DEBRIS = 3
    MINOVSKY = 4
    IMPASSABLE = 5


class Token(IntEnum):
    NOTHING = 0
    ENERGY = 1
    UPGRADE = 2
    CACHE = 3


class Role(IntEnum):
    """One seat has each, so the other seat's share is what is left."""

    BLUE = 0
    FIRST = 1
    WON_ROLL = 2


class Cause(IntEnum):
    POINTS = 0
    TIE = 1


class Source(IntEnum):
    UNITS = 0
    GARRISONS = 1
    RESCUES = 2
    OBJECTIVES = 3
    DRONES = 4


class Counter(IntEnum):
    ATTACKS = 0
    CRITICALS = 1
    DEFEATS = 2
    CARDS_PLAYED = 3
    RESPONSES = 4
    CAPTURES = 5


class Breakdown(IntEnum):
    POINTS = 0
    WEAPON_USES = 1
    WEAPON_DAMAGE = 2
    WEAPON_TL = 3
    ABILITIES = 4
    CARDS = 5
    FIELDED = 6
    UNIT_POINTS = 7
    UNIT_FALLS = 8
    FIGHTS = 9
    FALLS = 10


class Piece(Record):
    name: Short
    seat: Byte
    hex: Short  # `NONE` in Reserve
    damage: Short
    time: Short  # its round on the Timeline, counted on through the Phases
    stacked: Short  # the lower is nearer the top of a stack
    energy: Byte
    charges: Byte
    upgrades: Annotated[Array[Byte], UPGRADE_KINDS]
    shields_off: Byte
    fractured: bool
    disarmed: bool
    slowed: bool


class Side(Record):
    """What everyone knows of one player."""

    squad: Short  # which named squad, or `NONE`
    pieces: Long
    score: int
    points: Annotated[Array[int], len(Source)]
    rescued: Short
    destroyed: Short
    hand_size: Short
    deck_size: Short
    played: Annotated[Pile, MAX_DECK]


class Objective(Record):
    hex: Short  # where a crate lies, if nobody carries it
    holder: Byte
    carrier: Byte


class Activation(Record):
    unit: Short
    advanced: bool
    acted: bool
    moves: Short
    triggers: Short
    carded: Annotated[Array[Byte], SIDES]  # 1 once a seat may play no more cards
    used: Annotated[Pile, MAX_USED]  # its Commands and weapons


class Attack(Record):
    attacker: Short
    weapon: Short
    aim: Short
    targets: Long
    damaged: Long
    dice: Short
    critical_from: Short
    rerolled: Short
    rolled: bool
    critical: bool
    repeated: bool
    faces: Annotated[Array[Short], FACES + 1]  # how many dice show each face
    accuracy: Annotated[Array[Short], MAX_PIECES]
    damage: Annotated[Array[Short], MAX_PIECES]


class Task(Record):
    """Something still to be done, or decided by `seat`."""

    job: Job
    seat: Short
    bearer: Short  # the piece whose power it is
    power: Short
    stage: Short  # which effect of the power, step of the attack, or moment to respond to
    subject: Short  # the piece that it is about
    amount: Short
    pieces: Long  # those to pick from or attack; for a Response, the abilities that have answered
    picked: Long  # those that this use of the power has picked


class Table(Record):
    over: bool
    round: Short
    last_actor: Short
    activations: Short
    stackings: Short
    present: Long  # the pieces on the board
    passed: Long  # those that the last move went next to
    sides: Annotated[Array[Side], SIDES]
    pieces: Annotated[Array[Piece], MAX_PIECES]
    objectives: Annotated[Array[Objective], MAX_OBJECTIVES]
    occupant: Annotated[Array[Byte], HEXES]
    tokens: Annotated[Array[Byte], HEXES]
    charges: Annotated[Array[Byte], HEXES]  # the set of seats with a charge there
    charges_laid: Short
    upgrades_found: Annotated[Array[Short], UPGRADE_KINDS]
    listeners: Annotated[Array[Long], len(Moment)]  # the pieces with an ongoing ability for each moment
    responders: Annotated[Array[Long], len(Moment)]  # those with a Response to it
    activation: Activation
    attacking: Short
    attacks: Annotated[Array[Attack], MAX_NESTED_ATTACKS]
    pending: Short
    tasks: Annotated[Array[Task], MAX_TASKS]


class Seat(Record):
    hand: Annotated[Pile, MAX_DECK]
    cards: Annotated[Pile, MAX_DECK]  # its whole deck list, in the sheet's order


class Hidden(Record):
    decks: Annotated[Array[Pile], SIDES, MAX_DECK]
    upgrades: Annotated[Array[Byte], HEXES]  # the kind of each face-down upgrade


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], SIDES]
    hidden: Hidden
