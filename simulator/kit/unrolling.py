"""What an interpreter tells the compiler, so that code can be emitted for one program. It is not for games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.kit.links import Link


class Place(NamedTuple):
    """One instruction. It leads to one of its `successors`, to 0, or, if it `leads_anywhere`, to any way in.

    `fixed` has the 32-bit numbers that it reads from the state and that never change, by their offsets there.
    """

    successors: Sequence[int]
    leads_anywhere: bool
    fixed: Mapping[int, int]


class Flow(NamedTuple):
    """A program's places, and those from which it can be started or resumed."""

    places: Sequence[Place]
    ways_in: Sequence[int]


@dataclass(frozen=True)
class Unrolling:
    """`loop(state, content, world, at)` does nothing but `at = step(state, content, world, at)` until `at` is 0.

    `step` must fail at place -1. `parts` are the rules that it leaves some instructions to, and `flow_of` reads a
    program from the content.
    """

    loop: Link
    step: Link
    parts: Sequence[Link]
    flow_of: Callable[[np.ndarray], Flow]

    @property
    def links(self) -> tuple[Link, ...]:
        return self.loop, self.step, *self.parts
