"""Saving rows of cells in the ways that spreadsheet programs do."""

import csv
import io
from pathlib import Path

import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def save_text(rows, name="cards.csv", separator=",", encoding="utf-8", ending="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    Path(name).write_bytes(text.getvalue().encode(encoding))
    return name


def save_xlsx(tabs, name="cards.xlsx", hidden=(), merges=()):
    """A cell that is a pair is a formula and its stored result."""
    with xlsxwriter.Workbook(name, {"in_memory": True}) as book:
        for title, rows in tabs.items():
            tab = book.add_worksheet(title)
            for cells in merges:
                tab.merge_range(cells, "")
            if title in hidden:
                tab.hide()
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, tuple):
                        tab.write_formula(row, column, cell[0], None, cell[1])
                    elif cell != "":
                        (tab.write_string if isinstance(cell, str) else tab.write)(row, column, cell)
    return name


def save_ods(tabs, name="cards.ods"):
    book = OpenDocumentSpreadsheet()
    for title, rows in tabs.items():
        table = Table(name=title)
        for cells in rows:
            row = TableRow()
            for cell in cells or [""]:
                row.addElement(_ods_cell(cell))
            table.addElement(row)
        book.spreadsheet.addElement(table)
    book.save(name)
    return name


def _ods_cell(value):
    said = {}
    if isinstance(value, tuple):
        said, value = {"formula": f"of:{value[0]}"}, value[1]
    if value == "":
        return TableCell(**said)
    cell = TableCell(
        **said, **({"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value})
    )
    cell.addElement(P(text=str(value)))
    return cell
