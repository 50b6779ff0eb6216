"""The report, as a file and in a browser."""

import base64
import csv
import re
from xml.etree import ElementTree

import polars as pl
import pytest

import evenhand
from reports.render.csv_tables import csv_bytes
from tests.games.assemble.position import BLANKS
from tests.support import command, own_assemble

AWKWARD = [
    "<script>window.ran=1</script>",
    "[bold]Red[/]",
    r"$\frac{1$ & $x$",
    "=1+2",
    "@SUM(A1)",
    "雷神 {card}",
    '"A, B"',
]


def visit(browser, report, width=1100):
    """Open a report offline, and check that it asks for nothing and raises no error."""
    page, problems = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("data:") or problems.append(request.url))
    page.goto(report.resolve().as_uri())
    assert problems == [report.resolve().as_uri()]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    return page


@pytest.fixture
def awkward_run():
    heroes = [{"name": name, "points": 20 + points} for points, name in enumerate(AWKWARD)]
    result = command("run", own_assemble([*heroes, *BLANKS[:25]]), "--players", 2, "--games", 3000, "--out", "run")
    assert result.exit_code == 0
    return evenhand.open_run("run"), result.stdout


def test_the_report_opens_with_the_stand_in_line_and_the_findings(browser, assemble_run):
    page = visit(browser, assemble_run.path / "report.html")
    assert "evenhand init assemble" in page.inner_text("header .stand-in")
    shown = [
        text.removesuffix("Details").strip() for text in page.locator(".findings li > :last-child").all_inner_texts()
    ]
    assert shown == assemble_run.findings()
    assert page.locator(".findings .badge").first.inner_text() == "Matters"
    assert page.evaluate("[...document.links].every(link => !link.hash || document.querySelector(link.hash))")
    assert page.locator("#players-4 img").count() == 6
    assert all(text in page.inner_text("#reproduce") for text in ("--seed 1", "Stand-in", "Assumed", "prospect 1"))


def test_the_card_table_sorts(browser, assemble_run):
    page = visit(browser, assemble_run.path / "report.html")
    table, cards = page.locator("#players-4 .cards"), assemble_run.cards().filter(players=4)

    def names():
        return table.locator("tbody th").evaluate_all("cells => cells.map(cell => cell.dataset.sort)")

    assert names() == cards["card"].to_list()
    assert cards["text"][0] in table.locator("tbody th").first.inner_text()
    table.get_by_role("button", name="Effect").click()
    assert names() == cards["card"].reverse().to_list()
    table.get_by_role("button", name="Pick rate").click()
    assert names() == cards.sort("pick_rate", descending=True)["card"].to_list()
    table.get_by_role("button", name="Card").click()
    assert names()[0] == "Abacus"


def test_the_report_fits_a_phone_and_a_printed_page(browser, assemble_run):
    page = visit(browser, assemble_run.path / "report.html", width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 700
    assert not page.is_visible("nav")


def test_card_names_stay_text_in_a_browser(browser, awkward_run):
    page = visit(browser, awkward_run[0].path / "report.html")
    assert page.evaluate("window.ran") is None
    assert all(name in page.inner_text(".cards") for name in AWKWARD)


def test_card_names_stay_text_in_charts_tables_the_terminal_and_replays(awkward_run):
    run, terminal = awkward_run
    images = re.findall(r"base64,([^\"]+)", (run.path / "report.html").read_text(encoding="utf-8"))
    labels = {text for image in images for text in ElementTree.fromstring(base64.b64decode(image)).itertext()}
    assert set(AWKWARD[1:]) <= labels
    with (run.path / "tables/cards.csv").open(encoding="utf-8-sig", newline="") as file:
        names = {row["card"] for row in csv.DictReader(file)}
    assert {"'=1+2", "'@SUM(A1)", '"A, B"', "[bold]Red[/]"} <= names
    assert run.cards()["card"][0] in terminal
    assert "雷神 {card}" in "".join(evenhand.replay(run, game) for game in (1, 2, 3))


def test_markup_in_a_name_is_printed_as_typed():
    edits = ["--set", "heroes.Abacus.points=30", "--set", "heroes.Abacus.name=[red]:smile:[/nope]"]
    assert "[red]:smile:[/nope] is strong" in command("run", "assemble", "--players", 2, "--games", 500, *edits).stdout


@pytest.mark.parametrize("name", ["-1", "+Plus", "007", "1-2", "3/4", "1e5", "May 4", "TRUE"])
def test_a_spreadsheet_is_not_left_to_convert_a_name(name):
    text = csv_bytes(pl.DataFrame({"card": [name, "3 Wishes"], "effect": [-0.5, 0.5]})).decode("utf-8-sig")
    assert text.splitlines()[1:] == [f'"\'{name}",-0.500000', '"3 Wishes",0.500000']


@pytest.mark.parametrize("game", ["assemble", "pig", "kuhn-poker", "tic-tac-toe"])
def test_one_game_is_enough_for_a_report_with_no_missing_numbers_showing(game):
    page = (evenhand.run(game, games=1).path / "report.html").read_text(encoding="utf-8")
    assert not re.search(r"\b(nan|None|inf)\b", re.sub(r"<[^>]*>", " ", page.split("<main>")[1].split("</main>")[0]))
    assert ("stand-ins" in page) == (game == "assemble")


def test_an_example_game_can_be_stepped_through(browser, assemble_run):
    report = visit(browser, assemble_run.path / "report.html")
    link = report.locator("#players-4").get_by_role("link", name="Step through game").first.get_attribute("href")
    page = visit(browser, assemble_run.path / link, width=390)
    assert (page.locator(".panels > *").count(), page.get_by_role("button", name="Back").is_disabled()) == (5, True)
    before = page.inner_text(".panels")
    assert ("Row:" in before, before.count("Hand:")) == (True, 4)
    page.get_by_role("button", name="Next").click()
    assert "offers" in page.inner_text(".told")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert page.inner_text(".panels") != before
    page.locator(".stepper input").press("End")
    assert page.inner_text(".panels").count("Final score") == 4
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_no_table_is_cut_off_on_a_phone(browser, assemble_run):
    page = visit(browser, assemble_run.path / "report.html", width=390)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert (
        page.locator(".scroll").evaluate_all("all => all.filter(box => box.scrollWidth > box.clientWidth).length") == 0
    )


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_summary_prints_to_two_sheets(browser, assemble_run, paper):
    page = visit(browser, evenhand.summary(assemble_run, about="A long paragraph. " * 66))
    pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "1.9cm"))
    assert pdf.count(b"/Type /Page\n") == 2
