"""Noticing that a training has gone wrong, by its wins against the heuristic that it started from."""

import math
from dataclasses import dataclass

from strategies.learned.weights import Weights

STAGES = 12
_ERRORS_TO_BE_SURE = 3


@dataclass
class Stage:
    """One stretch of a training."""

    start: Weights
    wins: float = 0
    games: int = 0

    @property
    def share(self) -> float:
        return self.wins / max(self.games, 1)


def to_go_back_to(stages: list[Stage]) -> Weights | None:
    """The weights that the best stage began with, if the latest is surely worse than that."""
    played = [stage for stage in stages if stage.games]
    if not played:
        return None
    best, last = max(played, key=lambda stage: stage.share), played[-1]
    error = math.sqrt(1 / best.games + 1 / last.games) / 2  # at most
    return best.start if best.share - last.share > _ERRORS_TO_BE_SURE * error else None
