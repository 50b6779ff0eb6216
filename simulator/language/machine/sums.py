"""Finding the cards that can add up to a total, with others. Each card's number has been tallied, in order."""

from typing import Annotated

from simulator.kit import Array, Record, rule, scratch
from simulator.language.limits import MAX_CARDS_TO_MELD, MAX_TOTAL
from simulator.language.machine.card_sets import include, list_cards, make_empty
from simulator.language.machine.records import Content, Hidden, Instruction


class _Totals(Record):
    can_be_made: Annotated[Array[bool], MAX_TOTAL + 1]


@rule
def _others_make(hidden: Hidden, start: int, left_out: int, wanted: int) -> bool:
    totals = scratch(_Totals)
    for total in range(wanted + 1):
        totals.can_be_made[total] = total == 0
    for card in range(hidden.row.size):
        number = hidden.tally[start + card]
        if card != left_out and number > 0:
            for total in range(wanted, number - 1, -1):
                totals.can_be_made[total] |= totals.can_be_made[total - number]
    return totals.can_be_made[wanted]


@rule
def find_parts(hidden: Hidden, content: Content, step: Instruction) -> bool:
    """Returns whether the cards were few enough, and the total small enough. It forgets what was tallied."""
    machine = hidden.machine
    start = hidden.tallied = machine.cells[step.c]
    wanted = machine.cells[step.d]
    list_cards(machine, content, step.b, hidden.row)
    if hidden.row.size > MAX_CARDS_TO_MELD or wanted > MAX_TOTAL:
        return False
    make_empty(machine, step.a, content.words)
    for card in range(hidden.row.size):
        number = hidden.tally[start + card]
        if 0 < number <= wanted and _others_make(hidden, start, card, wanted - number):
            include(machine, step.a, hidden.row.cards[card])
    return True
