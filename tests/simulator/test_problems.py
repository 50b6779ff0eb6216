"""A problem carries its place as data, and is worded by its caller."""

import pickle
from pathlib import Path

import pytest

import evenhand
from tests.support import command, lab_game, play, rewrite


def refusal(game, **options):
    with pytest.raises(evenhand.InputError) as caught:
        play(game, **options)
    return caught.value


def test_a_bad_cell_has_its_file_row_and_column():
    rewrite(lab_game() / "cards.csv", "Bee,2,0", "Bee,2,lots")
    (problem,) = refusal("lab").details
    assert (Path(problem.file).name, problem.row, problem.column) == ("cards.csv", 3, "C")


def test_so_has_a_cell_that_a_designers_own_build_refuses_in_plain_text():
    check = "    raise kit.InputError(f\"{sheet.place(1, 'trick')}: bees have no tricks.\")\n"
    rewrite(lab_game() / "rules.py", "    for slot in sheet.deck():\n", f"{check}    for slot in sheet.deck():\n")
    (problem,) = refusal("lab").details
    assert (problem.row, problem.column, problem.words) == (3, "D", ("bees have no tricks.",))


def test_so_has_a_slip_in_python():
    rewrite(lab_game() / "rules.py", "SIDES = 20", "SIDES = 20 // 0")
    (problem,) = refusal("lab").details
    assert (Path(problem.file).name, problem.row) == ("rules.py", 14)


@pytest.mark.parametrize(
    ("options", "words", "in_python", "at_the_command_line"),
    [
        ({"players": 7}, ["--players", 7], "players=7: Pig is for", "--players 7: Pig is for"),
        ({"batch_size": 0}, ["--batch-size", 0], "batch_size=0: this", "--batch-size 0: this"),
        ({"strategies": "nobody"}, ["--strategy", "nobody"], "strategies: unknown", "--strategy: unknown"),
        ({"edits": {"rules.goal": 0}}, ["--set", "rules.goal=0"], 'edits="rules.goal=0": 0', "--set rules.goal=0: 0"),
        ({"out": "taken"}, ["--out", "taken"], "add overwrite=True to", "add --overwrite to"),
    ],
)
def test_python_hears_of_arguments_and_the_command_line_of_flags(options, words, in_python, at_the_command_line):
    play("pig", games=1, out="taken")
    error = refusal("pig", **options)
    assert in_python in error.problems[0]
    assert "--" not in str(error)
    assert at_the_command_line in command("run", "pig", *words).stderr


def test_an_error_keeps_its_data_through_a_pickle():
    error = refusal("pig", players=7)
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.problems, copy.details[0].worded(for_command=True)) == (error.problems, error.details[0].worded(True))
