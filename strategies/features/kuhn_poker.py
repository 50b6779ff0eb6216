"""What Kuhn poker bots notice."""

from enum import IntEnum

from evenhand.kit import Features, Moves, Record, Scales, rule, weigh
from simulator.games.kuhn_poker import DECK_SIZE, Content, Move, Seat, Table


class Feature(IntEnum):
    STRENGTH = 0
    BET = 1
    CALL = 2


@rule
def assess(table: Table, mine: Seat, content: Content, notes: Record, seat: int, moves: Moves, scales: Scales) -> None:
    edge = 2 * mine.card / (DECK_SIZE - 1) - 1
    for move in range(moves.size):
        kind = moves.actions[move].kind
        if kind == Move.BET or kind == Move.CALL:
            weigh(scales, move, Feature.STRENGTH, edge)
            weigh(scales, move, Feature.BET if kind == Move.BET else Feature.CALL, 1)


FEATURES = Features(
    {
        Feature.STRENGTH: "For betting or calling, the card's edge at a showdown: -1 for J, 0 for Q, 1 for K",
        Feature.BET: "1 for betting",
        Feature.CALL: "1 for calling",
    },
    assess,
)
