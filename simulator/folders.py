"""Game folders: finding one, reading its `game.toml`, and finding its strategy and variant files."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

import configs
from simulator.code import load_game
from simulator.design import validate, wanted_from
from simulator.errors import InputError, Problems, fold, unknown
from simulator.files import read_toml, tidy, typed_path
from simulator.sheets.reading import read_sheet
from simulator.sheets.tabs import read_settings, read_strategies, read_variants
from simulator.sheets.workbook import Workbook
from simulator.source import Layout, Source, TabDocument

SHIPPED = Path(configs.__file__).parent
GAME_FILE = "game.toml"
ENTRY_POINTS = "evenhand.games"


class _SheetEntry(Layout):
    file: str = ""  # the workbook, if blank
    stand_in: bool = False
    called: str = "cards"


class _Tabs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    settings: str = ""
    variants: str = ""
    strategies: str = ""


class _GameFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    title: str = ""
    code: str
    features: str | None = None
    notice: str = ""
    tolerance: float = Field(2.0, ge=0, le=50)
    workbook: str = ""
    tabs: _Tabs = _Tabs()
    rules: dict[str, object] = {}
    sheets: dict[str, _SheetEntry] = {}
    targets: dict[str, Any] = {}


def shipped_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(SHIPPED.glob(f"*/{GAME_FILE}"))}


def registered_games() -> dict[str, EntryPoint]:
    """The games that other packages offer. None can take a shipped game's name."""
    shipped = shipped_games()
    return {fold(entry.name): entry for entry in entry_points(group=ENTRY_POINTS) if fold(entry.name) not in shipped}


def game_names() -> list[str]:
    return [*shipped_games(), *sorted(registered_games())]


def _registered_folder(entry: EntryPoint) -> Path:
    """An entry point names a package that is a game folder, or a variable that holds the path of one."""
    place = f'the {ENTRY_POINTS} entry point "{entry.name} = {entry.value}"'
    try:
        found = entry.load()
        folder = Path(next(iter(found.__path__)) if hasattr(found, "__path__") else found)
    except Exception as error:
        raise InputError(f"{place}: {type(error).__name__}: {error}. Mend or reinstall its package.") from error
    if not (folder / GAME_FILE).is_file():
        raise InputError(f"{place}: there is no {GAME_FILE} in {folder}. Does its package include data files?")
    return folder


def _installed_folder(game: str | Path) -> Path | None:
    if not isinstance(game, str):
        return None
    if folder := shipped_games().get(fold(game)):
        return folder
    entry = registered_games().get(fold(game))
    return _registered_folder(entry) if entry else None


def find_game(game: str | Path) -> Path:
    """The folder of a shipped or registered game, or the one that `game` names."""
    path = Path(game)
    folder = path.parent if path.name == GAME_FILE else path
    if installed := _installed_folder(game):
        if (folder / GAME_FILE).is_file() and folder.resolve() != installed.resolve():
            kind = "a shipped game" if installed.parent == SHIPPED else "an installed game"
            raise InputError(
                f'"{game}" is both {kind} and a folder here. '
                f"Write ./{game} for the folder, or rename the folder to use the other."
            )
        return installed
    if (folder / GAME_FILE).is_file():
        return folder
    if (folder / f"{GAME_FILE}.txt").is_file():
        raise InputError(f"{folder / GAME_FILE}.txt: an editor has added .txt to this name. Rename it to {GAME_FILE}.")
    if path.exists():
        raise InputError(f"{game}: this is not a folder with a {GAME_FILE}. `evenhand init GAME DIR` makes one.")
    nearby = [file.parent.name for file in Path().glob(f"*/{GAME_FILE}")]
    raise InputError("GAME: " + unknown("game", str(game), [*game_names(), *nearby]))


def read_source(game: str | Path) -> Source:
    """Read a game's `game.toml`, and the sheets and tabs that it names."""
    folder = find_game(game)
    file = folder / GAME_FILE
    entries = validate(_GameFile, read_toml(file), lambda key: f"{file} {key}", "key")
    shipped = folder.parent == SHIPPED
    source = Source(
        name=folder.name if shipped else str(game),
        title=tidy(entries.title) or folder.resolve().name,
        file=str(file),
        folder=str(folder.resolve()),
        shipped=shipped,
        code=entries.code.strip() if ".py" in entries.code else fold(entries.code),
        features=entries.features,
        notice=tidy(entries.notice),
        tolerance=entries.tolerance,
        rules=entries.rules,
        sheets={},
        targets=entries.targets,
    )
    kinds, problems = load_game(source).sheets if entries.sheets else {}, Problems()
    for name, entry in entries.sheets.items():
        with problems.gather():
            if fold(name) not in kinds:
                raise InputError(f"{file}: " + unknown("sheet", name, kinds))
            if not (typed := entry.file or entries.workbook):
                raise InputError(f'{file} [sheets.{name}]: there is no file. Add a line such as file = "{name}.csv".')
            layout = Layout(**entry.model_dump(include=set(Layout.model_fields)))
            sheet = read_sheet(typed_path(folder, typed), layout, wanted_from(fold(name), kinds[fold(name)]))
            sheet.stand_in, sheet.called = entry.stand_in, tidy(entry.called)
            source.sheets[fold(name)] = sheet
    with problems.gather():
        _read_tabs(source, entries, folder)
    problems.check()
    return source


