"""Writing edits into copies of a designer's sheets, with all else in them left as it is."""

import csv
import io
import logging
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path

from simulator.errors import InputError, Option, Problems
from simulator.interface.source import Source, SourceRow, SourceSheet
from simulator.loading.files import MAX_TEXT_MB, decode, read_bytes
from simulator.loading.sheets.delimited import read_delimited
from simulator.loading.sheets.grid import Grid, as_row, column_index
from simulator.loading.sheets.quotes import reader
from simulator.loading.sheets.reading import read_grid, sheet_of
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB, Workbook, is_workbook
from simulator.loading.sheets.writing import Tab, is_plain_number, workbook_bytes
from simulator.names import fold, tidy
from simulator.paths import exists, is_folder

_log = logging.getLogger("evenhand.files")


class _Changes:
    """Those to one sheet. Rows and columns count from 0, and `added` rows go under the last card.

    A card that is cut gets no copies or, if it `deletes`, loses its rows.
    """

    def __init__(self, before: SourceSheet, after: SourceSheet, problems: Problems, deletes: bool = False) -> None:
        layout = before.layout.model_copy(update={"tab": before.tab or None})
        self.grid = read_grid(Path(before.file), layout, before.wanted)
        self.sheet = sheet = sheet_of(deepcopy(self.grid), layout, before.wanted)
        self.cells: dict[tuple[int, int], str] = {}
        self.added: list[dict[int, str]] = []
        self.deleted: set[int] = set()
        self.end = max((row.line for row in sheet.rows), default=sheet.header_line)
        self._columns = {column: column_index(letters) for column, letters in sheet.headers.items()}
        self._titles = after.titles
        self._problems = problems
        were, now = (_by_name(each.rows) for each in (before, sheet))
        kept = _by_former_name(before, after)
        for name, row in kept.items():
            edits = {key: row.cells.get(key, "") for key in row.cells | (were[name].cells if name in were else {})}
            if name in were:
                edits = {key: cell for key, cell in edits.items() if cell != were[name].cells.get(key, "")}
            if name in now:
                self._edit(now[name], edits)
            elif name not in were:
                self.added.append({self._column(key): cell for key, cell in edits.items()})
            elif edits:
                problems.add(Path(sheet.file), f"{row.cells['name']} is no longer in this sheet. Put it back.")
        for name in (were.keys() - kept.keys()) & now.keys():
            if deletes:
                self.deleted.update(self._lines_of(now[name]))
            else:
                self._edit(now[name], {"copies": "0"})

    def _lines_of(self, row: SourceRow) -> list[int]:
        """A card may be typed on several rows, one for each copy."""
        names = self._columns["name"]
        name = fold(self.grid.cell(row.line - 1, names))
        below = range(row.line - 1, len(self.grid.rows))
        skipped = {each.row - 1 for each in self.sheet.skipped}
        return [line for line in below if fold(self.grid.cell(line, names)) == name and line not in skipped]

    def _edit(self, row: SourceRow, edits: Mapping[str, str]) -> None:
        lines = self._lines_of(row)
        for key, cell in edits.items():
            if len(self.sheet.layout.columns.get(key, ())) > 1 or (key == "copies" and len(lines) > 1):
                words = (
                    f"the {key} of {row.cells['name']} is made from several cells. Type {cell or 'that'} in by hand."
                )
                self._problems.add(self.grid.place(row.line - 1), words)
            self.cells |= {(line, self._column(key)): cell for line in lines}

    def _column(self, key: str) -> int:
        """One that the sheet lacks is added on the right."""
        if key not in self._columns:
            self._columns[key] = max(*map(len, self.grid.rows), max(self._columns.values()) + 1)
            if not self.sheet.header_line:
                self._problems.add(Path(self.sheet.file), f'there is no header row in which to add "{key}". Add one.')
            self.cells[self.sheet.header_line - 1, self._columns[key]] = self._titles.get(key) or key
        return self._columns[key]

    def edited_grid(self) -> Grid:
        for (row, column), text in self.cells.items():
            self.grid.put(row, column, text)
        self.grid.rows[self.end : self.end] = [[] for _ in self.added]
        for row, cells in enumerate(self.added, start=self.end):
            for column, text in cells.items():
                self.grid.put(row, column, text)
        places = {line + len(self.added) * (line >= self.end) for line in self.deleted}
        self.grid.rows = [row for line, row in enumerate(self.grid.rows) if line not in places]
        return self.grid

    def keep_cells_as_typed(self) -> bool:
        """Reading a text file tidies its cells' spaces and line breaks. Returns whether they could be put back."""
        file = Path(self.grid.file)
        text = decode(read_bytes(file, MAX_TEXT_MB), file, self.sheet.layout.encoding)[0]
        try:
            typed = list(reader(io.StringIO(text), self.grid.separator))[: len(self.grid.rows)]
        except csv.Error:
            return False
        if list(map(as_row, typed)) != self.grid.rows:
            return False
        self.grid.rows = typed
        return True


def _by_name(rows: Sequence[SourceRow]) -> dict[str, SourceRow]:
    return {fold(row.cells.get("name", "")): row for row in rows}


def _by_former_name(before: SourceSheet, after: SourceSheet) -> dict[str, SourceRow]:
    """A card that was renamed goes by the name that it had."""
    former = {row.line: row for row in before.rows if row.line}
    return {
        fold((former.get(row.line, row) if "name" in row.edited else row).cells.get("name", "")): row
        for row in after.rows
    }


