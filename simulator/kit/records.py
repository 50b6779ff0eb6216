"""Records: annotated classes that are laid out as NumPy structures.

Compiled code reads the structure directly. In Python, an instance is a view on the same bytes that hands out plain
`int`, `bool` and `float` values, so small fields do not wrap round in arithmetic and both runs agree.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from simulator.kit.rules import intrinsic

T = TypeVar("T")
R = TypeVar("R", bound="Record")

Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Long = Annotated[int, np.int64]
Index = Annotated[int, np.uint16]  # never negative, which makes it quicker to index with
WhichCard = Annotated[int, np.int32, "card"]  # an `int` that a learned bot takes for a card's number, or `NONE`
WhichSeat = Annotated[int, np.int32, "seat"]  # and one that it takes for a seat

_SCALARS = {int: np.int32, bool: np.bool_, float: np.float64}


class Array(Generic[T]):
    """A fixed number of values or records, declared as `Annotated[Array[int], 4]`. No index may be negative."""

    def __init__(self, data: np.ndarray, item: Any) -> None:
        self._data = data
        self._item = item
        self._length = len(data)
        self._holds_numbers = data.ndim == 1 and not data.dtype.names
        self._views: dict[int, T] = {}  # of the records or arrays in it, each made when it is first read

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> T:
        if not 0 <= index < self._length:
            raise self._outside(index)
        index = int(index)
        if self._holds_numbers:
            return self._data.item(index)  # type: ignore[no-any-return]
        if index not in self._views:
            self._views[index] = _view(self._data[index, ...], self._item)
        return self._views[index]

    def __setitem__(self, index: int, value: T) -> None:
        if not 0 <= index < self._length:
            raise self._outside(index)
        self._data[int(index)] = raw(value) if isinstance(value, Record) else value

    def _outside(self, index: int) -> IndexError:
        return IndexError(f"index {index} is outside an array or pile that has room for {self._length}")

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(self._length))

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes views of its own bytes."""
        return {"_data": self._data, "_item": self._item}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Array.__init__(self, state["_data"], state["_item"])

    def __repr__(self) -> str:
        return repr(list(self))


class RecordType(type):
    """The type of record classes. Each keeps what is worked out about it, so that all is freed with the class."""

    def __init__(cls, *arguments: Any) -> None:
        super().__init__(*arguments)
        cls._layouts: dict[tuple[int, ...], np.dtype] = {}
        cls._declared: dict[str, tuple[Any, tuple[int, ...]]] | None = None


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

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes views of its own bytes."""
        return {"_data": self._data}

    if not TYPE_CHECKING:  # so that the type checker still catches a misspelt field

        def __getattr__(self, name):
            """Python is slow to get here, so the first read of a field leaves a reader for it on the class."""
            if name not in _fields(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            reader = _FieldReader(name)
            setattr(type(self), name, reader)
            return reader.__get__(self)

        def __setattr__(self, name, value):
            if name not in _fields(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            if isinstance(value, int):  # the usual case, and the quickest to tell
                self._data[name] = value
            elif isinstance(value, list):
                _fill(self._data[name], value, name)
            else:
                self._data[name] = raw(value) if isinstance(value, Record) else value

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in _fields(type(self)))
        return f"{type(self).__name__}({fields})"


class _FieldReader:
    """Reads one field. A view of an array or a record is kept on the instance, where Python looks first.

    A stored bot's pickle may name this class.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, record: Record | None, kind: RecordType | None = None) -> Any:
        if record is None:
            return self
        data = record._data[self.name]
        if not data.ndim and not data.dtype.names:
            return data.item()
        hint, _ = _fields(type(record))[self.name]
        inner = _view(data, hint)
        vars(record)[self.name] = inner
        return inner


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
        if sizes not in hint._layouts:
            fields = [(name, dtype_of(kind, own or sizes)) for name, (kind, own) in _fields(hint).items()]
            hint._layouts[sizes] = np.dtype(fields or [("unused", np.dtype(np.int8))], align=True)
        return hint._layouts[sizes]
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return np.dtype(np.int16)
    if hint not in _SCALARS:
        raise TypeError(f"a record cannot hold {hint}; use int, bool, float, an IntEnum, an Array or a record")
    return np.dtype(_SCALARS[hint])


def _split(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return (hint.__origin__, hint.__metadata__) if get_origin(hint) is Annotated else (hint, ())


def _fields(kind: RecordType) -> dict[str, tuple[Any, tuple[int, ...]]]:
    """Each field's type, and the sizes that it declares."""
    if kind._declared is not None:
        return kind._declared
    fields = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        base, extras = _split(hint)
        if name != "_data":
            fields[name] = (base, extras) if extras and isinstance(extras[0], int) else (hint, ())
    kind._declared = fields
    return fields


def fields_of(kind: RecordType) -> dict[str, Any]:
    """Each field's type or, for an array, that of its items."""
    found = {}
    for name, (hint, _) in _fields(kind).items():
        while get_origin(_split(hint)[0]) is Array:
            hint = get_args(_split(hint)[0])[0]
        found[name] = _split(hint)[0] if isinstance(_split(hint)[0], RecordType) else hint
    return found


def _view(data: np.ndarray, hint: Any) -> Any:
    """The array or the record over some memory."""
    if data.ndim:
        return Array(data, get_args(_split(hint)[0])[0])
    return hint._over(data)


@intrinsic
def scratch(kind: type[R]) -> R:
    """A zeroed record for working things out. It lasts until the rule that made it ends, so never return it."""
    return kind()


@intrinsic
def clear(record: Record) -> None:
    """Set every field to zero."""
    raw(record)[...] = np.zeros((), raw(record).dtype)


@intrinsic
def copy_into(target: R, source: R) -> None:
    """Make `target` equal to `source`."""
    raw(target)[...] = raw(source)


@intrinsic
def accumulate(totals: Array[int], values: Array[int], times: int) -> None:
    """Add `times` each value to its total, many at once. The two arrays must be declared alike."""
    raw(totals)[:] += raw(values) * times
