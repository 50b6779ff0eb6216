"""Errors meant for a designer's eyes: they name the place and the fix, and are shown without a traceback."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class EvenhandError(Exception):
    """The base of every error that Evenhand raises on purpose."""


class InputError(EvenhandError):
    """Something that the user typed or saved is wrong. Raised before any game is played."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class RunError(EvenhandError):
    """A run failed after it had started."""


class Problems:
    """Gathers input errors, so that one message can list them all."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, place: str, message: str) -> None:
        self._found.append(f"{place}: {message}")

    @contextmanager
    def gather(self, place: str = "") -> Iterator[None]:
        """Keep any `InputError` raised inside, with `place` before each problem, and carry on after the block."""
        try:
            yield
        except InputError as error:
            self._found += [f"{place}: {problem}" if place else problem for problem in error.problems]

    def check(self) -> None:
        if self._found:
            raise InputError(*dict.fromkeys(self._found))


def fold(name: str) -> str:
    """A name as it is compared: letter case and stray spaces do not count."""
    return " ".join(name.casefold().split())


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `word` most likely misspells."""
    names = {fold(name): name for name in reversed(list(known))}
    matches = difflib.get_close_matches(fold(word), names, n=1, cutoff=cutoff)
    return names[matches[0]] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and what might have been meant."""
    names = list(known)
    message = f'unknown {kind} "{word}".'
    if match := closest(word, names):
        return f'{message} Did you mean "{match}"?'
    if not names:
        return f"{message} There are none to choose from."
    return f"{message} Choose from: {', '.join(names[:24])}{', ...' if len(names) > 24 else '.'}"
