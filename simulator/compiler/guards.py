"""Checks that are compiled into a designer's rules, where machine code would otherwise hang or silently go wrong."""

from typing import Any

from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks

from simulator.compiler import advice
from simulator.compiler.access import RuleLower
from simulator.errors import EndlessLoopError
from simulator.homes import is_evenhands

MAX_PASSES = 100_000_000  # through the `while` loops of one rule, each time that it is called


class GuardedLower(RuleLower):
    def pre_lower(self) -> None:
        super().pre_lower()
        self._passes: Any = None
        self._whiles: list[Any] = []
        if not is_evenhands(self.func_ir.loc.filename):
            starts = (self.blocks[label] for label in compute_cfg_from_blocks(self.blocks).loops())
            self._whiles = [block for block in starts if not list(block.find_exprs("iternext"))]

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if any(block is start for start in self._whiles):
            self._count_pass(block.loc)

    def _count_pass(self, place: Any) -> None:
        if self._passes is None:
            self._passes = cgutils.alloca_once(self.builder, self.context.get_value_type(types.int64))  # zeroed
        passes = self.builder.load(self._passes)
        line = advice.outermost_while(self.func_ir.func_id.func, place.line)
        message = f"the loop at {place.filename} line {line} does not end. It went round {MAX_PASSES:,} times"
        with cgutils.if_unlikely(self.builder, self.builder.icmp_signed(">=", passes, passes.type(MAX_PASSES))):
            self.return_exception(EndlessLoopError, (message,))
        self.builder.store(self.builder.add(passes, passes.type(1)), self._passes)

    def lower_inst(self, step: Any) -> None:
        if isinstance(step, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            self._check_fit(step)
        super().lower_inst(step)

    def _check_fit(self, step: Any) -> None:
        """A number that is too large for its field would wrap round."""
        target, given = self.typeof(step.target.name), self.typeof(step.value.name)
        if isinstance(target, types.Record) and isinstance(step, ir.SetAttr):
            field = target.typeof(step.attr)
        else:
            field = getattr(target, "dtype", None)
        if not isinstance(field, types.Integer) or field.bitwidth == 64:
            return
        if not isinstance(given, types.Integer | types.Float | types.IntEnumMember):
            return
        value = self.context.cast(self.builder, self.loadvar(step.value.name), given, types.int64)
        kept = self.context.cast(self.builder, value, types.int64, field)
        read_back = self.context.cast(self.builder, kept, field, types.int64)
        with cgutils.if_unlikely(self.builder, self.builder.icmp_signed("!=", read_back, value)):
            message = f"a number does not fit a field that holds {field.minval:,} to {field.maxval:,}"
            self.return_exception(OverflowError, (message,))
