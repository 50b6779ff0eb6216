"""Imagining the cards that a seat cannot see."""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Pile, Record, Rng, Short, each, inline_rule, rule

from .records import MAX_ASSASSINS, MAX_ASSETS, MAX_NEWS, Content, Kind, Seat, State, Table


class Seen(Record):
    """How many copies of each card the seat can place."""

    copies: Annotated[Array[Short], MAX_ASSETS + MAX_ASSASSINS]


class Aside(Record):
    news: Annotated[Pile, MAX_NEWS]


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    seen = kit.scratch(Seen)
    unseen = game.hidden.deck
    news = kit.scratch(Aside).news
    imagine_assets(game, content, seat, seen, rng)
    note_all(seen, table.discards)
    note(seen, table.news_on_top)
    for other in range(content.players):
        if other != seat:
            kit.add_all(game.seats[other].hand, table.places[other].shown)
            game.seats[other].bench = table.attack.fatality if other == table.active else NONE
        note_belongings(seen, game, other)
    for card in each(content.assassins):
        if not cross_off(seen, card):
            if content.cards[card].kind == Kind.NEWS:
                kit.add(news, card)
            else:
                kit.add(unseen, card)
    if table.attack.benched and game.seats[table.active].bench == NONE:
        game.seats[table.active].bench = draw_a_fatality(unseen, content, rng)
    for other in range(content.players):
        while game.seats[other].hand.size < table.places[other].hand_size:
            kit.add(game.seats[other].hand, draw_any(unseen, rng))
    if table.deck_size:  # everyone can see whether the top card is Breaking News
        top = draw_any(unseen, rng) if table.news_on_top == NONE else table.news_on_top
        kit.add_all(unseen, news)
        kit.shuffle(unseen, rng)
        kit.add(unseen, top)


@inline_rule
def note(seen: Seen, card: int) -> None:
    if card != NONE:
        seen.copies[card] += 1


@rule
def note_all(seen: Seen, pile: Pile) -> None:
    for card in each(pile):
        seen.copies[card] += 1


@rule
def note_belongings(seen: Seen, game: State, seat: int) -> None:
    place = game.table.places[seat]
    note_all(seen, game.seats[seat].hand)
    note(seen, game.seats[seat].bench)
    for base in range(place.bases):
        note(seen, place.frontline[base].card)
        note_all(seen, place.frontline[base].stored)


@inline_rule
def cross_off(seen: Seen, card: int) -> bool:
    """Whether this copy of a card is one that has been seen."""
    seen.copies[card] -= 1
    return seen.copies[card] >= 0


@rule
def pull(pile: Pile, place: int) -> int:
    """Take a card from a pile whose order does not matter."""
    card, pile.cards[place] = pile.cards[place], pile.cards[pile.size - 1]
    kit.draw(pile)
    return card


@inline_rule
def draw_any(pile: Pile, rng: Rng) -> int:
    return pull(pile, kit.below(rng, pile.size))


@rule
def draw_a_fatality(pile: Pile, content: Content, rng: Rng) -> int:
    fatalities = 0
    for card in each(pile):
        if content.cards[card].kind == Kind.FATALITY:
            fatalities += 1
    skip = kit.below(rng, fatalities)
    place = NONE
    while skip >= 0:
        place += 1
        if content.cards[pile.cards[place]].kind == Kind.FATALITY:
            skip -= 1
    return pull(pile, place)


@rule
def imagine_assets(game: State, content: Content, seat: int, seen: Seen, rng: Rng) -> None:
    table = game.table
    unseen = game.hidden.asset_deck
    note_all(seen, table.decommissioned)
    for other in range(content.players):
        place = table.places[other]
        roster = game.hidden.rosters[other]
        for slot in range(place.slots):
            roster.cards[slot] = game.seats[seat].roster.cards[slot] if other == seat else place.assets[slot].card
            if place.assets[slot].alive:
                note(seen, roster.cards[slot])
    for card in each(content.assets):
        if not cross_off(seen, card):
            kit.add(unseen, card)
    kit.shuffle(unseen, rng)
    for other in range(content.players):
        place = table.places[other]
        roster = game.hidden.rosters[other]
        for slot in range(place.slots):
            if roster.cards[slot] == NONE:
                roster.cards[slot] = kit.draw(unseen)
            known = roster.cards[slot] if content.rules.see_own_assets else place.assets[slot].card
            game.seats[other].roster.cards[slot] = known
