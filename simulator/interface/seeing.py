"""What a person at the table is shown and told. Seats count from 0, and `NONE` is the table itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simulator.interface.board import Piece
from simulator.kit import NONE


@dataclass(frozen=True)
class Fact:
    """A score, a counter or anything else that has a name and a value. A value of several lines is a drawing."""

    name: str
    value: str | int
    seat: int = NONE


@dataclass(frozen=True)
class Cards:
    """A hand, a deck or a row: the names of the cards that are `known` to be there, and how many more are `unseen`.

    Cards that are only `remembered` are not in sight, and are in no order.
    """

    name: str
    known: Sequence[str] = ()
    seat: int = NONE
    unseen: int = 0
    remembered: bool = False


Shown = Fact | Cards | Piece


class Said(NamedTuple):
    """What a rule passed to `say`."""

    text: str
    seat: int
    card: int
    number: int


class Told(NamedTuple):
    """A line of a game's story. One that `grows` takes the place of the line before it."""

    text: str
    heading: bool = False
    grows: bool = False
