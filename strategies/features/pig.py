"""What Pig bots notice."""

from enum import IntEnum

from evenhand.kit import Features, Moves, Record, Scales, rule, weigh
from simulator.games.pig import Content, Move, Table

NEAR = 0.75  # the share of the goal from which one good turn can win


class Feature(IntEnum):
    BANK = 0
    ROLL = 1
    CATCH_UP = 2
    SPRINT = 3
    CHASE = 4


@rule
def assess(
    table: Table, mine: Record, content: Content, notes: Record, seat: int, moves: Moves, scales: Scales
) -> None:
    ours, theirs = table.scores[seat], table.scores[1 - seat]
    for move in range(moves.size):
        if moves.actions[move].kind == Move.HOLD:
            weigh(scales, move, Feature.BANK, table.turn_total)
        else:
            weigh(scales, move, Feature.ROLL, 1)
            weigh(scales, move, Feature.CATCH_UP, theirs - ours)
            weigh(scales, move, Feature.SPRINT, ours > NEAR * content.goal)
            weigh(scales, move, Feature.CHASE, theirs > NEAR * content.goal)


FEATURES = Features(
    {
        Feature.BANK: "Points banked by holding",
        Feature.ROLL: "1 for rolling",
        Feature.CATCH_UP: "For rolling, how far behind the bot is",
        Feature.SPRINT: "For rolling, 1 once the bot is near the goal",
        Feature.CHASE: "For rolling, 1 once its rival is near the goal",
    },
    assess,
)
