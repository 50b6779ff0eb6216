"""One open game: its draft, how that reads, and all that the workbench keeps for it."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

import filelock
from pydantic import BaseModel

from analyses.service.loaded_game import LoadedGame
from analyses.service.service import Service
from evenhand.workbench.state import kept, saving
from evenhand.workbench.state.draft import Draft
from evenhand.workbench.state.editing import Texts
from evenhand.workbench.state.following import Follower
from evenhand.workbench.state.live import Live
from evenhand.workbench.state.questions import Questions, Queue
from evenhand.workbench.state.reading import Reading, read_game, saved_text
from evenhand.workbench.state.versions import Versions
from reports.words import listed
from simulator.errors import EvenhandError, InputError
from simulator.loading.folders import SHIPPED
from simulator.loading.permissions import NotPermittedError, Permissions, limited_to

T = TypeVar("T")


class _Allowed(BaseModel):
    files: list[str] = []  # outside the game's folder


class Desk:
    """All that changes the draft goes through `do`, and so happens in turn. Screens only read its attributes."""

    def __init__(self, key: str, folder: Path, home: Path, service: Service, queue: Queue) -> None:
        self.key = key
        self.folder = folder
        self.home = home
        self.is_shipped = folder.parent == SHIPPED
        home.mkdir(parents=True, exist_ok=True)
        self._lock = filelock.FileLock(home / "open.lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except filelock.Timeout:
            raise InputError.at(folder, "this game is open in another workbench. Use that one, or stop it.") from None
        self.draft = Draft(home / "draft.json")
        self.versions = Versions(home / "versions")
        self.live = Live(service, self.permitted)
        self.questions = Questions(home, service, queue, self.permitted)
        self.playtests = home / "playtests.csv"
        self.revision = 0  # which rises whenever there is something new to show
        self.refusal: NotPermittedError | None = None
        self.overtaken: list[str] = []
        self._allowed = kept.load(_Allowed, home / "allowed.json")
        self._permissions = Permissions([folder, home, *self.allowed_files()])
        self._like: LoadedGame | None = None
        self._turns = ThreadPoolExecutor(1, "evenhand desk")
        self._follower = Follower(self._hear_of_a_save)
        self.saved = self.reading = self.last_whole = Reading(folder, folder.name)
        self.do(self.read_again).result()

    @contextmanager
    def permitted(self) -> Iterator[None]:
        """For any thread that loads this game. What it is refused is put to the designer."""
        try:
            with limited_to(self._permissions):
                yield
        except NotPermittedError as refusal:
            self.refusal = refusal
            raise

    def do(self, work: Callable[[], T]) -> Future[T]:
        def permitted_work() -> T:
            with self.permitted():
                return work()

        return self._turns.submit(permitted_work)

    def _hear_of_a_save(self) -> None:
        with suppress(RuntimeError):  # the desk has been closed
            self.do(self.read_again)

    # The rest is for `do`.

    def read_again(self) -> None:
        """The files as well as the draft."""
        self.saved = self._read({})
        self._read_draft()
        self.live.note_files(self.folder)

    def _read(self, unsaved: Texts) -> Reading:
        reading = read_game(self.folder, unsaved, self._like)
        self._like = reading.loaded or self._like
        return reading

    def _read_draft(self) -> None:
        reading = self._read(self.draft.texts) if self.draft.files else self.saved
        if reading.stamp != self.reading.stamp:
            self.live.cancel()
        self.reading = reading
        self.refusal = reading.refusal
        if reading.loaded:
            self.last_whole = reading
        with suppress(EvenhandError):  # a file that cannot be read is among the problems
            self.overtaken = saving.overtaken(self.folder, self.draft.files)
        if not self.is_shipped or reading.files - self.saved.files:
            self._follower.follow(self.folder, reading.files | self.saved.files)
        self.revision += 1

    def edit(self, label: str, make: Callable[[Reading], Texts], merges: bool = False) -> None:
        """`label` is for Undo. With `merges`, a run of like edits is one step."""
        texts = make(self.reading)
        self.live.cancel()
        self.draft.push(label, texts, partial(saved_text, self.folder), merges)
        self._read_draft()

    def step(self, by: int) -> None:
        self.draft.move(by)
        self._read_draft()

    def discard(self) -> None:
        """It can be undone."""
        self.edit("dropping the changes", lambda _: {name: saved_text(self.folder, name) for name in self.draft.files})

    def allow(self, file: Path | None) -> None:
        """Let it read a file from now on or, with none, run its Python until the workbench stops."""
        if file is None:
            self._permissions.runs_code = True
        elif (real := os.path.realpath(file)) not in self._allowed.files:
            self._permissions.places.append(Path(real))
            self._allowed.files.append(real)
            kept.store(self._allowed, self.home / "allowed.json")

    def save(self, overwrite: bool = False, bringing_in: Path | None = None) -> None:
        """The game as it was saved before is kept as a version. `bringing_in` is another desk's home."""
        if self.is_shipped:
            raise InputError("A shipped game cannot be changed. Save it as a game of your own.")
        self.read_again()
        if not self.draft.files:
            return
        if self.overtaken and not overwrite:
            raise saving.SavedElsewhereError(f"Another program has saved {listed(self.overtaken)} since you began.")
        if self.reading.rules_name in self.draft.files and self.is_outside(self.reading.rules_name):
            raise InputError.at(self.reading.rules_name, "these rules are outside the game's folder. Move them in.")
        before = replace(self.saved, sheets={}, workbook=None) if self.saved.refusal else self.saved
        self.versions.keep(before, f"Before the save of {datetime.now():%d %b, %H:%M:%S}", is_automatic=True)
        saving.save(self.reading, self.draft.texts, bringing_in or self.home)
        self.draft.clear()
        self.read_again()

    def is_outside(self, name: str) -> bool:
        return not (self.folder / name).resolve().is_relative_to(self.folder.resolve())

    def allowed_files(self) -> list[Path]:
        return list(map(Path, self._allowed.files))

    def close(self) -> None:
        self.live.cancel()
        self.questions.stop_all()
        self._follower.close()
        self._turns.shutdown(wait=True)
        self._lock.release()
