"""The part of a text game's content that tells a learned bot what its piles, cards and counters are called."""

from enum import IntEnum
from typing import Annotated

from simulator.kit import Array, Byte, Long, Record, Short
from simulator.kit.moves import MAX_SITES
from simulator.language.limits import MAX_CARD_COUNTERS, MAX_KINDS, MAX_PILES
from simulator.language.machine.instructions import Op

MAX_TRAITS = 32
MAX_CUED_CELLS = 128
MAX_APPRAISALS = 8
MOST_APPRAISED = 30_000
RANKING_WORDS = 4_096
HIGHER, LOWER, NEXT_TO = range(3)


class CellIs(IntEnum):
    NUMBER = 0
    WORD = 1
    SEAT = 2
    SEATS = 3
    NUMBER_OF_EACH = 4  # the first of a cell for each seat
    WORD_OF_EACH = 5


class Foreseen(IntEnum):
    """Whether an instruction is carried out when an option is played out."""

    NEVER = 0
    ALWAYS = 1
    IF_KNOWN = 2  # if it examines no unknown card
    UNLESS_REFILLED = 3
    AS_NOTHING = 4  # it only records something


class Caution(Record):
    """For one operation. The rest are sets of its operands: the cells that it reads, and what it examines."""

    foreseen: Foreseen
    cells: Byte
    cards: Byte
    sets: Byte


class CellCue(Record):
    key: Long
    cell: Short
    fits_cards: bool  # whether it holds a word that cards have, as a trump does
    holds: CellIs


class KindCue(Record):
    """`traits` has how often it has each tag, and then its numbers."""

    key: Long
    rank: Short
    size: Short  # its main number, by which its kin are added up
    traits: Annotated[Array[Short], MAX_TRAITS]


class Traits(Record):
    """The traits of some cards, added up."""

    totals: Annotated[Array[Short], MAX_TRAITS]


class SiteCue(Record):
    """`appraisals` has a key for each figure that the rules work out for its options, up to the first 0."""

    appraisals: Annotated[Array[Long], MAX_APPRAISALS]
    key: Long
    verb: Long
    pile: Short
    offers_seats: bool
    offers_numbers: bool
    offers_words: bool  # which are numbers too: those of the sets of cards that have them
    is_played_out: bool
    may_haul: bool
    has_sources: bool


class Cues(Record):
    """A key of 0 is for something that a bot is not shown.

    Where cards have a rank within a suit, `rankings` has three sets for each kind: the cards of its suit that are
    `HIGHER`, `LOWER` and `NEXT_TO` it. Where another column sorts them into kin, `kindred` has each kind's.
    """

    needs_memory: bool  # whether a seat can come to know of cards that it does not see
    has_turns: bool  # without them all seats are alike, and a bot that knew its own would only grow habits for it
    has_twins: bool
    has_marks: bool
    has_trumps: bool  # whether any cell `fits_cards`
    has_rankings: bool
    has_kindred: bool
    totals_suits: bool  # whether there are suits, and the rules add ranks up
    has_own_secrets: bool  # whether each player has a pile that is not face up
    has_secret_counters: bool
    appraising: int  # the routine that works out the position's appraisals, or 0
    tags: int
    traits: int
    first_change: int  # from here an option's appraisals are the position's, as they would be after it
    cells_used: int
    picked_mark: int  # on the dice that are about to be rolled, or else `FACE`
    appraisals: Annotated[Array[Long], MAX_APPRAISALS]  # of the position
    cautions: Annotated[Array[Caution], len(Op)]
    trait_keys: Annotated[Array[Long], MAX_TRAITS]
    mark_keys: Annotated[Array[Long], MAX_CARD_COUNTERS]
    pile_keys: Annotated[Array[Long], MAX_PILES]
    refills_another: Annotated[Array[bool], MAX_PILES]
    pile_of_layer: Annotated[Array[Byte], 64]
    cells: Annotated[Array[CellCue], MAX_CUED_CELLS]
    kinds: Annotated[Array[KindCue], MAX_KINDS]
    sites: Annotated[Array[SiteCue], MAX_SITES]
    rankings: Annotated[Array[Long], RANKING_WORDS]
    kindred: Annotated[Array[Long], RANKING_WORDS]
