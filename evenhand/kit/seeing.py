"""What a game needs for its `view` and `secret_lines`, which say what a person who plays it sees and hears.

`named(pile, components)` lists a pile's cards by name. `SHOW_BOARD` is the text that `show_board` says.
"""

from simulator.interface.game import named
from simulator.interface.seeing import Cards, Fact, Said, Shown
from simulator.kit.events import SHOW_BOARD

__all__ = ["SHOW_BOARD", "Cards", "Fact", "Said", "Shown", "named"]
