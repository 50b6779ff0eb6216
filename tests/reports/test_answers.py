"""The verdict and the shortlist, and sentences that could mislead."""

import csv
import re
from pathlib import Path

import pytest

import evenhand
from tests import false_alarms
from tests.reports.support import told_every_way
from tests.support import QUIETLY, command, command_json, lab_game, play, rewrite

AT_RANDOM = {"strategies": ["random"], **QUIETLY}


def lab(**options):
    return evenhand.run(lab_game(), **AT_RANDOM | options)


def test_a_game_with_nothing_to_find_is_balanced_once_there_are_games_enough():
    run = lab(games=150_000)
    assert (run.summary()["verdict"]["kind"], run.shortlist()) == ("negligible", [])
    assert run.verdict().startswith("It is balanced. With random bots, no seat or card is more than 2")


def test_fewer_games_leave_it_undecided():
    verdict = lab(games=1_000).summary()["verdict"]
    assert (verdict["kind"], "still undecided" in verdict["text"]) == ("undecided", True)


@pytest.mark.parametrize("games", [1, 2, 30, 100])
def test_a_handful_of_games_says_too_few_and_rates_nothing(games):
    run = lab(games=games, players=3)
    assert run.verdict().startswith("Too few games")
    assert (len(run.cards()), set(run.cards()["tier"])) == (8, {"Not rated"})
    assert not re.search(r"would settle|within 0\.00|best combination", told_every_way(run._report))


def test_a_missed_target_is_never_balanced():
    run = lab(games=150_000, players=2, edits={"rules.head_start": 0, "targets.ties": 1})
    assert "1 target is missed" in run.verdict()
    assert run.shortlist()[0]["name"] == "ties"


def test_the_shortlist_has_the_worst_five_each_once_with_a_game_to_watch():
    edits = {f"cards.{name}.points": 9 for name in ("Ant", "Bee", "Cat")} | {"rules.head_start": 3}
    run = lab(games=20_000, edits=edits | {"cards.Ant.points": 14}, write_report=True)
    items = run.shortlist()
    assert [item["name"] for item in items[:2]] == ["Seat 1", "Ant"]
    assert (len(items), items[1]["players"], items[1]["direction"]) == (5, [2, 3], "Try weakening it.")
    page = (run.path / "report.html").read_text("utf-8")
    assert page.index("It needs work") < page.index("Look at these tonight") < page.index("Cards by player count")
    links = re.findall(r'href="(replays/[^"]*)"', page)
    assert len(links) > 5
    assert all((run.path / link).is_file() for link in links)
    seat = items[0]["replay"]
    assert run.games(seat["players"])["share_1"][seat["game"] - 1] == 1
    assert sum("Ant is strong" in finding for finding in run.findings()) == 1


def test_a_report_plays_nothing_so_it_gives_the_command_for_a_page_that_is_gone():
    folder = lab(games=500, players=2).path
    page = evenhand.report(folder).read_text("utf-8")
    assert ('href="replays' in page, "--open" in page, (folder / "replays").exists()) == (False, True, False)


def test_a_card_that_is_left_alone_is_not_a_fault():
    run = lab(games=20_000, players=2, edits={"cards.Ant.points": 3, "targets.leave_alone": "ant"})
    assert "Ant" not in [item["name"] for item in run.shortlist()]
    assert "so not judged: Ant." in " ".join(run.findings())
    assert run.cards()["tier"][0] == "Strong"


def test_a_card_on_the_tolerance_is_borderline_and_asks_for_no_more_games():
    ant = lab(games=100_000, players=2, edits={"cards.Ant.points": 1}, tolerance=4.3).cards().row(0, named=True)
    assert (ant["card"], ant["tier"], ant["games_to_settle"]) == ("Ant", "Borderline", None)


def test_an_experiment_that_changes_no_deal_is_not_rated():
    run = lab(games=2_000, players=2, strategies=["rock"], experiments="forbid", cards="Ant")
    assert run.table("experiments")["verdict"].to_list() == [None]
    assert "so it is not rated" in " ".join(run.findings())


def test_an_experiment_stands_in_the_card_table():
    cards = lab(games=5_000, players=2, edits={"cards.Ant.points": 5}, experiments="give", cards="Ant").cards()
    ant = cards.row(0, named=True)
    assert (ant["experiment"], ant["by_experiment"]) == ("give", pytest.approx(ant["effect"], abs=0.04))


