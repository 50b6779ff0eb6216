"""Making a new game's folder: from a shipped game, or round a designer's own sheet."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from typing import NamedTuple

from evenhand._games import init, retitle
from evenhand.workbench.state import editing, game_file, kept
from evenhand.workbench.state.desk import Desk
from evenhand.workbench.state.reading import saved_text
from simulator.errors import InputError
from simulator.interface.source import Layout, Wanted
from simulator.language.reading.deck import holds_numbers
from simulator.loading.folders import GAME_FILE, SHIPPED
from simulator.loading.sheets.reading import read_sheet
from simulator.names import tidy
from simulator.paths import exists, is_folder
from simulator.storage.disk import write_whole

_PLAIN = Path(__file__).with_name("plain.rules")
_SCORING = ("points", "vp", "victory_points", "score", "value", "power", "strength", "attack")
_SAMPLE = "name,copies,value,when played\nPebble,14,1,\nShell,10,2,\nPearl,4,5,\nNet,6,0,draw 1 card if able\n"


class Dropped(NamedTuple):
    """A file that came from the browser, and so has no place on this computer."""

    name: str
    data: bytes

    def write_in(self, folder: Path) -> Path:
        ending = Path(self.name).suffix.lower()
        if ending not in kept.SHEET_ENDINGS:
            raise InputError.at(self.name, "this is not a sheet. Save it as XLSX, ODS or CSV, and drop that.")
        file = folder / (kept.plain_name(Path(self.name).stem, "cards") + ending)
        write_whole(file, self.data)
        return file


def new_folder(parent: Path, title: str) -> Path:
    if not tidy(title):
        raise InputError("Give the game a name.")
    if not (parent.is_absolute() and is_folder(parent)):
        raise InputError.at(parent, "there is no such folder. Choose another.")
    folder = parent / kept.plain_name(title)
    if exists(folder):
        raise InputError.at(folder, "this already exists. Choose another name, or open that game.")
    return folder


@contextmanager
def _removed_on_failure(folder: Path) -> Iterator[None]:
    """It did not exist before."""
    try:
        yield
    except BaseException:
        rmtree(folder, ignore_errors=True)
        raise


def create(parent: Path, title: str, like: str, sheet: str, cards: Path | Dropped | None) -> Path:
    """A game that is `like` a shipped one or, with none, has plain rules. Any `cards` become its `sheet`."""
    folder = new_folder(parent, title)
    with _removed_on_failure(folder):
        if like:
            init(SHIPPED / like, folder)
        file = cards.write_in(folder) if isinstance(cards, Dropped) else cards
        if not like:
            _write_plain_game(folder, file)
        retitle(folder, tidy(title), is_a_copy=bool(like))
        if file:
            entries = {"file": editing.as_typed(file, folder), "stand_in": None}
            text = game_file.with_entries(saved_text(folder, GAME_FILE), ("sheets", sheet), entries)
            write_whole(folder / GAME_FILE, text.encode())
    return folder


def _write_plain_game(folder: Path, file: Path | None) -> None:
    if file is None:
        file = folder / "cards.csv"
        write_whole(file, _SAMPLE.encode())
        write_whole(folder / GAME_FILE, b"[sheets.cards]\nstand_in = true\n")
    winner = "most cards in field"
    with suppress(InputError):  # the Import screen will explain
        sheet = read_sheet(file, Layout(), Wanted(sheet="cards"))
        for column in reversed(_SCORING):
            cells = [row.cells[column] for row in sheet.rows if column in row.cells]
            if cells and holds_numbers(column, cells):
                winner = f"highest total {column.replace('_', ' ')} in field"
    rules = _PLAIN.read_text("utf-8").format(title="", winner=winner)
    if re.fullmatch(r"[\w .()-]+", file.name) and file != folder / "cards.csv":
        rules = rules.replace("cards.csv", f"{file.name} as cards  # Choose another sheet under Import")
    write_whole(folder / "game.rules", rules.encode())


def take_over_draft(shipped: Desk, own: Desk, title: str) -> None:
    """Save a shipped game's draft into a copy of that game."""
    for file in (*shipped.allowed_files(), shipped.home):
        own.allow(file)
    own.do(lambda: own.edit("the draft", lambda _: shipped.draft.texts)).result()
    own.do(lambda: own.save(bringing_in=shipped.home)).result()
    retitle(own.folder, tidy(title), is_a_copy=True)
    own.do(own.read_again).result()
    shipped.do(shipped.discard).result()
