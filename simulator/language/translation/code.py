"""A routine as it is being written: instructions over as many registers and labels as it likes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from simulator.language.machine.instructions import OPERANDS, Holds, Op
from simulator.language.reading.lines import Sentence


@dataclass(eq=False)
class Register:
    """`blank` is the cell that it starts from, on a path that reads it before anything has been put in it."""

    number: int
    holds: Holds
    blank: int


@dataclass(eq=False)
class Label:
    address: int = 0  # once it is assembled


@dataclass(frozen=True)
class PileSet:
    """A pile of the table's, read where it lies."""

    pile: int


Operand = Register | int  # a number here is a cell


@dataclass(eq=False)
class Step:
    """An instruction. `leads_to` has the sites at which play may go on, and `remark` is what a replay says of it."""

    op: Op
    operands: list[Any]
    sentence: Sentence | None
    remark: str = ""
    leads_to: list[Label] = field(default_factory=list)

    @property
    def jumps(self) -> list[Label]:
        """Where it may go within its routine, besides on to the next."""
        if self.op == Op.CALL:
            return []
        return [*(operand for operand in self.operands if isinstance(operand, Label)), *self.leads_to]


@dataclass(eq=False)
class Fresh:
    """The registers from this number on are made further down, so they hold nothing that matters here."""

    first: int


Item = Step | Label | Fresh


class Routine:
    def __init__(self) -> None:
        self.entry = Label()
        self.exit = Label()
        self.items: list[Item] = [self.entry, Fresh(0)]
        self.registers: list[Register] = []

    def register(self, holds: Holds, blank: int) -> Register:
        self.registers.append(Register(len(self.registers), holds, blank))
        return self.registers[-1]

    def add(self, step: Step) -> Step:
        assert len(step.operands) == len(OPERANDS[step.op]), step.op
        self.items.append(step)
        return step

    def place(self, label: Label) -> None:
        self.items.append(label)

    def start_afresh(self) -> None:
        self.items.append(Fresh(len(self.registers)))

    @contextmanager
    def until(self) -> Iterator[Label]:
        """A label that is placed after the block."""
        label = Label()
        yield label
        self.place(label)
