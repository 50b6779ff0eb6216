"""Moving a network's rows by their gradients: Adam, with one variance for each row."""

import math
from typing import Annotated

from simulator.kit import Array, Index, Record, Rng, below, clear, copy_into, inline_rule, rule, scratch
from simulator.kit.vectors import add_scaled, blend, dot
from strategies.learned.network import MAX_ROWS, WIDTH, Networks, Vector

_NEW_MOMENTUM, _NEW_VARIANCE, _EPSILON = 0.2, 0.01, 1e-3
_QUICKER_IF_CENTRED = 3.0


class Stride(Record):
    """A position's inputs that are `centred` learn from how it differs from the usual one.

    Otherwise they all move together, mostly to shift the whole hidden layer, and only a low rate is safe.
    """

    rate: float
    jolt: float  # the size of a new row's random weights
    centred: bool


class RowNotes(Record):
    variance: float
    squares: float  # the sum of its input's squares, over its `uses`
    uses: float
    total: float  # of its input in this batch's positions
    steps: int
    is_touched: bool
    is_of_the_position: bool


class Descent(Record):
    """Rows up to `known` have been met before."""

    gradients: Annotated[Array[Vector], MAX_ROWS]
    momenta: Annotated[Array[Vector], MAX_ROWS]
    notes: Annotated[Array[RowNotes], MAX_ROWS]
    known: int
    rng: Rng
    touched: int
    touched_rows: Annotated[Array[Index], MAX_ROWS]


@inline_rule
def blame(descent: Descent, row: int, value: float, direction: Vector, size: float) -> None:
    notes = descent.notes[row]
    add_scaled(descent.gradients[row].lanes, direction.lanes, value * size)
    notes.squares += value * value
    notes.uses += 1
    if not notes.is_touched:
        notes.is_touched = True
        descent.touched_rows[descent.touched] = row
        descent.touched += 1


@inline_rule
def blame_input(descent: Descent, row: int, value: float, direction: Vector) -> None:
    """For a row of the position, and not of a move."""
    blame(descent, row, value, direction, 1.0)
    descent.notes[row].total += value
    descent.notes[row].is_of_the_position = True


@rule
def descend(descent: Descent, stride: Stride, networks: Networks, decisions: int, constant: int) -> None:
    """A row's steps are smaller if its input is large. `constant` is a row whose input is 1 in every position."""
    shared = scratch(Vector)
    copy_into(shared, descent.gradients[constant])
    for number in range(descent.touched):
        row = descent.touched_rows[number]
        notes = descent.notes[row]
        gradient = descent.gradients[row]
        momentum = descent.momenta[row]
        is_centred = stride.centred and notes.is_of_the_position
        mean = notes.total / decisions if is_centred and row != constant else 0.0
        add_scaled(gradient.lanes, shared.lanes, -mean)
        notes.is_touched = False
        notes.total = 0
        notes.steps += 1
        square = dot(gradient.lanes, gradient.lanes) / WIDTH
        notes.variance += (square - notes.variance) * max(_NEW_VARIANCE, 1 / notes.steps)
        blend(momentum.lanes, gradient.lanes, _NEW_MOMENTUM)
        clear(gradient)
        size = math.sqrt(notes.squares / notes.uses) + 1e-9
        if row:
            rate = stride.rate * _QUICKER_IF_CENTRED if is_centred else stride.rate
            step = rate / size / (math.sqrt(notes.variance) + _EPSILON * math.sqrt(decisions) * size)
            add_scaled(networks.rows[row].lanes, momentum.lanes, step)
            add_scaled(networks.rows[constant].lanes, momentum.lanes, -mean * step)
        if row > descent.known and notes.is_of_the_position:
            for lane in range(WIDTH):
                networks.rows[row].lanes[lane] = (below(descent.rng, 2001) - 1000) * (stride.jolt / 1000) / size
    descent.touched = 0
    descent.known = networks.size
