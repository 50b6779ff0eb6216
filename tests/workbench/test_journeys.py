"""A designer's main journeys, in Chromium, against the real server and engine."""

import io
import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

import evenhand
from tests.processes import gone, wait_until
from tests.support import rewrite
from tests.workbench.support import RULES, Tab, contents, orchard, workbench, workbook

MARKET = [
    ["Moon Market, playtest 7"],
    [],
    ["Thing", "Qty", "VP", "Rules Text"],
    ["Lantern", 20, 2, None],
    ["Moth", 12, 1, "Draw a card."],
    ["Owl", "two", 4, None],
]
SCREENS = ("Cards", "Rules", "Settings", "Import", "Score a hand", "Questions", "Versions", "The table", "Playtests")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with workbench(tmp_path_factory.mktemp("workbench")) as server:
        yield server


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 1500, "height": 900}) as context:
        yield context


@pytest.fixture
def tab(context, server):
    tab = Tab(context, server)
    yield tab
    assert tab.faults == []
    assert "Traceback" not in server.log


def open_orchard(tab, **options):
    """With random bots, so that nothing has to learn it."""
    folder = orchard(**options)
    tab.open_folder(folder)
    tab.choose("Bots", "random")
    return folder


def ask(tab, question, time="5 seconds"):
    tab.page.get_by_role("radio", name=question).click()
    tab.choose("Time to play", time)


def test_from_a_dropped_workbook_to_an_answer(tab, server):
    file = workbook("Moon Market.xlsx", Old=[["Name", "Qty"], ["Goblin", 2]], New=MARKET)
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose a file")
    chooser.value.set_files(file)
    tab.press("Create")
    tab.arrive("Import")

    tab.choose("Tab", "New")
    tab.sees('no column is called "name"')
    tab.choose("Column A", "Name")
    expect(tab.page.locator(".sheet td.faulty")).to_contain_text('"two" is not a whole number')
    tab.follow("Owl, Qty", "Owl")
    tab.enter("Qty", "2")
    tab.sees_no("is not a whole number")

    tab.screen("Import")
    tab.sees("1 of 3 cards is not yet modelled")
    tab.follow("Moth")
    tab.field("When played").click()
    tab.page.keyboard.type("draw 1 card if able")
    tab.sees("off the top; from deck")
    tab.sees_no("Not yet modelled")

    tab.screen("Rules")
    tab.field("The rules").click()
    for key in ("Control+End", "ArrowUp", "End", "Shift+Home"):
        tab.page.keyboard.press(key)
    tab.page.keyboard.type("winner: most total VP in fi")
    expect(tab.page.locator(".editor .fault")).to_contain_text('"fi" is not a word')
    tab.page.get_by_role("option", name="field").click()
    tab.sees("Every line is understood")
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.insert_text("example: owls\n  put an Owl into your field; expect total VP in field is 5")
    tab.sees('The example "owls" does not come out')
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.type("4")
    tab.sees("The example comes out as expected")
    tab.page.keyboard.insert_text("; discard the rest")
    expect(tab.page.locator(".editor .fault")).to_contain_text('There is no pile called "discards"')
    for _ in "; discard the rest":
        tab.page.keyboard.press("Backspace")
    tab.sees("The example comes out as expected")

    tab.screen("Answers")
    tab.sees(re.compile("A first guess.*These figures are from random play, while the bots learn", re.DOTALL))
    tab.sees("Owl is strong")
    folder = server.folder / "moon-market"
    assert "Moth" not in (folder / "game.toml").read_text()
    tab.page.keyboard.press("Control+s")
    tab.sees("Saved in")
    assert (folder / "moon-market.xlsx").read_bytes() == file.read_bytes()
    cards = {card["card"]: card for group in evenhand.check(folder, cards=True)["cards"] for card in group["cards"]}
    assert cards["Owl"]["copies"] == 2
    assert "draw 1 card if able" in cards["Moth"]["text"]
    tab.choose("Bots", "random")


