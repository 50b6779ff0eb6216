"""Hands and the Assassin deck: drawing, Breaking News, reshuffles and the hand limit."""

from evenhand import kit
from evenhand.kit import NONE, Pile, World, add, inline_rule, rule, say

from .records import Breakdown, Content, Counter, Kind, Place, State


@inline_rule
def first_copy(pile: Pile, place: int) -> bool:
    """Copies of a card make one legal move, not several."""
    return kit.find(pile, pile.cards[place]) == place


@rule
def hand_limit(place: Place, content: Content) -> int:
    limit = content.rules.hand_limit
    for base in range(place.bases):
        limit += content.cards[place.frontline[base].card].hand_bonus
    return limit


@inline_rule
def put_in_hand(game: State, seat: int, card: int) -> None:
    add(game.seats[seat].hand, card)
    game.table.places[seat].hand_size += 1


@rule
def receive(game: State, content: Content, world: World, seat: int, card: int) -> None:
    """A card that is new to the player reaches their hand."""
    put_in_hand(game, seat, card)
    kit.offered(world, card)
    kit.count_at(world, Breakdown.DRAWN, card - content.first_assassin)


@inline_rule
def take_secretly(game: State, seat: int, card: int) -> None:
    kit.remove(game.seats[seat].hand, card)
    game.table.places[seat].hand_size -= 1


@rule
def take_from_hand(game: State, seat: int, card: int) -> None:
    """A card leaves the hand in everyone's sight."""
    take_secretly(game, seat, card)
    shown = game.table.places[seat].shown
    if kit.contains(shown, card):
        kit.remove(shown, card)


@rule
def discard(game: State, seat: int, card: int) -> None:
    take_from_hand(game, seat, card)
    add(game.table.discards, card)


@rule
def look_at_deck(game: State, content: Content) -> None:
    """Everyone sees how thick the deck is, and Breaking News when it lies on top."""
    deck = game.hidden.deck
    game.table.deck_size = deck.size
    game.table.news_on_top = NONE
    if deck.size and content.cards[deck.cards[deck.size - 1]].kind == Kind.NEWS:
        game.table.news_on_top = deck.cards[deck.size - 1]


@rule
def reshuffle(game: State, content: Content, world: World) -> None:
    """Only once a turn, so that no run of draws and Breaking News can go on for ever."""
    table = game.table
    deck = game.hidden.deck
    if not content.rules.reshuffle or table.reshuffled_in == table.turn:
        return
    kit.add_all(deck, table.discards)
    kit.empty(table.discards)
    if not content.rules.news_returns:
        for place in range(deck.size, 0, -1):
            if content.cards[deck.cards[place - 1]].kind == Kind.NEWS:
                add(table.discards, kit.take(deck, place - 1))
    if deck.size:
        table.reshuffled_in = table.turn
        kit.shuffle(deck, world.deck)
        kit.count(world, Counter.RESHUFFLES)
        say("The discards are shuffled into a new deck of {number}.", number=deck.size)


@rule
def draw(game: State, content: Content, world: World, seat: int) -> int:
    """Draw a card, or `NONE` if there are none. Breaking News is discarded instead, for the caller to resolve."""
    deck = game.hidden.deck
    if deck.size == 0:
        reshuffle(game, content, world)
    if deck.size == 0:
        return NONE
    card = kit.draw(deck)
    look_at_deck(game, content)
    if content.cards[card].kind == Kind.NEWS:
        say("{seat} turns up Breaking News: {card}.", seat, card)
        add(game.table.discards, card)
        kit.count(world, Counter.NEWS)
    else:
        say("{seat} draws {card}.", seat, card)
        receive(game, content, world, seat, card)
    return card
