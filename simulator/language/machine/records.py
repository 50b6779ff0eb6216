"""The interpreter's records. Each has room for the largest game, and only the part that a game uses is touched.

Cards are numbered one by one, with the copies of a kind side by side. A seat never learns these numbers.
"""

from typing import Annotated

from simulator.kit import Array, Byte, Long, Pile, Record, Short, World
from simulator.kit.events import MAX_SEATS
from simulator.kit.moves import MAX_MOVES, MAX_SITES
from simulator.kit.sights import Sight
from simulator.language.limits import (
    MAX_CARD_COUNTERS,
    MAX_COPIES,
    MAX_INSTRUCTIONS,
    MAX_KINDS,
    MAX_PILES,
    MAX_SECRET_PICKS,
    MAX_TIEBREAKS,
)
from simulator.language.machine.cues import MAX_APPRAISALS, Cues

BITS = 64  # cards in each word of a set
CELLS = 1_280
SET_WORDS = 4_096
FIXED_SET_WORDS = 16_384
MARKS = 8_192
TABLE_ENTRIES = 32_000
LIVE_ENTRIES = 16_000
GROUPS = 12
STACK = 1_024
LAYERS = 63
TALLY = 4_096

EVERYONE = MAX_SEATS  # stands beside the seats, and knows what all of them know
FACE_UP = 2 ** (EVERYONE + 1) - 1
BOX = 0  # the pile in which all cards start
FACE = 0  # in a game with dice, the mark that holds what a die shows

# The first cells are registers. Then come those that the interpreter itself uses.
REGISTERS = 200
ACTOR, CARD, TARGET, AMOUNT, THIS, RESULT = range(REGISTERS, REGISTERS + 6)  # for calls
CHOSEN_CARD, CHOSEN_NUMBER, CHOSEN_SECOND, IMAGINED = range(RESULT + 1, RESULT + 5)
SCORES = IMAGINED + 1  # for each way of finding the winner, a cell for each seat
TRYING = SCORES + MAX_TIEBREAKS * MAX_SEATS  # from here on, everyone knows them
ACTIVE, DIRECTION, OUT, WINNERS, CAUSE, ROUND, ALL_TURNS, TURNS = range(TRYING + 1, TRYING + 9)
FIRST_FREE_CELL = TURNS + MAX_SEATS

# Breakdowns. The last two are for `check`: the kinds that came into play and, from there on, the sentences that ran.
POINTS_BY_CARD, POINTS_BY_LINE, OPTIONS_TAKEN, TURNS_BY_SEAT, OPTIONS_PASSED, NUMBERS_CHOSEN = range(6)
LEFT_THE_BOX, COVERAGE = range(6, 8)


class Instruction(Record):
    op: Short
    a: Short
    b: Short
    c: Short
    d: Short
    e: Short


class Cell(Record):
    start: int
    least: int
    most: int
    seen_by: Short
    is_secret: bool  # whether it is a counter that not everyone sees
    counter: Byte  # of the report's, to which gains are added; or `NONE`
    lasts: Byte


class Mark(Record):
    """A counter that each card has. A wild card's guise is one too, and runs through `guises` words."""

    least: int
    most: int
    lasts: Byte
    wilds: Short  # the fixed set of the cards that can have a guise
    first_guise: Short
    guises: Short


class PileRules(Record):
    owner: Byte
    home: Byte  # its own layer, unless it is face up
    refill: Byte
    refill_is_shuffled: bool
    refill_keeps_top: bool
    ordered: bool
    has_positions: bool  # so that its identical cards are not one option
    seen_by: Short


class Site(Record):
    """A place in the rules where a choice is offered."""

    resume: Short
    verb: Short
    is_pick: bool  # whether it counts towards pick rates
    row: Short  # of `OPTIONS_TAKEN`, or `NONE`
    first_number: Short  # its first row of `NUMBERS_CHOSEN`, or `NONE`


class Live(Record):
    """A register that must be kept over a call or a decision. A list of them starts with its length."""

    holds: Short
    register: Short


