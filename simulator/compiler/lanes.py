"""The compiled forms of the kit's `lanes`, as LLVM's vectors. It picks the best instructions that the processor has."""

import operator
from collections.abc import Callable
from typing import Any, ClassVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simulator.compiler.access import data_of, items_name, require, tag_as
from simulator.compiler.objects import has_feature
from simulator.kit import lanes as kit
from simulator.kit.lanes import BLOCK, LANES

_VECTOR = ir.VectorType(cgutils.int32_t, LANES)
_WORD = ir.IntType(64)
_NUMBERS = (types.Integer, types.Boolean, types.IntEnumMember)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


lanes_type = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def shuffled(builder: Any, one: Any, other: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(cgutils.int32_t, len(order))(order))


def repeated(builder: Any, value: Any, times: int) -> Any:
    alone = builder.insert_element(ir.VectorType(value.type, 1)(None), value, cgutils.int32_t(0))
    return shuffled(builder, alone, alone, [0] * times)


def as_bits(builder: Any, truths: Any) -> Any:
    """A vector of comparisons as a set, in one whole number."""
    return builder.zext(builder.bitcast(truths, ir.IntType(truths.type.count)), _WORD)


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


class _Call:
    """A call's arguments, as the code that is written for it wants them."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self._context = context
        self.builder = builder
        self.kinds = signature.args
        self._values = arguments

    def number(self, place: int, kind: Any = types.int64) -> Any:
        return self._context.cast(self.builder, self._values[place], self.kinds[place], kind)

    def lanes(self, place: int) -> Any:
        if self.kinds[place] == lanes_type:
            return self._values[place]
        return repeated(self.builder, self.number(place, types.int32), LANES)

    def data(self, place: int) -> Any:
        return data_of(self.builder, self._values[place])

    def load(self, place: int, start: Any, count: int) -> Any:
        """So many items of an array, as a vector."""
        first = self.builder.gep(self.data(place), [start], inbounds=True)
        whole = self.builder.bitcast(first, ir.VectorType(first.type.pointee, count).as_pointer())
        return tag_as(self.builder.load(whole, align=1), items_name(self.kinds[place]))

    def store(self, place: int, start: Any, vector: Any) -> None:
        first = self.builder.gep(self.data(place), [start], inbounds=True)
        whole = self.builder.bitcast(first, vector.type.as_pointer())
        tag_as(self.builder.store(vector, whole, align=1), items_name(self.kinds[place]))

    def require_below(self, index: Any, limit: int) -> None:
        require(self._context, self.builder, self.builder.icmp_unsigned("<", index, index.type(limit)))


Test = Callable[[Any], bool]
Write = Callable[[Any, _Call], Any]


def _is_lanes(kind: Any) -> bool:
    return bool(kind == lanes_type)


def _is_number(kind: Any) -> bool:
    return isinstance(kind, _NUMBERS)


def _is_either(kind: Any) -> bool:
    return _is_lanes(kind) or _is_number(kind)


def _is_array(item: Any, *shape: int | None) -> Test:
    """`item` is a type, or a class of them. A size of `None` may be anything."""

    def test(kind: Any) -> bool:
        if not isinstance(kind, types.NestedArray) or kind.ndim != len(shape):
            return False
        fits = all(wanted in (None, size) for wanted, size in zip(shape, kind.shape, strict=True))
        return fits and (isinstance(kind.dtype, item) if isinstance(item, type) else kind.dtype == item)

    return test


def _compiles(function: Any, returns: Any, *takes: Test) -> Callable[[Write], None]:
    class Typing(AbstractTemplate):
        metadata: ClassVar = {"target": "cpu"}  # and so is tried before Numba's own operators

        def generic(self, kinds: Any, named: Any) -> Any:
            fits = len(kinds) == len(takes) and all(test(kind) for test, kind in zip(takes, kinds, strict=True))
            return returns(*kinds) if fits and not named else None

        def get_impl_key(self, signature: Any) -> Any:
            return Typing

    def register(write: Write) -> None:
        infer_global(function)(Typing)

        @lower_builtin(Typing, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            result = write(builder, _Call(context, builder, signature, arguments))
            return context.get_dummy_value() if result is None else result

    return register


def _operator(function: Any, write: Write) -> None:
    _compiles(function, lanes_type, _is_lanes, _is_either)(write)
    _compiles(function, lanes_type, _is_number, _is_lanes)(write)


def _arithmetic(name: str, instruction: str) -> None:
    for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
        _operator(function, lambda builder, call: getattr(builder, instruction)(call.lanes(0), call.lanes(1)))


def _comparison(function: Any, sign: str) -> None:
    _operator(
        function, lambda builder, call: builder.zext(builder.icmp_signed(sign, call.lanes(0), call.lanes(1)), _VECTOR)
    )


for _name, _instruction in {"add": "add", "sub": "sub", "mul": "mul", "and": "and_", "or": "or_"}.items():
    _arithmetic(_name, _instruction)
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _comparison(getattr(operator, _name), _sign)


@_compiles(kit.in_every_lane, lanes_type, _is_number)
def _in_every_lane(builder: Any, call: _Call) -> Any:
    return call.lanes(0)


@_compiles(kit.counting_from, lanes_type, _is_number)
def _counting_from(builder: Any, call: _Call) -> Any:
    return builder.add(call.lanes(0), _VECTOR(list(range(LANES))))


@_compiles(kit.lanes_of, lanes_type, _is_array(types.Integer, LANES))
def _lanes_of(builder: Any, call: _Call) -> Any:
    item, numbers = call.kinds[0].dtype, call.load(0, _WORD(0), LANES)
    if item.bitwidth > 32:
        return builder.trunc(numbers, _VECTOR)
    return builder.sext(numbers, _VECTOR) if item.signed else builder.zext(numbers, _VECTOR)


@_compiles(kit.put, types.none, _is_array(types.int32, LANES), _is_lanes)
def _put(builder: Any, call: _Call) -> None:
    call.store(0, _WORD(0), call.lanes(1))


@_compiles(kit.lane, types.int64, _is_lanes, _is_number)
def _lane(builder: Any, call: _Call) -> Any:
    call.require_below(call.number(1), LANES)
    return builder.sext(builder.extract_element(call.lanes(0), call.number(1)), _WORD)


@_compiles(kit.lesser, lanes_type, _is_lanes, _is_either)
def _lesser(builder: Any, call: _Call) -> Any:
    return _call(builder, f"llvm.smin.v{LANES}i32", _VECTOR, call.lanes(0), call.lanes(1))


@_compiles(kit.greater, lanes_type, _is_lanes, _is_either)
def _greater(builder: Any, call: _Call) -> Any:
    return _call(builder, f"llvm.smax.v{LANES}i32", _VECTOR, call.lanes(0), call.lanes(1))


@_compiles(kit.best_lane, types.int64, _is_lanes)
def _best_lane(builder: Any, call: _Call) -> Any:
    best = _call(builder, f"llvm.vector.reduce.smax.v{LANES}i32", cgutils.int32_t, call.lanes(0))
    is_best = builder.icmp_signed("==", call.lanes(0), repeated(builder, best, LANES))
    return builder.cttz(as_bits(builder, is_best), cgutils.true_bit)


_LOOK_UP_TAKES = (_is_array(types.int32, None), _is_number, _is_lanes)


@_compiles(kit.look_up, lanes_type, *_LOOK_UP_TAKES)
def _look_up(builder: Any, call: _Call) -> Any:
    size, start, places = call.kinds[0].shape[0], call.number(1), call.lanes(2)
    far = as_bits(builder, builder.icmp_unsigned(">=", places, _VECTOR([LANES] * LANES)))
    are_near = builder.icmp_unsigned("==", far, _WORD(0))
    has_room = builder.icmp_unsigned("<", start, _WORD(max(size - LANES + 1, 0)))
    result = cgutils.alloca_once(builder, _VECTOR)
    with builder.if_else(builder.and_(are_near, has_room), likely=True) as (near, otherwise):
        with near:
            builder.store(_rearranged(builder, call.load(0, start, LANES), places), result)
        with otherwise:
            builder.store(_look_up_one_by_one(builder, call), result)
    return builder.load(result)


@_compiles(kit.look_up_nearby, lanes_type, *_LOOK_UP_TAKES)
def _look_up_nearby(builder: Any, call: _Call) -> Any:
    call.require_below(call.number(1), max(call.kinds[0].shape[0] - LANES + 1, 0))
    return _rearranged(builder, call.load(0, call.number(1), LANES), call.lanes(2))


def _rearranged(builder: Any, numbers: Any, places: Any) -> Any:
    """With AVX2 this is one instruction, where gathering from memory takes dozens."""
    if has_feature("avx2"):
        return _call(builder, "llvm.x86.avx2.permd", _VECTOR, numbers, places)
    wrapped, found = builder.and_(places, _VECTOR([LANES - 1] * LANES)), _VECTOR(None)
    for lane in map(cgutils.int32_t, range(LANES)):
        number = builder.extract_element(numbers, builder.extract_element(wrapped, lane))
        found = builder.insert_element(found, number, lane)
    return found


def _look_up_one_by_one(builder: Any, call: _Call) -> Any:
    found = cgutils.alloca_once(builder, _VECTOR)
    with cgutils.for_range(builder, _WORD(LANES)) as loop:
        index = builder.add(call.number(1), builder.sext(builder.extract_element(call.lanes(2), loop.index), _WORD))
        call.require_below(index, call.kinds[0].shape[0])
        item = builder.extract_element(call.load(0, index, 1), cgutils.int32_t(0))
        builder.store(builder.insert_element(builder.load(found), item, loop.index), found)
    return builder.load(found)


@_compiles(kit.add_row, types.none, _is_array(types.int16, None), _is_array(types.int8, None), _is_number)
def _add_row(builder: Any, call: _Call) -> None:
    call.require_below(call.number(2), min(kind.shape[0] for kind in call.kinds[:2]) // BLOCK * BLOCK + 1)
    with cgutils.for_range_slice(builder, _WORD(0), call.number(2), _WORD(BLOCK)) as (done, _):
        totals = call.load(0, done, BLOCK)
        call.store(0, done, builder.add(totals, builder.sext(call.load(1, done, BLOCK), totals.type)))


def _is_rows(kind: Any) -> bool:
    return _is_array(types.int8, None, None)(kind) and kind.shape[1] % BLOCK == 0


_SIDE_BY_SIDE_TAKES = (_is_array(types.int8, None, LANES), _is_rows, _is_array(types.Integer, LANES), _is_number)


@_compiles(kit.side_by_side, types.none, *_SIDE_BY_SIDE_TAKES)
def _side_by_side(builder: Any, call: _Call) -> None:
    rows, length = call.kinds[1].shape
    call.require_below(call.number(3), min(length, call.kinds[0].shape[0] // BLOCK * BLOCK) + 1)
    picks = [builder.extract_element(call.load(2, _WORD(lane), 1), cgutils.int32_t(0)) for lane in range(LANES)]
    picks = [builder.sext(pick, _WORD) for pick in picks]
    for pick in picks:
        call.require_below(pick, rows)
    with cgutils.for_range_slice(builder, _WORD(0), call.number(3), _WORD(BLOCK)) as (done, _):
        blocks = [call.load(1, builder.add(builder.mul(pick, _WORD(length)), done), BLOCK) for pick in picks]
        for place, part in enumerate(_interleaved(builder, blocks)):
            call.store(0, builder.add(builder.mul(done, _WORD(LANES)), _WORD(place * 2 * BLOCK)), part)


def _interleaved(builder: Any, blocks: list[Any]) -> list[Any]:
    """The first byte of each block, then the second of each, and so on.

    A vector has two blocks, one in each half. Halves are zipped by bytes and then by pairs, which processors do in one
    step, and last the two halves are zipped with each other.
    """
    both = [shuffled(builder, blocks[lane], blocks[lane + 4], list(range(2 * BLOCK))) for lane in range(4)]
    pairs = zip(_zipped(builder, both[0], both[1], 8), _zipped(builder, both[2], both[3], 8), strict=True)
    fours = [builder.bitcast(four, _VECTOR) for one, other in pairs for four in _zipped(builder, one, other, 16)]
    return [shuffled(builder, four, four, [0, 4, 1, 5, 2, 6, 3, 7]) for four in fours]


def _zipped(builder: Any, one: Any, other: Any, bits: int) -> list[Any]:
    """Items of that size from two vectors in turn, within each half: first the lower ones, then the upper."""
    half = BLOCK * 8 // bits
    one, other = (builder.bitcast(vector, ir.VectorType(ir.IntType(bits), 2 * half)) for vector in (one, other))
    lower = [start + place // 2 + place % 2 * 2 * half for start in (0, half) for place in range(half)]
    return [shuffled(builder, one, other, [item + shift for item in lower]) for shift in (0, half // 2)]
