"""Typical and extreme games, to replay."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from analyses.measures.shape import has_margins
from analyses.measures.sums import Sums
from simulator.storage.manifest import Manifest, PlayerCount

UNFINISHED_GAME = "An unfinished game"


def example_table(sums: Sums, manifest: Manifest, count: PlayerCount, spread: pl.DataFrame) -> pl.DataFrame:
    schema = {"example": pl.String, "game": pl.Int64, "detail": pl.String}
    return pl.DataFrame(list(_examples(sums, manifest, count, spread)), schema=schema, orient="row")


def _examples(
    sums: Sums, manifest: Manifest, count: PlayerCount, spread: pl.DataFrame
) -> Iterator[tuple[str, int, str]]:
    usual = {row["measure"]: row for row in spread.to_dicts()}
    length = f"{{}} {manifest.length_unit}"
    margins = has_margins(manifest, count)
    games, early = sums.rows("game_early")
    if len(games):
        columns = {"length": "y", "margin": "n", "score": "yy"}
        at = np.argmin(
            sum(np.abs(early[key] - usual[name]["median"]) for name, key in columns.items() if name in usual)
        )
        detail = f"won by {early['n'][at]:.0f}" if margins else length.format(int(early["y"][at]))
        yield "A typical game", int(games[at]), detail
    varies = usual["length"]["least"] != usual["length"]["most"]
    searches = [
        ("The closest finish", "closest", np.argmin, "a margin of {}", margins),
        ("The biggest win", "biggest_win", np.argmax, "won by {}", margins),
        ("The highest score", "highest_score", np.argmax, "a score of {}", manifest.scored),
        ("The lowest score", "lowest_score", np.argmin, "a score of {}", manifest.scored),
        ("The longest game", "longest", np.argmax, length, varies),
        ("The shortest game", "shortest", np.argmin, length, varies),
        ("The most lead changes", "most_lead_changes", np.argmax, "{} of them", sums.ratios("lead_changes").y.any()),
        (UNFINISHED_GAME, "unfinished", lambda values: 0, f"stopped after {length}", True),
    ]
    for title, measure, find, detail, wanted in searches:
        games, found = sums.rows(f"game_{measure}")
        if wanted and len(games):
            at = find(found["y"])  # type: ignore[operator]
            yield title, int(games[at]), detail.format(int(found["y"][at]))
