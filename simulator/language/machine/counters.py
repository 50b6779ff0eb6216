"""Counters, seats and turns."""

from simulator.kit import NONE, World, checkpoint, count, count_at, inline_rule, rule, standing
from simulator.kit.events import MAX_SCORE, scored
from simulator.kit.sets import has, lowest, only
from simulator.language.machine.happenings import CHANGED, MARKED, SCORED, TURN, tell
from simulator.language.machine.records import (
    ACTIVE,
    ALL_TURNS,
    OUT,
    POINTS_BY_CARD,
    POINTS_BY_LINE,
    REGISTERS,
    TRYING,
    TURNS,
    Content,
    Machine,
)

_LARGEST = 1_000_000_000


@inline_rule
def bounded(number: int) -> int:
    """Sums stop growing before they outgrow a cell."""
    return min(max(number, -_LARGEST), _LARGEST)


@inline_rule
def change(machine: Machine, content: Content, world: World, at: int, cell: int, value: int) -> None:
    rules = content.cells[cell]
    old = machine.cells[cell]
    new = min(max(value, rules.least), rules.most)
    machine.cells[cell] = new
    if new > old and rules.counter != NONE and not machine.cells[TRYING]:
        count(world, rules.counter, min(new - old, MAX_SCORE - world.counters[rules.counter]))
    tell(CHANGED, at, cell, old)


@inline_rule
def set_mark(machine: Machine, content: Content, at: int, mark: int, card: int, value: int) -> None:
    if card != NONE:
        place = card * content.marks_used + mark
        old = machine.marks[place]
        machine.marks[place] = min(max(value, content.marks[mark].least), content.marks[mark].most)
        tell(MARKED, at, card, old)


@rule
def expire(machine: Machine, content: Content, lasts: int) -> None:
    for cell in range(REGISTERS, content.cells_used):
        if content.cells[cell].lasts == lasts:
            machine.cells[cell] = 0
    for mark in range(content.marks_used):
        if content.marks[mark].lasts == lasts:
            for card in range(content.cards):
                machine.marks[card * content.marks_used + mark] = 0


@inline_rule
def next_seat(seats: int, seat: int, direction: int, players: int) -> int:
    """The first of some seats after this one, which comes last itself."""
    if direction == 1:  # the usual way round needs no loop, whose length the processor could not foresee
        seats &= only(players) - 1
        first = 0 if seat + 1 >= players else players - 1 if seat + 1 < 0 else seat + 1
        later = seats >> first << first
        return lowest(later or seats) if seats else NONE
    for _ in range(players):
        seat += direction
        if seat >= players:
            seat = 0
        elif seat < 0:
            seat = players - 1
        if has(seats, seat):
            return seat
    return NONE


@inline_rule
def begin_turn(machine: Machine, at: int, seat: int) -> None:
    machine.cells[ACTIVE] = seat
    machine.cells[ALL_TURNS] += 1
    machine.cells[TURNS + seat] += 1
    tell(TURN, at, seat)


@rule
def take_standings(machine: Machine, content: Content, world: World, cell: int, sign: int) -> None:
    for seat in range(content.players):
        standing(world, seat, -_LARGEST if has(machine.cells[OUT], seat) else sign * machine.cells[cell + seat])
    checkpoint(world)


@rule
def credit(
    machine: Machine, content: Content, world: World, at: int, card: int, line: int, seat: int, points: int
) -> None:
    """Put points down to the card that gave them or, with none, to a line of the rules."""
    if machine.cells[TRYING] or seat == NONE:
        return
    if card != NONE and content.kind_of[card] < content.rated:
        count_at(world, POINTS_BY_CARD, content.kind_of[card], points)
        scored(world, content.kind_of[card], points)
    else:
        count_at(world, POINTS_BY_LINE, line, points)
    tell(SCORED, at, seat, points)
