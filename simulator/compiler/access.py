"""Code that reads and writes records and the arrays inside them, which is most of what rules do.

It is far shorter than Numba's own, and tells LLVM which field each access is to. LLVM then knows that writing one
field leaves the others as they were, and keeps those in registers.
"""

from typing import Any

from llvmlite import ir as llvm_ir
from numba import types
from numba.core import cgutils, ir
from numba.core.errors import LoweringError, TypingError, new_error_context
from numba.core.lowering import Lower

_INDEXES = (types.Integer, types.IntEnumMember)
_SCALARS = (types.Integer, types.Float, types.Boolean)
_RANGES = (types.range_iter32_type, types.range_iter64_type)
_WORD = llvm_ir.IntType(64)
_DATA = 4  # the place of its address, in Numba's description of an array


def tag_as(instruction: Any, name: str) -> Any:
    """Accesses with different names are never to the same memory. One with no name may be to any."""
    module = instruction.module
    kind = module.add_metadata([name, module.add_metadata(["evenhand"]), _WORD(0)])
    instruction.set_metadata("tbaa", module.add_metadata([kind, kind, _WORD(0)]))
    return instruction


def items_name(array: Any) -> str:
    """An array is passed about with no field's name, so those of one type and length count as the same."""
    return f"{array.dtype}[{array.shape[-1]}]"


def data_of(builder: Any, array: Any) -> Any:
    return builder.extract_value(array, _DATA)


def require(context: Any, builder: Any, is_inside: Any) -> None:
    """Raise an `IndexError` unless an index is inside its array. A function has one block that does so."""
    if not context.enable_boundscheck:
        return
    function = builder.function
    if not hasattr(function, "out_of_bounds"):
        function.out_of_bounds = builder.append_basic_block()
        with builder.goto_block(function.out_of_bounds):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    onward = builder.append_basic_block()
    builder.cbranch(is_inside, onward, function.out_of_bounds).set_weights([1_000_000, 1])
    builder.position_at_end(onward)


