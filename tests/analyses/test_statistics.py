"""Intervals, verdicts, and the tables that rest on them."""

from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from scipy import stats

import evenhand
from analyses.measures.statistics import Ratios, judge, share_interval, verdict
from simulator.engine.ratios import Measure
from tests.coverage import small_runs
from tests.support import play


def ratios(y, n):
    """From one row of per-deal totals for each item."""
    y, n = np.atleast_2d(y).astype(float), np.atleast_2d(n).astype(float)
    return Ratios(*(values.sum(axis=1) for values in (n > 0, y, n, y * y, y * n, n * n)))


@pytest.mark.parametrize("wins", [0, 3, 29, 48])
def test_independent_games_get_wilsons_interval(wins):
    low, high = share_interval(ratios(np.arange(48) < wins, np.ones(48)))
    assert (low[0], high[0]) == pytest.approx(stats.binomtest(wins, 48).proportion_ci(method="wilson"))


def test_playing_each_deal_four_times_over_adds_no_certainty():
    wins = np.arange(100) < 30
    once, repeated = (share_interval(ratios(wins * times, np.full(100, times))) for times in (1, 4))
    assert np.allclose(once, repeated)


def test_a_few_draws_do_not_give_an_interval_of_no_width():
    low, high = share_interval(ratios([0.5] * 3, [1] * 3))
    assert high[0] - low[0] > 0.5


def test_intervals_allow_for_games_that_share_a_deal(tmp_path):
    """Two names for one bot: each deal is played twice alike, so games are far from independent."""
    (tmp_path / "twin.toml").write_text("mistakes = 1.0")
    low, high = share_interval(
        small_runs("kuhn-poker", Measure.SEAT, 200, 2000, strategies=["random", tmp_path / "twin.toml"])
    )
    assert 0.93 <= ((low <= 9 / 16) & (high >= 9 / 16))[:, 0].mean() <= 0.98


def test_verdicts():
    low, high = np.array([[0.03, 0.05], [-0.05, -0.03], [-0.01, 0.019], [0.01, 0.03], [np.nan, np.nan]]).T
    assert verdict(low, high, 0.02).tolist() == ["matters", "matters", "negligible", "undecided", "undecided"]


def test_the_games_said_to_settle_a_verdict_settle_it_or_show_it_to_be_borderline():
    first = play("pig", games=2000, strategies="hold-at-20", tolerance=3).seats().row(0, named=True)
    assert first["verdict"] == "undecided"
    games = first["games_to_settle"]
    same_share = ratios(np.arange(games) < first["win_share"] * games, np.ones(games))
    assert judge(same_share, 0.5, 0.03, tests=1, games=games).doubt[0] in ("", "borderline")


def test_sums_agree_with_the_stored_rows(assemble_run):
    games = assemble_run.games(4)
    seats = assemble_run.seats().filter(players=4)
    assert seats["win_share"].to_list() == pytest.approx([games[f"share_{seat}"].mean() for seat in (1, 2, 3, 4)])
    by_random = sum(
        games.filter(pl.col(f"strategy_{seat}") == "random")[f"share_{seat}"].sum() for seat in (1, 2, 3, 4)
    )
    assert assemble_run.strategies().filter(players=4)["win_share"][0] == pytest.approx(by_random / len(games))
    result = assemble_run.summary()["results"][1]
    assert result["margin"]["p90"] == np.quantile(games["margin"], 0.9, method="inverted_cdf")
    assert result["shape"]["counter_uno_taken"]["value"] == pytest.approx(games["counter_uno_taken"].mean())
    assert result["shape"]["tiebreak"]["value"] + result["shape"]["shared_win"]["value"] == pytest.approx(
        (games["margin"] == 0).mean()
    )
    biggest = next(row for row in result["examples"] if row["example"] == "The biggest win")
    assert games.filter(game=biggest["game"])["margin"].item() == games["margin"].max()


def test_unfinished_games_are_counted_and_never_called_draws():
    run = play("tic-tac-toe", games=4000, strategies="random", edits={"rules.max_moves": 6})
    (result,), games = run.summary()["results"], run.games()
    assert result["unfinished"] == (~games["finished"]).sum() > 3000
    assert games.filter(~pl.col("finished"))["share_1"].null_count() == result["unfinished"]
    assert result["shape"]["shared_win"]["value"] == 0
    assert "enough to change a finding" in run.findings()[0]


def test_a_few_unfinished_games_are_shown_without_a_warning():
    run = play("pig", games=40_000, strategies="hold-at-20", edits={"rules.max_moves": 160})
    assert any("too few to change a finding" in finding for finding in run.findings())


def test_a_run_in_which_no_game_finishes_still_reports():
    run = evenhand.run("assemble", players=2, games=10, edits={"rules.max_moves": 3})
    assert run.summary()["results"][0]["seats"][0]["win_share"] == {"value": None, "low": None, "high": None}
    assert "stopped unfinished" in evenhand.replay(run, 1)


def test_fixed_seats_say_that_seat_and_strategy_are_confounded():
    options = {"games": 100, "strategies": ["heuristic", "random"]}
    assert "cannot be told apart" in play("pig", **options, fixed_seats=True).findings()[0]
    assert "cannot be told apart" not in " ".join(play("pig", **options).findings())


def test_the_halfway_leader_and_lead_changes_follow_the_standings_told_in_replays():
    run = play("assemble", players=3, games=12)
    for row in run.games().to_dicts():
        lines = [line for line in evenhand.replay(run, row["game"]).splitlines() if "score" in line and "Seat" in line]
        scores = [int(line.split()[-1].rstrip(".")) for line in lines]
        rounds = [scores[at : at + 3] for at in range(0, 18, 3)]
        leaders = [each.index(max(each)) + 1 if each.count(max(each)) == 1 else None for each in rounds]
        sole = [leader for leader in leaders if leader]
        assert row["halfway_leader"] == leaders[2]
        assert row["lead_changes"] == sum(a != b for a, b in pairwise(sole))
