"""CSV, TSV and their kin."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from simulator.errors import InputError
from simulator.interface.messages import Message
from simulator.interface.source import Layout, Wanted
from simulator.loading.files import LEGACY, WINDOWS, decode
from simulator.loading.sheets.grid import MAX_COLUMNS, Grid, as_row
from simulator.loading.sheets.quotes import reader, split_rows
from simulator.loading.sheets.titles import SEARCHED_ROWS, best_header

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}


def read_delimited(data: bytes, path: Path, layout: Layout, wanted: Wanted) -> Grid:
    text, encoding = decode(data, path, layout.encoding)
    if re.match(r"\s*(<(!doctype|html|\?xml)|%PDF|\{\\rtf)", text[:200], re.IGNORECASE):
        raise InputError.at(path, "this is a web page or a document, not a sheet. Download it as XLSX, ODS or CSV.")
    declared = re.match(r'"?sep=(.)"?[^\w\n]*\n', text[:2000], re.IGNORECASE)  # Excel obeys this line, and hides it
    text = text[declared.end() :] if declared else text
    text = text[: text.find("\n", len(text.rstrip("\n ,;\t|"))) + 1] or text  # Excel can save a million empty rows
    separator = _asked_for(layout, path) or (declared and declared[1]) or _likeliest(text, layout, wanted)
    name = {WINDOWS: "Windows-1252", LEGACY: "Latin-1"}.get(encoding, encoding.upper().replace("_", "-"))
    grid = Grid(str(path), f"{name} text with {_SEPARATORS.get(separator, separator)}", separator=separator)
    grid.fill(split_rows(text, grid, layout, wanted))
    if encoding in (WINDOWS, LEGACY) and not layout.encoding and wanted.given != "log":
        sample = next((cell for row in grid.rows for cell in row if not cell.isascii()), "")
        doubt = f'It is read as {name}. If "{sample[:40]}" looks wrong, save it as XLSX, or name its encoding: '
        grid.notes.append(Message.of(doubt, "for Central Europe, ", wanted.advice(layout, encoding="cp1250"), "."))
    return grid


def _asked_for(layout: Layout, path: Path) -> str | None:
    if layout.separator is None:
        return None
    names = {name.removesuffix("s"): mark for mark, name in _SEPARATORS.items()} | {"\\t": "\t"}
    separator = names.get(layout.separator.lower().removesuffix("s"), layout.separator)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError.at(
            path, f'the separator "{separator}" must be one character, or comma, semicolon, tab or bar.'
        )
    return separator


def _likeliest(text: str, layout: Layout, wanted: Wanted) -> str:
    """The separator that gives the best header or, with no header, that splits the most rows alike."""

    def merit(separator: str) -> tuple[int, ...]:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # a quotation mark that is never closed
            rows.extend(islice(reader(io.StringIO(text[:500_000]), separator), SEARCHED_ROWS))
        header = best_header([as_row(row[:MAX_COLUMNS]) for row in rows], layout, wanted)
        lengths = [len(row) for row in rows if len(row) > 1]
        alike = max(map(lengths.count, lengths), default=0)
        if header and header.named:
            return header.matches, len(rows[header.row]), alike if len(rows[header.row]) > 1 else 0
        return 0, header.matches if header else 0, alike, sum(lengths), separator != ","

    return max(_SEPARATORS, key=merit)
