"""What a person who plays a seat sees and hears."""

from collections.abc import Iterator
from typing import cast

from evenhand.kit import NONE, Components
from evenhand.kit.seeing import Cards, Fact, Said, Shown, named

from .assets import is_locked
from .records import Content, Move, Seat, Table

SECRET_MOVES = {
    Move.BENCH: "benches a card behind it, as an Ambush",
    Move.SHELTER: "moves an Asset to a base by {card}",
    Move.EXPOSE: "picks an Asset to be exposed",
    Move.ELIMINATE: "gives up an Asset",
    Move.PASS: "",  # being asked gives away that one holds a Fatality or a Counterstrike
}
_FOR_OTHERS = {
    "{seat} has {card}, face down.": "",
    "{seat} enlists {card}, face down.": "{seat} enlists an Asset, face down.",
    "{seat} draws {card}.": "{seat} draws a card.",
    "{seat} steals {card} from Seat {number}.": "{seat} steals a card from Seat {number}.",
    "{seat} takes {card} back into the hand.": "{seat} takes the benched card back into the hand.",
}


def secret_lines(said: Said, table: Table, mine: Seat, components: Components, seat: int) -> str:
    knows = said.seat == seat
    if said.text.endswith("{card}, face down."):
        knows = knows and cast(Content, components.content).rules.see_own_assets
    elif "steals" in said.text:
        knows = knows or said.number == seat + 1
    return said.text if knows else _FOR_OTHERS.get(said.text, said.text)


def view(table: Table, mine: Seat, components: Components, seat: int) -> Iterator[Shown]:
    yield Fact("turn", f"{table.turn}, Seat {table.active + 1}'s")
    if table.news_on_top != NONE:
        yield Fact("on top of the deck", components.cards[table.news_on_top].name)
    yield Cards("deck", unseen=table.deck_size)
    yield Cards("discards", named(table.discards, components))
    yield Cards("eliminated Assets", named(table.decommissioned, components))
    for owner in range(cast(Content, components.content).players):
        place = table.places[owner]
        if place.out:
            yield Fact("out", "yes", owner)
            continue
        if place.skips:
            yield Fact("turns to miss", place.skips, owner)
        yield from _assets(table, mine if owner == seat else None, components, owner)
        yield from _frontline(table, components, owner)
        hand = named(mine.hand if owner == seat else place.shown, components)
        yield Cards("hand", hand, owner, unseen=place.hand_size - len(hand), remembered=owner != seat)
        if table.attack.benched and owner == table.active:
            card = mine.bench if owner == seat else table.attack.fatality
            yield Fact("Ambush", "a card, face down" if card == NONE else components.cards[card].name, owner)


def _assets(table: Table, mine: Seat | None, components: Components, owner: int) -> Iterator[Shown]:
    """`mine` is given if they are the seat's own."""
    place = table.places[owner]
    known = []
    for slot in range(place.slots):
        asset = place.assets[slot]
        card = mine.roster.cards[slot] if mine and asset.card == NONE else asset.card
        if asset.alive and (card != NONE or asset.housed):
            marks = ["exposed" if asset.exposed else "concealed"]
            if asset.housed:
                marks.append(f"housed, layers {asset.layers}")
            if is_locked(table, asset):
                marks.append("safe this turn")
            name = f"Asset {slot + 1}" if card == NONE else components.cards[card].name
            known.append(f"{name} ({'; '.join(marks)})")
    yield Cards("Assets", known, owner, unseen=place.alive - len(known))


def _frontline(table: Table, components: Components, owner: int) -> Iterator[Shown]:
    place = table.places[owner]
    bases = []
    for number in range(place.bases):
        base = place.frontline[number]
        marks = [f"base {number + 1}", *named(base.stored, components)]
        if base.occupant != NONE:
            marks.append("houses an Asset")
        bases.append(f"{components.cards[base.card].name} ({'; '.join(marks)})")
    yield Cards("Frontline", bases, owner)
