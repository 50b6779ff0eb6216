"""Sparing Numba work that it repeats thousands of times in a large game. None of it changes the machine code."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from numba import types
from numba.core.targetconfig import TargetConfig

_OBJECTS_BETWEEN_COLLECTIONS = 200_000

# Every pass over every rule spells out its arguments' types, in case anything is listening. A state's runs to pages.
types.Record.__repr__ = cache(types.Record.__repr__)


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {name: option.default for name, option in kind.options.items()}


def _values(flags: TargetConfig) -> dict[str, Any]:
    """Numba reads its flags one by one, three times over, for each meaning that it tries for each operator."""
    return {**_defaults(flags.__class__), **flags._values}


TargetConfig.values = _values


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A compile makes millions of objects that live until it ends, and Python would search them all many times."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