def test_a_swept_value_whose_games_do_not_finish_is_warned_of_and_not_rated():
    summary = command_json("sweep", "pig", "--knob", "rules.max_moves=50,10000", "--games", 4_000, "--out", "swept")
    first = summary["findings"][0]
    assert (first["kind"], "rules.max_moves=50" in first["text"], summary["best"]) == ("warning", True, [])
    assert {row["verdict"] for row in summary["results"] if row["knob_1"] == "50"} == {None}
    with Path("swept/tables/sweep.csv").open(encoding="utf-8-sig") as file:
        assert {row["knob_1"] for row in csv.DictReader(file)} == {"50", "10000"}


def test_a_best_value_is_named_when_it_is_sure():
    result = evenhand.sweep(lab_game(), "rules.head_start=0,3,6", players=2, games=5_000, **AT_RANDOM)
    assert "The best is 0" in result.findings()[0]


def test_no_version_is_called_fairest_by_luck():
    result = evenhand.compare(lab_game(), players=3, games=3_000, variants="long-duel", **AT_RANDOM)
    assert [(each["variant"], each["sure"]) for each in result.summary()["fairest"]] == [(None, False)]
    assert "no version is surely the fairest" in result.findings()[0]


@pytest.mark.parametrize(
    "alarm", [false_alarms.labels, false_alarms.fairest, false_alarms.best_value, false_alarms.shortlist]
)
def test_a_game_with_nothing_to_find_seldom_raises_an_alarm(alarm):
    assert false_alarms.rate(alarm, 10, 600, 0.01) <= 0.2


def test_a_comparison_opens_with_the_edited_card_and_leaves_still_seats_for_later():
    result = evenhand.compare(lab_game(), players=2, games=20_000, edits={"cards.Ant.points": 5}, **AT_RANDOM)
    assert "the effect of Ant goes" in result.findings()[0]
    assert "fairest" not in " ".join(result.findings())
    figures = result.table("other_figures").filter(heading="A player's score", title="Mean")
    assert figures["change"][0] == pytest.approx(5 / 8, abs=0.05)


def test_a_change_can_be_made_on_both_sides():
    words = ["--players", 2, "--games", 4_000, "--strategy", "random", "--set", "cards.Ant.points=1"]
    summary = command_json("compare", lab_game(), *words, "--both", "rules.head_start=6")
    (result,) = summary["results"]
    assert [edit["key"] for edit in result["edits"]] == ["cards.Ant.points"]
    assert min(result["seats"][0]["before"], result["seats"][0]["after"]) > 0.7


def test_a_robust_comparison_says_which_changes_every_bot_sees():
    edits = {"cards.Ant.points": 8, "cards.Bee.trick": 3}
    result = evenhand.compare(lab_game(), players=2, games=12_000, edits=edits, robust=True, **QUIETLY)
    labels = {row["item"]: (row["label"], row["holds"]) for row in result.summary()["robustness"]}
    assert labels["Ant"] in [("holds for all bots", "helps"), ("holds where measured", "helps")]
    assert labels["Bee"][0] in ("grows with skill", "depends on the bot")
    assert "a gain for Ant" in told_every_way(result._report)


def test_a_leader_is_set_beside_chance(assemble_run):
    leaders = assemble_run.table("leaders").filter(players=4)
    assert (leaders["round"].to_list(), set(leaders["chance"])) == ([1, 2, 3, 4, 5, 6], {0.25})
    assert leaders["win_share"][0] < leaders["win_share"][-1]
    assert "(25 would be chance)" in " ".join(assemble_run.findings())


def test_time_stands_for_games_and_the_run_says_how_to_repeat_it():
    first = command_json("run", "pig", "--time", "1s", "--out", "timed")
    (games,) = {result["games"] for result in first["results"]}
    assert f"--games {games}" in (evenhand.open_run("timed").path / "report.html").read_text("utf-8")
    assert play("pig", games=games).summary()["results"][0]["digest"] == first["results"][0]["digest"]


@pytest.mark.parametrize("words", [["--time", "soon"], ["--time", "0s"], ["--time", "2m", "--games", "5"]])
def test_a_time_that_cannot_be_meant_is_refused(words):
    result = command("run", "pig", *words)
    assert (result.exit_code, "--time" in result.stderr) == (2, True)


def test_suggest_leaves_a_card_alone_when_asked():
    game = lab_game()
    rewrite(game / "cards.csv", "Ant,2,0", "Ant,2,4")
    rewrite(game / "cards.csv", "Bee,2,0", "Bee,2,4")
    options = {"players": 2, "games": 20_000, "edits": {"targets.card_effect": 5}, **AT_RANDOM}
    edits = evenhand.suggest(game, "cards.*.points=0..4", leave_alone="Bee", **options).summary()["edits"]
    assert "cards.Ant.points" in [edit["key"] for edit in edits]
    assert "cards.Bee.points" not in [edit["key"] for edit in edits]
