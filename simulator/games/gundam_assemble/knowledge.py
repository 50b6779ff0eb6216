"""Imagining what a seat cannot see: the rival's cards, the order of both decks, and the face-down upgrades."""

from evenhand import kit
from evenhand.kit import NONE, Pile, Rng, rule
from evenhand.kit.sets import members

from .printed import Content, Squad
from .records import UNITS, UPGRADE_KINDS, Seat, State, Table, Token
from .squads import Stock, fits, list_card


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    deck = game.hidden.decks[seat]
    kit.add_all(deck, mine.cards)
    kit.remove_all(deck, mine.hand)
    kit.remove_all(deck, table.sides[seat].played)
    kit.shuffle(deck, rng)
    _imagine_rival(game, mine, content, 1 - seat, rng)
    _imagine_upgrades(game, content, rng)


@rule
def _imagine_rival(game: State, mine: Seat, content: Content, seat: int, rng: Rng) -> None:
    side = game.table.sides[seat]
    rival = game.seats[seat]
    deck = game.hidden.decks[seat]
    unseen = kit.scratch(Stock)
    _possible_cards(unseen.names, game.table, mine, content, seat)
    kit.remove_all(unseen.names, side.played)
    kit.shuffle(unseen.names, rng)
    kit.deal_up_to(rival.hand, side.hand_size, unseen.names)
    kit.deal_up_to(deck, side.deck_size, unseen.names)
    for pile in (side.played, rival.hand, deck):
        for card in kit.each(pile):
            list_card(rival.cards, card)


@rule
def _possible_cards(cards: Pile, table: Table, mine: Seat, content: Content, seat: int) -> None:
    """A named squad's deck list is open, and so is a mirror match's. Any other could hold whatever is legal."""
    named = table.sides[seat].squad
    if content.rules.mirror:
        kit.add_all(cards, mine.cards)
    elif named != NONE and content.squads[named].cards.size:
        kit.add_all(cards, content.squads[named].cards)
    else:
        squad = kit.scratch(Squad)
        for unit in members(table.sides[seat].pieces & UNITS):
            kit.add(squad.units, table.pieces[unit].name)
        for card in kit.each(content.tactics):
            if card != NONE and fits(content, squad.units, card):
                kit.add(cards, card)


@rule
def _imagine_upgrades(game: State, content: Content, rng: Rng) -> None:
    unseen = kit.scratch(Stock)
    for kind in range(UPGRADE_KINDS):
        for _ in range(content.upgrades.size // UPGRADE_KINDS - game.table.upgrades_found[kind]):
            kit.add(unseen.names, kind)
    kit.shuffle(unseen.names, rng)
    for place in kit.each(content.map.pickups):
        if game.table.tokens[place] == Token.UPGRADE:
            game.hidden.upgrades[place] = kit.draw(unseen.names)
