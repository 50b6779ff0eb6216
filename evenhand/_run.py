"""A stored run, as the Python API hands it out."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import polars as pl

from analyses.games import scan_games
from analyses.results import Results, analyse
from reports.findings import findings
from reports.summary import summary
from simulator.errors import InputError, unknown
from simulator.run_folder import RunFolder

FrameKind = Literal["polars", "pandas"]


def as_frame(table: pl.DataFrame, kind: FrameKind) -> Any:
    if kind == "polars":
        return table
    if kind != "pandas":
        raise InputError("frame: " + unknown("kind of frame", kind, ["polars", "pandas"]))
    import pandas as pd

    return pd.DataFrame({column.name: column.to_numpy() for column in table})  # `to_pandas` would need pyarrow


class Run:
    """A run folder's results. Get one from `evenhand.run` or `evenhand.open_run`.

    Tables are polars frames, or pandas ones with `frame="pandas"`. They cover every player count, in a `players`
    column. Shares are fractions, and `low` and `high` are 95% intervals.
    """

    def __init__(self, folder: RunFolder, tolerance: float | None = None) -> None:
        self._folder, self._tolerance = folder, tolerance

    def __repr__(self) -> str:
        return f"<Run of {self._folder.manifest.source.title} in {self.path}>"

    @cached_property
    def _results(self) -> Results:
        return analyse(self._folder, self._tolerance)

    @property
    def path(self) -> Path:
        """The run folder."""
        return self._folder.path

    @property
    def players(self) -> list[int]:
        """The player counts that were played."""
        return [count.players for count in self._results.counts]

    def findings(self) -> list[str]:
        """The report's opening sentences, most important first."""
        return [finding.text for finding in findings(self._results)]

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        return summary(self._results)

    def seats(self, *, frame: FrameKind = "polars") -> Any:
        """Each seat's win share."""
        return self.table("seats", frame=frame)

    def strategies(self, *, frame: FrameKind = "polars") -> Any:
        """Each strategy's win share, for one bot that plays it."""
        return self.table("strategies", frame=frame)

    def cards(self, *, frame: FrameKind = "polars") -> Any:
        """Each card's effect, with its win share when held and its pick rate; strongest first."""
        return self.table("cards", frame=frame)

    def table(self, name: str, *, frame: FrameKind = "polars") -> Any:
        """Any of the report's tables, by the name of its CSV file."""
        if name not in self._results.counts[0].tables:
            raise InputError(unknown("table", name, self._results.counts[0].tables))
        return as_frame(self._results.table(name), frame)

    def games(self, players: int | None = None, *, frame: FrameKind = "polars") -> Any:
        """One row a game, at one player count: the largest, unless you name it."""
        return as_frame(self.scan_games(players).collect(), frame)

    def scan_games(self, players: int | None = None) -> pl.LazyFrame:
        """`games` as a lazy polars frame, for runs too large for memory."""
        return scan_games(self._folder, players)
