"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from simulator.errors import InputError
from simulator.interface.source import Layout, Wanted
from simulator.loading.files import WINDOWS, decode
from simulator.loading.sheets.grid import Grid, as_row, check_size
from simulator.loading.sheets.header import SEARCHED_ROWS, best_header

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}


def read_delimited(data: bytes, path: Path, layout: Layout, wanted: Wanted) -> Grid:
    text, encoding = decode(data, path, layout.encoding)
    if re.match(r"\s*(<(!doctype|html|\?xml)|%PDF|\{\\rtf)", text[:200], re.IGNORECASE):
        raise InputError(f"{path}: this is a web page or a document, not a sheet. Download it as XLSX, ODS or CSV.")
    declared = re.match(r'"?sep=(.)"?[^\w\n]*\n', text[:2000], re.IGNORECASE)  # Excel obeys this line, and hides it
    text = text[declared.end() :] if declared else text
    text = text[: text.find("\n", len(text.rstrip("\n ,;\t|"))) + 1] or text  # Excel can save a million empty rows
    separator = _asked_for(layout, path) or (declared and declared[1]) or _likeliest(text, layout, wanted)
    name = {WINDOWS: "Windows-1252", "ascii": "UTF-8"}.get(encoding, encoding.upper().replace("_", "-"))
    saved_as = f"{name} text with {_SEPARATORS.get(separator, separator)}"
    grid, widest = Grid(str(path), [], saved_as, separator=separator), 0
    for cells in _split(text, separator, path):
        grid.rows.append(as_row(cells))
        grid.lengths.append(len(cells))
        widest = max(widest, len(grid.rows[-1]))
        check_size(grid.where, len(grid.rows), widest)
    if encoding == WINDOWS and not layout.encoding:
        sample = next((cell for row in grid.rows for cell in row if not cell.isascii()), "")
        fix = wanted.setting("encoding", "cp1250")
        grid.notes.append(f'It is read as Windows-1252. If "{sample[:40]}" looks wrong, save it as UTF-8, or {fix}.')
    return grid


def _asked_for(layout: Layout, path: Path) -> str | None:
    if layout.separator is None:
        return None
    names = {name.removesuffix("s"): mark for mark, name in _SEPARATORS.items()} | {"\\t": "\t"}
    separator = names.get(layout.separator.lower().removesuffix("s"), layout.separator)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f'{path}: the separator "{separator}" must be one character, or comma, semicolon, tab or bar.')
    return separator


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _likeliest(text: str, layout: Layout, wanted: Wanted) -> str:
    """The separator that gives the best header or, with no header, that splits the most rows alike."""

    def merit(separator: str) -> tuple[int, ...]:
        try:
            rows = list(islice(_reader(text[:500_000], separator), SEARCHED_ROWS))
        except csv.Error:
            return (-1,)
        header = best_header([as_row(row[:2000]) for row in rows], layout, wanted)
        lengths = [len(row) for row in rows if len(row) > 1]
        alike = max(map(lengths.count, lengths), default=0)
        if header and header.named:
            return header.matches, len(rows[header.row]), alike if len(rows[header.row]) > 1 else 0
        return 0, header.matches if header else 0, alike, sum(lengths), separator != ","

    return max(_SEPARATORS, key=merit)


def _split(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """A quotation mark that is never closed would silently swallow the cards below it, so that is refused."""
    lines, reader, start = io.StringIO(text), _reader(text, separator), 0
    row = 0
    try:
        for row, cells in enumerate(reader, start=1):
            end: int = reader.line_num  # type: ignore[attr-defined]
            typed, start = "".join(islice(lines, end - start)), end
            if any("\n" in cell for cell in cells):
                row -= 1
                list(_reader(re.sub(r'" +', '"', typed), separator, strict=True))
            yield [cell[2:-1] if cell.startswith('="') and cell.count('"') == 2 else cell for cell in cells]
    except csv.Error:
        raise InputError(
            f"{path} row {row + 1}: a quotation mark is never closed, or a cell is far too long. Close or remove it."
        ) from None
