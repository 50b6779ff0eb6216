"""Piles of cards: decks, hands, rows and discards. A card is its row number in the game's list of cards."""

from simulator.kit.chance import Rng, below
from simulator.kit.records import Array, Record, Short, raw
from simulator.kit.rules import inline_rule, intrinsic, rule
from simulator.kit.sets import lowest
from simulator.kit.sets import size as set_size

NONE = -1  # no card, no target, or nobody
SMALL = 16  # a pile of up to so many cards is searched and closed up all at once, by vector instructions


class Pile(Record):
    """Up to a declared number of cards, as in `Annotated[Pile, 52]`. The last card is the top."""

    size: int
    cards: Array[Short]


@intrinsic
def each(pile: Pile) -> Array[int]:
    """The pile's cards from the bottom up, for a `for` loop. Do not add or remove cards during the loop."""
    return Array(raw(pile.cards)[: pile.size], Short)


@inline_rule
def add(pile: Pile, card: int) -> None:
    """Put a card on top."""
    pile.cards[pile.size] = card
    pile.size += 1


@inline_rule
def add_all(pile: Pile, source: Pile) -> None:
    """Put the same cards on top as `source` holds, leaving `source` as it is."""
    for card in each(source):
        add(pile, card)


@inline_rule
def empty(pile: Pile) -> None:
    """Take every card away."""
    for place in range(pile.size):
        pile.cards[place] = 0
    pile.size = 0


@intrinsic
def places_of(pile: Pile, size: int, card: int) -> int:
    """In a `SMALL` pile of that size, the set of places that hold a card."""
    return sum(1 << place for place, other in enumerate(raw(pile.cards)[:size].tolist()) if other == card)


@intrinsic
def close_up(pile: Pile, place: int, top: int) -> None:
    """In a `SMALL` pile, move the cards above a place, as far as the `top`, down by one."""
    cards = raw(pile.cards)
    cards[place:top] = cards[place + 1 : top + 1]


@inline_rule
def _is_small(pile: Pile) -> bool:
    return 0 <= pile.size <= min(len(pile.cards), SMALL)


@inline_rule
def find(pile: Pile, card: int) -> int:
    """The place of the lowest copy of a card, or `NONE`."""
    if not _is_small(pile):
        return _find_among_many(pile, card)
    places = places_of(pile, pile.size, card)
    return lowest(places) if places else NONE


@rule
def _find_among_many(pile: Pile, card: int) -> int:
    for place in range(pile.size):
        if pile.cards[place] == card:
            return place
    return NONE


@inline_rule
def contains(pile: Pile, card: int) -> bool:
    """Whether the pile has the card."""
    return copies(pile, card) > 0


@inline_rule
def copies(pile: Pile, card: int) -> int:
    """How many of the card the pile has."""
    return set_size(places_of(pile, pile.size, card)) if _is_small(pile) else _copies_among_many(pile, card)


@rule
def _copies_among_many(pile: Pile, card: int) -> int:
    found = 0
    for other in each(pile):
        found += other == card
    return found


@inline_rule
def take(pile: Pile, place: int) -> int:
    """Take the card at a place, counted from the bottom. The rest keep their order."""
    if place < 0 or place >= pile.size:
        raise IndexError("that card is not in the pile")
    card = pile.cards[place]
    if _is_small(pile):
        close_up(pile, place, pile.size - 1)
    else:
        _close_up_many(pile, place, pile.size - 1)
    pile.size -= 1
    pile.cards[pile.size] = 0
    return card


@rule
def _close_up_many(pile: Pile, place: int, top: int) -> None:
    for later in range(place, top):
        pile.cards[later] = pile.cards[later + 1]


@inline_rule
def remove(pile: Pile, card: int) -> None:
    """Take out one copy of a card, which must be there."""
    take(pile, find(pile, card))


@inline_rule
def draw(pile: Pile) -> int:
    """Take the top card."""
    if pile.size < 1:
        raise IndexError("that card is not in the pile")
    pile.size -= 1
    card = pile.cards[pile.size]
    pile.cards[pile.size] = 0  # a card that has left must not stay readable
    return card


@inline_rule
def draw_bottom(pile: Pile) -> int:
    """Take the bottom card. Use it for optional draws, so that they do not shift the cards that come later."""
    return take(pile, 0)


@rule
def shuffle(pile: Pile, rng: Rng) -> None:
    """Put the cards in an order that is uniformly random."""
    for place in range(1, pile.size):
        other = below(rng, place + 1)
        pile.cards[place], pile.cards[other] = pile.cards[other], pile.cards[place]


@rule
def remove_all(pile: Pile, seen: Pile) -> None:
    """Take out one copy for each card of `seen`. In `imagine`, this leaves the cards that a seat has not seen."""
    for card in each(seen):
        remove(pile, card)


@rule
def deal_up_to(pile: Pile, size: int, source: Pile) -> None:
    """Draw from `source` until the pile holds `size` cards. In `imagine`, this fills a hidden pile."""
    while pile.size < size:
        add(pile, draw(source))
