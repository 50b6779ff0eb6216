"""Early games that show something: a seat or a side that wins, or a card whose holder wins or loses."""

from collections.abc import Iterator

import numpy as np

from simulator.engine.batches import EARLY_GAMES, Batch, KernelInput
from simulator.engine.random_picks import NamedSums, subjects_of
from simulator.engine.ratios import Measure
from simulator.engine.rows import HAULED, Trace
from simulator.kit import NONE


def showcases(batch: Batch, given: KernelInput) -> Iterator[NamedSums]:
    """A batch's first game for each item. The index is the item's number times `EARLY_GAMES`, plus the game's."""
    games = min(batch.games, EARLY_GAMES - batch.first)
    if games <= 0:
        return
    traces = batch.traces[:games]
    ranks = batch.ranks(given.players)[:, :games]
    bits = 1 << np.arange(given.players)[:, None]
    shown = {}
    for outcome, seats in (("wins", ranks == 1), ("loses", ranks > 1)):
        shown[f"seat_{outcome}"] = seats.T
        shown[f"dealt_{outcome}"] = traces[:, Trace.CARDS :] & (seats * bits).sum(axis=0)[:, None] > 0
        if given.brief["forcing"]["wanted"]:
            so = seats[subjects_of(batch, given)[:games], np.arange(games)] & (traces[:, Trace.FORCED_AT] != NONE)
            picked = traces[:, [Trace.FORCED_CARD]] == np.arange(given.sizes[Measure.DEALT])
            picked |= traces[:, Trace.CARDS : Trace.CARDS + picked.shape[1]] >= HAULED
            shown[f"forced_{outcome}"] = picked & so[:, None]
    if sides := int(given.brief["sides"]):
        plays = traces[:, Trace.SIDES : Trace.SIDES + given.players].T[:, :, None] == np.arange(1, sides + 1)
        won, lost = ((plays & seats[:, :, None]).any(axis=0) for seats in (ranks == 1, ranks > 1))
        shown["matchup_wins"] = (won[:, :, None] & lost[:, None, :]).reshape(games, -1)
    for name, is_so in shown.items():
        items = np.flatnonzero(is_so.any(axis=0))
        index = items * EARLY_GAMES + batch.first + is_so.argmax(axis=0)[items]
        yield f"game_{name}", index, {"n": np.ones_like(index)}
