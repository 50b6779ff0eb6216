"""What a piece of work is doing, for a screen to show."""

import time

from analyses.service.teaching import about
from simulator.execution.progress import Progress
from simulator.kit.links import RULES_TITLE

_ENOUGH_TO_FORESEE = 0.05


class Doing(Progress):
    """`share` is how far it has come, if that is known."""

    def __init__(self) -> None:
        self.words = "Getting ready"
        self.share: float | None = None
        self.games = 0
        self._total = 0
        self._lesson = "", 0.0  # what is being learned, and when that began

    def compiling(self, title: str) -> None:
        once = ". This can take a minute, and happens once" if title == RULES_TITLE else ""
        self.words, self.share = f"Compiling {title}{once}", None

    def training(self, doing: str, share: float) -> None:
        now = time.monotonic()
        if self._lesson[0] != doing or share < (self.share or 0):
            self._lesson = doing, now
        self.words = f"The bots are {doing[0].lower()}{doing[1:]}"
        if _ENOUGH_TO_FORESEE < share < 1:
            self.words += f": {about((now - self._lesson[1]) * (1 - share) / share)} to go"
        self.share = share

    def expect(self, games: int) -> None:
        self._total = max(self._total, self.games + games)

    def starting(self, games: int, workers: int) -> None:
        self.expect(games)
        self.played(0)

    def played(self, games: int) -> None:
        self.games += games
        self.words = f"Played {self.games:,} of {self._total:,} games"
        self.share = self.games / max(self._total, 1)
