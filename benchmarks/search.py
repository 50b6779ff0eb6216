"""One search bot among heuristic ones, in each main game: python -m benchmarks.search"""

import argparse
import tempfile

import evenhand

MATCHES = {  # players, budget and games
    "assemble": (4, 200, 800),
    "assassincon": (5, 1000, 400),
    "assassins-and-assets": (4, 100, 600),
    "gundam-assemble": (2, 50, 300),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(MATCHES))
    print("| Game | Players | Bot | Games | Wins in 100 | Fair |")
    for game in parser.parse_args().games:
        players, budget, games = MATCHES[game]
        with tempfile.TemporaryDirectory() as folder:
            bots = [f"search:{budget}", "heuristic"]
            run = evenhand.run(game, players=players, games=games, strategies=bots, out=folder, write_report=False)
            wins, low, high = (100 * share for share in run.strategies()["win_share", "low", "high"].row(0))
        found = f"{wins:.1f} ({low:.1f} to {high:.1f})"
        print(f"| `{game}` | {players} | `{bots[0]}` | {games:,} | {found} | {100 / players:.0f} |", flush=True)


if __name__ == "__main__":
    main()
