"""Reading the text files that people save: any usual encoding, TOML, and delimited sheets."""

import codecs
import csv
import io
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from simulator.errors import InputError

MAX_FILE_BYTES = 20 * 2**20
_SEPARATORS = ",;\t|"


def read_text(path: Path) -> str:
    """A file's text, whether Notepad or Excel saved it as UTF-8, UTF-16 or Windows-1252."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: this file is over the limit of {MAX_FILE_BYTES >> 20} MB. Is it the right one?")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read this file ({error.strerror}). Check its name and folder.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif b"\0" in data:
        raise InputError(f"{path}: this is not a text file. Save a sheet as CSV (UTF-8).")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except ValueError as error:
        raise InputError(f'{path}: {error}. Each line should read key = value, with text in "quotes".') from None


def tidy(text: str) -> str:
    """One line of text, without control characters, invisible marks or stray spaces."""
    text = unicodedata.normalize("NFC", " ".join(text.split())).replace("\N{MINUS SIGN}", "-")
    kept = (letter for letter in text if letter.isprintable() or letter in "\u200c\u200d")
    return "".join(kept).strip()


def column_name(header: str) -> str:
    """A header as games name it: `Effect 2` is `effect_2`."""
    return "_".join(header.casefold().replace("-", " ").split())


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column: A, B, ... Z, AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_grid(path: Path) -> tuple[int, list[list[str]]]:
    """The index of a sheet's header row, which is the first with a `name` cell, and all its rows."""
    text, found = read_text(path), []
    for separator in _SEPARATORS:
        try:
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            grid = [[tidy(cell) for cell in row] for row in rows]
        except csv.Error:
            continue
        header = next((line for line, row in enumerate(grid) if "name" in map(column_name, row)), None)
        if header is not None:
            found.append((header, grid, separator))
    if not found:
        raise InputError(f'{path}: no header row was found. Put the column names, "name" among them, above the cards.')
    header, grid, separator = max(found, key=lambda reading: len(reading[1][reading[0]]))
    _refuse_open_quote(path, text, separator)
    return header, grid


def _refuse_open_quote(path: Path, text: str, separator: str) -> None:
    """A quotation mark that is never closed would silently swallow every card below it."""
    row = 0
    try:
        for _ in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            row += 1
    except csv.Error as error:
        if "end of data" in str(error) or text.count('"') % 2:
            raise InputError(f"{path} row {row + 1}: a quotation mark is never closed. Close or remove it.") from None
