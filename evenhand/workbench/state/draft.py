"""A draft: what `game.toml` and the rules would hold if they were saved, with the steps that led there."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

from pydantic import BaseModel

from evenhand.workbench.state import kept

MOST_STEPS = 200
_SECONDS_OF_ONE_STEP = 3  # for typing, or dragging a number


class Unsaved(BaseModel, frozen=True):
    saved: str  # what the file held when the draft left it
    text: str


class Step(BaseModel, frozen=True):
    label: str = ""
    files: dict[str, Unsaved] = {}


class _History(BaseModel, frozen=True):
    steps: list[Step] = [Step()]
    at: int = 0


class Draft:
    """Each step is on the disk before it counts."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._history = kept.load(_History, file)
        self._last_push = -float("inf")

    @property
    def files(self) -> dict[str, Unsaved]:
        history = self._history
        return history.steps[history.at].files

    @property
    def texts(self) -> dict[str, str]:
        return {name: file.text for name, file in self.files.items()}

    @property
    def to_undo(self) -> str | None:
        history = self._history
        return history.steps[history.at].label if history.at else None

    @property
    def to_redo(self) -> str | None:
        history = self._history
        return history.steps[history.at + 1].label if history.at + 1 < len(history.steps) else None

    def push(self, label: str, texts: Mapping[str, str], saved: Callable[[str], str], merges: bool = False) -> None:
        """With `merges`, it is one step with a like one that came just before."""
        files = dict(self.files)
        for name, text in texts.items():
            on_disk = saved(name)
            files[name] = Unsaved(saved=files[name].saved if name in files else on_disk, text=text)
            if text.rstrip() == on_disk.rstrip() and (not merges or text == on_disk):
                del files[name]
        if files == self.files:
            return
        steps = self._history.steps[: self._history.at + 1]
        if merges and label == self.to_undo and time.monotonic() - self._last_push < _SECONDS_OF_ONE_STEP:
            steps.pop()
        steps = [*steps, Step(label=label, files=files)][-MOST_STEPS:]
        self._keep(_History(steps=steps, at=len(steps) - 1))
        self._last_push = time.monotonic()

    def move(self, by: int) -> None:
        """Undo with -1, and redo with 1."""
        history = self._history
        self._keep(_History(steps=history.steps, at=min(max(history.at + by, 0), len(history.steps) - 1)))

    def clear(self) -> None:
        self._keep(_History())

    def _keep(self, history: _History) -> None:
        kept.store(history, self._file)
        self._history = history
        self._last_push = -float("inf")
