"""What tic-tac-toe bots notice."""

from enum import IntEnum

from evenhand.kit import Features, Moves, Record, Scales, rule, weigh
from evenhand.kit.sets import has, only
from simulator.games.tic_tac_toe import LINES, Table, has_line


class Feature(IntEnum):
    WIN = 0
    BLOCK = 1
    OPEN_LINES = 2


@rule
def assess(table: Table, mine: Record, content: Record, notes: Record, seat: int, moves: Moves, scales: Scales) -> None:
    ours, theirs = table.marks[seat], table.marks[1 - seat]
    for move in range(moves.size):
        square = moves.actions[move].target
        weigh(scales, move, Feature.WIN, has_line(ours | only(square)))
        weigh(scales, move, Feature.BLOCK, has_line(theirs | only(square)))
        for line in LINES:
            spoilt = has(theirs, line[0]) or has(theirs, line[1]) or has(theirs, line[2])
            if square in line and not spoilt:
                weigh(scales, move, Feature.OPEN_LINES, 1)


FEATURES = Features(
    {
        Feature.WIN: "1 if the move makes three in a row",
        Feature.BLOCK: "1 if the move stops the opponent's three in a row",
        Feature.OPEN_LINES: "Lines through the square that the opponent has not spoilt",
    },
    assess,
)
