"""Five-player AssassinCon: python -m benchmarks.assassincon"""

import tomllib
from functools import partial

from benchmarks.beside_reference import main
from tests.reference.assassincon import Board, play_at_random
from tests.support import ROOT

PLAYERS = 5
FOLDER = ROOT / "configs" / "assassincon"

if __name__ == "__main__":
    board = Board(FOLDER / "board.csv")
    rules = tomllib.loads((FOLDER / "game.toml").read_text(encoding="utf-8"))["rules"]
    main(__doc__, "assassincon", PLAYERS, partial(play_at_random, board, PLAYERS, settings=rules))
