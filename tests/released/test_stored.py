"""Folders that release 822d40f made still report, replay, resume and extend. Never make them again.

In their manifests, @HERE@ stands for the folder that they were made in, and @INSTALLED@ for where Evenhand was.
"""

import json
import shutil
import sys
from pathlib import Path

import pytest

import evenhand
from tests.released import figures
from tests.support import QUIETLY, ROOT, digests, play

STORED = ROOT / "tests/stored/822d40f"
RUNS = sorted(file.stem for file in STORED.glob("expected/*.json"))


def unpacked(name):
    """The run, and what the release said of it. The release's own files are gone, as they would be after an upgrade."""
    shutil.copytree(STORED / "games", "games")
    folder = shutil.copytree(STORED / "runs" / name, Path("runs", name))
    for file in folder.rglob("manifest.json"):
        text = file.read_text(encoding="utf-8").replace("@HERE@", Path.cwd().as_posix())
        file.write_text(text.replace("@INSTALLED@", Path("uninstalled").resolve().as_posix()), encoding="utf-8")
    return folder, json.loads((STORED / "expected" / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_reports_replays_resumes_and_extends(name):
    if name == "pickled-bot" and sys.version_info[:2] != (3, 11):
        pytest.skip("a pickled function holds the bytecode of the Python that made it")
    folder, expected = unpacked(name)
    result = evenhand.open_run(folder)
    assert evenhand.report(result).is_file()
    assert set(expected["offered"]) - set(figures.offered(result)) == set()
    told = figures.told(result)
    assert {key: told["figures"][key] for key in expected["figures"]} == pytest.approx(expected["figures"])
    for key in ("digests", "rows", "ending"):
        assert told[key] == expected[key]

    max(folder.rglob("sums/*/*.parquet")).unlink()
    assert figures.all_digests(evenhand.resume(folder, **QUIETLY)) == expected["digests"]

    extended = evenhand.resume(folder, games=expected["extended"]["games"], **QUIETLY)
    assert figures.all_digests(extended) == expected["extended"]["digests"]
    assert len(extended.run().games()) == extended.run().summary()["results"][-1]["games"]


def test_a_stored_workbook_game_plays_the_same_games():
    _, expected = unpacked("workbook-game")
    run = play("games/workbook", players=3, games=20, variants="wide-row", strategies="denier")
    assert [digests(run)] == expected["digests"]


def test_a_stored_game_in_python_plays_the_same_games():
    _, expected = unpacked("python-game")
    run = play("games/python", players=[2, 3], games=60, edits={"cards.Ant.trick": 2})
    assert digests(run) == expected["digests"][0]


def test_the_files_that_tune_and_suggest_wrote_still_play():
    _, expected = unpacked("tune")
    tuned = play("pig", games=200, strategies=[STORED / "runs/tune/tuned.toml", "hold-at-20"])
    assert digests(tuned) == expected["digests"][0]
    suggested = json.loads((STORED / "expected/suggest.json").read_text(encoding="utf-8"))
    frozen = ROOT / "tests/released/822d40f/games/pig"
    assert digests(play(frozen, games=2000, variants=STORED / "runs/suggest/suggested.toml")) == suggested["digests"][1]
