"""A report's findings and tables as one workbook."""

import io
from typing import Any

import polars as pl
import xlsxwriter

from reports.findings import LABELS, bots_line, content_line
from reports.report import Report

_MOST_ROWS = 1_048_575
_NOT_SHARES = {"mean", "mean_score", "mean_pick", "per_game", "length_change", "length", "points_off", "weight", "was"}
_COLOURS = {
    "matters": "#FDE5DD",
    "missed": "#FDE5DD",
    "undecided": "#FBEFC9",
    "negligible": "#E2EDF9",
    "met": "#DFF2E3",
}


def workbook_bytes(report: Report) -> bytes:
    lines = [content_line(report.results.manifest.source), bots_line(report.strategies)]
    found = [(LABELS[f.kind], f.players, f.text) for f in [*report.targets, *report.findings]]
    found += [("Note", None, line) for line in lines if line]
    first = pl.DataFrame(found, {"kind": pl.String, "players": pl.Int64, "finding": pl.String}, orient="row")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        styles = {name: book.add_format({"bg_color": colour}) for name, colour in _COLOURS.items()}
        styles |= {name: book.add_format({"num_format": name}) for name in ("0.00%", "#,##0.00", "#,##0")}
        styles["header"] = book.add_format({"bold": True, "bottom": 1, "bg_color": "#F1F3F5"})
        for name, table in {"findings": first, **report.tables}.items():
            if len(table):
                _write(book.add_worksheet(name), table.head(_MOST_ROWS), styles)
    return file.getvalue()


def _write(sheet: Any, table: pl.DataFrame, styles: dict[str, Any]) -> None:
    """Text is always written as text, so that no card's name becomes a formula or a date."""
    for place, column in enumerate(table):
        longest = (
            column.str.len_chars().to_numpy().max(initial=0, where=column.is_not_null().to_numpy())
            if column.dtype == pl.String
            else 9
        )
        sheet.set_column(
            place, place, min(max(longest + 2, len(column.name) + 4), 140 if column.name == "finding" else 60)
        )
        sheet.write_string(0, place, column.name, styles["header"])
    for line, row in enumerate(table.iter_rows(named=True), start=1):
        shares = "rating" not in row and not {"mean", "ratio", "length"} & {
            row.get(k) for k in ("kind", "measure", "target")
        }
        for place, (name, value) in enumerate(row.items()):
            if isinstance(value, str):
                sheet.write_string(line, place, value, styles.get(value) if name in ("verdict", "status") else None)
            elif isinstance(value, float):
                sheet.write_number(
                    line, place, value, styles["0.00%" if shares and name not in _NOT_SHARES else "#,##0.00"]
                )
            elif value is not None:
                sheet.write(line, place, value, styles["#,##0"])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.width - 1)
