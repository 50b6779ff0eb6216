"""What several test files use."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

import evenhand
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec
from evenhand.commands import app
from simulator.loading.keys import Edit

ROOT = Path(__file__).parent.parent
QUIETLY = {"workers": 1, "write_report": False}


def play(game, **options):
    """A run in this process, with no report."""
    return evenhand.run(game, **QUIETLY | options)


def set_up_for(game, players=None, edits=None, games=1, seed=1, **more):
    counts = [players] if players else []
    return Scenario.of(RunSpec(game=game, players=counts, games=games, seed=seed, edits=as_edits(edits or {}), **more))


def as_edits(values):
    return [Edit.of(key, value) for key, value in dict(values).items()]


def ready(game, players=None, strategies=(), variants=(), edits=None, seed=1):
    """A loaded game and its lineup, ready to play."""
    setup = set_up_for(game, players, edits, seed=seed, strategies=strategies, variants=variants)
    return setup.loaded, setup.lineups[max(setup.lineups)]


def command(*words):
    """Run a command in this process."""
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False, env={"COLUMNS": "200"})


def command_json(*words):
    result = command(*words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def process(*words, **options):
    """Run Python as a new process."""
    words = [sys.executable, *map(str, words)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", timeout=300, **options)


def digests(run):
    return [result["digest"] for result in run.summary()["results"]]


def write_sheet(path, rows):
    with Path(path).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(["name", *(column for row in rows for column in row)])))
        writer.writeheader()
        writer.writerows(rows)


def own_assemble(heroes, teams=(), folder="own"):
    """A folder for Assemble! with these cards."""
    shutil.rmtree(folder, ignore_errors=True)
    folder = evenhand.init("assemble", folder)
    write_sheet(folder / "heroes.csv", heroes)
    write_sheet(folder / "teams.csv", teams)
    return folder


def made_up_game(folder="made-up"):
    """A copy of the small game in `tests/made_up`, to run or to edit."""
    return evenhand.init(ROOT / "tests" / "made_up", folder)


def lab_game(folder="lab"):
    """A copy of `tests/lab`, a game with a sheet of cards and known answers."""
    return evenhand.init(ROOT / "tests" / "lab", folder)


def rewrite(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")
