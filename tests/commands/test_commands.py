"""The commands, the Python API and the example scripts, as a user meets them."""

import os
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import evenhand
from tests.support import ROOT, command, command_json, digests, play, process


def test_version():
    assert command("--version").stdout == f"evenhand {evenhand.__version__}\n"


def test_games_lists_what_is_shipped():
    listing = command("games").stdout
    assert all(word in listing for word in ("kuhn-poker", "hold-at-25", "paragon-stand-in", "seat_bonus", "stand-in"))
    assert re.search(r"take_back_offer = true .*\(assumed\)", command("games", "assemble").stdout)
    assert all({"random", "heuristic"} <= set(names) for names in evenhand.games()["strategies"])


def test_run_prints_findings_and_leaves_a_report():
    result = command("run", "assemble", "--players", "2-3", "--games", "2k", "--out", "my run")
    assert result.exit_code == 0
    assert re.search(r"Seat 1 wins \d\d\.\d of 100 three-player games; 33.3 is fair", result.stdout)
    assert "The cards are stand-ins" in result.stdout.splitlines()[1]
    assert "Played 4,000 games" in result.stderr
    assert len(pl.read_csv("my run/tables/cards.csv")) == 2 * 43
    assert command(*shlex.split(result.stdout.splitlines()[-1])[2:]).exit_code == 0


def test_json_keeps_the_contract_and_report_repeats_it():
    first = command_json("run", "assemble", "--players", "3,2", "--games", 500, "--out", "run")
    assert [(result["players"], result["games"], result["unfinished"]) for result in first["results"]] == [
        (2, 500, 0),
        (3, 500, 0),
    ]
    result = first["results"][1]
    assert ([seat["seat"] for seat in result["seats"]], result["roles"], result["length"]["mean"]) == ([1, 2, 3], [], 6)
    estimates = [row["win_share"] for row in result["seats"] + result["strategies"]] + [
        row["effect"] for row in result["cards"]
    ]
    assert all(each["low"] <= each["value"] <= each["high"] for each in estimates)
    assert {row["verdict"] for row in result["seats"] + result["cards"]} <= {"matters", "negligible", "undecided"}
    assert command_json("report", "run") == first
    assert command_json("report", "run", "--tolerance", 40)["results"][0]["seats"][0]["verdict"] == "negligible"


def test_the_reports_command_plays_the_same_games():
    options = {"strategies": ["denier", "random"], "variants": "wide-row", "edits": {"heroes.Iron Heron.points": 3}}
    run = play("assemble", players=3, games=200, seed=9, **options)
    again = command_json(*run._folder.manifest.command[1:])
    assert [result["digest"] for result in again["results"]] == digests(run)


def test_a_run_reports_and_replays_after_its_game_folder_is_gone():
    run = play(evenhand.init("assemble", "mine"), players=2, games=20, edits=["heroes.Abacus.name=Renamed"])
    story = evenhand.replay(run, 7)
    shutil.rmtree("mine")
    assert evenhand.replay(run.path, 7) == story
    assert "Renamed" in evenhand.report(run.path).read_text(encoding="utf-8")


def test_replay_tells_the_game_and_adds_up_the_score(assemble_run):
    story = command("replay", assemble_run.path, "--game", 5, "--players", 2).stdout
    assert (story.count("secretly offers"), story.count("\nRound ")) == (12, 6)
    row = assemble_run.games(2).row(4, named=True)
    for seat, lines in enumerate(story.split("Result")[1].split("\n  Seat ")[1:3], start=1):
        items = [int(points) for points in re.findall(r"^ +(-?\d+)  ", lines, re.MULTILINE)]
        assert len(items) >= 7
        assert sum(items) == row[f"score_{seat}"]
    assert "prospect" not in story


def test_replay_can_show_what_else_a_bot_weighed():
    run = play("pig", games=1, strategies="hold-at-20")
    story = command("replay", run.path, "--game", 1, "--explain").stdout
    assert re.search(
        r"Seat \d holds.\n +> +\+2\d.00  holds  \(bank \+2\d.00\)\n +\+19.50  rolls  \(roll \+19.50\)", story
    )


def test_frames_come_as_polars_or_pandas(assemble_run):
    for table in (assemble_run.seats, assemble_run.strategies, assemble_run.cards, assemble_run.games, evenhand.games):
        assert isinstance(table(), pl.DataFrame)
        assert isinstance(table(frame="pandas"), pd.DataFrame)
        assert table(frame="pandas").shape == table().shape
    with pytest.raises(evenhand.InputError, match='Did you mean "pairs"'):
        assemble_run.table("pair")


def test_the_example_scripts(assemble_run):
    wins, first, cards = (
        process(ROOT / "examples" / f"{name}.py", assemble_run.path, check=True).stdout
        for name in ("win_rate", "first_player_advantage", "card_strength")
    )
    assert f"4 players: heuristic wins {assemble_run.strategies()['win_share'][-1]:.1%}" in wins
    assert f"2 players: going first adds {100 * (assemble_run.seats()['win_share'][0] - 0.5):+.1f} wins" in first
    assert f"Strongest at 2 players:\n  {assemble_run.cards()['card'][0]}:" in cards


@pytest.fixture
def crowded_folder():
    Path("strategies.py").write_text("raise SystemExit('my own strategies.py ran')")
    for name in ("configs", "reports"):
        Path(name).mkdir()
    Path("reports/__init__.py").touch()


@pytest.mark.usefixtures("crowded_folder")
def test_commands_work_beside_a_users_own_modules():
    done = process("-m", "evenhand", "run", "pig", "--games", 100, "--workers", 2, "--batch-size", 20)
    assert (done.returncode, "on 2 workers" in done.stderr) == (0, True), done.stderr


@pytest.mark.usefixtures("crowded_folder")
def test_a_script_is_told_which_file_hides_one_of_ours():
    shutil.rmtree("reports")
    assert re.search(r"strategies.py hides Evenhand's own .* Rename it", process("-c", "import evenhand").stderr)


def test_a_wheel_holds_everything_that_a_run_needs(tmp_path):
    process("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist", cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))).extractall("site")
    script = """
import evenhand
evenhand.run("kuhn-poker", games=50)
evenhand.run("assemble", players=2, games=2, variants="wide-row", debug=True)  # as it takes long to compile
evenhand.run("love-letter", players=2, games=2, strategies="careful", debug=True)
print(evenhand.__file__)
"""
    done = process("-c", script, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    assert done.stdout.startswith(str(tmp_path / "site")), done.stderr
    assert Path("runs/kuhn-poker-1/report.html").exists()
    assert Path("runs/assemble-1/report.html").exists()
    assert Path("runs/love-letter-1/report.html").exists()
