"""The state and content of Assassins & Assets, as the compiled rules see them."""

from enum import IntEnum
from typing import Annotated

from evenhand.kit import Array, Byte, Long, Pile, Record, Short, Steps

MAX_PLAYERS = 6
MAX_ASSETS = 100  # in the deck
MAX_ASSASSINS = 300  # in the deck
MAX_NEWS = 32  # of those
MAX_METHODS = 60
EVERY_METHOD = -1  # as a set
MAX_ROW = 30  # one player's Assets, housed ones included
MAX_BASES = 8
MAX_STORED = 8  # in one base
MAX_EFFECTS = 2  # in one card's text, or one trigger
MAX_DEPTH = 8  # deeper cascades share a row of the report
MAX_TRIGGERS = 2 * MAX_ASSETS
# A whole wave of triggers can be pending, and under it Breaking News that drew more, before and after a reshuffle.
MAX_PENDING = MAX_TRIGGERS + (2 * MAX_NEWS + 2) * (MAX_EFFECTS + MAX_PLAYERS)


class Kind(IntEnum):
    ASSET = 0
    SURVEILLANCE = 1
    FATALITY = 2
    COUNTERSTRIKE = 3
    NEWS = 4
    BASE = 5
    VEHICLE = 6
    WEAPON = 7


class Move(IntEnum):
    """Up to `END_TURN`, the moves of a turn. The rest answer a pending step."""

    SURVEIL = 0
    STRIKE = 1
    USE = 2
    BUILD = 3
    STORE = 4
    SHELTER = 5
    TRADE = 6
    END_TURN = 7
    BENCH = 8
    COUNTER = 9
    SPEND = 10
    DRAW = 11
    STASH = 12
    ACTIVATE = 13
    DISCARD = 14
    LOSE = 15
    EXPOSE = 16
    CONCEAL = 17
    ELIMINATE = 18
    ABANDON = 19
    PASS = 20


class Phase(IntEnum):
    START = 0  # nothing has been played yet
    ATTACK = 1
    FORTIFY = 2
    TRADE_IN = 3
    REPLENISH = 4
    OVER = 5


class Task(IntEnum):
    """What a pending step does. Up to `CANCEL` these are the effects that a sheet can name.

    An effect's step befalls `seat`, `amount` more times, because of a `card` that belongs to `target`.
    """

    DRAW = 0
    DISCARD = 1
    DISCARD_RANDOM = 2
    STEAL = 3
    SHOW_HAND = 4
    EXPOSE = 5
    EXPOSE_RANDOM = 6
    CONCEAL = 7
    ELIMINATE = 8
    ENLIST = 9
    DESTROY_BASE = 10
    RAID = 11
    SKIP_TURN = 12
    END_ATTACK = 13
    FOIL = 14
    CANCEL = 15
    EFFECT = 16  # effect number `amount` of `seat`'s card, whose opponent is `target`, before its victims are known
    EXPOSURE_TRIGGER = 17
    ELIMINATION_TRIGGER = 18
    CASCADE = 19
    BENCH = 20
    WATCH = 21
    COUNTER = 22
    PAY = 23
    SPRING = 24
    BONUS = 25
    RECOVER = 26
    REFILL = 27
    TRIM = 28


class Who(IntEnum):
    YOU = 0
    OPPONENT = 1
    LEFT = 2
    RIGHT = 3
    RIVALS = 4
    EVERYONE = 5
    LEADER = 6
    WEAKEST = 7


class Counter(IntEnum):
    TURNS = 0
    FIRST_OUT = 1
    WAIT = 2
    CASCADES = 3
    WAVES = 4
    CHAINS = 5
    DEEPEST = 6
    TRIGGERS = 7
    RESHUFFLES = 8
    NEWS = 9
    SURVEILLANCE = 10
    AMBUSHES = 11
    AMBUSH_KILLS = 12
    ELIMINATED = 13
    COUNTERSTRIKES = 14
    SHELTERED = 15
    TRADE_INS = 16


class Breakdown(IntEnum):
    DEPTHS = 0
    FIRST_OUT = 1
    ATTACKED = 2
    KILLS = 3
    DRAWN = 4
    HELD_OVER = 5


class Cause(IntEnum):
    LAST_STANDING = 0
    ALL_FELL = 1
    FIRST_OUT = 2


class Effect(Record):
    task: Task
    who: Who
    amount: Short


class Script(Record):
    """What a card or a trigger does, in order."""

    size: Short
    effects: Annotated[Array[Effect], MAX_EFFECTS]


