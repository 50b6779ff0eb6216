"""What a person who plays a seat sees and hears."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from evenhand.kit import Components, each
from evenhand.kit.seeing import Cards, Fact, Said, Shown, named

from .records import Content, Move, Seat, Table

SECRET_MOVES = {Move.OFFER: "makes a secret offer"}


def secret_lines(said: Said, table: Table, mine: Seat, components: Components, seat: int) -> str:
    if "would score" in said.text:  # even one's own score can hang on rivals' hidden Heroes
        return ""
    if "draws {card}" in said.text and said.seat != seat:
        return "{seat} draws a Hero."
    return said.text


def view(table: Table, mine: Seat, components: Components, seat: int) -> Iterator[Shown]:
    content = cast(Content, components.content)
    yield Fact("round", f"{table.round} of {content.rules.rounds}")
    yield Fact("first-player token", f"Seat {table.token + 1}")
    yield Cards("row", named(table.row, components))
    yield Cards("discards", named(table.discards, components))
    for owner in range(content.players):
        place = table.places[owner]
        face_up, locked = named(place.face_up, components), named(place.locked, components)
        if owner == seat:
            yield Cards("hand", named(mine.hand, components), owner)
        else:
            faces = each(table.known.seats[owner].faces)
            known = Counter(components.cards[content.faces[face].hero].name for face in faces)
            in_hand = list((known - Counter(face_up + locked)).elements())
            yield Cards("hand", in_hand, owner, unseen=place.hand_size - len(in_hand), remembered=True)
        yield Cards("face up", face_up, owner)
        if locked:
            yield Cards("recruits", locked, owner)
        if place.unos:
            yield Fact("El Número Uno taken", place.unos, owner)
