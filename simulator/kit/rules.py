"""The marks that let one function run both compiled and as ordinary Python. The compiler reads them."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
_MARK = "evenhand_rule"


class Mark(NamedTuple):
    """How compiled code runs a function."""

    inline: bool = False
    form: Callable[..., Any] | None = None  # what runs in its place
    intrinsic: bool = False  # whether the compiler writes its code
    unchecked: bool = False


def mark_of(function: Any) -> Mark | None:
    marked = getattr(function, _MARK, None)
    return Mark(*marked) if marked else None


def _mark(function: F, mark: Mark) -> F:
    """The first mark stands. It is kept as a plain tuple, since a stored bot's pickle holds it."""
    vars(function).setdefault(_MARK, tuple(mark))
    return function


def rule(function: F) -> F:
    """Mark a function as callable from compiled code. Called from Python, it runs as written."""
    return _mark(function, Mark())


def inline_rule(function: F) -> F:
    """A small `rule` that is called so often that its body is copied into each caller."""
    return _mark(function, Mark(inline=True))


def unchecked(function: F) -> F:
    """Compile one of Evenhand's own rules, and all that it calls, with no checks on indexes.

    It is for hot code whose every index was bounded on loading. The checks stay if a designer's rule calls it.
    """
    mark = mark_of(function)
    assert mark
    vars(function)[_MARK] = tuple(mark._replace(unchecked=True))
    return function


def compiled_form_of(function: Callable[..., Any]) -> Callable[[F], F]:
    """Mark what compiled code runs in place of a Python function. The two take the same parameters."""

    def decorate(body: F) -> F:
        _mark(function, Mark(inline=True, form=body))
        return body

    return decorate


def intrinsic(function: F) -> F:
    """Mark a function of the kit whose compiled form is in `simulator.compiler.intrinsics`."""
    return _mark(function, Mark(intrinsic=True))
