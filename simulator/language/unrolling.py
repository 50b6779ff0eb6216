"""Where each of a program's instructions can lead, which is all that the compiler needs in order to emit it."""

import numpy as np

from simulator.kit import World
from simulator.kit.links import Link
from simulator.kit.records import dtype_of
from simulator.kit.unrolling import Flow, Place, Unrolling
from simulator.language.machine import run
from simulator.language.machine.instructions import ENDS_FLOW, OPERANDS, Op
from simulator.language.machine.records import DIRECTION, OUT, TRYING, Content, Instruction, State

_LEAD_ANYWHERE = (Op.ASK, Op.PICK_ANY, Op.CALL_TEXT, Op.RETURN)
_ALSO_READ = {  # cells that are often read, though they are not operands
    Op.POP_SEAT: (DIRECTION,),
    Op.OFFER_CARDS: (TRYING,),
    Op.ASK: (TRYING, OUT),
    Op.MOVE: (TRYING,),
    Op.DRAW: (TRYING, OUT),
}


def flow_of(content: np.ndarray) -> Flow:
    code = content["code"][: content["code_used"]].tolist()
    ways_in = {int(content["start"]), int(content["scoring"])}
    ways_in.update(content["sites"]["resume"][: content["sites_used"]].tolist())
    for at, (op, table, *_) in enumerate(code):
        if op in (Op.CALL, Op.CALL_TEXT):
            ways_in.add(at + 1)
        if op == Op.CALL_TEXT:
            ways_in.update(content["tables"][table : table + content["kinds"]].tolist())
    fixed = _fixed_cells(content, code)
    places = [_place(fixed, at, Op(op), operands) for at, (op, *operands) in enumerate(code)]
    return Flow(places, sorted(ways_in))


def _fixed_cells(content: np.ndarray, code: list[list[int]]) -> dict[int, int]:
    """What each holds. Most games never reverse, put a player out or seal a pick, and so leave those cells alone."""
    written = {TRYING for op, *_ in code if op == Op.NEXT_TRIAL}
    for op, *operands in code:
        written.update(cell for role, cell in zip(OPERANDS[Op(op)], operands, strict=False) if role in "NM")
    cells = {*np.flatnonzero(content["is_fixed"]).tolist(), DIRECTION, OUT, TRYING} - written
    return {cell: int(content["cells"]["start"][cell]) for cell in sorted(cells)}


def _place(fixed: dict[int, int], at: int, op: Op, operands: list[int]) -> Place:
    roles = list(zip(OPERANDS[op], operands, strict=False))
    successors = [operand for role, operand in roles if role == "j"]
    if op not in ENDS_FLOW:
        successors.append(at + 1)
    read = [*(cell for role, cell in roles if role == "n"), *_ALSO_READ.get(op, ())]
    return Place(successors, op in _LEAD_ANYWHERE, {_offset_of(cell): fixed[cell] for cell in read if cell in fixed})


def _offset_of(cell: int) -> int:
    """In the state."""
    layout = dtype_of(State)
    offset = 0
    for name in ("hidden", "machine", "cells"):
        assert layout.fields
        layout, start = layout.fields[name][:2]
        offset += start
    return offset + cell * layout.base.itemsize


_TAKES = (State, Content, World, int)
UNROLLING = Unrolling(
    loop=Link("go_on", run.go_on, _TAKES),
    step=Link("perform", run.perform, _TAKES),
    parts=(Link("perform_seldom", run.perform_seldom, (*_TAKES, Instruction)),),
    flow_of=flow_of,
)