def test_a_hero_is_dragged_and_set_against_the_version_before(tab, server):
    tab.page.get_by_role("button", name="Assemble! Draft").click()
    tab.press("Just try it")
    tab.arrive("Answers")
    tab.sees_figures()
    tab.sees("The cards are stand-ins")
    tab.follow("Bulwark")
    tab.field("Points").focus()
    tab.page.keyboard.press("Tab")  # to its slider
    for _ in range(4):
        tab.page.keyboard.press("ArrowRight")
    tab.sees("Vanguard · Might · 10 points.")
    tab.sees("Against the version before")
    expect(tab.page.locator(".intervals .row.matters")).to_contain_text("Strong")
    picks = tab.page.get_by_role("row").filter(has_text="Pick rate").get_by_role("cell").all_inner_texts()
    assert float(picks[1]) > float(picks[0]) + 10

    tab.choose("Effect", "per left")
    tab.sees('"per left" needs this column')
    tab.press("Undo")
    tab.sees("Vanguard · Might · 10 points.")
    tab.screen("Score a hand")
    tab.choose("Add a card", "Bulwark")
    expect(tab.page.get_by_role("row").filter(has_text="Total")).to_contain_text("10")

    tab.press("Save as mine")
    tab.enter("Your game's name", "My Heroes")
    tab.sees("My Heroes")
    assert "Bulwark,1,10,Vanguard" in (server.folder / "my-heroes/heroes.csv").read_text("utf-8-sig")


def test_questions_are_queued_stopped_and_acted_on(tab):
    open_orchard(tab, cards="name,copies,value\nApple,8,1\nPear,8,1\nFig,8,1\nPeach,3,3\nPlum,3,3\n")
    tab.screen("Questions")
    tab.choose("Bots", "random")
    ask(tab, "Is it fair?", "30 minutes")
    tab.press("Ask")
    tab.sees("Playing")
    ask(tab, "What should I change?")
    tab.press("Ask")
    tab.sees("Queued")
    tab.page.locator(".question.playing").get_by_role("button", name="Stop").click()
    tab.sees("Stopped")
    tab.follow("What should I change?")
    first, second = (tab.page.locator(".suggestion").nth(at) for at in range(2))
    edit = re.compile(r"(\w+): value goes from (\d+) to (\d+)")
    (accepted, _, value), (rejected, kept, _) = (edit.search(each.inner_text()).groups() for each in (first, second))
    first.get_by_role("button", name="Accept").click()
    expect(first).to_contain_text("In your draft")
    second.get_by_role("button", name="Reject").click()
    expect(second).to_contain_text("Rejected")
    assert f"{accepted}: value goes from".encode() in tab.downloaded("Full report")
    tab.screen("Cards")
    expect(tab.cell(accepted, "value")).to_have_text(value)
    expect(tab.cell(rejected, "value")).to_have_text(kept)


def test_versions_are_compared_restored_and_exported(tab):
    sheet = workbook("fruit.xlsx", Cards=[["name", "copies", "value"], ["Apple", 10, 2], ["Peach", 9, 6]])
    folder = open_orchard(tab)
    (folder / "strategies").mkdir()
    (folder / "strategies/heuristic.bot").write_text("bot Greedy:\n  play the card with the highest value\n")
    tab.screen("Import")
    tab.press("Link another sheet")
    tab.enter("File", str(sheet))
    tab.sees("Linked from")
    tab.screen("Versions")
    tab.field("Note").fill("Before the club night")
    tab.enter("Name", "Monday")
    tab.page.get_by_role("button", name="Restore Monday").wait_for()

    tab.screen("Cards")
    workbook(sheet, Cards=[["name", "copies", "value"], ["Apple", 10, 3], ["Peach", 9, 6]])
    saved = sheet.read_bytes()
    expect(tab.cell("Apple", "value")).to_have_text("3")
    tab.type_in_cell("Peach", "value", "4")
    expect(tab.cell("Peach", "value")).to_have_class(re.compile("changed"))
    tab.screen("Versions")
    copy = load_workbook(io.BytesIO(tab.downloaded("Edited copy of the sheet")))
    assert list(copy["Cards"].values)[1:] == [("Apple", 10, 3), ("Peach", 9, 4)]

    tab.choose("Time to play", "5 seconds")
    tab.press("Compare")
    tab.arrive('From "Monday" to "The draft"')  # the screen that it leaves lists the same edits
    tab.sees("Apple: value goes from 2 to 3.")
    tab.sees("Peach: value goes from 6 to 4.")
    tab.screen("Versions")
    tab.press("Restore Monday")
    tab.sees('The draft is now "Monday"')
    tab.screen("Cards")
    expect(tab.cell("Apple", "value")).to_have_text("2")
    expect(tab.cell("Peach", "value")).to_have_text("6")
    assert sheet.read_bytes() == saved


