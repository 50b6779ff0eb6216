"""What a piece of work is doing, for a screen to show."""

from simulator.execution.progress import Progress
from simulator.kit.links import RULES_TITLE


class Doing(Progress):
    """`share` is how far it has come, if that is known."""

    def __init__(self) -> None:
        self.words = "Getting ready"
        self.share: float | None = None
        self.games = 0
        self._total = 0

    def compiling(self, title: str) -> None:
        once = ". This can take a minute, and happens once" if title == RULES_TITLE else ""
        self.words, self.share = f"Compiling {title}{once}", None

    def training(self, doing: str, share: float) -> None:
        self.words = "The bots are learning" if doing == "Learning" else f"The bots are {doing[0].lower()}{doing[1:]}"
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
