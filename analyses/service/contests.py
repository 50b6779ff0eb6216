"""A short contest between two bots, for choosing how to train one."""

import numpy as np

from analyses.service.scenarios import Scenario
from simulator.engine.batches import Batch, Stop
from simulator.engine.ratios import WIN
from simulator.engine.rows import Column
from simulator.execution.runner import Runner
from simulator.storage.manifest import Strategy

_GAMES = 480
_SEED = 1_000_033  # so that a training does not hang on the run's seed
_SURELY = 3.0  # standard errors. It is more than usual, as they leave out the luck of training


def is_surely_better(table: Scenario, bot: Strategy, other: Strategy, runner: Runner, stop: Stop) -> bool:
    """At a scenario's one player count. With no rivals each plays the same deals alone, and a score counts too."""
    (players,) = table.players
    rivalry = table.lineups[players].rivalry

    def played(*seated: Strategy) -> tuple[np.ndarray, np.ndarray]:
        """The first bot's share of each game's win, and its score."""
        playable = table.varied(seated=seated, seed=_SEED, fixed_seats=False, precision=None).playable(players)
        given = playable.input
        batch = Batch(given, 0, _GAMES, False)
        runner.prepare(playable).play_into(batch, given, stop)
        seats = np.array([given.seated(game).index(0) for game in range(_GAMES)])
        scores = batch.rows[Column.SCORES + seats, range(_GAMES)].astype(float)
        wins = batch.shares(given)[seats, range(_GAMES)] / WIN
        return wins, -scores if table.loaded.outline.lowest_wins else scores

    if rivalry.competitive:
        return _is_surely_above_zero(played(bot, other)[0] - played(other, bot)[0])
    return any(_is_surely_above_zero(ours - theirs) for ours, theirs in zip(played(bot), played(other), strict=True))


def _is_surely_above_zero(gains: np.ndarray) -> bool:
    return bool(gains.mean() > _SURELY * gains.std() / np.sqrt(len(gains)))
