"""Records: annotated classes that are laid out as NumPy structures.

Compiled code reads the structure directly. In Python, an instance is a view on the same bytes that hands out plain
`int`, `bool` and `float` values, so small fields do not wrap round in arithmetic and both runs agree.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, typeof_impl

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Long = Annotated[int, np.int64]
Index = Annotated[int, np.uint16]  # never negative, which makes it quicker to index with

_SCALARS = {int: np.int32, bool: np.bool_, float: np.float64}


class Array(Generic[T]):
    """A fixed number of values or records, declared as `Annotated[Array[int], 4]`. No index may be negative."""

    def __init__(self, data: np.ndarray, item: Any) -> None:
        self._data, self._item = data, item

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, index: int) -> T:
        return _view(self._data[self._checked(index), ...], self._item)  # type: ignore[no-any-return]

    def __setitem__(self, index: int, value: T) -> None:
        self._data[self._checked(index)] = raw(value) if isinstance(value, Record) else value

    def _checked(self, index: int) -> int:
        if not 0 <= index < len(self._data):
            raise IndexError(f"index {index} is outside an array or pile that has room for {len(self._data)}")
        return int(index)

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return repr(list(self))


class RecordType(type):
    """The type of record classes, by which Numba recognises them."""


class Record(metaclass=RecordType):
    """Subclass this and annotate the fields. All start at zero.

    A field is an `int` (32 bits), `Byte`, `Short`, `Long`, `bool`, `float`, an `IntEnum`, another record, or an
    `Array`. Sizes follow in `Annotated`, outermost first: `Annotated[Array[Pile], 4, 16]` is 4 piles of 16 cards.
    """

    _data: np.ndarray

    def __init__(self, **fields: Any) -> None:
        object.__setattr__(self, "_data", np.zeros((), dtype_of(type(self))))
        for name, value in fields.items():
            setattr(self, name, value)

    @classmethod
    def _over(cls, data: np.ndarray) -> Self:
        record = object.__new__(cls)
        object.__setattr__(record, "_data", data)
        return record

    if not TYPE_CHECKING:  # so that the type checker still catches a misspelt field

        def __getattr__(self, name):
            fields = _fields(type(self))
            if name not in fields:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return _view(self._data[name], fields[name][0])

        def __setattr__(self, name, value):
            if name not in _fields(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            if isinstance(value, list):
                _fill(self._data[name], value, name)
            else:
                self._data[name] = raw(value) if isinstance(value, Record) else value

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in _fields(type(self)))
        return f"{type(self).__name__}({fields})"


def _fill(data: np.ndarray, values: list[Any], name: str) -> None:
    """Set an array or a pile from a list, which may be shorter than it. For Python code only."""
    is_pile = data.dtype.names == ("size", "cards") and not data.ndim
    items = data["cards"] if is_pile else data
    if not items.ndim:
        raise TypeError(f"{name} is not an Array or a Pile, so it cannot take a list")
    if len(values) > len(items):
        raise IndexError(f"{name} has room for {len(items)}, and not {len(values)}")
    data[...] = np.zeros((), data.dtype)
    for place, value in enumerate(values):
        if isinstance(value, list):
            _fill(items[place, ...], value, name)
        else:
            items[place] = raw(value) if isinstance(value, Record) else value
    if is_pile:
        data["size"] = len(values)


def raw(value: "Record | Array[Any]") -> np.ndarray:
    """The NumPy memory under a record or an array. For Python code only."""
    return value._data


def view(kind: type[R], data: np.ndarray) -> R:
    """See a zero-dimensional NumPy structure as a record. For Python code only."""
    return kind._over(data)


@cache
def dtype_of(hint: Any, sizes: tuple[int, ...] = ()) -> np.dtype:
    """The NumPy layout of a record class or a field's annotation."""
    hint, extras = _split(hint)
    if extras and not isinstance(extras[0], int):
        return cast(np.dtype, np.dtype(extras[0]))
    sizes = extras or sizes
    if get_origin(hint) is Array:
        if not sizes:
            raise TypeError("an Array or a Pile needs its size, as in Annotated[Pile, 16]")
        item = dtype_of(get_args(hint)[0], sizes[1:])
        return np.dtype((item.base, (sizes[0], *item.shape)))
    if isinstance(hint, RecordType):
        fields = [(name, dtype_of(kind, own or sizes)) for name, (kind, own) in _fields(hint).items()]
        return np.dtype(fields or [("unused", np.dtype(np.int8))], align=True)
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return np.dtype(np.int16)
    if hint not in _SCALARS:
        raise TypeError(f"a record cannot hold {hint}; use int, bool, float, an IntEnum, an Array or a record")
    return np.dtype(_SCALARS[hint])


def _split(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return (hint.__origin__, hint.__metadata__) if get_origin(hint) is Annotated else (hint, ())


@cache
def _fields(kind: type) -> dict[str, tuple[Any, tuple[int, ...]]]:
    """Each field's type, and the sizes that it declares."""
    fields = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        base, extras = _split(hint)
        if name != "_data":
            fields[name] = (base, extras) if extras and isinstance(extras[0], int) else (hint, ())
    return fields


def _view(data: np.ndarray, hint: Any) -> Any:
    if data.ndim:
        return Array(data, get_args(_split(hint)[0])[0])
    return hint._over(data) if data.dtype.names else data.item()


def scratch(kind: type[R]) -> R:
    """A zeroed record for working things out. It lasts until the rule that made it ends, so never return it."""
    return kind()


def clear(record: Record) -> None:
    """Set every field to zero."""
    raw(record)[...] = np.zeros((), raw(record).dtype)


def copy_into(target: R, source: R) -> None:
    """Make `target` equal to `source`."""
    raw(target)[...] = raw(source)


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
