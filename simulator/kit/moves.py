"""Actions, and the list of those that are legal now."""

from typing import Annotated

from simulator.kit.piles import NONE
from simulator.kit.records import Array, Record, Short
from simulator.kit.rules import inline_rule

MAX_MOVES = 1024
MAX_SITES = 2_048  # places in a text game's rules where a choice is offered


class Action(Record):
    """One decision. A compound choice is several of them in a row."""

    kind: Short
    card: Short
    target: Short


class Moves(Record):
    """The legal actions, in `actions[0]` to `actions[size - 1]`."""

    size: int
    actions: Annotated[Array[Action], MAX_MOVES]


@inline_rule
def allow(moves: Moves, kind: int, card: int = NONE, target: int = NONE) -> None:
    """Add a legal action."""
    size = moves.size  # read once, so that it can stay in a register through a loop of these
    action = moves.actions[size]
    action.kind = kind
    action.card = card
    action.target = target
    moves.size = size + 1
