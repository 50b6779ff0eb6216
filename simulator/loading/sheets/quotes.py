"""Splitting text into rows, where a quotation mark may enclose a cell or be only part of one."""

import csv
import re
from collections.abc import Iterable, Iterator

from simulator.errors import InputError, Word
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import is_figure
from simulator.loading.sheets.grid import MAX_ROWS, Grid


def reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def split_rows(text: str, grid: Grid, layout: Layout, wanted: Wanted) -> Iterator[list[str]]:
    """A stray quotation mark would silently swallow the cards below it, so the layout must say what it is."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    start = row = usual = 0
    while start < len(lines):
        cells, end = _record(lines, start, grid.separator)
        if cells is None or '"' in lines[start]:
            typed = lines[start:end]
            swallows = cells is not None and _swallows_cells(cells, typed, grid.separator, usual)
            if cells is None or (swallows and layout.stray_quotes is not False):
                if not layout.stray_quotes or '"' not in lines[start]:
                    plausible = swallows and len(cells or ()) == usual and _all_closed(lines, end, grid.separator)
                    fixes = _fixes(plausible, layout, wanted)
                    raise _refusal(grid, row, typed, swallows, fixes)
                cells = _with_strays_as_text(lines[start], grid.separator, usual)
                end = start + 1
            cells = [cell[2:-1] if cell.startswith('="') and cell.count('"') == 2 else cell for cell in cells]
        if row < MAX_ROWS:
            grid.lengths.append(len(cells))
        usual = max(usual, len(cells))
        start = end
        row += 1
        yield cells if any(cells) else []


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells of the row that starts at a line, or none if it is broken, and the line after it."""
    rows = reader(map(lines.__getitem__, range(start, len(lines))), separator)
    try:
        cells = next(rows)
        end = start + rows.line_num  # type: ignore[attr-defined]
        if '"' in lines[start] and any("\n" in cell for cell in cells):
            list(reader([re.sub(r'" +', '"', line) for line in lines[start:end]], separator, strict=True))
    except csv.Error:
        return None, start + 1
    return cells, end


def _all_closed(lines: list[str], start: int, separator: str) -> bool:
    while start < len(lines):
        cells, start = _record(lines, start, separator)
        if cells is None:
            return False
    return True


def _with_strays_as_text(line: str, separator: str, usual: int = 0) -> list[str]:
    """One line's cells, where quotation marks enclose a cell only if they close on that line, at the cell's end."""
    line = line.rstrip("\n")
    mark = re.escape(separator)
    if separator == "\t" and line.count("\t") + 1 == usual:
        return line.split("\t")
    found = re.findall(rf'(?: *"((?:[^"]|"")*)" *|([^{mark}]*)){mark}', line + separator)
    return [enclosed.replace('""', '"') or bare for enclosed, bare in found]


def _swallows_cells(cells: list[str], lines: list[str], separator: str, usual: int) -> bool:
    """Whether what a pair of quotation marks encloses looks like cells of the sheet, and not like one cell's text."""
    if len(lines) == 1:
        unlikely = separator == "\t" or lines[0].count('"') % 2 == 1
        return unlikely and len(cells) < usual == lines[0].count(separator) + 1
    first = _with_strays_as_text(lines[0], separator)
    column = next(at for at, cell in enumerate(cells) if "\n" in cell)
    # In prose a space follows a comma. Between cells it does only in a file that is spaced throughout.
    spaced = separator == "\t" or f"{separator} " in lines[0].partition('"')[0] + lines[-1].rpartition('"')[2]
    between = re.compile(re.escape(separator) + ("" if spaced else "(?! )"))
    for line in cells[column].split("\n")[1:]:
        pairs = list(zip(first, map(str.strip, between.split(line)), strict=False))
        kinds = [(is_figure(above.strip()), is_figure(below)) for above, below in pairs if above.strip() and below]
        if len(pairs) > 1 and (True, True) in kinds and (False, True) not in kinds[:column]:
            return True
    widths = {len(_with_strays_as_text(line, separator)) for line in lines if line.strip()}
    only_between = 0 < len(between.findall(cells[column])) == cells[column].count(separator)
    return only_between and len(first) > 1 and widths in ({len(cells)}, {usual})


def _refusal(grid: Grid, row: int, lines: list[str], closed: bool, fixes: list[Word]) -> InputError:
    if '"' not in lines[0]:
        return InputError.at(grid.place(row), "a cell is far too long. Is this the right file?")
    cells = _with_strays_as_text(lines[0], grid.separator, lines[0].count("\t") + 1)
    opened = [at for at, cell in enumerate(cells) if cell.lstrip().startswith('"')]
    column = next((at for at in opened if cells[at].count('"') % 2), min(opened, default=0))
    words: list[Word] = [f"the quotation mark at the start of this cell ({cells[column].strip()[:30]}) "]
    if not closed:
        words.append("is never closed. ")
    elif len(lines) > 1:
        words.append(f"is not closed until row {row + len(lines)}, so those rows would be read as one. ")
    else:
        words.append("is not closed in that cell, so several would be read as one. ")
    return InputError.at(grid.place(row, column), *words, "Close or remove it", *fixes, ".")


def _fixes(may_be_one_cell: bool, layout: Layout, wanted: Wanted) -> list[Word]:
    if wanted.given == "log":
        return []
    words: list[Word] = [" or, to read it as text, ", wanted.advice(layout, stray_quotes=True)]
    if may_be_one_cell:
        words += [". If it is all one cell, ", wanted.advice(layout, stray_quotes=False)]
    return words
