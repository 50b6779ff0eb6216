from evenhand.kit import bot


@bot
def choose(view):
    return 1 if view.table.turn_total >= 15 else 0
