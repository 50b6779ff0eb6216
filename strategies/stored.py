"""Which bots a run folder brings with it, when it is played as a game."""

from simulator.storage.manifest import Manifest, Strategy
from strategies.learned import LEARNED


def usual_bots(manifest: Manifest) -> list[Strategy]:
    """A learned bot that adapted for a comparison goes back to how it was asked for, so as to adapt in the same way."""
    if manifest.kind in ("tournament", "tune", "learn"):  # whose own games are a match, and not the usual table
        return []
    seats = manifest.counts[-1].seat_order
    last = max(seat for seat in range(len(seats)) if seat == 0 or seats[seat] != seats[seat - 1])
    bots = [manifest.strategies[number] for number in seats[: last + 1]]
    adapted = any(arm.role in ("variant", "point", "experiment") for arm in manifest.arms)
    return [] if adapted and any(map(LEARNED.of, bots)) else bots
