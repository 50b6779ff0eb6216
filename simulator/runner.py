"""Cutting a run's games into batches, sharing them out, and storing what comes back."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Self

import joblib
import numpy as np

from simulator.errors import RunError
from simulator.kernel import Batch, GameFailedError, Kernel, Match
from simulator.parts import Part, encode, sums_parquet
from simulator.seating import whole_deals
from simulator.tasks import Arm, Task
from simulator.workers import Cluster, play_here

MAX_BATCH = 1_000_000
_BYTES_A_BATCH = 40 * 2**20
_SECONDS_A_BATCH = 0.5  # long enough to hide the cost of a part, and short enough for a lively progress bar
_SECONDS_A_TASK = 2.5
_UNKNOWN_PACE = 1e-5  # seconds a game
_ARMS_A_TASK = 24
_SECONDS_TO_START_WORKERS = 1.5


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self) -> None:
        """The rules are about to be compiled."""

    def note(self, text: str) -> None:
        """Something worth a line."""

    def expect(self, games: int) -> None:
        """About this many games are to come, in several goes."""

    def starting(self, games: int, workers: int) -> None:
        """Some more games are about to be played."""

    def played(self, games: int) -> None:
        """Some more games are stored."""


@dataclass(frozen=True)
class Entry:
    """An arm, where its parts go, and how to put a failed game into words."""

    arm: Arm
    store: Callable[[Part], None]
    explain: Callable[[GameFailedError], str]


@dataclass(frozen=True)
class Job:
    """Entries that play the same games, each set against the `baseline` if there is one. It may be among them."""

    entries: Sequence[Entry]
    spans: Sequence[range]
    baseline: Entry | None = None

    @property
    def games(self) -> int:
        return sum(map(len, self.spans))


class Pool:
    """One set of workers for all that a command plays. With `workers` unset, all cores play once that is quicker."""

    def __init__(self, workers: int | None, scheduler: str | None, batch_size: int | None, progress: Progress) -> None:
        self._workers, self._batch_size, self.progress = workers, batch_size, progress
        self._cluster = Cluster(scheduler) if scheduler else None
        self._trials: dict[tuple[str, int, str], tuple[float, Batch]] = {}
        self._seconds = 0.0  # of play so far, had one core done it

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._cluster:
            self._cluster.close()

    def seconds_a_game(self, arm: Arm) -> float:
        """A rough pace. It sizes batches, and so cannot affect results."""
        return self._trial(arm)[0]

    def disk_bytes(self, arm: Arm, games: int) -> int:
        """About how much an arm's parts will take."""
        batch = self._trial(arm)[1]
        part, parts = encode(batch, arm.match, False), math.ceil(games / self._most_games([arm], False))
        one = len(encode(Batch(arm.match, 0, 1, False), arm.match, arm.keep_games).games)
        bits = sum(int(spread).bit_length() for spread in np.ptp(batch.rows, axis=1)) * arm.keep_games
        return games * bits // 8 + parts * (one + len(sums_parquet(part.sums)))

    def play(self, jobs: Sequence[Job]) -> None:
        jobs = [job for job in jobs if job.games]
        entries = list({id(e): e for job in jobs for e in (*job.entries, job.baseline) if e}.values())
        numbers = {id(entry): number for number, entry in enumerate(entries)}
        if not jobs:
            return
        workers = self._count_workers(jobs)
        tasks = (task for job in jobs for task in self._tasks(job, workers, numbers))
        self.progress.starting(sum(job.games * len(job.entries) for job in jobs), workers)
        try:
            with closing(self._cluster.play(tasks) if self._cluster else play_here(tasks, workers)) as results:
                for parts in results:
                    for number, part in parts:
                        entries[number].store(part)
                        self.progress.played(len(part.span))
        except GameFailedError as failure:
            raise RunError(entries[failure.arm].explain(failure)) from None

    def _count_workers(self, jobs: Sequence[Job]) -> int:
        self._seconds += sum(job.games * self.seconds_a_game(entry.arm) for job in jobs for entry in job.entries)
        if self._cluster:
            return self._cluster.workers
        cores = joblib.cpu_count()
        return self._workers or (cores if self._seconds * (1 - 1 / cores) > _SECONDS_TO_START_WORKERS else 1)

    def _tasks(self, job: Job, workers: int, numbers: dict[int, int]) -> Iterator[Task]:
        """Batches hold whole deals and, unless a size is asked for, share out evenly."""
        chunks = math.ceil(len(job.entries) / _ARMS_A_TASK)
        shares = [job.entries[chunk::chunks] for chunk in range(chunks)]
        packed = [[(numbers[id(entry)], entry.arm.packed) for entry in share] for share in shares]
        baseline = (numbers[id(job.baseline)], job.baseline.arm.packed) if job.baseline else None
        arms = [entry.arm for entry in shares[0]]
        most, deal = self._most_games(arms, baseline is not None), arms[0].match.games_per_deal
        for span in job.spans:
            size = self._batch_size or len(span) / (workers * math.ceil(len(span) / workers / most))
            size = whole_deals(size, deal)
            for first in range(span.start, span.stop, size):
                yield from (Task(range(first, min(first + size, span.stop)), share, baseline) for share in packed)

    def _most_games(self, arms: Sequence[Arm], traced: bool) -> int:
        seconds = min(_SECONDS_A_BATCH * len(arms), _SECONDS_A_TASK) / sum(map(self.seconds_a_game, arms))
        room = _BYTES_A_BATCH / Batch(arms[0].match, 0, 1, traced).bytes
        return self._batch_size or math.ceil(min(seconds, room, MAX_BATCH))

    def _trial(self, arm: Arm) -> tuple[float, Batch]:
        key = (arm.recipe.key, arm.match.players, arm.match.pace)
        if key not in self._trials:
            kernel = arm.recipe.kernel()
            kernel.prepare(arm.match, self.progress.compiling)
            self._trials[key] = _time(kernel, arm.match)
        return self._trials[key]


def _time(kernel: Kernel, match: Match) -> tuple[float, Batch]:
    """Seconds a game, from ever larger batches until two in a row take a hundredth of a second, or one takes long."""
    pace, batch, games, slow = _UNKNOWN_PACE, Batch(match, 0, 1, False), 1, 0
    with suppress(GameFailedError):  # the run itself will meet that game, if it goes so far, and explain
        while kernel.worth_timing and slow < 2:
            start = time.perf_counter()
            batch = kernel.play(match, 0, games)
            seconds = time.perf_counter() - start
            pace, slow = seconds / games, 2 if seconds > 0.1 else (slow + 1) * (seconds > 0.005)
            games *= 2 if slow else 4
    return pace, batch
