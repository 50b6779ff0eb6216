"""A game's rules are compiled once, whoever sits down to play, and the cache lets go of what is never used."""

import os
import time

import pytest

import evenhand
from evenhand.kit import bot
from simulator import upkeep
from simulator.compiler import cache, entries, programs
from tests.support import QUIETLY, digests, made_up_game, play, process, rewrite

DAY = 24 * 60 * 60


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """The title of each unit that this process compiles, from an empty cache."""
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(programs, "_uncached", {})
    titles, build = [], entries.build

    def noting(unit, signatures):
        titles.append(unit.title)
        return build(unit, signatures)

    monkeypatch.setattr(entries, "build", noting)
    return titles


def unplayed_game(bonus):
    """Its rules are unlike any that this process has loaded."""
    folder = made_up_game()
    rewrite(folder / "helper.py", "BONUS = 0", f"BONUS = {bonus}")
    return folder


@bot
def first(view):
    return 0


@bot
def last(view):
    return view.moves.size - 1


@bot
def middle(view):
    return view.moves.size // 2


def test_each_bot_is_compiled_alone_and_once(compiled):
    folder = unplayed_game(71)
    play(folder, games=6)
    assert "the rules" in compiled
    compiled.clear()
    evenhand.tournament(folder, strategies=[first, last, middle, "heuristic"], ladder=[], games=12, **QUIETLY)
    assert "the rules" not in compiled
    assert [sum(name in title for title in compiled) for name in ("first", "last", "middle")] == [1, 1, 1]
    compiled.clear()
    play(folder, games=6, strategies=[middle, "heuristic", first])
    assert compiled == []


def test_a_search_compiles_neither_the_rules_nor_the_other_bots_again(compiled, tmp_path):
    folder = unplayed_game(72)
    play(folder, games=6)
    compiled.clear()
    for budget in (5, 9):
        (tmp_path / "deep.toml").write_text(f"simulations = {budget}\n")
        play(folder, games=6, strategies=[tmp_path / "deep.toml", "heuristic"])
    assert len(compiled) == 1
    assert "search" in compiled[0]


def test_workers_that_share_the_compiling_leave_the_same_games(compiled, monkeypatch):
    monkeypatch.setattr("simulator.execution.runner._RULES_WORTH_SHARING", 1)
    folder = unplayed_game(73)
    assert digests(play(folder, games=60, workers=2)) == digests(play(folder, games=60))
    assert len(compiled) <= 3


def test_a_run_from_the_cache_does_not_import_numba():
    play("assemble", games=5)
    script = "import sys, evenhand; evenhand.run('assemble', games=5); print('numba' in sys.modules)"
    assert process("-c", script).stdout.strip() == "False"


def age(path, days):
    then = time.time() - days * DAY
    os.utime(path, (then, then))


def test_what_has_long_gone_unused_is_pruned(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path))
    forgotten, used, recent, new = (letter * 32 for letter in "abcd")
    for key, days in ((forgotten, 31), (used, 31), (recent, 29)):
        cache.keep(key, key)
        age(tmp_path / "kernels" / f"{key}.code", days)
    not_ours, learned = tmp_path / "kernels" / "notes.txt", tmp_path / "bots" / f"{forgotten}.npz"
    for file in (not_ours, learned):
        file.parent.mkdir(exist_ok=True)
        file.touch()
        age(file, 100)
    assert cache.fetch(used) == used
    age(tmp_path / "pruned", 2)
    cache.keep(new, new)
    assert [cache.fetch(key) for key in (forgotten, used, recent, new)] == [None, used, recent, new]
    assert not_ours.exists()
    assert learned.exists()
    age(learned, upkeep.DAYS_KEPT["bots"] + 1)
    upkeep.prune()
    assert not learned.exists()
