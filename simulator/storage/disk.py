"""Writing, moving and deleting files so that nothing is left half done, on Windows too."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep

import filelock

from simulator.errors import InputError, Option, RunError

LOCK = ".lock"
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # seconds. On Windows a virus scanner or a reader holds a file for a moment


def _patiently(act: Callable[[], object]) -> None:
    for pause in _PAUSES:
        try:
            act()
            return
        except PermissionError:
            sleep(pause)
    act()


@contextmanager
def _explained(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "Check that the disk has room."
        if isinstance(error, PermissionError):
            fix = "If another program has it open, close that file, and try again."
        raise RunError(f"{path}: cannot {doing} this file ({error.strerror}). {fix}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that nobody can find it half written."""
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with _explained(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(data)
            _patiently(lambda: unfinished.replace(path))
    finally:
        with suppress(OSError):
            unfinished.unlink(missing_ok=True)


def move(path: Path, target: Path) -> None:
    with _explained(path, "replace"):
        target.parent.mkdir(parents=True, exist_ok=True)
        _patiently(lambda: path.replace(target))


def delete(path: Path) -> None:
    with _explained(path, "delete"):
        _patiently(lambda: path.unlink(missing_ok=True))


def check_replaceable(files: Iterable[Path]) -> None:
    """Windows will not rename a file that is open, even to its own name."""
    for file in files:
        move(file, file)


def remove_emptied(files: Iterable[Path], top: Path) -> None:
    """Remove the folders below `top` that held these files, if they now hold nothing."""
    folders = {folder for file in files for folder in file.parents if top in folder.parents}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def writable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError.at(
            path, f"cannot write here ({error.strerror}). Choose another ", Option("out"), "."
        ) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs out of a folder. The system frees the lock when a process ends, however it ends."""
    lock = filelock.FileLock(path / LOCK, thread_local=False)
    with writable(path):
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            words = "another run is writing here. Wait for it, or choose another "
            raise InputError.at(path, words, Option("out"), ".") from None
    try:
        yield
    finally:
        lock.release()
