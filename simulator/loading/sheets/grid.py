"""A grid of cells as text, whatever it was saved as."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from numbers import Real
from typing import Any

from simulator.errors import InputError
from simulator.interface.source import with_tab
from simulator.names import tidy

MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
MAX_CARDS = 5_000


class Exact(str):
    """A number that was stored as one, so that its point is surely a decimal point."""


class Unworked(str):
    """A workbook's formula or error, and so surely not text that only looks like one."""


@dataclass
class Grid:
    file: str
    rows: list[list[str]]  # with no blank cells at the end of a row
    saved_as: str
    tab: str = ""
    separator: str = ""
    lengths: list[int] = field(default_factory=list)  # in a text file, how many cells each row has, blank or not
    merges: list[tuple[int, int, int]] = field(default_factory=list)  # first row, last row and column, from 0
    notes: list[str] = field(default_factory=list)

    @property
    def where(self) -> str:
        return with_tab(self.file, self.tab)

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if 0 <= row < len(self.rows) and column < len(self.rows[row]) else ""

    def address(self, row: int, column: int) -> str:
        return f"{self.where} {column_letters(column)}{row + 1}"

    def put(self, row: int, column: int, text: str) -> None:
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        self.rows[row][column] = text


def check_size(where: str, rows: int, columns: int) -> None:
    limits = ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns"), (rows * columns, MAX_CELLS, "cells"))
    for amount, limit, noun in limits:
        if amount > limit:
            raise InputError(
                f"{where}: this is over the limit of {limit:,} {noun}. Is it the right sheet? "
                "If so, look for a stray cell far below or to the right of the cards."
            )


def as_row(values: Iterable[Any]) -> list[str]:
    row = list(map(as_cell, values))
    while row and not row[-1]:
        row.pop()
    return row


def as_cell(value: Any) -> str:
    """A stored value as a spreadsheet shows it, to the 15 digits that hide a formula's rounding."""
    if isinstance(value, str):
        return value and tidy(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return Exact(value)
    if isinstance(value, Real | Decimal):
        return "" if math.isnan(value) else Exact(f"{float(value) + 0:.15g}")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list | tuple):
        return ", ".join(map(as_cell, value))
    return "" if value is None else tidy(str(value))


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column: A, B, ... Z, AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return (column_index(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1
