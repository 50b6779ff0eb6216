"""What a chapter of a report is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from reports.findings import LABELS, Finding
from reports.words import BLANK, signed

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str = ""
    level: int = 3


@dataclass(frozen=True)
class Chart:
    draw: Callable[[], str]  # drawing is slow, and only a page needs it
    description: str


@dataclass(frozen=True)
class Cell:
    text: str
    small: str = ""
    number: float | None = None  # for a figure, which is set to the right and sorted by this
    badge: str = ""
    shade: float | None = None  # an advantage, for a heat map
    outlined: bool = False


@dataclass(frozen=True)
class Grid:
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    style: str = ""  # "sortable", or "grid" for a heat map


@dataclass(frozen=True)
class Group:
    """Blocks side by side or, with a `summary`, folded away under it."""

    blocks: Sequence["Block"]
    summary: str = ""


Block = str | Heading | Chart | Grid | Group  # in a paragraph, `backquotes` set code


@dataclass
class Chapter:
    """`opening` lines come before the findings, and `blocks` after them. `data` joins the JSON."""

    opening: list[tuple[str, list[str]]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)  # the run's result files that it is about

    def add_table(self, name: str, table: pl.DataFrame) -> None:
        self.tables[name] = pl.concat([self.tables[name], table]) if name in self.tables else table


def grid(rows: Iterable[Row], columns: Mapping[str, Callable[[Row], Cell]], style: str = "") -> Grid:
    return Grid(list(columns), [[cell(row) for cell in columns.values()] for row in rows], style)


def text(key: str) -> Callable[[Row], Cell]:
    return lambda row: Cell(f"Seat {row[key]}" if key == "seat" else str(row[key] or ""))


def amount(key: str, show: Callable[[Any], str] = signed) -> Callable[[Row], Cell]:
    return lambda row: Cell(show(row[key]), number=row[key] or 0)


def estimate(key: str, show: Callable[[Any], str] = signed) -> Callable[[Row], Cell]:
    """A figure, with its interval under it."""

    def cell(row: Row) -> Cell:
        known = row[key] is not None and row["low"] is not None
        return Cell(show(row[key]), f"{show(row['low'])} to {show(row['high'])}" if known else "", row[key] or 0)

    return cell


def badge(key: str = "verdict", labels: Mapping[str, str] = LABELS) -> Callable[[Row], Cell]:
    def cell(row: Row) -> Cell:
        games = row.get("games_to_settle")
        small = f"about {games:,} games to settle" if games and games <= 10**9 else ""
        return Cell(labels[row[key]], small, badge=row[key]) if row[key] else Cell(BLANK)

    return cell


def nested(table: pl.DataFrame, key: str) -> list[dict[str, Any]]:
    """Rows for JSON, with a value and its interval gathered into one estimate."""
    return [nest(row, key) for row in table.to_dicts()]


def nest(row: dict[str, Any], key: str, prefix: str = "") -> dict[str, Any]:
    gathered = {"value": row[key], "low": row.pop(f"{prefix}low"), "high": row.pop(f"{prefix}high")}
    return row | {key: gathered}
