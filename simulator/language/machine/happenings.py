"""What the interpreter tells a replay. Each goes through `say`, with the instruction's place and two numbers."""

from simulator.kit import inline_rule, say
from simulator.kit.events import listener
from simulator.kit.rules import compiled_form_of

MOVED = "(moved)"  # a card, and the pile that it came from
SHUFFLED = "(shuffled)"  # a pile
REFILLING = "(refilling)"  # a pile; what follows is a part of that
REFILLED = "(refilled)"  # a pile
CHANGED = "(changed)"  # a cell, and its old value
MARKED = "(marked)"  # a card, and the mark's old value
ROLLED = "(rolled)"  # a die
SHOWED = "(showed)"  # a card, and the seats that saw it
TURN = "(turn)"  # a seat
TOLD = "(told)"  # a seat, and a card
SCORED = "(scored)"  # a seat, and points
SNAGGED = "(snagged)"  # a snag
PICKED = "(picked)"  # an option, by chance


@inline_rule
def tell(happening: str, at: int, first: int, second: int = 0) -> None:
    say(happening, at, first, second)


def is_heard() -> bool:
    """Whether a replay is listening, and so wants to hear of each card."""
    return listener.get() is not None


@compiled_form_of(is_heard)
def _is_never_heard() -> bool:
    return False
