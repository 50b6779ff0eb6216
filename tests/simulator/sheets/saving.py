"""Saving rows of cells in the ways that spreadsheet programs do, and reading them back."""

import csv
import io
from pathlib import Path

import pytest
import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TextProperties
from odf.table import CoveredTableCell, Table, TableCell, TableColumn, TableRow, TableRowGroup
from odf.text import P, Span
from xlsxwriter.utility import xl_cell_to_rowcol

import evenhand


class Struck(str):
    """Text that is struck through: the whole cell or, in a list, a part of it."""


def deck(file, **options):
    return {row["name"]: row["copies"] for row in evenhand.sheet(file, **options)["rows"] if row["copies"]}


def refusal(file, **options):
    with pytest.raises(evenhand.InputError) as caught:
        evenhand.sheet(file, **options)
    return str(caught.value)


def text(content, encoding="utf-8"):
    Path("cards.csv").write_bytes(content.encode(encoding))
    return "cards.csv"


def save_text(rows, name="cards.csv", separator=",", encoding="utf-8", ending="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    Path(name).write_bytes(text.getvalue().encode(encoding))
    return name


def save_xlsx(tabs, name="cards.xlsx", hidden=(), merges=(), hidden_rows=None, hidden_columns=()):
    """A cell that is a pair is a formula and its stored result. `hidden_rows` gives "hand", "filter" or "group"."""
    with xlsxwriter.Workbook(name, {"in_memory": True}) as book:
        struck = book.add_format({"font_strikeout": True})
        for title, rows in tabs.items():
            tab = book.add_worksheet(title)
            for cells in merges:
                tab.merge_range(cells, "")
            if title in hidden:
                tab.hide()
            for row, how in (hidden_rows or {}).items():
                tab.set_row(row - 1, options={"hidden": True, "level": int(how == "group")})
            for column in hidden_columns:
                tab.set_column(column, column, options={"hidden": True})
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, tuple):
                        tab.write_formula(row, column, cell[0], None, cell[1])
                    elif isinstance(cell, list):
                        runs = [[struck, str(run)] if isinstance(run, Struck) else [run] for run in cell]
                        tab.write_rich_string(row, column, *(part for run in runs for part in run))
                    elif isinstance(cell, Struck):
                        tab.write_string(row, column, str(cell), struck)
                    elif cell != "":
                        (tab.write_string if isinstance(cell, str) else tab.write)(row, column, cell)
    return name


def save_ods(tabs, name="cards.ods", merges=(), hidden_rows=None, hidden_columns=()):
    book = OpenDocumentSpreadsheet()
    for family in ("table-cell", "text"):
        style = Style(name=f"struck-{family}", family=family)
        style.addElement(TextProperties(textlinethroughstyle="solid"))
        book.automaticstyles.addElement(style)
    spans, covered = {}, set()
    for cells in merges:
        (top, left), (bottom, right) = map(xl_cell_to_rowcol, cells.split(":"))
        spans[top, left] = {"numberrowsspanned": bottom - top + 1, "numbercolumnsspanned": right - left + 1}
        covered |= {(y, x) for y in range(top, bottom + 1) for x in range(left, right + 1)} - {(top, left)}
    for title, rows in tabs.items():
        table = Table(name=title)
        for column in range(max(hidden_columns, default=-1) + 1):
            table.addElement(TableColumn(visibility="collapse" if column in hidden_columns else "visible"))
        for y, cells in enumerate(rows):
            how = (hidden_rows or {}).get(y + 1)
            row = TableRow(visibility={"hand": "collapse", "filter": "filter"}.get(how, "visible"))
            for x, cell in enumerate(cells or [""]):
                row.addElement(CoveredTableCell() if (y, x) in covered else _ods_cell(cell, spans.get((y, x), {})))
            if how == "group":
                group = TableRowGroup(display="false")
                group.addElement(row)
                row = group
            table.addElement(row)
        book.spreadsheet.addElement(table)
    book.save(name)
    return name


def _ods_cell(value, said):
    if isinstance(value, tuple):
        said = said | {"formula": f"of:{value[0]}"}
        value = value[1]
    if value == "":
        return TableCell(**said)
    if isinstance(value, Struck):
        said = said | {"stylename": "struck-table-cell"}
    kind = {"valuetype": "string"} if isinstance(value, str | list) else {"valuetype": "float", "value": value}
    cell = TableCell(**said, **kind)
    words = P()
    for run in value if isinstance(value, list) else [str(value)]:
        if isinstance(run, Struck):
            words.addElement(Span(text=str(run), stylename="struck-text"))
        else:
            words.addText(run)
    cell.addElement(words)
    return cell
