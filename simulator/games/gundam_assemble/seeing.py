"""What a person who plays a seat sees and hears, besides the board's `pieces`."""

from collections.abc import Iterator
from typing import cast

from evenhand.kit import NONE, Components
from evenhand.kit.hexes import hex_name
from evenhand.kit.seeing import Cards, Fact, Shown, named
from evenhand.kit.sets import members

from .printed import Content
from .records import ROUNDS, SIDES, UNITS, Move, Seat, Table
from .words import KEY

SECRET_MOVES = {Move.PASS: ""}  # being asked gives away that one holds a Response
SECRET_LINES = {"{seat} draws {card}.": "{seat} draws a Tactics card."}


def view(table: Table, mine: Seat, components: Components, seat: int) -> Iterator[Shown]:
    content = cast(Content, components.content)
    names = [*(card.name for card in components.cards), *components.terms]
    yield Fact("round", f"{min(table.round, content.rules.phases * ROUNDS)} of {content.rules.phases * ROUNDS}")
    if table.activation.unit != NONE:
        unit = table.pieces[table.activation.unit]
        where = "in Reserve" if unit.hex == NONE else f"on {hex_name(unit.hex)}"
        yield Fact("acting", f"Seat {unit.seat + 1}'s {names[unit.name]}, {where}")
    if table.activations:  # until then, `pieces` gives the key
        yield Fact("on the board", ", ".join(f"{label} {meaning}" for label, meaning in KEY.items()))
    for owner in range(SIDES):
        side = table.sides[owner]
        yield Fact("victory points", side.score, owner)
        for name in dict.fromkeys(table.pieces[unit].name for unit in members(side.pieces & UNITS)):
            yield Fact(f"{names[name]}'s weapons", _weapons(content, names, name), owner)
        hand = named(mine.hand, components) if owner == seat else []
        yield Cards("hand", hand, owner, unseen=side.hand_size - len(hand))
        yield Cards("deck", seat=owner, unseen=side.deck_size)
        yield Cards("played", named(side.played, components), owner)


def _weapons(content: Content, names: list[str], unit: int) -> str:
    weapons = content.profiles[unit].weapons
    listed = []
    for weapon in list(weapons.cards)[: weapons.size]:
        power = content.powers[weapon]
        reach = f"range {power.range}" if power.area == NONE else "area"
        listed.append(
            f"{names[weapon].removesuffix(f' ({names[unit]})')} ({power.tl} TL, {reach}, Strength {power.strength})"
        )
    return ", ".join(listed) or "none"
