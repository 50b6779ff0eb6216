"""The options that every simulating function takes."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, TypedDict

from analyses.requests import Request, Running
from evenhand import _defaults
from evenhand._progress import progress_display
from simulator.edits import split_edit
from simulator.errors import unknown

Name = str | Path
Bot = Name | Callable[..., Any]


class Playing(TypedDict, total=False):
    """How games are played. None of these changes a result. docs/python.md describes them."""

    workers: int | None
    scheduler: str | None
    batch_size: int | None
    debug: bool
    progress: bool
    write_report: bool


class Options(Playing, total=False):
    """What is played, and where it is stored. docs/python.md describes them."""

    players: int | Iterable[int]
    games: int | None
    seed: int
    strategies: Bot | Iterable[Bot]
    fixed_seats: bool
    variants: Name | Iterable[Name]
    edits: Mapping[str, Any] | Iterable[str]
    sheets: Mapping[str, Any]
    tolerance: float | None
    out: Name | None
    overwrite: bool
    sums_only: bool


def several(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike | Integral) or callable(value) else list(value)


def pairs(given: Mapping[str, Any] | Iterable[str], split: Callable[[str], tuple[str, str]]) -> list[tuple[str, Any]]:
    return list(given.items()) if isinstance(given, Mapping) else [split(text) for text in several(given)]


def request_of(game: Name, options: Options, games: int = _defaults.GAMES, precision: float | None = None) -> Request:
    """`games` is the default."""
    asked = options.get("games")
    frames = [(f"sheets.{name}", sheet) for name, sheet in options.get("sheets", {}).items()]
    usual = _defaults.DEBUG_GAMES if options.get("debug") else _defaults.MOST_FOR_PRECISION if precision else games
    return Request(
        game=game,
        players=[int(count) if isinstance(count, Integral) else count for count in several(options.get("players", ()))],
        games=usual if asked is None else asked,
        seed=options.get("seed", _defaults.SEED),
        strategies=several(options.get("strategies", ())),
        fixed_seats=options.get("fixed_seats", False),
        variants=several(options.get("variants", ())),
        edits=frames + pairs(options.get("edits", ()), split_edit),
        tolerance=options.get("tolerance"),
        precision=precision,
    )


@contextmanager
def running_of(options: Mapping[str, Any], kind: type = Options) -> Iterator[Running]:
    for name in options.keys() - kind.__annotations__.keys():
        raise TypeError(unknown("option", name, kind.__annotations__))
    plain = options.keys() & {"overwrite", "workers", "scheduler", "batch_size", "sums_only", "debug"}
    out = Path(options["out"]).expanduser() if options.get("out") is not None else None
    with progress_display(options.get("progress", False), live=not options.get("debug")) as display:
        yield Running(out=out, progress=display, **{name: options[name] for name in plain})
