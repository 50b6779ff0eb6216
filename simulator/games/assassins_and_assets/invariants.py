"""What must be true of every state, real or imagined."""

from collections import Counter
from collections.abc import Iterator

from evenhand.kit import NONE, Components, Pile, each, raw

from .records import Content, State


def invariants(game: State, components: Components) -> Iterator[str]:
    """A sentence for each thing that is wrong."""
    content = components.content
    assert isinstance(content, Content)
    table = game.table
    hidden = game.hidden
    found = _cards(hidden.deck, hidden.asset_deck, table.discards, table.decommissioned)
    for seat in range(content.players):
        found += _belongings(game, seat)
        yield from (f"Seat {seat + 1}: {fault}." for fault in _faults(game, content, seat))
    printed = _cards(content.assets, content.assassins)
    for card in sorted((found - printed) + (printed - found)):
        yield f"There are {found[card]} of {components.cards[card].name}, not {printed[card]}."
    if table.deck_size != hidden.deck.size:
        yield "The deck is not as thick as it looks."


def _cards(*piles: Pile) -> Counter[int]:
    return Counter(card for pile in piles for card in raw(each(pile)).tolist())


def _belongings(game: State, seat: int) -> Counter[int]:
    place = game.table.places[seat]
    mine = game.seats[seat]
    bases = [place.frontline[base] for base in range(place.bases)]
    found = _cards(mine.hand, *(base.stored for base in bases))
    found.update(base.card for base in bases)
    found.update(raw(game.hidden.rosters[seat].cards)[raw(place.assets)["alive"]].tolist())
    found.update([mine.bench] if mine.bench != NONE else [])
    return found


def _faults(game: State, content: Content, seat: int) -> Iterator[str]:
    place = game.table.places[seat]
    mine = game.seats[seat]
    assets = raw(place.assets)
    bases = raw(place.frontline)[: place.bases]
    occupants = sorted(slot for slot in bases["occupant"].tolist() if slot != NONE)
    known = assets["alive"] & (assets["card"] != NONE)
    checks = {
        "the hand is not the size that it looks": place.hand_size == mine.hand.size,
        "a card that was shown is not in the hand": _cards(place.shown) <= _cards(mine.hand),
        "the count of Assets is wrong": place.alive == assets["alive"].sum(),
        "an Asset is not the card that was seen": (assets["card"] == raw(game.hidden.rosters[seat].cards))[known].all(),
        "the Frontline is over its limit": place.bases <= content.rules.frontline,
        "a base is overfull": all(base["stored"]["size"] <= content.cards[base["card"]].stores for base in bases),
        "Locations and housed Assets do not pair up": occupants == assets["housed"].nonzero()[0].tolist(),
        "an Asset in the row has protection": not assets["layers"][~assets["housed"]].any(),
        "a player who is out still has cards": not (place.out and place.alive + place.bases + place.hand_size),
    }
    return (fault for fault, holds in checks.items() if not holds)
