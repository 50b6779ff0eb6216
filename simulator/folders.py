"""Game folders: finding one, reading its `game.toml`, and finding its strategy and variant files."""

import shutil
from pathlib import Path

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
    )


def named_files(source: Source, subfolder: str) -> dict[str, Path]:
    """A game's `strategies` or `variants`, by name."""
    files = Path(source.folder, subfolder).glob("*.toml")
    return {fold(file.stem): file for file in sorted(files) if not file.name.startswith(".")}


def find_file(name: str | Path, known: dict[str, Path], kind: str) -> Path:
    """The strategy or variant file that `name` stands for: one of the game's own, or a path."""
    if isinstance(name, str) and fold(name) in known:
        return known[fold(name)]
    if Path(name).is_file() or Path(name).suffix == ".toml":
        return Path(name)
    raise InputError(f"--{kind}: " + unknown(kind, str(name), known))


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