class Face(Record):
    """What is printed on a card."""

    methods: Long  # one bit for each way that a Fatality kills, or that an Asset can be killed
    kind: Kind
    fails: Byte  # times in 100
    cost: Byte
    layers: Byte  # 0 for a base that houses nobody
    stores: Byte
    takes_weapons: bool
    takes_vehicles: bool
    hand_bonus: Byte
    aimed: bool  # a Weapon whose player picks an opponent
    kill_row: Short  # in the report's table of eliminations
    script: Script  # on an Asset, its exposure trigger
    last_act: Script  # an Asset's elimination trigger
    storable: Short  # the set of kinds that a player may store in it from the hand


class Rules(Record):
    assets_each: int
    starting_hand: int
    hand_limit: int
    bonus_cards: Annotated[Array[int], MAX_PLAYERS]
    frontline: int
    ambush_draw: int
    max_turns: int
    play_direction: int  # 1 is clockwise
    trigger_direction: int
    breaking_news: bool
    same_turn_lock: bool
    ends_at_first_out: bool
    see_own_assets: bool
    reshuffle: bool
    news_returns: bool
    trade_after_playing: bool
    strict_phases: bool
    layers_return: bool
    rehousing: bool
    may_strip_when_locked: bool
    stripping_unlocks: bool
    stripping_locks: bool
    shelter_exposed: bool
    shelter_concealed: bool
    vehicles_spent: bool
    store_fatalities: bool
    replace_bases: bool
    counter_first: bool
    cascade_bonus: bool
    cascade_locks: bool
    optional_triggers: bool
    attacker_wins_draws: bool


class Content(Record):
    players: int
    rules: Rules
    first_assassin: int  # Assets are numbered first
    assets: Annotated[Pile, MAX_ASSETS]
    assassins: Annotated[Pile, MAX_ASSASSINS]  # with any Breaking News that is in play
    news: Annotated[Pile, MAX_NEWS]
    asset_slots: Annotated[Pile, 2 * MAX_ASSETS]  # the decks again, as `shuffle_new_deck` takes them
    assassin_slots: Annotated[Pile, 2 * MAX_ASSASSINS]
    cards: Annotated[Array[Face], MAX_ASSETS + MAX_ASSASSINS]


class Asset(Record):
    """What everyone can see of one Asset."""

    card: Short  # `NONE` until it has been exposed; after that everyone remembers it
    alive: bool
    exposed: bool
    housed: bool
    layers: Byte
    locked_in: Short  # the turn in which it cannot be attacked again
    exposed_in: int  # the cascade


class Base(Record):
    card: Short
    occupant: Short  # a slot of its owner's Assets, or `NONE`
    stored: Annotated[Pile, MAX_STORED]


class Place(Record):
    """What everyone can see of one player. An Asset keeps its slot for life, housed or not."""

    alive: int
    slots: int  # how many slots have ever been used
    bases: int
    hand_size: int
    skips: int
    out: int  # 0 while in the game; later to fall is higher
    assets: Annotated[Array[Asset], MAX_ROW]
    frontline: Annotated[Array[Base], MAX_BASES]
    shown: Annotated[Pile, MAX_ASSASSINS]  # cards that everyone knows to be in the hand


class Attack(Record):
    """The Surveillance being resolved."""

    card: int
    defender: int
    slot: int  # `NONE` once that Asset has been eliminated
    benched: bool
    fatality: int  # the benched card if everyone knows it, or else `NONE`
    foiled: bool
    kills: int


class Table(Record):
    turn: int
    active: int
    phase: Phase
    stopped: bool  # at the cap on turns
    standing: int  # players still in
    falls: int  # how many times players have gone out, alone or together
    first_fall: int  # the turn
    cascade: int  # this one's number
    wave: int
    deepest: int
    reshuffled_in: int  # the turn
    deck_size: int
    news_on_top: int  # Breaking News lies face up in the deck
    attack: Attack
    places: Annotated[Array[Place], MAX_PLAYERS]
    discards: Annotated[Pile, MAX_ASSASSINS]
    decommissioned: Annotated[Pile, MAX_ASSETS]
    pending: Annotated[Steps, MAX_PENDING]
    next_wave: Annotated[Steps, MAX_TRIGGERS]


class Roster(Record):
    """The card in each slot of one player's Assets."""

    cards: Annotated[Array[Short], MAX_ROW]


class Seat(Record):
    hand: Annotated[Pile, MAX_ASSASSINS]
    bench: int  # an Ambush's Fatality, or `NONE`
    roster: Roster  # the Assets that their owner knows, and `NONE` for the others


class Hidden(Record):
    deck: Annotated[Pile, 2 * MAX_ASSASSINS]
    asset_deck: Annotated[Pile, 2 * MAX_ASSETS]
    rosters: Annotated[Array[Roster], MAX_PLAYERS]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], MAX_PLAYERS]
    hidden: Hidden
