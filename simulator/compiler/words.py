"""How machine code is called: each argument goes in as 64-bit words, and the result comes back in the first."""

import struct
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from simulator.kit.links import ArrayOf, Like
from simulator.kit.records import RecordType, dtype_of

Type = Any  # `bool`, `int`, `float`, a record's NumPy layout, an `ArrayOf`, or a tuple of those


def type_of(value: Any) -> Type:
    if isinstance(value, np.void):
        return value.dtype
    if isinstance(value, np.ndarray) and value.flags.c_contiguous:
        return ArrayOf(value.dtype, value.ndim)
    if isinstance(value, tuple):
        return tuple(map(type_of, value))
    for kind, numpys in ((bool, np.bool_), (int, np.integer), (float, np.floating)):
        if isinstance(value, kind | numpys):
            return kind
    raise TypeError(f"compiled code cannot be given a {type(value).__name__}")


def resolve(declared: Any, given: Mapping[str, Type]) -> Type:
    """What a link declares, as a plain type. `given` has the types of the arguments that Python passes in."""
    if isinstance(declared, tuple):
        return tuple(resolve(item, given) for item in declared)
    if isinstance(declared, RecordType):
        return dtype_of(declared)
    if isinstance(declared, ArrayOf):
        return ArrayOf(np.dtype(resolve(declared.item, given)), declared.dimensions)
    if isinstance(declared, Like) and declared.upto:
        whole = given[declared.argument]
        names = whole.names[: whole.names.index(declared.upto) + 1]
        return np.dtype([(name, whole[name]) for name in names], align=True)
    if isinstance(declared, Like):
        return given[declared.argument][declared.field] if declared.field else given[declared.argument]
    return declared


def words_of(value: Any) -> Iterator[int]:
    """An array's are the fields of Numba's own description of one."""
    if isinstance(value, np.void):
        yield np.asarray(value).ctypes.data
    elif isinstance(value, np.ndarray):
        yield from (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
    elif isinstance(value, tuple):
        for item in value:
            yield from words_of(item)
    elif isinstance(value, float | np.floating):
        yield struct.unpack("q", struct.pack("d", value))[0]
    else:
        yield int(value)


def words_in(kind: Type) -> int:
    """How many `words_of` yields for a value of this type."""
    if isinstance(kind, tuple):
        return sum(map(words_in, kind))
    return 5 + 2 * kind.dimensions if isinstance(kind, ArrayOf) else 1


def result_of(word: int, returns: type | None) -> Any:
    if returns is float:
        return struct.unpack("d", struct.pack("q", word))[0]
    return None if returns is None else returns(word)
