"""Evenhand deletes only what it wrote, and only once its replacement can stand. No stale output stays beside new."""

import shutil
import sys
import threading
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import evenhand
from tests.released.test_stored import STORED, unpacked
from tests.support import QUIETLY, command, command_json, digests, lab_game, play, rewrite

MINE = ["notes.txt", "tables/mine.csv", "replays/best.html", "games/2-players/1.parquet", "sums/a.txt", "code/old.py"]
MINE += ["arms/ideas.txt", "arms/1-rules-duel-1/tables/mine.csv", "arms/2-mine/manifest.json"]


def save(names):
    for name in names:
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text("mine")


def files(folder="out"):
    found = (file for file in Path(folder).rglob("*") if file.is_file() and file.name != ".lock")
    return {file.relative_to(folder).as_posix() for file in found}


@pytest.fixture
def held_open(monkeypatch):
    """Opens a file as another program would. Only Windows then refuses to touch it, so elsewhere that is mocked."""
    held = {}

    def refusing(act):
        def refuse(path, *more, **named):
            if any(Path(each).resolve() in held for each in (path, *more)):
                raise PermissionError(13, "Permission denied")
            return act(path, *more, **named)

        return refuse

    def hold(path):
        held[Path(path).resolve()] = Path(path).open("rb")  # noqa: SIM115
        return lambda: held.pop(Path(path).resolve()).close()

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refusing(Path.replace))
        monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    yield hold
    for file in held.values():
        file.close()


def test_overwriting_removes_all_that_evenhand_wrote_and_nothing_else():
    old = evenhand.compare(lab_game(), games=20, edits={"rules.duel": 1}, players=2, out="out", workers=1)
    evenhand.replay_page(old, 1)
    evenhand.report(old.run(old.arms[0]))
    old.to_excel()
    save(MINE)
    play("pig", games=10, out="out", overwrite=True)
    assert files() == files(play("pig", games=10).path) | set(MINE)
    assert all(Path("out", name).read_text() == "mine" for name in MINE)


def test_so_it_is_with_a_run_that_the_release_made():
    folder, _ = unpacked("tune")
    folder.rename("out")
    evenhand.replay_page(evenhand.report("out").parent, 1)
    Path("out/.written.json").unlink()
    mine = [*MINE[:5], "tables/playtests.csv", "suggested.toml"]
    save(mine)
    play("pig", games=10, out="out", overwrite=True)
    assert files() == files(play("pig", games=10).path) | set(mine)


@pytest.mark.parametrize("again", [["report", "out"], ["run", "pig", "--games", 9, "--out", "out", "--overwrite"]])
def test_a_table_that_the_user_has_saved_over_is_kept_under_another_name(again):
    evenhand.run("pig", games=10, out="out", workers=1)
    Path("out/tables/seats.csv").write_text("my sums")
    assert "kept as seats (yours 1).csv" in command(*again).stderr
    assert Path("out/tables/seats (yours 1).csv").read_text() == "my sums"
    assert "win_share" in Path("out/tables/seats.csv").read_text(encoding="utf-8")


def test_a_playtest_log_among_the_tables_is_not_written_over():
    play("pig", games=10, out="out")
    save(["tables/playtests.csv"])
    Path("out/tables/playtests.csv").write_text("players,winner\n2,1\n")
    assert command("report", "out", "--playtests", "out/tables/playtests.csv").exit_code == 0
    assert Path("out/tables/playtests (yours 1).csv").read_text() == "players,winner\n2,1\n"


def test_the_old_run_stands_until_the_new_one_is_whole():
    old = digests(play("pig", games=50, out="out"))
    Path("bot.py").write_text(
        "from pathlib import Path\nfrom evenhand.kit import batch_bot\n\n@batch_bot\ndef choose(views):\n"
        "    assert views.game.max() < 150 or Path('mended').exists()\n"
        "    return (views.table['turn_total'] >= 20) * 1\n"
    )
    words = ["run", "pig", "--games", 200, "--batch-size", 50, "--strategy", "bot.py", "--out", "out", "--overwrite"]
    failed = command(*words, "--workers", 1)
    assert (failed.exit_code, "The earlier run in out is untouched" in failed.stderr) == (1, True)
    assert digests(evenhand.open_run("out")) == old
    Path("mended").touch()
    resumed = command(*words, "--resume", "out")
    assert resumed.exit_code == 0, resumed.stderr
    assert "replaces the run around it" in resumed.stderr
    assert digests(evenhand.open_run("out")) == digests(play("pig", games=200, strategies="hold-at-20"))
    assert not Path("out/unfinished-run").exists()


