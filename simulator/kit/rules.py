"""The decorators that let one function run both compiled and as ordinary Python."""

from collections.abc import Callable
from typing import Any, TypeVar

from simulator.kit.lowering import register

F = TypeVar("F", bound=Callable[..., Any])


def rule(function: F) -> F:
    """Mark a function as callable from compiled code. Called from Python, it runs as written."""
    register(function, function, inline=False)
    return function


def inline_rule(function: F) -> F:
    """A small `rule` that is called so often that its body is copied into each caller."""
    register(function, function, inline=True)
    return function


def compiled_form_of(function: Callable[..., Any]) -> Callable[[F], F]:
    """Mark what compiled code runs in place of a Python function."""

    def decorate(body: F) -> F:
        register(function, body, inline=True)
        return body

    return decorate
