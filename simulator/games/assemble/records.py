"""Assemble!'s state and content, as the compiled rules see them."""

from enum import IntEnum
from typing import Annotated

from evenhand.kit import Array, Byte, Index, Long, Pile, Record, Short, Steps

MAX_PLAYERS = 4
MAX_HEROES = 200
MAX_DECK = 400
MAX_EFFECTS = 3  # on one Hero
MAX_DRAW = 3  # by one ability
MAX_TEAM = 20  # the longest game's team, part-way through an ability
MAX_TEAM_SCORES = 48
MAX_FACES = 512
MAX_TALLIES = 128
MAX_PAY = 16_384
NEARBY = 3  # prices so far either side of a count are read all at once

# The rows of `Content.changes` for each face: as it joins a team, as it leaves, and as a wild turns into it.
JOINS, LEAVES, TURNS = 0, MAX_FACES, 2 * MAX_FACES
NO_CHANGE = TURNS  # the first face is as it is printed


class Move(IntEnum):
    OFFER = 0
    RECRUIT = 1
    UNO = 2
    DISCARD = 3
    SALVAGE = 4
    PASS = 5


class Phase(IntEnum):
    OFFER = 0
    RECRUIT = 1
    OVER = 2


class Ability(IntEnum):
    """What a pending step does. `DISCARD` is the second half of `REDRAW` and `SALVAGE`."""

    TAKE_TOKEN = 0
    REDRAW = 1
    SALVAGE = 2
    REVEAL = 3
    DISCARD = 4


class Special(IntEnum):
    MULTIPLY = 0
    COPY_BEST = 1
    IGNORE_PENALTIES = 2
    MULTIPLY_TEAM = 3


class Combine(IntEnum):
    """How several tallies make one count."""

    ALONE = 0
    SETS = 1
    DIFFERENT = 2
    LARGEST = 3


class Against(IntEnum):
    """Whose team a clause looks at besides its own."""

    NOBODY = 0
    MOST = 1
    FEWEST = 2
    LEFT = 3
    RIGHT = 4


class Tiebreak(IntEnum):
    DIFFERENT = 0
    EXACTLY_ONCE = 1
    NONE = 2


class Counter(IntEnum):
    UNO_TAKEN = 0
    TOKEN_MOVES = 1
    OFFERS_TAKEN_BACK = 2
    ABILITIES_USED = 3


class Breakdown(IntEnum):
    UNO_BY_ROUND = 0
    UNO_BY_SEAT = 1
    POINTS_BY_SOURCE = 2
    TEAM_SCORES = 3


class PointsFrom(IntEnum):
    HERO_SCORES = 0
    TEAM_SCORES = 1
    SPECIAL_EFFECTS = 2


class Count(Record):
    """Something countable on a team: tallies `first` to `last`, combined."""

    combine: Combine
    first: Index
    last: Index
    short: bool  # simply the lesser of `first` and `last`: one tally, or sets of two


class Condition(Record):
    applies: bool
    count: Count
    low: Short
    high: Short


class Clause(Record):
    """A Hero Score or Team Score effect. For a count of *n* it pays `prices.pay[zero + n]`.

    Against rivals, *n* is the lead over the best of them, who is taken to have at least `floor`.
    """

    count: Count
    against: Against
    floor: Short
    zero: int
    least: Short  # the counts that have a price
    most: Short
    condition: Condition


class SpecialEffect(Record):
    kind: Special
    amount: Short
    heroes: Count
    team_scores: Long  # one bit for each Team Score that it multiplies
    condition: Condition


class AbilityEffect(Record):
    kind: Ability
    amount: Short


class Hero(Record):
    public: bool
    wins_ties: bool
    copies: Short
    first_wild: Short  # its wilds can become faces `first_wild` to `first_wild + wild_faces - 1`
    wild_faces: Short
    clause_count: Byte
    special_count: Byte
    ability_count: Byte
    clauses: Annotated[Array[Clause], MAX_EFFECTS]
    specials: Annotated[Array[SpecialEffect], MAX_EFFECTS]
    abilities: Annotated[Array[AbilityEffect], MAX_EFFECTS]


class Face(Record):
    """What a Hero adds to each tally. Face *n* is Hero *n* as printed; later ones have their wilds chosen."""

    tallies: Annotated[Array[Short], MAX_TALLIES]
    hero: Index


