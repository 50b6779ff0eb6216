"""XLSX and ODS workbooks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from simulator.errors import InputError, Place
from simulator.loading.files import read_bytes
from simulator.loading.sheets.grid import MAX_COLUMNS, MAX_ROWS, Grid, Unworked
from simulator.loading.sheets.ods import OdsSurveyor
from simulator.loading.sheets.survey import MAX_SPANNED, check_unpacked
from simulator.loading.sheets.xlsx import XlsxSurveyor
from simulator.names import fold, tidy, unknown

MAX_WORKBOOK_MB = 200  # pictures count, and are never unpacked

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_READ_WHOLE = ("sharedstrings.xml", "styles.xml", "workbook.xml", ".rels", "manifest.xml", "content.xml")


def is_workbook(data: bytes) -> bool:
    """Going by what a file holds, as its extension may be wrong."""
    return data.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    def __init__(self, data: bytes, path: Path) -> None:
        self.file = str(path)
        self.place = Place.in_file(path)
        if data.startswith(_OLD_OFFICE):
            raise InputError.at(path, "this is an old XLS file, or has a password. Save a copy as XLSX, with none.")
        if not data.startswith(_ZIP):
            raise InputError.at(path, "this has no tabs, as it is not a workbook. Name an XLSX or ODS file.")
        with self._damage_explained():
            archive = ZipFile(io.BytesIO(data))
            parts = archive.namelist()
            self._ods = "content.xml" in parts
            if not self._ods and not any(part.lower().endswith("workbook.xml") for part in parts):
                raise InputError.at(path, "Evenhand cannot read this kind of file. Export it as XLSX, ODS or CSV.")
            for part in parts:
                if part.lower().endswith(_READ_WHOLE):
                    check_unpacked(archive, part, self.place)
            self._surveyor = OdsSurveyor(archive, self.file) if self._ods else XlsxSurveyor(archive, self.file)
            if isinstance(self._surveyor, OdsSurveyor) and self._surveyor.spanned > MAX_SPANNED:
                raise InputError.at(path, f"its tabs are over the limit of {MAX_SPANNED:,} cells. Save it as XLSX.")
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            tabs = [tab for tab in self._book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        self.tabs = [tab.name for tab in tabs]
        self.shown = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible] or self.tabs

    @classmethod
    def open(cls, path: Path) -> "Workbook":
        return cls(read_bytes(path, MAX_WORKBOOK_MB), path)

    def find(self, tab: str) -> str | None:
        return next((name for name in self.tabs if fold(tidy(name)) == fold(tidy(tab))), None)

    def grid(self, tab: str) -> Grid:
        """A tab, by its name or else its number."""
        name = self.find(tab) or {str(number + 1): name for number, name in enumerate(self.tabs)}.get(tab)
        if name is None:
            raise InputError.at(self.place, unknown("tab", tab, map(tidy, self.tabs)))
        with self._damage_explained():
            survey = self._surveyor.survey(name)
            saved_as = "an ODS workbook" if self._ods else "an XLSX workbook"
            grid = Grid(self.file, saved_as, tidy(name), formats=survey.formats)
            grid.fill(self._book.get_sheet_by_name(name).to_python(skip_empty_area=False) if survey.rows else [])
            for (row, column), text in survey.faults.items():
                if row < MAX_ROWS and column < MAX_COLUMNS:
                    grid.put(row, column, Unworked(tidy(text)))
        if name not in self.shown:
            grid.notes.append("This tab is hidden, and is read all the same.")
        return grid

    def shown_grids(self) -> tuple[list[Grid], list[InputError]]:
        """The visible tabs that hold anything, and why any cannot be read: no reason to refuse those beside it."""
        grids, refusals = [], []
        for name in self.shown:
            try:
                grids.append(self.grid(name))
            except InputError as error:
                refusals.append(error)
        return [grid for grid in grids if grid.rows], refusals

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        """Damage shows up as almost any error, and a panic in calamine is not even an `Exception`."""
        try:
            yield
        except (InputError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            raise InputError.at(
                self.place,
                "this workbook is damaged, or has a password. Open it in a spreadsheet program, and save a new copy.",
            ) from error
