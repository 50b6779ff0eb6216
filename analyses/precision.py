"""Playing until the headline intervals are narrow enough.

A run grows in stages, and each stage's size follows from exact sums of those before it. So it stops at the same game
for any number of workers.
"""

import polars as pl

from analyses.changes import change_tables
from analyses.results import CountResults, Results
from simulator.manifest import PlayerCount
from simulator.run_folder import RunFolder
from simulator.seating import whole_deals

_FIRST_STAGE = 200
_HEADLINES = ("seats", "roles", "strategies", "cards")


def first_stage(count: PlayerCount) -> int:
    return min(whole_deals(_FIRST_STAGE, count.games_per_deal), count.games)


def next_stage(root: RunFolder, players: int) -> int:
    """The games to have next, which are those that it has if they are enough."""
    manifest, count, results = root.manifest, root.manifest.count(players), Results(root, root.manifest.tolerance)
    stored = results.count(players)
    return games_for(
        widest(results, stored) / manifest.precision if stored and manifest.precision else 0, count, manifest.games
    )


def games_for(too_wide: float, count: PlayerCount, most: int) -> int:
    growth = min(max(too_wide**2 * 1.03, 1.05), 10)
    return count.games if too_wide <= 1 else min(whole_deals(count.games * growth, count.games_per_deal), most)


def widest(results: Results, count: CountResults) -> float:
    """The longest side of any headline interval, in wins in 100. A comparison's headlines are its changes."""
    variants = results.arms_at("variant", count.players)
    tables = [change_tables(count, after, count.players in entry.identical) for entry, after in variants]
    sides = [_longest_side(named[name]) for named in tables or [count.tables] for name in _HEADLINES]
    return 100 * max(sides)


def _longest_side(table: pl.DataFrame) -> float:
    value = pl.col(next(name for name in ("change", "effect", "win_share") if name in table.columns))
    return float(table.select(pl.max_horizontal(value - pl.col("low"), pl.col("high") - value).max()).item() or 0)
