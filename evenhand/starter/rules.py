"""On your turn, draw a card and play one: build it for its points, or raid a rival to knock theirs down.

After the last round, the most points win. Change a little at a time, and run `evenhand check` after each change.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated

from pydantic import Field

from evenhand import kit
from evenhand.kit import NONE, Action, Array, Moves, Pile, Record, Result, Rng, World, rule, say

MAX_PLAYERS, MAX_CARDS, MAX_DECK, MAX_HAND = 4, 200, 400, 12


class Settings(kit.Settings):
    """The [rules] of game.toml."""

    rounds: int = kit.setting(5, "Turns that each player takes", ge=1, le=50)
    hand_size: int = kit.setting(2, "Cards dealt to each player at the start", ge=0, le=MAX_HAND - 1)


class CardRow(kit.Row):
    """The columns of cards.csv, besides `name`. A blank cell takes the default."""

    copies: int = Field(1, ge=0, le=100)
    points: int = Field(0, ge=-100, le=100)
    raid: int = Field(0, ge=0, le=100)


class Move(IntEnum):
    BUILD = 0
    RAID = 1


class Content(Record):
    """What never changes during a game. A card is its row number in the sheet, from 0."""

    players: int
    rounds: int
    hand_size: int
    points: Annotated[Array[int], MAX_CARDS]
    raid: Annotated[Array[int], MAX_CARDS]
    deck: Annotated[Pile, MAX_DECK]


class Table(Record):
    """What everyone can see."""

    turn: int
    seat: int  # whose turn it is, from 0, or NONE once the game is over
    scores: Annotated[Array[int], MAX_PLAYERS]
    played: Annotated[Pile, MAX_DECK]


class Seat(Record):
    """What only its owner can see."""

    hand: Annotated[Pile, MAX_HAND]


class Hidden(Record):
    """What nobody can see."""

    deck: Annotated[Pile, MAX_DECK]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], MAX_PLAYERS]
    hidden: Hidden


@rule
def setup(game: State, content: Content, world: World) -> None:
    kit.shuffle_new_deck(game.hidden.deck, content.deck, world)
    for seat in range(content.players):
        for _ in range(content.hand_size):
            draw_card(game, world, seat)
    draw_card(game, world, 0)


@rule
def draw_card(game: State, world: World, seat: int) -> None:
    card = kit.draw(game.hidden.deck)
    kit.add(game.seats[seat].hand, card)
    kit.dealt(world, seat, card)  # the report rates each card by what being dealt it does for a player
    say("{seat} draws {card}.", seat, card)


@rule
def to_move(game: State) -> int:
    return game.table.seat


@rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    for card in kit.each(mine.hand):
        kit.allow(moves, Move.BUILD, card)
        for rival in range(content.players):
            if rival != seat and content.raid[card] > 0:
                kit.allow(moves, Move.RAID, card, rival)


@rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    hand = game.seats[seat].hand
    card = action.card
    for choice in kit.each(hand):
        kit.offered(world, choice)
    kit.chosen(world, card, table.turn // content.players + 1)
    kit.remove(hand, card)
    kit.add(table.played, card)
    if action.kind == Move.BUILD:
        table.scores[seat] += content.points[card]
    else:
        table.scores[action.target] = max(table.scores[action.target] - content.raid[card], 0)
    end_turn(game, content, world)


@rule
def end_turn(game: State, content: Content, world: World) -> None:
    table = game.table
    table.turn += 1
    table.seat = table.turn % content.players
    if table.seat == 0:
        for seat in range(content.players):
            kit.standing(world, seat, table.scores[seat])
        kit.checkpoint(world)
    if table.turn == content.rounds * content.players:
        table.seat = NONE
    else:
        draw_card(game, world, table.seat)


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    """Bots that look ahead also call this in mid-game, to see who is doing well."""
    for seat in range(content.players):
        result.scores[seat] = game.table.scores[seat]
        for card in kit.each(game.seats[seat].hand):
            kit.held(world, seat, card)


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    """Make up a whole state that fits what one seat can see, for bots that look ahead."""
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    unseen = game.hidden.deck
    kit.add_deck(unseen, content.deck)
    kit.remove_all(unseen, table.played)
    kit.remove_all(unseen, mine.hand)
    kit.shuffle(unseen, rng)
    for rival in range(content.players):
        kit.deal_up_to(game.seats[rival].hand, content.hand_size, unseen)


# The rest is ordinary Python.


def describe(action: Action, names: Sequence[str]) -> str:
    if action.kind == Move.BUILD:
        return f"builds {names[action.card]}"
    return f"raids seat {action.target + 1} with {names[action.card]}"


def build(design: kit.Design, players: int) -> kit.Components:
    """Turn the settings and the sheet into `Content`, or say what is wrong with them."""
    rules = design.rules
    sheet = design.sheets["cards"]
    size = sum(row.copies for row in sheet.rows)
    needed = players * (rules.hand_size + rules.rounds)
    if size < needed:
        raise kit.InputError(f"{sheet.source.where}: {players} players need {needed} cards, and there are {size}.")
    if len(sheet.rows) > MAX_CARDS or len(sheet.deck()) > MAX_DECK:
        raise kit.InputError(
            f"{sheet.source.where}: there are too many cards. Raise MAX_CARDS or MAX_DECK in rules.py."
        )
    content = Content(players=players, rounds=rules.rounds, hand_size=rules.hand_size)
    content.points = [row.points for row in sheet.rows]
    content.raid = [row.raid for row in sheet.rows]
    content.deck = sheet.deck()
    cards = []
    for row in sheet.rows:
        text = f"Builds {row.points}"
        if row.raid > 0:
            text += f", or raids {row.raid}"
        cards.append(kit.Card(row.name, text))
    return kit.Components(content, cards)


def invariants(game: State, components: kit.Components) -> Iterator[str]:
    """What must always be true. `evenhand check` asks after every move."""
    piles = [game.hidden.deck, game.table.played, *(seat.hand for seat in game.seats)]
    cards = sorted(card for pile in piles for card in kit.each(pile))
    if cards != sorted(card for card in kit.each(components.content.deck) if card != NONE):
        yield "a card has been lost or doubled"


GAME = kit.Game(
    players=range(2, MAX_PLAYERS + 1),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=describe,
    build=build,
    invariants=invariants,
    settings=Settings,
    sheets={"cards": CardRow},
    actions={Move.BUILD: "build", Move.RAID: "raid"},
)
