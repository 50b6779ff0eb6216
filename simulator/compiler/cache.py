"""Keeping compiled code in the user's cache folder, where any number of processes may look for it at once."""

import os
import pickle
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from simulator.paths import cache_folder
from simulator.upkeep import note_use, prune_now_and_then


def _file(key: str) -> Path:
    return cache_folder() / "kernels" / f"{key}.code"


def fetch(key: str) -> Any:
    """What was kept, or `None` if it is missing or damaged."""
    try:
        kept = pickle.loads(zlib.decompress(_file(key).read_bytes()))
    except (OSError, zlib.error):
        return None
    note_use(_file(key))
    return kept


def keep(key: str, compiled: Any) -> None:
    """With nowhere writable, each process compiles for itself."""
    file = _file(key)
    unfinished = file.with_suffix(f".{os.getpid()}.tmp")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(zlib.compress(pickle.dumps(compiled), 1))
        unfinished.replace(file)
    prune_now_and_then()


@contextmanager
def claimed(key: str, wait: bool) -> Iterator[bool]:
    """Lets one process or thread at a time compile something. Yields whether this is the one."""
    lock = filelock.FileLock(cache_folder() / "locks" / f"{key}.lock")
    is_mine = True
    try:
        lock.acquire(blocking=wait)
    except filelock.Timeout:
        is_mine = False
    except OSError:
        pass  # nowhere is writable, so nothing is shared
    try:
        yield is_mine
    finally:
        lock.release()