class Content(Record):
    players: int
    cards: int
    kinds: int
    rated: int  # the kinds that are cards, and not dice
    words: int  # in a set
    piles_used: int
    set_words_used: int
    cells_used: int
    marks_used: int
    code_used: int
    sites_used: int
    has_dice: bool
    is_checking: bool
    lists_options: bool  # whether any site has a `row`
    numbers_counted: int  # the rows that each `first_number` starts; 0 if there is none
    faces: int  # a table of where each kind's faces are listed, after their number
    home_layers: int
    start: int
    scoring: int  # the routine that fills in `SCORES`
    tiebreaks: int
    lowest_wins: Annotated[Array[bool], MAX_TIEBREAKS]
    teams: Annotated[Array[Byte], MAX_SEATS]
    cooperative: bool
    length: int  # the cell that holds it, or `NONE` to count moves
    first_copy: Annotated[Array[Short], MAX_KINDS + 1]
    kind_of: Annotated[Array[Short], MAX_COPIES]
    last_copies: Annotated[Array[Long], MAX_COPIES // BITS + 1]  # the set of each kind's last card
    deal_order: Annotated[Pile, 2 * MAX_COPIES]  # cards, and gaps where another version of the game has more
    piles: Annotated[Array[PileRules], MAX_PILES]
    marks: Annotated[Array[Mark], MAX_CARD_COUNTERS]
    cells: Annotated[Array[Cell], CELLS]
    is_fixed: Annotated[Array[bool], CELLS]  # whether a cell always holds its `start`
    sites: Annotated[Array[Site], MAX_SITES]
    code: Annotated[Array[Instruction], MAX_INSTRUCTIONS]
    lives: Annotated[Array[Live], LIVE_ENTRIES]
    tables: Annotated[Array[int], TABLE_ENTRIES]
    fixed_sets: Annotated[Array[Long], FIXED_SET_WORDS]
    cues: Cues


class PileState(Record):
    size: Short
    top: Short
    bottom: Short
    shuffles: int


class Layers(Record):
    """Cards that are not face up lie in layers, within which nobody can tell one place from another.

    A hand is one layer, and so is a deck that has just been shuffled. A card that is put on top of it starts another.
    """

    last_from: Byte
    last_to: Byte
    sizes: Annotated[Array[Short], LAYERS]
    of: Annotated[Array[Byte], MAX_COPIES]


class Machine(Record):
    """A whole position: the cards, the counters, and the place in the rules."""

    seat: int  # that must decide, or `NONE`
    at: int
    live: int
    depth: int
    stacked: int
    traded_unseen: int  # the seats to whose piles a card has come unseen, or from which one has gone so
    cells: Annotated[Array[int], CELLS]
    piles: Annotated[Array[PileState], MAX_PILES]
    sets: Annotated[Array[Long], SET_WORDS]  # one for each pile, and then the registers
    pile_of: Annotated[Array[Byte], MAX_COPIES]
    above: Annotated[Array[Short], MAX_COPIES]  # in an ordered pile
    below: Annotated[Array[Short], MAX_COPIES]
    marks: Annotated[Array[Short], MARKS]
    layers: Layers
    offered: Annotated[Array[Short], MAX_MOVES]  # each option's card
    stack: Annotated[Array[Long], STACK]
    stack_holds: Annotated[Array[Byte], STACK]


class Memory(Record):
    """Where the cards that a seat cannot see may be. Each kind has some lots: so many copies, in one of these layers.

    A kind's lots are kept from the number of its first copy on, as it never has more lots than copies.
    """

    spread: int  # the two layers of the last unseen move, if nothing has been learned since
    lots: Annotated[Array[Short], MAX_KINDS]
    copies: Annotated[Array[Short], MAX_COPIES]
    layers: Annotated[Array[Long], MAX_COPIES]


class Option(Record):
    site: Short
    kind: Short
    number: int
    second: int


class Recent(Record):
    """A choice that was made in the open, and any player whom it chose."""

    seat: Byte
    target: Byte
    site: Short


class Table(Record):
    """What the seat to move knows. Only the options are always there: `look` fills in the rest for bots that want it.

    `seen` is the position with its cards numbered afresh, pile by pile. `kinds` says what each is, or has `NONE`.
    """

    size: int
    most_options: int  # since the last look, which wipes the rest
    options: Annotated[Array[Option], MAX_MOVES]
    is_sealed: bool  # if so, `seen` is from when everyone began to choose
    seen: Machine
    kinds: Annotated[Array[Short], MAX_COPIES]
    mine: Memory
    common: Memory
    recent: Annotated[Array[Recent], 2]  # the latest first
    most_inputs: int  # since the last look
    sight: Sight  # which `glance` fills in


class Pick(Record):
    option: Option
    twin: int  # how many options just like it came before it


class Seat(Record):
    """A seat's picks in an `everyone at once`."""

    made: int
    used: int
    most: int  # that have been written down
    picks: Annotated[Array[Pick], MAX_SECRET_PICKS]


class Deal(Record):
    """The unknown cards, as they are shared among the layers."""

    dealt: int
    room: Annotated[Array[Short], LAYERS]
    start: Annotated[Array[Short], LAYERS]
    came_by: Annotated[Array[Short], LAYERS]
    lots: Annotated[Array[Short], MAX_COPIES]  # each dealt card's
    layers: Annotated[Array[Short], MAX_COPIES]


class Group(Record):
    key: Long
    cards: int
    is_own: bool


class Glimpse(Record):
    """Sets of cards against which a glance sets each option."""

    size: int
    groups: Annotated[Array[Group], GROUPS]
    sets: Annotated[Array[Long], (MAX_SEATS + GROUPS) * (MAX_COPIES // BITS + 1)]
    tops: Annotated[Array[Long], MAX_COPIES // BITS + 1]  # of the table's face-up piles that keep an order


class Foresight(Record):
    """The position and all else that is put back after an option has been played out."""

    machine: Machine
    size: int
    most_options: int
    options: Annotated[Array[Option], MAX_MOVES]
    stirred: Annotated[Array[bool], MAX_PILES]
    is_mixed: Annotated[Array[bool], MAX_PILES]
    dealt_from: Annotated[Array[bool], MAX_PILES]
    passes: int
    tallied: int
    most_offered: int  # in the playing out
    unknown: Annotated[Array[Long], MAX_COPIES // BITS + 1]
    steps: Long  # that have been played out in this game
    world: World  # which nobody reads
    sight: Sight  # of the outcomes, until the next glance


class Hidden(Record):
    machine: Machine
    before_sealing: Machine
    waiting: int  # the seats that have yet to make their sealed picks
    first_to_try: int
    memories: Annotated[Array[Memory], EVERYONE + 1]
    stopped: bool
    is_opening: bool
    passes: int
    all_passes: int
    picks_made: Annotated[Array[int], MAX_SEATS]
    stirred: Annotated[Array[bool], MAX_PILES]  # whether play has put cards there
    is_mixed: Annotated[Array[bool], MAX_PILES]  # whether no card has been put there or seen there since its shuffle
    dealt_from: Annotated[Array[bool], MAX_PILES]
    # Room to work in.
    row: Annotated[Pile, 2 * MAX_COPIES]
    spare_row: Annotated[Pile, 2 * MAX_COPIES]
    renumbered: Annotated[Array[Short], MAX_COPIES]
    next_copy: Annotated[Array[Short], MAX_KINDS + 1]
    deal: Deal
    glimpse: Glimpse
    appraisals: Annotated[Array[Array[Short]], MAX_MOVES + 1, MAX_APPRAISALS]  # the position's, and then each option's
    tallied: int
    tally: Annotated[Array[int], TALLY]
    is_allowed: Annotated[Array[bool], MAX_MOVES]  # for a list bot, by its habits
    liked: Annotated[Pile, MAX_MOVES]
    foresight: Foresight


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], MAX_SEATS]
    hidden: Hidden
