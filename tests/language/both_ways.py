"""Playing the same games with the interpreter and with emitted code."""

from dataclasses import replace

from simulator.kit import raw


def all_that_came_of(playable, games, is_emitted):
    batch = playable.factory.kernel().play(replace(playable.input, is_emitted=is_emitted), 0, games, traced=True)
    arrays = (batch.rows, raw(batch.ledger), *batch.ratios.values(), batch.by_deal, batch.traces, raw(batch.world))
    return [array.tobytes() for array in arrays]


def agrees(playable, games):
    return all_that_came_of(playable, games, True) == all_that_came_of(playable, games, False)
