"""Spelling each card's numbers plainly, and setting apart the cells that have no sure meaning."""

from simulator.errors import InputError, Word
from simulator.interface.messages import Message
from simulator.interface.source import Layout, SourceRow, Wanted
from simulator.loading.sheets.cells import as_count, decimal_mark, fault, is_date, is_whole, plain, readings
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.header import Header
from simulator.loading.sheets.notes import could_be_a_card
from simulator.loading.sheets.rows import Sorter
from simulator.loading.sheets.wording import some
from simulator.names import fold

_NOTHING = ("-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null", "nan", "?", "tbd")
_MOST_LISTED = 20
_STRAY_GAP = 5  # blank cells, past which a cell was put there and not pushed there


def read_values(grid: Grid, header: Header, sorter: Sorter, layout: Layout, wanted: Wanted) -> list[SourceRow]:
    read = [column for column in header.columns if column in wanted.columns]
    numeric = [column for column in read if wanted.columns[column] != "text"]
    mark = layout.decimal or decimal_mark(cells.get(at, "") for cells in sorter.cards.values() for at in numeric)
    nameless = [row for row, cells in sorter.cards.items() if "name" not in cells]
    rows = []
    for at, cells in sorter.cards.items():
        row = SourceRow(line=at + 1, cells=cells)
        if overflows(grid, header.row, at):
            row.unreadable[""] = _too_many_cells(grid, header.row, at)
        elif "name" not in cells:
            row.unreadable["name"] = _no_name(
                sorter, nameless if len(nameless) <= _MOST_LISTED else [at], layout, wanted
            )
        for column in (column for column in read if column in cells):
            if why := fault(cells[column], column in numeric):
                row.unreadable[column] = why
            elif column in numeric:
                with_point = grid.separator == "," and wanted.columns[column] == "fraction" and "." in cells[column]
                try:
                    usual = "point" if with_point else None
                    row.cells[column] = _number(cells[column], column, mark or usual, layout, wanted)
                except InputError as error:
                    row.unreadable[column] = Message.of(*error.details[0].words)
        rows.append(row)
    return rows


def overflows(grid: Grid, header: int, row: int) -> bool:
    """Whether a row of a text file runs on past its header, as when a separator in its text has split a cell."""
    if not grid.lengths or header < 0:
        return False
    return any(grid.rows[row][grid.lengths[header] :][:_STRAY_GAP])


def _too_many_cells(grid: Grid, header: int, row: int) -> str:
    extra = next(filter(None, grid.rows[row][grid.lengths[header] :]))
    return (
        f'there are more cells than headers: "{extra[:30]}" is under none. '
        f'Put text with "{grid.separator}" in it in quotes, or head that column, or delete the cell.'
    )


def _no_name(sorter: Sorter, rows: list[int], layout: Layout, wanted: Wanted) -> Message:
    keys = [sorter.key_for(row) for row in rows]
    which = f"row {rows[0] + 1}" if len(rows) == 1 else f"rows {some([row + 1 for row in rows])}"
    words: list[Word] = ['"name" is missing. Fill it in.']
    if all(could_be_a_card(sorter.cards[row], wanted) for row in rows):
        words += [f" To deal {which} with no name, ", wanted.advice(layout, keep=keys), "."]
    return Message.of(*words, f" To leave out {which}, ", wanted.advice(layout, skip=keys), ".")


def _number(cell: str, column: str, mark: str | None, layout: Layout, wanted: Wanted) -> str:
    found = readings(as_count(cell) if column == "copies" else cell)
    if mark in found or len(set(found.values())) == 1:
        return plain(found.get(mark or "", next(iter(found.values()))))
    words: list[Word] = []
    if found:
        point, comma = plain(found["point"]), plain(found["comma"])
        words.append(f'"{cell}" is {point} with a decimal point, and {comma} with a decimal comma.')
        for name, number in found.items():
            if number <= wanted.most.get(column, number) and (is_whole(number) or wanted.columns[column] != "whole"):
                words += [f" For {plain(number)}, ", wanted.advice(layout, decimal=name), "."]
    elif fold(cell) in _NOTHING:
        words.append(f'"{cell}" is not a number. Write 0 for none')
        if column not in wanted.required:
            words += [" or, to read it as blank, ", wanted.advice(layout, blank=[str(cell)])]
        words.append(".")
    elif is_date(cell):
        words.append(
            f'"{cell}" is a date, which spreadsheets make of 1-2 or 1.5. Format it as a number, and retype it.'
        )
    else:
        return str(cell)
    raise InputError.at("", *words)
