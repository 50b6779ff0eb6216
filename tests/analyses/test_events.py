"""Card groups, own decks, sides, legs, rates and boards, in a made-up game whose answers are plain."""

import re

import polars as pl
import pytest

import evenhand
from tests.support import ROOT, command

DUEL = ROOT / "tests" / "duel"


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    return evenhand.run(DUEL, games=200_000, out=tmp_path_factory.mktemp("duel"), workers=1)


def test_a_card_from_an_own_deck_does_not_inherit_the_decks_strength(duel):
    by_seat = duel.table("cards_by_seat").filter(card="Stomp")
    assert by_seat["win_share"].to_list() == pytest.approx([5 / 8, 5 / 8], abs=0.01)
    assert duel.cards()["effect"].abs().max() < 0.006
    assert duel.cards()["group"].to_list() == ["Orders"] * 6 + ["Hats"] * 2
    assert duel.table("pairs").is_empty()


def test_a_card_that_is_never_played_is_dead(duel):
    assert duel.cards().filter("dead")["card"].to_list() == ["Dud"]
    assert any(finding.startswith("Bots rarely play Dud") for finding in duel.findings())


def test_the_match_up_grid(duel):
    grid = {
        (side, against): share for side, against, share in duel.table("matchups")["side", "against", "win_share"].rows()
    }
    exact = {("Mice", "Mice"): 0.5, ("Mice", "Giants"): 0.25, ("Giants", "Mice"): 0.75, ("Giants", "Giants"): 0.5}
    assert grid == pytest.approx(exact, abs=0.01)
    assert re.search(r"Against Mice, Giants wins 7[45]\.\d", duel.shortlist()[0]["reason"])


def test_each_deal_is_played_from_both_sides(duel):
    games = duel.games().group_by("deal").agg(pl.len(), hats=(pl.col("score_1") % 2 - pl.col("score_2") % 2).sum())
    assert games.select("len", "hats").unique().rows() == [(2, 0)]
    assert ["Seat 1 wins" in evenhand.replay(duel, n) for n in range(1, 9)] == (
        duel.games()["share_1"][:8] == 1
    ).to_list()


def test_rates_headlines_minutes_and_unused_rows(duel):
    accuracy = duel.summary()["results"][0]["shape"]["hits_per_shots"]
    assert accuracy["value"] == duel.games()["counter_hits"].sum() / duel.games()["counter_shots"].sum()
    assert accuracy["low"] < 0.2 < accuracy["high"] < accuracy["low"] + 0.005
    assert duel.table("rates")["row", "value"].rows() == [("Hill", 0.25), ("<Dale>", 0)]
    findings = " ".join(duel.findings())
    assert re.search(r"Shots: 1\.\d\d a game. Shots that hit: \d\d\.\d in 100", findings)
    assert "play takes about 3 minutes" in findings
    assert "Naps: bots never used <Dale>" in findings


def test_the_report_and_a_replay_draw_the_board(duel):
    report = (duel.path / "report.html").read_text(encoding="utf-8")
    assert (report.count('<svg class="board"'), "<Dale>" in report) == (2, False)
    assert all(text in report for text in ("&lt;Dale&gt;: 2.000", "Made up for the tests."))
    page = (duel.path / command("replay", duel.path, "--game", 2, "--html").stdout.strip()).read_text(encoding="utf-8")
    page = page.partition("The whole game")[2]
    assert (page.count("<circle"), page.index("The armies meet.") < page.index("first army")) == (2, True)


def test_too_few_players_are_told_why():
    assert "A duel takes two." in command("run", DUEL, "--players", 1).stderr
