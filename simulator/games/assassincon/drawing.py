"""The board and its pawns, as reports and replays draw them."""

import math
from collections.abc import Sequence
from typing import cast

from evenhand.kit import NONE, Board, Components, Link, Piece, Space

from .board import BoardRoom
from .records import Content, State
from .words import COLOUR_NAMES, LETTER_NAMES

_LEGEND = {"room": "#eeeae2", "starting room": "#f7e3a1", "special room": "#c9dcf2"}


def draw_board(rooms: Sequence[BoardRoom]) -> Board:
    spaces = []
    links = []
    for number, room in enumerate(rooms):
        x, y = _on_a_ring(number, len(rooms)) if room.x is None or room.y is None else (room.x, room.y)
        kind = "special room" if room.covers else "starting room" if room.star else "room"
        marks = []
        if room.star:
            marks.append("★")
        if stops := _letters(room, number):
            marks.append(f"{stops}: stop")
        spaces.append(Space(room.name, x, y, kind=kind, label=" ".join(marks)))
        links += [Link(number, to, label=_letters(room, to)) for to in dict.fromkeys(room.moves) if to != number]
        links += [Link(number, covered, dashed=True) for covered in room.covers]
    return Board(spaces=spaces, links=links, shape="room", legend=_LEGEND)


def _letters(room: BoardRoom, to: int) -> str:
    return ", ".join(letter for letter, move in zip(LETTER_NAMES, room.moves, strict=True) if move == to)


def _on_a_ring(number: int, rooms: int) -> tuple[float, float]:
    radius = 0.5 / math.sin(math.pi / rooms)
    angle = math.tau * number / rooms
    return radius * math.sin(angle), -radius * math.cos(angle)


def pieces(game: State, components: Components) -> list[Piece]:
    """Every pawn on the board. A replay may show whose it is."""
    content = cast(Content, components.content)
    table = game.table
    found = []
    owners = {game.seats[seat].colour: seat for seat in range(content.players)}
    for colour, pawn in enumerate(table.trail[table.turn].pawns):
        seat = owners.get(colour, NONE)
        name = COLOUR_NAMES[colour]
        owner = (
            "a Dummy" if seat == NONE else f"Seat {seat + 1}" + ("" if table.places[seat].active else ", eliminated")
        )
        if pawn.on_board:
            found.append(Piece(space=pawn.room, label=name[0], seat=seat, note=f"{name}: {owner}"))
    return found
