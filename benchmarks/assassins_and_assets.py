"""Four-player Assassins & Assets: python -m benchmarks.assassins_and_assets"""

from functools import partial

from benchmarks.beside_reference import main
from tests.reference.assassins_and_assets import play_at_random, read_cards
from tests.support import ROOT

NAME, PLAYERS = "assassins-and-assets", 4

if __name__ == "__main__":
    main(__doc__, NAME, PLAYERS, partial(play_at_random, read_cards(ROOT / "configs" / NAME), PLAYERS))
