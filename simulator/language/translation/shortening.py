"""Fewer instructions for the same effect, as each one costs the interpreter a jump."""

from typing import Any

from simulator.language.machine.instructions import OPERANDS, Op
from simulator.language.machine.records import CHOSEN_CARD
from simulator.language.translation.code import Item, Label, Operand, PileSet, Register, Step

_OPPOSITES = {Op.IF_EQUAL: Op.IF_UNEQUAL, Op.IF_LESS: Op.IF_AT_LEAST, Op.IF_NONE: Op.IF_ANY}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_CHOOSING = (Op.ASK, Op.PICK_ANY, Op.DRAW, Op.CALL, Op.CALL_TEXT, Op.NEXT_TRIAL)
_MOVING_CARDS = (
    Op.MOVE,
    Op.MOVE_ALL,
    Op.DRAW,
    Op.REFILL,
    Op.SUPPOSE,
    Op.SUPPOSE_ALL,
    Op.CALL,
    Op.CALL_TEXT,
    Op.NEXT_TRIAL,
)


def tidied(items: list[Item]) -> list[Item]:
    """Without jumps to the next step, or tests that only jump over a jump."""

    def comes_next(label: Label, place: int) -> bool:
        while place < len(items) and isinstance(items[place], Label):
            if items[place] is label:
                return True
            place += 1
        return False

    kept: list[Item] = []
    for place, item in enumerate(items):
        if isinstance(item, Step) and item.op == Op.JUMP:
            last = kept[-1]
            if comes_next(item.operands[0], place + 1):
                continue
            if isinstance(last, Step) and last.op in _OPPOSITES and comes_next(last.operands[-1], place + 1):
                last.op = _OPPOSITES[last.op]
                last.operands[-1] = item.operands[0]
                continue
        kept.append(item)
    return kept


def threaded(items: list[Item]) -> list[Item]:
    """A jump to a jump goes straight there."""
    first_steps: dict[Label, Step] = {}
    waiting: list[Label] = []
    for item in items:
        if isinstance(item, Label):
            waiting.append(item)
        elif isinstance(item, Step):
            first_steps |= dict.fromkeys(waiting, item)
            waiting = []
    for step in reversed([item for item in items if isinstance(item, Step)]):
        if step.op == Op.JUMP or step.op in _OPPOSITES:
            later = first_steps.get(step.operands[-1])
            if later and (later.op == Op.JUMP or (later.op == Op.AGAIN and step.op == Op.JUMP)):
                step.op = later.op if step.op == Op.JUMP else step.op
                step.operands[-1:] = later.operands
    return items


def without_copies(items: list[Item], zero: int) -> list[Item]:
    """Where nothing can have changed in between, read the original of a copy, so that the copy may be dropped."""
    targets = {label for item in items if isinstance(item, Step) for label in item.jumps}
    originals: dict[Register, Any] = {}
    for item in items:
        if isinstance(item, Label) and item in targets:
            originals.clear()
        if not isinstance(item, Step):
            continue
        roles = list(zip(OPERANDS[item.op], item.operands, strict=True))
        item.operands = [originals.get(operand, operand) if role in "ns" else operand for role, operand in roles]
        written = [operand for role, operand in roles if role in "NMSU"]
        for copy, original in list(originals.items()):
            is_stale = isinstance(original, PileSet) and item.op in _MOVING_CARDS
            is_stale |= original == CHOSEN_CARD and item.op in _CHOOSING
            if is_stale or copy in written or original in written:
                del originals[copy]
        result = item.operands[0] if item.operands else None
        if isinstance(result, Register) and (original := _original(item, zero)) not in (None, result):
            originals[result] = original
    return items


def _original(step: Step, zero: int) -> Operand | PileSet | None:
    if step.op == Op.PILE and step.operands[2] == zero:
        return PileSet(step.operands[1])
    if step.op == Op.COPY and step.operands[1] == CHOSEN_CARD:
        return CHOSEN_CARD
    is_a_copy = step.op == Op.COPY or (step.op == Op.UNION and step.operands[1] == step.operands[2])
    if is_a_copy and isinstance(step.operands[1], Register | PileSet):
        return step.operands[1]
    return None
