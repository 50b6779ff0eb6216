"""Reading the files that people save: bytes, text in any usual encoding, and TOML."""

import copy
import os
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from simulator.errors import InputError, Place
from simulator.loading.permissions import check_may_read
from simulator.paths import exists, is_file

MAX_TEXT_MB = 20
WINDOWS = "cp1252"
LEGACY = "latin_1"  # which fits any bytes, and so stands for the code pages that are not Windows-1252

# Sheets are short and full of symbols, so judging how a reading looks mistakes UTF-8 for Windows-1252 in a few files in
# a hundred. With a sample of one letter, the first encoding that fits is taken. Only UTF-16 with no mark needs judging.
_FIRST_THAT_FITS = {"cp_isolation": ["utf_8", WINDOWS, LEGACY, "utf_16", "utf_32"], "steps": 1, "chunk_size": 1}
_WITH_ZERO_BYTES = {"cp_isolation": ["utf_8", WINDOWS, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]}
_GENERIC_READ = 0x80000000
_SHARE_READ_WRITE_DELETE = 0x7
_OPEN_EXISTING = 3
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path, most_mb: int) -> bytes:
    if exists(path) and not is_file(path):
        raise InputError.at(path, "this is not a file. If it is a folder, name a file inside it.")
    try:
        if exists(path):
            check_may_read(path)
        if path.stat().st_size > most_mb << 20:
            raise InputError.at(path, f"this file is over the limit of {most_mb} MB. Is it the right one?")
        with open(str(path), "rb", opener=_open_shared) as file:
            return file.read()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "its name cannot be used")
        raise InputError.at(path, f"cannot read this file ({reason}). {_where_to_look(path, error)}") from None


def _open_shared(path: str, flags: int) -> int:
    """On Windows, `open` refuses a file that another program holds with leave to delete it, as Excel may."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

        # Older Pythons' _winapi.CreateFile takes only ASCII names.
        create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create_file.argtypes = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)
        create_file.restype = HANDLE
        handle = create_file(path, _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None)
        if handle == HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, flags)
    return os.open(path, flags)


def _where_to_look(path: Path, error: Exception) -> str:
    if isinstance(error, PermissionError):
        return "If another program has it open, close it there."
    if str(path).startswith(("http:", "https:")):
        return "Evenhand fetches nothing: download the sheet, and name that file."
    if not str(path).isprintable():
        return "In TOML, write a path with / and not \\."
    try:
        alike = [file.name for file in path.parent.iterdir() if file.name.lower().startswith(f"{path.stem.lower()}.")]
    except (OSError, ValueError):
        alike = []
    return f'Did you mean "{min(alike)}"?' if alike else "Check its name and folder."


def decode(data: bytes, path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text and its encoding. A byte-order mark outranks `encoding`, as the file has since been saved anew."""
    choices: Any = _WITH_ZERO_BYTES if data[:40].count(0) > 1 else _FIRST_THAT_FITS
    found = from_bytes(data, threshold=100, preemptive_behaviour=False, **choices).best()
    if encoding and not (found and found.bom):
        text = _decode_as(data, path, encoding)
    elif found is not None:
        text, encoding = str(found), found.encoding
    else:
        raise InputError.at(path, "this is not text in a usual encoding. Save it as UTF-8, or a sheet as XLSX or ODS.")
    if len(_CONTROL.findall(text[:4096])) > 2 + len(text[:4096]) // 50:
        raise InputError.at(path, "this is not a text file. Save a sheet as XLSX, ODS or CSV, and TOML as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").rstrip("\x1a"), encoding


def _decode_as(data: bytes, path: Path, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError.at(path, f'unknown encoding "{encoding}". Try cp1250, cp1251, mac-roman or cp932.') from None
    except ValueError:
        raise InputError.at(path, f"this is not saved as {encoding}. Name another encoding, or none.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MAX_TEXT_MB), path)[0]


def toml_text(path: Path) -> str:
    """Without what comes of pasting from a web page: no-break spaces, and an example's fence."""
    return re.sub(r"(?m)^```\w* *$", "", read_text(path).replace("\N{NO-BREAK SPACE}", " "))


def read_toml(path: Path, text: str | None = None) -> dict[str, Any]:
    """`text` is what the file is taken to hold, if it has not been saved so."""
    if text is None:
        text = toml_text(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError.at(path, "its brackets are nested too deeply. Is it the right file?") from None
    except ValueError as error:
        lines = text.rstrip("\n").split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        complaint = re.sub(r"at line \d+, ", "at ", str(error))
        advice = _toml_advice(lines[number - 1], complaint)
        raise InputError.at(Place.at_line(path, number), f"{complaint}. {advice}") from None


def with_line(place: Place, *keys: str) -> Place:
    """A place in a TOML file gains the line of the last of `keys` that is there, each sought below the one before."""
    if place.row or not (place.file or "").endswith(".toml"):
        return place
    try:
        lines = toml_text(Path(str(place.file))).split("\n")
    except InputError:
        return place
    place = copy.copy(place)
    start = 0
    for key in filter(None, keys):
        typed = re.compile(rf"""^[^#]*?(?<![\w-])["']?{re.escape(key)}["']? *[=.\]]""", re.IGNORECASE)
        found = next((at for at in range(start, len(lines)) if typed.match(lines[at])), None)
        if found is not None:
            start = found
            place.row = found + 1
    return place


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
