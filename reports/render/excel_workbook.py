"""A report's findings and tables as one workbook."""

import io
import re
from typing import Any

import polars as pl
import xlsxwriter

from analyses.measures.results import Row
from reports.findings import LABELS, bots_line, content_line
from reports.render.numbers_in_text import PLAIN_NUMBER, holds_typed_values
from reports.report import Report

_MOST_ROWS = 1_048_575
_NOT_SHARES = {"mean", "mean_score", "mean_pick", "per_game", "length_change", "length", "points_off", "weight", "was"}
_NOT_SHARES |= {"cost", "points_scored", "points_too_many"}
_COLOURS = {
    "matters": "#FDE5DD",
    "missed": "#FDE5DD",
    "undecided": "#FBEFC9",
    "negligible": "#E2EDF9",
    "met": "#DFF2E3",
}


def workbook_bytes(report: Report) -> bytes:
    lines = [content_line(report.results.manifest.source), bots_line(report.results.strategies)]
    found: list[tuple[str, int | None, str]] = []
    if overview := report.overview:
        found.append(("Verdict", None, overview.verdict.text))
        found += [("Look at", None, f"{item.reason} {item.direction}") for item in overview.shortlist]
    found += [(LABELS[f.kind], f.players, f.text) for f in [*report.targets, *report.findings]]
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
        sheet.set_column(place, place, _width(column))
        sheet.write_string(0, place, column.name, styles["header"])
    for line, row in enumerate(table.iter_rows(named=True), start=1):
        for place, (name, value) in enumerate(row.items()):
            if isinstance(value, str) and holds_typed_values(name) and re.fullmatch(PLAIN_NUMBER, value):
                sheet.write_number(line, place, float(value))
            elif isinstance(value, str):
                sheet.write_string(line, place, value, styles.get(value) if name in ("verdict", "status") else None)
            elif isinstance(value, float):
                sheet.write_number(line, place, value, styles["0.00%" if _is_share(name, row) else "#,##0.00"])
            elif value is not None:
                sheet.write(line, place, value, styles["#,##0"])
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.width - 1)


def _width(column: pl.Series) -> int:
    longest = 9
    if column.dtype == pl.String:
        longest = max(column.str.len_chars().drop_nulls(), default=0)
    widest = 140 if column.name == "finding" else 60
    return min(max(longest + 2, len(column.name) + 4), widest)


def _is_share(column: str, row: Row) -> bool:
    if column in _NOT_SHARES or "rating" in row:
        return False
    return all(
        row.get(key) not in ("mean", "ratio", "plain", "length", "score") for key in ("kind", "measure", "target")
    )
