"""Targets, watching for saves, and suggested edits."""

from pathlib import Path

import numpy as np
import pytest

import evenhand
from analyses.plans.watch import watch
from analyses.service.service import Service
from analyses.service.specs import Execution, RunSpec
from tests.coverage import HOLD_AT_20
from tests.reference import pig
from tests.support import QUIETLY, command, command_json, lab_game, play, rewrite

TARGETS = """
[targets]
seat_advantage = 2
card_effect = 3
length = [2, 2.5]
ties = 1
unfinished = 0

[targets.3]
ties = 20
skill = 5
"""


def with_targets(text):
    game = lab_game()
    (game / "game.toml").write_text((game / "game.toml").read_text() + text)
    return game


def test_targets_are_met_missed_or_undecided_at_each_player_count():
    game = with_targets(TARGETS)
    found = {
        (players, target): status
        for players, target, status in play(game, games=100_000).table("targets")["players", "target", "status"].rows()
    }
    assert {key for key, status in found.items() if status != "met"} == {(2, "ties"), (3, "length"), (3, "skill")}
    assert set(found.values()) == {"met", "missed"}
    assert play(game, games=100, players=2).table("targets")["status"][0] == "undecided"


def test_a_miss_exits_with_3_and_heads_the_report():
    game = with_targets("[targets]\nplayers = [2]\nseat_advantage = 2\n")
    assert command("run", game, "--games", 20_000, "--fail-on-miss").exit_code == 0
    result = command("run", game, "--games", 20_000, "--fail-on-miss", "--set", "rules.head_start=3", "--out", "out")
    assert result.exit_code == 3
    assert result.stdout.count("Missed") == 1
    page = evenhand.report("out").read_text(encoding="utf-8")
    assert page.index("<h2>Targets") < page.index("<h2>Findings")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seat_advantge = 2", 'Did you mean "seat_advantage"'),
        ("length = [9, 3]", "least and the most"),
        ("players = [7]", "not for 7"),
        ("[targets.5]\nties = 1", "not for 5"),
    ],
)
def test_a_bad_target_is_refused(text, message):
    result = command("run", with_targets(f"[targets]\n{text}"))
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_watching_shows_what_a_save_moved_and_survives_a_slip():
    game = lab_game()
    outcomes = watch(RunSpec(game=game, games=4000, seed=1, players=[2]), Service(workers=1), Execution())
    assert next(outcomes).manifest.kind == "run"
    rewrite(game / "cards.csv", "Ant,2,0", "Ant,2,x")
    assert "not a whole number" in str(next(outcomes))
    rewrite(game / "cards.csv", "Ant,2,x", "Ant,2,10")
    result = evenhand.open_run(next(outcomes).path)
    assert result.table("edits")["key", "from", "to"].rows() == [("cards.Ant.points", "0", "10")]
    assert result.table("cards")["card", "verdict"].row(0) == ("Ant", "matters")
    outcomes.close()


def test_suggest_finds_a_small_head_start_that_surely_makes_pig_fair():
    summary = command_json("suggest", "pig", "--strategy", "hold-at-20", "--knob", "rules.head_start=0..20")
    least_that_fits = np.argmax(np.abs(pig.first_player_wins(HOLD_AT_20, HOLD_AT_20) - 0.5) < 0.02)
    (edit,) = summary["edits"]
    assert (edit["key"], edit["from"], summary["status"]) == ("rules.head_start", 0, "met")
    assert least_that_fits <= edit["to"] <= least_that_fits + 2


def test_suggest_undoes_planted_errors_and_writes_a_variant():
    game = lab_game()
    rewrite(game / "cards.csv", "Ant,2,0", "Ant,2,6")
    rewrite(game / "cards.csv", "Fox,2,0", "Fox,2,-3")
    before = (game / "cards.csv").read_bytes()
    result = evenhand.suggest(game, "cards.*.points=-5..12", players=2, workers=1)
    assert [(edit["key"], edit["to"]) for edit in result.summary()["edits"]] == [
        ("cards.Ant.points", 0),
        ("cards.Fox.points", 0),
    ]
    assert (game / "cards.csv").read_bytes() == before
    assert result.table("steps")["largest_card_effect"].is_sorted(descending=True)
    assert any(text.startswith("Ant is off by about 6.") for text in result.findings())
    again = evenhand.compare(game, variants=result.path / "suggested.toml", players=2, **QUIETLY)
    assert again.table("cards")["change"].to_list() == result.table("cards")["change"].to_list()


def test_suggest_leaves_a_balanced_game_alone():
    summary = evenhand.suggest(lab_game(), ["cards.*.points=0..5", "rules.head_start=0..3"], **QUIETLY).summary()
    assert (summary["edits"], summary["status"]) == ([], "met")


def test_suggest_shows_the_nearest_when_the_knobs_fall_short():
    result = evenhand.suggest(lab_game(), "rules.head_start=2..9", edits={"rules.head_start": 6}, players=2, **QUIETLY)
    assert result.summary()["edits"] == [{"key": "rules.head_start", "from": 6, "to": 2}]
    assert "cannot all be met" in " ".join(result.findings())


def test_watching_follows_bots_and_rules_in_other_folders():
    game = lab_game()
    (game / "parts").mkdir()
    (game / "parts/notes.py").write_text("UNUSED = 1\n")
    rewrite(game / "rules.py", "SIDES = 20", "import parts.notes\n\nSIDES = 20")
    Path("elsewhere").mkdir()
    Path("elsewhere/bot.py").write_text("def choose(views):\n    return views.seat * 0\n")
    spec = RunSpec(game=game, games=40, seed=1, players=[2], strategies=["elsewhere/bot.py:choose"])
    outcomes = watch(spec, Service(workers=1), Execution())
    next(outcomes)
    rewrite(game / "parts/notes.py", "1", "1 / 0")
    assert "notes.py line 1: ZeroDivisionError" in str(next(outcomes))
    rewrite(game / "parts/notes.py", "1 / 0", "1")
    assert next(outcomes).manifest.kind == "compare"
    rewrite("elsewhere/bot.py", "* 0", "* 0 + 9")
    assert "chose move 9" in str(next(outcomes))
    outcomes.close()
