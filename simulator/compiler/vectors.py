"""The compiled forms of the kit's `vectors` and `memory`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, type_callable

from simulator.compiler.lanes import repeated, shuffled
from simulator.kit.memory import integer_at, record_at
from simulator.kit.vectors import add_scaled, blend, copy_span, dot, keep_where_positive


class _Vectors:
    """A call's arguments as LLVM vectors. A number is repeated in every lane."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self._context = context
        self._builder = builder
        self._given = list(zip(signature.args, arguments, strict=True))
        self.lanes = signature.args[0].nitems
        self.kind = ir.VectorType(ir.FloatType(), self.lanes)

    def _address(self, place: int) -> Any:
        kind, array = self._given[place]
        data = self._context.make_array(kind)(self._context, self._builder, array).data
        return self._builder.bitcast(data, self.kind.as_pointer())

    def __getitem__(self, place: int) -> Any:
        kind, value = self._given[place]
        builder = self._builder
        if isinstance(kind, types.NestedArray):
            return builder.load(self._address(place), align=4)
        return repeated(builder, self._context.cast(builder, value, kind, types.float32), self.lanes)

    def __setitem__(self, place: int, vector: Any) -> None:
        self._builder.store(vector, self._address(place), align=4)


def _compiles(function: Any, returns: Any = types.none) -> Callable[[Callable[[Any, _Vectors], Any]], None]:
    class Call(AbstractTemplate):
        def generic(self, kinds: Any, named: Any) -> Any:
            arrays = {kind for kind in kinds if isinstance(kind, types.NestedArray)}
            return returns(*kinds) if arrays == {kinds[0]} and kinds[0].dtype == types.float32 else None

    def register(write: Callable[[Any, _Vectors], Any]) -> None:
        infer_global(function)(Call)

        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            result = write(builder, _Vectors(context, builder, signature, arguments))
            return context.get_dummy_value() if result is None else result

    return register


@_compiles(add_scaled)
def _add_scaled(builder: Any, given: _Vectors) -> None:
    given[0] = builder.fadd(given[0], builder.fmul(given[1], given[2]))


@_compiles(blend)
def _blend(builder: Any, given: _Vectors) -> None:
    given[0] = builder.fadd(given[0], builder.fmul(builder.fsub(given[1], given[0]), given[2]))


@_compiles(keep_where_positive)
def _keep_where_positive(builder: Any, given: _Vectors) -> None:
    zero = given.kind(None)
    given[0] = builder.select(builder.fcmp_ordered(">", given[2], zero), given[1], zero)


@_compiles(dot, types.float64)
def _dot(builder: Any, given: _Vectors) -> Any:
    products = builder.fmul(given[0], given[1])
    half = given.lanes // 2
    while half:
        halves = (shuffled(builder, products, products, [*range(at, at + half)]) for at in (0, half))
        products = builder.fadd(*halves)
        half //= 2
    return builder.fpext(builder.extract_element(products, cgutils.int32_t(0)), ir.DoubleType())


@type_callable(copy_span)
def _type_copy_span(context: Any) -> Any:
    return lambda target, at, source, start, end: types.none if target.dtype == source.dtype else None


@lower_builtin(copy_span, types.NestedArray, types.Integer, types.NestedArray, types.Integer, types.Integer)
def _compile_copy_span(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kinds = signature.args
    at, start, end = (context.cast(builder, arguments[place], kinds[place], types.int64) for place in (1, 3, 4))
    size = builder.sub(end, start)
    room = end.type(kinds[0].nitems)
    for number, most in ((start, end), (end, end.type(kinds[2].nitems)), (at, room), (size, builder.sub(room, at))):
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", number, most)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    target, source = (context.make_array(kinds[place])(context, builder, arguments[place]).data for place in (0, 2))
    width = context.get_abi_sizeof(context.get_data_type(kinds[0].dtype))
    cgutils.raw_memmove(builder, builder.gep(target, [at]), builder.gep(source, [start]), size, width)
    return context.get_dummy_value()


@type_callable(integer_at)
def _type_integer_at(context: Any) -> Any:
    return lambda record, offset, width: types.int64


@lower_builtin(integer_at, types.Record, types.Integer, types.Integer)
def _compile_integer_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    long = ir.IntType(64)
    offset, width = (context.cast(builder, arguments[at], signature.args[at], types.int64) for at in (1, 2))
    end = builder.add(offset, width)
    is_outside = builder.or_(*(builder.icmp_unsigned(">", at, long(signature.args[0].size)) for at in (offset, end)))
    with cgutils.if_unlikely(builder, is_outside):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    address = builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [offset])
    value = cgutils.alloca_once_value(builder, long(0))
    for size in (1, 2, 4, 8):
        with builder.if_then(builder.icmp_signed("==", width, long(size))):
            found = builder.load(builder.bitcast(address, ir.IntType(8 * size).as_pointer()), align=1)
            builder.store(builder.sext(found, long), value)
    return builder.load(value)


@type_callable(record_at)
def _type_record_at(context: Any) -> Any:
    return lambda kind, address: kind.instance_type


@lower_builtin(record_at, types.TypeRef, types.Integer)
def _compile_record_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.inttoptr(arguments[1], context.get_value_type(signature.return_type))
