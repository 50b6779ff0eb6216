"""Limiting what a load may read and run. A command has no limits, as its user named the game; the workbench has."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from simulator.errors import EvenhandError
from simulator.homes import HOME

_SHIPPED = (HOME / "configs", HOME / "strategies")


@dataclass
class Permissions:
    places: list[Path]  # files, and folders with all that is in them
    runs_code: bool = False


class NotPermittedError(EvenhandError):
    """With a `file`, it is about reading that. With none, it is about running Python."""

    def __init__(self, words: str, file: Path | None = None) -> None:
        super().__init__(words)
        self.file = file


_permissions: ContextVar[Permissions | None] = ContextVar("permissions", default=None)


@contextmanager
def limited_to(permissions: Permissions) -> Iterator[None]:
    """For whatever this thread loads."""
    token = _permissions.set(permissions)
    try:
        yield
    finally:
        _permissions.reset(token)


def check_may_read(path: Path) -> None:
    """A link is judged by where it leads."""
    if (permissions := _permissions.get()) is None:
        return
    real = Path(os.path.realpath(path))
    if not any(real.is_relative_to(os.path.realpath(place)) for place in (*permissions.places, *_SHIPPED)):
        raise NotPermittedError(f"This game asks to read {real}, which is outside its folder.", real)


def check_may_run(what: object) -> None:
    permissions = _permissions.get()
    if permissions and not permissions.runs_code:
        raise NotPermittedError(f"This game asks to run Python: {what}.")
