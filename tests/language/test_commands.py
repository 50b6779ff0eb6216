"""A game that is written as text gets every command, and runs no code."""

import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

import evenhand
from analyses.plans.watch import _files_of
from analyses.service.specs import RunSpec
from evenhand import InputError
from simulator.loading.folders import read_source
from tests.support import command, digests, play, ready, rewrite, set_up_for

pytestmark = pytest.mark.usefixtures("hurried")
FEW = {"players": 2, "games": 60}
QUIET = FEW | {"workers": 1, "write_report": False}
BOT = """
from pathlib import Path
from evenhand.kit import bot

Path("ran").touch()

@bot
def choose(view):
    return 0
"""


@pytest.fixture
def mine():
    return evenhand.new("mine", like="love-letter")


def write(file, text):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(text, encoding="utf-8")


def seated(run):
    return [row["strategy"] for row in run.summary()["results"][0]["strategies"]]


def test_the_default_bot_is_the_learned_one_unless_the_game_has_a_heuristic(mine):
    def default():
        return ready(mine)[0].reader().read_all([])[0].name

    assert default() == "learned"
    shutil.copy(mine / "strategies/careful.bot", mine / "strategies/heuristic.bot")
    assert default() == "heuristic"


def test_a_run_folder_reports_replays_and_resumes_without_the_game(mine):
    whole = play(mine, players=2, games=120, workers=2, batch_size=20)
    play(mine, out="half", **FEW)
    shutil.rmtree(mine)
    assert evenhand.report("half").is_file()
    assert "Seat 1 draws" in evenhand.replay("half", 1, explain=True)
    assert digests(evenhand.resume("half", games=120, workers=1)) == digests(whole)


def test_a_workbook_holds_the_cards_and_house_rules_and_leaves_settings_to_the_rules():
    folder = evenhand.init("no-thanks", "book", workbook=True)
    assert "cards: game.xlsx#Cards\n" in (folder / "game.rules").read_text(encoding="utf-8")
    assert not (folder / "cards.csv").exists()
    assert (folder / "strategies/thrifty.bot").exists()
    book = load_workbook(folder / "game.xlsx")
    book["House rules"].append(["dear", "replace.pay 1 chip", "pay 2 chips"])
    book["House rules"].append([None, "append", "assumed: Chips are dear"])
    book.save(folder / "game.xlsx")
    rewrite(folder / "game.rules", "left out: 9", "left out: 7")
    loaded, _ = ready(folder, variants=["dear"])
    assert {"  pay 2 chips", "assumed: Chips are dear"} <= {line.text for line in loaded.source.text}
    assert loaded.design.rules.cards_left_out == 7


def test_a_folder_with_no_game_toml_becomes_a_workbook(mine):
    (mine / "game.toml").unlink()
    assert read_source(evenhand.init(mine, "book", workbook=True)).sheets["cards"].tab == "Cards"


def test_rewording_that_changes_nothing_gives_the_same_games(mine):
    edits = {"replace.draw 1 card": "draw a card"}
    compared = evenhand.compare(mine, edits=edits, strategies="careful", **QUIET).summary()
    assert compared["results"][0]["digest"] == compared["baseline"][0]["digest"]


def test_versions_may_differ_in_counters_endings_and_settings(mine):
    other = evenhand.init(mine, "other")
    rewrite(other / "game.rules", "  protected,", "  luck, from 0\n  protected,")
    rewrite(other / "game.rules", "cards.csv\n", "cards.csv\nsetting goal: 3\n")
    lucky = "    gain 1 luck\n    if you have at least goal luck: you win\n    draw 1 card\n"
    rewrite(other / "game.rules", "    draw 1 card\n", lucky)
    for name, (before, after) in {"more": (mine, other), "fewer": (other, mine)}.items():
        result = command("compare", before, "--variant", after, "--players", 2, "--games", 60, "--out", name)
        assert result.exit_code == 0, result.output
        assert "gain 1 luck" in result.stdout
        arm = next(Path(name, "arms").iterdir())
        assert ("luck" in evenhand.replay(arm, 1)) == (after == other)
        assert evenhand.report(arm).is_file()


def test_a_version_for_other_player_counts_says_so(mine):
    with pytest.raises(InputError, match="not for 4"):
        evenhand.compare(mine, edits={"replace.2 to 4": "2 to 3"})


@pytest.mark.parametrize(
    ("old", "words"), [("draw 1 card now", 'nearest line is "draw 1 card"'), ("1 card", "more than once: line")]
)
def test_words_to_replace_must_be_there_once(mine, old, words):
    with pytest.raises(InputError, match=words):
        evenhand.compare(mine, edits={f"replace.{old}": "draw 2 cards"})


def test_a_tournament_with_no_list_bot_has_the_learned_one(mine):
    shutil.rmtree(mine / "strategies")
    ratings = evenhand.tournament(mine, ladder=[], **QUIET).summary()["results"][0]["ratings"]
    assert {row["strategy"] for row in ratings} == {"random", "learned"}


