"""What a person who plays a seat sees and hears. The secret is which seat is which colour."""

import re
from collections.abc import Iterator
from typing import cast

from evenhand.kit import NONE, Components, Piece
from evenhand.kit.seeing import SHOW_BOARD, Fact, Said, Shown

from .records import Content, Move, Phase, Seat, Table
from .words import COLOUR_NAMES, LETTER_NAMES

# Being asked whether to strike gives away that one could, and a strike is told when it lands.
SECRET_MOVES = {Move.PLAY: "", Move.CALL: "", Move.STRIKE: "", Move.HOLD: ""}

_COLOUR = f"({'|'.join(COLOUR_NAMES)})"
_VERDICT = r"\{seat\} is (right|wrong|fooled):"
_WITHOUT_COLOURS = {
    r"\{seat\} is \w+, starts in \{card\} and hunts (Seat \d)\.": r"{seat} hunts \1.",
    r"\{seat\} (eliminates|now hunts) (Seat \d) .*": r"{seat} \1 \2.",
}


def secret_lines(said: Said, table: Table, mine: Seat, components: Components, seat: int) -> str:
    """Pawns move in the order of their seats, so their moves are told together afterwards, in order of colour."""
    if said.text == SHOW_BOARD:
        return _last_moves(table, components) if table.turn else ""
    if said.seat == seat or re.match(_VERDICT, said.text) or not re.search(_COLOUR, said.text):
        return said.text
    for pattern, public in _WITHOUT_COLOURS.items():
        if found := re.fullmatch(pattern, said.text):
            return found.expand(public)
    return ""


def _last_moves(table: Table, components: Components) -> str:
    assert components.board
    moves = [
        f"{COLOUR_NAMES[colour]} plays {LETTER_NAMES[pawn.letter]}: {components.board.spaces[pawn.room].name}."
        for colour, pawn in enumerate(table.trail[table.turn].pawns)
        if pawn.on_board and pawn.letter != NONE
    ]
    return " ".join(moves).replace("{", "{{").replace("}", "}}")


def view(table: Table, mine: Seat, components: Components, seat: int) -> Iterator[Shown]:
    content = cast(Content, components.content)
    yield Fact("round", table.round)
    yield Fact("turns played", table.turn)
    yield Fact("Lead", f"Seat {table.lead + 1}")
    owners = {mine.seen[other]: other for other in range(content.players) if mine.seen[other] != NONE}
    for colour, pawn in enumerate(table.trail[table.turn].pawns):
        if pawn.on_board:
            name = COLOUR_NAMES[colour]
            owner = owners.get(colour, NONE)
            note = name
            if owner != NONE:
                note += ": you" if owner == seat else f": Seat {owner + 1}"
            if owner != NONE and owner == table.places[seat].target:
                note += ", your Target"
            yield Piece(pawn.room, name[0], owner, note)
            left = " ".join(letter * cards for letter, cards in zip(LETTER_NAMES, pawn.cards, strict=True) if cards)
            yield Fact(f"{name}'s cards", left or "none")
    for other in range(content.players):
        yield from _place(table, mine, other)


def _place(table: Table, mine: Seat, seat: int) -> Iterator[Shown]:
    place = table.places[seat]
    yield Fact("colour", "unknown" if mine.seen[seat] == NONE else COLOUR_NAMES[mine.seen[seat]], seat)
    yield Fact("hunts", f"Seat {place.target + 1}" if place.active else "nobody, as eliminated", seat)
    yield Fact("points", f"{place.banked} banked, {place.round_points} this round", seat)
    if table.phase == Phase.HEARING and place.call != NONE:
        yield Fact("calls Guards on", COLOUR_NAMES[place.call], seat)
