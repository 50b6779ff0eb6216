"""Nothing is lost. Each fault is dealt to real processes, and the run must end with the digest of an unbroken one."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import pytest

import evenhand
from tests.processes import GAMES, LONG_RUN, gone, parts, resumes_to, started, wait_until
from tests.support import QUIETLY, ROOT, command, command_json, digests, lab_game, play, rewrite

posix_only = pytest.mark.skipif(os.name != "posix", reason="the test itself needs POSIX signals or limits")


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
    assert len(list((tmp_path / "cache").rglob("*.code"))) == 3  # the rules, the bots and the tally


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


def run_with_no_copy_of_its_code(game, **options):
    """As the earliest runs are."""
    play(game, players=2, out="out", **options)
    shutil.rmtree("out/code")


def test_tidying_the_code_does_not_stop_a_run():
    game = lab_game()
    longer = digests(play(game, players=2, games=400))
    run_with_no_copy_of_its_code(game, games=200)
    told = evenhand.replay("out", 5)
    rewrite(game / "rules.py", "@rule\ndef to_move", "@kit.inline_rule  # quicker\ndef to_move")
    assert evenhand.replay("out", 5) == told
    assert digests(evenhand.resume("out", games=400, **QUIETLY)) == longer


@pytest.mark.parametrize(
    ("old", "new"), [("SIDES = 20", "SIDES = 19"), ("    build=build,", "    build=build, version=2,")]
)
def test_changed_rules_never_tell_or_add_a_different_game(old, new):
    game = lab_game()
    run_with_no_copy_of_its_code(game, games=200)
    before = parts()
    rewrite(game / "rules.py", old, new)
    for words in (["replay", "out", "--game", 5], ["run", "--resume", "out", "--games", 400]):
        result = command(*words)
        assert (result.exit_code, "changed since this run" in result.stderr, result.stdout) == (2, True, "")
    assert (command_json("report", "out")["partial"], parts()) == (False, before)


def test_a_counter_that_is_added_later_does_not_stop_a_run():
    game = lab_game()
    declare = "GAME = Game(\n    counters={Tally.TURNS: 'Turns'},\n"
    rewrite(game / "rules.py", "GAME = Game(\n", f"Tally = IntEnum('Tally', 'TURNS MORE', start=0)\n{declare}")
    run_with_no_copy_of_its_code(game, games=20)
    rewrite(game / "rules.py", "'Turns'}", "'Turns', Tally.MORE: 'More'}")
    games = evenhand.resume("out", games=40, **QUIETLY).games()
    assert (len(games), [name for name in games.columns if "counter" in name]) == (40, ["counter_turns"])


def test_a_change_to_the_bots_of_one_arm_alone_is_noticed():
    evenhand.tournament("pig", games=60, strategies=["random", "hold-at-20"], ladder=[9], **QUIETLY | {"out": "out"})
    rewrite(next(Path("out/arms").glob("*search*/manifest.json")), '"simulations": 9', '"simulations": 2')
    with pytest.raises(evenhand.InputError, match="plays differently"):
        evenhand.resume("out", games=120, **QUIETLY)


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


@posix_only
def test_ctrl_c_while_workers_start_is_quiet(unbroken):
    def workers():
        return [child for child in run.children() if "LokyProcess" in " ".join(child.cmdline())]

    with started(*LONG_RUN, "--workers", 2) as run:
        wait_until(workers)
        os.killpg(run.pid, signal.SIGINT)
        _, said = run.communicate(timeout=60)
    assert (run.returncode, "Traceback" in said) == (130, False), said


@posix_only
@pytest.mark.parametrize("seconds", [0, 0.1, 1])
def test_ctrl_c_while_compiling_stops_the_command(tmp_path, seconds):
    """A worker is starting meanwhile, to share the work."""
    with started("run", "gundam-assemble", env=os.environ | {"EVENHAND_CACHE": str(tmp_path / "cache")}) as run:
        assert "Compiling" in run.stderr.readline()
        time.sleep(seconds)
        os.killpg(run.pid, signal.SIGINT)
        _, said = run.communicate(timeout=60)
    assert run.returncode == 130
    assert [line for line in said.splitlines() if not line.startswith("Compiling")] == ["Interrupted."]
    assert not list(tmp_path.rglob("*.code"))
