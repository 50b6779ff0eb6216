"""Surveying the tabs of an ODS workbook."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from simulator.loading.sheets.grid import MAX_COLUMNS, Merge
from simulator.loading.sheets.survey import Survey, attributes, elements

_GROUPS = ("table-row-group", "table-column-group")


class OdsSurveyor:
    """All the tabs are in one part, so all are surveyed at once."""

    def __init__(self, archive: ZipFile, file: str) -> None:
        self.surveys: dict[str, Survey] = {}
        self._styles: dict[str, bool | None] = {}  # whether each strikes text through, if it says
        self._survey = Survey(file, "")
        self._row = 0
        self._column_styles: list[str] = []
        self._open_groups: list[bool] = []
        if "styles.xml" in archive.namelist():
            for style in elements(archive, "styles.xml", "style"):
                self._add_style(style)
        whole = ("style", "table-column", "table-row")
        for element in elements(archive, "content.xml", *whole, opening=("table", *_GROUPS)):
            said = attributes(element)
            if element.tag == "style":
                self._add_style(element)
            elif element.tag == "table":
                self._survey = self.surveys[said.get("name", "")] = Survey(file, said.get("name", ""))
                self._row = 0
                self._column_styles = []
            elif element.tag in _GROUPS:
                self._open_groups.append(said.get("display") != "false")
            elif element.tag.removeprefix("/") in _GROUPS:
                self._open_groups.pop()
            elif element.tag == "table-column":
                self._add_columns(said)
            elif element.tag == "table-row":
                self._add_rows(element, said)

    @property
    def spanned(self) -> int:
        return sum(survey.rows * survey.columns for survey in self.surveys.values())

    def survey(self, tab: str) -> Survey:
        return self.surveys[tab]

    def _add_style(self, style: Element) -> None:
        said = attributes(style)
        struck = self._styles.get(said.get("parent-style-name", ""))
        for font in map(attributes, style.iterfind("text-properties")):
            if "text-line-through-style" in font:
                struck = font["text-line-through-style"] != "none"
        self._styles[said.get("name", "")] = struck

    def _is_hidden(self, said: dict[str, str]) -> bool:
        return said.get("visibility") in ("collapse", "filter") or not all(self._open_groups)

    def _add_columns(self, said: dict[str, str]) -> None:
        first = len(self._column_styles)
        columns = range(first, min(first + int(said.get("number-columns-repeated", 1)), MAX_COLUMNS))
        self._column_styles += [said.get("default-cell-style-name", "")] * len(columns)
        if self._is_hidden(said):
            self._survey.formats.hidden_columns.update(columns)

    def _add_rows(self, cells: Element, of_row: dict[str, str]) -> None:
        survey = self._survey
        rows = range(self._row, self._row + int(of_row.get("number-rows-repeated", 1)))
        self._row = rows.stop
        columns = range(0)
        filled = False
        for cell in cells:
            said = attributes(cell)
            columns = range(columns.stop, columns.stop + int(said.get("number-columns-repeated", 1)))
            if not (len(cell) or said.keys() & {"value-type", "value", "formula"}):
                continue
            filled = True
            survey.reach(rows[-1], columns[-1])
            height = int(said.get("number-rows-spanned", 1))
            width = int(said.get("number-columns-spanned", 1))
            if height > 1 or width > 1:
                survey.formats.merges.append(
                    Merge(range(rows[0], rows[0] + height), range(columns[0], columns[0] + width))
                )
            if shown := _fault(said, cell):
                survey.faults |= dict.fromkeys(product(rows, columns), shown)
            of_column = self._column_styles[columns[0]] if columns[0] < len(self._column_styles) else ""
            style = said.get("style-name") or of_row.get("default-cell-style-name") or of_column
            runs = [run for text in cell.iterfind("p") for run in self._runs(text, bool(self._styles.get(style)))]
            if any(runs):
                for at in product(rows, columns):
                    survey.strike(at, runs)
        if filled and self._is_hidden(of_row):
            survey.formats.hidden_rows.update(rows)

    def _runs(self, text: Element, struck: bool) -> Iterator[bool]:
        own = self._styles.get(attributes(text).get("style-name", "")) if text.attrib else None
        struck = struck if own is None else own
        if (text.text or "").strip() or any((inner.tail or "").strip() for inner in text):
            yield struck
        for inner in text:
            yield from self._runs(inner, struck)


def _fault(said: dict[str, str], cell: Element) -> str | None:
    if "formula" not in said:
        return None
    text = "".join(cell.itertext())
    if said.get("value-type") == "error" or text.startswith(("#", "Err:")):
        return text or "#VALUE!"
    if not len(cell) and not any(name.endswith("value") for name in said):
        return "=" + said["formula"].partition("=")[2]
    return None
