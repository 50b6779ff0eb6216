from enum import IntEnum

from evenhand.kit import Features, rule, weigh


class Feature(IntEnum):
    TRICK = 0
    ROCK = 1


@rule
def assess(table, mine, content, notes, seat, moves, scales):
    for move in range(moves.size):
        weigh(scales, move, Feature.TRICK, content.tricks[mine.card] * (moves.actions[move].kind == 3))
        weigh(scales, move, Feature.ROCK, moves.actions[move].kind == 0)


FEATURES = Features({Feature.TRICK: "What the trick pays", Feature.ROCK: "1 for rock"}, assess)
