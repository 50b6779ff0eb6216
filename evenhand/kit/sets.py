"""Sets of the numbers 0 to 62, each held in one `Long`. Join two with `|`, and intersect them with `&`."""

from simulator.kit.sets import has, lowest, members, only, size

__all__ = ["has", "lowest", "members", "only", "size"]
