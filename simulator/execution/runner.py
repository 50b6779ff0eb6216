"""Cutting one request's games into batches, and sharing them out."""

import itertools
import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from simulator.engine.batches import Batch, GameFailedError, KernelInput, Stop
from simulator.engine.kernel import Kernel
from simulator.engine.pausing import DebuggingKernel
from simulator.engine.ratios import Measure
from simulator.engine.seating import whole_deals
from simulator.execution.pool import Pool
from simulator.execution.progress import Progress
from simulator.execution.tasks import Entry, Playable, Played, Task
from simulator.execution.workers import ThisProcess, in_background
from simulator.storage.parts import encode, sums_parquet

T = TypeVar("T")
MAX_BATCH = 1_000_000
_BYTES_A_BATCH = 40 * 2**20
_SECONDS_A_BATCH = 0.5  # long enough to hide the cost of a part, and short enough for a lively progress bar
_SECONDS_A_TASK = 2.5
_ENTRIES_A_TASK = 24
_SECONDS_A_TRIAL = 0.02  # of processor time, which Windows counts in steps of 0.016
_UNKNOWN_PACE = 1e-5  # seconds a game
_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Job:
    """Entries that play the same games, each set against the `baseline` if there is one. It may be among them."""

    entries: Sequence[Entry]
    spans: Sequence[range]
    baseline: Entry | None = None

    @property
    def games(self) -> int:
        return sum(map(len, self.spans))


class _Trial(NamedTuple):
    pace: float  # seconds a game
    batch: Batch


class Runner:
    """Plays on the `pool` or, with none, only in this process. Raising `stop` cancels it from any thread."""

    def __init__(self, pool: Pool | None, batch_size: int | None, progress: Progress, stop: Stop) -> None:
        self._pool = pool
        self._batch_size = batch_size
        self._progress = progress
        self._stop = stop
        self._trials: dict[tuple[str, int, int, str], _Trial] = {}
        self._seconds = 0.0  # of play so far, had one core done it

    def play(self, jobs: Sequence[Job], counted: bool = True) -> Generator[Played, None, None]:
        """Yields each task's parts as it finishes. A game that fails raises an `EntryFailedError`.

        Games that are not `counted` do not show as progress.
        """
        progress = self._progress if counted else Progress()
        jobs = [job for job in jobs if job.games]
        if not jobs:
            return
        self._seconds += sum(job.games * self._trial(entry.playable).pace for job in jobs for entry in job.entries)
        calls_python = any(entry.playable.factory.kernel().calls_python for job in jobs for entry in job.entries)
        workers = (self._pool and self._pool.workers_for(self._seconds, calls_python)) or ThisProcess(self._stop)
        tasks = (task for job in jobs for task in self._tasks(job, workers.count))
        progress.starting(sum(job.games * len(job.entries) for job in jobs), workers.count)
        running: set[Future[Played]] = set()
        try:
            while True:
                self._stop.check()
                for task in itertools.islice(tasks, max(workers.room - len(running), 0)):
                    running.add(workers.submit(task))
                if not running:
                    return
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    running.remove(future)
                    yield future.result()
                    progress.played(sum(len(part.span) for _, part in future.result()))
                workers.look_in(self._progress)
        finally:
            workers.abandon(running)

    def expect(self, seconds: float) -> None:
        """So much play is to come, which may make it worth starting workers now."""
        self._seconds += seconds

    def prepare(self, playable: Playable) -> Kernel:
        """Its kernel, compiled or loaded from the cache."""
        kernel = playable.factory.kernel()
        self.patiently(partial(kernel.prepare, playable.input, self._progress.compiling))
        return kernel

    def disk_bytes(self, playable: Playable, games: int) -> int:
        """About how much its parts will take."""
        given = playable.input
        batch = self._trial(playable).batch
        parts = math.ceil(games / self._most_games([playable], traced=False))
        each_part = len(sums_parquet(encode(batch, given, keep_games=False).sums))
        if not playable.keep_games:
            return parts * each_part
        each_part += len(encode(Batch(given, 0, 1, False), given, keep_games=True).games)
        bits_a_game = sum(int(spread).bit_length() for spread in np.ptp(batch.rows, axis=1))
        return games * bits_a_game // 8 + parts * each_part

    def _tasks(self, job: Job, workers: int) -> Iterator[Task]:
        """Batches hold whole deals and, unless a size is asked for, share out evenly."""
        chunks = math.ceil(len(job.entries) / _ENTRIES_A_TASK)
        shares = [job.entries[chunk::chunks] for chunk in range(chunks)]
        playables = [entry.playable for entry in shares[0]]
        most = self._most_games(playables, traced=job.baseline is not None)
        for span in job.spans:
            rounds = math.ceil(len(span) / workers / most)
            size = whole_deals(self._batch_size or len(span) / (workers * rounds), playables[0].input.games_per_deal)
            for first in range(span.start, span.stop, size):
                for share in shares:
                    yield Task(range(first, min(first + size, span.stop)), share, job.baseline)

    def _most_games(self, playables: Sequence[Playable], traced: bool) -> int:
        if self._batch_size:
            return self._batch_size
        seconds = min(_SECONDS_A_BATCH * len(playables), _SECONDS_A_TASK)
        in_time = seconds / sum(self._trial(playable).pace for playable in playables)
        in_memory = _BYTES_A_BATCH / Batch(playables[0].input, 0, 1, traced).bytes
        return math.ceil(min(in_time, in_memory, MAX_BATCH))

    def _trial(self, playable: Playable) -> _Trial:
        """A rough pace. It sizes batches, and so cannot affect results."""
        counters = len(playable.input.names[Measure.COUNTER])  # text games share a kernel, and differ in these
        key = (playable.factory.key, playable.input.players, counters, playable.pace)
        if key not in self._trials:
            kernel = self.prepare(playable)
            time_it = partial(_time, kernel, playable.input, self._stop)
            self._trials[key] = time_it() if kernel.calls_python else self.patiently(time_it)
        return self._trials[key]

    def patiently(self, work: Callable[[], T]) -> T:
        """Wait for something slow, while heeding Ctrl-C and `stop`."""
        future = in_background(work)
        try:
            while not wait([future], _SECONDS_BETWEEN_LOOKS).done:
                self._stop.check()
        except KeyboardInterrupt:
            self._stop.set()
            raise
        return future.result()


def _time(kernel: Kernel, given: KernelInput, stop: Stop) -> _Trial:
    """Play ever larger batches until one takes long enough to time. Processor time is not swayed by other programs."""
    trial = _Trial(_UNKNOWN_PACE, Batch(given, 0, 1, False))
    if isinstance(kernel, DebuggingKernel):
        return trial
    kernel.play(given, 0, 0)  # the first call does more than play
    games = 1
    with suppress(GameFailedError):  # the run itself will meet that game, if it goes so far, and explain
        while games <= MAX_BATCH:
            started, clock = time.thread_time(), time.perf_counter()
            batch = kernel.play(given, 0, games, stop=stop)
            seconds = time.thread_time() - started
            waited = time.perf_counter() - clock
            if kernel.calls_python and waited > _SECONDS_A_BATCH:  # a bot that waits on something else
                return _Trial(waited / games, batch)
            trial = _Trial(seconds / games or _UNKNOWN_PACE, batch)
            if seconds > _SECONDS_A_TRIAL:
                break
            games *= 2 if seconds > _SECONDS_A_TRIAL / 4 else 4
    return trial
