"""One player count's sums, read as ratios and histograms."""

import numpy as np

from analyses.measures.statistics import Ratios
from simulator.engine.tally import WIN
from simulator.storage.format_1 import SUM_COLUMNS
from simulator.storage.totals import Totals


class Sums:
    def __init__(self, totals: Totals) -> None:
        self.rows = totals.rows
        self.games = totals.games
        self.finished = totals.whole("games", "y")
        self.unfinished = self.games - self.finished
        self.digest = totals.digest

    def columns(self, measure: str, size: int) -> np.ndarray:
        """Each of `SUM_COLUMNS`, for the indexes from 0 up to `size`."""
        index, sums = self.rows(measure)
        columns = np.zeros((len(SUM_COLUMNS), size))
        columns[:, index[index < size]] = np.array(list(sums.values()))[:, index < size]
        return columns

    def ratios(self, measure: str, size: int = 1) -> Ratios:
        return Ratios(*self.columns(measure, size)[:-1])

    def win_shares(self, measure: str, size: int = 1) -> Ratios:
        return self.ratios(measure, size).in_units_of(WIN)

    def histogram(self, measure: str) -> tuple[np.ndarray, np.ndarray]:
        """The values that came up in finished games, in order, and how often each did."""
        values, sums = self.rows(measure)
        return values, sums["n"].astype(np.int64)