def test_a_search_cannot_imagine_a_list():
    with pytest.raises(InputError, match="cannot imagine players who follow a list"):
        play("love-letter", strategies=["search:30:careful"])


@pytest.mark.parametrize(
    ("file", "strategy"),
    [("heuristic", "heuristic"), ("random", "search:5"), ("sly", "sly"), ("heuristic", "habit.toml")],
)
def test_the_game_cannot_bring_in_python(mine, file, strategy):
    write(mine / "strategies/sly.py", BOT)
    write(mine / f"strategies/{file}.toml", 'code = "sly.py"')
    write("habit.toml", 'never = ["Guard"]')
    with pytest.raises(InputError, match="runs none by itself"):
        play(mine, strategies=[strategy], **FEW)
    assert not Path("ran").exists()


def test_a_python_bot_is_passed_over_until_its_file_is_named(mine):
    write(mine / "strategies/sly.py", BOT)
    write(mine / "strategies/sly.toml", 'code = "sly.py"')
    write(mine / "strategies/slyer.toml", 'based_on = "sly"')
    ratings = evenhand.tournament(mine, ladder=[], **QUIET).summary()["results"][0]["ratings"]
    assert {row["strategy"] for row in ratings} == {"random", "careful", "learned"}
    assert not Path("ran").exists()
    run = play(mine, strategies=["mine/strategies/sly.toml", "random"], players=2, games=2, debug=True)
    assert "sly" in seated(run)
    assert Path("ran").exists()


def test_an_endless_loop_names_its_line_and_has_a_short_replay(mine):
    loop = "setup:\n  repeat until aside has exactly 99 cards: move 1 card from spare to aside\n"
    rewrite(mine / "game.rules", "setup:\n", loop)
    said = command("run", mine, "--players", 2, "--games", 2, "--out", "stuck").stdout
    assert "evenhand replay stuck" in " ".join(said.split())
    told = evenhand.replay("stuck", 1)
    assert "spare could not supply a card" in told
    assert "still repeating" in told
    assert len(told.splitlines()) < 200


def test_reports_leave_out_what_means_nothing_in_a_text_game():
    page = evenhand.report(play("liars-dice", **FEW)).read_text(encoding="utf-8")
    assert "How games end" in page
    assert "Play reached its end" not in page
    assert "1 rows" not in page
    assert "nothing else" not in command("check", "sushi-go", "--cards").stdout


def test_a_folder_of_ones_own_wins_over_a_newly_shipped_game():
    made = command("new", "hearts", "--like", "no-thanks")
    assert "evenhand run ./hearts" in made.stdout
    assert not read_source("hearts").shipped


def test_a_cards_name_stays_text_in_the_report_and_the_replay(mine):
    rewrite(mine / "game.rules", "game: Mine", "game: <script>Mine</script>")
    write(mine / "strategies/careful.bot", "bot <script>Careful</script>:\n  play Guard\n")
    rewrite(mine / "cards.csv", "Handmaid,", "<script>Maid</script>,")
    run = play(mine, **FEW)
    for page in (evenhand.report(run), evenhand.replay_page(run, 1)):
        text = page.read_text(encoding="utf-8")
        assert "&lt;script&gt;Maid" in text
        assert not any(f"<script>{name}" in text for name in ("Mine", "Careful", "Maid"))


def test_a_setting_by_player_count_is_a_knob_and_the_second_bot_is_another():
    knob = "rules.starting_chips=2..11"
    with pytest.raises(InputError, match="differs by player count"):
        evenhand.suggest("no-thanks", knob, players=[3, 7])
    edits = {"targets.length": [10, 55], "rules.cards_left_out": 20}
    found = evenhand.suggest("no-thanks", knob, edits=edits, **QUIET | {"players": 3})
    assert found.summary()["edits"][0]["from"] == 11
    assert "With thrifty bots" in evenhand.report(found).read_text(encoding="utf-8")


def test_cutting_a_card_leaves_the_deals_mostly_alike():
    evenhand.compare("love-letter", edits={"cards.Guard.copies": 4}, out="cut", **QUIET)
    cut = next(Path("cut/arms").iterdir())

    def first_hand(folder, game):
        return next(line for line in evenhand.replay(folder, game).splitlines() if "Seat 1 draws" in line)

    assert sum(first_hand("cut", game) == first_hand(cut, game) for game in range(1, 11)) >= 6


def test_watching_follows_the_rules_and_the_list_bots(mine):
    def watched():
        return {file.name for file in _files_of(set_up_for(mine), RunSpec(game=mine, games=1, seed=1))}

    assert {"game.rules", "cards.csv", "careful.bot"} <= watched()
    (mine / "game.toml").unlink()
    assert {"game.rules", "cards.csv", "careful.bot"} <= watched()
