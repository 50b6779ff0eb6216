"""`scored(world, card, points)` tells reports what one copy of a card scored."""

from simulator.kit.events import scored

__all__ = ["scored"]
