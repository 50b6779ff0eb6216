"""Game folders: finding one, reading its `game.toml`, and finding its strategy and variant files."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

import configs
from simulator.design import validate
from simulator.errors import InputError, Problems, fold, unknown
from simulator.files import read_toml, tidy
from simulator.source import Source, read_sheet

SHIPPED = Path(configs.__file__).parent
GAME_FILE = "game.toml"


class _SheetEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: str
    stand_in: bool = False
    called: str = "cards"


class _GameFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    title: str = ""
    code: str
    features: str | None = None
    notice: str = ""
    tolerance: float = Field(2.0, ge=0, le=50)
    rules: dict[str, object] = {}
    sheets: dict[str, _SheetEntry] = {}
    targets: dict[str, Any] = {}


def shipped_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(SHIPPED.glob(f"*/{GAME_FILE}"))}


def find_game(game: str | Path) -> Path:
    """The folder of a shipped game, or the one that `game` names."""
    shipped, path = shipped_games(), Path(game)
    folder = path.parent if path.name == GAME_FILE else path
    if isinstance(game, str) and fold(game) in shipped:
        if (folder / GAME_FILE).is_file() and folder.resolve() != shipped[fold(game)].resolve():
            raise InputError(
                f'"{game}" is both a shipped game and a folder here. '
                f"Write ./{game} for the folder, or rename the folder to use the shipped game."
            )
        return shipped[fold(game)]
    if (folder / GAME_FILE).is_file():
        return folder
    if path.exists():
        raise InputError(f"{game}: this is not a folder with a {GAME_FILE}. `evenhand init GAME DIR` makes one.")
    nearby = [file.parent.name for file in Path().glob(f"*/{GAME_FILE}")]
    raise InputError("GAME: " + unknown("game", str(game), [*shipped, *nearby]))


def read_source(game: str | Path) -> Source:
    """Read a game's `game.toml` and the sheets that it names."""
    folder = find_game(game)
    file = folder / GAME_FILE
    entries = validate(_GameFile, read_toml(file), lambda key: f"{file} {key}", "key")
    problems, sheets = Problems(), {}
    for name, entry in entries.sheets.items():
        with problems.gather():
            sheets[name] = read_sheet(folder / entry.file, entry.stand_in, tidy(entry.called))
    problems.check()
    shipped = folder.parent == SHIPPED
    return Source(
        name=folder.name if shipped else str(game),
        title=tidy(entries.title) or folder.resolve().name,
        file=str(file),
        folder=str(folder.resolve()),
        shipped=shipped,
        code=entries.code,
        features=entries.features,
        notice=tidy(entries.notice),
        tolerance=entries.tolerance,
        rules=entries.rules,
        sheets=sheets,
        targets=entries.targets,
    )


@dataclass(frozen=True)
class Document:
    """A strategy or a variant as it was typed. `place` starts an error message, and tells documents apart."""

    name: str
    place: str
    folder: Path  # where the files that it names are looked for
    read: Callable[[], dict[str, Any]]

    @classmethod
    def of_file(cls, path: Path) -> "Document":
        return cls(tidy(path.stem), str(path), path.parent, partial(read_toml, path))

    @property
    def identity(self) -> Path:
        return Path(self.place).resolve()


def named_documents(source: Source, kind: str) -> dict[str, Document]:
    """A game's `strategies` or `variants`, by name."""
    files = Path(source.folder, kind).glob("*.toml")
    return {fold(file.stem): Document.of_file(file) for file in sorted(files) if not file.name.startswith(".")}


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
