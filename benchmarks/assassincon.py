"""Five-player AssassinCon: python -m benchmarks.assassincon"""

from functools import partial

from benchmarks.beside_reference import main
from tests.reference.assassincon import Board, play_at_random
from tests.support import ROOT

PLAYERS = 5

if __name__ == "__main__":
    board = Board(ROOT / "configs" / "assassincon" / "board.csv")
    main(__doc__, "assassincon", PLAYERS, partial(play_at_random, board, PLAYERS))
