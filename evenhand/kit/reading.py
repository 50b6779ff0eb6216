"""For a game's `build`: reading the cells and settings that a designer typed, and saying what is wrong with them."""

from simulator.errors import Problems
from simulator.interface.cells import Cells, is_blank
from simulator.interface.design import LISTED, Sheet
from simulator.interface.settings_record import from_settings
from simulator.names import closest, fold, unknown

__all__ = ["LISTED", "Cells", "Problems", "Sheet", "closest", "fold", "from_settings", "is_blank", "unknown"]
