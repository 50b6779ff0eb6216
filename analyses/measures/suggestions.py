"""What the search behind `suggest` found, and what its edits buy."""

import itertools
from typing import Any


def crossing(curve: dict[str, Any]) -> float | None:
    """The knob's value at which a curve meets 0, nearest its value today."""
    pairs = itertools.pairwise(curve["points"])
    zeros = [a + (b - a) * y / (y - z) for (a, y, _), (b, z, _) in pairs if y * z <= 0 and y != z]
    return min(zeros, key=lambda zero: abs(zero - curve["now"]), default=None)
