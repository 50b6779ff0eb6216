"""The whole workbench: the games that have been opened, and the workers that they share.

It imports the engine only when a game is opened, so that the home page comes quickly.
"""

import hashlib
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from evenhand.workbench.state import kept
from simulator.errors import InputError
from simulator.paths import data_folder

if TYPE_CHECKING:
    from analyses.service.service import Service
    from evenhand.workbench.state.desk import Desk
    from evenhand.workbench.state.questions import Queue


class Recent(BaseModel):
    folder: str
    title: str
    shipped: str = ""  # its name, if it is a shipped game, which is then wherever Evenhand is now

    @property
    def key(self) -> str:
        return hashlib.sha256(os.fsencode(self.shipped or self.folder)).hexdigest()[:12]


class _Memory(BaseModel):
    recent: list[Recent] = []
    dark: bool | None = None  # or else as the system is


class Bench:
    def __init__(self, start_in: Path) -> None:
        self.start_in = start_in
        self.home = data_folder() / "workbench"
        self.desks: dict[str, Desk] = {}
        self._engine: tuple[Service, Queue] | None = None
        self._opening = threading.Lock()
        self._remembering = threading.Lock()

    def _memory(self) -> _Memory:
        """Read each time, as another workbench may be running."""
        return kept.load(_Memory, self.home / "workbench.json")

    def _update(self, **changes: object) -> None:
        kept.store(self._memory().model_copy(update=changes), self.home / "workbench.json")

    @property
    def recent(self) -> list[Recent]:
        return self._memory().recent

    @property
    def dark(self) -> bool | None:
        return self._memory().dark

    def set_dark(self, dark: bool) -> None:
        with self._remembering:
            self._update(dark=dark)

    def _put_first(self, game: Recent) -> None:
        with self._remembering:
            self._update(recent=[game, *(other for other in self.recent if other.key != game.key)])

    def forget(self, key: str) -> None:
        """Only from the list. Its draft and its versions are there when it is opened again."""
        with self._remembering:
            self._update(recent=[game for game in self.recent if game.key != key])

    def add(self, game: str | Path) -> str:
        """Note that the designer has opened a game, which loads nothing yet. Returns its key."""
        from simulator.loading.folders import SHIPPED, find_game

        folder = find_game(game).resolve()
        is_shipped = folder.parent == SHIPPED.resolve()
        found = Recent(folder=str(folder), title=folder.name, shipped=folder.name if is_shipped else "")
        self._put_first(next((each for each in self.recent if each.key == found.key), found))
        return found.key

    def desk(self, key: str) -> "Desk":
        """For a game that was added. The first call loads it."""
        from analyses.service.service import Service
        from evenhand.workbench.state.desk import Desk
        from evenhand.workbench.state.questions import Queue
        from simulator.loading.folders import SHIPPED, find_game

        with self._opening:
            if key not in self.desks:
                game = next((each for each in self.recent if each.key == key), None)
                if game is None:
                    raise InputError("This game is not open. Choose it on the home page.")
                folder = find_game(SHIPPED / game.shipped if game.shipped else Path(game.folder))
                if self._engine is None:
                    service = Service()
                    self._engine = service, Queue(self._make_room)
                home = self.home / "games" / f"{kept.plain_name(folder.name)}-{key}"
                self.desks[key] = desk = Desk(key, folder, home, *self._engine)
                self._put_first(game.model_copy(update={"title": desk.reading.title, "folder": str(folder)}))
            return self.desks[key]

    def _make_room(self) -> None:
        for desk in list(self.desks.values()):
            desk.live.give_way()

    def close(self) -> None:
        for desk in list(self.desks.values()):
            desk.close()
        if self._engine:
            service, _ = self._engine
            service.close()
