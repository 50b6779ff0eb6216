"""The compiled forms of those of the kit's functions that cannot be written as rules."""

from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl
from numba.np.arrayobj import populate_array

from simulator.compiler.access import items_name, tag_as
from simulator.compiler.lanes import repeated
from simulator.kit.hashing import FACTOR, SHIFT, hash_of
from simulator.kit.piles import each
from simulator.kit.records import RecordType, accumulate, clear, copy_into, dtype_of, scratch
from simulator.kit.sets import lowest, members
from simulator.kit.sets import size as set_size
from simulator.kit.spans import clear_first, copy_first


@typeof_impl.register(RecordType)
def _type_record_class(kind: RecordType, context: Any) -> Any:
    return types.TypeRef(from_dtype(dtype_of(kind)))


@type_callable(scratch)
def _type_scratch(context: Any) -> Any:
    return lambda kind: kind.instance_type


@lower_builtin(scratch, types.TypeRef)
def _compile_scratch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    with builder.goto_entry_block():  # `alloca_once` would also store a constant, which stalls LLVM if it is large
        memory = builder.alloca(context.get_data_type(signature.return_type))
    memory.align = 32
    cgutils.memset(builder, memory, cgutils.intp_t(signature.return_type.size), 0)
    return memory


@type_callable(clear)
def _type_clear(context: Any) -> Any:
    return lambda record: types.none


@lower_builtin(clear, types.Record)
def _compile_clear(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.memset(builder, arguments[0], cgutils.intp_t(signature.args[0].size), 0)
    return context.get_dummy_value()


@type_callable(copy_into)
def _type_copy(context: Any) -> Any:
    return lambda target, source: types.none if target == source else None


@lower_builtin(copy_into, types.Record, types.Record)
def _compile_copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(signature.args[0].size), 1)
    return context.get_dummy_value()


@type_callable(each)
def _type_each(context: Any) -> Any:
    return lambda pile: types.Array(types.int16, 1, "C")


@lower_builtin(each, types.Record)
def _compile_each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    # Without reference counting a rule cannot return a slice, so the view is built in the caller.
    kind, pile = signature.args[0], arguments[0]
    size = context.get_getattr(kind, "size")(context, builder, kind, pile, "size")
    size = context.cast(builder, size, types.int32, types.intp)
    cards = context.get_getattr(kind, "cards")(context, builder, kind, pile, "cards")
    whole = context.make_array(kind.typeof("cards"))(context, builder, cards)
    filled = context.make_array(signature.return_type)(context, builder)
    populate_array(filled, whole.data, [size], whole.strides, whole.itemsize, meminfo=None)
    return filled._getvalue()


@type_callable(accumulate)
def _type_accumulate(context: Any) -> Any:
    def typer(totals: Any, values: Any, times: Any) -> Any:
        alike = isinstance(totals, types.NestedArray) and totals == values
        return types.none if alike and isinstance(totals.dtype, types.Integer) else None

    return typer


@lower_builtin(accumulate, types.NestedArray, types.NestedArray, types.Integer)
def _compile_accumulate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    vector = ir.VectorType(context.get_data_type(kind.dtype), kind.nitems)
    totals, values = (
        builder.bitcast(context.make_array(kind)(context, builder, array).data, vector.as_pointer())
        for array in arguments[:2]
    )
    times = context.cast(builder, arguments[2], signature.args[2], kind.dtype)
    every = repeated(builder, times, kind.nitems)
    before, more = (tag_as(builder.load(array, align=1), items_name(kind)) for array in (totals, values))
    tag_as(builder.store(builder.add(before, builder.mul(more, every)), totals, align=1), items_name(kind))
    return context.get_dummy_value()


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


@type_callable(members)
def _type_members(context: Any) -> Any:
    return lambda group: _Members() if isinstance(group, types.Integer) else None


@lower_builtin(members, types.Integer)
def _compile_members(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    group = context.cast(builder, arguments[0], signature.args[0], types.int64)
    iterator.left = cgutils.alloca_once_value(builder, group)
    return iterator._getvalue()


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _compile_next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    place = context.make_helper(builder, signature.args[0], arguments[0]).left
    left = builder.load(place)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.true_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)


@type_callable(set_size)
@type_callable(lowest)
def _type_of_a_set(context: Any) -> Any:
    return lambda group: types.int64 if isinstance(group, types.Integer) else None


@lower_builtin(set_size, types.Integer)
def _compile_size(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(context.cast(builder, arguments[0], signature.args[0], types.int64))


@lower_builtin(lowest, types.Integer)
def _compile_lowest(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(context.cast(builder, arguments[0], signature.args[0], types.int64), cgutils.false_bit)


@type_callable(hash_of)
def _type_hash(context: Any) -> Any:
    return lambda record: types.int64


@lower_builtin(hash_of, types.Record)
def _compile_hash(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    long, size = ir.IntType(64), signature.args[0].size
    value = cgutils.alloca_once_value(builder, long(0))
    for kind, start, stop in ((long, 0, size // 8), (ir.IntType(8), size // 8 * 8, size)):
        items = builder.bitcast(arguments[0], kind.as_pointer())
        with cgutils.for_range(builder, long(stop), long(start)) as loop:
            word, old = builder.zext(builder.load(builder.gep(items, [loop.index]), align=1), long), builder.load(value)
            mixed = builder.xor(builder.xor(old, builder.lshr(old, long(SHIFT))), word)
            builder.store(builder.mul(mixed, long(FACTOR)), value)
    return builder.load(value)


@type_callable(copy_first)
def _type_copy_first(context: Any) -> Any:
    return lambda target, source, size: types.none if target == source else None


@type_callable(clear_first)
def _type_clear_first(context: Any) -> Any:
    return lambda array, size: types.none


def _span(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """How many bytes the first items of an array take up. The array comes first, and their number last."""
    kind = signature.args[0]
    size = context.cast(builder, arguments[-1], signature.args[-1], types.intp)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", size, size.type(kind.shape[0]))):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    return builder.mul(size, size.type(context.get_abi_sizeof(context.get_data_type(kind.dtype))))


@lower_builtin(copy_first, types.NestedArray, types.NestedArray, types.Integer)
def _compile_copy_first(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    target, source = (context.make_array(signature.args[0])(context, builder, array).data for array in arguments[:2])
    cgutils.raw_memcpy(builder, target, source, _span(context, builder, signature, arguments), 1)
    return context.get_dummy_value()


@lower_builtin(clear_first, types.NestedArray, types.Integer)
def _compile_clear_first(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    cgutils.memset(builder, data, _span(context, builder, signature, arguments), 0)
    return context.get_dummy_value()
