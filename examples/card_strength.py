"""The strongest and weakest cards, and those that bots misjudge. Usage: python card_strength.py RUN_FOLDER"""

import sys

import polars as pl

import evenhand

SHOWN = 5
run = evenhand.open_run(sys.argv[1])

for players in run.players:
    cards = run.cards().filter(players=players).drop_nulls("effect")
    # A card that bots pick far more keenly than its effect deserves may be a trap, or a blind spot of theirs.
    overrated = cards.drop_nulls("pick_rate").sort(pl.col("effect").rank() - pl.col("pick_rate").rank())
    for title, table in {"Strongest": cards, "Weakest": cards.reverse(), "Most overrated": overrated}.items():
        print(f"{title} at {players} players:")
        for card, effect, low, high in table.head(SHOWN).select("card", "effect", "low", "high").rows():
            print(f"  {card}: {100 * effect:+.1f} wins in 100 ({100 * low:+.1f} to {100 * high:+.1f})")
