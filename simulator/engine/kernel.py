"""The batch kernel: game numbers go in, and rows and sums come out, with no Python call or allocation on the way."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simulator.compiler.cache import Compiled
from simulator.engine.batches import NEVER, Batch, KernelInput, Stop, naming_the_game
from simulator.engine.referee import Brief, Choose, make_play
from simulator.engine.seating import turn_of
from simulator.engine.tally import make_record_game
from simulator.interface.rules import Rules
from simulator.kit import Moves, Result, World, inline_rule, raw, scratch


def _make_play_batch(rules: Rules, choose: Choose) -> Callable[..., None]:
    play = make_play(rules, choose)
    record_game = make_record_game(rules)
    state_kind = rules.state

    @inline_rule  # into the entry, which is optimised for speed and not for size
    def play_batch(
        brief: Brief, content: Any, bots: Any, seatings: np.ndarray, first: int, stop: np.ndarray, world: World,
        rows: np.ndarray, sums: Any, by_deal: np.ndarray, traces: np.ndarray,
    ) -> None:  # fmt: skip
        state, moves, result = scratch(state_kind), scratch(Moves), scratch(Result)
        ledger = sums[0]
        for at in range(rows.shape[1]):
            if stop[0]:
                return
            number = ledger.playing = first + at
            seated = seatings[turn_of(number, len(seatings))]
            made = play(state, content, world, brief, number, bots, seated, moves, result)
            record_game(rows, sums, by_deal, traces, at, brief, world, result, made, seated)

    return play_batch


class Kernel:
    """A game's rules and its bots' way of choosing, compiled together. Content and weights are only data."""

    calls_python = False  # whether a designer's uncompiled code runs during play

    def __init__(self, rules: Rules, choose: Choose) -> None:
        self.compiled = Compiled(_make_play_batch(rules, choose))

    def prepare(self, given: KernelInput, on_compile: Callable[[], None] = lambda: None) -> None:
        """Load the machine code from the cache, or make it."""
        self.compiled.prepare(_arguments(given, Batch(given, 0, 0, False), NEVER), on_compile)

    def play(self, given: KernelInput, first: int, games: int, traced: bool = False, stop: Stop = NEVER) -> Batch:
        """Play `games` games from number `first`, counted from 0. A batch should start where a deal does."""
        return self.play_into(Batch(given, first, games, traced), given, stop)

    def play_into(self, batch: Batch, given: KernelInput, stop: Stop = NEVER) -> Batch:
        """Play a game for each of a batch's rows, with its own bots."""
        arguments = _arguments(given, batch, stop)
        self.compiled.prepare(arguments)
        with naming_the_game(batch.ledger):
            self.compiled(*arguments)
        stop.check()
        return batch


def _arguments(given: KernelInput, batch: Batch, stop: Stop) -> tuple[Any, ...]:
    inputs = (given.brief[()], given.content[()], batch.bots[()], given.seatings)
    return *inputs, batch.first, stop.flag, raw(batch.world)[()], *batch.outputs
