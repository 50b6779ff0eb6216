"""From a file or a frame to a sheet's rows, with a note of every guess."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.interface.source import Layout, Skipped, SourceRow, SourceSheet, Wanted
from simulator.loading.files import MAX_TEXT_MB, read_bytes
from simulator.loading.sheets.cells import decimal_mark, fault, is_date, plain, readings
from simulator.loading.sheets.delimited import read_delimited
from simulator.loading.sheets.frames import frame_grid
from simulator.loading.sheets.grid import Grid, column_letters
from simulator.loading.sheets.header import Header, best_header, read_header
from simulator.loading.sheets.rows import GUESSES, Sorter
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB, Workbook, is_workbook
from simulator.names import fold

_TIMES = re.compile(r"[x\N{MULTIPLICATION SIGN}] ?([0-9]+)|([0-9]+) ?[x\N{MULTIPLICATION SIGN}]", re.IGNORECASE)
_NOTHING = ("-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null", "nan", "?", "tbd")


def read_sheet(path: Path, layout: Layout, wanted: Wanted) -> SourceSheet:
    return _read_grid(read_grid(path, layout, wanted), layout, wanted)


def read_grid(path: Path, layout: Layout, wanted: Wanted, choose_tab: Callable[..., Grid] | None = None) -> Grid:
    """Read a file. A workbook's tab can follow its name, as in `cards.xlsx#Deck`."""
    if tabbed := re.fullmatch(r"(?i)(.+\.(?:xlsx|xlsm|ods))#(.+)", path.name):
        path, layout = path.with_name(tabbed[1]), layout.model_copy(update={"tab": tabbed[2]})
    data = read_bytes(path, MAX_WORKBOOK_MB if path.suffix.lower() in (".xlsx", ".xlsm", ".ods") else MAX_TEXT_MB)
    if is_workbook(data) or layout.tab:
        return (_choose_tab if layout.tab else choose_tab or _choose_tab)(Workbook(data, path), layout, wanted)
    if len(data) > MAX_TEXT_MB << 20:
        raise InputError(f"{path}: this is not a workbook, and is over the limit of {MAX_TEXT_MB} MB for text.")
    return read_delimited(data, path, layout, wanted)


def read_frame(frame: Any, layout: Layout, wanted: Wanted) -> SourceSheet:
    return _read_grid(frame_grid(frame, f"the {wanted.sheet or 'data'} frame"), layout, wanted)


def _choose_tab(book: Workbook, layout: Layout, wanted: Wanted) -> Grid:
    if tab := layout.tab or (wanted.sheet and book.find(wanted.sheet)):
        return book.grid(tab)
    grids, refusals = [], []
    for tab in book.shown:
        try:
            grids.append(book.grid(tab))
        except InputError as error:
            refusals.append(error)  # a long log of playtests is no reason to refuse the cards beside it
    grids = [grid for grid in grids if any(grid.rows)]
    headers = [(grid, best_header(grid.rows, layout, wanted)) for grid in grids]
    named = [(grid, header.matches) for grid, header in headers if header and header.named]
    likely = [grid for grid, matches in named if matches > 1] or [grid for grid, _ in named]
    likely = likely or [grid for grid, header in headers if header]  # a count column, and names under some other word
    if refusals and not likely:
        raise refusals[0]
    if not grids:
        raise InputError(f"{book.file}: this workbook is empty. Is it the right one?")
    chosen, *rivals = likely or sorted(grids, key=lambda grid: -sum(map(len, grid.rows)))
    if rivals:
        tabs = _some([f'"{grid.tab}"' for grid in (chosen, *rivals)], 12)
        doubt = f"the tabs {tabs} could each hold" if likely else f"none of the tabs {tabs} has a name column for"
        raise InputError(f"{book.file}: {doubt} the cards. To choose one, {wanted.setting('tab', chosen.tab)}.")
    if others := [grid.tab for grid, _ in named if grid is not chosen]:
        chosen.notes.append(f'The tab "{others[0]}" has names too. To read it, {wanted.setting("tab", others[0])}.')
    return chosen


def _read_grid(grid: Grid, layout: Layout, wanted: Wanted) -> SourceSheet:
    while grid.rows and not grid.rows[-1]:
        grid.rows.pop()
    if not grid.rows:
        raise InputError(f"{grid.where}: this is empty. Is it the right one, and has it been saved?")
    header = read_header(grid, layout, wanted)
    _fill_merged_cells(grid, header)
    sorter = Sorter(grid, header, layout, wanted)
    rows = _read_cells(grid, header, sorter.cards, layout, wanted)
    skipped = [
        Skipped(row=row + 1, reason=reason.value, text=", ".join(filter(None, grid.rows[row]))[:60])
        for row, reason in sorter.skipped.items()
    ]
    notes = [*grid.notes, *_guesses(sorter, skipped, header, wanted)]
    if "copies" in wanted.columns:
        rows = _merge_repeats(rows, wanted, notes)
    return SourceSheet(
        file=grid.file,
        tab=grid.tab,
        header_line=header.row + 1,
        headers={column: column_letters(indices[0]) for column, indices in header.columns.items()},
        titles=header.titles,
        rows=rows,
        skipped=skipped,
        notes=notes,
        saved_as=grid.saved_as,
        layout=layout,
        wanted=wanted,
    )


