"""A grid of cells as text, whatever it was saved as."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from simulator.errors import InputError, Place
from simulator.loading.sheets.wording import some
from simulator.names import tidy

MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
MAX_CARDS = 5_000
_MOST_STRAYS = 100


class Exact(str):
    """A number that was stored as one, so that its point is surely a decimal point."""


class Unworked(str):
    """A workbook's formula or error, and so surely not text that only looks like one."""


class Merge(NamedTuple):
    rows: range
    columns: range


@dataclass
class Formats:
    """What a workbook shows that its values do not."""

    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    partly_struck: set[tuple[int, int]] = field(default_factory=set)


@dataclass
class Grid:
    """Rows and columns count from 0."""

    file: str
    saved_as: str
    tab: str = ""
    separator: str = ""
    rows: list[list[str]] = field(default_factory=list)  # with no blank cells at the end of a row
    lengths: list[int] = field(default_factory=list)  # in a text file, how many cells each row has, blank or not
    formats: Formats = field(default_factory=Formats)
    notes: list[str] = field(default_factory=list)

    def place(self, row: int | None = None, column: int | None = None, note: str = "") -> Place:
        return place_in(self.file, self.tab, row, column, note)

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if 0 <= row < len(self.rows) and column < len(self.rows[row]) else ""

    def shown(self, row: int, column: int) -> str:
        """A cell's address and the start of its text, for a note."""
        return f'{address(row, column)} ("{self.cell(row, column)[:30]}")'

    def put(self, row: int, column: int, text: str) -> None:
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = text

    def fill(self, rows: Iterable[Sequence[Any]]) -> None:
        """Take in stored values. A few that lie beyond the limits, apart from the rest, are left out with a note."""
        strays: list[str] = []
        cells = 0
        for number, values in enumerate(rows):
            row = as_row(values)
            inside = MAX_COLUMNS if number < MAX_ROWS else 0
            for column in range(inside, len(row)):
                if row[column]:
                    strays.append(f'{address(number, column)} ("{row[column][:30]}")')
                    at_the_edge = row[inside - 1] if inside else self.rows[-1]
                    if at_the_edge or len(strays) > _MOST_STRAYS:
                        limit = f"{MAX_COLUMNS:,} columns" if inside else f"{MAX_ROWS:,} rows"
                        raise too_large(self.place(number, column), limit)
            if inside:
                self.rows.append(row if len(row) <= inside else as_row(values[:inside]))
                cells += len(self.rows[-1])
                if cells > MAX_CELLS:
                    raise too_large(self.place(number), f"{MAX_CELLS:,} cells")
        while self.rows and not self.rows[-1]:
            self.rows.pop()
        if strays:
            self.notes.append(f"Not read, as far from all else: {some(strays)}.")


def place_in(file: str, tab: str, row: int | None = None, column: int | None = None, note: str = "") -> Place:
    letters = None if column is None else column_letters(column)
    return Place.in_file(file, tab=tab, row=None if row is None else row + 1, column=letters, note=note)


def too_large(place: Place, limit: str) -> InputError:
    return InputError.at(
        place,
        f"this is over the limit of {limit}. Is it the right sheet? "
        "If so, delete any stray cell far below or to the right of the cards.",
    )


def as_row(values: Iterable[Any]) -> list[str]:
    row = [as_cell(value) for value in values]
    while row and not row[-1]:
        row.pop()
    return row


def as_cell(value: Any) -> str:
    """A stored value as a spreadsheet shows it, to the 15 digits that hide a formula's rounding."""
    if isinstance(value, str):
        return value if not value or (value.isascii() and value.isalnum()) else tidy(value)
    if isinstance(value, float):
        return _as_number(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return Exact(value)
    if isinstance(value, Real | Decimal):
        return _as_number(float(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list | tuple):
        return ", ".join(map(as_cell, value))
    return "" if value is None else tidy(str(value))


@lru_cache(maxsize=4096)
def _as_number(value: float) -> str:
    return "" if math.isnan(value) else Exact(f"{value + 0:.15g}")


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column: A, B, ... Z, AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@lru_cache(maxsize=4096)
def column_index(letters: str) -> int:
    return (column_index(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1
