"""Imagining the cards that a seat cannot see."""

from simulator import kit
from simulator.games.assassins_and_assets.records import Content, Kind, Seat, State, Table
from simulator.kit import NONE, Pile, Rng, rule


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    imagine_assets(game, content, seat, rng)
    unseen = game.hidden.deck
    kit.add_all(unseen, content.assassins)
    kit.remove_all(unseen, table.discards)
    for other in range(content.players):
        if other != seat:
            kit.add_all(game.seats[other].hand, table.places[other].shown)
            game.seats[other].bench = table.attack.fatality if other == table.active else NONE
        remove_known(unseen, game, other)
    kit.shuffle(unseen, rng)
    if table.attack.benched and game.seats[table.active].bench == NONE:
        game.seats[table.active].bench = draw_next(unseen, content, Kind.FATALITY, True)
        kit.shuffle(unseen, rng)  # or the cards that were passed over would hold no Fatality
    for other in range(content.players):
        while game.seats[other].hand.size < table.places[other].hand_size:
            kit.add(game.seats[other].hand, draw_next(unseen, content, Kind.NEWS, False))
    imagine_deck(unseen, content, table.news_on_top, rng)


@rule
def remove_known(unseen: Pile, game: State, seat: int) -> None:
    place = game.table.places[seat]
    kit.remove_all(unseen, game.seats[seat].hand)
    if game.seats[seat].bench != NONE:
        kit.remove(unseen, game.seats[seat].bench)
    for base in range(place.bases):
        kit.remove(unseen, place.frontline[base].card)
        kit.remove_all(unseen, place.frontline[base].stored)


@rule
def draw_next(unseen: Pile, content: Content, kind: int, wanted: bool) -> int:
    """The highest card that is of a kind, or that is not."""
    at = unseen.size - 1
    while (content.cards[unseen.cards[at]].kind == kind) != wanted:
        at -= 1
    return kit.take(unseen, at)


@rule
def imagine_deck(deck: Pile, content: Content, top: int, rng: Rng) -> None:
    """Everyone can see whether the top card is Breaking News."""
    if deck.size == 0:
        return
    if top == NONE:
        top = draw_next(deck, content, Kind.NEWS, False)
    else:
        kit.remove(deck, top)
    kit.shuffle(deck, rng)
    kit.add(deck, top)


@rule
def imagine_assets(game: State, content: Content, seat: int, rng: Rng) -> None:
    table, unseen = game.table, game.hidden.asset_deck
    kit.add_all(unseen, content.assets)
    kit.remove_all(unseen, table.decommissioned)
    for other in range(content.players):
        place, roster = table.places[other], game.hidden.rosters[other]
        for slot in range(place.slots):
            roster.cards[slot] = game.seats[seat].roster.cards[slot] if other == seat else place.assets[slot].card
            if place.assets[slot].alive and roster.cards[slot] != NONE:
                kit.remove(unseen, roster.cards[slot])
    kit.shuffle(unseen, rng)
    for other in range(content.players):
        place, roster = table.places[other], game.hidden.rosters[other]
        for slot in range(place.slots):
            if roster.cards[slot] == NONE:
                roster.cards[slot] = kit.draw(unseen)
            known = roster.cards[slot] if content.rules.see_own_assets else place.assets[slot].card
            game.seats[other].roster.cards[slot] = known
