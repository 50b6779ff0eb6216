"""Nothing is lost. Each fault is dealt to real processes, and the run must end with the digest of an unbroken one."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

import evenhand
from tests.support import ROOT, command, command_json, digests, lab_game, play, rewrite

GAMES = 300_000
LONG_RUN = ["run", "pig", "--games", GAMES, "--batch-size", 1000, "--out", "out"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="the test itself needs POSIX signals or limits")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return digests(play("pig", games=GAMES, out=tmp_path_factory.mktemp("unbroken")))


@contextmanager
def started(*words, module="evenhand", **options):
    words, pipe = [sys.executable, "-m", module, *map(str, words)], subprocess.PIPE
    child = psutil.Popen(words, **{"stdout": pipe, "stderr": pipe, "text": True, "start_new_session": True} | options)
    try:
        yield child
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*child.children(recursive=True), child]:
                each.kill()
        child.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def parts(kind="sums"):
    return sorted(Path("out", kind).rglob("*.parquet"))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def resumes_to(expected):
    kept = {file: file.stat().st_mtime_ns for file in parts()}
    summary = command_json("report", "out")
    assert summary["partial"]
    assert "partial" in summary["findings"][0]["text"]
    assert digests(evenhand.resume("out", workers=1, write_report=False)) == expected
    assert all(file.stat().st_mtime_ns == stamp for file, stamp in kept.items())


@pytest.mark.parametrize("fault", [pytest.param("ctrl-c", marks=posix_only), "parent killed", "worker killed"])
def test_a_stopped_run_keeps_its_parts_and_leaves_no_worker(fault, unbroken):
    with started(*LONG_RUN, "--workers", 2) as run:
        wait_until(lambda: len(parts()) > 2)
        children = run.children(recursive=True)
        if fault == "ctrl-c":
            os.killpg(run.pid, signal.SIGINT)
        else:
            (run if fault == "parent killed" else max(children, key=lambda child: child.memory_info().rss)).kill()
        _, said = run.communicate(timeout=60)
        wait_until(lambda: all(map(gone, children)))
    if fault != "parent killed":
        assert (run.returncode, "--resume" in said, "Traceback" in said) == (
            130 if fault == "ctrl-c" else 1,
            True,
            False,
        )
    resumes_to(unbroken)


@posix_only
def test_a_full_disk_stops_the_run_cleanly(unbroken):
    """A limit on the size of files makes writes fail part-way, as a full disk does."""
    import resource

    if not hasattr(resource, "prlimit"):
        pytest.skip("the test needs to limit another process")
    with started(*LONG_RUN, "--workers", 1) as run:
        wait_until(lambda: len(parts()) > 2)
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (500, 500))
        _, said = run.communicate(timeout=60)
    assert (run.returncode, "disk has room" in said, "Traceback" in said) == (1, True, False)
    assert not list(Path("out").rglob("*.tmp"))
    resumes_to(unbroken)


def test_a_run_too_large_for_the_disk_is_refused_before_it_starts():
    result = command("run", "pig", "--games", 10**11, "--batch-size", 1)
    assert (result.exit_code, "--sums-only" in result.stderr, Path("runs").exists()) == (2, True, False)


def test_the_disk_estimate_is_near_the_mark():
    said = command("run", "pig", "--games", GAMES, "--workers", 1, "--out", "out").stderr
    estimate = float(said.split("take about ")[1].split(" MB")[0])
    assert 0.6 < estimate * 1e6 / sum(file.stat().st_size for file in parts() + parts("games")) < 1.7


def test_two_runs_cannot_share_a_folder(unbroken):
    with started(*LONG_RUN, "--workers", 1, "--json") as first:
        wait_until(parts)
        first.suspend()
        for words in ([*LONG_RUN, "--seed", 2, "--overwrite"], ["run", "--resume", "out"]):
            second = command(*words)
            assert (second.exit_code, "another run is writing" in second.stderr) == (2, True)
        first.resume()
        assert [json.loads(first.communicate(timeout=120)[0])["results"][0]["digest"]] == unbroken


def test_two_first_runs_share_one_compile(tmp_path):
    words, cold = (
        ["run", "kuhn-poker", "--games", 500, "--json"],
        os.environ | {"EVENHAND_CACHE": str(tmp_path / "cache")},
    )
    with started(*words, env=cold) as one, started(*words, env=cold) as other:
        results = [json.loads(run.communicate(timeout=200)[0])["results"] for run in (one, other)]
    assert results[0] == results[1]
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 1


def test_damaged_parts_are_noticed_and_played_again():
    expected = digests(play("pig", games=5000, batch_size=1000, out="out"))
    parts()[0].write_bytes(parts()[0].read_bytes()[:-9])
    data = bytearray(parts("games")[2].read_bytes())
    data[100] ^= 1
    parts("games")[2].write_bytes(data)
    parts("games")[4].unlink()
    assert "leaving out 3 damaged parts" in evenhand.open_run("out").findings()[0]
    run = evenhand.resume("out")
    assert digests(run) == expected
    assert run.games()["game"].to_list() == list(range(1, 5001))


def test_resuming_extends_a_run_after_its_sheet_is_gone():
    options = {"players": 3, "strategies": ["heuristic", "random"], "edits": {"cards.Ant.trick": 1}, "cards": "Ant"}
    game = lab_game()
    whole = play(game, games=1000, **options)
    play(game, games=400, out="out", **options)  # which ends in the middle of a deal
    (game / "cards.csv").unlink()
    assert command("run", "--resume", "out", "--games", 1000).exit_code == 0
    extended = evenhand.open_run("out")
    assert all(extended.table(name).equals(whole.table(name)) for name in whole.tables)
    assert command("run", game, "--players", 3, "--seed", 1, "--card", "Ant", "--resume", "out").exit_code == 0
    for words in (["--games", 10], ["--seed", 0], ["pig"], ["--card", "Bee"], ["--robust"]):
        assert command("run", "--resume", "out", *words).exit_code == 2


def test_a_comparison_resumes_whichever_of_its_arms_lack_games():
    options = {"edits": {"rules.goal": 50}, "games": 3000, "batch_size": 1000, "workers": 1, "out": "out"}
    whole = evenhand.compare("pig", **options).summary()
    parts()[0].unlink()
    parts("arms")[-1].unlink()
    assert evenhand.resume("out").summary() == whole


def test_changed_code_never_tells_a_different_game():
    game = lab_game()
    play(game, games=200, out="out")
    told = evenhand.replay("out", 5)
    rewrite(game / "rules.py", "SIDES = 20", "SIDES = 20  # a comment")
    assert evenhand.replay("out", 5).endswith(told.partition("\n")[2])
    assert "code of the rules or the bots has changed" in evenhand.replay("out", 5)
    rewrite(game / "rules.py", "SIDES = 20", "SIDES = 19")
    for words in (["replay", "out", "--game", 5], ["run", "--resume", "out", "--games", 400]):
        result = command(*words)
        assert (result.exit_code, "has changed since" in result.stderr, result.stdout) == (2, True, "")
    assert command("report", "out").exit_code == 0


def test_sums_alone_give_the_whole_report():
    full, light = (play("pig", games=3000, sums_only=only) for only in (False, True))
    assert all(light.table(name).equals(full.table(name)) for name in full.tables)
    assert evenhand.replay(light, 9) == evenhand.replay(full, 9)
    assert not list(light.path.glob("games/*/*"))


def test_stored_runs_of_format_1_open_whole():
    """Never make these again: they stand for what users have stored."""
    shutil.copytree(ROOT / "tests/stored/format-1", ".", dirs_exist_ok=True)
    expected = json.loads(Path("expected.json").read_text(encoding="utf-8"))
    result = command_json("report", "comparison")["results"][0]
    assert (result["digest"], result["seats"][0]["change"]) == (expected["digest"], pytest.approx(expected["change"]))
    assert len(evenhand.open_run("comparison").run().games()) == 300
    assert evenhand.replay("comparison", 3).endswith(expected["ending"])
    best = command_json("report", "run")["results"][0]["cards"][0]
    assert [best["card"], best["effect"]["value"]] == pytest.approx(expected["best_card"])
    rewrite("run/manifest.json", '"format": 1', '"format": 2')
    assert "a newer Evenhand wrote this" in command("report", "run").stderr


def test_a_dask_cluster_plays_the_same_games_and_survives_losing_a_worker(tmp_path):
    """The game's folder is taken away as play starts, so the workers must have been sent it."""
    Path("bot.py").write_text(
        "from evenhand.kit import batch_bot\n\n@batch_bot\ndef last(views):\n    return 0 * views.seat + 3"
    )
    options = ["--players", 2, "--games", 20_000, "--strategy", "bot.py", "--strategy", "heuristic", "--json"]
    expected = command_json("run", lab_game(), *options[:-1])["results"][0]["digest"]
    for folder in ("far", "old/evenhand-0.0.1.dist-info"):
        Path(folder).mkdir(parents=True)
    Path("old/evenhand-0.0.1.dist-info/METADATA").write_text("Name: evenhand\nVersion: 0.0.1\n")
    quiet, local = (
        {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL},
        ["--host", "127.0.0.1", "--no-dashboard"],
    )
    local += ["--dashboard-address", "127.0.0.1:0"]
    with started("scheduler", *local, "--port", 0, "--scheduler-file", "at.json", module="dask", **quiet):
        wait_until(lambda: Path("at.json").exists() and Path("at.json").read_text().endswith("}"))
        address = json.loads(Path("at.json").read_text())["address"]

        def worker(name, **more):
            words = ["worker", address, *local, "--no-nanny", "--nthreads", 1, "--name", name]
            return started(*words, module="dask", cwd="far", **quiet, **more)

        with worker("elder", env=os.environ | {"PYTHONPATH": str(tmp_path / "old")}) as elder:
            refused = command("run", "pig", "--scheduler", address)
            assert (refused.exit_code, "worker elder has Evenhand 0.0.1" in refused.stderr) == (2, True)
            elder.terminate()
            elder.wait()
        how = ["--scheduler", address, "--batch-size", 500, "--out", "out"]
        with worker("doomed") as doomed, started("run", "lab", *options, *how) as run:
            wait_until(Path("out/manifest.json").exists)
            shutil.rmtree("lab")
            Path("bot.py").unlink()
            wait_until(parts)
            doomed.kill()
            assert len(parts()) < 40
            with worker("heir"):
                printed, said = run.communicate(timeout=200)
    assert run.returncode == 0, said
    assert json.loads(printed)["results"][0]["digest"] == expected