class RuleLower(Lower):
    def lower_block(self, block: Any) -> None:
        """As Numba's, which gets an error message ready before every step."""
        self.pre_block(block)
        for step in block.body:
            self.loc = step.loc
            try:
                self.lower_inst(step)
            except Exception:
                with new_error_context("lowering {step}", step=step, loc=step.loc, errcls_=LoweringError):
                    raise
        self.post_block(block)

    def lower_inst(self, step: Any) -> None:
        self.debuginfo.mark_location(self.builder, self.loc.line)
        if isinstance(step, ir.Del):  # nothing is counted, so nothing need be let go
            return
        if isinstance(step, ir.Assign):
            self.storevar(self.lower_assign(self.typeof(step.target.name), step), step.target.name)
        elif isinstance(step, ir.SetAttr) and isinstance(self._field_type(step.target, step.attr), _SCALARS):
            self._set_field(step)
        elif isinstance(step, ir.SetItem) and self._is_item(step.target, step.index):
            self._set_item(step, step.index)
        elif isinstance(step, ir.StaticSetItem) and self._is_item(step.target, step.index_var):
            self._set_item(step, step.index_var)
        else:
            super().lower_inst(step)

    def lower_expr(self, wanted: Any, step: Any) -> Any:
        if step.op == "getattr" and self._field_type(step.value, step.attr):
            return self._read(*self._field(step.value, step.attr), wanted)
        if step.op == "getitem" and self._is_item(step.value, step.index):
            return self._read(*self._item(step.value, step.index), wanted)
        if step.op == "static_getitem" and self._is_item(step.value, step.index_var):
            return self._read(*self._item(step.value, step.index_var), wanted)
        if step.op == "iternext" and self.typeof(step.value.name) in _RANGES:
            return self._next_in_range(step.value, wanted)
        return super().lower_expr(wanted, step)

    def _next_in_range(self, iterator: Any, wanted: Any) -> Any:
        """Numba's own tests a second counter, which takes a register and hides from LLVM how high the first can get."""
        builder = self.builder
        loop = self.context.make_helper(builder, self.typeof(iterator.name), self.loadvar(iterator.name))
        value, left = builder.load(loop.iter), builder.load(loop.count)
        builder.store(builder.add(value, loop.step, flags=["nsw"]), loop.iter)
        builder.store(builder.sub(left, left.type(1)), loop.count)  # dropped, unless `next` is also used
        rises = builder.icmp_signed(">", loop.step, value.type(0))
        result = self.context.make_helper(builder, wanted)
        result.first = value
        result.second = builder.select(rises, *(builder.icmp_signed(sign, value, loop.stop) for sign in "<>"))
        return result._getvalue()

    def _field_type(self, record: Any, name: str) -> Any:
        kind = self.typeof(record.name)
        return kind.typeof(name) if isinstance(kind, types.Record) and name in kind.fields else None

    def _is_item(self, array: Any, index: Any) -> bool:
        is_inside = isinstance(self.typeof(array.name), types.NestedArray)
        return is_inside and index is not None and isinstance(self.typeof(index.name), _INDEXES)

    def _field(self, record: Any, name: str) -> tuple[Any, Any, str]:
        """Its address, its type, and a name for its memory."""
        kind = self.typeof(record.name)
        places = [_WORD(0), _WORD(kind.offset(name))]
        address = self.builder.gep(self.loadvar(record.name), places, inbounds=True)
        return address, kind.typeof(name), f"{name} at {kind.offset(name)}"

    def _item(self, array: Any, index: Any) -> tuple[Any, Any, str]:
        """As `_field`. In a rule a negative index is an error, as it is far likelier to be a stray `NONE` than a wish
        for the last item. That also makes the check one comparison."""
        builder, kind = self.builder, self.typeof(array.name)
        place = self._value_as(index, types.intp)
        require(self.context, builder, builder.icmp_unsigned("<", place, _WORD(kind.shape[0])))
        item = types.NestedArray(kind.dtype, kind.shape[1:]) if kind.ndim > 1 else kind.dtype
        if kind.ndim > 1:
            place = builder.mul(place, _WORD(item.nitems), flags=["nuw", "nsw"])
        address = builder.gep(data_of(builder, self.loadvar(array.name)), [place], inbounds=True)
        return address, item, items_name(kind)

    def _value_as(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _pointer(self, address: Any, kind: Any) -> Any:
        return self.builder.bitcast(address, self.context.get_data_type(kind).as_pointer())

    def _read(self, address: Any, kind: Any, name: str, wanted: Any) -> Any:
        builder = self.builder
        if isinstance(kind, types.NestedArray):
            value = builder.insert_value(self._array_but_for_data(kind), self._pointer(address, kind.dtype), _DATA)
        elif isinstance(kind, types.Record):
            value = self._pointer(address, kind)
        else:
            value = tag_as(builder.load(self._pointer(address, kind)), name)
            if kind == types.boolean:
                value.set_metadata("range", builder.module.add_metadata([value.type(0), value.type(2)]))
                value = builder.icmp_unsigned("!=", value, value.type(0))
        return self.context.cast(builder, value, kind, wanted)

    def _array_but_for_data(self, kind: Any) -> Any:
        layout = self.context.get_value_type(kind)
        size = self.context.get_abi_sizeof(self.context.get_data_type(kind.dtype))
        fields = (None, None, kind.nitems, size, None, list(kind.shape), list(kind.strides))
        return layout([part(value) for part, value in zip(layout.elements, fields, strict=True)])

    def _write(self, address: Any, kind: Any, name: str, variable: Any) -> None:
        value = self._value_as(variable, kind)
        if isinstance(kind, types.Record):
            cgutils.raw_memmove(self.builder, address, value, _WORD(kind.size), 1)
            return
        if kind == types.boolean:
            value = self.builder.zext(value, cgutils.int8_t)
        tag_as(self.builder.store(value, self._pointer(address, kind)), name)

    def _set_field(self, step: Any) -> None:
        self._write(*self._field(step.target, step.attr), step.value)

    def _set_item(self, step: Any, index: Any) -> None:
        if self.typeof(step.target.name).ndim > 1:
            raise TypingError("a whole row of an array cannot be assigned", loc=step.loc)
        self._write(*self._item(step.target, index), step.value)
