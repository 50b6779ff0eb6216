"""The card table, with every measure of each card."""

import numpy as np
import polars as pl

from analyses.measures.advantage import frame, texts, verdict_columns
from analyses.measures.effects import group_numbers, members_by_group
from analyses.measures.ratings import BY_WORTH, Ratings
from analyses.measures.statistics import BORDERLINE as ON_THE_LINE
from analyses.measures.statistics import (
    FEWEST_GAMES,
    MATTERS,
    NEGLIGIBLE,
    TOO_FEW,
    UNFINISHED,
    Estimates,
    share_interval,
)
from analyses.measures.worth import EARLY, LATE

STRONG, EVEN, WEAK, DEAD, BORDERLINE = "Strong", "Even", "Weak", "Dead", "Borderline"
NOT_RATED = "Not rated"
LEFT_ALONE = "Left alone"  # which pages show in place of the tier of a card that is not to be judged
TIERS = (STRONG, "Leans strong", BORDERLINE, EVEN, "Unclear", "Leans weak", WEAK, DEAD, NOT_RATED)
# Why a card is not rated, besides `TOO_FEW` and `UNFINISHED`.
NEVER_CAME_UP, NOT_DEALT, SELDOM_ON_OFFER = "never came up", "chance never deals it", "seldom on offer"
NO_WINS = "no wins to rate it by"
_WIDEST_IN_POINTS = 0.3
OWN = "your "  # starts the name of a column that is the designer's


def card_table(ratings: Ratings, wins_per_point: float) -> pl.DataFrame:
    """Strongest first in each group, and dead cards last.

    Those that never came up are left out if they have no copies, or are ranks that the rules strip from a pack.
    """
    cards = ratings.cards
    sums = ratings.judge.sums
    dealt, held = (sums.win_shares(name, len(cards)) for name in ("dealt", "held"))
    picked = sums.ratios("picked", len(cards))
    effect, strength, worth = ratings.effect, ratings.strength, ratings.worth()
    kinds, experiments = ratings.experiments
    held_low, held_high = share_interval(held)
    came_up = dealt.n + held.n + picked.n + sums.ratios("drawn", len(cards)).n > 0
    why_not = _why_not_rated(ratings, came_up)
    table = frame(
        card=texts(ratings.names),
        group=texts(card.group.title for card in cards),
        tier=texts(_tiers(ratings, why_not)),
        effect=effect.share,
        low=effect.low,
        high=effect.high,
        **verdict_columns(strength),
        times_dealt=dealt.n.astype(np.int64),
        win_share_held=held.mean,
        held_low=held_low,
        held_high=held_high,
        pick_rate=picked.mean,
        mean_pick=sums.ratios("pick_turn", len(cards)).mean,
        kept_rate=np.where(keeps_cards(ratings), sums.ratios("kept", len(cards)).mean, np.nan),
        dead=ratings.dead,
        text=pl.Series([card.text for card in cards], dtype=pl.String),
        ignored=ratings.ignored,
        rated_by=texts(ratings.rated_by),
        strength=strength.share,
        strength_low=strength.low,
        strength_high=strength.high,
        doubt=texts(strength.doubt),
        why_not_rated=texts(why_not),
        **_columns("worth", worth),
        **_columns("worth_early", ratings.worth(EARLY)),
        **_columns("worth_late", ratings.worth(LATE)),
        experiment=texts(kinds),
        **_columns("by_experiment", experiments),
        **_columns("draw", ratings.draw),
        cost=ratings.cells.costs,
        points_scored=sums.ratios("card_points", len(cards)).mean,
        points_too_many=np.where(why_not == "", _in_points(strength.share, ratings.judge.fair, wins_per_point), np.nan),
    )
    if any(card.printed for card in cards):
        table = table.with_columns(printed=pl.Series([card.printed for card in cards]))
    table = table.hstack([texts(cells).alias(OWN + title) for title, cells in ratings.cells.own_columns.items()])
    headline = np.where(ratings.rated_by == BY_WORTH, worth.value, strength.share)
    order = np.lexsort((-headline, ratings.dead, np.isnan(headline), group_numbers(cards)))
    are_dealt = sums.finished >= FEWEST_GAMES and bool(dealt.n.any())
    is_spare = [
        none or (are_dealt and card.is_a_rank) for card, none in zip(cards, ratings.cells.have_no_copies, strict=True)
    ]
    return table[[int(card) for card in order if came_up[card] or not is_spare[card]]]


def _in_points(wins: np.ndarray, fair: float, wins_per_point: float) -> np.ndarray:
    """Each point multiplies the odds of winning alike. A gap too wide for that to hold has no figure."""
    share = np.clip(fair + wins, 1e-6, 1 - 1e-6)
    log_odds = np.log(share / (1 - share) * (1 - fair) / fair)
    return np.where(np.abs(wins) <= _WIDEST_IN_POINTS, log_odds * fair * (1 - fair) / wins_per_point, np.nan)


def keeps_cards(ratings: Ratings) -> np.ndarray:
    """For each card, whether anyone holds any of its group at the end."""
    held = ratings.judge.sums.ratios("held", len(ratings.cards)).n
    keeps = np.zeros(len(held), bool)
    for members in members_by_group(ratings.cards).values():
        keeps[members] = held[members].any()
    return keeps


def _columns(name: str, found: Estimates) -> dict[str, np.ndarray]:
    low, high = np.clip(found.interval(), -1, 1)
    return {name: found.value, f"{name}_low": low, f"{name}_high": high}


def _why_not_rated(ratings: Ratings, came_up: np.ndarray) -> np.ndarray:
    """Blank for a card that is rated."""
    judge = ratings.judge
    doubt = ratings.strength.doubt
    on_offer = judge.sums.ratios("picked", len(came_up)).n > 0
    cases = {
        UNFINISHED: (doubt == UNFINISHED) | (not judge.sums.finished),
        TOO_FEW: doubt == TOO_FEW,
        "": ratings.rated_by != "",
        NO_WINS: np.array(judge.is_foregone or judge.rivalry.for_score),
        NEVER_CAME_UP: ~came_up,
        SELDOM_ON_OFFER: on_offer & (ratings.fit is not None),
    }
    return np.select(list(cases.values()), list(cases), NOT_DEALT)


def _tiers(ratings: Ratings, why_not: np.ndarray) -> np.ndarray:
    """A card leans one way if it is undecided, but its 95% interval is clear of zero and of half the tolerance."""
    judged = ratings.strength
    tolerance = ratings.judge.tolerance
    cases = {
        NOT_RATED: why_not != "",
        STRONG: (judged.verdict == MATTERS) & (judged.share > 0),
        WEAK: judged.verdict == MATTERS,
        DEAD: ratings.dead,
        EVEN: judged.verdict == NEGLIGIBLE,
        BORDERLINE: judged.doubt == ON_THE_LINE,
        "Leans strong": judged.low > tolerance / 2,
        "Leans weak": judged.high < -tolerance / 2,
    }
    return np.select(list(cases.values()), list(cases), "Unclear")
