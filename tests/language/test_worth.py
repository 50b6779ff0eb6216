"""Worth, and what reports make of it, in text games."""

import csv

import numpy as np
import polars as pl
import pytest

import evenhand
from tests import coverage, false_alarms
from tests.coverage import STALL, STALL_WORTHS
from tests.reports.support import told_every_way
from tests.support import QUIETLY, play

CARDS = ["Bean", "Hen", "Goat", "Vine", "Cow", "Oak"]
AT_RANDOM = {"strategies": ["random"], **QUIETLY}


@pytest.fixture(scope="module")
def stall(tmp_path_factory):
    return evenhand.run(STALL, games=60_000, strategies=["random"], workers=1, out=tmp_path_factory.mktemp("stall"))


def by_name(cards):
    return cards.sort(pl.col("card").replace_strict(CARDS, range(len(CARDS))))


@pytest.mark.parametrize(("column", "rounds"), [("worth", 1.5), ("worth_early", 2), ("worth_late", 1)])
def test_worth_is_the_exact_answer_though_dear_cards_come_with_luck(stall, column, rounds):
    cards = by_name(stall.cards())
    errors = (cards[f"{column}_high"] - cards[f"{column}_low"]).to_numpy() / 4
    assert (errors < 0.01).all()
    assert (np.abs(cards[column].to_numpy() - rounds * STALL_WORTHS) < 3 * errors).all()


def test_wins_when_held_would_have_misled(stall):
    held = dict(stall.cards()["card", "win_share_held"].rows())
    assert held["Oak"] > held["Bean"] + 0.05


def test_the_intervals_of_worth_cover_the_truth():
    assert 0.9 <= coverage.worth(25) <= 0.995


def test_cards_that_are_all_alike_are_seldom_shortlisted():
    assert false_alarms.rate(false_alarms.shortlist_by_worth, 20, 1_000, 0.01) <= 0.1


def test_the_shortlist_judges_a_card_against_its_cost_and_shows_a_game_with_it(stall):
    first = stall.shortlist()[0]
    assert (first["name"], first["direction"]) == ("Cow", "Try a cost above 4, or weakening it.")
    assert "against cards of like cost" in first["reason"]
    story = evenhand.replay(stall.run("worth"), first["replay"]["game"]).splitlines()
    forced = next(at for at, line in enumerate(story) if "This pick was made for the seat" in line)
    assert ("Cow" in story[forced - 1], "The game is won." in story[-1]) == (True, True)
    assert "arms/1-worth/replays/" in (stall.path / "report.html").read_text("utf-8")


def test_the_designers_own_columns_come_back_as_text(stall):
    with (stall.path / "tables" / "cards.csv").open(encoding="utf-8-sig") as file:
        rows = {row["card"]: (row["your ID"], row["your Notes"]) for row in csv.DictReader(file)}
    assert (rows["Bean"], rows["Goat"]) == (("'007", "'=cheap"), ("3", "needs art"))
    assert "needs art" in told_every_way(stall._report)


def test_wins_and_worth_are_given_by_the_columns_of_the_sheet(stall):
    tags = {(row["column"], row["tag"]): row for row in stall.table("tags").to_dicts()}
    assert tags["kind", "beast"]["worth"] == pytest.approx(1.5 * STALL_WORTHS[[1, 2, 4]].mean(), abs=0.01)
    assert tags["kind", "beast"]["win_share"] > tags["kind", "plant"]["win_share"]
    assert tags["cost", "4"]["cards"] == 2


def test_without_worth_such_cards_are_not_rated_and_the_game_is_not_called_balanced():
    run = play(STALL, games=2_000, worth=False, strategies=["random"])
    assert (run.arms, set(run.cards()["tier"])) == ([], {"Not rated"})
    assert "balanced" not in run.verdict()
    assert "Add --worth" in " ".join(run.findings())


def test_a_comparison_opens_with_the_worth_of_the_edited_card():
    result = evenhand.compare(STALL, games=20_000, edits={"cards.Cow.yield": 0}, **AT_RANDOM)
    assert "the worth of Cow goes from +1" in result.findings()[0]
    (cow,) = result.table("card_figures").filter(card="Cow", figure="worth").to_dicts()
    assert (cow["low"] < -1.5 * 5 * (5 / 6) / 40 < cow["high"], cow["verdict"]) == (True, "matters")
    assert "Pick rate, for every card" in told_every_way(result._report)


def test_a_sweep_of_a_cost_says_where_the_card_is_a_real_choice():
    game = evenhand.init(STALL, "stall")
    (game / "strategies").mkdir()
    (game / "strategies" / "thrifty.bot").write_text(
        "bot Thrifty:\n  take a Hen with cost 1\n  take a Hen with cost 2 if coins is 4\n  take a card other than Hen\n"
    )
    result = evenhand.sweep(game, "cards.Hen.cost=1..3", games=2_000, strategies=["thrifty"], **QUIETLY)
    warning, words = result.findings()[:2]
    assert "follows a list" in warning
    assert all(part in words for part in ("sometimes at 2 (", "hardly ever at 3 (0.0%)", "nearly always at 1 (100"))
    assert "Pick rate" in told_every_way(result._report)


def test_dominions_money_is_in_order_and_witch_is_near_the_top_early_in_the_game():
    cards = play("dominion", players=2, games=40_000, workers=2).cards()
    worth = dict(cards["card", "worth"].rows())
    assert worth["Gold"] > worth["Silver"] > worth["Copper"] > worth["Curse"]
    kingdom = cards.filter(pl.col("text").str.contains("kingdom")).sort("worth_early", descending=True)
    assert "Witch" in kingdom["card"][:4]
