"""Who is ahead of whom, once the winner's lines have been worked out."""

from typing import Annotated

from simulator.kit import Array, Long, Record, inline_rule, rule, scratch
from simulator.kit.events import MAX_SEATS
from simulator.kit.sets import has
from simulator.language.limits import MAX_TIEBREAKS
from simulator.language.machine.records import OUT, SCORES, WINNERS, Content, Machine


@inline_rule
def _merit(machine: Machine, content: Content, seat: int, level: int) -> int:
    """Level 0 is having won outright or not being out, and the others are the winner's lines. A team adds up."""
    merit = 0
    for other in range(content.players):
        if content.teams[other] != content.teams[seat]:
            continue
        if level:
            score = machine.cells[SCORES + (level - 1) * MAX_SEATS + other]
            merit += -score if content.lowest_wins[level - 1] else score
        elif has(machine.cells[WINNERS], other):
            merit = 2
        elif not has(machine.cells[OUT], other):
            merit = max(merit, 1)
    return merit


class Merits(Record):
    by_level: Annotated[Array[Array[Long]], MAX_TIEBREAKS + 1, MAX_SEATS]


@inline_rule
def _is_ahead(merits: Merits, content: Content, seat: int, other: int) -> bool:
    for level in range(content.tiebreaks + 1):
        ours = merits.by_level[level][seat]
        theirs = merits.by_level[level][other]
        if ours != theirs or (level == 0 and ours == 2):
            return ours > theirs
    return False


@inline_rule
def weigh(merits: Merits, machine: Machine, content: Content) -> None:
    for level in range(content.tiebreaks + 1):
        for seat in range(content.players):
            merits.by_level[level][seat] = _merit(machine, content, seat, level)


@inline_rule
def rank_of(merits: Merits, machine: Machine, content: Content, seat: int) -> int:
    rank = 2 if content.cooperative and not machine.cells[WINNERS] else 1
    for other in range(content.players):
        rank += other != seat and _is_ahead(merits, content, other, seat)
    return rank


@rule
def is_first(machine: Machine, content: Content, seat: int) -> bool:
    merits = scratch(Merits)
    weigh(merits, machine, content)
    return rank_of(merits, machine, content, seat) == 1
