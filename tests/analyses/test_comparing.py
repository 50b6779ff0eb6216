"""Comparisons, sweeps, card experiments and playing to a precision."""

from pathlib import Path

import openpyxl
import polars as pl
import pytest

import evenhand
from tests import coverage
from tests.support import QUIETLY, command, command_json, digests, lab_game, play, rewrite


def compare(game, **options):
    return evenhand.compare(game, **QUIETLY | options)


def test_a_game_compared_with_itself_differs_by_exactly_zero():
    twin = evenhand.init("assemble", "twin")
    result = compare(
        "assemble", players=4, games=400, variants=twin, edits={"rules.rounds": 6}, strategies=["heuristic", "denier"]
    )
    for name in ("seats", "strategies", "cards", "shape"):
        assert result.table(name)["variant"].n_unique() == 2
        assert result.table(name).select("change", "low", "high").unique().rows() == [(0, 0, 0)]
    assert "every game is exactly the same" in " ".join(result.findings())


def test_compare_keeps_the_contract_and_finds_what_moved():
    Path("first.toml").write_text("[rules]\nhead_start = 4")
    words = ["--games", 20_000, "--players", 2, "--variant", "first.toml", "--set", "cards.Ant.points=5"]
    summary = command_json("compare", lab_game(), *words)
    first, ant = summary["results"]
    assert (first["variant"], first["players"], first["seats"][0]["verdict"]) == ("first", 2, "matters")
    assert first["seats"][0]["change"]["value"] == pytest.approx(0.18, abs=0.01)  # exactly, for two d20s
    assert ant["edits"] == [{"key": "cards.Ant.points", "from": "0", "to": "5"}]
    assert (ant["cards"][0]["card"], ant["cards"][0]["verdict"], ant["seats"][0]["verdict"]) == (
        "Ant",
        "matters",
        "negligible",
    )
    assert ant["games_saved"] > 20_000
    assert summary["fairest"][0]["variant"] != "first"
    assert command_json("report", summary["folder"]) == summary


def test_yesterdays_sheet_is_compared_by_name_whatever_its_order():
    today, yesterday = lab_game("today"), lab_game("yesterday")
    rewrite(yesterday / "cards.csv", "Ant,2,0,0\n", "")
    rewrite(yesterday / "cards.csv", "Hen,2,0,0\n", "Hen,2,0,0\nAnt,2,,0\nYak,1,0,0\n")
    rewrite(yesterday / "cards.csv", "Bee,2,0,0\n", "")
    result = compare(today, variants=yesterday, players=2, games=4000)
    assert result.table("edits").select("key", "from", "to").rows() == [
        ("cards.Bee", "", None),
        ("cards.Yak", None, ""),
    ]
    assert result.table("cards")["deals_that_differ"].max() < 120  # of about 1,000 with each card
    assert result.table("seats")["change"].to_list() == [0, 0]


def test_bots_value_cards_at_their_new_numbers():
    result = compare(lab_game(), edits={"cards.Ant.trick": 3}, players=2, games=4000)
    assert result.table("cards").filter(card="Ant")["change"].item() > 0.25


def test_a_variant_is_a_run_of_its_own():
    result = compare("pig", edits={"rules.goal": 30}, games=500)
    assert digests(result.run("rules.goal=30")) == digests(play("pig", edits={"rules.goal": 30}, games=500))
    assert "Result" in evenhand.replay(result.run("rules.goal=30"), 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["compare", "pig"], "nothing to compare"),
        (
            ["compare", "assemble", "--variant", "wide-row", "--set", "heroes.Gigawat.points=1"],
            'Did you mean "Gigawatt"',
        ),
        (["compare", "pig", "--variant", "kuhn-poker"], "not a version of Pig"),
        (["sweep", "pig", "--knob", "rules.gaol=1..5"], 'Did you mean "goal"'),
        (["sweep", "pig", "--knob", "rules.sides=1..5"], "too small"),
        (["sweep", "pig", "--knob", "rules.sides=9..5"], "low to high"),
        (["sweep", "assemble", "--knob", "heroes.*.points=1..5"], "one or two"),
        (["run", "assemble", "--card", "Gigawat"], 'Did you mean "Gigawatt"'),
        (["run", "assemble", "--experiment", "givee"], 'Did you mean "give"'),
        (["run", "assemble", "--action", "unos"], 'Did you mean "uno"'),
        (["run", "pig", "--precision", "0"], "--precision"),
    ],
)
def test_a_slip_stops_everything_before_the_first_game(words, message, tmp_path):
    result = command(*words)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "runs").exists()


def test_a_sweep_names_the_values_that_fit():
    result = evenhand.sweep(lab_game(), {"cards.Ant.points": range(-2, 3)}, players=2, games=40_000, workers=1)
    assert result.summary()["fits"] == [{"players": 2, "values": ["0"]}]
    assert result.table("sweep").filter(measure="card")["value"].is_sorted()
    assert "data:image/svg" in (result.path / "report.html").read_text(encoding="utf-8")


