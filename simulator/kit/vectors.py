"""Arithmetic on whole arrays of 32-bit floats, which compiles to vector instructions.

Every step is rounded, and done in a fixed order, so compiled code, Python and any processor give the same bits. The
arrays of one call must be declared alike, with a length that is a power of two.
"""

from typing import Annotated

import numpy as np

from simulator.kit.records import Array, raw
from simulator.kit.rules import intrinsic

Single = Annotated[float, np.float32]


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
