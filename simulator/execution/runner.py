"""Cutting one request's games into batches, and sharing them out."""

import itertools
import math
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from simulator.engine.batches import Batch, Stop
from simulator.engine.kernel import Kernel
from simulator.engine.ratios import Measure
from simulator.engine.seating import whole_deals
from simulator.execution.paces import Pace, most_games, try_out
from simulator.execution.pool import Pool
from simulator.execution.progress import Progress
from simulator.execution.tasks import Done, Entry, Playable, Played, Task
from simulator.execution.workers import ThisProcess, in_background
from simulator.storage.parts import encode, sums_parquet

T = TypeVar("T")
_ENTRIES_A_TASK = 24
_RULES_WORTH_SHARING = 40  # about as many as compile in the time that a worker takes to start
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_ALONE_IF_BRISK = 0.6  # so that first figures never wait for a worker


@dataclass(frozen=True)
class Job:
    """Entries that play the same games, each set against the `baseline` if there is one. It may be among them."""

    entries: Sequence[Entry]
    spans: Sequence[range]
    baseline: Entry | None = None

    @property
    def games(self) -> int:
        return sum(map(len, self.spans))


class Runner:
    """Plays on the `pool` or, with none, only in this process. Raising `stop` cancels it from any thread."""

    def __init__(
        self, pool: Pool | None, batch_size: int | None, progress: Progress, stop: Stop, is_brisk: bool = False
    ) -> None:
        self._is_brisk = is_brisk
        self._pool = pool
        self._batch_size = batch_size
        self._progress = progress
        self._stop = stop
        self._paces: dict[tuple[str, int, int, str], Pace] = {}
        self._seconds = 0.0  # of play so far, had one core done it

    def play(self, jobs: Sequence[Job], counted: bool = True) -> Generator[Played, None, None]:
        """Yields each task's parts as it finishes. A game that fails raises an `EntryFailedError`.

        Games that are not `counted` do not show as progress.
        """
        progress = self._progress if counted else Progress()
        jobs = [job for job in jobs if job.games]
        if not jobs:
            return
        for job in jobs:
            self._seconds += job.games * sum(self.pace_of(entry.playable).seconds_a_game for entry in job.entries)
        calls_python = any(entry.playable.factory.kernel().calls_python for job in jobs for entry in job.entries)
        pool = None if self._is_brisk and self._seconds < _SECONDS_ALONE_IF_BRISK else self._pool
        workers = (pool and pool.workers_for(self._seconds, calls_python)) or ThisProcess(self._stop)
        tasks = (task for job in jobs for task in self._tasks(job, workers.count))
        progress.starting(sum(job.games * len(job.entries) for job in jobs), workers.count)
        running: dict[Future[Done], Task] = {}
        try:
            while True:
                self._stop.check()
                for task in itertools.islice(tasks, max(workers.room - len(running), 0)):
                    running[workers.submit(task)] = task
                if not running:
                    return
                for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    task, done = running.pop(future), future.result()
                    for entry in task.entries:
                        self.pace_of(entry.playable).correct(len(task.span), done.seconds[entry.number])
                    yield done.played
                    progress.played(len(task.span) * len(task.entries))
                workers.look_in(self._progress)
        finally:
            workers.abandon(running)

    def expect(self, seconds: float) -> None:
        """So much play is to come, which may make it worth starting workers now."""
        self._seconds += seconds

    def prepare(self, playable: Playable) -> Kernel:
        """Its kernel, compiled or loaded from the cache."""
        kernel = playable.factory.kernel()
        helpers = self._helpers_to_compile(kernel.rules_to_compile(playable.input))
        no_games = Task(range(0), [Entry(0, playable)], None)
        helping = [self._pool.processes.submit(no_games) for _ in range(helpers) if self._pool]
        try:
            self.patiently(partial(kernel.prepare, playable.input, self._progress.compiling))
        except BaseException:
            if self._pool:
                self._pool.processes.abandon(helping)
            raise
        return kernel

    def _helpers_to_compile(self, units: Sequence[int]) -> int:
        """Workers that are asked to play no games compile whichever units this process has not begun."""
        large = sum(rules >= _RULES_WORTH_SHARING for rules in units)
        return min(large, self._pool.cores) - 1 if self._pool else 0

    def disk_bytes(self, playable: Playable, games: int) -> int:
        """About how much its parts will take."""
        given = playable.input
        batch = self.pace_of(playable).sample
        parts = math.ceil(games / self._most_games([playable], traced=False))
        each_part = len(sums_parquet(encode(batch, given, keep_games=False).sums))
        if not playable.keep_games:
            return parts * each_part
        each_part += len(encode(Batch(given, 0, 1, False), given, keep_games=True).games)
        bits_a_game = sum(int(spread).bit_length() for spread in np.ptp(batch.rows, axis=1))
        return games * bits_a_game // 8 + parts * each_part

    def _tasks(self, job: Job, workers: int) -> Iterator[Task]:
        """Batches hold whole deals and, unless a size is asked for, share out evenly what is left.

        Each is sized only when it is wanted, by the pace of those before it.
        """
        chunks = math.ceil(len(job.entries) / _ENTRIES_A_TASK)
        shares = [job.entries[chunk::chunks] for chunk in range(chunks)]
        playables = [entry.playable for entry in shares[0]]
        for span in job.spans:
            while span:
                most = self._most_games(playables, traced=job.baseline is not None)
                rounds = math.ceil(len(span) / workers / most)
                size = self._batch_size or len(span) / (workers * rounds)
                size = whole_deals(size, playables[0].input.games_per_deal)
                for first in span[: size * workers : size]:
                    for share in shares:
                        yield Task(range(first, min(first + size, span.stop)), share, job.baseline)
                span = span[size * workers :]

    def _most_games(self, playables: Sequence[Playable], traced: bool) -> int:
        if self._batch_size:
            return self._batch_size
        paces = [self.pace_of(each) for each in playables]
        return most_games(paces, Batch(playables[0].input, 0, 1, traced).bytes, self._is_brisk)

    def pace_of(self, playable: Playable) -> Pace:
        """It is tried out the first time that it is asked for."""
        counters = len(playable.input.names[Measure.COUNTER])  # text games share a kernel, and differ in these
        key = (playable.factory.key, playable.input.players, counters, playable.pace)
        if key not in self._paces:
            kernel = self.prepare(playable)
            time_it = partial(try_out, kernel, playable.input, self._stop)
            self._paces[key] = time_it() if kernel.calls_python else self.patiently(time_it)
        return self._paces[key]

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
