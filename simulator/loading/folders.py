"""Game folders: finding one, reading it, and copying it."""

import shutil
from collections.abc import Callable, Mapping
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

import configs
from simulator.errors import InputError, Option, Place, Problems
from simulator.interface.source import Layout, Source, is_rules_file, with_tab
from simulator.loading.checking import wanted_from
from simulator.loading.code import Code
from simulator.loading.documents import named_documents
from simulator.loading.files import read_toml, typed_path
from simulator.loading.sheet_changes import SheetChanges, with_changes
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.reading import NamedSheet, read_sheet, without_tab
from simulator.loading.sheets.tabs import read_settings, read_strategies, read_variants
from simulator.loading.sheets.workbook import Workbook
from simulator.loading.text_games import (
    adopt_names,
    declarations_of,
    declared_sheets,
    read_lines,
    read_sheets,
    rules_files,
)
from simulator.loading.validation import validate
from simulator.names import fold, tidy, unknown
from simulator.paths import contents, exists, is_file

SHIPPED = Path(configs.__file__).parent
GAME_FILE = "game.toml"
# A folder that has the name of one of these has always been refused. It wins over any game that was shipped later.
_FIRST_SHIPPED = (
    "assassincon",
    "assassins-and-assets",
    "assemble",
    "gundam-assemble",
    "kuhn-poker",
    "pig",
    "tic-tac-toe",
)
ENTRY_POINTS = "evenhand.games"


class _SheetEntry(Layout, SheetChanges):
    file: str = ""  # the workbook, if blank
    stand_in: bool = False
    called: str = "cards"

    @property
    def layout(self) -> Layout:
        return Layout(**self.model_dump(include=set(Layout.model_fields)))

    @property
    def changes(self) -> SheetChanges:
        return SheetChanges(change=self.change, add=self.add, cut=self.cut)


class _Tabs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    settings: str = ""
    variants: str = ""
    strategies: str = ""


class _GameFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    title: str = ""
    code: str = ""
    features: str | None = None
    notice: str = ""
    about: str = ""
    tolerance: float = Field(2.0, ge=0, le=50)
    workbook: str = ""
    tabs: _Tabs = _Tabs()
    rules: dict[str, object] = {}
    sheets: dict[str, _SheetEntry] = {}
    targets: dict[str, Any] = {}


def is_game_folder(folder: Path) -> bool:
    return is_file(folder / GAME_FILE) or bool(rules_files(folder))


def shipped_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(SHIPPED.glob(f"*/{GAME_FILE}"))}


def registered_games() -> dict[str, EntryPoint]:
    """The games that other packages offer. None can take the name of one that was shipped first."""
    return {
        fold(entry.name): entry for entry in entry_points(group=ENTRY_POINTS) if fold(entry.name) not in _FIRST_SHIPPED
    }


def game_names() -> list[str]:
    return list(dict.fromkeys([*shipped_games(), *sorted(registered_games())]))


def _registered_folder(entry: EntryPoint) -> Path:
    """An entry point names a package that is a game folder, or a variable that holds the path of one."""
    place = f'the {ENTRY_POINTS} entry point "{entry.name} = {entry.value}"'
    try:
        found = entry.load()
        folder = Path(next(iter(found.__path__)) if hasattr(found, "__path__") else found)
    except Exception as error:
        raise InputError(f"{place}: {type(error).__name__}: {error}. Mend or reinstall its package.") from error
    if not is_game_folder(folder):
        raise InputError(f"{place}: there is no {GAME_FILE} in {folder}. Does its package include data files?")
    return folder


def _installed_folder(game: str | Path) -> Path | None:
    if not isinstance(game, str):
        return None
    entry = None if fold(game) in _FIRST_SHIPPED else registered_games().get(fold(game))
    return _registered_folder(entry) if entry else shipped_games().get(fold(game))


