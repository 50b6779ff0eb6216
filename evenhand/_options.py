"""The options that every simulating function takes."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import fields
from datetime import timedelta
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from analyses.service.service import Service
from analyses.service.specs import Execution, RunSpec
from evenhand import _defaults
from evenhand._progress import progress_display
from simulator.engine.batches import Stop
from simulator.errors import InputError, Option, Problems
from simulator.execution.progress import Progress
from simulator.loading.keys import SHEETS, Edit, Key
from simulator.names import fold, unknown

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
    time: str | float | timedelta | None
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


def edits_of(given: Mapping[str, Any] | Iterable[str]) -> list[Edit]:
    problems = Problems()
    edits = []
    for each in given if isinstance(given, Mapping) else several(given):
        with problems.gather():
            edits.append(Edit.of(each, given[each]) if isinstance(given, Mapping) else Edit.parse(each))
    problems.check()
    return edits


def spec_of(
    game: Name,
    options: Options,
    games: int = _defaults.GAMES,
    precision: float | None = None,
    worth: bool | None = None,
) -> RunSpec:
    """What the options ask to be played. `games` is how many, if they do not say."""
    if options.get("debug"):
        games = _defaults.DEBUG_GAMES
    elif precision:
        games = _defaults.MOST_FOR_PRECISION
    asked = options.get("games")
    if options.get("time") is not None and (asked is not None or options.get("debug")):
        other = Option("debug" if asked is None else "games")
        raise InputError.at(Option("time"), "this cannot go with ", other, ". Leave one of them out.")
    sheets = [Edit(Key(SHEETS, fold(name)), sheet, "sheets") for name, sheet in options.get("sheets", {}).items()]
    return RunSpec(
        game=game,
        players=[int(count) if isinstance(count, Integral) else count for count in several(options.get("players", ()))],
        games=games if asked is None else asked,
        seed=options.get("seed", _defaults.SEED),
        strategies=several(options.get("strategies", ())),
        fixed_seats=options.get("fixed_seats", False),
        variants=several(options.get("variants", ())),
        edits=sheets + edits_of(options.get("edits", ())),
        tolerance=options.get("tolerance"),
        precision=precision,
        worth=worth,
    )


class Host(NamedTuple):
    """A program, such as the workbench, that has the public functions play on its own workers, and can stop them."""

    service: Service
    progress: Progress
    stop: Stop


_host: ContextVar[Host | None] = ContextVar("host", default=None)


@contextmanager
def hosted_by(host: Host) -> Iterator[None]:
    """For the calls that this thread makes."""
    token = _host.set(host)
    try:
        yield
    finally:
        _host.reset(token)


@lru_cache(maxsize=2)
def _local_service(workers: int | None) -> Service:
    """Kept, so that a script's later calls find its workers warm."""
    return Service(workers)


@contextmanager
def serving(options: Mapping[str, Any], kind: type = Options) -> Iterator[tuple[Service, Execution]]:
    """Who is to play, and how. `kind` has the options that are allowed."""
    if strays := [name for name in options if name not in kind.__annotations__]:
        raise TypeError(unknown("option", strays[0], kind.__annotations__))
    settings = {each.name: options[each.name] for each in fields(Execution) if options.get(each.name) is not None}
    if "out" in settings:
        settings["out"] = Path(settings["out"]).expanduser()
    if host := _host.get():
        settings |= {"progress": host.progress, "stop": host.stop}
        yield host.service, Execution(**settings)
        return
    with ExitStack() as stack:
        if options.get("scheduler") and not options.get("debug"):
            service = stack.enter_context(Service(options.get("workers"), options["scheduler"]))
        else:
            service = _local_service(options.get("workers"))
        shown = progress_display(options.get("progress", False), live=not options.get("debug"))
        settings["progress"] = stack.enter_context(shown)
        yield service, Execution(**settings)
