"""Pruning the cache folder of what has long gone unused. Anything there can be made again."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from simulator.paths import cache_folder

_DAY = 24 * 60 * 60
DAYS_KEPT = {"kernels": 30, "locks": 30, "games": 30, "bots": 180}  # a learned bot takes minutes to train again


def note_use(entry: Path) -> None:
    """Systems seldom record when a file was read, so its time of change stands for that."""
    with suppress(OSError):
        os.utime(entry)


def prune_now_and_then() -> None:
    """Called when the cache grows. It looks at most once a day."""
    stamp = cache_folder() / "pruned"
    with suppress(OSError):
        if not stamp.exists() or _days_unused(stamp) >= 1:
            stamp.touch()
            prune()


def prune() -> None:
    for folder, days in DAYS_KEPT.items():
        for entry in (cache_folder() / folder).glob("*"):
            with suppress(OSError):  # another process has it open, or has just removed it
                if _is_ours(entry) and _days_unused(entry) > days:
                    _remove(entry)


def _is_ours(entry: Path) -> bool:
    """`EVENHAND_CACHE` may name a folder that has other things in it. Evenhand names each of its own by a hash."""
    return re.search(r"(^|_)[0-9a-f]{16,40}($|\.)", entry.name) is not None and not entry.is_symlink()


def _days_unused(entry: Path) -> float:
    return (time.time() - entry.stat().st_mtime) / _DAY


def _remove(entry: Path) -> None:
    if entry.is_dir():
        shutil.rmtree(entry)
    else:
        entry.unlink()
