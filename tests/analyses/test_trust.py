"""Search, tuning, tournaments, findings that survive a change of bot, and real playtests."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

import evenhand
from analyses.measures.robustness import DEPENDS, GROWS, HOLDS, UNCLEAR, Edges, label
from tests.coverage import HOLD_AT_20
from tests.reference import pig
from tests.support import QUIETLY, command, command_json, digests, lab_game, play


@pytest.mark.parametrize("bot", ["search:200", "search:2000:random"])
def test_search_never_loses_tic_tac_toe_to_random_play(bot):
    games = play("tic-tac-toe", games=1000, strategies=[bot, "random"]).games()
    assert all((games.filter(**{f"strategy_{seat}": bot})[f"rank_{seat}"] == 1).all() for seat in (1, 2))


def test_search_is_the_same_for_any_workers_and_replays():
    runs = [
        play("tic-tac-toe", games=40, strategies="search:9:random", **how)
        for how in ({}, {"workers": 2, "batch_size": 7})
    ]
    assert digests(runs[0]) == digests(runs[1])
    assert all("promise" in evenhand.replay(runs[1], number, explain=True) for number in (1, 17, 40))


def test_search_nears_the_best_reply_in_kuhn_poker_and_does_not_pass_it():
    """Second against random play, the best reply wins 5/12 of a chip. A bot that saw the other card would win 1/2."""
    run = play("kuhn-poker", games=20_000, strategies=["random", "search:100:random"], fixed_seats=True)
    assert 0.33 < run.seats()["mean_score"][1] < 0.45


def test_tuning_finds_a_pig_bot_that_beats_holding_at_20():
    result = evenhand.tune("pig", strategies="hold-at-20", against="hold-at-20", workers=1)
    tuned = pig.weighted(**tomllib.loads((result.path / "tuned.toml").read_text())["weights"])
    exact = (pig.first_player_wins(tuned, HOLD_AT_20)[0] + 1 - pig.first_player_wins(HOLD_AT_20, tuned)[0]) / 2
    assert exact >= 0.545
    assert result.table("wins")["win_share"][0] == pytest.approx(exact, abs=0.007)
    assert "near the goal" in result.findings()[0]
    again = play("pig", games=50_000, strategies=[result.path / "tuned.toml", "hold-at-20"])
    assert digests(again) == digests(result.run())


def test_the_exact_pig_agrees_with_the_known_answers():
    assert pig.first_player_wins(HOLD_AT_20, HOLD_AT_20)[0] == pytest.approx(0.534698, abs=1e-6)
    assert pig.first_player_wins(pig.weighted(1, 24.5), HOLD_AT_20)[0] == pytest.approx(0.543482, abs=1e-6)


def test_tuning_is_the_same_for_any_workers():
    fits = [evenhand.tune("pig", games=2000, rounds=3, **QUIETLY | {"workers": n}).summary()["weights"] for n in (1, 2)]
    assert fits[0] == fits[1]


def test_retuning_lets_bots_adapt_to_a_variant():
    options = QUIETLY | {"games": 10_000, "strategies": "hold-at-20", "edits": {"rules.sides": 3}}
    stale, adapted = (evenhand.compare("pig", retune=retune, **options).table("shape") for retune in (False, True))
    assert adapted.filter(measure="length")["after"].item() < stale.filter(measure="length")["after"].item() / 2


def test_a_tournament_finds_rock_paper_scissors():
    for name in ("paper", "scissors"):
        Path(f"{name}.toml").write_text(f'always = ["{name}"]')
    bots = [word for name in ("rock", "paper.toml", "scissors.toml") for word in ("--strategy", name)]
    summary = command_json(
        "tournament", lab_game(), "--players", 2, "--set", "rules.duel=8", "--games", 2000, *bots, "--ladder", "none"
    )
    result = summary["results"][0]
    assert (result["cycle"], result["dominant"]) == (["paper", "rock", "scissors"], None)
    assert all(row["rating"]["low"] < 0 < row["rating"]["high"] for row in result["ratings"])


def test_a_tournament_finds_a_dominant_strategy_and_climbs_the_ladder():
    edits = {f"cards.{name}.trick": 2 for name in ("Ant", "Bee", "Cat", "Dog")}
    result = evenhand.tournament(lab_game(), players=[2, 3], games=4000, edits=edits, ladder=[20], workers=1)
    for count in result.summary()["results"]:
        assert (count["dominant"], count["cycle"]) == ("heuristic", [])
        assert [row["strategy"] for row in count["ratings"]] == ["heuristic", "random", "rock"]
        assert [(row["strategy"], row["among"]) for row in count["ladder"]] == [
            ("heuristic", "random"),
            ("search:20", "heuristic"),
        ]
    assert len(result.table("matches").filter(players=3)) == 6


def test_robust_tells_a_card_that_takes_skill_from_one_that_does_not():
    run = play(lab_game(), players=2, games=30_000, robust=True, edits={"cards.Ant.trick": 1, "rules.head_start": 2})
    labels = dict(run.table("robustness")["item", "label"].rows())
    assert (labels["Ant"], labels["Seat 1"]) == (GROWS, HOLDS)
    games = dict(run.table("by_bot")["bot", "games"].rows())
    assert games["search:30"] < games["heuristic"] / 10


@pytest.mark.parametrize(
    ("values", "error", "expected"),
    [
        ([0.06, 0.06, 0.06, 0.09], 0.002, HOLDS),
        ([0, 0, 0, 0.06], 0.002, DEPENDS),
        ([0.06, 0, 0, 0], 0.002, DEPENDS),
        ([0, -0.04, -0.08, 0], 0.002, GROWS),
        ([0, 0.01, 0.05, 0], 0.1, UNCLEAR),
        ([0.03, 0.005, 0.03, 0.005], 0.004, UNCLEAR),
    ],
)
def test_labels(values, error, expected):
    edges = Edges(*(np.array(values) + errors * error for errors in (0, -2, 2, -3, 3)))
    assert label(edges, [0, 1, 2], 0.02).label == expected


def test_playtests_say_what_the_real_games_fit():
    run = play("pig", games=20_000)
    Path("log.csv").write_text(
        "Our games\nDate;Players;Winning seat\n" + "May;2;1\n" * 29 + "June;2;Seat 2\n" * 19 + ";3;draw\n"
    )
    summary = command_json("report", run.path, "--playtests", "log.csv")
    first = summary["playtests"][0]
    assert (round(first["played"]["low"], 2), round(first["played"]["high"], 2), first["conflict"]) == (
        0.46,
        0.73,
        False,
    )
    assert any("This run has no three-player games" in finding["text"] for finding in summary["findings"])
    Path("log.csv").write_text("players,winner,scores,length\n" + "2,2,50 101,40\n2,2,60 100,44\n" * 10)
    table = evenhand.open_run(run.path, playtests="log.csv").table("playtests")
    assert table["conflict"].all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("players,winner\n2,3\n2,Sam", "B3"),
        ("a,b\n1,2", "no header row"),
        ("players,winner\n", "no games"),
        ("players,winner\nx,1", "A2"),
    ],
)
def test_a_bad_playtest_log_is_refused_with_the_place(text, message):
    Path("log.csv").write_text(text)
    result = command("report", play("pig", games=10).path, "--playtests", "log.csv")
    assert (result.exit_code, message in result.stderr) == (2, True)
