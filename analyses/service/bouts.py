"""Short bouts between two bots, for choosing how to train one and for judging whether that was enough."""

from collections.abc import Sequence

import numpy as np

from analyses.service.emitting import emitted
from analyses.service.scenarios import Scenario
from simulator.engine.batches import Batch, Stop
from simulator.engine.ratios import WIN
from simulator.engine.rows import Column
from simulator.execution.runner import Runner
from simulator.storage.manifest import Grade, Strategy

_GAMES = 480
_SEED = 1_000_033  # so that a training does not hang on the run's seed
_FAR_AHEAD = 0.2  # of the way from a fair share to winning every game
_SURELY = 3.0  # standard errors. It is more than usual, as they leave out the luck of training


class Bout:
    """At a scenario's one player count."""

    def __init__(self, table: Scenario, runner: Runner, stop: Stop, is_emitted: bool = False) -> None:
        (self._players,) = table.players
        self._table = table
        self._rivalry = table.lineups[self._players].rivalry
        self._runner = runner
        self._stop = stop
        self._is_emitted = is_emitted

    def is_surely_better(self, bot: Strategy, other: Strategy) -> bool:
        """With no rivals each plays the same deals alone, and a score counts too."""
        return _is_surely_better(self._results(bot, other), self._results(other, bot))

    def best_and_stragglers(self, bots: Sequence[Strategy], field: Strategy) -> tuple[int, list[int]]:
        """By their places: the one that does best among the `field`, and those that surely do worse."""
        results = [self._results(bot, field) for bot in bots]
        best = max(range(len(bots)), key=lambda place: [each.mean() for each in results[place]])
        return best, [place for place, theirs in enumerate(results) if _is_surely_better(results[best], theirs)]

    def grade_if_far_ahead(self, bot: Strategy, other: Strategy) -> Grade | None:
        if not self._rivalry.competitive:
            return None
        wins = self._played(bot, other)[0]
        fair = 1 / self._rivalry.contenders
        if wins.mean() < fair + _FAR_AHEAD * (1 - fair):
            return None
        if self._rivalry.contenders > 2 and self._played(other, bot)[0].mean() >= fair:
            return None  # it pays to be the odd one out, as where equal bids cancel
        reach = 1.96 * wins.std() / np.sqrt(_GAMES)
        figures = {"win_share": wins.mean(), "low": wins.mean() - reach, "high": min(wins.mean() + reach, 1)}
        return Grade(bot=bot.name, against=other.name, players=self._players, games=_GAMES, fair=fair, **figures)

    def _results(self, bot: Strategy, rivals: Strategy) -> Sequence[np.ndarray]:
        return self._played(bot, rivals)[:1] if self._rivalry.competitive else self._played(bot)

    def _played(self, *seated: Strategy) -> tuple[np.ndarray, np.ndarray]:
        """The first bot's share of each game's win, and its score."""
        table = self._table.varied(seated=seated, seed=_SEED, fixed_seats=False, precision=None)
        playable = table.playable(self._players)
        playable = emitted(playable) if self._is_emitted else playable
        given = playable.input
        batch = Batch(given, 0, _GAMES, False)
        self._runner.prepare(playable).play_into(batch, given, self._stop)
        seats = np.array([given.seated(game).index(0) for game in range(_GAMES)])
        scores = batch.rows[Column.SCORES + seats, range(_GAMES)].astype(float)
        wins = batch.shares(given)[seats, range(_GAMES)] / WIN
        return wins, -scores if table.loaded.outline.lowest_wins else scores


def _is_surely_better(ours: Sequence[np.ndarray], theirs: Sequence[np.ndarray]) -> bool:
    """By any one measure, on the same deals."""
    gains = np.subtract(ours, theirs)
    return bool((gains.mean(axis=1) > _SURELY * gains.std(axis=1) / np.sqrt(_GAMES)).any())
