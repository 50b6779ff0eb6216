"""A real workbench, and a browser tab that works it as a designer does."""

import os
import re
import signal
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.processes import started

PATIENCE = 240_000  # milliseconds, as a game may have to compile
RULES = """game: Orchard
players: 2 to 3
cards: cards.csv
setting rounds: 3  # How many times the stall is filled

the table has:
  deck, face down
  stall, face up
each player has:
  basket, face up

setup:
  shuffle all cards into deck

play:
  repeat rounds times:
    move 4 cards from deck to stall
    each player in turn: play a card from stall to your basket
    remove all cards from stall

winner: highest total value in basket
"""
CARDS = "name,copies,value,notes\nApple,10,2,\nPear,6,3,ripe\nPeach,3,6,\n"

expect.set_options(timeout=PATIENCE)


def orchard(folder="orchard", cards=CARDS):
    folder = Path(folder).absolute()
    folder.mkdir(parents=True)
    (folder / "game.rules").write_text(RULES, "utf-8")
    (folder / "cards.csv").write_text(cards, "utf-8")
    return folder


def workbook(file, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(file)
    return Path(file).absolute()


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class Server(NamedTuple):
    process: psutil.Popen
    address: str
    folder: Path  # in which it was started

    @property
    def origin(self):
        return self.address.partition("/?")[0]

    @property
    def log(self):
        return (self.folder / "data/workbench/workbench.log").read_text("utf-8")

    def interrupt(self):
        os.killpg(self.process.pid, signal.SIGINT)


@contextmanager
def workbench(folder, *words):
    environment = os.environ | {"EVENHAND_DATA": str(folder / "data")}
    with started("workbench", "--no-open", *words, cwd=folder, env=environment) as process:
        yield Server(process, process.stdout.readline().strip(), folder)


class Tab:
    """`faults` gathers the page's own errors, and anything that it asks of another host."""

    def __init__(self, context, server):
        self.server = server
        self.page = page = context.new_page()
        self.faults = []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("request", self._note)
        self.go(server.address)

    def _note(self, request):
        if not request.url.startswith((self.server.origin, "data:", "blob:")):
            self.faults.append(request.url)

    def go(self, address):
        self.page.goto(address)
        self.settle()

    def settle(self):
        self.page.wait_for_function("window.did_handshake")

    def open_folder(self, folder):
        self.press("Open a game folder")
        self.page.get_by_label("Folder", exact=True).fill(str(folder))
        self.press("Choose this folder")
        self.arrive("Answers")

    def arrive(self, heading):
        self.page.get_by_role("heading", name=heading, level=1).wait_for()
        self.settle()

    def screen(self, name):
        self.page.get_by_role("navigation", name="Screens").get_by_role("link", name=name).click()
        self.arrive(name)

    def follow(self, link, heading=None):
        self.page.get_by_role("link", name=link).first.click()
        self.arrive(heading or link)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).focus()
        self.page.keyboard.press("ArrowDown")
        self.page.get_by_role("option", name=option).first.click()
        self.page.get_by_role("listbox").wait_for(state="detached")

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def cell(self, card, column):
        """Of the grid."""
        row = self.page.get_by_role("row").filter(has=self.page.get_by_role("gridcell", name=card, exact=True))
        at = f'[row-id="{row.first.get_attribute("row-id")}"]'
        return self.page.locator(f'{at} [col-id="c{column.encode().hex()}"]')

    def type_in_cell(self, card, column, text):
        self.cell(card, column).dblclick()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_no(self, text):
        expect(self.page.get_by_text(text).locator("visible=true")).to_have_count(0)

    def sees_figures(self):
        self.sees(re.compile(r"^(Early|Provisional|Done)$"))

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return Path(download.value.path()).read_bytes()
