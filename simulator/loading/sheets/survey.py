"""A look through a workbook's XML for what calamine does not tell.

Calamine reads an error, and a formula with no stored result, as a blank. It also reserves memory for the whole
rectangle that a tab spans, so one stray cell in a far corner has to be caught before it starts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from simulator.errors import InputError
from simulator.interface.source import with_tab
from simulator.loading.sheets.grid import check_size, column_index

MAX_UNPACKED_MB = 50


@dataclass
class Survey:
    """Rows and columns count from 0."""

    where: str
    faults: dict[tuple[int, int], str] = field(default_factory=dict)  # an error, or a formula that has no result
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    rows: int = 0
    columns: int = 0

    def reach(self, rows: int, columns: int) -> None:
        if rows > self.rows or columns > self.columns:
            self.rows, self.columns = max(rows, self.rows), max(columns, self.columns)
            check_size(self.where, self.rows, self.columns)


def check_unpacked(archive: ZipFile, part: str, where: str) -> None:
    if archive.getinfo(part).file_size > MAX_UNPACKED_MB << 20:
        raise InputError(f"{where}: unpacked, this is over the limit of {MAX_UNPACKED_MB} MB. Is it the right one?")


def _elements(archive: ZipFile, part: str, where: str, *names: str) -> Iterator[Element]:
    """The elements with these names, each once it is complete, and with no namespaces."""
    check_unpacked(archive, part, where)
    with archive.open(part) as file:
        for _, element in iterparse(file):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in names:
                yield element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    """Where two have one name the later wins, which for a cell's type is LibreOffice's own, and knows of errors."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _position(address: str) -> tuple[int, int]:
    parts = re.fullmatch(r"\$?([A-Z]{1,9})\$?([0-9]+)", address.upper())
    if not parts:
        raise ValueError(f"{address} is not a cell")
    return int(parts[2]) - 1, column_index(parts[1])


def survey_xlsx(archive: ZipFile, file: str, tab: str) -> Survey:
    survey, row = Survey(with_tab(file, tab)), -1
    part, recalculate = _xlsx_part(archive, file, tab)
    formulas: dict[tuple[int, int], tuple[str, str | None]] = {}
    for element in _elements(archive, part, survey.where, "row", "mergeCell"):
        if element.tag == "mergeCell":
            corners = [_position(corner) for corner in element.attrib["ref"].split(":")]
            survey.merges.append((corners[0][0], corners[-1][0], corners[0][1]))
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element.iterfind("c"):
            at = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            column, value, formula = at[1], cell.findtext("v"), cell.findtext("f")
            if len(cell):
                survey.reach(at[0] + 1, column + 1)
            if cell.get("t") == "e":
                survey.faults[at] = value or "#VALUE!"
            elif formula is not None and (value or cell.get("t") not in ("str", "inlineStr")):
                formulas[at] = f"={formula or 'SHARED()'}", value
    # Libraries that write formulas store 0 for each, and ask for the workbook to be worked out when it is opened.
    placeholders = recalculate and all(value in ("0", "", None) for _, value in formulas.values())
    survey.faults |= {at: formula for at, (formula, value) in formulas.items() if placeholders or not value}
    return survey


def _xlsx_part(archive: ZipFile, file: str, tab: str) -> tuple[str, bool]:
    """Where a tab is kept, and whether the workbook asks to be recalculated."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    entries = [_attributes(entry) for entry in _elements(archive, parts["xl/workbook.xml"], file, "sheet", "calcPr")]
    link = next(entry["id"] for entry in entries if entry.get("name") == tab)
    links = _elements(archive, parts["xl/_rels/workbook.xml.rels"], file, "Relationship")
    target = {entry.get("Id"): entry.attrib["Target"] for entry in links}[link].lower().lstrip("/")
    recalculate = any(entry.get("fullCalcOnLoad") in ("1", "true") for entry in entries)
    return parts[f"xl/{target.removeprefix('xl/')}"], recalculate


def survey_ods(archive: ZipFile, file: str) -> dict[str, Survey]:
    surveys, survey, row = {}, Survey(file), 0
    for element in _elements(archive, "content.xml", file, "table", "table-row"):
        if element.tag == "table":
            surveys[_attributes(element).get("name", "")], survey, row = survey, Survey(file), 0
            continue
        rows, column = int(_attributes(element).get("number-rows-repeated", 1)), 0
        for cell in element:
            said = _attributes(cell)
            columns, text = int(said.get("number-columns-repeated", 1)), "".join(cell.itertext())
            if len(cell) or said.keys() & {"value-type", "value", "formula"}:
                survey.reach(row + rows, column + columns)
            if "number-rows-spanned" in said:
                survey.merges.append((row, row + int(said["number-rows-spanned"]) - 1, column))
            if shown := _ods_fault(said, text, bool(len(cell))):
                survey.faults |= {(row + y, column + x): shown for y in range(rows) for x in range(columns)}
            column += columns
        row += rows
    return surveys


def _ods_fault(said: dict[str, str], text: str, has_text: bool) -> str | None:
    if "formula" not in said:
        return None
    if said.get("value-type") == "error" or text.startswith(("#", "Err:")):
        return text or "#VALUE!"
    if not has_text and not any(name.endswith("value") for name in said):
        return "=" + said["formula"].partition("=")[2]
    return None
