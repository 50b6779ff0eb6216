"""Reaching memory by its place, and not by a field's name. These are for Evenhand's own bots, and not for rules."""

from typing import TypeVar

import numpy as np

from simulator.kit.records import Record, raw
from simulator.kit.rules import intrinsic

R = TypeVar("R", bound=Record)


@intrinsic
def integer_at(record: Record, offset: int, width: int) -> int:
    """The signed whole number of 1, 2, 4 or 8 bytes that is so far into a record. The place is checked."""
    return int(np.frombuffer(raw(record)[None].view(np.uint8), f"i{width}", 1, offset)[0])


@intrinsic
def record_at(kind: type[R], address: int) -> R:
    """A record that this process keeps elsewhere, because it is too large to go wherever a kernel's input does."""
    raise NotImplementedError("only compiled code can follow an address")
