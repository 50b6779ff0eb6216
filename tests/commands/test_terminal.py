"""What goes in and out of a real process, and slips that must not end in a traceback."""

import os
import re
from pathlib import Path

import pytest

import evenhand
from tests.support import command, lab_game, made_up_game, play, process, rewrite

LONG = "x" * 300


def test_redirected_output_keeps_every_letter():
    Path("cards.csv").write_text("name,copies\nZażółć,1\n雷神,2\n", encoding="utf-8")
    done = process("-m", "evenhand", "sheet", "cards.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Zażółć" in done.stdout
    assert "雷神" in done.stdout


def test_an_argument_is_taken_as_it_is_typed():
    Path("rr").touch()
    names = ["Ca$$h", "r?", "*", "%PATH%", "~"]
    done = process("-m", "evenhand", "check", "assemble", *(word for name in names for word in ("--team", name)))
    assert re.findall(r'unknown card "(.*?)"', done.stderr) == names


@pytest.mark.parametrize(
    "words",
    [
        ["run", LONG],
        ["run", "pig", "--out", LONG],
        ["run", "pig", "--out", f"{LONG}/inner"],
        ["run", "pig", "--strategy", LONG],
        ["run", "pig", "--strategy", f"{LONG}.py"],
        ["run", "pig", "--strategy", f"{LONG}.toml"],
        ["run", "pig", "--variant", LONG],
        ["run", "pig", "--variant", "based.toml"],
        ["run", "--resume", LONG],
        ["run", "assemble", "--set", f"sheets.heroes.file={LONG}"],
        ["compare", "pig", "--variant", LONG],
        ["report", LONG],
        ["replay", LONG],
        ["check", LONG],
        ["games", LONG],
        ["init", "pig", LONG],
        ["new", LONG],
        ["sheet", LONG],
    ],
    ids=lambda words: " ".join(words).replace(LONG, "LONG"),
)
def test_a_name_too_long_for_the_system_is_refused_in_words(words):
    Path("based.toml").write_text(f'based_on = "{LONG}"')
    result = command(*words)
    assert (result.exit_code, result.stderr.count("Error: ")) == (2, 1)


@pytest.mark.parametrize("table", ["actions", "counters", "roles", "causes", "breakdowns"])
def test_plain_numbers_as_a_games_keys_are_refused_with_the_line(table):
    game = lab_game()
    rewrite(game / "rules.py", 'actions={move: f"play {move.name.lower()}" for move in Move}', f'{table}={{0: "rock"}}')
    result = command("run", game)
    assert result.exit_code == 2
    assert re.search(rf"rules.py line \d+: .*`{table}` must be members of an IntEnum", result.stderr)


def test_tuning_needs_rivals():
    game = lab_game()
    rewrite(game / "rules.py", "players=range(2, 4)", "players=range(1, 2)")
    result = command("tune", game)
    assert (result.exit_code, "needs two players or more" in result.stderr) == (2, True)


def test_a_rule_that_says_a_card_without_giving_one_names_none_and_is_caught():
    game = lab_game()
    rewrite(game / "rules.py", "    game.table.turn += 1\n", '    game.table.turn += 1\n    kit.say("{card} it is.")\n')
    assert "no card it is." in evenhand.replay(play(game, games=1, debug=True), 1)
    (fault,) = (check for check in evenhand.check(game, watch=1, debug=True)["checks"] if check["passed"] is False)
    assert "it is given no card" in fault["fault"]


def test_the_terminal_names_each_piece_of_code_before_it_runs():
    assert command("run", "pig", "--games", 1).stderr.count("Running") == 0
    game = made_up_game()
    assert f"Running the Python in {game.resolve() / 'rules.py'}" in command("games", game).stderr

    folder = evenhand.init("pig", "no-python")
    (folder / "strategies/odd.toml").write_text('code = "colorsys:ONE_THIRD"')
    said = command("run", folder, "--strategy", "odd").stderr
    assert "Running the Python of the module colorsys" in said
    assert "is not a function" in said

    play("pig", games=5, strategies=lambda views: views.seat * 0 + 1, edits={"rules.max_moves": 4}, out="pickled")
    assert "which is pickled Python" in command("replay", "pickled").stderr
    assert "Running" not in command("report", "pickled").stderr


def test_a_bot_pickled_by_another_python_is_refused_before_it_is_loaded():
    play("pig", games=5, strategies=lambda views: views.seat * 0 + 1, edits={"rules.max_moves": 4}, out="out")
    file = Path("out/manifest.json")
    file.write_text(re.sub(r'"python": "[^"]+"', '"python": "3.9.1"', file.read_text(encoding="utf-8")), "utf-8")
    assert "Use Python 3.9 to replay" in command("replay", "out").stderr
    assert command("report", "out").exit_code == 0
