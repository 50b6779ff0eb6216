"""One player count's sums, read as ratios and histograms."""

from copy import copy

import numpy as np

from analyses.measures.statistics import Ratios, divide
from simulator.engine.batches import EARLY_GAMES
from simulator.engine.ratios import WIN
from simulator.engine.seating import TRAININGS
from simulator.storage.format_1 import BY_TRAINING, SUM_COLUMNS
from simulator.storage.totals import Totals


class Sums:
    def __init__(self, totals: Totals) -> None:
        self.rows = totals.rows
        self.games = totals.games
        self.finished = totals.whole("games", "y")
        self.unfinished = self.games - self.finished
        self.digest = totals.digest
        self._totals = totals
        self._has_wins = True

    def without_wins(self) -> "Sums":
        """For a game that nobody wins or loses. How often things came up is known, but no win share is."""
        sums = copy(self)
        sums._has_wins = False
        return sums

    @property
    def options(self) -> float | None:
        """The mean number of legal moves at a decision. None if any games were stored without it."""
        decisions = self._totals.whole("moves", "y")
        if not decisions or self._totals.whole("options", "n") != decisions:
            return None
        return self._totals.whole("options", "y") / decisions

    def columns(self, measure: str, size: int) -> np.ndarray:
        """Each of `SUM_COLUMNS`, for the indexes from 0 up to `size`."""
        index, sums = self.rows(measure)
        columns = np.zeros((len(SUM_COLUMNS), size))
        columns[:, index[index < size]] = np.array(list(sums.values()))[:, index < size]
        return columns

    def ratios(self, measure: str, size: int = 1) -> Ratios:
        deals, y, n, yy, yn, nn, _ = self.columns(measure, size)
        _, its_y, its_n, *_ = self.columns(measure + BY_TRAINING, size * TRAININGS)
        by_training = divide(its_y, its_n).reshape(size, TRAININGS).T if its_n.any() else None
        return Ratios(deals, y, n, yy, yn, nn, by_training)

    def win_shares(self, measure: str, size: int = 1) -> Ratios:
        shares = self.ratios(measure, size).in_units_of(WIN)
        return shares if self._has_wins else shares.unknown()

    def showcase(self, measure: str, item: int) -> int | None:
        """The number, from 1, of the first game that shows something of an item."""
        index, _ = self.rows(f"game_{measure}")
        games = index[index // EARLY_GAMES == item] % EARLY_GAMES
        return int(games.min()) + 1 if len(games) else None

    def histogram(self, measure: str) -> tuple[np.ndarray, np.ndarray]:
        """The values that came up in finished games, in order, and how often each did."""
        values, sums = self.rows(measure)
        return values, sums["n"].astype(np.int64)
