"""A deck-builder for two: play an action, buy a card, draw five. It ends when Castles or any three piles run out."""

from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Pile, Record, rule

KINDS, MOST_CARDS, HAND = 16, 200, 5


class CardRow(kit.Row):
    supply: int = 0
    start: int = 0
    cost: int = 0
    coins: int = 0
    points: int = 0
    draws: int = 0
    plays: int = 0
    buys: int = 0


class Move(IntEnum):
    PLAY = 0
    BUY = 1
    PASS = 2


class Printed(Record):
    supply: int
    start: int
    cost: int
    coins: int
    points: int
    draws: int
    plays: int
    buys: int


class Content(Record):
    kinds: int
    dearest: int
    cards: Annotated[Array[Printed], KINDS]


class Table(Record):
    turn: int
    over: bool
    buying: bool
    plays: int
    buys: int
    coins: int
    supply: Annotated[Array[int], KINDS]
    points: Annotated[Array[int], 2]
    hand_sizes: Annotated[Array[int], 2]
    played: Annotated[Pile, MOST_CARDS]
    owned: Annotated[Array[Pile], 2, MOST_CARDS]
    discards: Annotated[Array[Pile], 2, MOST_CARDS]


class Seat(Record):
    hand: Annotated[Pile, MOST_CARDS]


class Hidden(Record):
    decks: Annotated[Array[Pile], 2, MOST_CARDS]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], 2]
    hidden: Hidden


@rule
def gain(table, content, seat, card):
    kit.add(table.owned[seat], card)
    kit.add(table.discards[seat], card)
    table.points[seat] += content.cards[card].points


@rule
def draw(game, world, seat, cards):
    deck, discards = game.hidden.decks[seat], game.table.discards[seat]
    for _ in range(cards):
        if deck.size == 0:
            kit.add_all(deck, discards)
            kit.empty(discards)
            kit.shuffle(deck, world.deck)
        if deck.size:
            kit.add(game.seats[seat].hand, kit.draw(deck))
    game.table.hand_sizes[seat] = game.seats[seat].hand.size


@rule
def is_action(content, card):
    return content.cards[card].draws + content.cards[card].plays + content.cards[card].buys > 0


@rule
def start_buying(game, content):
    table = game.table
    table.buying = True
    for card in kit.each(game.seats[table.turn % 2].hand):
        if not is_action(content, card):
            table.coins += content.cards[card].coins


@rule
def setup(game, content, world):
    for card in range(content.kinds):
        game.table.supply[card] = content.cards[card].supply
    for seat in range(2):
        for card in range(content.kinds):
            for _ in range(content.cards[card].start):
                gain(game.table, content, seat, card)
        draw(game, world, seat, HAND)
    game.table.plays = game.table.buys = 1


@rule
def to_move(game):
    return NONE if game.table.over else game.table.turn % 2


@rule
def legal(table, mine, content, seat, moves):
    for card in range(content.kinds):
        if table.buying and table.supply[card] and content.cards[card].cost <= table.coins:
            kit.allow(moves, Move.BUY, card)
        elif not table.buying and is_action(content, card) and kit.contains(mine.hand, card):
            kit.allow(moves, Move.PLAY, card)
    kit.allow(moves, Move.PASS)


@rule
def end_turn(game, content, world, seat):
    table = game.table
    kit.add_all(table.discards[seat], table.played)
    kit.add_all(table.discards[seat], game.seats[seat].hand)
    kit.empty(table.played)
    kit.empty(game.seats[seat].hand)
    draw(game, world, seat, HAND)
    gone = 0
    for card in range(content.kinds):
        gone += table.supply[card] == 0
    table.over = gone >= 3 or table.supply[content.dearest] == 0
    table.turn += 1
    table.buying = False
    table.plays = table.buys = 1
    table.coins = 0


@rule
def apply(game, content, world, seat, action):
    table = game.table
    if action.kind == Move.PLAY:
        printed = content.cards[action.card]
        kit.remove(game.seats[seat].hand, action.card)
        kit.add(table.played, action.card)
        draw(game, world, seat, printed.draws)
        table.plays += printed.plays - 1
        table.buys += printed.buys
        table.coins += printed.coins
    elif action.kind == Move.BUY:
        table.supply[action.card] -= 1
        table.coins -= content.cards[action.card].cost
        table.buys -= 1
        gain(table, content, seat, action.card)
    if table.buying and (action.kind == Move.PASS or table.buys == 0):
        end_turn(game, content, world, seat)
    elif not table.buying and (action.kind == Move.PASS or table.plays == 0):
        start_buying(game, content)


@rule
def finish(game, content, world, result):
    result.length = game.table.turn
    for seat in range(2):
        result.scores[seat] = game.table.points[seat]
    result.tiebreaks[1] = game.table.turn % 2  # having had fewer turns


@rule
def imagine(table, mine, content, seat, rng, game):
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    for owner in range(2):
        deck = game.hidden.decks[owner]
        kit.add_all(deck, table.owned[owner])
        kit.remove_all(deck, table.discards[owner])
        kit.remove_all(deck, game.seats[owner].hand)
        if owner == table.turn % 2:
            kit.remove_all(deck, table.played)
        kit.shuffle(deck, rng)
        kit.deal_up_to(game.seats[owner].hand, table.hand_sizes[owner], deck)


def describe(action, names):
    return "passes" if action.kind == Move.PASS else f"{Move(action.kind).name.lower()}s {names[action.card]}"


def build(design, players):
    rows = design.sheets["cards"].rows
    printed = [Printed(**row.model_dump(exclude={"name"})) for row in rows]
    dearest = max(range(len(rows)), key=lambda card: rows[card].cost)
    content = Content(kinds=len(rows), dearest=dearest, cards=printed)
    return kit.Components(content, [kit.Card(row.name) for row in rows])


GAME = kit.Game(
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
    sheets={"cards": CardRow},
    actions={Move.PLAY: "play", Move.BUY: "buy", Move.PASS: "pass"},
    length_unit="turns",
)
