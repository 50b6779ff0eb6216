"""Surveying the tabs of an XLSX workbook."""

from functools import cached_property
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from simulator.errors import Place
from simulator.loading.sheets.grid import MAX_COLUMNS, Merge, column_index
from simulator.loading.sheets.survey import Survey, attributes, check_unpacked, elements

_YES = ("1", "true")

Runs = list[bool | None]  # whether each stretch of some text is struck through; none where the cell's font decides


class XlsxSurveyor:
    def __init__(self, archive: ZipFile, file: str) -> None:
        self._archive = archive
        self._file = file
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def survey(self, tab: str) -> Survey:
        survey = Survey(self._file, tab)
        part, recalculate = self._find(tab)
        check_unpacked(self._archive, part, Place.in_file(self._file, tab=tab))
        formulas: dict[tuple[int, int], tuple[str, str | None]] = {}
        row = -1
        for element in elements(self._archive, part, "row", "col", "mergeCell"):
            if element.tag == "mergeCell":
                corners = [_position(corner) for corner in element.attrib["ref"].split(":")]
                (top, left), (bottom, right) = corners[0], corners[-1]
                survey.formats.merges.append(Merge(range(top, bottom + 1), range(left, right + 1)))
            elif element.tag == "col":
                if _is_hidden(element, "width"):
                    last = min(int(element.get("max", 0)), MAX_COLUMNS)
                    survey.formats.hidden_columns.update(range(max(int(element.get("min", 1)) - 1, 0), last))
            else:
                row = int(element.get("r", row + 2)) - 1
                if len(element) and _is_hidden(element, "ht"):
                    survey.formats.hidden_rows.add(row)
                formulas |= self._survey_row(survey, row, element)
        # Libraries that write formulas store 0 for each, and ask for the workbook to be worked out when it is opened.
        placeholders = recalculate and all(value in ("0", "", None) for _, value in formulas.values())
        survey.faults |= {at: formula for at, (formula, value) in formulas.items() if placeholders or not value}
        return survey

    def _survey_row(self, survey: Survey, row: int, cells: Element) -> dict[tuple[int, int], tuple[str, str | None]]:
        """Returns each formula and its stored result."""
        formulas = {}
        column = -1
        for cell in cells.iterfind("c"):
            at = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            column = at[1]
            if not len(cell):
                continue
            survey.reach(*at)
            kind = cell.get("t")
            value = cell.findtext("v")
            formula = cell.findtext("f")
            if kind == "e":
                survey.faults[at] = value or "#VALUE!"
            elif formula is not None and (value or kind not in ("str", "inlineStr")):
                formulas[at] = f"={formula or 'SHARED()'}", value
            by_font = cell.get("s", "0") in self._struck_styles
            runs = _runs(cell.find("is")) if kind == "inlineStr" else None
            if kind == "s":
                runs = self._rich_strings.get(value or "")
            if runs or by_font:
                survey.strike(at, [by_font if run is None else run for run in runs or [None]])
        return formulas

    def _find(self, tab: str) -> tuple[str, bool]:
        """Where a tab is kept, and whether the workbook asks to be recalculated."""
        parts = self._parts
        entries = list(map(attributes, elements(self._archive, parts["xl/workbook.xml"], "sheet", "calcPr")))
        link = next(entry["id"] for entry in entries if entry.get("name") == tab)
        links = elements(self._archive, parts["xl/_rels/workbook.xml.rels"], "Relationship")
        target = {entry.get("Id"): entry.attrib["Target"] for entry in links}[link].lower().lstrip("/")
        recalculate = any(entry.get("fullCalcOnLoad") in _YES for entry in entries)
        return parts[f"xl/{target.removeprefix('xl/')}"], recalculate

    @cached_property
    def _struck_styles(self) -> set[str]:
        if "xl/styles.xml" not in self._parts:
            return set()
        fonts: set[str] = set()
        styles: list[str] = []
        for element in elements(self._archive, self._parts["xl/styles.xml"], "fonts", "cellXfs"):
            if element.tag == "fonts":
                fonts = {str(number) for number, font in enumerate(element) if _is_struck(font)}
            else:
                styles = [style.get("fontId", "0") for style in element]
        return {str(number) for number, font in enumerate(styles) if font in fonts}

    @cached_property
    def _rich_strings(self) -> dict[str, Runs]:
        if "xl/sharedstrings.xml" not in self._parts:
            return {}
        strings = elements(self._archive, self._parts["xl/sharedstrings.xml"], "si")
        return {str(number): runs for number, runs in enumerate(map(_runs, strings)) if runs}


def _runs(text: Element | None) -> Runs:
    if text is None:
        return []
    fonts = [run.find("rPr") for run in text.iterfind("r") if run.findtext("t", "").strip()]
    return [None if font is None else _is_struck(font) for font in fonts]


def _is_struck(font: Element) -> bool:
    strike = font.find("strike")
    return strike is not None and strike.get("val", "1") in _YES


def _is_hidden(line: Element, size: str) -> bool:
    """A filter and a closed group hide rows in the same way as a person does."""
    return line.get("hidden") in _YES or line.get(size) in ("0", "0.0")


def _position(address: str) -> tuple[int, int]:
    start = address.rstrip("0123456789")
    letters = start.strip("$").upper()
    if not letters.isalpha() or len(letters) > 9:
        raise ValueError(f"{address} is not a cell")
    return int(address[len(start) :]) - 1, column_index(letters)
