"""Compiled code is reused when it can be, and never when it is stale."""

import json
import os
import sys
from pathlib import Path

from tests.support import command, made_up_game, play, process, ready, rewrite

EDITS = [
    ("rules.py", "3 if seat < 2 else 1", "4 if seat < 2 else 1", [6, 6, 3]),
    ("helper.py", "BONUS = 0", "BONUS = 1", [7, 7, 4]),
    ("helper.py", "pick * 1", "pick * 2", [9, 9, 6]),
    ("features.py", "+moves", "-moves", [5, 5, 2]),
]


def edit_unnoticeably(path, old, new):
    """Keep the file's size and time, which are all that most caches look at."""
    before = path.stat()
    rewrite(path, old, new)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def run_in_a_new_process(folder, *options):
    done = process("-m", "evenhand", "run", folder, "--games", 20, "--json", *options)
    assert done.returncode == 0, done.stderr
    return [seat["mean_score"] for seat in json.loads(done.stdout)["results"][0]["seats"]], "Compiling" in done.stderr


def test_a_new_process_compiles_only_if_the_cache_is_empty_or_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    folder = made_up_game()
    assert run_in_a_new_process(folder) == ([5, 5, 3], True)
    assert run_in_a_new_process(folder, "--set", "rules.max_moves=9", "--strategy", "heuristic") == ([5, 5, 3], False)
    for file in (tmp_path / "cache").rglob("*.code"):
        file.write_bytes(file.read_bytes()[:100])
    assert run_in_a_new_process(folder) == ([5, 5, 3], True)


def test_each_edit_to_code_shows_in_this_process_in_its_workers_and_in_a_new_one():
    """The new process comes when the cache holds every earlier version too, so it has to tell them apart."""
    folder = made_up_game()
    assert play(folder, games=40, workers=2, batch_size=5).seats()["mean_score"].to_list() == [5, 5, 3]
    for file, old, new, scores in EDITS:
        edit_unnoticeably(folder / file, old, new)
        assert play(folder, games=40, workers=2, batch_size=5).seats()["mean_score"].to_list() == scores
        assert run_in_a_new_process(folder)[0] == scores


def test_a_helper_outside_the_game_folder_is_watched_too(tmp_path, monkeypatch):
    folder, prints = made_up_game(), []
    rewrite(folder / "helper.py", "return pick * 1", "return pick * far_away.TIMES")
    rewrite(folder / "helper.py", "from evenhand", "import far_away\nfrom evenhand")
    monkeypatch.syspath_prepend(tmp_path)
    for times in (1, 20, 1):
        (tmp_path / "far_away.py").write_text(f"TIMES = {times}\n")
        sys.modules.pop("far_away", None)
        prints.append(ready(folder)[0].kernel().compiled.fingerprint)
    assert prints[0] == prints[2] != prints[1]


def test_warm_workers_are_replaced_when_such_a_helper_changes(tmp_path, monkeypatch):
    folder = made_up_game()
    rewrite(folder / "helper.py", "return pick * 1", "return pick * far_away.TIMES")
    rewrite(folder / "helper.py", "from evenhand", "import far_away\nfrom evenhand")
    monkeypatch.syspath_prepend(tmp_path)
    for times, scores in ((1, [5, 5, 3]), (20, [43, 43, 41])):
        (tmp_path / "far_away.py").write_text(f"TIMES = {times}\n")
        monkeypatch.delitem(sys.modules, "far_away", raising=False)
        assert play(folder, games=40, workers=2, batch_size=5).seats()["mean_score"].to_list() == scores
    del sys.modules["far_away"]


def test_numbers_and_house_rules_share_one_kernel(capsys):
    play("assemble", games=5)
    options = {"variants": "paragon-stand-in", "strategies": "denier", "edits": {"heroes.Abacus.copies": 4}}
    capsys.readouterr()
    play("assemble", games=5, progress=True, **options)
    said = capsys.readouterr().err
    assert "Played 15 games" in said
    assert "Compiling" not in said


def test_a_rule_that_cannot_be_compiled_names_its_line():
    rewrite(made_up_game() / "helper.py", "pick * 1", "len(open(pick))")
    result = command("run", "made-up")
    assert result.exit_code == 2
    assert "helper.py line 8: worth cannot be compiled" in result.stderr
    assert not Path("runs").exists()


def test_an_index_out_of_range_names_the_game_and_the_line():
    rewrite(made_up_game() / "rules.py", "picks[seat] = action", "picks[seat + 1] = action")
    result = command("run", "made-up")
    assert result.exit_code == 1
    assert "Game 1 at 3 players failed: IndexError in" in result.stderr
    assert "rules.py line" in result.stderr
