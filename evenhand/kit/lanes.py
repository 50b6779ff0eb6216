"""Eight whole numbers that are worked on at once, for scoring several versions of a hand in the time of one."""

from simulator.kit.lanes import (
    LANES,
    LaneArray,
    Lanes,
    add_row,
    best_lane,
    counting_from,
    greater,
    in_every_lane,
    lane,
    lanes_of,
    lesser,
    look_up,
    look_up_nearby,
    put,
    side_by_side,
)

__all__ = [
    "LANES", "LaneArray", "Lanes", "add_row", "best_lane", "counting_from", "greater", "in_every_lane", "lane",
    "lanes_of", "lesser", "look_up", "look_up_nearby", "put", "side_by_side",
]  # fmt: skip
