"""The public functions that read a run folder."""

from pathlib import Path

from analyses.inspect import replay as replays
from evenhand._options import Name
from evenhand._progress import Notices
from evenhand._results import Result, result_of
from reports.replay_text import replay_text
from simulator.storage.run_folder import RunFolder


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
    """Write `replay` as an HTML page in the run folder, with the board drawn as play goes on, and return its path."""
    from reports.render.report_files import write_replay

    folder = _opened(run)._folder
    return write_replay(replays.replay(folder, game, players, explain, Notices()), folder.path)


def _opened(run: Result | Name) -> Result:
    return run if isinstance(run, Result) else open_run(run)
