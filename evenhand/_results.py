"""A stored run, as the Python API hands it out."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import polars as pl

from analyses.measures.game_rows import scan_games
from analyses.measures.results import TABLES, Results
from analyses.measures.targets import any_missed
from analyses.plans.result_files import write_result_files
from analyses.service.limits import check_tolerance
from reports.report import Report
from simulator.errors import InputError, Option
from simulator.names import unknown
from simulator.shell import command_line
from simulator.storage.disk import write_whole
from simulator.storage.format_1 import WORKBOOK
from simulator.storage.outputs import Outputs
from simulator.storage.run_folder import RunFolder

if TYPE_CHECKING:
    from evenhand._example_pages import JustPlayed

FrameKind = Literal["polars", "pandas"]


def as_frame(table: pl.DataFrame, kind: FrameKind) -> Any:
    if kind == "polars":
        return table
    if kind != "pandas":
        raise InputError.at(Option("frame"), unknown("kind of frame", kind, ["polars", "pandas"]))
    import pandas as pd

    return pd.DataFrame({column.name: column.to_numpy() for column in table})  # `to_pandas` would need pyarrow


class Result:
    """A run folder of any kind: a run, a comparison, a sweep, a tournament, a tuning or a suggestion.

    Tables are polars frames, or pandas ones with `frame="pandas"`. They cover every player count, in a `players`
    column. Shares are fractions, and `low` and `high` are 95% intervals.
    """

    def __init__(self, folder: RunFolder, tolerance: float | None = None, playtests: Path | None = None) -> None:
        self._folder = folder
        self._tolerance = tolerance
        self._playtests = playtests
        self._just_played: JustPlayed | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._folder.manifest.source.title} in {self.path}>"

    @cached_property
    def _results(self) -> Results:
        check_tolerance(self._tolerance)
        results = Results.stored(self._folder)
        if not results.counts:
            fix = f"To play them: {command_line(['evenhand', 'run', '--resume', self.path])}"
            if results.foreign:
                fix = f"Parts of another run are mixed into it. {fix}"
            raise InputError.at(self.path, f"this run is partial, and holds no sound games yet. {fix}")
        return results if self._tolerance is None else results.judged_by(self._tolerance)

    @cached_property
    def _report(self) -> Report:
        return Report(self._results, self._playtests, plain=isinstance(self, Run))

    def _write(self) -> Path:
        from reports.render.report_files import write_report

        write_result_files(self._folder.manifest, self.path)
        if self._just_played and self._report.overview:
            from evenhand._example_pages import write_example_pages

            write_example_pages(self._results, self._report.overview, self._just_played)
            self._just_played = None
        return write_report(self._report, self.path)

    @property
    def path(self) -> Path:
        """The run folder."""
        return self._folder.path

    @property
    def players(self) -> list[int]:
        """The player counts that were played."""
        return [count.players for count in self._results.counts]

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return list(self._report.tables)

    @property
    def arms(self) -> list[str]:
        """The names that `run` takes: the variants, experiments or matches that were played."""
        return [entry.name for entry in self._folder.manifest.arms]

    @property
    def missed(self) -> bool:
        """Whether a target is missed: by any variant if there are some, and otherwise by the game as it stands."""
        return any_missed(self._results)

    def findings(self) -> list[str]:
        """The report's opening sentences, most important first."""
        return [finding.text for finding in self._report.findings]

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self._report.summary()

    def table(self, name: str, *, frame: FrameKind = "polars") -> Any:
        """Any of the report's tables, by the name of its CSV file."""
        if isinstance(self, Run) and name in TABLES:  # with no need of the rest of the report
            return as_frame(self._results.table(name), frame)
        if name not in self.tables:
            raise InputError(unknown("table", name, self.tables))
        return as_frame(self._report.tables[name], frame)

    def to_excel(self, file: str | Path | None = None) -> Path:
        """Write the findings and tables as one workbook: `report.xlsx` in the run folder, unless you name a file."""
        from reports.render.excel_workbook import workbook_bytes

        if file is None:
            Outputs(self.path).write({WORKBOOK: workbook_bytes(self._report)})
            return self.path / WORKBOOK
        write_whole(Path(file).expanduser(), workbook_bytes(self._report))
        return Path(file).expanduser()

    def run(self, arm: str | None = None) -> "Run":
        """One of the `arms` as a plain run. With none named, the games of the game as it stands."""
        entries = {entry.name: entry for entry in self._folder.manifest.arms}
        if arm is not None and arm not in entries:
            raise InputError(unknown("arm", arm, entries))
        folder = self._folder if arm is None else self._folder.arm(entries[arm])
        if folder is None:
            raise InputError.at(self.path, f'the folder of the arm "{arm}" is gone. Put it back.')
        return Run(folder, self._tolerance)


class Run(Result):
    """The games of one version of a game. `evenhand.run` returns one."""

    def seats(self, *, frame: FrameKind = "polars") -> Any:
        """Each seat's win share."""
        return self.table("seats", frame=frame)

    def strategies(self, *, frame: FrameKind = "polars") -> Any:
        """Each strategy's win share, for one bot that plays it."""
        return self.table("strategies", frame=frame)

    def cards(self, *, frame: FrameKind = "polars") -> Any:
        """Each card's worth or effect, with its win share when held and its pick rate; strongest first."""
        return self.table("cards", frame=frame)

    def verdict(self) -> str:
        """The game's balance, in a sentence or two."""
        return str(self.summary()["verdict"]["text"])

    def shortlist(self) -> list[dict[str, Any]]:
        """At most five things to look at, the worst first. Each has a `reason`, a `direction` and a `replay`."""
        return list(self.summary()["shortlist"])

    def games(self, players: int | None = None, *, frame: FrameKind = "polars") -> Any:
        """One row a game, at one player count: the largest, unless you name it."""
        return as_frame(self.scan_games(players).collect(), frame)

    def scan_games(self, players: int | None = None) -> pl.LazyFrame:
        """`games` as a lazy polars frame, for runs too large for memory."""
        return scan_games(self._folder, players)


def result_of(folder: RunFolder, tolerance: float | None = None, playtests: Path | None = None) -> Result:
    return (Run if folder.manifest.kind == "run" else Result)(folder, tolerance, playtests)


def result_of_play(results: Results, played: "JustPlayed | None" = None) -> Result:
    """For a run that has just been played and stored, whose sums need not be read back.

    With what `played` it, its report comes with pages for the games that it points to.
    """
    assert results.path
    result = result_of(RunFolder(results.path, results.manifest))
    result._results = results
    result._just_played = played
    return result
