"""Noticing a bot in ordinary Python whose moves depend on more than it is shown, such as a counter of its own."""

import numpy as np

from analyses.service.scenarios import Scenario
from simulator.engine.batches import GameFailedError
from simulator.engine.pausing import PausingKernel

_GAMES = 24


def unrepeatable_bots(scenario: Scenario) -> str | None:
    """Play a few games together, and then again in other company. If they differ, say who is to blame."""
    playable = scenario.playable(scenario.players[-1])
    kernel = playable.factory.kernel()
    if not isinstance(kernel, PausingKernel):
        return None
    games = min(_GAMES, scenario.games)
    try:
        together = kernel.play(playable.input, 0, games).rows
        spans = [range(games // 3, games), range(1), range(1, games // 3), range(games - 1, games)]
        for span in filter(None, spans):
            if not np.array_equal(kernel.play(playable.input, span.start, len(span)).rows, together[:, span]):
                names = " or ".join(scenario.strategies[number].name for number in kernel.asked)
                return (
                    f"The bot {names} does not make the same moves when a game is played again, so these results "
                    "depend on the batch size and the workers, and cannot be repeated or replayed. Keep nothing "
                    "between its calls, and use views.random for chance."
                )
    except GameFailedError:
        pass  # the run itself will meet that game, and explain
    return None
