"""A task: one batch of deals, with all that another process or machine needs to play it."""

import pickle
import platform
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from simulator.engine.batches import NEVER, Batch, GameFailedError, KernelInput, Stop
from simulator.engine.kernel import Kernel
from simulator.engine.pairing import Subjects, paired_sums
from simulator.storage.parts import Part, encode

_MOST_KERNELS = 32
_kernels: dict[str, Kernel] = {}  # those that this worker has made, by their factories' keys, the latest used last


class KernelFactory:
    """A kernel, which travels to another process as a small way of making it again.

    `key` tells kernels apart. Unlike their fingerprints, it also covers bots that are not compiled.
    """

    def __init__(self, kernel: Kernel, make: Callable[[], Kernel], key: str) -> None:
        self._kernel: Kernel | None = kernel
        self._make = make
        self._digest = kernel.compiled.fingerprint.digest
        self._python = platform.python_version()
        self.key = key

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kernel": None}

    def kernel(self) -> Kernel:
        if self._kernel is None:
            self._kernel = _kernels.pop(self.key) if self.key in _kernels else self._remade()
            _kernels[self.key] = self._kernel
            if len(_kernels) > _MOST_KERNELS:
                del _kernels[next(iter(_kernels))]
        return self._kernel

    def _remade(self) -> Kernel:
        try:
            kernel = self._make()
        except Exception as error:
            raise OtherCodeError(f"cannot load this run's code: {error}. Install what it imports there.") from None
        if kernel.compiled.fingerprint.digest == self._digest:
            return kernel
        cause = "Evenhand, or a module that the rules import from outside their folder, is not the same there"
        if platform.python_version() != self._python:
            cause += f", or Python {platform.python_version()} reads it differently from Python {self._python}"
        raise OtherCodeError(f"has other code than this run loaded: {cause}. Install the same on both sides.")


class OtherCodeError(Exception):
    """A worker would not play the same games. The message follows the worker's name."""


@dataclass(frozen=True, eq=False)
class Playable:
    """One version of a game, with its bots, at one player count. Those with the same `pace` play about as quickly."""

    factory: KernelFactory
    input: KernelInput
    pace: str
    keep_games: bool = False
    subjects: Subjects | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        """Records are roomy and mostly zero, so this is small."""
        return zlib.compress(pickle.dumps((self.factory, self.input, self.pace, self.keep_games, self.subjects)), 1)


def _unpack(packed: bytes) -> Playable:
    return Playable(*pickle.loads(zlib.decompress(packed)))


class Entry(NamedTuple):
    """Something to play, and the number by which its parts and failures are known."""

    number: int
    playable: Playable


class EntryFailedError(Exception):
    def __init__(self, number: int, players: int, failure: GameFailedError) -> None:
        super().__init__(number, players, failure)
        self.number = number
        self.players = players
        self.failure = failure


@dataclass(frozen=True)
class Task:
    """Each entry is set against the `baseline`, if there is one. It may be among them."""

    span: range
    entries: Sequence[Entry]
    baseline: Entry | None

    @property
    def calls_python(self) -> bool:
        return any(entry.playable.factory.kernel().calls_python for entry in self.entries)


Played = list[tuple[int, Part]]  # each entry's number, and its part


class Done(NamedTuple):
    """What came of a task, with the time that each entry's games took."""

    played: Played
    seconds: dict[int, float]


def play_task(task: Task, stop: Stop = NEVER) -> Done:
    done = Done([], {})
    baseline = task.baseline
    before = _play(baseline, task, stop, done) if baseline else None
    for entry in task.entries:
        given, keep_games = entry.playable.input, entry.playable.keep_games
        if baseline is None or before is None:
            part = encode(_play(entry, task, stop, done), given, keep_games)
        elif entry.number == baseline.number:
            part = encode(before, given, keep_games)
        else:
            after = _play(entry, task, stop, done)
            paired = paired_sums(before, baseline.playable.input, after, given, entry.playable.subjects)
            part = encode(after, given, keep_games, paired, before.shares(baseline.playable.input))
        done.played.append((entry.number, part))
    return done


def _play(entry: Entry, task: Task, stop: Stop, done: Done) -> Batch:
    given = entry.playable.input
    kernel = entry.playable.factory.kernel()
    kernel.prepare(given)
    clock = clock_for(kernel)
    started = clock()
    try:
        batch = kernel.play(given, task.span.start, len(task.span), task.baseline is not None, stop)
    except GameFailedError as failure:
        raise EntryFailedError(entry.number, given.players, failure) from None
    done.seconds[entry.number] = clock() - started
    return batch


def clock_for(kernel: Kernel) -> Callable[[], float]:
    """Processor time is not swayed by other programs. But a bot in ordinary Python may wait on something else."""
    return time.perf_counter if kernel.calls_python else time.thread_time
