"""Everything needed to write a game's rules, and its bots' features."""

from simulator import kit as _kit
from simulator.design import Design, Row, Settings, setting
from simulator.errors import InputError
from simulator.game import Card, Components, Game
from simulator.kit import *  # noqa: F403
from strategies.weighing import Features, Scales, cares, weigh

__all__ = ["Card", "Components", "Design", "Features", "Game", "InputError", "Row", "Scales", "Settings"]
__all__ += ["cares", "setting", "weigh"]
__all__ += _kit.__all__
