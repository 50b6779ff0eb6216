"""The public functions that read a run folder."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyses.inspect import replay as replays
from evenhand._options import Name
from evenhand._progress import Notices
from evenhand._results import FrameKind, Result, as_frame, result_of
from reports.caveats import OF_VERSIONS, only_the_root
from reports.replay_text import replay_text
from reports.report import Report
from simulator.errors import InputError, Option
from simulator.loading.files import read_text
from simulator.paths import is_file
from simulator.storage.format_1 import SUMMARY, TREND, TREND_TABLE
from simulator.storage.outputs import Outputs
from simulator.storage.run_folder import RunFolder

if TYPE_CHECKING:
    from reports.trend import Trend

_OF_THE_GAME = ("run", *OF_VERSIONS)  # the kinds whose own games are of the game as it stands


def open_run(folder: Name, *, tolerance: float | None = None, playtests: Name | None = None) -> Result:
    """Open a run folder of any kind. A plain run comes back as a `Run`.

    A `tolerance`, in wins in 100, replaces the one that it was judged by. `playtests` is a log of real games.
    """
    log = None if playtests is None else Path(playtests).expanduser()
    return result_of(RunFolder.open(Path(folder).expanduser()), tolerance, log)


def report(run: Result | Name) -> Path:
    """Write a run's `report.html` and CSV tables, and return the report's path."""
    return _opened(run)._write()


def replay(run: Result | Name, game: int, *, players: int | None = None, explain: bool = False) -> str:
    """Tell game number `game` move by move, at the run's largest player count unless you name one.

    With `explain`, each move lists what else the bot weighed.
    """
    return replay_text(replays.replay(_opened(run)._folder, game, players, explain, Notices()))


def replay_page(run: Result | Name, game: int, *, players: int | None = None, explain: bool = False) -> Path:
    """Write `replay` as a page in the run folder, to step through with the whole position in view. Return its path."""
    from reports.render.report_files import write_replay

    folder = _opened(run)._folder
    return write_replay(replays.replay(folder, game, players, explain, Notices(), moments=True), folder.path)


def summary(run: Result | Name, *, about: Name | None = None) -> Path:
    """Write `summary.html` in the run folder: a page for a publisher, which prints to two sheets. Return its path.

    `about` is your own paragraph, or a text file that holds it. Without it, `about` in game.toml is used.
    """
    from reports.render.report_files import write_page
    from reports.summary_page import MOST_ABOUT, summary_page

    result = _of_the_game(run)
    results = result._results
    text = results.manifest.source.about if about is None else _text_or_file(about)
    if len(text) > MOST_ABOUT:
        words = f"your paragraph has {len(text):,} characters, and the page has room for {MOST_ABOUT:,}. Shorten it."
        raise InputError.at(Option("about"), words)
    if advice := only_the_root(results):
        logging.getLogger("evenhand.files").warning("%s: %s", result.path, advice)
    return write_page(summary_page(Report(results, plain=True), text), result.path, SUMMARY)


def _text_or_file(about: Name) -> str:
    is_path = isinstance(about, Path) or is_file(about) or (about.endswith((".txt", ".md")) and " " not in about)
    return " ".join((read_text(Path(about).expanduser()) if is_path else str(about)).split())


def trend(runs: Iterable[Result | Name], *, frame: FrameKind = "polars") -> Any:
    """Each card's rating in each of several runs, the oldest first, as one table.

    It also writes `trend.html` and `trend.csv` in the last one's folder.
    """
    found, _ = written_trend(runs)
    return as_frame(found.table, frame)


def written_trend(runs: Iterable[Result | Name]) -> tuple["Trend", Path]:
    from reports.render.csv_tables import csv_bytes
    from reports.render.report_files import write_page
    from reports.trend import Trend

    opened = [_of_the_game(run) for run in ([runs] if isinstance(runs, str | Path) else runs)]
    paths = [run.path for run in opened]
    if len({path.resolve() for path in paths}) < max(len(paths), 2):
        raise InputError.at("trend", "name two run folders or more, each once, with the oldest first.")
    names = [path.resolve().name for path in paths]
    if len(set(names)) < len(names):
        names = list(map(str, paths))
    found = Trend({name: run._results for name, run in zip(names, opened, strict=True)})
    Outputs(paths[-1]).write({TREND_TABLE: csv_bytes(found.table)})
    return found, write_page(found.page(), paths[-1], TREND)


def _of_the_game(run: Result | Name) -> Result:
    result = _opened(run)
    if (kind := result._folder.manifest.kind) not in _OF_THE_GAME:
        words = f"this is from `evenhand {kind}`, whose games set bots against each other. Use one from `evenhand run`."
        raise InputError.at(result.path, words)
    return result


def _opened(run: Result | Name) -> Result:
    return run if isinstance(run, Result) else open_run(run)
