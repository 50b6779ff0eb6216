"""XLSX and ODS workbooks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from simulator.errors import InputError
from simulator.loading.files import read_bytes
from simulator.loading.sheets.grid import MAX_CELLS, Grid, Unworked, as_row
from simulator.loading.sheets.survey import check_unpacked, survey_ods, survey_xlsx
from simulator.names import fold, tidy, unknown

MAX_WORKBOOK_MB = 200  # pictures count, and are never unpacked

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Going by what a file holds, as its extension may be wrong."""
    return data.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    def __init__(self, data: bytes, path: Path) -> None:
        self.file = str(path)
        if data.startswith(_OLD_OFFICE):
            raise InputError(f"{path}: this is an old XLS file, or has a password. Save a copy as XLSX, with none.")
        if not data.startswith(_ZIP):
            raise InputError(f"{path}: this has no tabs, as it is not a workbook. Name an XLSX or ODS file.")
        with self._damage_explained():
            self._archive = ZipFile(io.BytesIO(data))
            parts = self._archive.namelist()
            self._ods = "content.xml" in parts
            if not self._ods and not any(part.lower().endswith("workbook.xml") for part in parts):
                raise InputError(f"{path}: Evenhand cannot read this kind of file. Export it as XLSX, ODS or CSV.")
            for part in parts:
                if part.lower().endswith(("sharedstrings.xml", "styles.xml", "workbook.xml", ".rels", "manifest.xml")):
                    check_unpacked(self._archive, part, self.file)
            self._surveys = survey_ods(self._archive, self.file) if self._ods else {}
            if sum(survey.rows * survey.columns for survey in self._surveys.values()) > MAX_CELLS:
                raise InputError(f"{path}: its tabs are over the limit of {MAX_CELLS:,} cells. Save it as XLSX.")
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
            raise InputError(f"{self.file}: " + unknown("tab", tab, map(tidy, self.tabs)))
        with self._damage_explained():
            survey = self._surveys[name] if self._ods else survey_xlsx(self._archive, self.file, name)
            rows = self._book.get_sheet_by_name(name).to_python(skip_empty_area=False) if survey.rows else []
            saved_as = "an ODS workbook" if self._ods else "an XLSX workbook"
            grid = Grid(self.file, [as_row(row) for row in rows], saved_as, tidy(name), merges=survey.merges)
            for (row, column), text in survey.faults.items():
                grid.put(row, column, Unworked(tidy(text)))
        return grid

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        """Damage shows up as almost any error, and a panic in calamine is not even an `Exception`."""
        try:
            yield
        except (InputError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            raise InputError(
                f"{self.file}: this workbook is damaged, or has a password. "
                "Open it in a spreadsheet program, and save a new copy."
            ) from error
