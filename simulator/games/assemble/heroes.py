"""How Heroes move: off the deck, into a team, and out of it again."""

from evenhand.kit import (
    Moves,
    World,
    add,
    add_all,
    allow,
    contains,
    copies,
    draw,
    draw_bottom,
    each,
    empty,
    remove,
    rule,
    say,
    shuffle,
)

from .records import Content, Seat, State, Table
from .teams import join, leave


@rule
def draw_hero(game: State, world: World, optional: bool) -> int:
    """Optional draws come off the bottom, so that one player's choice does not shift everyone's later cards."""
    deck = game.hidden.deck
    if deck.size == 0:  # a deck this small was accepted only because the rules reshuffle
        say("The discards are shuffled into a new deck.")
        add_all(deck, game.table.discards)
        empty(game.table.discards)
        shuffle(deck, world.deck)
        game.table.reshuffled = True
    return draw_bottom(deck) if optional else draw(deck)


@rule
def gain(game: State, content: Content, seat: int, hero: int, recruited: bool, seen: bool) -> None:
    """Add a Hero to a team. A recruited Public Identity stays face up."""
    rules = content.rules
    mine = game.seats[seat]
    place = game.table.places[seat]
    known = True
    if content.heroes[hero].public and (recruited or rules.public_when_drawn):
        add(place.face_up, hero)
        say("{card} stays face up.", seat, hero)
    elif recruited and not rules.offer_recruits:
        add(place.locked, hero)
    else:
        add(mine.hand, hero)
        place.hand_size += 1
        known = seen and rules.remember_picks
    join(mine.team, content, hero)
    if known:
        join(game.table.known.seats[seat], content, hero)


@rule
def give_up(game: State, content: Content, seat: int, hero: int) -> None:
    """Take a Hero out of a team, in everyone's sight."""
    mine = game.seats[seat]
    place = game.table.places[seat]
    known = game.table.known.seats[seat]
    if contains(mine.hand, hero):
        remove(mine.hand, hero)
        place.hand_size -= 1
    elif contains(place.face_up, hero):
        remove(place.face_up, hero)
    else:
        remove(place.locked, hero)
    leave(mine.team, content, hero)
    if copies(known.faces, hero) > copies(place.face_up, hero) + copies(place.locked, hero):
        leave(known, content, hero)


@rule
def allow_free_heroes(table: Table, mine: Seat, content: Content, seat: int, moves: Moves, kind: int) -> None:
    """The Heroes that a player may offer or discard: those in hand or, failing that, any."""
    for hero in each(mine.hand):
        allow(moves, kind, hero)
    if content.rules.offer_public:
        for hero in each(table.places[seat].face_up):
            allow(moves, kind, hero)
    if moves.size == 0:
        for hero in each(mine.team.faces):
            allow(moves, kind, hero)