def test_two_knobs_make_a_heat_map():
    summary = command_json(
        "sweep", "pig", "--knob", "rules.head_start=0..20:5", "--knob", "rules.goal=20,100", "--games", 8000
    )
    assert ["5", "100"] in [fit["values"] for fit in summary["fits"]]
    assert ["20", "100"] not in [fit["values"] for fit in summary["fits"]]


def test_experiments_measure_what_a_card_is_worth():
    edits, kinds = {"cards.Ant.trick": 2}, ["give", "forbid", "remove"]
    run = play(lab_game(), players=2, games=8000, edits=edits, cards=["Ant", "Bee"], experiments=kinds)
    rows = {(row["experiment"], row["subject"]): row for row in run.table("experiments").to_dicts()}
    effect = rows["give", "Ant"]["effect"]
    assert effect > 0.2
    assert rows["give", "Ant"]["change"] == pytest.approx(effect, abs=0.03)
    assert rows["remove", "Ant"]["change"] == pytest.approx(-effect, abs=0.03)
    assert -0.06 < rows["forbid", "Ant"]["change"] < -0.03  # one deal in eight, a seat loses 8 points
    assert (rows["forbid", "Bee"]["change"], rows["forbid", "Bee"]["verdict"]) == (None, None)


def test_a_card_that_bots_misuse_is_flagged():
    game = lab_game()
    rewrite(game / "strategies/heuristic.toml", "1", "-1")
    run = play(game, players=2, games=8000, edits={"cards.Ant.trick": -2}, experiments="forbid")
    assert run.table("experiments").drop_nulls("disagreement")["subject"].to_list() == ["Ant"]


def test_an_action_can_be_forbidden_to_one_seat_or_to_a_strategy():
    run = play("assemble", players=2, games=300, actions="take El Número Uno", strategies="heuristic without uno")
    assert run.games()["counter_uno_taken"].sum() == 0
    assert run.table("experiments")["change"].to_list() == [None]
    run = play("assemble", players=2, games=300, actions="uno")
    assert run.table("experiments")["change"].item() != 0


def test_naming_an_action_does_not_drop_another_experiment():
    run = play(lab_game(), players=2, games=50, experiments="give", actions="rock")
    assert {"forbid rock", "give Ant", "give Hen"} <= set(run.arms)


def test_survivors_inflate_a_blank_cards_share_when_held_but_not_its_effect():
    cards = play(lab_game(), players=3, games=60_000).cards()
    assert cards["held_low"].min() > 0.45
    assert set(cards["verdict"]) == {"negligible"}


def test_precision_stops_at_the_same_game_for_any_workers():
    runs = [play("kuhn-poker", precision=0.5, **how) for how in ({}, {"workers": 2, "batch_size": 3000})]
    assert digests(runs[0]) == digests(runs[1])
    widths = pl.concat(
        [runs[0].seats()["high"] - runs[0].seats()["low"], runs[0].cards()["high"] - runs[0].cards()["low"]]
    )
    assert 0.008 < widths.max() <= 0.01
    capped = play("kuhn-poker", precision=0.5, games=1001)
    assert len(capped.games()) == 1001
    assert "short of the 0.5 asked for" in " ".join(capped.findings())


def test_a_comparisons_precision_is_that_of_its_changes():
    seats = compare("pig", edits={"rules.head_start": 3}, precision=0.3).table("seats")
    assert 0.002 < (seats["high"] - seats["change"]).max() <= 0.003


def test_excel_holds_every_table_and_keeps_names_as_text():
    game = lab_game()
    rewrite(game / "cards.csv", "Ant", "@SUM(1)")
    for result in (play(game, games=500), compare(game, games=500, edits={"rules.duel": 1})):
        book = openpyxl.load_workbook(result.to_excel())
        assert book.sheetnames == ["findings", *(name for name in result.tables if len(result.table(name)))]
        assert {cell.data_type for row in book["cards"] for cell in row if cell.value == "@SUM(1)"} == {"s"}
        column = result.table("seats").columns.index("low") + 1
        assert book["seats"].cell(2, column).value == pytest.approx(result.table("seats")["low"][0])
        assert book["seats"].cell(2, column).number_format == "0.00%"


@pytest.mark.parametrize("loaded", [coverage.seat, coverage.strategy, coverage.card_effect, coverage.with_precision])
def test_intervals_cover_known_answers_95_times_in_100(loaded):
    assert 0.93 <= loaded(1000) <= 0.98


def test_paired_intervals_cover_the_exact_difference():
    share, fewest_differing = coverage.paired_difference(1000)
    assert fewest_differing >= 50
    assert 0.93 <= share <= 0.98


def test_identical_cards_are_rarely_flagged_even_at_tolerance_0():
    assert coverage.false_alarms(2000) <= 0.07


def test_pairing_cuts_the_variance_of_one_point_edits():
    seat, hero = coverage.variance_ratios(2000)
    assert seat <= 1 / 5
    assert hero <= 2 / 5


def test_a_replay_of_a_gift_marks_no_pick_as_made_for_the_seat():
    run = play(lab_game(), players=2, games=20, experiments="give", cards="Ant")
    assert "made for the seat" not in evenhand.replay(run.run("give Ant"), 1)
