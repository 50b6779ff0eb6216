"""A game folder's data as its designer typed it, with any edits: unchecked, and fit to store in a manifest."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from simulator.errors import InputError, Problems
from simulator.files import column_letters, column_name, read_grid


class SourceRow(BaseModel):
    line: int  # 0 for a row that a variant added
    cells: dict[str, str]  # blank cells are left out
    edited: dict[str, str] = {}  # for each column that an edit changed, where the edit was typed


class SourceSheet(BaseModel):
    file: str
    stand_in: bool
    called: str  # what it holds, as in "the board is a stand-in"
    header_line: int
    headers: dict[str, str]  # each column's letter
    rows: list[SourceRow]
    dealt_like: list[str] = []  # in a comparison, the name in each slot of the deck that this one is set against

    @property
    def name(self) -> str:
        return Path(self.file).name

    def place(self, number: int, column: str) -> str:
        """Where a cell was typed."""
        row = self.rows[number]
        if column in row.edited or not row.line:
            return row.edited.get(column) or row.edited["name"]
        address = f"{self.headers[column]}{row.line}" if column in self.headers else f"row {row.line}"
        return f"{self.file} {address} ({row.cells.get('name', 'no name')}, {column})"


class Source(BaseModel):
    name: str  # a shipped game's name, or the folder as the user gave it
    title: str
    file: str
    folder: str
    shipped: bool
    code: str
    features: str | None
    notice: str
    tolerance: float
    rules: dict[str, Any]
    sheets: dict[str, SourceSheet]
    edited_rules: dict[str, str] = {}
    targets: dict[str, Any] = {}

    def rule_place(self, key: str) -> str:
        """Where a setting was typed."""
        return self.edited_rules.get(key, f"{self.file} [rules] {key}")


def read_sheet(path: Path, stand_in: bool, called: str = "cards") -> SourceSheet:
    """Read a sheet, skipping title rows, blank rows, rows that start with # and columns whose name does."""
    header, grid = read_grid(path)
    names, problems = [column_name(cell) for cell in grid[header]], Problems()
    headers: dict[str, str] = {}
    for index, name in enumerate(names):
        if name in headers:
            place = f"{path} {column_letters(index)}{header + 1}"
            raise InputError(f'{place}: there are two columns called "{name}". Rename one, such as to "{name}_2".')
        if name and not name.startswith("#"):
            headers[name] = column_letters(index)
    rows = []
    for line, row in enumerate(grid[header + 1 :], start=header + 2):
        cells = {name: cell for name, cell in zip(names, row, strict=False) if cell and name in headers}
        if not cells or (row[0] + " ").startswith("# ") or [column_name(cell) for cell in row] == names:
            continue
        if any(row[len(names) :]):
            problems.add(f"{path} row {line}", "there are more cells than headers. Put text with commas in quotes.")
        rows.append(SourceRow(line=line, cells=cells))
    problems.check()
    return SourceSheet(
        file=str(path), stand_in=stand_in, called=called, header_line=header + 1, headers=headers, rows=rows
    )
