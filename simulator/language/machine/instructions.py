"""The instruction set. Nothing stores it: a run keeps a game's text, so these may change freely.

A *cell* holds a number: a working value, a counter or a constant. A card, a seat, a set of seats (a bit for each) and a
word from a column are all numbers. No card and nobody are `NONE`, and no word is 0. A *set* holds cards.
"""

from enum import IntEnum, auto


class Op(IntEnum):
    HALT = 0
    JUMP = auto()
    IF_EQUAL = auto()
    IF_UNEQUAL = auto()
    IF_LESS = auto()
    IF_AT_LEAST = auto()
    IF_NONE = auto()
    IF_ANY = auto()
    AGAIN = auto()
    COPY = auto()
    ADD = auto()
    SUBTRACT = auto()
    GET = auto()
    PUT = auto()
    CHANGE = auto()
    SEAT = auto()
    EITHER = auto()
    BOTH = auto()
    BUT = auto()
    NEXT_SEAT = auto()
    POP_SEAT = auto()
    COLUMN = auto()
    MARK = auto()
    SET_MARK = auto()
    PILE = auto()
    KEEP = auto()
    KEEP_NAME = auto()
    UNION = auto()
    SHARED = auto()
    WITHOUT = auto()
    PREFER = auto()
    ONLY = auto()
    INCLUDE = auto()
    COUNT = auto()
    TOTAL = auto()
    FIRST = auto()
    POP = auto()
    END_CARD = auto()
    MOVE = auto()
    PLAYED = auto()
    MOVE_ALL = auto()
    OFFER = auto()
    OFFER_CARDS = auto()
    ASK = auto()
    BEGIN_TURN = auto()
    CALL = auto()
    CALL_TEXT = auto()
    RETURN = auto()
    STOP = auto()
    NEXT_TRIAL = auto()
    LIKE = auto()
    TELL = auto()
    LEAST = auto()
    MOST = auto()
    MULTIPLY = auto()
    # The rest never jump, and are seldom in a hurry.
    DIVIDE = auto()
    RANDOM = auto()
    COUNT_SEATS = auto()
    NAME = auto()
    HOLDER = auto()
    POSITION = auto()
    OWNED = auto()
    FIXED = auto()
    ALL_PILES = auto()
    UNSEEN = auto()
    KNOWN = auto()
    KEEP_MARKED = auto()
    KEEP_EXTREME = auto()
    TWINS = auto()
    DRAW = auto()
    STANDINGS = auto()
    DISTINCT = auto()
    ONE_OF_EACH = auto()
    END_CARDS = auto()
    ANY_CARD = auto()
    TALLY_START = auto()
    TALLY = auto()
    SUMMARY = auto()
    NEXT_GUISE = auto()
    REFILL = auto()
    SHUFFLE = auto()
    SHOW = auto()
    ROLL = auto()
    OFFER_NAMES = auto()
    PICK_ANY = auto()
    OPTIONS = auto()
    OFFERED = auto()
    SEAL = auto()
    UNSEAL = auto()
    EXPIRE = auto()
    PLAY_AS = auto()
    STANDING = auto()
    CHECKPOINT = auto()
    CREDIT = auto()
    SNAG = auto()
    RAN = auto()
    TOOK = auto()
    MELDS = auto()
    PARTS = auto()
    GLANCED = auto()
    SUPPOSE = auto()
    SUPPOSE_ALL = auto()
    APPRAISE = auto()


