"""Saving a draft: the only time that the workbench writes to a game's folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from evenhand.workbench.state import editing, game_file, kept
from evenhand.workbench.state.draft import Unsaved
from evenhand.workbench.state.reading import Reading, saved_text
from simulator.errors import EvenhandError
from simulator.loading.exporting import rewritten_text
from simulator.loading.files import read_bytes, typed_path
from simulator.loading.folders import GAME_FILE
from simulator.loading.sheet_changes import SheetChanges
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB
from simulator.storage.disk import check_replaceable, write_whole

WORKBOOKS = (".xlsx", ".xlsm", ".ods")


class SavedElsewhereError(EvenhandError):
    """Saving would write over a file that something else has saved since the draft left it."""


def overtaken(folder: Path, files: Mapping[str, Unsaved]) -> list[str]:
    """Those of a draft's files that something else has saved since."""
    return [name for name, file in files.items() if saved_text(folder, name) not in (file.saved, file.text)]


def is_linked(file: Path, folder: Path) -> bool:
    """Whether a sheet is never written to: any workbook, and any file outside the game's folder."""
    return file.suffix.lower() in WORKBOOKS or not file.resolve().is_relative_to(folder.resolve())


def save(reading: Reading, unsaved: Mapping[str, str], home: Path) -> None:
    """Changes to the cards go into the game's own text sheets, and otherwise stay in `game.toml`.

    A sheet that the workbench was keeping in its `home`, such as one that was dropped on it, is copied in.
    """
    folder = reading.folder
    text = reading.texts.get(GAME_FILE, "")
    files: dict[Path, bytes] = {}
    paths = [sheet.path.resolve() for sheet in reading.sheets.values()]
    brought_in: dict[Path, Path] = {}
    for name, sheet in reading.sheets.items():
        file = sheet.path.resolve()
        if file.is_relative_to(home.resolve()):
            file = brought_in.setdefault(file, kept.free_path(folder.resolve() / file.name))
            files[file] = read_bytes(sheet.path, MAX_WORKBOOK_MB)
            text = game_file.with_entries(text, ("sheets", name), {"file": file.name, "tab": sheet.layout.tab})
        is_own = not is_linked(file, folder) and paths.count(sheet.path.resolve()) == 1
        if is_own and (data := _rewritten(reading, name)):
            files[file] = data
            text = game_file.with_changes(text, name, SheetChanges())
    texts: editing.Texts = {**unsaved, GAME_FILE: text}
    for name, new in texts.items():
        if new.strip() != saved_text(folder, name).strip():
            files[typed_path(folder, name)] = new.replace("\n", os.linesep).encode()
    check_replaceable(file for file in files if file.exists())
    for file, data in files.items():  # the sheets first: if only they are written, the changes change nothing
        write_whole(file, data)


def _rewritten(reading: Reading, sheet: str) -> bytes | None:
    """None if it has no changes, or cannot take them."""
    keys = game_file.entries_of(reading.texts[GAME_FILE], "sheets", sheet).keys()
    if reading.typed and reading.source and keys & SheetChanges.model_fields.keys():
        return rewritten_text(reading.typed.sheets[sheet], reading.source.sheets[sheet])
    return None
