"""A game with known answers. Each seat is dealt a card, makes one move, and scores a die and the card's points.

A card with a `trick` pays three times that for the move "trick", and costs that for any other: so it is worth nothing
to a random bot. With `duel`, the other three moves are rock, paper and scissors. A seat that rolls high survives, and
draws three more cards, which do nothing.
"""

from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Card, Components, Game, Pile, Record, Row, Settings, rule, setting

SIDES = 20


class Move(IntEnum):
    ROCK = 0
    PAPER = 1
    SCISSORS = 2
    TRICK = 3


class LabSettings(Settings):
    duel: int = setting(0, "Points for beating the next seat's move")
    head_start: int = setting(0, "Points for seat 1", ge=0, le=50)


class CardRow(Row):
    copies: int = 1
    points: int = 0
    trick: int = 0


class Content(Record):
    duel: int
    head_start: int
    players: int
    deck: Annotated[Pile, 64]
    points: Annotated[Array[int], 64]
    tricks: Annotated[Array[int], 64]


class Table(Record):
    turn: int
    left: int
    moves: Annotated[Array[int], 3]


class Seat(Record):
    card: int


class Hidden(Record):
    deck: Annotated[Pile, 64]


class State(Record):
    table: Table
    seats: Annotated[Array[Seat], 3]
    hidden: Hidden


@rule
def setup(game, content, world):
    kit.shuffle_new_deck(game.hidden.deck, content.deck, world)
    game.table.left = content.players
    for seat in range(content.players):
        game.seats[seat].card = kit.draw(game.hidden.deck)
        kit.dealt(world, seat, game.seats[seat].card)


@rule
def to_move(game):
    return game.table.turn if game.table.left else NONE


@rule
def legal(table, mine, content, seat, moves):
    for kind in range(3):
        kit.allow(moves, kind)
    kit.allow(moves, Move.TRICK, mine.card)


@rule
def apply(game, content, world, seat, action):
    game.table.moves[seat] = action.kind
    game.table.turn += 1
    game.table.left -= 1


@rule
def finish(game, content, world, result):
    for seat in range(content.players):
        card, move, die = game.seats[seat].card, game.table.moves[seat], kit.roll(world.dice, SIDES)
        rival = game.table.moves[(seat + 1) % content.players]
        score = die + content.points[card] + content.tricks[card] * (3 if move == Move.TRICK else -1)
        score += content.duel * (max(move, rival) < 3 and move == (rival + 1) % 3)
        result.scores[seat] = score + content.head_start * (seat == 0)
        kit.held(world, seat, card)
        for _ in range(3 * (die > SIDES // 2)):
            kit.held(world, seat, kit.draw(game.hidden.deck))


@rule
def imagine(table, mine, content, seat, rng, game):
    kit.copy_into(game.table, table)
    kit.add_all(game.hidden.deck, content.deck)
    kit.remove(game.hidden.deck, mine.card)
    kit.shuffle(game.hidden.deck, rng)
    for other in range(content.players):
        game.seats[other].card = mine.card if other == seat else kit.draw(game.hidden.deck)


def build(design, players):
    sheet, content = design.sheets["cards"], Content(**design.rules.model_dump(exclude={"max_moves"}), players=players)
    for slot in sheet.deck():
        kit.add(content.deck, slot)
    for number, row in enumerate(sheet.rows):
        content.points[number], content.tricks[number] = row.points, row.trick
    return Components(content, [Card(row.name) for row in sheet.rows])


GAME = Game(
    players=range(2, 4),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=lambda action, names: f"plays {Move(action.kind).name.lower()}",
    build=build,
    settings=LabSettings,
    sheets={"cards": CardRow},
    actions={move: f"play {move.name.lower()}" for move in Move},
)
