"""Importing a game's Python: a shipped module by name, or files in a designer's own folder."""

import hashlib
import importlib
import itertools
import pkgutil
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import filelock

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


def own_modules() -> list[ModuleType]:
    """All that has been imported from designers' folders since a game was last loaded."""
    return [sys.modules[name] for name in sorted(_from_folders) if name in sys.modules]


def code_files(source: Source, packages: Sequence[ModuleType]) -> dict[str, bytes]:
    """The Python of a game that has just been loaded: its folder's by relative path, and what is shipped for it."""
    folder, found = Path(source.folder), {}
    for module in own_modules():
        if (file := Path(module.__file__ or "")).is_relative_to(folder):
            found[file.relative_to(folder).as_posix()] = file.read_bytes()
    for package, name in itertools.product(packages, {source.code, source.features or source.code}):
        stem = Path(package.__path__[0], name.replace("-", "_"))
        for file in () if name.endswith(".py") else [*stem.parent.glob(f"{stem.name}.py"), *stem.rglob("*.py")]:
            found[f"{package.__name__}:{file.relative_to(stem.parent).as_posix()}"] = file.read_bytes()
    return found


def hash_files(files: Mapping[str, bytes]) -> str:
    """The same on every system, whatever its line endings."""
    texts = sorted((name, data.replace(b"\r\n", b"\n")) for name, data in files.items())
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


def holds_files(folder: str | Path, files: Mapping[str, bytes]) -> bool:
    """Whether a folder has all that is not shipped among some `code_files`."""
    own = ((Path(folder, name), data) for name, data in files.items() if ":" not in name)
    return all(file.is_file() and file.read_bytes() == data for file, data in own)


def with_files(source: Source, files: Mapping[str, bytes], spare: Path) -> Source:
    """A source whose folder has these very files: its own if it does, and otherwise a copy under `spare`."""
    if holds_files(source.folder, files):
        return source
    folder = spare / hash_files(files)
    folder.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder / ".lock"):
        for name, data in () if holds_files(folder, files) else files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    return source.model_copy(update={"folder": str(folder)})


def import_code(source: Source, key: str, name: str, shipped: ModuleType) -> ModuleType:
    """Import `name`: a `.py` file in the game's folder, or a module of the package `shipped`."""
    if name.endswith(".py"):
        return import_file(Path(source.folder, name), f"{source.file} {key}")
    known = [module.name.replace("_", "-") for module in pkgutil.iter_modules(shipped.__path__)]
    if name not in known:
        own = [file.name for file in Path(source.folder).glob("*.py")]
        raise InputError(f"{source.file} {key}: " + unknown(key, name, known + own))
    return importlib.import_module(f"{shipped.__name__}.{name.replace('-', '_')}")


def import_file(path: Path, place: str) -> ModuleType:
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
