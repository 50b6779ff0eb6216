"""One player count's sums, added up over parts."""

from collections import defaultdict

import numpy as np

from analyses.statistics import Ratios
from simulator.parts import SUMS, SumRows
from simulator.run_folder import RunFolder, digest_text
from simulator.tally import WIN

_PARTS_AT_ONCE = 32


class Sums:
    """Each number is added up as two halves of 32 bits. That is exact, so the order of the parts cannot matter."""

    def __init__(self, *parts: SumRows) -> None:
        self._rows: dict[str, list[np.ndarray]] = defaultdict(list)
        for part in parts:
            self.add(part)

    @classmethod
    def of(cls, folder: RunFolder, players: int) -> "Sums":
        sums = cls()
        for part in folder.parts(players):
            sums.add(part.read_sums())
        return sums

    def add(self, part: SumRows) -> None:
        for measure, rows in part.items():
            self._rows[measure].append(np.hstack([rows[:, :1], rows[:, 1:] >> 32, rows[:, 1:] & 0xFFFFFFFF]))
            if len(self._rows[measure]) > _PARTS_AT_ONCE:
                self._total(measure)

    def _total(self, measure: str) -> np.ndarray:
        waiting = self._rows[measure]
        if len(waiting) > 1:
            rows = np.concatenate(waiting)
            rows = rows[np.argsort(rows[:, 0])]
            index, starts = np.unique(rows[:, 0], return_index=True)
            waiting[:] = [np.column_stack([index, np.add.reduceat(rows[:, 1:], starts)])]
        return waiting[0] if waiting else np.zeros((0, 1 + 2 * len(SUMS)), np.int64)

    def rows(self, measure: str) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The indexes that came up, and their sums."""
        index, high, low = np.split(self._total(measure), [1, 1 + len(SUMS)], axis=1)
        return index[:, 0], dict(zip(SUMS, (high * 2.0**32 + low).T, strict=True))

    def _whole(self, measure: str, moment: str) -> int:
        column = 1 + SUMS.index(moment)
        return sum((row[column] << 32) + row[column + len(SUMS)] for row in self._total(measure).tolist())

    @property
    def games(self) -> int:
        return self._whole("games", "n")

    @property
    def finished(self) -> int:
        return self._whole("games", "y")

    @property
    def unfinished(self) -> int:
        return self.games - self.finished

    @property
    def digest(self) -> str:
        return digest_text(self._whole("digest", "y"))

    def columns(self, measure: str, size: int) -> np.ndarray:
        """Each of `SUMS`, for the indexes from 0 up to `size`."""
        (index, sums), columns = self.rows(measure), np.zeros((len(SUMS), size))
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
