"""Eight whole numbers that are worked on at once, for scoring several versions of a hand in the time of one.

`+`, `-`, `*`, `&`, `|` and comparisons go lane by lane, and a plain number counts as the same in every lane. A
comparison gives 1 or 0 in each. Lanes hold 32 bits, and wrap round beyond that. Compiled, each step is a vector
instruction where the processor has one, and the results are the same anywhere.
"""

import operator
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

import numpy as np

from simulator.kit.records import Array, raw
from simulator.kit.rules import intrinsic

LANES = 8
BLOCK = 16  # of each row's bytes, which `side_by_side` and `add_row` take at once
LaneArray = Annotated[Array[int], LANES]  # a record's field for `put` and `lanes_of`


def _each_lane(operate: Callable[[Any, Any], Any], swapped: bool = False) -> Callable[["Lanes", "Operand"], "Lanes"]:
    def method(self: "Lanes", other: "Operand") -> "Lanes":
        theirs = _numbers(other)
        return Lanes(operate(theirs, self.numbers) if swapped else operate(self.numbers, theirs))

    return method


class Lanes:
    """A value, like an `int`: rules keep it in variables, pass it and return it."""

    __slots__ = ("numbers",)

    def __init__(self, numbers: np.ndarray) -> None:
        self.numbers = numbers.astype(np.int32)

    __add__ = __radd__ = _each_lane(operator.add)
    __mul__ = __rmul__ = _each_lane(operator.mul)
    __and__ = __rand__ = _each_lane(operator.and_)
    __or__ = __ror__ = _each_lane(operator.or_)
    __sub__ = _each_lane(operator.sub)
    __rsub__ = _each_lane(operator.sub, swapped=True)
    __lt__ = _each_lane(operator.lt)
    __le__ = _each_lane(operator.le)
    __gt__ = _each_lane(operator.gt)
    __ge__ = _each_lane(operator.ge)
    __eq__ = _each_lane(operator.eq)  # type: ignore[assignment]
    __ne__ = _each_lane(operator.ne)  # type: ignore[assignment]

    def __bool__(self) -> bool:
        raise TypeError("lanes are neither true nor false. Multiply by them, or test one lane")

    def __repr__(self) -> str:
        return f"Lanes({self.numbers.tolist()})"


Operand: TypeAlias = Lanes | int


def _numbers(value: Operand) -> Any:
    return value.numbers if isinstance(value, Lanes) else np.int64(value).astype(np.int32)


@intrinsic
def in_every_lane(number: int) -> Lanes:
    return Lanes(np.full(LANES, number))


@intrinsic
def counting_from(first: int) -> Lanes:
    """`first`, `first + 1` and so on."""
    return Lanes(np.arange(first, first + LANES))


@intrinsic
def lanes_of(array: Array[int]) -> Lanes:
    """The numbers of an array of `LANES` whole numbers."""
    return Lanes(raw(array))


@intrinsic
def put(array: Array[int], lanes: Lanes) -> None:
    """Write the lanes into a `LaneArray`."""
    raw(array)[:] = lanes.numbers


@intrinsic
def lane(lanes: Lanes, place: int) -> int:
    if not 0 <= place < LANES:
        raise IndexError(f"there is no lane {place}")
    return int(lanes.numbers[place])


@intrinsic
def lesser(one: Lanes, other: Operand) -> Lanes:
    return Lanes(np.minimum(one.numbers, _numbers(other)))


@intrinsic
def greater(one: Lanes, other: Operand) -> Lanes:
    return Lanes(np.maximum(one.numbers, _numbers(other)))


@intrinsic
def best_lane(lanes: Lanes) -> int:
    """The first lane with the highest number."""
    return int(lanes.numbers.argmax())


@intrinsic
def look_up(table: Array[int], start: int, places: Lanes) -> Lanes:
    """`table[start + place]` for each lane, from an `Array[int]`."""
    wanted = places.numbers + np.int64(start)
    if wanted.min() < 0 or wanted.max() >= len(table):
        raise IndexError(f"a lane's index is outside an array that has room for {len(table)}")
    return Lanes(raw(table)[wanted])


@intrinsic
def look_up_nearby(table: Array[int], start: int, places: Lanes) -> Lanes:
    """A quicker `look_up`, for places from 0 to 7. Others wrap round, and the table must have room for all eight."""
    if not 0 <= start <= len(table) - LANES:
        raise IndexError(f"a lane's index is outside an array that has room for {len(table)}")
    return Lanes(raw(table)[start + places.numbers % LANES])


@intrinsic
def side_by_side(columns: Array[Array[int]], rows: Array[Array[int]], picks: Array[int], width: int) -> None:
    """Give each lane one of the `rows`: `columns[place][lane]` becomes `rows[picks[lane]][place]`.

    Both hold `Byte`s, and the rows' length is a multiple of 16. Only the first `width` places are sure to be set.
    """
    wanted = raw(picks)
    if wanted.min() < 0 or wanted.max() >= len(rows):
        raise IndexError(f"a lane's row is outside an array that has room for {len(rows)}")
    done = -(-width // BLOCK) * BLOCK
    raw(columns)[:done] = raw(rows)[wanted, :done].T


@intrinsic
def add_row(totals: Array[int], row: Array[int], width: int) -> None:
    """Add a row of `Byte`s to as many `Short`s. As in `side_by_side`, only the first `width` are sure to be added."""
    done = -(-width // BLOCK) * BLOCK
    raw(totals)[:done] += raw(row)[:done]
