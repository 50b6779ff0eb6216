"""Arithmetic on whole arrays of 32-bit floats, which compiles to vector instructions.

Every step is rounded, and done in a fixed order, so compiled code, Python and any processor give the same bits. The
arrays of one sum must be declared alike, with a length that is a power of two.
"""

from typing import Annotated, Any

import numpy as np

from simulator.kit.records import Array, raw
from simulator.kit.rules import intrinsic

Single = Annotated[float, np.float32]
_CACHE_LINE = 64  # bytes


def aligned_zeros(layout: np.dtype) -> np.ndarray:
    """Memory for a record, whose largest field starts on a line of the processor's cache. For Python code only.

    Vectors there then lie across as few lines as they can.
    """
    assert layout.fields
    _, start = max((kind.itemsize, start) for kind, start, *_ in layout.fields.values())
    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray((), layout, memory, -(memory.ctypes.data + start) % _CACHE_LINE)


@intrinsic
def copy_span(target: Array[Any], at: int, source: Array[Any], start: int, end: int) -> None:
    """Copy the items from `start` up to `end` to the places from `at` on. The two arrays may differ in length."""
    if not (0 <= start <= end <= len(source) and 0 <= at <= len(target) - (end - start)):
        raise IndexError("index is out of bounds")
    raw(target)[at : at + end - start] = raw(source)[start:end]


@intrinsic
def add_scaled(target: Array[float], source: Array[float], scale: float) -> None:
    raw(target)[:] += raw(source) * np.float32(scale)


@intrinsic
def dot(one: Array[float], other: Array[float]) -> float:
    products = raw(one) * raw(other)
    while len(products) > 1:
        half = len(products) // 2
        products = products[:half] + products[half:]
    return float(products[0])


@intrinsic
def keep_where_positive(target: Array[float], source: Array[float], gate: Array[float]) -> None:
    """Make `target` equal to `source` where `gate` is over 0, and 0 elsewhere."""
    raw(target)[:] = np.where(raw(gate) > 0, raw(source), np.float32(0))


@intrinsic
def blend(target: Array[float], source: Array[float], share: float) -> None:
    """Move `target` that share of the way to `source`."""
    raw(target)[:] += (raw(source) - raw(target)) * np.float32(share)
