"""Importing a game's Python: a shipped module by name, or files in a designer's own folder."""

import importlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from simulator import games
from simulator.errors import InputError, unknown
from simulator.game import Game
from simulator.source import Source

_from_folders: set[str] = set()  # the modules that were last imported from a designer's folder


def load_game(source: Source) -> Game:
    """The rules that `game.toml` names as `code`. A folder's files are read afresh, so edits always show."""
    for name in _from_folders:
        sys.modules.pop(name, None)
    _from_folders.clear()
    game = getattr(import_code(source, "code", source.code, games), "GAME", None)
    if not isinstance(game, Game):
        raise InputError(f"{source.file} code: {source.code} must define GAME = Game(...).")
    return game


def import_code(source: Source, key: str, name: str, shipped: ModuleType) -> ModuleType:
    """Import `name`: a `.py` file in the game's folder, or a module of the package `shipped`."""
    if name.endswith(".py"):
        return _import_file(Path(source.folder, name), f"{source.file} {key}")
    known = [module.name.replace("_", "-") for module in pkgutil.iter_modules(shipped.__path__)]
    if name not in known:
        own = [file.name for file in Path(source.folder).glob("*.py")]
        raise InputError(f"{source.file} {key}: " + unknown(key, name, known + own))
    return importlib.import_module(f"{shipped.__name__}.{name.replace('-', '_')}")


def _import_file(path: Path, place: str) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{place}: there is no file {path}.")
    try:
        with _importing_from(path.parent):
            module = importlib.import_module(path.stem)
    except Exception as error:
        raise InputError(f"{locate(error, path.parent) or path}: {type(error).__name__}: {error}") from error
    if Path(module.__file__ or "").resolve() != path.resolve():
        raise InputError(f'{place}: Python already has a module called "{path.stem}". Rename {path.name}.')
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Import with no bytecode files: they go stale after two edits in one second, and litter the folder."""
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_bytecode
        for name in sys.modules.keys() - before:
            if _is_own(getattr(sys.modules[name], "__file__", None) or "", folder):
                _from_folders.add(name)


def _is_own(file: str, folder: Path) -> bool:
    """Whether a file is in the folder, and not in a virtual environment kept there."""
    return Path(file).is_relative_to(folder) and "site-packages" not in Path(file).relative_to(folder).parts


def locate(error: BaseException, folder: Path) -> str | None:
    """The last file and line inside `folder` that an error passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_own(frame.filename, folder)]
    return f"{frames[-1].filename} line {frames[-1].lineno}" if frames else None
