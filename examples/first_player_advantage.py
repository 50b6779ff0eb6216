"""The first player's edge, in wins and in points. Usage: python first_player_advantage.py RUN_FOLDER"""

import sys

import evenhand

run = evenhand.open_run(sys.argv[1])
seats = run.seats(frame="pandas")

for first in seats[seats.seat == 1].itertuples():
    edge, low, high = (100 * (share - first.fair) for share in (first.win_share, first.low, first.high))
    print(f"{first.players} players: going first adds {edge:+.1f} wins in 100 ({low:+.1f} to {high:+.1f})")

    games = run.games(first.players, frame="pandas").query("finished")
    others = games[[f"score_{seat}" for seat in range(2, first.players + 1)]].mean(axis="columns")
    print(f"  and {(games.score_1 - others).mean():+.2f} points. The verdict: {first.verdict}.")
