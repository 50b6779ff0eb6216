"""Calls between rules that are compiled apart. These are for Evenhand's engine and bots, and not for games.

A caller's machine code knows only a link's name and what it returns, so the same code serves whichever rule is behind
the link. Called from Python, a link simply calls its rule.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

RULES_TITLE = "the rules"


@dataclass(frozen=True)
class Like:
    """The type of one of the arguments that Python passes in, by its name.

    With `upto`, only a record's fields as far as that one, so that it does not matter what follows them. With
    `field`, the type of that field.
    """

    argument: str
    upto: str = ""
    field: str = ""


@dataclass(frozen=True, eq=False)
class Link:
    """`takes` has each parameter's type: `int`, a record class, a NumPy layout, an `ArrayOf`, a `Like` or a tuple.

    A link with no `rule` must never be called. `title` says what is being compiled, for whoever is waiting.
    """

    name: str
    rule: Callable[..., Any] | None
    takes: tuple[Any, ...]
    returns: type[int] | None = None
    title: str = RULES_TITLE
    if_not_whole: str = ""  # the error, should a designer's rule return something else

    def __call__(self, *arguments: Any) -> Any:
        assert self.rule
        return self.rule(*arguments)


@dataclass(frozen=True, eq=False)
class LateNumber:
    """A number that compiled code gets by calling this, and that is filled in only when the code is loaded."""

    name: str
    value: int

    def __call__(self) -> int:
        return self.value


@dataclass(frozen=True)
class ArrayOf:
    """A NumPy array in C order."""

    item: Any
    dimensions: int = 1
