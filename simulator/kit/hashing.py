"""A quick hash of a record's bytes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from simulator.kit.records import Record, raw

_FACTOR, _SHIFT = 0x2545F4914F6CDD1D, 29


def hash_of(record: Record) -> int:
    data, value = raw(record).tobytes(), 0
    whole = len(data) // 8 * 8
    for word in [*(int.from_bytes(data[at : at + 8], "little") for at in range(0, whole, 8)), *data[whole:]]:
        value = (value ^ value >> _SHIFT ^ word) * _FACTOR % 2**64
    return value - 2**64 if value >= 2**63 else value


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
            mixed = builder.xor(builder.xor(old, builder.lshr(old, long(_SHIFT))), word)
            builder.store(builder.mul(mixed, long(_FACTOR)), value)
    return builder.load(value)
