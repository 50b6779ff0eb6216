"""Handing strategies to the simulator, and asking one afterwards what it weighed."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import numpy as np

from simulator.game import titles
from simulator.kit import Array, Moves, Record, raw
from simulator.kit.events import MAX_SEATS
from simulator.manifest import Strategy
from strategies.weighing import Features, Scales

_NUDGE = 1e-6


@cache
def _bots_record(notes: type[Record]) -> type[Record]:
    fields = {"strategies": Annotated[Array[Scales], MAX_SEATS], "notes": notes}
    return type("Bots", (Record,), {"__annotations__": fields})


def make_bots(strategies: Sequence[Strategy], features: Features, content: Record) -> Any:
    """The record that `choose` reads: each strategy's weights, and the notes that they share."""
    notes, names = features.study(content), titles(features.meanings)
    bots: Any = _bots_record(type(notes))(notes=notes)
    for scales, strategy in zip(bots.strategies, strategies, strict=False):
        scales.mistakes = strategy.mistakes
        raw(scales.weights)[: len(names)] = [strategy.weights.get(name, 0) for name in names]
    return bots


def reasons(
    features: Features, bots: Any, strategy: int, table: Any, mine: Any, content: Any, seat: int, moves: Moves
) -> list[dict[str, float]]:
    """For each legal move, how much each feature added to its weight.

    Found by nudging one weight at a time, which also suits a bot that looks ahead to its best next move.
    """

    def totals(nudged: int | None) -> np.ndarray:
        scales = Scales()
        raw(scales.weights)[:] = raw(bots.strategies[strategy].weights)
        if nudged is not None:
            scales.weights[nudged] *= 1 + _NUDGE
        features.assess(table, mine, content, bots.notes, seat, moves, scales)
        return raw(scales.totals)[: moves.size]

    found: list[dict[str, float]] = [{} for _ in range(moves.size)]
    plain = totals(None)
    for feature, name in enumerate(titles(features.meanings)):
        if bots.strategies[strategy].weights[feature]:
            for parts, value in zip(found, np.round((totals(feature) - plain) / _NUDGE, 4).tolist(), strict=True):
                if value:
                    parts[name] = value
    return found