def find_game(game: str | Path) -> Path:
    """The folder of a shipped or registered game, or the one that `game` names."""
    path = Path(game)
    folder = path.parent if path.name == GAME_FILE or (is_rules_file(path.name) and is_file(path)) else path
    if installed := _installed_folder(game):
        if is_game_folder(folder) and folder.resolve() != installed.resolve():
            if installed.name not in _FIRST_SHIPPED and installed.parent == SHIPPED:
                return folder
            kind = "a shipped game" if installed.parent == SHIPPED else "an installed game"
            raise InputError(
                f'"{game}" is both {kind} and a folder here. '
                f"Write ./{game} for the folder, or rename the folder to use the other."
            )
        return installed
    if is_file(folder / GAME_FILE):
        return folder
    if is_file(folder / f"{GAME_FILE}.txt"):
        raise InputError.at(
            folder / f"{GAME_FILE}.txt", f"an editor has added .txt to this name. Rename it to {GAME_FILE}."
        )
    if rules_files(folder):
        return folder
    if exists(path):
        words = f"this is not a folder with a {GAME_FILE} or a game.rules. `evenhand new DIR --like GAME` makes one."
        raise InputError.at(path, words)
    nearby = [file.parent.name for pattern in (GAME_FILE, "*.rules") for file in Path().glob(f"*/{pattern}")]
    raise InputError.at(Option("game"), unknown("game", str(game), dict.fromkeys([*game_names(), *nearby])))


def read_source(game: str | Path, code: Code | None = None) -> Source:
    """Read a game's `game.toml`, and the sheets and tabs that it names. That imports its rules, through `code`."""
    folder = GameFolder(game, code or Code())
    return folder.with_changes(folder.read())


class GameFolder:
    """A game's `game.toml` and its rules as text. `unsaved` has what either is taken to hold, by its name."""

    def __init__(self, game: str | Path, code: Code, unsaved: Mapping[str, str] | None = None) -> None:
        unsaved = unsaved or {}
        self.path = find_game(game)
        self._code = code
        file = self.path / GAME_FILE
        typed = read_toml(file, unsaved.get(GAME_FILE)) if GAME_FILE in unsaved or exists(file) else {}
        entries = self._entries = validate(_GameFile, typed, Place.in_file(file).then, "key")
        entries.code = entries.code.strip() or _only_rules_file(self.path)
        self._said = {fold(name): entry for name, entry in entries.sheets.items()}
        self.bare = _without_sheets(game, self.path, entries)
        if self.bare.is_text:
            self._read_rules(unsaved.get(self.bare.code))

    def _read_rules(self, text: str | None) -> None:
        if self._entries.features:
            place = Place.in_file(self.bare.file, note="features")
            raise InputError.at(place, "a game that is written as text has none. Delete this line.")
        self.bare.text = read_lines(typed_path(self.path, self.bare.code), text)
        self._declared = declarations_of(self.bare)
        adopt_names(self._declared, {name: entry.file for name, entry in self._said.items()})
        self.bare.title = tidy(self._entries.title) or self._declared.title or self.bare.title

    @property
    def workbook(self) -> Path | None:
        return typed_path(self.path, self._entries.workbook) if self._entries.workbook else None

    def named_sheets(self) -> dict[str, NamedSheet]:
        """Those that are files, which are not yet read."""
        if self.bare.is_text:
            return declared_sheets(self.bare, self._declared, *self._files_and_layouts())
        file = self.path / GAME_FILE
        kinds = self._code.game(self.bare).sheets if self._said else {}
        problems = Problems()
        named = {}
        for name, entry in self._entries.sheets.items():
            if fold(name) not in kinds:
                problems.add(file, unknown("sheet", name, kinds))
            elif typed := entry.file or self._entries.workbook:
                path, layout = without_tab(typed_path(self.path, typed), entry.layout)
                named[fold(name)] = NamedSheet(path, layout, wanted_from(fold(name), kinds[fold(name)]))
            else:
                words = f'there is no file. Add a line such as file = "{name}.csv".'
                problems.add(Place.in_file(file, note=f"[sheets.{name}]"), words)
        problems.check()
        return named

    def _files_and_layouts(self) -> tuple[dict[str, str], dict[str, Layout]]:
        workbook = self._entries.workbook
        files = {name: entry.file or (workbook if entry.tab else "") for name, entry in self._said.items()}
        return files, {name: entry.layout for name, entry in self._said.items()}

    def read(self) -> Source:
        """With its sheets as they were typed."""
        source = self.bare.model_copy(deep=True)
        problems = Problems()
        with problems.gather():
            if source.is_text:
                read_sheets(source, self._declared, *self._files_and_layouts())
            else:
                for name, named in self.named_sheets().items():
                    with problems.gather():
                        source.sheets[name] = read_sheet(*named)
        with problems.gather():
            _read_tabs(source, self._entries, self.path)
        problems.check()
        for name, entry in self._said.items():
            is_a_pack = is_rules_file(source.sheets[name].name)
            source.sheets[name].stand_in = entry.stand_in and not is_a_pack
            source.sheets[name].called = tidy(entry.called)
        return source

    def with_changes(self, source: Source) -> Source:
        """What was `read`, with the changes that `game.toml` makes to its sheets."""
        sheets = dict(source.sheets)
        for name, entry in self._said.items():
            heading = Place(f"{GAME_FILE} [sheets.{name}]")  # with no folder, as it is read in a report's sentences
            heading.file = str(self.path / GAME_FILE)
            sheets[name] = with_changes(sheets[name], entry.changes, heading, takes_any_column=source.is_text)
        return source.model_copy(update={"sheets": sheets})


