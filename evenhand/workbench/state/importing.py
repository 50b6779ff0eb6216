"""A sheet as its designer keeps it, with what is made of each row and column."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from evenhand.workbench.state import editing
from evenhand.workbench.state.reading import Reading
from simulator.errors import InputError, Problem
from simulator.loading.files import read_bytes
from simulator.loading.sheets.grid import Grid, column_index, column_letters
from simulator.loading.sheets.header import read_header
from simulator.loading.sheets.reading import NamedSheet, read_grid
from simulator.loading.sheets.rules_text import PRINTED
from simulator.loading.sheets.titles import lettered
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB, Workbook, is_workbook
from simulator.names import column_name, fold

AS_HEADED, NOT_USED = "(as headed)", "(not used)"
_OF_ANY_TEXT_GAME = ("name", "copies", PRINTED, "when_played", "scores")


@dataclass
class Preview:
    """Rows and columns count from 0."""

    tabs: Sequence[str] = ()
    tab: str = ""  # blank if the workbook leaves it in doubt
    grid: Grid | None = None
    header: int = -1
    roles: list[str] = field(default_factory=list)  # for each column: one of the game's, or one of the two above
    offered: list[str] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    notes: Sequence[str] = ()

    def title(self, column: int) -> str:
        return self.grid.cell(self.header, column) if self.grid else ""

    def marks(self) -> dict[tuple[int, int | None], list[Problem]]:
        """The problems that are of a cell, or of a row."""
        found: dict[tuple[int, int | None], list[Problem]] = {}
        for problem in self.problems:
            if problem.row:
                at = problem.row - 1, column_index(problem.column) if problem.column else None
                found.setdefault(at, []).append(problem)
        return found


def preview_of(reading: Reading, name: str) -> Preview:
    sheet = reading.sheets[name]
    is_text = bool(reading.rules_name)
    preview = Preview(offered=[AS_HEADED, *_OF_ANY_TEXT_GAME] if is_text else list(sheet.wanted.columns))
    preview.offered += [*(column for column in sheet.wanted.columns if column not in preview.offered), NOT_USED]
    _read_cells(preview, sheet)
    tabs = (None, preview.tab) if preview.tab else (None, *preview.tabs)
    preview.problems = [each for each in reading.problems if each.file == str(sheet.path) and each.tab in tabs]
    if reading.typed and reading.source:
        preview.skipped = {each.row - 1: each.reason for each in reading.typed.sheets[name].skipped}
        preview.notes = reading.source.sheets[name].notes
    if preview.grid and preview.grid.rows:
        _find_roles(preview, preview.grid, sheet, is_text)
    return preview


def _read_cells(preview: Preview, sheet: NamedSheet) -> None:
    """What goes wrong here is among the reading's problems."""
    with suppress(InputError):
        data = read_bytes(sheet.path, MAX_WORKBOOK_MB)
        if is_workbook(data):
            preview.tabs = Workbook(data, sheet.path).tabs
        preview.grid = read_grid(*sheet)
        preview.tab = preview.grid.tab


def _find_roles(preview: Preview, grid: Grid, sheet: NamedSheet, is_text: bool) -> None:
    layout = sheet.layout
    width = max(map(len, grid.rows))
    try:
        header = read_header(deepcopy(grid), layout, sheet.wanted)
        preview.header, columns = header.row, header.columns
    except InputError:  # so only what the designer has said is known
        first = next((row for row, cells in enumerate(grid.rows) if sum(map(bool, cells)) > 1), 0)
        preview.header = first if layout.header_row is None else layout.header_row - 1
        titles = {fold(preview.title(at)): at for at in range(width)}
        columns = {column_name(title): [at] for title, at in titles.items()}
        for column, typed in layout.columns.items():
            found = (titles.get(fold(title), lettered(title)) for title in typed if title)
            columns[column_name(column)] = [at for at in found if at is not None]
    preview.roles = [AS_HEADED if is_text and preview.title(at) else NOT_USED for at in range(width)]
    for column, places in columns.items():
        for at in places:
            if at < width and (column in preview.offered or column.startswith("#")):
                preview.roles[at] = NOT_USED if column.startswith("#") else column


def with_role(reading: Reading, name: str, preview: Preview, at: int, role: str) -> editing.Texts:
    """Say what a column holds. Whichever column held that before no longer does."""
    layout = reading.sheets[name].layout
    title, letter = preview.title(at), column_letters(at)
    titles = [fold(preview.title(other)) for other in range(len(preview.roles))]
    called = title if title and titles.count(fold(title)) == 1 else f"column {letter}"
    columns: dict[str, Any] = {
        column_name(column): typed[0] if len(typed) == 1 else typed for column, typed in layout.columns.items()
    }
    was = preview.roles[at]
    columns.pop(was, None)
    if was == "copies" or (was in reading.sheets[name].wanted.columns and was != "name" and not reading.rules_name):
        columns[was] = ""  # or its header would claim it again
    ignored = [each for each in layout.ignore if fold(each) != fold(title or letter)]
    if role == NOT_USED:
        ignored.append(title or letter)
    elif role != AS_HEADED:
        columns[role] = called
    keys: dict[str, Any] = {"columns": columns, "ignore": ignored}
    if preview.problems:  # the header may be what could not be found
        keys["header_row"] = preview.header + 1
    return editing.set_layout(reading, name, keys)


def with_tab(reading: Reading, name: str, tab: str) -> editing.Texts:
    """Another tab is another sheet."""
    return editing.link_sheet(reading, name, reading.sheets[name].path, tab)
