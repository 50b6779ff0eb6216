"""The batch kernel: game numbers go in, and rows and sums come out, with no Python call or allocation on the way."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from simulator.compiler.programs import Compiled, OnCompile, quietly
from simulator.compiler.units import Unit
from simulator.engine.batches import NEVER, Batch, KernelInput, Stop, naming_the_game
from simulator.engine.emitted import EmittedKernels
from simulator.engine.links import BOTS, CONTENT, entries_of, views_of
from simulator.engine.ratios import SUMS
from simulator.engine.referee import Brief, Choose, make_play
from simulator.engine.seating import turn_of
from simulator.engine.tally import RECORD_GAME
from simulator.interface.rules import Rules
from simulator.kit import Moves, Result, Rng, World, below, inline_rule, raw, scratch
from simulator.kit.links import ArrayOf, Link

_BATCH_TAKES = (
    Brief, CONTENT, BOTS, ArrayOf(np.int8, 2), int, ArrayOf(np.bool_), World,
    ArrayOf(np.int32, 2), SUMS, ArrayOf(np.int32, 3), ArrayOf(np.int16, 2),
)  # fmt: skip


def asking_only_if_needed(ask: Choose) -> Choose:
    """No bot is called for a forced move, or for a strategy that always plays at random."""

    @inline_rule
    def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng) -> int:
        if moves.size == 1:
            return 0
        if bots.at_random >> bot & 1:
            return below(rng, moves.size)
        return ask(table, mine, content, seat, moves, bots, bot, rng)

    return choose


def _make_play_batch(rules: Rules, choose: Choose) -> Callable[..., None]:
    play = make_play(rules, asking_only_if_needed(choose))
    state_kind = rules.state

    @inline_rule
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
            RECORD_GAME(rows, sums, by_deal, traces, at, brief, world, result, made, seated)

    return play_batch


class Kernel:
    """A game's rules and its referee, compiled once, and linked to a way of choosing. Content and weights are data.

    `bots` has the units that `choose` leads into.
    """

    calls_python = False  # whether a designer's uncompiled code runs during play

    def __init__(self, rules: Rules, choose: Link, bots: Sequence[Unit] = ()) -> None:
        play_batch = Link("play_batch", _make_play_batch(rules, choose), _BATCH_TAKES)
        self._choose = choose
        inner = rules.unrolling.links if rules.unrolling else ()
        kernel = Unit(play_batch, *entries_of(rules), is_template=bool(inner), inner=inner)
        self._units = [kernel, *(Unit(view, is_template=True) for view in views_of(rules)), *bots]
        self.compiled = Compiled(play_batch, self._units)
        self.emitted = EmittedKernels(rules, self._units) if inner and not self.calls_python else None

    @cached_property
    def chooser(self) -> Compiled:
        """The bots alone, to make one decision at a time."""
        return Compiled(self._choose, self._units)

    def rules_to_compile(self, given: KernelInput) -> list[int]:
        """The size of each unit that `prepare` would compile."""
        return self._compiled_for(given).rules_to_compile(self._typical_arguments(given))

    def prepare(self, given: KernelInput, on_compile: OnCompile = quietly) -> None:
        """Load the machine code from the cache, or make it."""
        self._compiled_for(given).prepare(self._typical_arguments(given), on_compile)

    def _compiled_for(self, given: KernelInput) -> Compiled:
        return self.emitted.compiled_for(given) if self.emitted and given.is_emitted else self.compiled

    def _typical_arguments(self, given: KernelInput) -> tuple[Any, ...]:
        return _arguments(given, Batch(given, 0, 0, False), NEVER)

    def play(self, given: KernelInput, first: int, games: int, traced: bool = False, stop: Stop = NEVER) -> Batch:
        """Play `games` games from number `first`, counted from 0. A batch should start where a deal does."""
        return self.play_into(Batch(given, first, games, traced), given, stop)

    def play_into(self, batch: Batch, given: KernelInput, stop: Stop = NEVER) -> Batch:
        """Play a game for each of a batch's rows, with its own bots."""
        play_batch = self._compiled_for(given).bound(_arguments(given, batch, stop))
        with naming_the_game(batch.ledger):
            play_batch()
        stop.check()
        return batch


def _arguments(given: KernelInput, batch: Batch, stop: Stop) -> tuple[Any, ...]:
    inputs = (given.brief[()], given.content[()], batch.bots[()], given.seatings)
    return *inputs, batch.first, stop.flag, raw(batch.world)[()], *batch.outputs
