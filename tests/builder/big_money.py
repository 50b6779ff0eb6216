"""Plain Big Money: the dearest of Castle, Crown and Florin that it can afford."""

from evenhand.kit import bot

FLORIN, CROWN, CASTLE = 1, 2, 5


@bot
def choose(view):
    for wanted in (CASTLE, CROWN, FLORIN):
        for place in range(view.moves.size):
            if view.moves.actions[place].card == wanted:
                return place
    return view.moves.size - 1
