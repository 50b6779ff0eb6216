"""Shuffling a new deck so that variants and card experiments see deals that are as alike as they can be."""

from simulator.kit.chance import below, mix
from simulator.kit.events import World
from simulator.kit.piles import NONE, Pile, add, contains, copies, take
from simulator.kit.rules import inline_rule, rule

_BOTTOM_SHARE = 6  # one card in this many is set aside for optional draws
_RECIPROCAL = 2**20 // _BOTTOM_SHARE + 1  # multiplying by it is quicker than dividing, and exact for any pile


@inline_rule
def _depth(order: int, size: int) -> int:
    """Where the shuffle's card number `order` lies: near the top or, now and then, near the bottom.

    So the last card, which adding or cutting one disturbs, is the least likely to be drawn from either end.
    """
    at_bottom = order * _RECIPROCAL >> 20
    return at_bottom if order - at_bottom * _BOTTOM_SHARE == _BOTTOM_SHARE - 1 else size - 1 - order + at_bottom


@inline_rule
def shuffle_new_deck(deck: Pile, slots: Pile, world: World, owner: int = NONE) -> None:
    """Fill an empty deck with the cards of `slots`, in uniformly random order. `Sheet.deck` gives the slots.

    A slot added at the end displaces just one card, and a slot that holds `NONE` is filled by just one. Give
    the `owner` of a deck that only one seat draws from.
    """
    size = deck.size = slots.size
    gaps = 0
    for order in range(size):
        other = _depth(below(world.deck, order + 1), size)
        deck.cards[_depth(order, size)] = deck.cards[other]
        deck.cards[other] = slots.cards[order]
        gaps += slots.cards[order] == NONE
    if gaps:
        _fill_gaps(deck, gaps)
    if world.swap.wanted and (owner == NONE or owner == world.swap.seat):
        _swap_in_gift(deck, world)


@rule
def _fill_gaps(deck: Pile, gaps: int) -> None:
    order = 0
    while gaps:
        if deck.cards[_depth(order, deck.size)] == NONE:
            last = take(deck, _depth(deck.size - 1, deck.size))
            gaps -= 1
            if order < deck.size:
                deck.cards[_depth(order, deck.size)] = last
        else:
            order += 1


@rule
def try_another_swap(world: World, seat: int, card: int) -> bool:
    """After a setup, whether to deal again so that the seat gets the card. Each card that it would have been dealt is
    tried in turn, and each copy of it, since only the rules know which part of which deck goes where."""
    swap, hand = world.swap, world.seats[seat].dealt
    if not swap.wanted:
        swap.seat, swap.card, swap.place, swap.copy = seat, card, 0, 0
    elif swap.done:
        swap.copy += 1
    else:
        swap.place, swap.copy = swap.place + 1, 0
    swap.given = contains(hand, card)
    swap.wanted = not swap.given and (swap.done or swap.place < hand.size)
    if swap.wanted and not swap.done:  # so this was the usual deal
        swap.instead_of = hand.cards[swap.place]
    swap.done = False
    return swap.wanted


@rule
def _swap_in_gift(deck: Pile, world: World) -> None:
    swap = world.swap
    if swap.copy < copies(deck, swap.instead_of) and copies(deck, swap.card):
        gift = _place_of(deck, swap.card, (mix(world.deck.key, -1) & 0xFFFFFFFF) % copies(deck, swap.card))
        deck.cards[_place_of(deck, swap.instead_of, swap.copy)] = swap.card
        deck.cards[gift] = swap.instead_of
        swap.done = True


@rule
def _place_of(deck: Pile, card: int, copy: int) -> int:
    for place in range(deck.size):
        copy -= deck.cards[place] == card
        if copy < 0:
            return place
    return NONE


@rule
def add_deck(pile: Pile, slots: Pile) -> None:
    """Add every card of a deck's `slots`, leaving out the gaps. In `imagine`, start the unseen cards with this."""
    for slot in range(slots.size):
        if slots.cards[slot] != NONE:
            add(pile, slots.cards[slot])
