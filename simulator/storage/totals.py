"""The sums of many parts, added up exactly."""

from collections.abc import Mapping

import numpy as np

from simulator.storage.format_1 import SUM_COLUMNS
from simulator.storage.parts import SumRows

_PARTS_AT_ONCE = 32


class Totals:
    """Never changes: `plus` makes another. Each number is added up as two halves of 32 bits. That is exact, so the
    order of the parts cannot matter."""

    def __init__(self, rows: Mapping[str, tuple[np.ndarray, ...]] | None = None) -> None:
        self._rows = dict(rows or {})  # for each measure, rows that are still to be added together

    def plus(self, part: SumRows) -> "Totals":
        totals = Totals(self._rows)
        for measure, rows in part.items():
            halved = np.hstack([rows[:, :1], rows[:, 1:] >> 32, rows[:, 1:] & 0xFFFFFFFF])
            totals._rows[measure] = (*self._rows.get(measure, ()), halved)
            if len(totals._rows[measure]) > _PARTS_AT_ONCE:
                totals._total(measure)
        return totals

    def without(self, ending: str) -> "Totals":
        return Totals({measure: rows for measure, rows in self._rows.items() if not measure.endswith(ending)})

    def rows(self, measure: str) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The indexes that came up, and their sums."""
        index, high, low = np.split(self._total(measure), [1, 1 + len(SUM_COLUMNS)], axis=1)
        return index[:, 0], dict(zip(SUM_COLUMNS, (high * 2.0**32 + low).T, strict=True))

    def whole(self, measure: str, moment: str) -> int:
        """One of a measure's sums over all its indexes, with no rounding."""
        column = 1 + SUM_COLUMNS.index(moment)
        return sum((row[column] << 32) + row[column + len(SUM_COLUMNS)] for row in self._total(measure).tolist())

    @property
    def games(self) -> int:
        return self.whole("games", "n")

    @property
    def digest(self) -> str:
        return f"{self.whole('digest', 'y') % 2**64:016x}"

    def _total(self, measure: str) -> np.ndarray:
        waiting = self._rows.get(measure, ())
        if not waiting:
            return np.zeros((0, 1 + 2 * len(SUM_COLUMNS)), np.int64)
        if len(waiting) > 1:
            rows = np.concatenate(waiting)
            rows = rows[np.argsort(rows[:, 0])]
            index, starts = np.unique(rows[:, 0], return_index=True)
            waiting = self._rows[measure] = (np.column_stack([index, np.add.reduceat(rows[:, 1:], starts)]),)
        return waiting[0]
