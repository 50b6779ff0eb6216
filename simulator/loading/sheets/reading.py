"""From a file or a frame to a sheet's rows, with a note of every guess."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from simulator.errors import InputError
from simulator.interface.source import Layout, Skipped, SourceRow, SourceSheet, Wanted
from simulator.loading.files import MAX_TEXT_MB, read_bytes
from simulator.loading.sheets.choosing import choose_tab
from simulator.loading.sheets.delimited import read_delimited
from simulator.loading.sheets.frames import frame_grid
from simulator.loading.sheets.grid import Grid, column_letters
from simulator.loading.sheets.header import Header, read_header
from simulator.loading.sheets.merges import fill_merged_cells
from simulator.loading.sheets.notes import row_notes, row_text
from simulator.loading.sheets.rows import Sorter
from simulator.loading.sheets.values import read_values
from simulator.loading.sheets.wording import rows_are
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB, Workbook, is_workbook
from simulator.names import fold


class NamedSheet(NamedTuple):
    """One that a game names, before it is read."""

    path: Path
    layout: Layout
    wanted: Wanted


def read_sheet(path: Path, layout: Layout, wanted: Wanted) -> SourceSheet:
    path, layout = without_tab(path, layout)
    return sheet_of(read_grid(path, layout, wanted), layout, wanted)


def read_frame(frame: Any, layout: Layout, wanted: Wanted) -> SourceSheet:
    return sheet_of(frame_grid(frame, f"the {wanted.sheet or 'data'} frame"), layout, wanted)


def read_grid(path: Path, layout: Layout, wanted: Wanted, choose: Callable[..., Grid] = choose_tab) -> Grid:
    """Read a file. `choose` picks a workbook's tab, if none is named."""
    path, layout = without_tab(path, layout)
    data = read_bytes(path, MAX_WORKBOOK_MB if path.suffix.lower() in (".xlsx", ".xlsm", ".ods") else MAX_TEXT_MB)
    if layout.tab:
        return Workbook(data, path).grid(layout.tab)
    if is_workbook(data):
        return choose(Workbook(data, path), layout, wanted)
    if len(data) > MAX_TEXT_MB << 20:
        raise InputError.at(path, f"this is not a workbook, and is over the limit of {MAX_TEXT_MB} MB for text.")
    return read_delimited(data, path, layout, wanted)


def without_tab(path: Path, layout: Layout) -> tuple[Path, Layout]:
    """A workbook's tab can follow its name, as in `cards.xlsx#Deck`."""
    if tabbed := re.fullmatch(r"(?i)(.+\.(?:xlsx|xlsm|ods))#(.+)", path.name):
        return path.with_name(tabbed[1]), layout.model_copy(update={"tab": tabbed[2]})
    return path, layout


def sheet_of(grid: Grid, layout: Layout, wanted: Wanted, merges: bool = True) -> SourceSheet:
    """`merges` counts repeated rows as copies of one card."""
    if not grid.rows:
        raise InputError.at(grid.place(), "this is empty. Is it the right one, and has it been saved?")
    header = read_header(grid, layout, wanted)
    _fill_merged_cells(grid, header, wanted)
    sorter = Sorter(grid, header, layout, wanted)
    rows = read_values(grid, header, sorter, layout, wanted)
    notes = [*grid.notes, *row_notes(grid, header, sorter, layout, wanted)]
    if merges and "copies" in wanted.columns:
        rows = _merge_repeats(rows, wanted, notes)
    return SourceSheet(
        file=grid.file,
        tab=grid.tab,
        header_line=header.row + 1,
        headers={column: column_letters(indices[0]) for column, indices in header.columns.items()},
        titles=header.titles,
        rows=rows,
        skipped=[
            Skipped(row=row + 1, reason=why.value, text=row_text(grid, row)) for row, why in sorter.skipped.items()
        ],
        notes=notes,
        saved_as=grid.saved_as,
        layout=layout,
        wanted=wanted,
    )


def _fill_merged_cells(grid: Grid, header: Header, wanted: Wanted) -> None:
    names = header.columns["name"]
    read = [at for column, indices in header.columns.items() if column in wanted.columns for at in indices]
    fill_merged_cells(grid, header.row + header.depth - 1, read, names, lambda row: bool(grid.cell(row, names[0])))


def _merge_repeats(rows: list[SourceRow], wanted: Wanted, notes: list[str]) -> list[SourceRow]:
    """Rows that are alike in all that the game reads are copies of one card."""
    names = Counter(fold(row.cells.get("name", "")) for row in rows)
    cards: dict[object, SourceRow] = {}
    repeats = []
    for row in rows:
        name = fold(row.cells.get("name", ""))
        copies = row.cells.get("copies", "1")
        if not name or names[name] == 1 or row.unreadable or not re.fullmatch("[0-9]{1,9}", copies):
            cards[row.line] = row
            continue
        read = (column for column in row.cells if column != "copies" and (column in wanted.columns or not wanted.sheet))
        first = cards.setdefault(frozenset((column, fold(row.cells[column])) for column in read), row)
        if first is not row:
            first.cells["copies"] = str(int(first.cells.get("copies", 1)) + int(copies))
            repeats.append(row.line)
    if repeats:
        notes.append(f"{rows_are(repeats)} the same as an earlier row, and counted among its copies.")
    return list(cards.values())
