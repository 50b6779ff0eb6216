"""Win rate by strategy, overall and from each seat. Usage: python win_rate.py RUN_FOLDER"""

import sys

import polars as pl

import evenhand

run = evenhand.open_run(sys.argv[1])

# Evenhand's own table has the intervals, which allow for games that share a deal.
for row in run.strategies().iter_rows(named=True):
    print("{players} players: {strategy} wins {win_share:.1%} ({low:.1%} to {high:.1%})".format(**row))

# For a cut of your own, start from one row a game.
for players in run.players:
    games = run.games(players).filter("finished")
    for seat in range(1, players + 1):
        shares = games.group_by(f"strategy_{seat}").agg(pl.mean(f"share_{seat}")).sort(f"strategy_{seat}")
        print(f"{players} players, seat {seat}:", ", ".join(f"{name} {share:.1%}" for name, share in shares.rows()))
