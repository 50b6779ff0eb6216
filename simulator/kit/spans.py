"""Copying and clearing the first part of an array, for records that are far larger than the part in use."""

from typing import Any

import numpy as np

from simulator.kit.records import Array, raw
from simulator.kit.rules import intrinsic


def _check(array: Array[Any], size: int) -> None:
    if not 0 <= size <= len(array):
        raise IndexError(f"an array that has room for {len(array)} has no first {size}")


@intrinsic
def copy_first(target: Array[Any], source: Array[Any], size: int) -> None:
    """The two arrays must be declared alike."""
    _check(target, size)
    raw(target)[:size] = raw(source)[:size]


@intrinsic
def clear_first(array: Array[Any], size: int) -> None:
    _check(array, size)
    raw(array)[:size] = np.zeros((), raw(array).dtype)
