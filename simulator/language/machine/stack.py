"""Keeping registers over a call. All routines share them, so a caller stacks those that it still needs."""

from simulator.kit import inline_rule, rule
from simulator.kit.spans import copy_first
from simulator.language.limits import MAX_DEPTH
from simulator.language.machine.instructions import Holds
from simulator.language.machine.records import LAYERS, STACK, Content, Machine

ROOM_FOR_A_FRAME = STACK // 4  # the translator refuses a larger one


@inline_rule
def has_room(machine: Machine) -> bool:
    """For one more call, and then for a view or for the scoring to stack a frame of its own."""
    return machine.depth < MAX_DEPTH and machine.stacked < STACK - 2 * ROOM_FOR_A_FRAME


@inline_rule
def _push(machine: Machine, holds: int, value: int) -> None:
    machine.stack[machine.stacked] = value
    machine.stack_holds[machine.stacked] = holds
    machine.stacked += 1


@inline_rule
def _pop(machine: Machine) -> int:
    machine.stacked -= 1
    return machine.stack[machine.stacked]


@rule
def push_frame(machine: Machine, content: Content, live: int, back: int) -> None:
    for entry in range(live + 1, live + 1 + content.lives[live].register):
        holds = content.lives[entry].holds
        register = content.lives[entry].register
        if holds == Holds.SET:
            for word in range(content.words):
                _push(machine, holds, machine.sets[register + word])
        else:
            _push(machine, holds, machine.cells[register])
    _push(machine, Holds.NUMBER, back)
    _push(machine, Holds.NUMBER, live)
    machine.depth += 1


@rule
def pop_frame(machine: Machine, content: Content) -> int:
    """Returns where to go back to."""
    machine.depth -= 1
    live = _pop(machine)
    back = _pop(machine)
    for entry in range(live + content.lives[live].register, live, -1):
        register = content.lives[entry].register
        if content.lives[entry].holds == Holds.SET:
            for word in range(content.words - 1, -1, -1):
                machine.sets[register + word] = _pop(machine)
        else:
            machine.cells[register] = _pop(machine)
    return back


@rule
def copy_machine(target: Machine, source: Machine, content: Content) -> None:
    """All but the cards on offer."""
    target.seat = source.seat
    target.at = source.at
    target.live = source.live
    target.depth = source.depth
    target.stacked = source.stacked
    target.traded_unseen = source.traded_unseen
    target.layers.last_from = source.layers.last_from
    target.layers.last_to = source.layers.last_to
    copy_first(target.layers.sizes, source.layers.sizes, LAYERS)
    copy_first(target.layers.of, source.layers.of, content.cards)
    copy_first(target.cells, source.cells, content.cells_used)
    copy_first(target.piles, source.piles, content.piles_used)
    copy_first(target.sets, source.sets, content.set_words_used)
    copy_first(target.pile_of, source.pile_of, content.cards)
    copy_first(target.above, source.above, content.cards)
    copy_first(target.below, source.below, content.cards)
    copy_first(target.marks, source.marks, content.cards * content.marks_used)
    copy_first(target.stack, source.stack, source.stacked)
    copy_first(target.stack_holds, source.stack_holds, source.stacked)