class Gist(Record):
    """What scoring needs of a face or a Team Score, small enough to stay in the processor's cache.

    Most are *simple*: they have one clause at most, with no `if`, about one tally that no Hero adds more than `NEARBY`
    to. The other fields are then that clause's.
    """

    hero: Index
    is_wild: bool
    specials: Byte
    is_simple: bool
    tally: Index  # of the team itself, so the one that stays at 0 if the clause is about a neighbour's
    zero: Index
    against: Against
    rivals_tally: Index
    floor: Short


class TeamScore(Record):
    clause: Clause
    members: Index  # the tally of its insignia
    least_members: Short
    per_hero: bool


class Prices(Record):
    """What flat points and clauses pay. Bots score teams with prices of their own that look ahead."""

    points: Annotated[Array[int], MAX_HEROES]
    pay: Annotated[Array[int], MAX_PAY + 2 * NEARBY + 2]


class Rules(Record):
    rounds: int
    starting_hand: int
    row_size: int
    seat_bonus: Annotated[Array[int], MAX_PLAYERS]
    uno: bool
    uno_points: int
    token_passes: bool
    uno_once_a_round: bool
    holder_may_take_uno: bool
    uno_in_last_round: bool
    reshuffle: bool
    direction: Annotated[Array[int], 2]  # in even rounds and in odd ones: 1 is clockwise
    take_back_offer: bool
    offer_recruits: bool
    offer_public: bool
    public_when_drawn: bool
    remember_picks: bool
    negative_totals: bool
    tiebreak: Tiebreak
    later_seat_wins: bool


class Content(Record):
    players: int
    rules: Rules
    deck: Annotated[Pile, MAX_DECK]
    slots: Annotated[Pile, MAX_DECK]  # the deck again, as `shuffle_new_deck` takes it
    printed_insignias: Count
    tally_count: int
    team_score_count: int
    team_scores: Annotated[Array[TeamScore], MAX_TEAM_SCORES]
    heroes: Annotated[Array[Hero], MAX_HEROES]
    faces: Annotated[Array[Face], MAX_FACES]
    prices: Prices
    rivals: Annotated[Array[Array[Index]], MAX_PLAYERS, MAX_PLAYERS - 1]  # from each seat's left; the last is repeated
    face_gists: Annotated[Array[Gist], MAX_FACES]
    team_gists: Annotated[Array[Gist], MAX_TEAM_SCORES]
    changes: Annotated[Array[Array[Byte]], 3 * MAX_FACES, MAX_TALLIES]  # to a team's tallies


class Team(Record):
    """Some Heroes, with running tallies of all that the deck's effects count."""

    tallies: Annotated[Array[Short], MAX_TALLIES]
    faces: Annotated[Pile, MAX_TEAM]
    wilds: int
    specials: int


class Teams(Record):
    seats: Annotated[Array[Team], MAX_PLAYERS]


class Place(Record):
    """What everyone can see of one player."""

    face_up: Annotated[Pile, MAX_TEAM]
    locked: Annotated[Pile, MAX_TEAM]  # recruits, under the house rule that they cannot be offered
    hand_size: int
    last_offer: int
    unos: int


class Table(Record):
    round: int
    phase: Phase
    turn: int  # how many have offered, or recruited, this round
    recruiter: int
    token: int
    token_taken: bool
    uno_taken: bool
    reshuffled: bool
    row: Annotated[Pile, MAX_PLAYERS + 6 + MAX_PLAYERS * MAX_EFFECTS * MAX_DRAW]
    places: Annotated[Array[Place], MAX_PLAYERS]
    known: Teams  # the Heroes that each player is known to have
    pending: Annotated[Steps, MAX_EFFECTS + MAX_DRAW]
    ability_uses: Annotated[Array[Byte], MAX_HEROES]
    discards: Annotated[Pile, MAX_DECK]


class Seat(Record):
    hand: Annotated[Pile, MAX_TEAM]
    team: Team  # the hand, and the Heroes in the player's place
    offer: int  # secret until all have offered


class Hidden(Record):
    deck: Annotated[Pile, MAX_DECK]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], MAX_PLAYERS]
    hidden: Hidden
