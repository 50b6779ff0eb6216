"""Reading the text files that people save: any usual encoding, and TOML."""

import re
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from simulator.errors import InputError

MAX_TEXT_MB = 20
WINDOWS = "cp1252"

_ENCODINGS = ["ascii", "utf_8", WINDOWS, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path, most_mb: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file. If it is a folder, name a file inside it.")
        if path.stat().st_size > most_mb << 20:
            raise InputError(f"{path}: this file is over the limit of {most_mb} MB. Is it the right one?")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "its name cannot be used")
        raise InputError(f"{path}: cannot read this file ({reason}). {_where_to_look(path, error)}") from None


def _where_to_look(path: Path, error: Exception) -> str:
    if isinstance(error, PermissionError):
        return "If another program has it open, close it there."
    if str(path).startswith(("http:", "https:")):
        return "Evenhand fetches nothing: download the sheet, and name that file."
    if not str(path).isprintable():
        return "In TOML, write a path with / and not \\."
    try:
        alike = [file.name for file in path.parent.iterdir() if file.name.lower().startswith(f"{path.stem.lower()}.")]
    except OSError:
        alike = []
    return f'Did you mean "{min(alike)}"?' if alike else "Check its name and folder."


def decode(data: bytes, path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text and its encoding. A byte-order mark outranks `encoding`, as the file has since been saved anew."""
    # Sheets are full of symbols, so no reading is refused for being unlike prose.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False).best()
    if encoding and not (found and found.bom):
        text = _decode_as(data, path, encoding)
    elif found is not None:
        text, encoding = str(found), found.encoding
    else:
        raise InputError(f"{path}: this is not text in a usual encoding. Save it as UTF-8, or a sheet as XLSX or ODS.")
    if len(_CONTROL.findall(text[:4096])) > 2 + len(text[:4096]) // 50:
        raise InputError(f"{path}: this is not a text file. Save a sheet as XLSX, ODS or CSV, and TOML as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").rstrip("\x1a"), encoding


def _decode_as(data: bytes, path: Path, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError(f'{path}: unknown encoding "{encoding}". Try cp1250, cp1251, mac-roman or cp932.') from None
    except ValueError:
        raise InputError(f"{path}: this is not saved as {encoding}. Name another encoding, or none.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MAX_TEXT_MB), path)[0]


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    text = re.sub(r"(?m)^```\w* *$", "", text)  # the fence of an example that was pasted whole
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: its brackets are nested too deeply. Is it the right file?") from None
    except ValueError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1 if number else -1]
        raise InputError(f"{path}: {error}. {_toml_advice(line, str(error))}") from None


def _toml_advice(line: str, complaint: str) -> str:
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return 'Replace the curly quotation marks with straight ones: ".'
    if "\\" in line:
        return "Write a path with / and not \\."
    if re.search(r"=\s*-?\d+,\d", line):
        return "Write a decimal with a point, as in 0.5, and a list in brackets, as in [0, 5]."
    if "overwrite" in complaint or "twice" in complaint:
        return "This is given twice. Remove one."
    return 'Each line should read key = value, with text in "quotes", and true or false in small letters.'


def typed_path(folder: Path, typed: str) -> Path:
    """A path from a file that may have been written on another system."""
    if typed.startswith(("http:", "https:")):
        return Path(typed)
    typed = typed.strip().replace("\\", "/")
    return Path.home() / typed[2:] if typed.startswith("~/") else folder / typed
