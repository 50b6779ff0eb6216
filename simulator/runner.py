"""Spreading a run's games over worker processes, and storing what comes back."""

import math
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass

import joblib

from simulator.errors import RunError
from simulator.kernel import Kernel, Match
from simulator.parts import Part, encode
from simulator.run_folder import RunFolder, digest_text

MAX_BATCH = 250_000
_SECONDS_A_BATCH = 0.4  # long enough to hide the cost of a part, and short enough for a lively progress bar
_SECONDS_TO_START_WORKERS = 1.5


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self) -> None:
        """The rules are about to be compiled."""

    def starting(self, games: int, workers: int) -> None:
        """Play is about to start."""

    def played(self, games: int) -> None:
        """Some more games are stored."""


@dataclass(frozen=True)
class Task:
    """One batch, with all that another process needs to play it."""

    make_kernel: Callable[[], Kernel]
    fingerprint: str
    match: Match
    first: int
    games: int


_kernels: dict[str, Kernel] = {}  # those that this process has loaded, by fingerprint


def play_task(task: Task) -> Part:
    if task.fingerprint not in _kernels:
        kernel = task.make_kernel()
        if kernel.compiled.fingerprint != task.fingerprint:
            raise RunError("The rules' Python files changed after they were loaded. Start Python and the run again.")
        _kernels[task.fingerprint] = kernel
    batch = _kernels[task.fingerprint].play(task.match, task.first, task.games)
    return encode(batch, task.match)


def _start_worker() -> None:
    os.environ["POLARS_MAX_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle


def play_run(
    folder: RunFolder,
    kernel: Kernel,
    make_kernel: Callable[[], Kernel],
    matches: Sequence[Match],
    *,
    workers: int | None,
    batch_size: int | None,
    progress: Progress,
) -> None:
    """Play the manifest's games for each match. With `workers` unset, all cores play, unless one would finish first."""
    manifest, fingerprint = folder.manifest, kernel.compiled.fingerprint
    _kernels[fingerprint] = kernel
    rates = [_games_a_second(kernel, match, manifest.games) for match in matches]
    if workers is None:
        cores, seconds = joblib.cpu_count(), sum(manifest.games / rate for rate in rates)
        workers = cores if seconds - seconds / cores > _SECONDS_TO_START_WORKERS else 1
    sizes = [
        _batch_size(manifest.games, match, rate, workers, batch_size)
        for match, rate in zip(matches, rates, strict=True)
    ]
    workers = min(workers, sum(math.ceil(manifest.games / size) for size in sizes))
    tasks = (
        Task(make_kernel, fingerprint, match, first, min(size, manifest.games - first))
        for match, size in zip(matches, sizes, strict=True)
        for first in range(0, manifest.games, size)
    )
    progress.starting(manifest.games * len(matches), workers)
    digests = {count.players: 0 for count in manifest.counts}
    for part in _play_tasks(tasks, workers):
        folder.save_part(part.players, part.first, part.games, part.sums)
        digests[part.players] += part.digest
        progress.played(part.count)
    for count in manifest.counts:
        count.digest = digest_text(digests[count.players])
    folder.save_manifest()


def _play_tasks(tasks: Iterator[Task], workers: int) -> Iterator[Part]:
    if workers == 1:
        yield from map(play_task, tasks)
        return
    pool = joblib.Parallel(
        workers, "loky", return_as="generator_unordered", batch_size=1, max_nbytes=None, initializer=_start_worker
    )
    try:
        yield from pool(joblib.delayed(play_task)(task) for task in tasks)
    except BrokenExecutor:
        raise RunError(
            "A worker process stopped unexpectedly, perhaps for lack of memory. Try fewer --workers."
        ) from None


def _games_a_second(kernel: Kernel, match: Match, games: int) -> float:
    """A rough rate, from a few hundredths of a second of play. It sizes batches, and so cannot affect results."""
    trial = 16
    while True:
        trial, start = min(trial * 4, games), time.perf_counter()
        kernel.play(match, 0, trial)
        seconds = max(time.perf_counter() - start, 1e-6)
        if seconds > 0.01 or trial == games:
            return trial / seconds


def _batch_size(games: int, match: Match, rate: float, workers: int, asked: int | None) -> int:
    """Batches hold whole deals and, unless a size is asked for, share out evenly."""
    size = asked or games / (workers * math.ceil(games / workers / min(rate * _SECONDS_A_BATCH, MAX_BATCH)))
    games_per_deal = int(match.plan["games_per_deal"])
    return math.ceil(size / games_per_deal) * games_per_deal
