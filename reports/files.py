"""Writing a run's report, with its tables beside it as CSV."""

from pathlib import Path

import polars as pl

from reports.page import render
from reports.report import Report
from simulator.run_folder import REPORT, TABLES, write_whole

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = (
    r"(?i)^(\s*[=+\-@\t\r\u{FF1D}\u{FF0B}\u{FF0D}\u{FF20}]|[$€£(.]?\d[\d\s.,:/%e)+\-]*$|true$|false$"
    r"|(\d+[ /\-])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /\-]\d+$"
    r"|\d+[ /\-](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$)"
)


def csv_bytes(table: pl.DataFrame) -> bytes:
    """CSV that Excel opens as UTF-8, with an apostrophe before any text that it would not leave alone."""
    text = pl.col(pl.String)
    safe = table.with_columns(
        pl.when(text.str.contains(_NOT_TAKEN_AS_TEXT)).then("'" + text).otherwise(text).name.keep()
    )
    return safe.write_csv(float_precision=6, quote_style="non_numeric").encode("utf-8-sig")


def write_report(report: Report) -> Path:
    path = report.results.folder.path
    write_whole(path / REPORT, render(report).encode())
    for name, table in report.tables.items():
        if len(table):
            write_whole(path / TABLES / f"{name}.csv", csv_bytes(table))
    for chapter in report.chapters:
        for name, text in chapter.files.items():
            write_whole(path / name, text.encode())
    return path / REPORT
