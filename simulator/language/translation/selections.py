"""Piles and cards as the translator knows them, and what a sentence does to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from simulator.language.reading.names import Facing
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope
from simulator.language.translation.tables import PilePlan


@dataclass(frozen=True)
class PileRef:
    """One pile: the table's, or a seat's. With no `seat`, it is every player's."""

    plan: PilePlan
    seat: Operand | None

    def is_seen_by(self, seat: Operand | None) -> bool:
        facing = self.plan.pile.facing
        is_own = seat is not None and self.seat is seat
        return facing is Facing.UP or (facing is Facing.PRIVATE and is_own) or (facing is Facing.OUTWARD and not is_own)


@dataclass(frozen=True)
class Cards:
    """A set of cards, and what is known of it before any game is played."""

    register: Register
    piles: tuple[PileRef, ...] = ()
    card: Operand | None = None  # if it is one card that has been singled out
    is_whole: bool = False  # it needs no "all" or number before it
    is_filtered: bool = False
    is_named: bool = False  # they all have one name
    end: int | None = None  # which end of the pile they come from
    owner: Operand | None = None  # if they are all of one player's cards
    is_secret: bool = False  # from the bot that is speaking
    kinds: frozenset[int] | None = None  # the only ones that they can be of, if that is known


Default = Callable[[], Cards] | None


class Way(Enum):
    ALL = auto()
    TOP = auto()
    RANDOM = auto()
    ANY_COPY = auto()  # they are all the same card
    CHOSEN = auto()


@dataclass(frozen=True)
class Picked:
    """Which cards a sentence is about, and how they are picked. `how_many` is the grammar's name for its amount."""

    description: Node
    found: Cards
    how_many: str
    way: Way


@dataclass
class Deed:
    """What is done to the cards. `each` is called for one at a time, and `together` for all at once.

    With both, `together` is used where nobody has anything to choose. `allows` is a further test of each option.
    """

    verb: str
    default: Default = None
    each: Callable[[Scope, Operand, Picked], object] | None = None
    together: Callable[[Scope, Register, Picked], None] | None = None
    off_the_top: Callable[[Scope, Register, Operand, Picked], None] | None = None  # moves so many, into a set
    once_chosen: Callable[[Scope, Operand], None] | None = None  # for each card, while it waits for `together`
    allows: Callable[[Scope, Label], None] | None = None
    preferences: Sequence[Node] = field(default_factory=tuple)
    words: str = ""  # for a choice; by default, the verb and the card
    gains: bool = False  # whether the cards go to whoever is acting
    target: PileRef | None = None  # where they go
    is_named: bool = False  # whether it is one of the game's own actions
