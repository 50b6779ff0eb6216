"""Making a table block from rows of results. A column is a function from a row to its cell."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from analyses.measures.results import Row
from analyses.measures.standouts import edge
from analyses.measures.statistics import MATTERS, MORE_GAMES, NEGLIGIBLE, UNDECIDED, can_be_settled
from reports.blocks import Bold, Cell, DataTable, TableStyle
from reports.findings import LABELS
from reports.words import BLANK, in_100, signed

Column = Callable[[Row], Cell]
Show = Callable[[Any], str]
MOVED = {MATTERS: "Moved", NEGLIGIBLE: "Much the same", UNDECIDED: "Undecided"}  # verdicts on a change


def tabulate(rows: Iterable[Row], columns: Mapping[str, Column], style: TableStyle = "") -> DataTable:
    return DataTable(list(columns), [[cell(row) for cell in columns.values()] for row in rows], style)


def heat_map(
    corner: str, down: Sequence[str], across: Sequence[str], cells: Mapping[tuple[str, ...], Cell]
) -> DataTable:
    """`cells` are by the names of their row and their column, and may have gaps."""
    gap = Cell("", number=math.nan)
    rows = [[Cell(row), *(cells.get((row, column), gap) for column in across)] for row in down]
    return DataTable([corner, *across], rows, "heat-map")


def text(key: str) -> Column:
    def cell(row: Row) -> Cell:
        if key == "seat":
            return Cell(f"Seat {row[key]}")
        return Cell(str(row[key] or ""))

    return cell


def amount(key: str, show: Show = signed) -> Column:
    return lambda row: Cell(show(row[key]), number=sortable(row[key]))


def estimate(key: str, show: Show = signed, prefix: str = "") -> Column:
    """A figure, with its interval under it. The names of the interval's ends may have a `prefix`."""

    def cell(row: Row) -> Cell:
        if row[key] is None or row[f"{prefix}low"] is None:
            return amount(key, show)(row)
        return Cell(Bold(show(row[key])), interval(row, show, prefix), row[key])

    return cell


def shaded_win_share(row: Row) -> Cell:
    return replace(estimate("win_share", in_100)(row), shade=edge(row))


def badge(labels: Mapping[str, str] = LABELS) -> Column:
    """A row's verdict."""

    def cell(row: Row) -> Cell:
        if not row["verdict"]:
            return Cell(BLANK)
        return Cell(labels[row["verdict"]], settling(row), badge=row["verdict"])

    return cell


def settling(row: Row) -> str:
    """Under an undecided verdict: how many games would settle it, or why none would."""
    games, doubt = row.get("games_to_settle"), row.get("doubt")
    if can_be_settled(games):
        return f"about {games:,} games to settle"
    return doubt if doubt and doubt != MORE_GAMES else ""


def interval(row: Row, show: Show, prefix: str = "") -> str:
    return f"{show(row[f'{prefix}low'])} to {show(row[f'{prefix}high'])}"


def sortable(value: float | None) -> float:
    """What could not be measured sorts last."""
    return math.nan if value is None else value
