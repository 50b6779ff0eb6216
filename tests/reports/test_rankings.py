"""The rankings and decisions that reports put into words, on tables whose answers are plain."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from analyses.measures.shape import won_on_tiebreak
from analyses.measures.standouts import best_and_worst_pairs, strategy_gap, worst_seat
from analyses.measures.suggestions import Curve, _whether_it_helps
from analyses.measures.targets import Gauge
from analyses.measures.tuning import Tuning
from simulator.interface.game import CardGroup
from simulator.loading.keys import Key


def count_with(name, **columns):
    return SimpleNamespace(tables={name: pl.DataFrame(columns)})


def test_the_worst_seat_is_one_with_the_gravest_verdict():
    verdicts = ["undecided", "matters", "negligible"]
    count = count_with("seats", seat=[1, 2, 3], win_share=[0.39, 0.28, 0.33], fair=1 / 3, verdict=verdicts)
    assert worst_seat(count)["seat"] == 2


def test_of_two_seats_that_are_equally_far_from_fair_the_first_is_named():
    count = count_with("seats", seat=[1, 2], win_share=[0.7, 0.3], fair=0.5, verdict="matters")
    assert worst_seat(count)["seat"] == 1


def test_the_gap_between_strategies_is_the_larger_of_the_lead_and_the_lag():
    count = count_with("strategies", strategy=list("abc"), win_share=[0.3, 0.1, 0.35], fair=0.25, verdict="matters")
    gap = strategy_gap(count)
    assert (gap.best["strategy"], gap.worst["strategy"], gap.size) == ("c", "b", pytest.approx(0.15))


def test_a_pair_that_was_rarely_seen_tops_neither_list():
    count = count_with(
        "pairs", card_1=["rare", "good", "bad"], group="Cards", low=[-0.2, 0.1, -0.1], high=[0.9, 0.2, 0.0]
    )
    best, worst = best_and_worst_pairs(count, CardGroup(), 5)
    assert (best["card_1"].to_list(), worst["card_1"].to_list()) == (["good"], ["bad"])


def test_a_curve_crosses_zero_nearest_to_todays_value():
    points = [(0, 0.1, 0.01), (2, -0.1, 0.01), (6, 0.3, 0.01)]
    curve = Curve(Key.parse("cards.Ant.points"), "Ant", "card_effect", 5, points)
    assert (curve.crossing, curve.off_by) == pytest.approx((3, 2))
    assert curve.intervals[0] == pytest.approx((0, 0.1, 0.0804, 0.1196), abs=1e-4)


def gauge(value, reach):
    return Gauge("seat_advantage", ["Seat 1"], *np.array([[value], [value - reach], [value + reach]]), -0.02, 0.02)


@pytest.mark.parametrize(
    ("before", "after", "reach", "finding"),
    [
        (0.1, 0.03, 0.01, "helps"),
        (0.03, 0.1, 0.01, "hurts"),
        (0.1, 0.095, 0.01, "cannot tell"),
        (0.015, 0.016, 0.001, "not needed"),
        (0.1, 0.03, 0.2, "cannot tell"),
    ],
)
def test_edits_help_another_bot_only_if_it_is_surely_nearer_its_targets(before, after, reach, finding):
    assert _whether_it_helps([gauge(before, reach)], [gauge(after, reach)]) == finding


def test_a_tuned_weight_counts_only_if_its_gain_is_sure_and_large_enough_to_show():
    weights = pl.DataFrame(
        {"feature": ["unsure", "sure", "tiny"], "gain": [0.05, 0.02, 0.0004], "low": [-0.01, 0.01, 0.0001]}
    )
    wins = pl.DataFrame({"win_share": [0.52, 0.5], "high": [0.55, 0.53]})
    tuning = Tuning(wins, weights, whole=True)
    assert (tuning.sure_gains["feature"].to_list(), tuning.in_doubt) == (["sure"], True)


def test_a_tie_among_the_losers_is_no_tiebreak():
    assert won_on_tiebreak([2, 1, 3], [9, 9, 4])
    assert not won_on_tiebreak([2, 1, 2], [4, 9, 4])
