"""A board, as reports and replays draw it. Rules keep their own tables of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Space:
    """A room or a hex. `x` and `y` are its centre, with `y` downward and neighbours about 1 apart."""

    name: str
    x: float
    y: float
    kind: str = ""
    label: str = ""
    level: int = 0


@dataclass(frozen=True)
class Link:
    """An arrow between two spaces, given by their places in the board's list."""

    start: int
    end: int
    label: str = ""
    dashed: bool = False


@dataclass(frozen=True)
class Board:
    """Hexes are flat-topped. `legend` gives the colour of each kind of space."""

    spaces: Sequence[Space]
    links: Sequence[Link] = ()
    shape: Literal["hex", "room"] = "room"
    legend: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Piece:
    """Something on a space, in its seat's colour. `label` is a letter or two; a `note` is listed beside the board."""

    space: int
    label: str
    seat: int = -1
    note: str = ""
