"""A board and its pieces as plain text: a drawing of hexes, or a list of rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analyses.inspect.stepped_data import PieceData

_COLUMN_WIDTH = 5  # neighbouring columns are on alternate lines, so a hex has twice this
_MARKS = "~%*#=+&$@"
_MOST_LEVELS = 3


class BoardLine(NamedTuple):
    text: str
    is_drawn: bool = False  # and so must not be wrapped


def board_lines(board: dict[str, Any], pieces: Sequence[PieceData], in_full: bool) -> Iterator[BoardLine]:
    """Rooms with nothing in them are left out, unless `in_full`."""
    if board["shape"] == "hex":
        yield from _hexes(board, pieces)
        listed = pieces
    else:
        yield from map(BoardLine, _rooms(board, pieces, in_full))
        listed = [piece for piece in pieces if piece["space"] is None]
    yield from (BoardLine(f"[{_label(piece)}] {piece['note']}") for piece in listed if piece["note"])


def _label(piece: PieceData) -> str:
    return f"{piece['seat']}:{piece['label']}" if piece["seat"] else piece["label"]


def _hexes(board: dict[str, Any], pieces: Sequence[PieceData]) -> Iterator[BoardLine]:
    spaces = board["spaces"]
    usual, *others = (kind for kind, _ in Counter(space["kind"] for space in spaces).most_common())
    marks = dict(zip(sorted(others), _MARKS, strict=False))
    standing = defaultdict(list)
    for piece in pieces:
        standing[piece["space"]].append(_label(piece))
    columns = sorted({round(space["x"], 3) for space in spaces})
    lines: dict[int, str] = defaultdict(str)
    for space in sorted(spaces, key=lambda space: space["x"]):
        here = standing[space["name"]]
        cell = space["name"] + marks.get(space["kind"], "") + "^" * min(space["level"], _MOST_LEVELS)
        if here:
            cell += f"[{' '.join(here)}]"
        line = round(space["y"] * 2)
        start = columns.index(round(space["x"], 3)) * _COLUMN_WIDTH
        lines[line] = lines[line].ljust(start) + cell + " "
    yield from (BoardLine(lines[line], is_drawn=True) for line in range(min(lines), max(lines) + 1))
    key = [f"{mark} {kind}" for kind, mark in marks.items()]
    if any(space["level"] > 0 for space in spaces):
        key.append("^ a level higher")
    if usual:
        key.append(f"the rest: {usual}")
    yield BoardLine(", ".join(["[1:X] is seat 1's X", *key]))


def _rooms(board: dict[str, Any], pieces: Sequence[PieceData], in_full: bool) -> Iterator[str]:
    spaces = board["spaces"]
    for number, space in enumerate(spaces):
        here = [f"[{piece['note'] or _label(piece)}]" for piece in pieces if piece["space"] == space["name"]]
        ways = [_way(link, spaces[link["end"]]["name"]) for link in board["links"] if link["start"] == number]
        about = "; ".join(filter(None, [*ways, space["label"]]))
        if about:
            about = f"({about})"
        if here or in_full:
            yield " ".join([space["name"], *here, about])
    if not in_full:
        yield '("look" lists the whole board.)'


def _way(link: dict[str, Any], end: str) -> str:
    if link["label"]:
        return f"{link['label']}: {end}"
    return f"reaches {end}" if link["dashed"] else f"to {end}"
