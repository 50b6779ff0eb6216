"""Run folders as games, trends over runs, summaries, and edits written into a copy of a sheet."""

import csv
import html
import re
import shlex
from pathlib import Path

import openpyxl
import pytest

import evenhand
from tests.support import QUIETLY, command, command_json, digests, lab_game, play, rewrite, write_sheet

TERMS = {"players": 2, "games": 6_000, "strategies": ["random"]}


@pytest.fixture
def game():
    """Played on Monday, and then saved over."""
    game = lab_game()
    play(game, out="monday", **TERMS)
    rewrite(game / "cards.csv", "Ant,2,0", "Ant,2,6")
    return game


def test_a_run_folder_is_the_game_as_it_was_with_its_bots(game):
    again = play("monday", players=2, games=6_000)
    assert digests(again) == digests(evenhand.open_run("monday")) != digests(play(game, **TERMS))


def test_yesterday_can_be_compared_with_today_either_way(game):
    for old, new, points in (("monday", game, ("0", "6")), (game, "monday", ("6", "0"))):
        (result,) = command_json("compare", old, "--variant", new, "--players", 2, "--games", 500)["results"]
        assert [(edit["key"], edit["from"], edit["to"]) for edit in result["edits"]] == [("cards.Ant.points", *points)]


@pytest.mark.parametrize(
    "words",
    [
        ["run", "--variant", "long-duel", "--set", "cards.Bee.points=2", "--strategy", "rock", "--strategy", "random"],
        ["compare", "--variant", "long-duel", "--set", "cards.Bee.points=2", "--both", "rules.head_start=1"],
        ["sweep", "--knob", "cards.Bee.points=1,2", "--set", "rules.head_start=1"],
    ],
    ids=lambda words: words[0],
)
def test_a_reports_command_plays_the_same_games_after_the_files_change(words):
    game = lab_game()
    first = evenhand.open_run(command_json(words[0], game, *words[1:], "--games", 300, "--players", 3)["folder"])
    rewrite(game / "cards.csv", "Ant,2,0", "Ant,2,6")
    rewrite(game / "variants" / "long-duel.toml", "9", "1")
    given = re.search(r"<pre><code>evenhand (.*?)</code>", (first.path / "report.html").read_text("utf-8"))[1]
    again = evenhand.open_run(command_json(*shlex.split(html.unescape(given).replace("\\", "/")))["folder"])

    def every_digest(result):
        return [digests(result.run(arm)) for arm in (None, *result.arms)]

    assert every_digest(again) == every_digest(first)


def test_a_trend_shows_the_card_that_moved_and_marks_its_edit(game):
    play(game, out="tuesday", **TERMS)
    summary = command_json("trend", "monday", "tuesday")
    assert (summary["changes"][0]["card"], summary["changes"][0]["verdict"]) == ("Ant", "matters")
    assert "Ant from" in summary["findings"][0]["text"]
    assert evenhand.trend(["monday", "tuesday"]).filter("edited")["card", "run"].rows() == [("Ant", "tuesday")]
    assert "<img" in Path(summary["report"]).read_text("utf-8")
    assert Path("tuesday/trend.csv").is_file()


def test_a_trend_needs_two_runs_and_says_when_they_share_nothing(game):
    assert "two run folders" in command("trend", "monday", "./monday").stderr
    play("pig", games=100, out="pig-run")
    assert "there is no trend" in command("trend", "monday", "pig-run").stdout


def test_a_summary_has_the_designers_words_and_no_commands_or_hashes(game):
    Path("about.txt").write_text("A <quick> game.\r\nFor two.", "utf-16")
    page = Path(command("summary", "monday", "--about", "about.txt").stdout.strip()).read_text("utf-8")
    text = re.sub(r"<[^>]*>", " ", page.partition("<body>")[2].partition("<script>")[0])
    assert all(words in text for words in ("A &lt;quick&gt; game. For two.", "Seats", "Length", "Cards", "random"))
    assert not re.search(r"evenhand |--|[0-9a-f]{16}", text)
    assert "room for 1,200" in command("summary", "monday", "--about", "word " * 300).stderr
    assert "missing.txt" in command("summary", "monday", "--about", "missing.txt").stderr


def test_the_paragraph_can_be_kept_in_the_game():
    game = lab_game()
    rewrite(game / "game.toml", 'title = "Lab"', 'title = "Lab"\nabout = "Roll and hope."')
    assert "Roll and hope." in evenhand.summary(play(game, games=300)).read_text("utf-8")


def test_a_tournament_has_no_summary():
    folder = evenhand.tournament("pig", games=50, ladder=[], **QUIETLY).path
    assert "Use one from `evenhand run`" in command("summary", folder).stderr


def test_edits_go_into_a_copy_of_the_sheet_with_its_other_columns():
    game = lab_game()
    rows = [{"name": name, "Art": "é, ß", "copies": 2, "points": 0} for name in ("Ant", "Bee", "Cat", "Dog")]
    write_sheet(game / "cards.csv", rows)
    original = (game / "cards.csv").read_bytes()
    assert command("export", game, "--set", "cards.bee.points=3", "--out", "new.csv").exit_code == 0
    with Path("new.csv").open(encoding="utf-8-sig", newline="") as file:
        copy = list(csv.DictReader(file))
    assert [(row["Art"], row["points"]) for row in copy] == [("é, ß", points) for points in "0300"]
    for out in ("new.csv", game / "cards.csv"):
        assert "never written over" in command("export", game, "--set", "cards.Bee.points=4", "--out", out).stderr
    assert (game / "cards.csv").read_bytes() == original


def test_a_workbooks_copy_keeps_its_other_tabs_and_formats():
    game = lab_game()
    book = openpyxl.Workbook()
    book.active.title = "Cards"
    for row in (["name", "copies", "points"], ["Ant", 9, 0], ["Bee", 9, 0]):
        book.active.append(row)
    book.active["C3"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("Ideas")["A1"] = "more bees"
    book.save(game / "cards.xlsx")
    rewrite(game / "game.toml", 'file = "cards.csv"', 'file = "cards.xlsx"\ntab = "Cards"')
    (file,) = evenhand.export(game, "edited", edits={"cards.Bee.points": 3})
    copy = openpyxl.load_workbook(file)
    assert (copy["Cards"]["C3"].value, copy["Cards"]["C3"].font.bold, copy["Ideas"]["A1"].value) == (
        3,
        True,
        "more bees",
    )