def _read_tabs(source: Source, entries: _GameFile, folder: Path) -> None:
    if entries.tabs == _Tabs():
        return
    if not entries.workbook:
        raise InputError(f'{source.file} [tabs]: whose tabs? Put a line such as workbook = "cards.xlsx" at the top.')
    book, tabs, problems = Workbook.open(typed_path(folder, entries.workbook)), entries.tabs, Problems()
    with problems.gather():
        for key, (value, cell) in (read_settings(book.grid(tabs.settings)) if tabs.settings else {}).items():
            if key in source.rules:
                problems.add(cell, f"this is also set under [rules] in {source.file}. Remove one.")
            source.rules[key], source.rule_cells[key] = value, cell
    for kind, read in (("variants", read_variants), ("strategies", read_strategies)):
        with problems.gather():
            if tab := getattr(tabs, kind):
                source.tab_documents[kind] = read(book.grid(tab))
                named_documents(source, kind)
    problems.check()


@dataclass(frozen=True)
class Document:
    """A strategy or a variant as it was typed. `place` starts an error message, and tells documents apart."""

    name: str
    place: str
    folder: Path  # where the files that it names are looked for
    read: Callable[[], dict[str, Any]]
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)  # on a tab, each entry's address

    @classmethod
    def of_file(cls, path: Path) -> "Document":
        return cls(tidy(path.stem), str(path), path.parent, partial(read_toml, path))

    @classmethod
    def of_tab(cls, tab: TabDocument, folder: Path) -> "Document":
        return cls(tab.name, tab.place, folder, partial(deepcopy, tab.entries), tab.places)

    @property
    def identity(self) -> Path:
        return Path(self.place).resolve()


def named_documents(source: Source, kind: str) -> dict[str, Document]:
    """A game's `strategies` or `variants`, by name."""
    files = Path(source.folder, kind).glob("*.toml")
    known = {fold(file.stem): Document.of_file(file) for file in sorted(files) if not file.name.startswith(".")}
    for tab in source.tab_documents.get(kind, []):
        if other := known.get(fold(tab.name)):
            raise InputError(f"{tab.place}: {other.place} has the same name. Rename or remove one.")
        known[fold(tab.name)] = Document.of_tab(tab, Path(source.folder, kind))
    return known


def find_document(name: str | Path, known: dict[str, Document], kind: str) -> Document:
    """The strategy or variant that `name` stands for: one of the game's own, or a file."""
    if isinstance(name, str) and fold(name) in known:
        return known[fold(name)]
    if Path(name).is_file() or Path(name).suffix == ".toml":
        return Document.of_file(Path(name))
    raise InputError(f"--{kind}: " + unknown(kind, str(name), known))


def find_base(
    name: str, document: Document, known: dict[str, Document], kind: str, above: Sequence[Document]
) -> Document:
    """What a document is `based_on`: a file beside it, or else one of the game's own. `above` are based on it."""
    beside = Document.of_file(document.folder / f"{name.removesuffix('.toml')}.toml")
    if beside.identity.is_file() and (beside.identity != document.identity or fold(name) not in known):
        base = beside
    elif fold(name) in known:
        base = known[fold(name)]
    else:
        nearby = [file.stem for file in document.folder.glob("*.toml") if file.stem != document.name]
        raise InputError(f"{document.place} based_on: " + unknown(kind, name, [*known, *nearby]))
    if any(base.identity == other.identity for other in (*above, document)):
        raise InputError(f'{document.place} based_on: "{name}" leads back here. Remove one based_on from the circle.')
    return base


def copy_game(game: str | Path, target: Path) -> None:
    """Copy a game's folder for a designer to edit."""
    folder = find_game(game)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError(f"{target}: this already exists. Choose a new folder.")
    files = [file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts]
    try:
        for file in files:
            copy = target / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)  # without permissions, as an installed copy may be read-only
    except OSError as error:
        raise InputError(f"{target}: cannot write here ({error.strerror}). Choose another folder.") from None
