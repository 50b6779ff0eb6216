"""A table as a CSV file for a spreadsheet."""

import polars as pl

from reports.render.numbers_in_text import PLAIN_NUMBER, holds_typed_values

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = (
    r"(?i)^(\s*[=+\-@\t\r\u{FF1D}\u{FF0B}\u{FF0D}\u{FF20}]|[$€£(.]?\d[\d\s.,:/%e)+\-]*$|true$|false$"
    r"|(\d+[ /\-])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /\-]\d+$"
    r"|\d+[ /\-](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$)"
)


def csv_bytes(table: pl.DataFrame) -> bytes:
    """CSV that Excel opens as UTF-8, with an apostrophe before any text that it would not leave alone."""
    safe = pl.DataFrame([_safe(column) if column.dtype == pl.String else column for column in table])
    return safe.write_csv(float_precision=6, quote_style="non_numeric").encode("utf-8-sig")


def _safe(text: pl.Series) -> pl.Series:
    at_risk = text.str.contains(_NOT_TAKEN_AS_TEXT)
    if holds_typed_values(text.name):
        at_risk &= ~text.str.contains(PLAIN_NUMBER)
    return ("'" + text).zip_with(at_risk.fill_null(False), text).alias(text.name)
