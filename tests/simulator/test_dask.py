"""Playing on a Dask cluster of real processes on this machine."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import evenhand
from tests.processes import LONG_RUN, parts, resumes_to, started, wait_until
from tests.support import ROOT, command, command_json, digests, lab_game, play, rewrite

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def scheduler():
    Path("far").mkdir()
    with started("scheduler", *LOCAL, "--port", 0, "--scheduler-file", "at.json", module="dask", **QUIET) as process:
        wait_until(lambda: Path("at.json").exists() and Path("at.json").read_text().endswith("}"))
        process.address = json.loads(Path("at.json").read_text())["address"]
        yield process


def dask_worker(scheduler, name, **more):
    words = ["worker", scheduler.address, *LOCAL, "--no-nanny", "--nthreads", 1, "--name", name]
    return started(*words, module="dask", cwd="far", **QUIET, **more)


def importing_from(folder):
    """The environment of a process that looks in a folder first, and then finds this copy of Evenhand."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


def test_a_dask_run_says_when_its_workers_are_gone_and_stops_when_its_scheduler_is(scheduler, unbroken):
    with dask_worker(scheduler, "only") as worker, started(*LONG_RUN, "--scheduler", scheduler.address) as run:
        wait_until(parts)
        worker.kill()
        assert any("Every Dask worker has gone" in line for line in run.stderr)
        scheduler.kill()
        _, said = run.communicate(timeout=120)
    assert (run.returncode, "has stopped answering" in said, "Traceback" in said) == (1, True, False), said
    resumes_to(unbroken)


def test_a_dask_worker_may_have_other_libraries_but_not_other_code(scheduler, tmp_path, monkeypatch):
    game = lab_game()
    rewrite(game / "rules.py", "SIDES = 20", "from shared_dice import SIDES")
    for folder, sides in (("ours", 20), ("theirs", 19)):
        Path(folder).mkdir()
        Path(folder, "shared_dice.py").write_text(f"SIDES = {sides}\n")
    Path("ours/sitecustomize.py").write_text("import numpy, sys\nnumpy.__version__ += '.1'\nsys.version += ' '\n")
    monkeypatch.syspath_prepend(tmp_path / "ours")
    monkeypatch.delitem(sys.modules, "shared_dice", raising=False)
    words = ["run", game, "--players", 2, "--games", 100, "--scheduler", scheduler.address]
    for folder in ("theirs", "ours"):
        with dask_worker(scheduler, folder, env=importing_from(tmp_path / folder)) as worker:
            result = command(*words, "--json")
            worker.terminate()
            worker.wait()
        if folder == "theirs":
            assert (result.exit_code, "Dask worker theirs has other code" in result.stderr) == (1, True)
    assert [json.loads(result.stdout)["results"][0]["digest"]] == digests(play(game, players=2, games=100))


def test_a_dask_cluster_plays_the_same_games_and_survives_losing_a_worker(scheduler, tmp_path):
    """The game's folder is taken away as play starts, so the workers must have been sent it."""
    Path("bot.py").write_text(
        "from evenhand.kit import batch_bot\n\n@batch_bot\ndef last(views):\n    return 0 * views.seat + 3"
    )
    options = ["--players", 2, "--games", 20_000, "--strategy", "bot.py", "--strategy", "heuristic", "--json"]
    expected = command_json("run", lab_game(), *options[:-1])["results"][0]["digest"]
    Path("old/evenhand-0.0.1.dist-info").mkdir(parents=True)
    Path("old/evenhand-0.0.1.dist-info/METADATA").write_text("Name: evenhand\nVersion: 0.0.1\n")
    with dask_worker(scheduler, "elder", env=importing_from(tmp_path / "old")) as elder:
        refused = command("run", "pig", "--scheduler", scheduler.address)
        assert (refused.exit_code, "worker elder has Evenhand 0.0.1" in refused.stderr) == (2, True)
        elder.terminate()
        elder.wait()
    how = ["--scheduler", scheduler.address, "--batch-size", 500, "--out", "out"]
    with dask_worker(scheduler, "doomed") as doomed, started("run", "lab", *options, *how) as run:
        wait_until(Path("out/manifest.json").exists)
        shutil.rmtree("lab")
        Path("bot.py").unlink()
        wait_until(parts)
        doomed.kill()
        assert len(parts()) < 40
        with dask_worker(scheduler, "heir"):
            printed, said = run.communicate(timeout=200)
    assert run.returncode == 0, said
    assert json.loads(printed)["results"][0]["digest"] == expected


def test_a_text_game_plays_the_same_on_dask(scheduler):
    options = {"players": 2, "games": 200}
    here = play("love-letter", **options)
    with dask_worker(scheduler, "only"):
        there = evenhand.run("love-letter", scheduler=scheduler.address, write_report=False, **options)
    assert digests(there) == digests(here)
