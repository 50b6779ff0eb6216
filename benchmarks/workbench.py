"""How long a designer waits in the workbench, timed in Chromium: python -m benchmarks.workbench"""

import argparse
import os
import re
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

import evenhand
from benchmarks.timing import print_medians
from tests.support import process
from tests.workbench.support import Tab, orchard, workbench

EDITS = 200
FRESH_FIGURES = "document.querySelector('.figures:not(.stale) table')?.innerText"
seen = defaultdict(list)


@contextmanager
def timed(what):
    started = time.perf_counter()
    yield
    seen[what].append(time.perf_counter() - started)


def until(tab, condition):
    tab.page.wait_for_function(condition, polling=10)


def until_it_says(tab, words, within="body"):
    until(tab, f"document.querySelector({within!r})?.textContent.includes({words!r})")


def new_figures(tab, change):
    old = tab.page.evaluate(FRESH_FIGURES) or ""
    change()
    until(tab, "document.querySelector('.figures.stale')")
    until(tab, f"({FRESH_FIGURES} ?? {old!r}) !== {old!r}")


def starting(browser, home, repeats):
    for _ in range(repeats):
        with timed("`evenhand --help`, for scale (seconds)"):
            process("-m", "evenhand", "--help")
        with browser.new_context() as context:
            started = time.perf_counter()
            with workbench(home) as server:
                until_it_says(Tab(context, server), "Start from a genre")
                seen["the command to the first page (seconds; about 3)"].append(time.perf_counter() - started)


def dragging(browser, home, repeats):
    with workbench(home, "assemble") as server, browser.new_context() as context:
        tab = Tab(context, server)
        tab.follow("Bulwark")
        tab.sees("Done")
        for points in range(7, 7 + repeats):
            with timed("a Hero's points to first figures (seconds; at most 2)"):
                new_figures(tab, lambda points=points: tab.enter("Points", str(points)))
            time.sleep(3)
        for edit in range(EDITS + 20):
            new_figures(tab, lambda edit=edit: tab.enter("Points", str(20 + edit % 60)))
            if edit in (19, EDITS // 2 + 19, EDITS + 19):
                seen[f"the server after {edit + 1} edits (MiB)"].append(server.process.memory_info().rss / 2**20)


def writing(browser, home, repeats, game="love-letter", card="Guard", number="Copies"):
    folder = evenhand.new(home / f"my-{game}", like=game)
    with workbench(home, folder) as server, browser.new_context() as context:
        tab = Tab(context, server)
        tab.sees_figures()
        tab.screen("Rules")
        tab.field("The rules").click()
        tab.page.keyboard.press("Control+End")
        for repeat in range(repeats):
            with timed(f"{game}: a slip to its error (seconds; at most 0.5)"):
                tab.page.keyboard.insert_text(f"\nat the end of the game: each player draws {repeat + 11} carsd")
                until_it_says(tab, "carsd", ".editor .fault")
            for _ in range(2):
                tab.page.keyboard.press("Backspace")
            with timed(f"{game}: its mending to the read-back (seconds; at most 0.5)"):
                tab.page.keyboard.insert_text("ds if able")
                until_it_says(tab, f"draws {repeat + 11} cards if able", ".read-back:not(.stale)")
        tab.screen("Versions")
        tab.press("Drop these changes")
        tab.screen("Answers")
        tab.follow(card)
        tab.sees_figures()
        for copies in range(6, 6 + repeats):
            with timed(f"{game}: a card's number to provisional figures (seconds; at most 5)"):
                new_figures(tab, lambda copies=copies: tab.enter(number, str(copies)))
            tab.sees("Provisional")
            time.sleep(8)  # so that the next edit comes while the bots are adapting


def round_trips(tab, what, repeats):
    """A press that the server must answer."""
    for _ in range(repeats):
        for question, words in (("Is there a dominant strategy?", "alone among"), ("Is it fair?", "the full report")):
            radio = tab.page.get_by_role("radio", name=question).element_handle()
            with timed(what):
                radio.evaluate("radio => radio.click()")
                until_it_says(tab, words)
            time.sleep(0.2)


def busy(browser, home, repeats):
    with workbench(home, evenhand.init("assemble", home / "busy")) as server, browser.new_context() as context:
        tab = Tab(context, server)
        tab.sees("Done")
        tab.screen("Questions")
        round_trips(tab, "a press, when idle (seconds)", 3 * repeats)
        tab.choose("Time to play", "1 minute")
        tab.press("Ask")
        tab.sees(re.compile(r"Played [1-9][0-9,]* of [0-9]+,[0-9]{3},[0-9]{3}"))
        round_trips(tab, "a press, during a run of over a million games (seconds)", 3 * repeats)


def many_cards(browser, home, repeats):
    cards = "name,copies,value\n" + "".join(f"Fruit {number},2,{number % 9}\n" for number in range(500))
    with workbench(home, orchard(home / "large", cards)) as server, browser.new_context() as context:
        tab = Tab(context, server)
        tab.choose("Bots", "random")
        tab.sees_figures()
        with timed("500 cards: opening the grid (seconds)"):
            tab.screen("Cards")
            tab.cell("Fruit 1", "value").wait_for()
        for value in range(11, 11 + repeats):
            tab.cell("Fruit 1", "value").dblclick()
            tab.page.keyboard.press("Control+a")
            tab.page.keyboard.type(str(value))
            with timed("500 cards: an edit to its read-back, as games are played (seconds)"):
                tab.page.keyboard.press("Enter")
                until_it_says(tab, f"value {value}", ".grid")
            time.sleep(2)
        tab.screen("Questions")
        round_trips(tab, "500 cards: a press, as games are played (seconds)", repeats)


PARTS = {each.__name__: each for each in (starting, dragging, writing, busy, many_cards)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all unless some are named")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    program = os.environ.get("EVENHAND_CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        for name in options.parts or PARTS:
            PARTS[name](browser, Path(home), options.repeats)
    print_medians(seen)


if __name__ == "__main__":
    main()
