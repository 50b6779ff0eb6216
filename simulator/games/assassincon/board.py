"""Reading the board sheet, and refusing a board that cannot be played."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evenhand.kit import InputError
from evenhand.kit.reading import Problems, Sheet, fold, unknown

from .records import COLOURS, MAX_ROOMS
from .settings import RoomRow

STOP = "stop"
_MOVE_COLUMNS = ("a", "b", "c")
_SEPARATOR = re.compile(r"[+,;]")
_PRINTED_COVERS = [3, 3, 3]


@dataclass(frozen=True)
class BoardRoom:
    """A checked row. Other rooms are given by number, and a stop is a move to the room itself."""

    name: str
    star: bool
    moves: list[int]
    covers: list[int]
    x: float | None
    y: float | None


def read_board(sheet: Sheet[RoomRow]) -> list[BoardRoom]:
    """The rooms, or one `InputError` that names every room with something wrong."""
    if len(sheet.rows) > MAX_ROOMS:
        raise InputError(f"{sheet.source.file}: there are {len(sheet.rows)} rooms, and the limit is {MAX_ROOMS}.")
    problems = Problems()
    rooms = [
        BoardRoom(row.name, row.star, _moves(sheet, at, problems), _covers(sheet, at, problems), row.x, row.y)
        for at, row in enumerate(sheet.rows)
    ]
    _check_names(sheet, problems)
    _check_stars(sheet, problems)
    _check_positions(sheet, problems)
    _check_paths(sheet, rooms, problems)
    problems.check()
    return rooms


def board_warnings(rooms: Sequence[BoardRoom], file: str, special_rooms: bool) -> list[str]:
    """What can be played, but may be a slip in typing."""
    warnings = []
    special = [room for room in rooms if room.covers]
    if not special_rooms:
        if special:
            names = ", ".join(room.name for room in special)
            warnings.append(f"The setting special_rooms is off, so the `covers` of these rooms do nothing: {names}.")
    elif [len(room.covers) for room in special] != _PRINTED_COVERS:
        found = ", ".join(f"{room.name} covers {len(room.covers)}" for room in special) or "none covers any"
        warnings.append(f"The printed board has three special rooms that each cover three. In {file}, {found}.")
    onward = [_reachable(rooms, [number]) for number in range(len(rooms))]
    trap = min(onward, key=len)
    if len(trap) < len(rooms):
        names = ", ".join(rooms[number].name for number in sorted(trap))
        warnings.append(f"In {file}, a pawn in one of these rooms can never get to the others: {names}.")
    return warnings


def _find(sheet: Sheet[RoomRow], name: str) -> int | None:
    return next((number for number, row in enumerate(sheet.rows) if fold(row.name) == fold(name)), None)


def _moves(sheet: Sheet[RoomRow], at: int, problems: Problems) -> list[int]:
    """Only the moves that could be read."""
    row = sheet.rows[at]
    moves = []
    for column in _MOVE_COLUMNS:
        cell = getattr(row, column)
        room = at if fold(cell) == STOP else _find(sheet, cell)
        if room is not None:
            moves.append(room)
        elif cell:
            problems.add(sheet.place(at, column), unknown("room", cell, [*(row.name for row in sheet.rows), STOP]))
        else:
            problems.add(sheet.place(at, column), f'{row.name} has no {column.upper()} move. Name a room, or "{STOP}".')
    return moves


def _covers(sheet: Sheet[RoomRow], at: int, problems: Problems) -> list[int]:
    row = sheet.rows[at]
    place = sheet.place(at, "covers")
    covers: list[int] = []
    for name in filter(None, map(str.strip, _SEPARATOR.split(row.covers))):
        room = _find(sheet, name)
        if room is None:
            problems.add(place, unknown("room", name, [row.name for row in sheet.rows]))
        elif room == at:
            problems.add(place, f"{row.name} covers itself. List only other rooms.")
        elif room in covers:
            problems.add(place, f"{row.name} covers {name} twice. List it once.")
        else:
            covers.append(room)
    return covers


def _check_names(sheet: Sheet[RoomRow], problems: Problems) -> None:
    for at, row in enumerate(sheet.rows):
        if fold(row.name) == STOP:
            problems.add(sheet.place(at, "name"), f'"{STOP}" means a stop sign. Give the room another name.')
        elif mark := _SEPARATOR.search(row.name):
            problems.add(sheet.place(at, "name"), f'"{mark[0]}" separates rooms in a list. Take it out of the name.')


def _check_stars(sheet: Sheet[RoomRow], problems: Problems) -> None:
    starred = [row.name for row in sheet.rows if row.star]
    if len(starred) != COLOURS:
        found = f"the starred rooms are {', '.join(starred)}" if starred else "no room has one"
        fix = f"Star {COLOURS - len(starred)} more" if len(starred) < COLOURS else f"Unstar {len(starred) - COLOURS}"
        problems.add(sheet.source.file, f"each of the {COLOURS} pawns needs a star, and {found}. {fix}.")


def _check_positions(sheet: Sheet[RoomRow], problems: Problems) -> None:
    if all(row.x is None and row.y is None for row in sheet.rows):
        return
    taken: dict[tuple[float, float], str] = {}
    for at, row in enumerate(sheet.rows):
        if row.x is None or row.y is None:
            place = sheet.place(at, "x" if row.x is None else "y")
            problems.add(place, f"{row.name} has no place in the drawing. Give every room an x and a y, or none.")
        elif (other := taken.setdefault((row.x, row.y), row.name)) != row.name:
            problems.add(sheet.place(at, "x"), f"{row.name} would be drawn on top of {other}. Move one.")


def _check_paths(sheet: Sheet[RoomRow], rooms: Sequence[BoardRoom], problems: Problems) -> None:
    stars = [number for number, room in enumerate(rooms) if room.star]
    # A move or a star that could not be read may be the missing way in.
    whole = len(stars) >= COLOURS and all(len(room.moves) == len(_MOVE_COLUMNS) for room in rooms)
    reached = _reachable(rooms, stars)
    for at, room in enumerate(rooms):
        if room.moves == [at] * len(_MOVE_COLUMNS):
            problems.add(sheet.place(at, "a"), f"no pawn could ever leave {room.name}. Make one of its stops a move.")
        if whole and at not in reached:
            problems.add(
                sheet.place(at, "name"), f"no pawn can ever get to {room.name}. Point a move at it, or cut it."
            )


def _reachable(rooms: Sequence[BoardRoom], starts: Iterable[int]) -> set[int]:
    reached = set(starts)
    while new := {move for room in reached for move in rooms[room].moves} - reached:
        reached |= new
    return reached
