"""A board and its pieces as plain text: a drawing of hexes, or a list of rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from analyses.inspect.stepped_data import PieceData

_COLUMN_WIDTH = 5  # neighbouring columns are on alternate lines, so a hex has twice this
_MARKS = "~%*#=+&$@"
_MOST_LEVELS = 3


def board_lines(board: dict[str, Any], pieces: Sequence[PieceData]) -> list[str]:
    return list(_hexes(board, pieces) if board["shape"] == "hex" else _rooms(board, pieces))


def _label(piece: PieceData) -> str:
    return f"{piece['seat']}:{piece['label']}" if piece["seat"] else piece["label"]


def _hexes(board: dict[str, Any], pieces: Sequence[PieceData]) -> Iterator[str]:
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
        cell = f"[{' '.join(here)}]" if here else space["name"]
        cell += marks.get(space["kind"], "") + "^" * min(space["level"], _MOST_LEVELS)
        line = round(space["y"] * 2)
        start = columns.index(round(space["x"], 3)) * _COLUMN_WIDTH
        lines[line] = lines[line].ljust(start) + cell + " "
    yield from (lines[line].rstrip() for line in range(min(lines), max(lines) + 1))
    key = [f"{mark} {kind}" for kind, mark in marks.items()]
    if any(space["level"] > 0 for space in spaces):
        key.append("^ a level higher")
    yield ", ".join(["[1:X] is seat 1's X", *key, *([f"the rest: {usual}"] if usual else [])])
    for piece in pieces:
        if piece["note"]:
            yield f"[{_label(piece)}] {piece['note']}"


def _rooms(board: dict[str, Any], pieces: Sequence[PieceData]) -> Iterator[str]:
    spaces = board["spaces"]
    for number, space in enumerate(spaces):
        ways = [
            f"{link['label'] or ('reaches' if link['dashed'] else 'to')}{':' if link['label'] else ''} "
            + spaces[link["end"]]["name"]
            for link in board["links"]
            if link["start"] == number
        ]
        about = "; ".join(filter(None, [*ways, space["label"]]))
        here = " ".join(f"[{piece['note'] or _label(piece)}]" for piece in pieces if piece["space"] == space["name"])
        yield " ".join(filter(None, [space["name"], f"({about})" if about else "", here]))
    for piece in pieces:
        if piece["space"] is None and piece["note"]:
            yield f"[{_label(piece)}] {piece['note']}"
