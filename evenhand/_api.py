"""The public functions. The commands are thin layers over these."""

import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import polars as pl

from analyses import replay as replays
from analyses.catalogue import describe_game
from analyses.simulation import Request, simulate
from evenhand import _defaults
from evenhand._progress import progress_display
from evenhand._run import FrameKind, Run, as_frame
from reports.story import story_text
from simulator.edits import split_edit
from simulator.folders import game_names
from simulator.run_folder import RunFolder

Name = str | Path

__all__ = ["Run", "games", "open_run", "replay", "replay_page", "report", "run"]


def games(*, frame: FrameKind = "polars") -> Any:
    """The shipped games, one row each, with their player counts, strategies, variants and settings."""
    rows = []
    for entry in map(describe_game, game_names()):
        names = {key: [item["name"] for item in entry[key]] for key in ("strategies", "variants", "settings")}
        rows.append({key: entry[key] for key in ("game", "title", "players", "stand_in")} | names)
    return as_frame(pl.DataFrame(rows), frame)


def run(
    game: Name,
    *,
    players: int | Iterable[int] = (),
    games: int = _defaults.GAMES,
    seed: int = _defaults.SEED,
    strategies: Name | Iterable[Name] = (),
    fixed_seats: bool = False,
    variants: Name | Iterable[Name] = (),
    edits: Mapping[str, Any] | Iterable[str] = (),
    tolerance: float | None = None,
    out: Name | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    batch_size: int | None = None,
    progress: bool = False,
    write_report: bool = True,
) -> Run:
    """Play `games` games at each player count, store them in a run folder, and write its report.

    `game` is a shipped game's name or a game folder. `players` defaults to every count that the game allows.
    `strategies` are names or files in seat order, and the last fills the remaining seats. `edits` are what `--set`
    takes, as in `{"rules.rounds": 5}`. `tolerance` is in wins in 100. `out` defaults to a new folder under `runs`.
    `workers` and `batch_size` change the speed, and never the results.

    Raises `InputError` before any game is played if anything is wrong, and `RunError` if play fails.
    """
    request = Request(
        game=game,
        players=[int(players)] if isinstance(players, Integral) else _several(players),
        games=games,
        seed=seed,
        strategies=_several(strategies),
        fixed_seats=fixed_seats,
        variants=_several(variants),
        edits=list(edits.items()) if isinstance(edits, Mapping) else [split_edit(edit) for edit in _several(edits)],
        tolerance=tolerance,
    )
    target = None if out is None else Path(out).expanduser()
    with progress_display(progress) as display:
        folder = simulate(
            request, out=target, overwrite=overwrite, workers=workers, batch_size=batch_size, progress=display
        )
    played = Run(folder)
    if write_report:
        report(played)
    return played


def open_run(folder: Name, *, tolerance: float | None = None) -> Run:
    """Open a run folder. A `tolerance`, in wins in 100, replaces the one that the run was judged by."""
    return Run(RunFolder.open(Path(folder)), tolerance)


def report(run: Run | Name) -> Path:
    """Write a run's `report.html` and CSV tables, and return the report's path."""
    from reports.files import write_report  # matplotlib is slow to import

    return write_report(_opened(run)._results)


def replay(run: Run | Name, game: int, *, players: int | None = None, explain: bool = False) -> str:
    """Tell game number `game` move by move, at the run's largest player count unless you name one.

    With `explain`, each move lists what else the bot weighed.
    """
    return story_text(replays.replay(_opened(run)._folder, game, players, explain))


def replay_page(run: Run | Name, game: int, *, players: int | None = None, explain: bool = False) -> Path:
    """Write `replay` as an HTML page in the run folder, with the board drawn as play goes on, and return its path."""
    from reports.story_page import write_story

    folder = _opened(run)._folder
    return write_story(replays.replay(folder, game, players, explain), folder)


def _opened(run: Run | Name) -> Run:
    return run if isinstance(run, Run) else open_run(run)


def _several(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike) else list(value)
