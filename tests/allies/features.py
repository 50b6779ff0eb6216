from enum import IntEnum

from evenhand.kit import Features, rule, weigh


class Feature(IntEnum):
    EFFORT = 0
    SPITE = 1


@rule
def assess(table, mine, content, notes, seat, moves, scales):
    for move in range(moves.size):
        weigh(scales, move, Feature.EFFORT, moves.actions[move].kind == 1)
        weigh(scales, move, Feature.SPITE, moves.actions[move].kind == 2)


FEATURES = Features({Feature.EFFORT: "1 for working", Feature.SPITE: "1 for hindering"}, assess)
