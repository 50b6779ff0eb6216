"""Everything needed to write a game's rules, and its bots' features."""

from simulator import kit as _kit
from simulator.board import Board, Link, Piece, Space
from simulator.design import Design, Row, Settings, Tick, setting
from simulator.errors import InputError
from simulator.game import Card, CardGroup, Components, Game, Rate
from simulator.kit import *  # noqa: F403
from strategies.weighing import Features, Scales, cares, weigh

__all__ = ["Board", "Card", "CardGroup", "Components", "Design", "Features", "Game", "InputError", "Link", "Piece"]
__all__ += ["Rate", "Row", "Scales", "Settings", "Space", "Tick", "cares", "setting", "weigh"]
__all__ += _kit.__all__
