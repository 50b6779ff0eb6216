from enum import IntEnum

from evenhand.kit import Features, rule, weigh


class Feature(IntEnum):
    SIZE = 0


@rule
def assess(table, mine, content, notes, seat, moves, scales):
    for move in range(moves.size):
        weigh(scales, move, Feature.SIZE, +moves.actions[move].target)


FEATURES = Features({Feature.SIZE: "The number picked"}, assess)
