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
    from evenhand._games import actions, check, export, games, init, new, sheet
    from evenhand._play import compare, learn, resume, run, suggest, sweep, tournament, tune
    from evenhand._results import Result, Run
    from evenhand._stepping import SteppedGame, start
    from evenhand._stored import open_run, replay, replay_page, report, summary, trend
    from simulator.errors import EvenhandError, InputError, RunError

__all__ = [
    "EvenhandError", "InputError", "Result", "Run", "RunError", "SteppedGame", "actions", "check", "compare", "export",
    "games", "init", "learn", "new", "open_run", "replay", "replay_page", "report", "resume", "run", "sheet", "start",
    "suggest", "summary", "sweep", "tournament", "trend", "tune",
]  # fmt: skip
# The quickest to import come first.
_HOMES = ("simulator.errors", "evenhand._games", "evenhand._stored", "evenhand._stepping", "evenhand._play")


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    if name == "__version__":
        return import_module("importlib.metadata").version("evenhand")
    if name not in __all__:
        raise AttributeError(f"module 'evenhand' has no attribute {name!r}")
    return next(getattr(module, name) for module in map(import_module, _HOMES) if hasattr(module, name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
