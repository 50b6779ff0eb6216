"""Adding a game to a log of playtests, in the log's own columns, so that `read_playtests` reads it."""

import csv
import io
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from analyses.measures.playtest_columns import LogColumns, find_columns
from analyses.measures.playtest_log import BETWEEN_NAMES, read_log_grid
from simulator.errors import EvenhandError, InputError, RunError
from simulator.loading.files import LEGACY, MAX_TEXT_MB, WINDOWS, decode, read_bytes
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.titles import bare_title
from simulator.names import fold, tidy
from simulator.storage.disk import delete, write_whole

_COLUMNS = ("players", "winner", "scores", "length", "minutes", "game", "seed", "bots", "notes")
_ABOUT = _COLUMNS[5:]
_LEFT_OUT = "# "
_BETWEEN_SCORES = "; "  # where a space would do for a thousands mark
_MINUS = "\N{EN DASH}"  # a hyphen would start a formula
_NOT_TAKEN_AS_TEXT = re.compile(  # a formula, a date or a truth value
    r"(?i)\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|(true|false|[\d\s.,:/%e$()+\-]+)$"
    r"|(\d+[ /\-])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /\-]\d+$"
    r"|\d+[ /\-](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$"
)
_BYTE_ORDERS = {
    b"\xff\xfe\0\0": "utf_32_le",
    b"\0\0\xfe\xff": "utf_32_be",
    b"\xff\xfe": "utf_16_le",
    b"\xfe\xff": "utf_16_be",
}

_notices = logging.getLogger("evenhand.playtests")

Cells = dict[str, str]  # by the names in `_COLUMNS`


@dataclass(frozen=True)
class Entry:
    """One real game. Seats count from 1, and `about` has text for the columns game, seed, bots and notes."""

    players: int
    winners: Sequence[int]
    finished: bool = True
    scores: Sequence[int] = ()
    length: int | None = None
    minutes: float | None = None
    names: Sequence[str] = ()  # in seat order
    about: Mapping[str, str] = field(default_factory=dict)


def check_log(path: Path) -> None:
    """Refuse a file that no game could be added to."""
    if re.search(r"(?i)\.(xlsx|xlsm|xls|ods)(#.*)?$", path.name):
        raise InputError.at(path, "games can only be added to a CSV file. Name one, such as playtests.csv.")
    if not _is_new(path):
        find_columns(_grid_of(path))


def add_to_log(path: Path, entry: Entry) -> Path:
    """Returns the file that has the game. While the log cannot take it, it waits in another, and is added later."""
    waiting_file = path.with_name(f"{path.stem} (waiting).csv")
    cells = _cells_of(entry)
    try:
        check_log(path)
        _append(path, cells)
    except (OSError, EvenhandError) as error:
        why = str(error)
        if isinstance(error, OSError):
            why = f"{path} cannot be written ({error.strerror}). Is it open in a spreadsheet?"
        try:
            _append(waiting_file, cells)
        except (OSError, EvenhandError):
            row = ", ".join(f"{column}: {text}" for column, text in cells.items() if text)
            raise RunError(f"{why} Add this game by hand: {row}") from None
        _notices.warning("%s The game waits in %s, and goes into the log with the next.", why, waiting_file)
        return waiting_file
    _add_waiting(path, waiting_file)
    return path


def _add_waiting(path: Path, waiting_file: Path) -> None:
    """If the waiting file is itself held open, or has been reshaped, its games stay there."""
    try:
        if _is_new(waiting_file):
            return
        grid = _grid_of(waiting_file)
        if grid.rows[0] != list(_COLUMNS):
            return
        rows = [row for row in range(1, len(grid.rows)) if grid.rows[row]]
        games = [{column: grid.cell(row, at) for at, column in enumerate(_COLUMNS)} for row in rows]
        kept = read_bytes(waiting_file, MAX_TEXT_MB)
        delete(waiting_file)
    except (OSError, EvenhandError):
        return
    try:
        _append(path, *games)
    except (OSError, EvenhandError):
        write_whole(waiting_file, kept)


def _as_text(text: str) -> str:
    """With an apostrophe first, if a spreadsheet would not leave it alone."""
    text = tidy(text)
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text


def _would_read_back(names: Sequence[str]) -> bool:
    """Whether a list of these names would be read as just these players."""
    are_plain = all(
        name[:1].isalpha() and name == _as_text(name) and not BETWEEN_NAMES.search(f" {name} ") for name in names
    )
    return len(names) > 1 and are_plain and len(set(map(fold, names))) == len(names)