def test_a_replay_is_stepped_through_taken_over_and_a_playtest_logged(tab):
    open_orchard(tab)
    tab.screen("Questions")
    tab.choose("Bots", "random")
    ask(tab, "Is it fair?")
    tab.press("Ask")
    tab.follow("Is it fair?")
    assert b"Orchard" in tab.downloaded("Publisher's summary")
    tab.follow("Step through game", "Orchard, game")
    tab.sees("Stall (4)")
    tab.page.keyboard.press("ArrowRight")
    tab.sees("Stall (3)")
    tab.press("Ask seat 2 what it will do, and why")
    tab.sees("In seat 2, the bot random plays")
    tab.choose("Take over", "Seat 3")
    tab.sees("Seat 3: you")
    while not tab.page.get_by_role("heading", name="Result").count():
        move = tab.page.locator(".moves button").first.element_handle()
        move.click()
        move.wait_for_element_state("hidden")
    tab.sees("Seat 3 (you) scores")

    tab.screen("Playtests")
    for seat, name in enumerate(["Ann", "Bo", "Cy"], start=1):
        tab.field(f"Seat {seat}: name").fill(name)
    tab.press("Add to the log")
    tab.sees("Tick who won")
    tab.page.get_by_role("checkbox", name="Seat 2 won").click()
    tab.press("Add to the log")
    assert b'"Ann, Bo, Cy",Bo' in tab.downloaded("Download")
    tab.sees("At your table")


def test_two_tabs_cannot_silently_overwrite_each_other(tab, context, server):
    folder = open_orchard(tab)
    tab.screen("Settings")
    other = Tab(context, server)
    other.go(tab.page.url)
    other.enter("Rounds", "2")
    expect(tab.field("Rounds")).to_have_value("2")

    tab.screen("Rules")
    other.screen("Rules")
    tab.page.clock.install()  # so that this tab's typing waits, unsent, while the other's arrives
    tab.page.clock.pause_at("2100-01-01")
    for each, words in ((tab, "# mine"), (other, "# theirs")):
        each.field("The rules").click()
        each.page.keyboard.press("Control+End")
        each.page.keyboard.insert_text(words)
    other.press("Save")
    wait_until(lambda: "# theirs" in (folder / "game.rules").read_text())
    tab.page.clock.resume()
    tab.sees("Another tab or program changed this text")
    tab.press("Keep what I typed")
    expect(other.field("The rules")).to_contain_text("# mine")
    other.press("Undo")
    expect(tab.field("The rules")).to_contain_text("# theirs")


