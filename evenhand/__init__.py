"""Evenhand: balance analysis for tabletop games.

    import evenhand

    run = evenhand.run("assemble", players=4, games=100_000)
    print(run.seats())

This package and `evenhand.kit` are the whole public API.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evenhand._imports import check_imports

check_imports()

if TYPE_CHECKING:
    from evenhand._api import games, open_run, replay, replay_page, report, run
    from evenhand._games import check, init, new, sheet
    from evenhand._run import Run
    from simulator.errors import EvenhandError, InputError, RunError

__all__ = [
    "EvenhandError",
    "InputError",
    "Run",
    "RunError",
    "check",
    "games",
    "init",
    "new",
    "open_run",
    "replay",
    "replay_page",
    "report",
    "run",
    "sheet",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    if name == "__version__":
        return import_module("importlib.metadata").version("evenhand")
    if name not in __all__:
        raise AttributeError(f"module 'evenhand' has no attribute {name!r}")
    if name in ("check", "init", "new", "sheet"):
        return getattr(import_module("evenhand._games"), name)
    return getattr(import_module("simulator.errors" if name.endswith("Error") else "evenhand._api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
