"""Hearing when a game's files are saved by another program."""

import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import watchfiles

from analyses.plans.watch import QUIET_MS, could_be_read
from simulator.paths import is_folder


class Follower:
    """Whole folders are watched, since many programs save by putting a new file in the old one's place."""

    def __init__(self, on_save: Callable[[], object]) -> None:
        self._on_save = on_save
        self._files: set[Path] = set()
        self._own: set[Path] = set()
        self._folders: set[Path] = set()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def follow(self, folder: Path, files: Collection[Path]) -> None:
        """Some files, and any in the game's own folder that it could read."""
        self._files = {file.resolve() for file in files}
        self._own = {each.resolve() for each in (folder, folder / "strategies", folder / "variants")}
        folders = set(filter(is_folder, self._own | {file.parent for file in self._files}))
        if folders != self._folders:
            self._stop.set()
            self._folders, self._stop = folders, threading.Event()
            self._thread = threading.Thread(target=self._watch, args=(folders, self._stop), daemon=True)
            self._thread.start()

    def _watch(self, folders: set[Path], stop: threading.Event) -> None:
        with suppress(OSError):  # a folder that has gone, or that the system will not watch
            for _ in watchfiles.watch(
                *folders, watch_filter=self._matters, step=QUIET_MS, stop_event=stop, recursive=False
            ):
                self._on_save()

    def _matters(self, _: watchfiles.Change, path: str) -> bool:
        file = Path(path)
        return file in self._files or file in self._own or (file.parent in self._own and could_be_read(file))

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(1)