def rewritten_text(before: SourceSheet, after: SourceSheet) -> bytes | None:
    """What a text file should hold to be read as `after`. None for a workbook, or if anything would be lost."""
    problems = Problems()
    changes = _Changes(before, after, problems, deletes=True)
    if problems.found or not changes.grid.separator or not changes.keep_cells_as_typed():
        return None
    data = _as_text(changes.edited_grid())
    try:
        grid = read_delimited(data, Path(before.file), after.layout, after.wanted)
        again = sheet_of(grid, after.layout, after.wanted)
    except InputError:
        return None
    return data if [row.cells for row in again.rows] == [row.cells for row in after.rows] else None


def write_copies(before: Source, after: Source, out: Path) -> list[Path]:
    """The edits go into the files as they are now, by the cards' names. No file is ever written over."""
    problems = Problems()
    by_file: dict[Path, list[_Changes]] = {}
    for name, sheet in before.sheets.items():
        if [row.cells for row in sheet.rows] != [row.cells for row in after.sheets[name].rows]:
            by_file.setdefault(Path(sheet.file), []).append(_Changes(sheet, after.sheets[name], problems))
    problems.check()
    left_out = list(_not_in_a_sheet(before, after))
    if not by_file:
        words = f" These are not in a sheet: {', '.join(left_out)}." if left_out else ""
        fix = (Option("variants", "NAME"), " or ", Option("edits", "SHEET.ROW.COLUMN=VALUE"))
        raise InputError.at("export", "no cell is edited. Add ", *fix, f".{words}")
    copies = dict(_copy(file, changes) for file, changes in by_file.items())
    files = _places(copies, out)
    for file, data in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("xb") as new:
                new.write(data)
        except OSError as error:
            raise InputError.at(file, f"cannot write here ({error.strerror}). Choose another place.") from None
    if left_out:
        _log.warning("These are not in a sheet, so make them by hand: %s.", ", ".join(left_out))
    return list(files)


def _not_in_a_sheet(before: Source, after: Source) -> Iterator[str]:
    yield from (f"rules.{key}={value}" for key, value in after.rules.items() if before.rules.get(key) != value)
    if [line.text for line in before.text] != [line.text for line in after.text]:
        yield "the rewording of the rules"


def _places(copies: Mapping[str, bytes], out: Path) -> dict[Path, bytes]:
    if not out.suffix or is_folder(out):
        files = {out / name: data for name, data in copies.items()}
    elif len(copies) > 1:
        raise InputError.at(Option("out", out), f"the edits are in {' and '.join(copies)}. Name a folder.")
    else:
        ((name, data),) = copies.items()
        if out.suffix.lower() != Path(name).suffix.lower():
            raise InputError.at(Option("out", out), f"the copy is of the same kind as {name}. End its name likewise.")
        files = {out: data}
    for file in files:
        if exists(file):
            raise InputError.at(file, "this already exists, and is never written over. Choose a new name.")
    return files


def _copy(file: Path, changes: Sequence[_Changes]) -> tuple[str, bytes]:
    """Its name, and what it holds. Of an ODS workbook it is an XLSX one, with the values alone."""
    data = read_bytes(file, MAX_WORKBOOK_MB)
    if not is_workbook(data):
        changes[0].keep_cells_as_typed()
        return file.name, _as_text(changes[0].edited_grid())
    original = Workbook(data, file)
    if "ODS" not in changes[0].grid.saved_as:
        return file.name, _edited_workbook(data, original, changes, keeps_macros=file.suffix.lower() == ".xlsm")
    edited = {each.grid.tab: each.edited_grid() for each in changes}
    grids = [edited.get(tidy(tab)) or original.grid(tab) for tab in original.tabs]
    return f"{file.stem}.xlsx", workbook_bytes([Tab(grid.tab[:31], _padded(grid)) for grid in grids if grid.rows])


def _padded(grid: Grid) -> list[Sequence[str]]:
    width = max(map(len, grid.rows))
    return [[*row, *[""] * (width - len(row))] for row in grid.rows]


def _as_text(grid: Grid) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=grid.separator).writerows(_padded(grid))
    return text.getvalue().encode("utf-8-sig")  # which Excel reads rightly


def _edited_workbook(data: bytes, original: Workbook, changes: Sequence[_Changes], keeps_macros: bool) -> bytes:
    from openpyxl import load_workbook  # slow to import

    book = load_workbook(io.BytesIO(data), keep_vba=keeps_macros, rich_text=True)
    if any(cell.data_type == "f" for tab in book.worksheets for row in tab.iter_rows() for cell in row):
        _log.warning(
            "The copy has formulas. Open it in your spreadsheet program and save it, so that they are worked out."
        )
    for each in changes:
        tab = book[original.find(each.grid.tab)]
        if each.added:
            tab.insert_rows(each.end + 1, len(each.added))
        added = {
            (each.end + row, column): text for row, cells in enumerate(each.added) for column, text in cells.items()
        }
        for (row, column), text in (each.cells | added).items():
            if tab.cell(row + 1, column + 1).coordinate in tab.merged_cells:
                raise InputError.at(each.grid.place(row, column), "this is merged with other cells. Unmerge it first.")
            cell = tab.cell(row + 1, column + 1)
            cell.value = float(text) if is_plain_number(text) else text or None
            if isinstance(cell.value, str):
                cell.data_type = "s"  # and not a formula, whatever it starts with
    copy = io.BytesIO()
    book.save(copy)
    return copy.getvalue()