def test_with_a_table_open_elsewhere_overwriting_stops_before_any_game(held_open):
    evenhand.run("pig", games=50, out="out", workers=1)
    before = files()
    held_open("out/tables/seats.csv")
    result = command("run", "pig", "--games", 60, "--out", "out", "--overwrite")
    assert (result.exit_code, "seats.csv" in result.stderr, "close that file" in result.stderr) == (1, True, True)
    assert "Played" not in result.stderr
    assert files() == before


def test_a_file_that_cannot_be_moved_at_the_end_puts_the_old_run_back(held_open):
    old = digests(evenhand.run("pig", games=50, out="out", workers=1))
    before = files()
    close = held_open(next(Path("out/games").rglob("*.parquet")))
    result = command("run", "pig", "--games", 60, "--out", "out", "--overwrite")
    assert (result.exit_code, "close that file" in result.stderr) == (1, True)
    assert {name for name in files() if not name.startswith("unfinished-run/")} == before
    assert digests(evenhand.open_run("out")) == old
    close()
    assert len(evenhand.resume("out/unfinished-run").games()) == 60
    assert len(evenhand.open_run("out").games()) == 60


def test_a_reader_that_holds_the_manifest_for_a_moment_does_no_harm(held_open, monkeypatch):
    play("pig", games=50, out="out")
    close = held_open("out/manifest.json")
    closed = threading.Event()

    def pause(seconds):
        if not closed.is_set():
            closed.set()
            close()

    monkeypatch.setattr("simulator.storage.disk.sleep", pause)
    assert len(evenhand.resume("out", games=60, **QUIETLY).games()) == 60
    assert closed.is_set()


@pytest.mark.parametrize("litter", [".DS_Store", "Thumbs.db", "desktop.ini"])
def test_a_folder_with_only_a_file_managers_litter_is_empty(litter):
    for folder in ("out", "game"):
        Path(folder).mkdir()
        Path(folder, litter).touch()
    assert play("pig", games=1, out="out").path == Path("out")
    assert (evenhand.init("pig", "game") / "game.toml").exists()
    assert Path("out", litter).exists()


def test_no_stale_output_stays_beside_a_new_report():
    Path("log.csv").write_text("players,winner\n2,1\n")
    command_json("run", "pig", "--games", 100, "--excel", "--out", "out")
    command_json("report", "out", "--playtests", "log.csv")
    assert "playtests" in openpyxl.load_workbook("out/report.xlsx").sheetnames
    command_json("report", "out")
    assert "tables/playtests.csv" not in files()
    assert "playtests" not in openpyxl.load_workbook("out/report.xlsx").sheetnames
    command_json("report", "out", "--playtests", "log.csv")
    command_json("run", "--resume", "out", "--games", 200)
    assert not files() & {"report.xlsx", "tables/playtests.csv"}
    evenhand.resume("out", games=300, **QUIETLY)
    assert not [name for name in files() if name.startswith(("report", "tables"))]


def test_tune_and_suggest_always_write_their_files():
    options = QUIETLY | {"out": "out", "overwrite": True, "games": 200}
    tuned = []
    for start in ("hold-at-20", "hold-at-25"):
        evenhand.tune("pig", strategies=start, rounds=1, **options)
        tuned.append(Path("out/tuned.toml").read_text(encoding="utf-8"))
    assert "hold-at-25" in tuned[1]
    evenhand.suggest("pig", "rules.head_start=0..1", **options)
    assert {name for name in files() if name.endswith(".toml")} == {"suggested.toml"}


@pytest.mark.parametrize("as_frame", [False, True])
def test_a_suggested_variant_keeps_the_sheet_that_it_was_found_with(as_frame, monkeypatch):
    game = lab_game().resolve()
    Path("v8.csv").write_text("name,copies,VP\nOwl,2,9\nO'Hare.,6,0\nFox,6,0\n")
    given = {"edits": ["sheets.cards.file=v8.csv", "sheets.cards.columns.points=VP", "cards.O'Hare..points=1"]}
    if as_frame:
        given = {"sheets": {"cards": pd.read_csv("v8.csv").rename(columns={"VP": "points"})}}
    result = evenhand.suggest(game, "cards.Owl.points=0..9", players=2, games=4000, **QUIETLY | given)
    variant, expected = result.path.resolve() / "suggested.toml", digests(result.run("the suggested edits"))
    monkeypatch.chdir(game)
    assert digests(play(game, variants=variant, players=2, games=4000)) == expected


