"""A designer's own bots, at each level, and debugging."""

import re
from pathlib import Path

import numpy as np
import pytest

import evenhand
from evenhand.kit import batch_bot, bot
from tests.support import ROOT, command, digests, lab_game, play, process, rewrite

TWO_WORKERS = {"workers": 2, "batch_size": 100}


def documented(name, folder="mes règles"):
    """Save the example of docs/bots.md that starts with this file name."""
    text = re.search(rf"```\w+\n(# {name}\n.*?)```", (ROOT / "docs/bots.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    Path(folder).mkdir(exist_ok=True)
    Path(folder, name).write_text(text, encoding="utf-8")
    return Path(folder, name)


def test_a_priority_list_otherwise_plays_as_heuristic():
    run = play("assemble", players=2, games=200, strategies=documented("uno-first.toml"))
    assert run.games()["counter_uno_taken"].min() == 6
    assert (
        run.seats()["mean_score"].min()
        > play("assemble", players=2, games=200, strategies="random").seats()["mean_score"].max()
    )


@pytest.mark.parametrize("file", ["careful.py", "model.py"])
def test_the_documented_python_bots_play_like_the_same_weights_across_workers(file):
    path = documented(file)
    run = play("pig", games=600, strategies=[path, "hold-at-25"], **TWO_WORKERS)
    assert digests(run) == digests(play("pig", games=600, strategies=["hold-at-20", "hold-at-25"]))
    assert f"({path.stem}) scores" in evenhand.replay(run.path, 7)


def test_bots_made_in_a_notebook_reach_workers_and_replay_later():
    class Model:
        def __init__(self):
            self.limit = np.array([19.5])

        def __call__(self, views):
            return np.where(views.table["turn_total"] > self.limit, 1, 0)

    def enough(total):
        return total >= 25

    @bot
    def bold(view):
        return 1 if enough(view.table.turn_total) else 0

    run = play("pig", games=600, strategies=[Model(), bold], **TWO_WORKERS)
    assert digests(run) == digests(play("pig", games=600, strategies=["hold-at-20", "hold-at-25"]))
    assert "Seat 1: Model, Seat 2: bold" in process("-m", "evenhand", "replay", run.path).stdout


def test_a_batch_bot_that_chooses_by_chance_repeats():
    @batch_bot
    def chancy(views):
        return (views.random * views.legal.sum(axis=1)).astype(int)

    runs = [play(lab_game(f"lab{size}"), players=3, games=300, strategies=chancy, batch_size=size) for size in (7, 300)]
    assert digests(runs[0]) == digests(runs[1])
    assert all("plays" in evenhand.replay(runs[0], number) for number in range(1, 9))  # it checks the stored result


@pytest.mark.parametrize(
    ("mark", "body", "message"),
    [
        (
            "batch_bot",
            "1 // 0 if (view.table['turn_total'] > 40).any() else 0 * view.seat",
            "line 5: ZeroDivisionError",
        ),
        ("batch_bot", "2 * (view.table['turn_total'] > 40)", "line 3) chose move 2, which is not legal"),
        ("batch_bot", "'roll'", "must return one whole number for each game"),
        ("bot", "7 if view.table.turn_total > 40 else 0", "line 3) chose move 7, which is not legal"),
    ],
)
def test_a_faulty_bot_stops_the_run_with_its_name_line_and_game(mark, body, message):
    Path("faulty.py").write_text(f"from evenhand.kit import {mark}\n\n@{mark}\ndef choose(view):\n    return {body}\n")
    result = command("run", "pig", "--games", 50, "--strategy", "faulty.py", "--out", "out")
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("the bot faulty", "faulty.py", message))
    told = evenhand.replay("out", int(re.search(r"--game (\d+)", result.stderr)[1]))
    assert message in told


def test_a_package_can_register_a_strategy(tmp_path, monkeypatch):
    documented("model.py", "site").rename("site/shelf_bot.py")
    Path("site/shelf-1.dist-info").mkdir()
    Path("site/shelf-1.dist-info/METADATA").write_text("Name: shelf\nVersion: 1\n")
    Path("site/shelf-1.dist-info/entry_points.txt").write_text("[evenhand.strategies]\nshelved = shelf_bot:choose\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert digests(play("pig", games=200, strategies="shelved")) == digests(
        play("pig", games=200, strategies="hold-at-20")
    )


def test_debug_runs_the_same_games_uncompiled(capsys):
    game = lab_game()
    compiled = digests(play(game, games=20, strategies=["search:20", "heuristic"]))
    text = (
        (game / "rules.py")
        .read_text()
        .replace("    game.table.turn += 1", "    game.table.turn += 1\n    print(f'{seat=}')")
    )
    (game / "rules.py").write_text(text)
    assert digests(play(game, strategies=["search:20", "heuristic"], debug=True)) == compiled
    assert "seat=2" in capsys.readouterr().out


def test_a_game_with_no_features_has_a_usable_heuristic():
    game = lab_game()
    (game / "strategies/heuristic.toml").unlink()
    edits = {f"cards.{name}.trick": 2 for name in ("Ant", "Bee", "Cat", "Dog")}
    run = play(game, players=2, games=1000, strategies=["heuristic", "random"], edits=edits)
    assert run.strategies()["low"][0] > 0.57


def test_a_batch_bot_with_a_counter_of_its_own_is_noticed_and_blamed():
    Path("counting.py").write_text(
        "import numpy as np\nfrom evenhand.kit import batch_bot\n\ncalls = 0\n\n@batch_bot\ndef choose(views):\n"
        "    global calls\n    calls += 1\n    return (views.table['turn_total'] > 10 + calls**2 % 99991 % 17) * 1\n"
    )
    run = play("pig", games=300, strategies="counting.py")
    blame = "The bot counting does not make the same moves"
    assert run.findings()[0].startswith(blame)
    assert blame in command("replay", run.path, "--game", 200).stderr
    assert blame in command("run", "--resume", run.path, "--games", 400).stderr
    assert blame not in " ".join(play("pig", games=300, strategies=documented("model.py")).findings())


def test_a_search_imagines_the_leg_that_it_is_in():
    """Paper scores in a first leg, and scissors in a second."""
    game = lab_game()
    rewrite(game / "rules.py", "    build=build,", "    build=build,\n    legs=2,")
    rewrite(game / "rules.py", "= score + content.head_start * (seat == 0)", "= 100 if move == 1 + world.leg else 0")
    run = play(game, players=2, games=20, strategies="search:80:random", out="out")
    assert run.games()["score_1"].to_list() == [100] * 20


@pytest.mark.parametrize("answer", ['"hold"', "None", "0.5"])
def test_a_compiled_bot_that_returns_no_whole_number_is_told_what_to_return(answer):
    Path("wordy.py").write_text(f"from evenhand.kit import bot\n\n@bot\ndef wordy(view):\n    return {answer}\n")
    result = command("run", "pig", "--games", 5, "--strategy", "wordy.py")
    assert result.exit_code == 2
    assert "wordy.py line 3) must return a whole number: the place of a legal move" in result.stderr
