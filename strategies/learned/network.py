"""The network: one hidden layer, and a row of weights for each input that it has ever met.

The hidden layer is the sum of the position's rows, cut off at zero. A move's score is that layer times the sum of the
move's rows. Rows are found by their keys, in a hash table that all the networks at a table share.
"""

from typing import Annotated

from simulator.kit import Array, Index, Long, Record, Rng, below, inline_rule, rule, scratch
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sights import MAX_INPUTS, Sight, key_of
from simulator.kit.vectors import Single, add_scaled, dot, keep_where_positive

WIDTH = 32
MAX_ROWS = 2**15  # of all the networks at a table. Row 0 is all zero, and stands for any key that has none
SLOT_BITS = 16
ROW_BITS = 16  # a slot is a key, with a row's number in place of these lowest bits
VALUE = key_of("value")  # the row that turns the hidden layer into a forecast of the result
_SLOT_MASK = 2**SLOT_BITS - 1
_ROW_MASK = 2**ROW_BITS - 1
_LEAST_SCORE = -24.0  # from the best; any lower has no chance
_STEPS = 2**30


class Vector(Record):
    lanes: Annotated[Array[Single], WIDTH]


class Networks(Record):
    """Each network's keys are told from the others' by a `salt`. While `room` is left, a new key is given a row."""

    rows: Annotated[Array[Vector], MAX_ROWS]
    slots: Annotated[Array[Long], 2**SLOT_BITS]
    size: int
    room: int


class Thinking(Record):
    """What a network made of one decision."""

    hidden: Vector
    rows: Annotated[Array[Index], MAX_INPUTS]  # each input's
    scores: Annotated[Array[float], MAX_MOVES]
    chances: Annotated[Array[float], MAX_MOVES]


@rule
def _look_further(networks: Networks, key: int, place: int) -> int:
    while networks.slots[place]:
        if (networks.slots[place] ^ key) >> ROW_BITS == 0:
            row: int = networks.slots[place] & _ROW_MASK
            return row
        place = place + 1 & _SLOT_MASK
    if networks.room == 0:
        return 0
    networks.room -= 1
    networks.size += 1
    networks.slots[place] = key & ~_ROW_MASK | networks.size
    return networks.size


@inline_rule
def row_of(networks: Networks, key: int) -> int:
    place = key >> 64 - SLOT_BITS & _SLOT_MASK
    slot = networks.slots[place]
    if (slot ^ key) >> ROW_BITS == 0:
        return slot & (MAX_ROWS - 1)
    return _look_further(networks, key, place) & (MAX_ROWS - 1)


@inline_rule
def _add_up(
    total: Vector, networks: Networks, salt: int, sight: Sight, start: int, end: int, thinking: Thinking
) -> None:
    for place in range(max(start, 0), min(end, MAX_INPUTS)):  # so that no step needs its bounds checked
        row = row_of(networks, sight.keys[place] ^ salt)
        thinking.rows[place] = row
        add_scaled(total.lanes, networks.rows[row].lanes, sight.values[place])


@rule
def take_in(networks: Networks, salt: int, sight: Sight, thinking: Thinking) -> None:
    """Work out the hidden layer. Its first unit is always 1, so that a move can be liked whatever the position."""
    total = scratch(Vector)
    _add_up(total, networks, salt, sight, 0, sight.ends[0], thinking)
    keep_where_positive(thinking.hidden.lanes, total.lanes, total.lanes)
    thinking.hidden.lanes[0] = 1.0


@inline_rule
def score_of(networks: Networks, salt: int, sight: Sight, move: int, thinking: Thinking) -> float:
    total = scratch(Vector)
    _add_up(total, networks, salt, sight, sight.ends[move], sight.ends[move + 1], thinking)
    return dot(total.lanes, thinking.hidden.lanes)


@inline_rule
def _exp(power: float) -> float:
    """For powers up to 0. It is plain arithmetic, as libraries' versions differ between machines."""
    if not power > _LEAST_SCORE:
        return 0.0
    part = power * (1 / 64)
    value = 1 + part * (1 + part * (0.5 + part * (1 / 6)))
    value *= value
    value *= value
    value *= value
    value *= value
    value *= value
    return value * value


@inline_rule
def work_out_chances(thinking: Thinking, moves: int, least: float = 0.0) -> None:
    """From the scores: a softmax, without any move that has less than `least` of the likeliest one's chance."""
    best = thinking.scores[0]
    for move in range(1, moves):
        best = max(best, thinking.scores[move])
    total = 0.0
    for move in range(moves):
        chance = _exp(thinking.scores[move] - best)
        thinking.chances[move] = chance if chance >= least else 0.0
        total += thinking.chances[move]
    share = 1 / total
    for move in range(moves):
        thinking.chances[move] *= share


@inline_rule
def draw_move(thinking: Thinking, moves: int, rng: Rng) -> int:
    left = below(rng, _STEPS) * (1 / _STEPS)
    for move in range(moves - 1):
        left -= thinking.chances[move]
        if left < 0:
            return move
    return moves - 1
