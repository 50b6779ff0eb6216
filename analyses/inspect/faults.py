"""What is checked, and how a fault is told."""

from enum import StrEnum
from typing import Any

import numpy as np


class Check(StrEnum):
    LOADS = "It loads"
    RAISES = "No rule raises an error"
    ENDS = "Every game ends"
    LEGAL = "There is always a legal action"
    REPEATS = "A seed repeats"
    AGREES = "Compiled and uncompiled play agree"
    IMAGINE = "Imagined states fit the seat's view"
    INVARIANTS = "The game's own invariants hold"
    WORDS = "Moves and scores can be put into words"
    SECRETS = "Games that look alike to a seat give it the same view and moves"  # these two are for rules as text
    EXAMPLES = "The worked examples come out right"


class FaultError(Exception):
    """Something wrong with a game, which ends the one being watched."""

    def __init__(self, check: Check, what: str) -> None:
        super().__init__(what)
        self.check = check


def snapshot(data: np.ndarray) -> np.ndarray:
    """A copy that keeps the padding between fields too, which NumPy's own does not."""
    return np.frombuffer(bytearray(data.tobytes()), data.dtype).reshape(data.shape)


def difference(ours: Any, theirs: Any, name: str) -> str | None:
    """The first field in which two records differ, such as `table.row.size`."""
    if ours.tobytes() == theirs.tobytes():
        return None
    if not ours.dtype.names:
        return name
    found = (difference(ours[field], theirs[field], f"{name}.{field}") for field in ours.dtype.names)
    return next(filter(None, found), None)
