"""Each of three seats is dealt a card that does nothing, picks 0, 1 or 2, and scores that on top of 3, 3 and 1.

With `dice`, a die decides the scores instead. A coin picks who has the role of leader.
"""

from enum import IntEnum
from typing import Annotated

from helper import BONUS, worth

from evenhand import kit
from evenhand.kit import NONE, Array, Card, Components, Game, Pile, Record, Settings, rule, setting

CARDS = 43


class Role(IntEnum):
    LEADER = 0


class MadeUpSettings(Settings):
    dice: bool = setting(False, "A die decides the scores")
    leader_bonus: int = setting(0, "Points for the leader")


class Content(Record):
    dice: bool
    leader_bonus: int


class Table(Record):
    turn: int
    picks: Annotated[Array[int], 3]


class Hidden(Record):
    deck: Annotated[Pile, CARDS]


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 3]
    hidden: Hidden


@rule
def setup(game, content, world):
    for card in range(CARDS):
        kit.add(game.hidden.deck, card)
    kit.shuffle(game.hidden.deck, world.deck)
    for seat in range(3):
        kit.dealt(world, seat, kit.draw(game.hidden.deck))


@rule
def to_move(game):
    return game.table.turn if game.table.turn < 3 else NONE


@rule
def legal(table, mine, content, seat, moves):
    for pick in range(3):
        kit.allow(moves, 0, target=pick)


@rule
def apply(game, content, world, seat, action):
    game.table.picks[seat] = action.target
    game.table.turn += 1


@rule
def finish(game, content, world, result):
    for seat in range(3):
        start = 3 if seat < 2 else 1
        result.scores[seat] = kit.roll(world.dice, 6) if content.dice else start + worth(game.table.picks[seat]) + BONUS
    leader = kit.below(world.dice, 3)
    kit.role(world, leader, Role.LEADER)
    result.scores[leader] += content.leader_bonus


@rule
def imagine(table, mine, content, seat, rng, game):
    kit.copy_into(game.table, table)


def build(design, players):
    content = Content(dice=design.rules.dice, leader_bonus=design.rules.leader_bonus)
    return Components(content, [Card(f"Blank {number + 1}") for number in range(CARDS)])


GAME = Game(
    players=range(3, 4),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=lambda action, names: f"picks {action.target}",
    build=build,
    settings=MadeUpSettings,
    roles={Role.LEADER: "Leader"},
)
