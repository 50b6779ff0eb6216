"""Kuhn poker: three cards and at most one bet. An example of hidden cards, and of the event that rates them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import (
    NONE,
    Action,
    Array,
    Card,
    Components,
    Design,
    Game,
    Moves,
    Pile,
    Record,
    Result,
    Rng,
    Settings,
    World,
    allow,
    rule,
    say,
    setting,
)
from evenhand.kit.seeing import Cards, Fact, Shown

CARDS = (Card("J", "Loses every showdown."), Card("Q", "Beats J."), Card("K", "Wins every showdown."))
DECK_SIZE = len(CARDS)


class KuhnSettings(Settings):
    ante: int = setting(1, "Chips that each player puts in before the deal", ge=1, le=1000)
    bet: int = setting(1, "The size of a bet", ge=1, le=1000)


class Move(IntEnum):
    CHECK = 0
    BET = 1
    FOLD = 2
    CALL = 3


class Ending(IntEnum):
    SHOWDOWN = 0
    FOLD = 1


class Content(Record):
    ante: int
    bet: int
    cards: Annotated[Pile, DECK_SIZE]


class Table(Record):
    stakes: Annotated[Array[int], 2]
    turns: int
    folded: bool
    over: bool


class Seat(Record):
    card: int


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], 2]


class Deck(Record):
    cards: Annotated[Pile, DECK_SIZE]


@rule
def setup(game: State, content: Content, world: World) -> None:
    deck = kit.scratch(Deck)
    kit.shuffle_new_deck(deck.cards, content.cards, world)
    for seat in range(2):
        card = kit.draw(deck.cards)
        game.seats[seat].card = card
        game.table.stakes[seat] = content.ante
        kit.dealt(world, seat, card)
        say("{seat} is dealt {card}.", seat, card)


@rule
def to_move(game: State) -> int:
    return NONE if game.table.over else game.table.turns % 2


@rule
def legal(table: Table, mine: Seat, content: Content, seat: int, moves: Moves) -> None:
    if table.stakes[seat] < table.stakes[1 - seat]:  # facing a bet
        allow(moves, Move.FOLD)
        allow(moves, Move.CALL)
    else:
        allow(moves, Move.CHECK)
        allow(moves, Move.BET)


@rule
def apply(game: State, content: Content, world: World, seat: int, action: Action) -> None:
    table = game.table
    table.turns += 1
    if action.kind == Move.BET:
        table.stakes[seat] += content.bet
    elif action.kind == Move.CALL:
        table.stakes[seat] += content.bet
        table.over = True
    elif action.kind == Move.FOLD:
        table.folded = True
        table.over = True
    elif table.turns == 2:  # both have checked
        table.over = True


@rule
def finish(game: State, content: Content, world: World, result: Result) -> None:
    table = game.table
    if table.folded:
        result.cause = Ending.FOLD
        loser = (table.turns - 1) % 2  # the last to act
    else:
        result.cause = Ending.SHOWDOWN
        loser = 0 if game.seats[0].card < game.seats[1].card else 1
    result.scores[loser] = -table.stakes[loser]
    result.scores[1 - loser] = table.stakes[loser]
    for seat in range(2):
        kit.held(world, seat, game.seats[seat].card)


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)
    unseen = kit.scratch(Deck)
    kit.add_all(unseen.cards, content.cards)
    kit.remove(unseen.cards, mine.card)
    kit.shuffle(unseen.cards, rng)
    game.seats[seat].card = mine.card
    game.seats[1 - seat].card = kit.draw(unseen.cards)


def describe(action: Action, names: Sequence[str]) -> str:
    return f"{Move(action.kind).name.lower()}s"


def view(table: Table, mine: Seat, components: Components, seat: int) -> Iterator[Shown]:
    yield Cards("hand", [CARDS[mine.card].name], seat)
    yield Cards("hand", seat=1 - seat, unseen=1)
    for owner in range(2):
        yield Fact("stake", table.stakes[owner], owner)


def build(design: Design, players: int) -> Components:
    content = Content(ante=design.rules.ante, bet=design.rules.bet)
    for card in range(DECK_SIZE):
        kit.add(content.cards, card)
    return Components(content, CARDS)


def invariants(game: State, components: Components) -> Iterator[str]:
    table = game.table
    if game.seats[0].card == game.seats[1].card:
        yield "both seats hold the same card"
    if table.over and table.folded == (table.stakes[0] == table.stakes[1]):
        yield "a showdown has unequal stakes, or a fold has equal ones"


GAME = Game(
    version=1,
    players=range(2, 3),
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
    view=view,
    secret_moves={},
    secret_lines={"{seat} is dealt {card}.": "{seat} is dealt a card."},
    settings=KuhnSettings,
    actions={Move.CHECK: "check", Move.BET: "bet", Move.FOLD: "fold", Move.CALL: "call"},
    causes={Ending.SHOWDOWN: "Showdown", Ending.FOLD: "Fold"},
)
