"""Asking about a path that a user typed. One that the system cannot look up, such as a very long one, is absent."""

import os
from pathlib import Path

import platformdirs

_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", ".directory", ".localized")  # left by file managers


def exists(path: str | Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - pathlib would raise


def is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def contents(folder: Path) -> set[str]:
    """The names in a folder that somebody put there."""
    return {entry.name for entry in folder.iterdir() if entry.name not in _LITTER and not entry.name.startswith("._")}


def cache_folder() -> Path:
    return Path(os.environ.get("EVENHAND_CACHE") or platformdirs.user_cache_dir("evenhand", appauthor=False))


def data_folder() -> Path:
    """For what the workbench keeps. Unlike the cache, it cannot be made again."""
    return Path(os.environ.get("EVENHAND_DATA") or platformdirs.user_data_dir("evenhand", appauthor=False))
