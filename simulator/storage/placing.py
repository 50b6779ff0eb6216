"""Where a new run goes. One that overwrites another is played beside it, and takes its place only once it is whole."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simulator.errors import InputError, Option
from simulator.paths import contents, exists
from simulator.storage import disk
from simulator.storage.outputs import Outputs
from simulator.storage.run_folder import holds_a_run, own_files, run_folders

NEXT_RUN = "unfinished-run"
_SET_ASIDE = ".replaced"
_LONGEST_NAME = 60


def check_free(path: Path | None, overwrite: bool) -> None:
    """Refuse a folder that holds anything but, if asked to overwrite one, an earlier run."""
    if not path or not exists(path) or (path.is_dir() and contents(path) <= {disk.LOCK}):
        return
    place = Option("out", path)
    if not holds_a_run(path):
        raise InputError.at(place, "this already exists and is not a run folder. Choose a new or empty one.")
    if not overwrite:
        replace, resume = Option("overwrite", True), Option("resume")
        words = "this holds an earlier run. Choose another folder, add "
        raise InputError.at(place, words, replace, " to replace it, or use ", resume, " to go on with it.")
    disk.check_replaceable(folder / name for folder in run_folders(path) for name in Outputs(folder).names)


@contextmanager
def claimed(path: Path | None, game: str, overwrite: bool) -> Iterator[Path]:
    """The folder to play a new run in: `path`, the next free `runs/GAME-N`, or one inside the run that it replaces."""
    check_free(path, overwrite)
    with disk.writable(path or Path("runs")):
        path = path or _next_free(game[:_LONGEST_NAME])
        path.mkdir(parents=True, exist_ok=True)
    with disk.locked(path):
        check_free(path, overwrite)
        if holds_a_run(path):
            _delete_run(path / NEXT_RUN)
            yield path / NEXT_RUN
        else:
            yield path


def final_place(path: Path) -> Path:
    """Where the run in a folder will be once it is whole. That is also the folder to lock."""
    replacing = path.name == NEXT_RUN and (holds_a_run(path.parent) or exists(path.parent / _SET_ASIDE))
    return path.parent if replacing else path


def settle(path: Path) -> Path:
    """Put a finished run in its final place. If any file cannot be moved, all are put back."""
    home = final_place(path)
    if home == path:
        return home
    for folder in run_folders(home):
        outputs = Outputs(folder)
        outputs.rescue(outputs.names)
    old, new = own_files(home), own_files(path)
    aside = [(file, home / _SET_ASIDE / file.relative_to(home)) for file in old]
    moved = []
    try:
        for source, target in [*aside, *((file, home / file.relative_to(path)) for file in new)]:
            disk.move(source, target)
            moved.append((source, target))
    except BaseException:
        for source, target in reversed(moved):
            disk.move(target, source)
        disk.remove_emptied((target for _, target in moved), home)
        raise
    for _, file in aside:
        disk.delete(file)
    disk.remove_emptied([*old, *new, *(file for _, file in aside)], home)
    return home


def _delete_run(path: Path) -> None:
    for folder in run_folders(path):
        outputs = Outputs(folder)
        outputs.rescue(outputs.names)
    files = own_files(path)
    for file in files:
        disk.delete(file)
    disk.remove_emptied(files, path)


def _next_free(game: str) -> Path:
    taken = (re.fullmatch(rf"{re.escape(game)}-([0-9]+)", path.name) for path in Path("runs").glob("*"))
    numbers = itertools.count(1 + max((int(match[1]) for match in taken if match), default=0))
    while True:
        path = Path("runs", f"{game}-{next(numbers)}")
        try:
            path.mkdir(parents=True)
        except FileExistsError:  # another run has just taken this number
            if path.parent.is_dir():
                continue
            raise
        return path
