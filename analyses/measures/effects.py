"""The effect of being dealt a card, by seat and in pairs, and of drawing it."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analyses.measures.advantage import Judge, frame, texts, verdict_columns
from analyses.measures.luck import Luck
from analyses.measures.statistics import Estimates, Judgement, Ratios, divide, judge, table_wide_z
from analyses.measures.sums import Sums
from simulator.interface.game import Card, CardGroup

_FEWEST_DRAWS = 100
_PRIOR_SCATTER = 0.5  # so that a few draws that happen to agree prove nothing


def _by_seat(sums: Sums, players: int, cards: int) -> tuple[np.ndarray, np.ndarray]:
    """Wins after being dealt each card in each seat, and the times that it was."""
    dealt = sums.win_shares("dealt_to_seat", cards * players)
    return dealt.y.reshape(cards, players), dealt.n.reshape(cards, players)


def members_by_group(cards: Sequence[Card]) -> dict[CardGroup, np.ndarray]:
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
    for members in members_by_group(cards).values():
        seat_shares = np.nan_to_num(divide(wins[members].sum(axis=0), times[members].sum(axis=0)))
        fair[members] = divide(times[members] @ seat_shares, dealt[members])
        if passed.n[members].any():
            fair[members] = divide(wins.sum(axis=1) + passed.y, dealt + passed.n)[members]
    return fair, np.where(passed.n > 0, np.sqrt(divide(passed.n, dealt + passed.n)), 1)


def judge_cards(judge: Judge, cards: Sequence[Card], tests: int = 0) -> Judgement:
    dealt = judge.sums.win_shares("dealt", len(cards))
    if judge.is_foregone:
        dealt = dealt.unknown()
    fair, narrowing = baselines(judge.sums, judge.players, cards)
    tests = tests or int((dealt.n > 0).sum())
    apart = judge(dealt, fair, tests, narrowing)
    # Where all win together, or a card is in a seat's own deck, two cards' results are not near enough independent.
    is_free = (dealt.n > 0) & (narrowing == 1) & judge.rivalry.competitive
    edges = apart.edges
    members = families(cards, np.where(is_free, edges.share, np.nan), edges.wide_low, edges.wide_high)
    is_pooled = members.sum(axis=1) > 1
    if not is_pooled.any():
        return apart
    fair = divide(members @ np.nan_to_num(fair * dealt.n), members @ dealt.n)
    return apart.where(is_pooled, judge(dealt.pooled(members), fair, tests))


def luck_of_the_draw(judge: Judge, cards: Sequence[Card]) -> Estimates:
    """Wins after drawing each card in play, less those after drawing another when it was just as likely.

    Both happen at the same moments, so it does not matter that those who do well draw more.
    """
    drawn = judge.sums.win_shares("drawn", len(cards))
    drawn = drawn.only((drawn.n >= _FEWEST_DRAWS) & (not judge.is_foregone))
    apart = _doubled(drawn)
    members = families(cards, apart.value, *apart.interval(table_wide_z(len(cards))))
    return _doubled(drawn.pooled(members))


def _doubled(drawn: Ratios) -> Estimates:
    """Half of the observations are of drawing the card, and half of not drawing it."""
    variance = 4 * divide(drawn.scatter + _PRIOR_SCATTER, drawn.n**2)
    luck = None if drawn.by_training is None else Luck.of(2 * drawn.by_training, variance, alike=True)
    return Estimates(2 * drawn.mean, variance, luck)


def families(cards: Sequence[Card], value: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """For each card, those that it is rated with: itself, and any of its family that have a value.

    A family is not rated together if the games show that its cards differ after all, as when a bot's list names one.
    """
    members = np.eye(len(cards), dtype=int)
    names = np.array([card.family for card in cards])
    for name in set(names) - {""}:
        alike = np.flatnonzero((names == name) & np.isfinite(value))
        if len(alike) > 1 and low[alike].max() <= high[alike].min():
            members[np.ix_(alike, alike)] = 1
    return members


def group_numbers(cards: Sequence[Card]) -> np.ndarray:
    groups = list(members_by_group(cards))
    return np.array([groups.index(card.group) for card in cards], int)


def cards_by_seat_table(judge: Judge, cards: Sequence[Card]) -> pl.DataFrame:
    wins, times = _by_seat(judge.sums, judge.players, len(cards))
    return frame(
        card=texts([card.name for card in cards for _ in range(judge.players)]),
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
    groups = group_numbers(cards)
    own_deck = context.sums.win_shares("passed_over", len(cards)).n > 0
    group = groups[first]
    pairs = context.sums.win_shares("pair", len(first)).only(
        (group == groups[second]) & ~np.isin(group, groups[own_deck])
    )
    usual = divide(np.bincount(group, pairs.y), np.bincount(group, pairs.n))[group]
    expected = _additive_fit(pairs, first, second, len(cards))
    tests = int((pairs.n > 0).sum())
    judged = judge(pairs, expected, context.tolerance, tests=tests, games=context.sums.games)
    names = texts([card.name for card in cards])
    table = frame(
        card_1=names.gather(first),
        card_2=names.gather(second),
        group=texts([card.group.title for card in cards]).gather(first),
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
