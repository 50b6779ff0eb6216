"""Importing a game's Python: a shipped module by name, or files in a designer's own folder."""

import gc
import hashlib
import importlib
import itertools
import logging
import pkgutil
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from types import ModuleType

import filelock

from simulator import games, language
from simulator.compiler import teach_numba
from simulator.errors import InputError, Place, Where
from simulator.homes import HOME, is_evenhands
from simulator.interface.game import Game
from simulator.interface.source import Source
from simulator.language.game import text_game
from simulator.loading.permissions import check_may_run
from simulator.names import unknown
from simulator.paths import is_file
from simulator.upkeep import note_use

Files = Mapping[str, bytes]  # by path within one folder
running_code = logging.getLogger("evenhand.code")  # hears of a user's code just before it runs

_importing = threading.RLock()
_installed: dict[str, ModuleType] = {}  # the designers' modules that are in `sys.modules` now
_imports = itertools.count(1)
_IMPORTS_A_SWEEP = 20  # replaced modules are cycles in the oldest generation, which Python itself seldom sweeps


class Code:
    """The Python that one load of a game runs. Each file is read afresh, and is run once.

    Files are known by the folder that they were first imported from. `homes` says where such a folder's are now.
    """

    def __init__(self, homes: Mapping[str, Path] | None = None) -> None:
        self._homes = homes or {}
        self._folders: set[Path] = set()
        self.modules: dict[str, ModuleType] = {}
        self.files: dict[str, dict[str, bytes]] = {}

    def game(self, source: Source) -> Game:
        """The rules that `game.toml` names as `code`."""
        if source.is_text:
            return text_game(source)
        game = getattr(self.module(source, "code", source.code, games), "GAME", None)
        if not isinstance(game, Game):
            raise InputError.at(Place.in_file(source.file, note="code"), f"{source.code} must define GAME = Game(...).")
        return game

    def module(self, source: Source, key: str, name: str, shipped: ModuleType) -> ModuleType:
        """Import what a `key` of `game.toml` names: a `.py` file in its folder, or a module of `shipped`."""
        place = Place.in_file(source.file, note=key)
        if name.endswith(".py"):
            return self.import_file(Path(source.folder, name), place)
        known = [module.name.replace("_", "-") for module in pkgutil.iter_modules(shipped.__path__)]
        if name not in known:
            own = [file.name for file in Path(source.folder).glob("*.py")]
            raise InputError.at(place, unknown(key, name, known + own))
        return importlib.import_module(f"{shipped.__name__}.{name.replace('-', '_')}")

    def import_file(self, path: str | Path, place: Where) -> ModuleType:
        written = PureWindowsPath(path)  # which reads the paths of either system
        origin = written.parent.as_posix()
        file = self._homes[origin] / written.name if origin in self._homes else Path(path)
        if not is_file(file):
            raise InputError.at(place, f"there is no file {file}.")
        check_may_run(file)
        running_code.info("Running the Python in %s.", file)
        if next(_imports) % _IMPORTS_A_SWEEP == 0:
            gc.collect()
        try:
            with self._importing_from(file.parent, origin):
                module = importlib.import_module(file.stem)
        except (Exception, SystemExit) as error:
            raise InputError.at(self.locate(error) or file, f"{type(error).__name__}: {error}") from error
        if "numba" in sys.modules:  # a designer's own Numba functions may call rules, even in uncompiled play
            teach_numba()
        if Path(module.__file__ or "").resolve() != file.resolve():
            raise InputError.at(place, f'Python already has a module called "{file.stem}". Rename {file.name}.')
        return module

    def locate(self, error: BaseException) -> Place | None:
        """The last file and line of a designer's that an error passed through."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if any(_is_own(frame.filename, folder) for folder in self._folders):
                return Place.at_line(frame.filename, frame.lineno)
        return None

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Make these the modules that go by their names, in place of those of any other load."""
        with _importing:
            for name, module in _installed.items():
                if sys.modules.get(name) is module:
                    del sys.modules[name]
            _installed.clear()
            sys.modules.update(self.modules)
            try:
                yield
            finally:
                _installed.update(self.modules)

    @contextmanager
    def _importing_from(self, folder: Path, origin: str) -> Iterator[None]:
        """Import with no bytecode files: they go stale after two edits in one second, and litter the folder."""
        folder = folder.absolute()
        self._folders.add(folder)
        with self.importable():
            before = set(sys.modules)
            wrote_bytecode = sys.dont_write_bytecode
            sys.path.insert(0, str(folder))
            sys.dont_write_bytecode = True
            importlib.invalidate_caches()
            try:
                yield
            finally:
                sys.path.remove(str(folder))
                sys.dont_write_bytecode = wrote_bytecode
                for name in sys.modules.keys() - before:
                    self._adopt(name, folder, origin)

    def _adopt(self, name: str, folder: Path, origin: str) -> None:
        module = sys.modules[name]
        file = getattr(module, "__file__", None)
        if file and _is_own(file, folder):
            self.modules[name] = module
            self.files.setdefault(origin, {})[Path(file).relative_to(folder).as_posix()] = Path(file).read_bytes()
        elif not file and folder.joinpath(*name.split(".")).is_dir():  # a sub-folder with no __init__.py
            self.modules[name] = module


def _is_own(file: str, folder: Path) -> bool:
    """Whether a file is in the folder, and not Evenhand's or in a virtual environment kept there."""
    inside = Path(file).is_relative_to(folder) and "site-packages" not in Path(file).relative_to(folder).parts
    return inside and not is_evenhands(file) and not Path(file).is_relative_to(HOME / "evenhand" / "kit")


def shipped_files(source: Source, packages: Sequence[ModuleType]) -> dict[str, bytes]:
    """What these packages ship for a game's rules and features."""
    if source.is_text:
        home = Path(language.__file__).parent
        return {
            file.relative_to(home).as_posix(): file.read_bytes()
            for file in home.rglob("*.*")
            if file.suffix in (".py", ".lark")
        }
    found = {}
    for package, name in itertools.product(packages, {source.code, source.features or source.code}):
        if name.endswith(".py"):
            continue
        stem = Path(package.__path__[0], name.replace("-", "_"))
        for file in [*stem.parent.glob(f"{stem.name}.py"), *stem.rglob("*.py")]:
            found[f"{package.__name__}:{file.relative_to(stem.parent).as_posix()}"] = file.read_bytes()
    return found


def hash_files(files: Files) -> str:
    """The same on every system, whatever its line endings."""
    texts = sorted((name, data.replace(b"\r\n", b"\n")) for name, data in files.items())
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]


def holds_files(folder: str | Path, files: Files) -> bool:
    return all(is_file(Path(folder, name)) and Path(folder, name).read_bytes() == data for name, data in files.items())


def homes_for(files: Mapping[str, Files], spare: Path) -> dict[str, Path]:
    """For a `Code` that must run these very files. Where their folder has them no longer, a copy goes under `spare`."""
    homes = {}
    for origin, wanted in files.items():
        if holds_files(origin, wanted):
            continue
        home = homes[origin] = spare / hash_files(wanted)
        home.mkdir(parents=True, exist_ok=True)
        note_use(home)
        with filelock.FileLock(home / ".lock"):
            if not holds_files(home, wanted):
                for name, data in wanted.items():
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    (home / name).write_bytes(data)
    return homes
