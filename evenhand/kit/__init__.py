"""Everything needed to write a game's rules, and its bots' features."""

from simulator import kit as _kit
from simulator.engine.views import Views
from simulator.errors import InputError
from simulator.interface.board import Board, Link, Piece, Space
from simulator.interface.design import Design, Row, Settings, Tick, setting
from simulator.interface.game import Card, CardGroup, Components, Game, Rate
from simulator.kit import *  # noqa: F403
from strategies.scripted.calling import View, batch_bot, bot
from strategies.weighing import Features, Scales, cares, weigh

__all__ = ["Board", "Card", "CardGroup", "Components", "Design", "Features", "Game", "InputError", "Link", "Piece"]
__all__ += ["Rate", "Row", "Scales", "Settings", "Space", "Tick", "View", "Views"]
__all__ += ["batch_bot", "bot", "cares", "setting", "weigh"]
__all__ += _kit.__all__
