"""Playing until the headline intervals are narrow enough.

A run grows in stages, and each stage's size follows from exact sums of those before it. So it stops at the same game
for any number of workers.
"""

from analyses.measures.precision import widest
from analyses.measures.results import Results
from simulator.engine.seating import whole_deals
from simulator.storage.manifest import PlayerCount

_FIRST_STAGE = 200


def first_stage(count: PlayerCount) -> int:
    return min(whole_deals(_FIRST_STAGE, count.games_per_deal), count.games)


def games_for(too_wide: float, count: PlayerCount, most: int) -> int:
    growth = min(max(too_wide**2 * 1.03, 1.05), 10)
    return count.games if too_wide <= 1 else min(whole_deals(count.games * growth, count.games_per_deal), most)


def next_stage(results: Results, players: int) -> int:
    """The games to have next, which are those that it has if they are enough."""
    results = results.without_luck()  # which no number of games would narrow
    manifest = results.manifest
    played = results.count(players)
    too_wide = widest(results, played) / manifest.precision if played and manifest.precision else 0
    return games_for(too_wide, manifest.count(players), manifest.games)
