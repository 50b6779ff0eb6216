"""Adding what happened to a game's cards to the sums."""

from typing import Annotated, Any

import numpy as np

from simulator.engine.ratios import (
    WIN,
    Measure,
    add_deal,
    count_outcome,
    observe,
    observe_some,
    pair_number,
    size_of,
    slot,
)
from simulator.kit import Array, Long, Pile, Record, World, add, contains, each, inline_rule, rule, scratch
from simulator.kit.events import MAX_CARDS
from simulator.kit.sets import has, members, only

_WORD_BITS = 5
_WORD = 1 << _WORD_BITS


class _Cards(Record):
    """A set of them."""

    words: Annotated[Array[Long], MAX_CARDS // _WORD]


class _Hand(Record):
    cards: Annotated[Pile, 128]


@inline_rule
def _is_new(seen: _Cards, card: int) -> bool:
    """Add a card to a set, and say whether it was missing."""
    word, bit = card >> _WORD_BITS, card & _WORD - 1
    is_new = not has(seen.words[word], bit)
    seen.words[word] |= only(bit)
    return is_new


@inline_rule
def _are_new(seen: _Cards, pile: Pile, cards: int) -> bool:
    are_new = True
    for card in each(pile):
        are_new &= 0 <= card < cards and _is_new(seen, card)
    return are_new


@rule
def has_no_repeats(sums: Any, world: World) -> bool:
    """Whether no card was dealt twice in a game, or held twice, as in one with a standard pack."""
    cards = size_of(sums[0], Measure.DEALT)
    dealt, held = scratch(_Cards), scratch(_Cards)
    for seat in range(world.players):
        if not (_are_new(dealt, world.seats[seat].dealt, cards) and _are_new(held, world.seats[seat].held, cards)):
            return False
    return True


@rule
def count_cards(sums: Any, world: World, seat: int, outcomes: int) -> None:
    """As `observe_cards`, and far quicker, where the ledger `is_direct` and the game `has_no_repeats`."""
    events, starts, players = world.seats[seat], sums[0].starts, world.players
    all_held = outcomes + starts[Measure.HELD]
    all_dealt = outcomes + starts[Measure.DEALT]
    dealt_to_seat = outcomes + starts[Measure.DEALT_TO_SEAT] + seat
    all_pairs = outcomes + starts[Measure.PAIR]
    dealt, held, lower = scratch(_Cards), scratch(_Cards), scratch(_Hand)
    for card in each(events.held):
        _is_new(held, card)
        count_outcome(sums, all_held + card)
    for card in each(events.dealt):
        _is_new(dealt, card)
    for word in range(size_of(sums[0], Measure.DEALT) + _WORD - 1 >> _WORD_BITS):
        for bit in members(dealt.words[word]):
            card = word * _WORD + bit
            count_outcome(sums, all_dealt + card)
            count_outcome(sums, dealt_to_seat + card * players)
            add_deal(sums[1][np.uint32(starts[Measure.KEPT] + card)], has(held.words[word], bit), 1)
            pairs = all_pairs + pair_number(0, card)
            for other in each(lower.cards):
                count_outcome(sums, pairs + other)
            add(lower.cards, card)


@rule
def observe_cards(sums: Any, world: World, seat: int, share: int) -> None:
    """Those that a seat was dealt, and those that it held."""
    events = world.seats[seat]
    for place in range(events.dealt.size):
        card = events.dealt.cards[place]
        observe(sums, Measure.DEALT, card, share)
        observe(sums, Measure.DEALT_TO_SEAT, card * world.players + seat, share)
        observe(sums, Measure.KEPT, card, contains(events.held, card))
        for earlier in range(place):
            other = events.dealt.cards[earlier]
            if other != card:
                observe(sums, Measure.PAIR, pair_number(min(card, other), max(card, other)), share)
    seen = scratch(_Cards)
    for card in each(events.held):
        if not 0 <= card < MAX_CARDS or _is_new(seen, card):
            observe(sums, Measure.HELD, card, share)


@rule
def observe_draws(sums: Any, world: World, seat: int, share: int) -> None:
    """Any usual share would give the same mean, but one near the truth gives the least scatter."""
    draws = world.seats[seat].draws
    edge = share - WIN // max(world.contest.teams or world.players, 2)
    for place in range(draws.size):
        observe(sums, Measure.DRAWN, draws.cards[place], -edge if place & 1 else edge)


@inline_rule
def tally_picks(sums: Any, world: World) -> None:
    ledger, ratios, _, _ = sums
    for card in range(size_of(ledger, Measure.PICK)):
        picks = world.picks[card]
        times = picks.offered - picks.offered_before
        taken = min(picks.chosen - picks.chosen_before, times)
        picks.offered_before = picks.offered
        picks.chosen_before = picks.chosen
        if ledger.is_direct:  # adding nothing is quicker than a branch that the processor cannot predict
            add_deal(ratios[slot(ledger, Measure.PICK, card)], taken, times)
        elif times:
            observe_some(sums, Measure.PICK, card, taken, times)