def test_parts_of_another_run_are_left_out_and_played_again(caplog):
    ours = digests(play("pig", games=400, batch_size=100, out="out"))
    play("pig", games=600, batch_size=100, edits={"rules.head_start": 50}, out="other")
    for kind in ("games", "sums"):
        shutil.copytree(f"other/{kind}", f"out/{kind}", dirs_exist_ok=True)
    run = evenhand.open_run("out")
    assert digests(run) == ours
    assert "6 parts in this folder that another run wrote" in " ".join(run.findings())
    for kind in ("games", "sums"):
        shutil.rmtree(f"out/{kind}")
        shutil.copytree(f"other/{kind}", f"out/{kind}")
    assert "Parts of another run" in command("report", "out").stderr
    assert digests(evenhand.resume("out", **QUIETLY)) == ours
    assert "Parts of another run in out are removed" in caplog.text


@pytest.mark.parametrize("alone", [False, True], ids=["beside its own", "in place of its own"])
def test_so_they_are_in_a_run_that_the_release_made(alone):
    folder, expected = unpacked("sweep")
    other = STORED / "runs/tournament"  # as many games of Pig, with other bots
    if alone:
        shutil.rmtree(folder / "sums")
    for kind in ("games", "sums"):
        shutil.copytree(other / kind, folder / kind, dirs_exist_ok=True)
    said = command("report", folder)
    assert "another run" in said.stdout + said.stderr
    assert digests(evenhand.resume(folder, **QUIETLY).run()) == expected["digests"][0]


def test_an_arm_of_another_run_is_left_out_and_played_again():
    whole = evenhand.sweep("pig", "rules.goal=10,20", games=300, out="out", **QUIETLY).summary()
    evenhand.sweep("pig", "rules.goal=10,20", games=300, seed=2, out="other", **QUIETLY)
    shutil.copytree("other/arms/2-20", "out/arms/2-20", dirs_exist_ok=True)
    assert "another run wrote" in " ".join(evenhand.open_run("out").findings())
    assert evenhand.resume("out", **QUIETLY).summary() == whole


def test_a_deleted_arm_is_reported_as_missing_and_played_again():
    options = QUIETLY | {"games": 300, "out": "out"}
    evenhand.sweep("pig", "rules.goal=10,20,30", **options)
    whole = evenhand.resume("out", games=600, **QUIETLY).summary()
    shutil.rmtree("out/arms/2-20")
    assert command_json("report", "out")["partial"]
    shutil.rmtree("out/arms")
    assert evenhand.resume("out", **QUIETLY).summary() == whole


def test_a_run_with_its_own_python_can_be_moved_after_the_game_is_gone():
    game = lab_game()
    (game / "bots").mkdir()
    (game / "bots/tastes.py").write_text("FAVOURITE = 3\n")
    (game / "bots/mine.py").write_text(
        "import tastes\nfrom evenhand.kit import bot\n\n@bot\ndef choose(view):\n    return tastes.FAVOURITE\n"
    )
    options = {"players": 2, "strategies": [game / "bots/mine.py", "heuristic"], "edits": {"cards.Ant.trick": 2}}
    longer = digests(play(game, games=200, **options))
    result = evenhand.compare(game, games=100, **QUIETLY | options)
    told = evenhand.replay(result.run(result.arms[0]), 3)
    shutil.rmtree(game)
    moved = Path(shutil.move(result.path, "sent é"))
    assert evenhand.replay(next(moved.glob("arms/*")), 3) == told
    extended = evenhand.resume(moved, games=200, workers=2, write_report=False)
    assert digests(extended.run(extended.arms[0])) == longer


def test_editing_the_rules_does_not_alter_a_stored_run():
    game = lab_game()
    longer = digests(play(game, games=200, players=2))
    play(game, games=100, players=2, out="out")
    told = evenhand.replay("out", 5)
    rewrite(game / "rules.py", "SIDES = 20", "SIDES = 19")
    assert evenhand.replay("out", 5) == told
    assert digests(evenhand.resume("out", games=200, **QUIETLY)) == longer
