"""Telling whoever is waiting how a run is going."""


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self, title: str) -> None:
        """Something, such as "the rules", is about to be compiled."""

    def note(self, text: str) -> None:
        """Something worth a line."""

    def training(self, doing: str, share: float) -> None:
        """A bot's training has come so far. It ends with a share of 1."""

    def expect(self, games: int) -> None:
        """About this many games are to come, in several goes."""

    def starting(self, games: int, workers: int) -> None:
        """Some more games are about to be played."""

    def played(self, games: int) -> None:
        """Some more games are stored."""
