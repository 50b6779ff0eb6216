"""Pending steps, for rules that stop for a decision and carry on afterwards.

They live in the state, so a game can be copied or imagined at any decision. `push` interrupts (a response inside
an attack); `enqueue` waits its turn (triggers that cascade first in, first out).
"""

from simulator.kit.piles import NONE
from simulator.kit.records import Array, Record, Short, clear
from simulator.kit.rules import inline_rule, rule


class Step(Record):
    """Something still to be done. The game gives the fields their meaning."""

    kind: Short
    seat: Short
    card: Short
    target: Short
    amount: Short


class Steps(Record):
    """Up to a declared number of pending steps, as in `Annotated[Steps, 32]`."""

    size: int
    steps: Array[Step]


@inline_rule
def push(pending: Steps, kind: int, seat: int, card: int = NONE, target: int = NONE, amount: int = 0) -> None:
    """Add a step that comes before all those pending."""
    step = pending.steps[pending.size]
    step.kind, step.seat, step.card, step.target, step.amount = kind, seat, card, target, amount
    pending.size += 1


@rule
def enqueue(pending: Steps, kind: int, seat: int, card: int = NONE, target: int = NONE, amount: int = 0) -> None:
    """Add a step that comes after all those pending."""
    size = pending.size
    for place in range(size, 0, -1):
        pending.steps[place] = pending.steps[place - 1]
    pending.size = 0
    push(pending, kind, seat, card, target, amount)
    pending.size = size + 1


@inline_rule
def next_step(pending: Steps) -> Step:
    """The step that comes next. Read what you need from it before `finish_step` wipes it."""
    if pending.size == 0:
        raise IndexError("no step is pending")
    return pending.steps[pending.size - 1]


@inline_rule
def finish_step(pending: Steps) -> None:
    """Drop the step that comes next."""
    clear(next_step(pending))
    pending.size -= 1
