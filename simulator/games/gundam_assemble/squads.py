"""Legal squads and Tactics decks, drawn at random."""

from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Pile, Record, World, rule

from .printed import Content, Squad
from .records import MAX_NAMES, SIDES

_NOBODY = SIDES  # the owner of a shuffle that card experiments must leave alone


class Stock(Record):
    names: Annotated[Pile, MAX_NAMES]


@rule
def choose_units(units: Pile, content: Content, world: World, seat: int) -> None:
    """Draw units one by one. A Mass Produced unit can come up again, as likely as any other."""
    pool, again = kit.scratch(Stock), kit.scratch(Squad)
    kit.shuffle_new_deck(pool.names, content.units, world, seat)
    for _ in range(content.rules.squad_size):
        pick = kit.below(world.deck, again.units.size + pool.names.size)
        name = again.units.cards[pick] if pick < again.units.size else kit.draw(pool.names)
        if content.profiles[name].mass_produced and not kit.contains(again.units, name):
            kit.add(again.units, name)
        kit.add(units, name)
        kit.dealt(world, seat, name)


@rule
def fits(content: Content, units: Pile, card: int) -> bool:
    """A Signature card needs the unit with its title, and a Faction card a unit with its trait."""
    power = content.powers[card]
    titled = power.signature == NONE
    aligned = power.faction == 0
    for name in kit.each(units):
        titled |= content.profiles[name].title == power.signature
        aligned |= content.profiles[name].traits & power.faction != 0
    return titled and aligned


@rule
def choose_cards(squad: Squad, content: Content, world: World) -> None:
    pool = kit.scratch(Stock)
    kit.shuffle_new_deck(pool.names, content.tactics, world, _NOBODY)
    while squad.cards.size < content.rules.deck_size:
        card = kit.draw(pool.names)
        if fits(content, squad.units, card):
            list_card(squad.cards, card)


@rule
def list_card(cards: Pile, card: int) -> None:
    """Add a card to a deck list, which is kept in the sheet's order so that it says nothing about a shuffle."""
    kit.add(cards, card)
    at = cards.size - 1
    while at and cards.cards[at - 1] > card:
        cards.cards[at] = cards.cards[at - 1]
        cards.cards[at - 1] = card
        at -= 1