def _cells_of(entry: Entry) -> Cells:
    cells = {column: entry.about.get(column, "") for column in _ABOUT}
    names = [tidy(name) for name in entry.names]
    if _would_read_back(names):
        players = ", ".join(names)
        winners = [names[seat - 1] for seat in entry.winners]
    else:
        players = str(entry.players)
        winners = [str(seat) for seat in entry.winners]
        cells["notes"] = "; ".join(filter(None, [cells["notes"], ", ".join(names)]))
    scores = _BETWEEN_SCORES.join(map(str, entry.scores))
    if len(entry.scores) > 1:
        scores = scores.replace("-", _MINUS)
    return {
        "players": players if entry.finished else _LEFT_OUT + players,
        "winner": " and ".join(winners) or ("nobody" if entry.finished else "unfinished"),
        "scores": scores,
        "length": "" if entry.length is None else str(entry.length),
        "minutes": "" if entry.minutes is None else str(max(round(entry.minutes), 1)),
        **{column: text if column == "seed" and len(text) < 12 else _as_text(text) for column, text in cells.items()},
    }


def _is_new(path: Path) -> bool:
    return not path.exists() or not read_bytes(path, MAX_TEXT_MB).removeprefix(b"\xef\xbb\xbf").strip()


def _grid_of(path: Path) -> Grid:
    grid = read_log_grid(path)
    if not grid.separator:
        raise InputError.at(path, "this is a workbook, and games can only be added to a CSV file.")
    return grid


def _append(path: Path, *games: Cells) -> None:
    """Never rewrites what is there."""
    if _is_new(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = [list(_COLUMNS), *([cells[column] for column in _COLUMNS] for cells in games)]
        path.write_bytes(_delimited(rows, ",", "\r\n").encode("utf-8-sig"))
        return
    grid = _grid_of(path)
    columns = find_columns(grid)
    data = read_bytes(path, MAX_TEXT_MB)
    encoding = _encoding_of(data, path)
    text = data.decode(encoding, "replace")
    ending = "\n" if "\n" in text and "\r\n" not in text else "\r\n"
    added = _delimited([_row_of(cells, grid, columns) for cells in games], grid.separator, ending)
    if not text.endswith(("\n", "\r")):
        added = ending + added
    with path.open("ab") as file:
        file.write(added.encode(encoding, "replace"))


def _encoding_of(data: bytes, path: Path) -> str:
    """One that writes no second byte-order mark."""
    for mark, encoding in _BYTE_ORDERS.items():
        if data.startswith(mark):
            return encoding
    encoding = decode(data, path)[1]
    return {LEGACY: WINDOWS, "ascii": "utf_8"}.get(encoding, encoding)


def _delimited(rows: Sequence[Sequence[str]], separator: str, ending: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def _row_of(cells: Cells, grid: Grid, columns: LogColumns) -> list[str]:
    titles = grid.rows[columns.row]
    row = [cells[bare_title(title)] if bare_title(title) in _ABOUT else "" for title in titles]
    players = cells["players"].removeprefix(_LEFT_OUT)
    names = [] if players.isdecimal() else players.split(", ")
    count = len(names) or int(players)
    values = cells | {"players": players, "first": names[0] if names else "1"}
    if "seat" in bare_title(titles[columns.at["winner"]]):
        seats = {name: str(seat) for seat, name in enumerate(names, start=1)}
        values["winner"] = " and ".join(seats.get(winner, winner) for winner in cells["winner"].split(" and "))
    if count <= len(columns.names) and (names or "players" not in columns.at):
        values["players"] = str(count)
        for at, name in zip(
            columns.names, names or [f"Player {letter}" for letter in "ABCDEFGH"[:count]], strict=False
        ):
            row[at] = name
    elif "players" not in columns.at:
        raise InputError.at(grid.place(columns.row), f'there is no room for {count} players. Add a column "players".')
    for key, at in columns.at.items():
        row[at] = values[key]
    scores = cells["scores"].replace(_MINUS, "-").split(_BETWEEN_SCORES)
    if len(scores) <= len(columns.scores):
        for at, score in zip(columns.scores, scores, strict=False):
            row[at] = score
    elif len(columns.scores) == 1:
        row[columns.scores[0]] = cells["scores"]
    if cells["players"].startswith(_LEFT_OUT):
        first = next(at for at, cell in enumerate(row) if cell)
        row[first] = _LEFT_OUT + row[first]
    return row