def test_names_stay_text_on_every_screen_of_a_narrow_dark_window(browser, server):
    name = '<img src=x onerror=alert(1)>{{1+1}}${alert(2)}`</script>"'
    with browser.new_context(viewport={"width": 380, "height": 700}, color_scheme="dark") as context:
        tab = Tab(context, server)
        folder = orchard(
            cards='name,copies,value,":a.b<i>"\nApple,10,2,\n"{}",9,6,{}\n'.format(name.replace('"', '""'), "<u>x")
        )
        (folder / "game.toml").write_text(f"title = '{name}'")
        tab.open_folder(folder)
        tab.choose("Bots", "random")
        tab.sees(f"{name} is strong")
        expect(tab.page.locator("body")).to_have_class(re.compile("body--dark"))
        tab.follow(name)
        for screen in (*SCREENS, "Answers"):
            assert tab.page.locator("img[src=x], u").count() == 0
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= 380, tab.page.url
            tab.screen(screen)
        tab.go(server.origin)
        tab.sees(name)
    assert tab.faults == []
    assert "Traceback" not in server.log


def test_it_asks_before_running_a_folders_python(tab, tmp_path):
    folder = evenhand.new("own")
    ran = tmp_path / "ran"
    rewrite(folder / "rules.py", "GAME = ", f"open({str(ran)!r}, 'w').close()\nGAME = ")
    tab.open_folder(folder.absolute())
    tab.sees("This game asks to run Python")
    for screen in SCREENS:
        tab.screen(screen)
    assert not ran.exists()
    tab.screen("Settings")
    tab.press("I trust it: run its Python")
    tab.sees("The game's settings")
    assert ran.exists()


def test_a_bad_file_gives_a_message_and_makes_nothing(tab, server, tmp_path):
    (tmp_path / "Broken.xlsx").write_bytes(b"PK\x03\x04 and no more")
    tab.page.locator("input[type=file]").set_input_files(tmp_path / "Broken.xlsx")
    tab.enter("Your game's name", "  ")
    tab.sees("Give the game a name")
    assert not (server.folder / "game").exists()
    tab.enter("Your game's name", "Broken")
    tab.sees("This workbook is damaged")
    for screen in (*SCREENS, "Answers"):
        tab.screen(screen)
    tab.sees("No figures yet")


def test_a_killed_worker_a_crash_and_ctrl_c_lose_nothing_and_leave_nothing(context, tmp_path):
    folder = orchard()
    before = contents(folder)
    with workbench(tmp_path, folder) as server:
        tab = Tab(context, server)
        tab.arrive("Answers")
        tab.choose("Bots", "random")
        tab.screen("Cards")
        tab.type_in_cell("Pear", "value", "7")
        tab.type_in_cell("Pear", "copies", "8")
        expect(tab.cell("Pear", "copies")).to_have_class(re.compile("changed"))
        tab.screen("Questions")
        tab.choose("Bots", "random")
        ask(tab, "Is it fair?", "1 minute")
        tab.press("Ask")
        tab.sees(re.compile("Played [1-9]"))
        if workers := [each for each in server.process.children() if "LokyProcess" in " ".join(each.cmdline())]:
            workers[0].kill()  # a machine with one core has none
            tab.sees("A worker process stopped unexpectedly")
            tab.press("Go on")
            tab.sees(re.compile("Played [1-9]"))
        children = server.process.children(recursive=True)
        server.process.kill()
        wait_until(lambda: all(map(gone, children)))

    with workbench(tmp_path, folder) as server:
        tab = Tab(context, server)
        tab.arrive("Answers")
        tab.choose("Bots", "random")
        tab.screen("Cards")
        expect(tab.cell("Pear", "copies")).to_have_text("8")
        tab.press("Undo")
        expect(tab.cell("Pear", "copies")).to_have_text("6")
        expect(tab.cell("Pear", "value")).to_have_text("7")
        tab.screen("Questions")
        tab.press("Go on")
        tab.sees(re.compile("Played [1-9]"))
        children = server.process.children(recursive=True)
        server.interrupt()
        _, errors = server.process.communicate(timeout=60)
        assert errors.strip() == "Interrupted."
        wait_until(lambda: all(map(gone, children)))
    assert contents(folder) == before
    assert (folder / "game.rules").read_text() == RULES