def _fill_merged_cells(grid: Grid, header: Header) -> None:
    """A value that is merged down beside several cards belongs to each. A merged name is one tall card."""
    names = header.columns["name"]
    for first, last, column in grid.merges:
        if first > header.row and column not in names and (value := grid.cell(first, column)):
            for row in range(first + 1, min(last + 1, len(grid.rows))):
                if grid.cell(row, names[0]):
                    grid.put(row, column, value)


def _read_cells(
    grid: Grid, header: Header, cards: dict[int, dict[str, str]], layout: Layout, wanted: Wanted
) -> list[SourceRow]:
    """Spell each number plainly, and set apart the cells that the game reads but that have no sure meaning."""
    numeric = [column for column in header.columns if wanted.columns.get(column, "text") != "text"]
    mark = layout.decimal or decimal_mark(cells.get(column, "") for cells in cards.values() for column in numeric)
    rows = []
    for at, cells in cards.items():
        row = SourceRow(line=at + 1, cells={column: str(cell) for column, cell in cells.items()})
        if grid.lengths and header.row >= 0 and len(grid.rows[at]) > grid.lengths[header.row]:
            row.unreadable[""] = f'there are more cells than headers. Put text with "{grid.separator}" in it in quotes.'
        for column in (column for column in cells if column in wanted.columns):
            try:
                if why := fault(cells[column], column in numeric):
                    raise InputError(why)
                if column in numeric:
                    usual = "point" if grid.separator == "," and wanted.columns[column] == "fraction" else None
                    usual = usual if "." in cells[column] else None
                    row.cells[column] = _number(cells[column], column, mark or usual, wanted)
            except InputError as error:
                row.unreadable[column] = str(error)
        rows.append(row)
    return rows


def _number(cell: str, column: str, mark: str | None, wanted: Wanted) -> str:
    if column == "copies" and (times := _TIMES.fullmatch(cell)):
        return times[1] or times[2]
    found = readings(cell)
    if mark in found or len(set(found.values())) == 1:
        return plain(found.get(mark or "", next(iter(found.values()))))
    if found:
        raise InputError(
            f'"{cell}" is {plain(found["point"])} with a decimal point, and {plain(found["comma"])} with a decimal '
            f'comma. To say which, {wanted.setting("decimal", "point")}, or "comma".'
        )
    if fold(cell) in _NOTHING:
        raise InputError(
            f'"{cell}" is not a number. Write 0 for none or, to read it as blank, {wanted.setting("blank", cell)}.'
        )
    if is_date(cell):
        raise InputError(
            f'"{cell}" is a date, which spreadsheets make of 1-2 or 1.5. Format it as a number, and retype it.'
        )
    return str(cell)


def _guesses(sorter: Sorter, skipped: list[Skipped], header: Header, wanted: Wanted) -> list[str]:
    notes = []
    for reason in GUESSES:
        if rows := [entry for entry in skipped if entry.reason == reason]:
            which = _some([f'{entry.row} ("{entry.text[:30]}")' for entry in rows])
            fix = wanted.setting("keep", rows[0].row)
            notes.append(f"{_rows(len(rows), which)} skipped as {reason}. To read one as a card, {fix}.")
    if bare := [row + 1 for row in sorter.bare_names]:
        fix = wanted.setting("skip", bare[0])
        notes.append(f"{_rows(len(bare), _some(bare))} read as a card with only a name. If it is a heading, {fix}.")
    if "copies" in header.columns and (
        blank := [at + 1 for at, cells in sorter.cards.items() if "copies" not in cells]
    ):
        notes.append(f"{_rows(len(blank), _some(blank))} read as one copy, as the count is blank. Write 0 for none.")
    return notes


def _merge_repeats(rows: list[SourceRow], wanted: Wanted, notes: list[str]) -> list[SourceRow]:
    """Rows that are alike in all that the game reads are copies of one card."""
    cards: dict[object, SourceRow] = {}
    repeats = []
    for row in rows:
        read = {
            column: fold(cell) for column, cell in row.cells.items() if column in wanted.columns or not wanted.sheet
        }
        copies = read.pop("copies", "1")
        sound = "name" in read and re.fullmatch("[0-9]{1,9}", copies) and not row.unreadable
        first = cards.setdefault(frozenset(read.items()) if sound else row.line, row)
        if first is not row:
            first.cells["copies"] = str(int(first.cells.get("copies", 1)) + int(copies))
            repeats.append(row.line)
    if repeats:
        notes.append(f"{_rows(len(repeats), _some(repeats))} the same as an earlier row, and counted among its copies.")
    return list(cards.values())


def _rows(count: int, which: str) -> str:
    return f"Row {which} is" if count == 1 else f"Rows {which} are each"


def _some(items: Sequence[object], most: int = 5) -> str:
    words = (
        [*map(str, items[: most - 1]), f"{len(items) - most + 1} more"] if len(items) > most else list(map(str, items))
    )
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
