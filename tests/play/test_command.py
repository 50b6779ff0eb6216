"""`evenhand play`, through piped input."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from analyses.measures.playtest_log import read_playtests
from evenhand.commands import app
from tests.support import play


def sit(*words, typed=""):
    return CliRunner().invoke(app, ["play", *map(str, words)], typed, catch_exceptions=False, env={"COLUMNS": "100"})


def test_a_finished_game_is_logged():
    sitting = sit(
        "love-letter", "--players", 3, "--seed", 4, "--log", "log.csv", typed="hint\n1\nundo\n" + "auto\n" * 20
    )
    assert sitting.exit_code == 0
    assert "it would make each move so often" in sitting.stdout
    assert "Seat 2 draws a card." in sitting.stdout
    winner = int(re.search(r"Seat (\d) wins", sitting.stdout)[1])
    assert [(game.players, game.winners) for game in read_playtests(Path("log.csv")).games] == [(3, [winner])]
    assert "moves undone: 1" in Path("log.csv").read_text("utf-8")


def test_bad_input_is_asked_again_and_a_move_can_be_given_in_words():
    typed = "\n0\n10\n-1\n²\nbanana\nundo\ntop\ncard x\nhelp\nlook\nmark centre\n"
    said = sit("tic-tac-toe", "--seed", 1, typed=typed).stdout
    assert said.count("is not one of the moves") == 5
    assert "no move of yours to undo" in said
    assert "That could be any of these" in said
    assert said.count("Seat 1 marks") == 1
    assert "Seat 1 marks the centre square." in said


@pytest.mark.parametrize("typed", ["", "quit\n"])
def test_leaving_logs_nothing(typed):
    sitting = sit("pig", "--log", "log.csv", typed=typed)
    assert sitting.exit_code == 0
    assert "You left the game unfinished, so it is not logged." in sitting.stdout
    assert not Path("log.csv").exists()


def test_ctrl_c_leaves_cleanly(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    sitting = sit("pig")
    assert (sitting.exit_code, sitting.stderr) == (130, "Interrupted.\n")


def test_a_new_deal_says_how_to_have_it_again():
    first = sit("assemble", "--variant", "wide-row").stdout.splitlines()
    again = first.pop(2).removeprefix("For this deal again: evenhand play ").split()
    assert sit(*again).stdout.splitlines() == first


def test_a_seat_can_be_taken_in_a_game_of_a_run():
    run = play("pig", games=10, strategies=["random", "heuristic"], seed=7)
    assert "Seat 1: heuristic, Seat 2: you." in sit(run.path, "--game", 4, "--seat", 2).stdout
    assert "--game 0: this must be" in sit(run.path, "--game", 0).stderr


def test_a_forced_move_needs_no_key():
    said = sit("pig", "--seed", 1, "--set", "rules.goal=2", "--set", "rules.sides=100", typed="roll\n").stdout
    assert "Seat 1 holds." in said
    assert "You win." in said


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--seat", 3], "--seat 3: the seats are 1 to 2."),
        (["--players", 5], "Pig is for 2 players"),
        (["--seed", "x"], "not a whole number"),
        (["--log", "log.xlsx"], "only be added to a CSV"),
    ],
)
def test_bad_options_are_refused_before_the_deal(words, complaint):
    sitting = sit("pig", *words)
    assert (sitting.exit_code, sitting.stdout) == (2, "")
    assert complaint in sitting.stderr


@pytest.mark.parametrize(("game", "shown"), [("gundam-assemble", "[1:G]"), ("assassincon", ": you]")])
def test_a_board_is_shown(game, shown):
    assert shown in sit(game, "--seed", 1).stdout
