from evenhand.kit import rule

BONUS = 0


@rule
def worth(pick):
    return pick * 1
