"""One player count's sums, added up over the stored parts."""

import numpy as np
import polars as pl

from analyses.statistics import Ratios
from simulator.run_folder import MOMENTS, RunFolder, digest_text, read_part
from simulator.tally import WIN

_PARTS_AT_ONCE = 64


class Sums:
    def __init__(self, folder: RunFolder, players: int) -> None:
        files = folder.parts("sums", players)
        total = pl.DataFrame(schema={"measure": pl.String, "index": pl.Int64} | dict.fromkeys(MOMENTS, pl.Int128))
        for start in range(0, len(files), _PARTS_AT_ONCE):
            parts = [
                read_part(file, total.columns).cast(total.schema) for file in files[start : start + _PARTS_AT_ONCE]
            ]
            total = pl.concat([total, *parts]).group_by("measure", "index").sum()  # exact, so order cannot matter
        self._total = total.sort("measure", "index")
        self.games, self.finished = self._whole("games", "n"), self._whole("games", "y")
        self.unfinished = self.games - self.finished
        self.digest = digest_text(self._whole("digest", "y"))

    def _whole(self, measure: str, moment: str) -> int:
        return sum(self._total.filter(measure=measure)[moment].to_list())

    def ratios(self, measure: str, size: int = 1) -> Ratios:
        rows = self._total.filter(pl.col("index") < size, measure=measure)
        columns = np.zeros((len(MOMENTS), size))
        columns[:, rows["index"].to_numpy()] = rows.select(MOMENTS).cast(pl.Float64).to_numpy().T
        return Ratios(*columns)

    def win_shares(self, measure: str, size: int = 1) -> Ratios:
        return self.ratios(measure, size).in_units_of(WIN)

    def histogram(self, measure: str) -> tuple[np.ndarray, np.ndarray]:
        """The values that came up in finished games, in order, and how often each did."""
        rows = self._total.filter(measure=measure)
        return rows["index"].to_numpy(), rows["n"].cast(pl.Int64).to_numpy()
