"""Two armies, each with its own deck of three blank cards. The Giants win three duels in four against the Mice.

Each seat draws one card and one hat. The Crown adds a point, too few to win by. Every card is played but the Dud.
"""

from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Board, Card, CardGroup, Game, Link, Piece, Rate, Record, Space, rule

ORDERS, HATS = CardGroup("Orders", "order", "drawing it", played=True), CardGroup("Hats", "hat", "wearing it")
CARDS = [Card(name, group=ORDERS) for name in ("Squeak", "Nibble", "Dud", "Stomp", "Roar", "Loom")]
CARDS += [Card("Cap", group=HATS), Card("Crown", group=HATS)]
DUD, CAP = 2, 6
BOARD = Board([Space("Hill", 0, 0, "grass"), Space("<Dale>", 1, 0)], [Link(0, 1, "A")], legend={"grass": "#cfe8c9"})


class Counter(IntEnum):
    SHOTS = 0
    HITS = 1


class Breakdown(IntEnum):
    VISITS = 0
    NAPS = 1


ACCURACY = Rate("Shots that hit", Counter.HITS, Counter.SHOTS, share=True)


class Table(Record):
    armies: Annotated[Array[int], 2]
    hats: Annotated[Array[int], 2]


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 2]


@rule
def setup(game, content, world):
    for place in range(2):
        seat, army, drawn = (place + world.leg) % 2, kit.below(world.deck, 2), kit.below(world.deck, 3)
        game.table.armies[seat], game.table.hats[seat] = army, kit.below(world.deck, 2)
        kit.plays_as(world, seat, army)
        kit.dealt(world, seat, CAP + game.table.hats[seat])
        for card in range(3):
            if card != drawn:
                kit.passed_over(world, seat, 3 * army + card)
        card = 3 * army + drawn
        kit.dealt(world, seat, card)
        kit.offered(world, card)
        if card != DUD:
            kit.chosen(world, card, 1)
    kit.say("The armies meet.")
    kit.show_board()


@rule
def to_move(game):
    return NONE


@rule
def legal(table, mine, content, seat, moves):
    kit.allow(moves, 0)


@rule
def apply(game, content, world, seat, action):
    """Nobody ever moves."""


@rule
def finish(game, content, world, result):
    first_wins = kit.below(world.dice, 4) < 2 + game.table.armies[0] - game.table.armies[1]
    for seat in range(2):
        result.scores[seat] = 2 * (first_wins == (seat == 0)) + game.table.hats[seat]
    for _ in range(kit.below(world.dice, 4)):
        kit.count(world, Counter.SHOTS)
        kit.count(world, Counter.HITS, kit.roll(world.dice, 5) == 1)
    kit.count_at(world, Breakdown.VISITS, 0, 4)
    kit.count_at(world, Breakdown.VISITS, 1, 2)
    kit.count_at(world, Breakdown.NAPS, 0)
    result.length = 6


@rule
def imagine(table, mine, content, seat, rng, game):
    kit.copy_into(game.table, table)


def build(design, players):
    rows = {Breakdown.NAPS: ["Hill", "<Dale>"]}
    return kit.Components(Record(), CARDS, rows, board=BOARD, sides=["Mice", "Giants"], seconds_per_unit=30)


GAME = Game(
    players=range(2, 3),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=lambda action, names: "waits",
    build=build,
    pieces=lambda game, components: [Piece(0, "A", 0, "first army"), Piece(0, "B", 1)],
    counters={Counter.SHOTS: "Shots", Counter.HITS: "Hits"},
    breakdowns={Breakdown.VISITS: "Visits", Breakdown.NAPS: "Naps"},
    rates=[ACCURACY, Rate("Naps a visit", Breakdown.NAPS, Breakdown.VISITS)],
    headlines=[ACCURACY, Counter.SHOTS],
    heat_maps=[Breakdown.VISITS],
    flag_unused=[Breakdown.NAPS],
    legs=2,
    too_few="A duel takes two.",
)
