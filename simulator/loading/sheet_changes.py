"""Changes that `game.toml` makes to a sheet, so that a designer's own file need never be written to."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict

from simulator.errors import Place
from simulator.interface.source import SourceRow, SourceSheet, Texts
from simulator.language.reading.deck import is_played
from simulator.loading.keys import as_text
from simulator.loading.sheets.wording import some
from simulator.names import column_name, fold, tidy


class SheetChanges(BaseModel):
    """A card goes by its name in the sheet or, where two share a name, by its row, as in "row 12"."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    change: dict[str, dict[str, Any]] = {}
    add: dict[str, dict[str, Any]] = {}
    cut: Texts = []

    def __bool__(self) -> bool:
        return bool(self.change or self.add or self.cut)


def _labels(rows: Sequence[SourceRow]) -> list[str]:
    names = [row.cells.get("name", "") for row in rows]
    times = Counter(map(fold, names))
    return [
        name if name and times[fold(name)] == 1 else f"row {row.line}" for name, row in zip(names, rows, strict=True)
    ]


def with_changes(sheet: SourceSheet, changes: SheetChanges, heading: Place, takes_any_column: bool) -> SourceSheet:
    """A copy. The sheet may have been saved since, so a change to a card that has gone is only noted."""
    if not changes:
        return sheet
    sheet = sheet.model_copy(deep=True)
    rows = {f"row {row.line}": row for row in sheet.rows}
    rows |= {fold(label): row for label, row in zip(_labels(sheet.rows), sheet.rows, strict=True)}
    cut = [rows[fold(label)] for label in changes.cut if fold(label) in rows]
    moved = [row.cells.get("name", "") for row in cut]
    for key, table in (("change", changes.change), ("add", changes.add)):
        for label, cells in table.items():
            place = partial(_place_of, heading, label)
            row = rows.get(fold(label))
            if key == "add" and (row is None or row in cut or "name" in row.edited):
                row = SourceRow(line=0, cells={"name": tidy(label)})
                row.edited = {column: place(column) for column in sheet.wanted.columns}
                sheet.rows.append(row)
            if row is not None and (_set_cells(sheet, row, cells, place, takes_any_column) or not row.line):
                moved.append(row.cells.get("name", label))
    sheet.rows = [row for row in sheet.rows if not any(row is other for other in cut)]
    if moved:
        sheet.notes.append(f"These are played with changes that are not in this sheet: {some(moved, 12)}.")
    if gone := [label for label in changes.change if fold(label) not in rows]:
        sheet.notes.append(f"These are no longer in this sheet, so the changes to them are not used: {some(gone, 12)}.")
    return sheet


def _place_of(heading: Place, label: str, column: str) -> Place:
    return heading.then(f"({label}, {column})")


def _set_cells(
    sheet: SourceSheet, row: SourceRow, cells: Mapping[str, Any], place: Callable[[str], Place], takes_any_column: bool
) -> bool:
    """Returns whether any differs from what was there."""
    before = dict(row.cells)
    for typed, value in cells.items():
        column = typed if typed in sheet.headers else column_name(typed)
        if takes_any_column and column not in sheet.headers:
            sheet.headers[column] = ""
            sheet.titles[column] = column.replace("_", " ")
            if is_played(column):
                sheet.wanted.columns[column] = "text"
        is_read = not column.startswith("#") if takes_any_column else column in sheet.wanted.columns
        if is_read or column not in sheet.headers:
            row.edited[column] = place(column)
        row.unreadable.pop(column, None)
        row.cells.pop(column, None)
        if text := as_text(value):
            row.cells[column] = text
    return row.cells != before


def changes_between(sheet: SourceSheet, rows: Sequence[SourceRow]) -> SheetChanges:
    """What would give a sheet these rows. Each is of the sheet's row with the same `line`, or is new."""
    changes = SheetChanges()
    wanted = {row.line: row for row in rows if row.line}
    for label, was in zip(_labels(sheet.rows), sheet.rows, strict=True):
        now = wanted.get(was.line)
        if now is None:
            changes.cut.append(label)
            continue
        mended = was.unreadable.keys() - now.unreadable.keys()
        differing = {
            column: now.cells.get(column, "")
            for column in {**was.cells, **now.cells, **was.unreadable}
            if now.cells.get(column) != was.cells.get(column) or column in mended
        }
        if differing:
            changes.change[label] = differing
    for row in rows:
        if not row.line:
            changes.add[row.cells["name"]] = {column: cell for column, cell in row.cells.items() if column != "name"}
    return changes
