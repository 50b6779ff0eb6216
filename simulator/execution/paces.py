"""How long games take: first from a short trial, and then from the batches themselves. It cannot affect results."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from simulator.engine.batches import Batch, GameFailedError, KernelInput, Stop
from simulator.engine.kernel import Kernel
from simulator.engine.pausing import DebuggingKernel
from simulator.execution.tasks import clock_for

MAX_BATCH = 1_000_000
_BYTES_A_BATCH = 40 * 2**20
_SECONDS_A_BATCH = 0.5  # long enough to hide the cost of a part, and short enough for a lively progress bar
_SECONDS_A_TASK = 2.5
_SECONDS_A_BRISK_TASK = 0.25
_SECONDS_A_TRIAL = 0.02  # Windows counts processor time in steps of 0.016
_UNKNOWN = 1e-5  # seconds a game


@dataclass
class Pace:
    """Some games, and the time that they took. `sample` is a batch of them."""

    sample: Batch
    games: float = 1
    seconds: float = _UNKNOWN

    @property
    def seconds_a_game(self) -> float:
        return self.seconds / self.games

    def correct(self, games: int, seconds: float) -> None:
        """What went before counts half each time, so a trial that misled is soon forgotten."""
        if seconds:
            self.games = self.games / 2 + games
            self.seconds = self.seconds / 2 + seconds


def try_out(kernel: Kernel, given: KernelInput, stop: Stop) -> Pace:
    """Play ever larger batches until one takes long enough to time."""
    pace = Pace(Batch(given, 0, 1, False))
    if isinstance(kernel, DebuggingKernel):
        return pace
    kernel.play(given, 0, 0)  # the first call does more than play
    clock = clock_for(kernel)
    games = 1
    with suppress(GameFailedError):  # the run itself will meet that game, if it goes so far, and explain
        while games <= MAX_BATCH:
            started = clock()
            batch = kernel.play(given, 0, games, stop=stop)
            seconds = clock() - started
            pace = Pace(batch, games, seconds or games * _UNKNOWN)
            if seconds > _SECONDS_A_TRIAL:
                break
            games *= 2 if seconds > _SECONDS_A_TRIAL / 4 else 4
    return pace


def most_games(paces: Sequence[Pace], bytes_a_game: int, is_brisk: bool = False) -> int:
    """In a task that plays a batch at each of these paces."""
    seconds = min(_SECONDS_A_BATCH * len(paces), _SECONDS_A_BRISK_TASK if is_brisk else _SECONDS_A_TASK)
    in_time = seconds / sum(pace.seconds_a_game for pace in paces)
    return math.ceil(min(in_time, _BYTES_A_BATCH / bytes_a_game, MAX_BATCH))
