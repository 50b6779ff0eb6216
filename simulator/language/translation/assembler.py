"""Finishing routines: dropping what is dead, sharing out the registers, and fixing every address.

It also works out which registers are live at each call and decision. A seat's view has only those, since a dead one may
hold something that the rules worked out from hidden cards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simulator.language.machine.instructions import ENDS_FLOW, OPERANDS, WITH_EFFECTS, Holds, Op
from simulator.language.translation.code import Fresh, Item, Label, PileSet, Register, Routine, Step
from simulator.language.translation.shortening import threaded, tidied, without_copies


@dataclass
class Assembly:
    """In each step, a set is its register's number or, from -1 down, its pile's. The rest is final."""

    steps: list[Step] = field(default_factory=lambda: [Step(Op.HALT, [], None)])
    lives: list[tuple[int, int]] = field(default_factory=lambda: [(Holds.NUMBER, 0)])
    number_registers: int = 0
    set_registers: int = 0
    frames: set[tuple[int, int]] = field(default_factory=set)  # how many numbers and sets each stacks
    _live_lists: dict[tuple[tuple[int, int], ...], int] = field(default_factory=lambda: {(): 0})

    def live_list(self, entries: tuple[tuple[int, int], ...]) -> int:
        if entries not in self._live_lists:
            self._live_lists[entries] = len(self.lives)
            self.lives += [(Holds.NUMBER, len(entries)), *entries]
            sets = sum(holds == Holds.SET for holds, _ in entries)
            self.frames.add((len(entries) - sets, sets))
        return self._live_lists[entries]


def assemble(routines: Sequence[Routine], no_card: int, zero: int) -> Assembly:
    """`no_card` and `zero` are the cells that hold `NONE` and 0."""
    assembly = Assembly()
    for routine in routines:
        items = tidied(_reachable(tidied(routine.items)))
        items = _without_dead_steps(without_copies(items, zero), routine, no_card)
        items = tidied(_reachable(threaded(items)))
        _place(items, routine, assembly)
    for step in assembly.steps:
        step.operands = [operand.address if isinstance(operand, Label) else operand for operand in step.operands]
    return assembly


def _successors(items: Sequence[Item]) -> list[list[int]]:
    places = {item: place for place, item in enumerate(items) if isinstance(item, Label)}
    successors = []
    for place, item in enumerate(items):
        after = [places[label] for label in item.jumps if label in places] if isinstance(item, Step) else []
        if place + 1 < len(items) and not (isinstance(item, Step) and item.op in ENDS_FLOW):
            after.append(place + 1)
        successors.append(after)
    return successors


def _reachable(items: list[Item]) -> list[Item]:
    successors = _successors(items)
    seen = {0}
    waiting = [0]
    while waiting:
        for place in successors[waiting.pop()]:
            if place not in seen:
                seen.add(place)
                waiting.append(place)
    return [item for place, item in enumerate(items) if place in seen]


def _registers(step: Step, roles: str) -> int:
    """A bit for each of a step's registers that has one of these roles."""
    bits = 0
    for role, operand in zip(OPERANDS[step.op], step.operands, strict=True):
        if role in roles and isinstance(operand, Register):
            bits |= 1 << operand.number
    return bits


def _is_optional(step: Step) -> bool:
    return (
        step.op not in WITH_EFFECTS
        and OPERANDS[step.op][:1] in ("N", "S", "U")
        and isinstance(step.operands[0], Register)
    )


def _liveness(items: Sequence[Item]) -> list[int]:
    """The registers that are live after each item. A step whose result is never used keeps nothing alive."""
    successors = _successors(items)
    steps = {
        place: (_registers(item, "nMsU"), _registers(item, "NS"), _registers(item, "NSU") if _is_optional(item) else -1)
        for place, item in enumerate(items)
        if isinstance(item, Step)
    }
    before = [0] * len(items)
    after = [0] * len(items)
    changed = True
    while changed:
        changed = False
        for place in reversed(range(len(items))):
            live = 0
            for later in successors[place]:
                live |= before[later]
            after[place] = live
            item = items[place]
            if isinstance(item, Fresh):
                live &= (1 << item.first) - 1
            elif place in steps:
                reads, writes, needed_for = steps[place]
                if needed_for == -1 or live & needed_for:
                    live = live & ~writes | reads
            changed |= live != before[place]
            before[place] = live
    return after


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _without_dead_steps(items: list[Item], routine: Routine, no_card: int) -> list[Item]:
    """It also blanks each register that some path could read before it is written."""
    kept: list[Item] = []
    for item, live in zip(items, _liveness(items), strict=True):
        if isinstance(item, Fresh):
            for number in _members(live >> item.first << item.first):
                register = routine.registers[number]
                is_set = register.holds == Holds.SET
                kept.append(
                    Step(Op.ONLY if is_set else Op.COPY, [register, no_card if is_set else register.blank], None)
                )
        elif isinstance(item, Label) or not _is_optional(item) or live & _registers(item, "NSU"):
            kept.append(item)
    return kept


def _share_out(items: Sequence[Item], lives: Sequence[int], routine: Routine, assembly: Assembly) -> dict[int, int]:
    """A real register for each of the routine's, which it keeps from its first use to its last."""
    used = [
        live | _registers(item, "nNMsSU") if isinstance(item, Step) else live
        for item, live in zip(items, lives, strict=True)
    ]
    later = [0] * (len(items) + 1)
    for place in reversed(range(len(items))):
        later[place] = later[place + 1] | used[place]
    real: dict[int, int] = {}
    taken: dict[bool, set[int]] = {False: set(), True: set()}
    seen = 0
    for place, bits in enumerate(used):
        for number in _members(bits & ~seen):
            pool = taken[routine.registers[number].holds == Holds.SET]
            real[number] = next(free for free in range(len(pool) + 1) if free not in pool)
            pool.add(real[number])
        seen |= bits
        assembly.number_registers = max(assembly.number_registers, len(taken[False]))
        assembly.set_registers = max(assembly.set_registers, len(taken[True]))
        for number in _members(later[place] & ~later[place + 1]):
            taken[routine.registers[number].holds == Holds.SET].discard(real[number])
    return real


def _place(items: Sequence[Item], routine: Routine, assembly: Assembly) -> None:
    lives = _liveness(items)
    real = _share_out(items, lives, routine, assembly)
    for item, live in zip(items, lives, strict=True):
        if isinstance(item, Label):
            item.address = len(assembly.steps)
        elif isinstance(item, Step):
            kept = live & ~_registers(item, "NS")
            operands = []
            for role, operand in zip(OPERANDS[item.op], item.operands, strict=True):
                if role == "v":
                    entries = ((int(routine.registers[number].holds), real[number]) for number in _members(kept))
                    operands.append(assembly.live_list(tuple(entries)))
                elif isinstance(operand, PileSet):
                    operands.append(-1 - operand.pile)
                else:
                    operands.append(real[operand.number] if isinstance(operand, Register) else operand)
            assembly.steps.append(Step(item.op, operands, item.sentence, item.remark))