# Each operand is a cell that is read (n), written (N) or both (M); a set that is read (s), written (S) or both (U);
# a place to jump to (j); the registers that are live afterwards (v); or a plain number (i).
OPERANDS = {
    Op.HALT: "",
    Op.JUMP: "j",
    Op.IF_EQUAL: "nnj",
    Op.IF_UNEQUAL: "nnj",
    Op.IF_LESS: "nnj",
    Op.IF_AT_LEAST: "nnj",
    Op.IF_NONE: "sj",
    Op.IF_ANY: "sj",
    Op.AGAIN: "ji",  # a jump back, and the snag if there have been too many
    Op.COPY: "Nn",
    Op.ADD: "Nnn",
    Op.SUBTRACT: "Nnn",
    Op.GET: "Nin",  # the first seat's cell, and a seat
    Op.PUT: "inn",  # the same, and a value
    Op.CHANGE: "inn",  # as `PUT`, for a counter of the designer's
    Op.SEAT: "Nn",  # the set of just that seat
    Op.EITHER: "Nnn",
    Op.BOTH: "Nnn",
    Op.BUT: "Nnn",
    Op.NEXT_SEAT: "Nnnn",  # of some seats, after a seat, in a direction
    Op.POP_SEAT: "NMnj",  # the first of some seats from a seat on, in the direction of play; or jump
    Op.COLUMN: "Nin",  # a table, and a card
    Op.MARK: "Nin",  # a counter on a card
    Op.SET_MARK: "inn",
    Op.PILE: "Sin",  # the first seat's pile, and a seat
    Op.KEEP: "Ssn",  # those that are in a fixed set. A word is the number of its set
    Op.KEEP_NAME: "Ssn",
    Op.UNION: "Sss",
    Op.SHARED: "Sss",
    Op.WITHOUT: "Sss",
    Op.PREFER: "Sss",  # the first set, unless it is empty
    Op.ONLY: "Sn",
    Op.INCLUDE: "Un",
    Op.COUNT: "Ns",
    Op.TOTAL: "Nsi",
    Op.FIRST: "Ns",
    Op.POP: "NUj",
    Op.END_CARD: "Nini",  # a pile's top card or, with `UNDER`, its bottom one
    Op.MOVE: "nini",  # a card, a pile, and a `Manner`
    Op.PLAYED: "inn",  # notes in a mark that a card was played by a seat
    Op.MOVE_ALL: "sini",
    Op.OFFER: "inn",  # a site, and two numbers
    Op.OFFER_CARDS: "is",
    Op.ASK: "nvi",  # a seat, and how it is asked. With no options, play goes straight on
    Op.BEGIN_TURN: "n",
    Op.CALL: "jvi",  # and the snag if it is too deep
    Op.CALL_TEXT: "invi",  # a table of routines, and a card
    Op.RETURN: "",
    Op.STOP: "i",  # the game is unfinished, with this snag
    Op.NEXT_TRIAL: "Njv",
    Op.LIKE: "iins",  # a verb and a `Liking`. A list bot halts here if any option fits
    Op.MULTIPLY: "Nnn",
    Op.DIVIDE: "Nnn",
    Op.LEAST: "Nnn",
    Op.MOST: "Nnn",
    Op.RANDOM: "Nnn",
    Op.COUNT_SEATS: "Nn",
    Op.NAME: "Nn",  # as a word: one more than the card's kind
    Op.HOLDER: "Nn",
    Op.POSITION: "Nn",
    Op.OWNED: "Sn",
    Op.FIXED: "Sn",
    Op.ALL_PILES: "Si",
    Op.UNSEEN: "Sn",
    Op.KNOWN: "Ssn",
    Op.KEEP_MARKED: "Ssin",
    Op.KEEP_EXTREME: "Ssii",  # by a table: 1 for the highest, and -1 for the lowest
    Op.TWINS: "Usn",  # adds those of some cards that are identical to one
    Op.DRAW: "Snnni",  # from one pile to another, by their numbers: so many cards, and how. The last is `CHOSEN_CARD`
    Op.STANDINGS: "ii",  # a `CHECKPOINT`, going by each seat's counter times a sign
    Op.DISTINCT: "Ss",
    Op.ONE_OF_EACH: "Ss",
    Op.END_CARDS: "Ssni",
    Op.ANY_CARD: "Ns",
    Op.TALLY_START: "N",
    Op.TALLY: "n",
    Op.SUMMARY: "Nnin",  # of the tally from a start: a `Summary`, and the size of a set
    Op.NEXT_GUISE: "Nsi",  # whether the wilds had another way to be. The last says to start them afresh
    Op.REFILL: "in",
    Op.SHUFFLE: "in",
    Op.SHOW: "sni",  # to some seats, and whether they see the order too
    Op.ROLL: "n",
    Op.OFFER_NAMES: "is",
    Op.PICK_ANY: "",  # chance answers in place of `ASK`
    Op.OPTIONS: "N",  # how many have been gathered
    Op.OFFERED: "Si",
    Op.SEAL: "",
    Op.UNSEAL: "",
    Op.EXPIRE: "i",
    Op.PLAY_AS: "nn",
    Op.STANDING: "nn",
    Op.CHECKPOINT: "",
    Op.CREDIT: "ninn",  # a card or else a line, a seat, and points
    Op.SNAG: "i",
    Op.TELL: "nn",  # a seat and a card, for a replay
    Op.RAN: "i",
    Op.TOOK: "i",  # counts one of the options that the rules list
    Op.MELDS: "Ssnsi",  # of some cards, by the tally from a start; those that are chosen so far, and a `Melding`
    Op.PARTS: "Ssnn",  # those of some cards, by the tally from a start, that can help to make a total
    Op.GLANCED: "N",  # whether a learned bot may look at the next decision
    Op.SUPPOSE: "Nnn",  # moves a card to a pile, by its number, with no trace. Gives the pile that it was in
    Op.SUPPOSE_ALL: "snn",  # has some cards count as being in the second pile and not the first, until it is undone
    Op.APPRAISE: "nin",  # for an option, from 1, or with 0 the position: one of its appraisals, and a value
}

# These do more than write their result, so they stay even if nothing reads it.
WITH_EFFECTS = frozenset(
    {
        Op.DRAW,
        Op.POP_SEAT,
        Op.POP,
        Op.NEXT_TRIAL,
        Op.RANDOM,
        Op.ANY_CARD,
        Op.SUMMARY,
        Op.NEXT_GUISE,
        Op.MELDS,
        Op.PARTS,
        Op.SUPPOSE,
    }
)
ENDS_FLOW = frozenset({Op.HALT, Op.JUMP, Op.AGAIN, Op.RETURN, Op.STOP})

# How a card is moved, as bits.
UNDER = 1
SHOWN = 2  # everyone knows what it is, as the rules named it
MIXED = 4  # the pile is about to be shuffled
DEALT = 8  # by chance, at a moment that every player reaches
FROM_BOTTOM = 16
DRAWN = 32  # by chance, at any other moment, for whoever gets it or else for whoever's turn it is

# How a seat is asked, as bits.
SEALED = 1
ONLY_IF_SEVERAL = 2


class Summary(IntEnum):
    DIFFERENT = 0
    LARGEST_SET = 1
    SETS = 2
    LONGEST_RUN = 3


class Melding(IntEnum):
    BEST = 0  # the cards of the melds that leave least
    HOLDING = 1  # those of any meld that holds all the chosen ones
    EXACTLY = 2  # the chosen ones, if they are a meld


class Liking(IntEnum):
    ANY = 0
    CARDS = 1
    SEATS = 2
    NUMBER = 3
    HIGHEST = 4
    LOWEST = 5
    SITE = 6


class Lasts(IntEnum):
    GAME = 0
    TURN = 1
    ROUND = 2


class Holds(IntEnum):
    """What a register holds, which says how a view must renumber it."""

    NUMBER = 0
    CARD = 1
    SET = 2
