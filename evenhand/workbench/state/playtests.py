"""The log of real games that the workbench keeps for a game. It is the file that `report --playtests` reads."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from analyses.inspect.playtest_entries import Entry, add_to_log
from analyses.measures.playtest_log import read_log_grid
from evenhand.workbench.state.reading import Reading
from simulator.errors import InputError
from simulator.names import tidy
from simulator.paths import is_file
from simulator.storage.disk import delete, write_whole

_SHOWN = ("players", "winner", "scores", "length", "minutes", "notes")


class Typed(NamedTuple):
    """A form, as it was filled in. Seats count from 1."""

    names: Sequence[str]
    scores: Sequence[str]
    winners: Sequence[int]
    length: str
    minutes: str
    notes: str


def _whole(text: str, what: str) -> int | None:
    text = tidy(text)
    if text and not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f'{what} must be a whole number, and not "{text[:20]}".')
    return int(text) if text else None


def is_cooperative(reading: Reading) -> bool:
    return bool(reading.components and len(set(reading.components.teams)) == 1)


def add(file: Path, typed: Typed, reading: Reading) -> None:
    names = list(map(tidy, typed.names))
    if not all(names):
        raise InputError("Give each player's name.")
    if len(set(map(str.casefold, names))) < len(names):
        raise InputError("Two players have the same name. Add an initial to one.")
    scores = [score for text in typed.scores if (score := _whole(text, "A score")) is not None]
    if 0 < len(scores) < len(names):
        raise InputError("Give every player's score, or none.")
    has_rivals = len(names) > 1 and not is_cooperative(reading)
    if has_rivals and not typed.winners:
        raise InputError("Tick who won. For a draw, tick all who drew.")
    length, minutes = _whole(typed.length, "The length"), _whole(typed.minutes, "The minutes")
    if min(length or 0, minutes or 0) < 0:
        raise InputError("A length cannot be less than 0.")
    about = {"game": reading.title, "seed": "", "bots": "", "notes": tidy(typed.notes)}
    add_to_log(file, Entry(len(names), typed.winners, True, scores, length, minutes, names, about))


def rows_of(file: Path) -> list[list[str]]:
    """The header, and then each game."""
    rows = read_log_grid(file).rows if is_file(file) else [[]]
    places = [at for at, title in enumerate(rows[0]) if title in _SHOWN]
    return [[row[at] if at < len(row) else "" for at in places] for row in rows if row or row is rows[0]]


def remove_last(file: Path) -> None:
    """Each game is one line, as its cells were tidied."""
    lines = file.read_bytes().rstrip().splitlines(keepends=True)
    if len(lines) > 2:
        write_whole(file, b"".join(lines[:-1]))
    else:
        delete(file)
