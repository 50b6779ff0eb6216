"""Card strength: the effect of being dealt a card, what bots did with it, and how pairs combine."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analyses.advantage import Judge, frame, verdict_columns
from analyses.statistics import MATTERS, NEGLIGIBLE, Ratios, divide, judge, share_interval
from simulator.manifest import CardEntry

TIERS = ("Strong", "Leans strong", "Even", "Unclear", "Leans weak", "Weak", "Not rated")
_DEAD_BELOW = 0.25  # of the usual rate at which a dealt card is kept
_FEWEST_TO_CALL_DEAD = 50


def _text(values: Sequence[str]) -> pl.Series:
    return pl.Series(values, dtype=pl.String)


def _by_seat(judge: Judge, cards: int) -> tuple[np.ndarray, np.ndarray]:
    """Wins after being dealt each card in each seat, and the times that it was."""
    dealt = judge.sums.win_shares("dealt_to_seat", cards * judge.players)
    return dealt.y.reshape(cards, judge.players), dealt.n.reshape(cards, judge.players)


def card_table(judge: Judge, cards: Sequence[CardEntry]) -> pl.DataFrame:
    """Strongest first. Cards that never came up, such as those with no copies, are left out."""
    sums, size = judge.sums, len(cards)
    dealt, held = sums.win_shares("dealt", size), sums.win_shares("held", size)
    kept, picked = sums.ratios("kept", size), sums.ratios("picked", size)
    wins, times = _by_seat(judge, size)
    # Each time a card is dealt, it is set against how that seat does after an average dealt card.
    seat_shares = np.nan_to_num(divide(wins.sum(axis=0), times.sum(axis=0)))
    judged = judge(dealt, divide((times * seat_shares).sum(axis=1), dealt.n), int((dealt.n > 0).sum()))
    low, high = judged.low - judged.fair, judged.high - judged.fair
    held_low, held_high = share_interval(held)
    usually_kept = kept.y.sum() / max(kept.n.sum(), 1)
    table = frame(
        card=_text([card.name for card in cards]),
        tier=_text(_tiers(judged.share - judged.fair, low, high, judged.verdict, judge.tolerance).tolist()),
        effect=judged.share - judged.fair,
        low=low,
        high=high,
        **verdict_columns(judged),
        times_dealt=dealt.n.astype(np.int64),
        win_share_held=held.mean,
        held_low=held_low,
        held_high=held_high,
        pick_rate=picked.mean,
        mean_pick=sums.ratios("pick_turn", size).mean,
        kept_rate=kept.mean,
        dead=(kept.n >= _FEWEST_TO_CALL_DEAD) & (kept.mean < _DEAD_BELOW * usually_kept),
        text=_text([card.text for card in cards]),
    )
    came_up = pl.Series(dealt.n + held.n + picked.n > 0)
    return table.filter(came_up).sort("effect", descending=True, nulls_last=True, maintain_order=True)


def _tiers(effect: np.ndarray, low: np.ndarray, high: np.ndarray, verdict: np.ndarray, tolerance: float) -> np.ndarray:
    """A card leans one way if it is undecided, but its 95% interval is clear of zero and of half the tolerance."""
    cases = {
        "Not rated": np.isnan(effect),
        "Strong": (verdict == MATTERS) & (effect > 0),
        "Weak": verdict == MATTERS,
        "Even": verdict == NEGLIGIBLE,
        "Leans strong": low > tolerance / 2,
        "Leans weak": high < -tolerance / 2,
    }
    return np.select(list(cases.values()), list(cases), "Unclear")


def cards_by_seat_table(judge: Judge, cards: Sequence[CardEntry]) -> pl.DataFrame:
    wins, times = _by_seat(judge, len(cards))
    return frame(
        card=_text([card.name for card in cards for _ in range(judge.players)]),
        seat=np.tile(np.arange(1, judge.players + 1), len(cards)),
        win_share=divide(wins, times).ravel(),
        times_dealt=times.ravel().astype(np.int64),
    ).filter(pl.col("times_dealt") > 0)


def pair_table(context: Judge, cards: Sequence[CardEntry]) -> pl.DataFrame:
    """For two cards dealt to one seat: their joint effect, and the synergy, which is the part of it that the two
    cards' separate worths do not explain. Best synergy first."""
    second, first = np.tril_indices(len(cards), -1)  # the order of `pair_number`
    pairs = context.sums.win_shares("pair", len(first))
    expected = _additive_fit(pairs, first, second, len(cards))
    tests = int((pairs.n > 0).sum())
    judged = judge(pairs, expected, context.tolerance, tests=tests, games=context.sums.games)
    names = _text([card.name for card in cards])
    table = frame(
        card_1=names.gather(first),
        card_2=names.gather(second),
        synergy=judged.share - expected,
        low=judged.low - expected,
        high=judged.high - expected,
        verdict=verdict_columns(judged)["verdict"],
        effect=judged.share - pairs.y.sum() / max(pairs.n.sum(), 1),
        times_dealt=pairs.n.astype(np.int64),
    )
    return table.filter(pl.col("times_dealt") > 0).sort("synergy", descending=True, maintain_order=True)


def _additive_fit(pairs: Ratios, first: np.ndarray, second: np.ndarray, cards: int) -> np.ndarray:
    """Each pair's share if every card had a fixed worth, fitted by weighted least squares."""
    if not pairs.n.any():
        return np.zeros(len(first))
    together = np.zeros((cards, cards))
    together[first, second] = together[second, first] = pairs.n
    wins = np.bincount(first, pairs.y, cards) + np.bincount(second, pairs.y, cards)
    worth = np.linalg.lstsq(together + np.diag(together.sum(axis=1)), wins, rcond=None)[0]
    return np.asarray(worth[first] + worth[second])