def _without_sheets(game: str | Path, folder: Path, entries: _GameFile) -> Source:
    file = folder / GAME_FILE
    file = file if exists(file) else folder / entries.code
    shipped = folder.parent == SHIPPED
    return Source(
        name=folder.name if shipped else str(game),
        title=tidy(entries.title) or folder.resolve().name,
        file=str(file),
        folder=str(folder.resolve()),
        shipped=shipped,
        code=entries.code.strip() if ".py" in entries.code or is_rules_file(entries.code) else fold(entries.code),
        features=entries.features,
        notice=tidy(entries.notice),
        about=tidy(entries.about),
        tolerance=entries.tolerance,
        rules=entries.rules,
        sheets={},
        targets=entries.targets,
    )


def _only_rules_file(folder: Path) -> str:
    names = [file.name for file in rules_files(folder)]
    if len(names) > 1:
        words = (
            f'there are several rules files: {", ".join(names)}. Keep one, or put code = "{names[0]}" in {GAME_FILE}.'
        )
        raise InputError.at(folder, words)
    if not names:
        raise InputError.at(
            Place.in_file(folder / GAME_FILE, note="code"), '"code" is missing. Fill it in, or add a game.rules.'
        )
    return names[0]


def _read_tabs(source: Source, entries: _GameFile, folder: Path) -> None:
    if entries.tabs == _Tabs():
        return
    if not entries.workbook:
        raise InputError.at(
            Place.in_file(source.file, note="[tabs]"),
            'whose tabs? Put a line such as workbook = "cards.xlsx" at the top.',
        )
    book = Workbook.open(typed_path(folder, entries.workbook))
    tabs = entries.tabs
    problems = Problems()

    def read_tab(tab: str, read: Callable[[Grid], Any]) -> Any:
        grid = book.grid(tab)
        found = read(grid)
        source.notes += [f"{with_tab(Path(grid.file).name, grid.tab)}: {note}" for note in grid.notes]
        return found

    with problems.gather():
        settings = read_tab(tabs.settings, read_settings) if tabs.settings else {}
        for key, (value, cell) in settings.items():
            if key in source.rules:
                problems.add(cell, f"this is also set under [rules] in {source.file}. Remove one.")
            source.rules[key] = value
            source.rule_cells[key] = cell
    for kind, read in (("variants", read_variants), ("strategies", read_strategies)):
        with problems.gather():
            if tab := getattr(tabs, kind):
                source.tab_documents[kind] = read_tab(tab, read)
                named_documents(source, kind)
    problems.check()


def copy_game(game: str | Path, target: Path) -> None:
    """Copy a game's folder for a designer to edit."""
    folder = find_game(game)
    if exists(target) and (not target.is_dir() or contents(target)):
        raise InputError.at(target, "this already exists. Choose a new folder.")
    files = [file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts]
    try:
        for file in files:
            copy = target / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # without permissions, as an installed copy may be read-only
    except OSError as error:
        raise InputError.at(target, f"cannot write here ({error.strerror}). Choose another folder.") from None
