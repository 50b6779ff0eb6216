"""Card strength: the effect of being dealt a card, what bots did with it, and how pairs combine."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analyses.measures.advantage import Judge, frame, verdict_columns
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, Judgement, Ratios, divide, judge, share_interval
from analyses.measures.sums import Sums
from simulator.interface.game import Card, CardGroup

STRONG, EVEN, WEAK = "Strong", "Even", "Weak"
NOT_RATED = "Not rated"
TIERS = (STRONG, "Leans strong", EVEN, "Unclear", "Leans weak", WEAK, NOT_RATED)
_DEAD_BELOW = 0.25  # of the usual rate at which a card is kept, or played
_FEWEST_TO_CALL_DEAD = 50


def _text(values: Sequence[str]) -> pl.Series:
    return pl.Series(values, dtype=pl.String)


def _by_seat(sums: Sums, players: int, cards: int) -> tuple[np.ndarray, np.ndarray]:
    """Wins after being dealt each card in each seat, and the times that it was."""
    dealt = sums.win_shares("dealt_to_seat", cards * players)
    return dealt.y.reshape(cards, players), dealt.n.reshape(cards, players)


def _members(cards: Sequence[Card]) -> dict[CardGroup, np.ndarray]:
    groups = [card.group for card in cards]
    return {group: np.array([other == group for other in groups]) for group in dict.fromkeys(groups)}


def baselines(sums: Sums, players: int, cards: Sequence[Card]) -> tuple[np.ndarray, np.ndarray]:
    """The share that each card is set against, and how much narrower that makes its interval.

    Each time a card is dealt, it is set against how that seat does after an average card of its group. A card from a
    seat's own deck is set against all games with it in the deck, and those include the games where it was dealt.
    """
    wins, times = _by_seat(sums, players, len(cards))
    passed = sums.win_shares("passed_over", len(cards))
    dealt = times.sum(axis=1)
    fair = np.zeros(len(cards))
    for members in _members(cards).values():
        seat_shares = np.nan_to_num(divide(wins[members].sum(axis=0), times[members].sum(axis=0)))
        fair[members] = divide(times[members] @ seat_shares, dealt[members])
        if passed.n[members].any():
            fair[members] = divide(wins.sum(axis=1) + passed.y, dealt + passed.n)[members]
    return fair, np.where(passed.n > 0, np.sqrt(divide(passed.n, dealt + passed.n)), 1)


def judge_cards(judge: Judge, cards: Sequence[Card]) -> Judgement:
    dealt = judge.sums.win_shares("dealt", len(cards))
    if judge.is_foregone:
        dealt = dealt.unknown()
    fair, narrowing = baselines(judge.sums, judge.players, cards)
    return judge(dealt, fair, int((dealt.n > 0).sum()), narrowing)


def card_table(judge: Judge, cards: Sequence[Card]) -> pl.DataFrame:
    """Strongest first in each group. Cards that never came up, such as those with no copies, are left out."""
    sums = judge.sums
    size = len(cards)
    dealt = sums.win_shares("dealt", size)
    held = sums.win_shares("held", size)
    kept = sums.ratios("kept", size)
    picked = sums.ratios("picked", size)
    judged = judge_cards(judge, cards)
    low, high = judged.low - judged.fair, judged.high - judged.fair
    held_low, held_high = share_interval(held)
    dead = np.zeros(size, bool)
    kept_rate = kept.mean
    for group, members in _members(cards).items():
        used = picked if group.played else kept
        usual = used.y[members].sum() / max(used.n[members].sum(), 1)
        if group.flags_dead:
            dead |= members & (used.n >= _FEWEST_TO_CALL_DEAD) & (used.mean < _DEAD_BELOW * usual)
        if not held.n[members].any():
            kept_rate[members] = np.nan
    table = frame(
        card=_text([card.name for card in cards]),
        group=_text([card.group.title for card in cards]),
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
        kept_rate=kept_rate,
        dead=dead,
        text=_text([card.text for card in cards]),
    )
    if any(card.printed for card in cards):
        table = table.with_columns(printed=_text([card.printed for card in cards]))
    came_up = dealt.n + held.n + picked.n > 0
    order = np.lexsort((-(judged.share - judged.fair), _group_numbers(cards)))
    return table[[int(at) for at in order if came_up[at]]]


def _group_numbers(cards: Sequence[Card]) -> np.ndarray:
    groups = list(_members(cards))
    return np.array([groups.index(card.group) for card in cards], int)


def _tiers(effect: np.ndarray, low: np.ndarray, high: np.ndarray, verdict: np.ndarray, tolerance: float) -> np.ndarray:
    """A card leans one way if it is undecided, but its 95% interval is clear of zero and of half the tolerance."""
    cases = {
        NOT_RATED: np.isnan(effect),
        STRONG: (verdict == MATTERS) & (effect > 0),
        WEAK: verdict == MATTERS,
        EVEN: verdict == NEGLIGIBLE,
        "Leans strong": low > tolerance / 2,
        "Leans weak": high < -tolerance / 2,
    }
    return np.select(list(cases.values()), list(cases), "Unclear")


def cards_by_seat_table(judge: Judge, cards: Sequence[Card]) -> pl.DataFrame:
    wins, times = _by_seat(judge.sums, judge.players, len(cards))
    return frame(
        card=_text([card.name for card in cards for _ in range(judge.players)]),
        seat=np.tile(np.arange(1, judge.players + 1), len(cards)),
        win_share=divide(wins, times).ravel(),
        times_dealt=times.ravel().astype(np.int64),
    ).filter(pl.col("times_dealt") > 0)


def pair_table(context: Judge, cards: Sequence[Card]) -> pl.DataFrame:
    """For two cards of one group dealt to one seat: their joint effect, and the synergy, which is the part of it that
    the two cards' separate worths do not explain. Best synergy first.

    Cards from a seat's own deck are left out, as their pairs would only show which decks are strong.
    """
    second, first = np.tril_indices(len(cards), -1)  # the order of `pair_number`
    groups = _group_numbers(cards)
    own_deck = context.sums.win_shares("passed_over", len(cards)).n > 0
    group = groups[first]
    pairs = context.sums.win_shares("pair", len(first)).only(
        (group == groups[second]) & ~np.isin(group, groups[own_deck])
    )
    usual = divide(np.bincount(group, pairs.y), np.bincount(group, pairs.n))[group]
    expected = _additive_fit(pairs, first, second, len(cards))
    tests = int((pairs.n > 0).sum())
    judged = judge(pairs, expected, context.tolerance, tests=tests, games=context.sums.games)
    names = _text([card.name for card in cards])
    table = frame(
        card_1=names.gather(first),
        card_2=names.gather(second),
        group=_text([card.group.title for card in cards]).gather(first),
        synergy=judged.share - expected,
        low=judged.low - expected,
        high=judged.high - expected,
        verdict=verdict_columns(judged)["verdict"],
        effect=judged.share - usual,
        times_dealt=pairs.n.astype(np.int64),
    )
    return table.drop_nulls("synergy").sort("synergy", descending=True, maintain_order=True)


def _additive_fit(pairs: Ratios, first: np.ndarray, second: np.ndarray, cards: int) -> np.ndarray:
    """Each pair's share if every card had a fixed worth, fitted by weighted least squares."""
    if not np.isfinite(pairs.mean).any():
        return np.zeros(len(first))
    together = np.zeros((cards, cards))
    together[first, second] = together[second, first] = pairs.n
    wins = np.bincount(first, pairs.y, cards) + np.bincount(second, pairs.y, cards)
    worth = np.linalg.lstsq(together + np.diag(together.sum(axis=1)), wins, rcond=None)[0]
    return np.asarray(worth[first] + worth[second])
