"""Sparing Numba work that it repeats thousands of times in a large game. None of it changes the machine code."""

import gc
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar

from numba import types
from numba.core.targetconfig import TargetConfig
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython.builtins import do_minmax
from numba.extending import lower_builtin

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_NUMBERS = types.integer_domain | types.real_domain
_PLAIN_TYPES = (types.Number, types.Boolean, types.IntEnumMember, types.NestedArray)

# Every pass over every rule spells out its arguments' types, in case anything is listening. A state's runs to pages.
types.Record.__repr__ = cache(types.Record.__repr__)


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return {name: option.default for name, option in kind.options.items()}


def _values(flags: TargetConfig) -> dict[str, Any]:
    """Numba reads its flags one by one, three times over, for each meaning that it tries for each operator."""
    return {**_defaults(flags.__class__), **flags._values}


TargetConfig.values = _values


_usual_call_type = types.Function.get_call_type
_call_types: dict[tuple[Any, ...], Any] = {}


def _call_type(function: Any, context: Any, arguments: Any, named: Any) -> Any:
    """For each `+` or `[]`, Numba tries dozens of meanings, in typing and again in lowering."""
    is_builtin = getattr(function.typing_key, "__module__", None) in ("_operator", "builtins")
    if named or not is_builtin or not all(isinstance(kind, _PLAIN_TYPES) for kind in arguments):
        return _usual_call_type(function, context, arguments, named)
    key = (function, context, *map(types.unliteral, arguments))
    found = _call_types.get(key) or _usual_call_type(function, context, arguments, named)
    if not any(isinstance(kind, types.Literal) for kind in found.args):
        _call_types[key] = found
    return found


types.Function.get_call_type = _call_type


def _compare_in_place(function: Any, beats: Any) -> None:
    """Numba compiles a function of its own for `min` or `max` of each pair of types."""

    @infer_global(function)
    class OfTwo(AbstractTemplate):
        metadata: ClassVar = {"target": "cpu"}  # and so is tried before Numba's own

        def generic(self, arguments: Any, named: Any) -> Any:
            if len(arguments) == 2 and not named and all(kind in _NUMBERS for kind in arguments):
                return self.context.unify_types(*arguments)(*arguments)
            return None

    @lower_builtin(function, types.Number, types.Number)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return do_minmax(context, builder, signature.args, arguments, beats)


_compare_in_place(min, operator.lt)
_compare_in_place(max, operator.gt)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A compile makes millions of objects that live until it ends, and Python would search them all many times."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
