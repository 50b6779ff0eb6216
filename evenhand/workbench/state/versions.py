"""Versions: each is an ordinary game folder, which holds its own copy of every sheet."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field

from evenhand.workbench.state import editing, game_file, kept
from evenhand.workbench.state.reading import Reading, read_game
from simulator.errors import InputError
from simulator.loading.files import read_bytes, typed_path
from simulator.loading.folders import GAME_FILE
from simulator.loading.sheets.workbook import MAX_WORKBOOK_MB
from simulator.names import fold, tidy
from simulator.paths import is_file
from simulator.storage.disk import write_whole

MOST_AUTOMATIC = 20
_ABOUT = "version.json"
_BESIDE = ("*.py", "*.csv", "*.tsv", "*/*.csv", "strategies/*", "variants/*")  # which bots and house rules may need
_MOST_BESIDE = 500
_LARGEST_BESIDE = 20 << 20


class Version(BaseModel):
    name: str = "Unnamed"
    note: str = ""
    made: datetime = Field(default_factory=datetime.now)
    is_automatic: bool = False
    texts: dict[str, str] = {}  # as the draft had them, naming the sheets where they then were
    folder: Path = Field(Path(), exclude=True)


class Versions:
    def __init__(self, home: Path) -> None:
        self._home = home

    def all(self) -> list[Version]:
        """The newest first."""
        files = self._home.glob(f"*/{_ABOUT}")
        found = [kept.load(Version, file).model_copy(update={"folder": file.parent}) for file in files]
        return sorted(found, key=lambda version: version.made, reverse=True)

    def find(self, folder_name: str) -> Version:
        for version in self.all():
            if version.folder.name == folder_name:
                return version
        raise InputError("That version has been deleted.")

    def keep(self, reading: Reading, name: str, note: str = "", is_automatic: bool = False) -> Version:
        name = tidy(name)
        if not name:
            raise InputError("Give the version a name.")
        if not is_automatic and any(fold(other.name) == fold(name) for other in self.all()):
            raise InputError(f'There is already a version called "{name}". Choose another name.')
        folder = kept.free_path(self._home / kept.plain_name(name, "version"))
        try:
            freeze(reading, folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        version = Version(name=name, note=note.strip(), is_automatic=is_automatic, texts=reading.texts, folder=folder)
        kept.store(version, folder / _ABOUT)
        for old in [each for each in self.all() if each.is_automatic][MOST_AUTOMATIC:]:
            self.delete(old)
        return version

    def delete(self, version: Version) -> None:
        shutil.rmtree(version.folder)


def freeze(reading: Reading, target: Path) -> None:
    """Write the game as it is read now into a new folder, which later saves of its sheets do not touch."""
    files = {file.relative_to(reading.folder).as_posix(): file for file in _beside(reading)}
    text = reading.texts.get(GAME_FILE, "")
    with suppress(InputError):  # one that is not TOML names nothing, and is kept as it is
        text = _pointed_at_copies(reading, files)
    if reading.rules_name in reading.texts:
        write_whole(target / _rules_name(reading), reading.texts[reading.rules_name].encode())
    for name, file in files.items():
        if is_file(file):
            write_whole(target / name, read_bytes(file, MAX_WORKBOOK_MB))
    write_whole(target / GAME_FILE, text.encode())


def _rules_name(reading: Reading) -> str:
    return typed_path(reading.folder, reading.rules_name).name


def _pointed_at_copies(reading: Reading, files: dict[str, Path]) -> str:
    """The copy's `game.toml`. `files` gains what must be copied for it, by its place in the copy."""
    folder = reading.folder

    def take(file: Path) -> str:
        name = editing.as_typed(file, folder)
        if Path(name).is_absolute():
            name = next((name for name, other in files.items() if other == file), f"linked/{len(files)}/{file.name}")
        files[name] = file
        return name

    text = reading.texts.get(GAME_FILE, "")
    entries = {"title": reading.title}
    for key, typed in game_file.entries_of(text).items():
        if key in ("code", "features") and str(typed).endswith(".py"):
            entries[key] = editing.as_typed(typed_path(folder, typed), folder)
    if reading.rules_name:
        entries["code"] = _rules_name(reading)
    if reading.workbook:
        entries["workbook"] = take(reading.workbook)
    text = game_file.with_entries(text, (), entries)
    for name, sheet in reading.sheets.items():
        text = game_file.with_entries(text, ("sheets", name), {"file": take(sheet.path), "tab": sheet.layout.tab})
    return text


def _beside(reading: Reading) -> Iterator[Path]:
    folder = reading.folder
    found = [file for pattern in _BESIDE for file in sorted(folder.glob(pattern))[:_MOST_BESIDE]]
    if reading.loaded:
        found += [Path(origin, name) for origin, own in reading.loaded.own_files.items() for name in own]
    for file in found:
        is_inside = file.is_relative_to(folder) and file.resolve().is_relative_to(folder.resolve())
        if is_inside and is_file(file) and file.stat().st_size < _LARGEST_BESIDE:
            yield file


def restored(now: Reading, version: Version) -> editing.Texts:
    """The draft that plays as a version did. Where a sheet has been saved since, the draft changes its cards back."""
    like = now.loaded
    then = read_game(version.folder, {}, None)
    reading = read_game(now.folder, version.texts, like)
    if then.source is None:
        return dict(version.texts)
    if reading.source is None:  # a sheet is gone, or can no longer be read as it was, so it takes the version's copy
        text = version.texts[GAME_FILE]
        for name, sheet in then.sheets.items():
            entries = {"file": sheet.path.resolve().as_posix(), "tab": sheet.layout.tab}
            text = game_file.with_entries(text, ("sheets", name), entries)
        return version.texts | {GAME_FILE: text}
    texts = dict(version.texts)
    for name in reading.sheets:
        texts |= editing.set_rows(reading, name, then.source.sheets[name].rows)
        reading.texts = texts
    return texts
