"""Playing tasks on this machine: on a thread of this process, or in worker processes."""

import math
import os
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import loky
from loky.process_executor import ShutdownExecutorError

from simulator.engine.batches import Stop
from simulator.errors import CancelledError, RunError
from simulator.execution.progress import Progress
from simulator.execution.tasks import Done, OtherCodeError, Task, play_task
from simulator.execution.worker_start import start_worker

T = TypeVar("T")
_BACKGROUND = "evenhand background"
_SECONDS_TO_FINISH = 0.5  # for a task that is no longer wanted, as killing its worker costs a new start
_SECONDS_TO_START = 5  # within which a new worker is left to finish its first task, wanted or not
_SECONDS_IDLE = 300
_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers(ABC):
    """Somewhere that plays tasks."""

    @property
    @abstractmethod
    def count(self) -> int:
        """How many play at once."""

    @property
    def room(self) -> int:
        """How many tasks one request should have in hand. This bounds the results that wait in memory."""
        return 2 * self.count

    @abstractmethod
    def submit(self, task: Task) -> Future[Done]: ...

    @abstractmethod
    def abandon(self, futures: Collection[Future[Done]]) -> None:
        """Stop work on some tasks, within about half a second."""

    def look_in(self, progress: Progress) -> None:  # noqa: B027 - most have nothing to say
        """Called now and then while a request waits."""

    def close(self) -> None:  # noqa: B027
        """Let go of any processes or connections."""


def in_background(work: Callable[[], T]) -> Future[T]:
    """Machine code and Numba are deaf to Ctrl-C, so they run on a thread that the caller can walk away from."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name=_BACKGROUND, daemon=True).start()
    return future


def busy_in_background() -> bool:
    return any(thread.name == _BACKGROUND for thread in threading.enumerate())


class ThisProcess(Workers):
    """Serves one request, which raises `stop` to cancel it."""

    count = 1
    room = 1

    def __init__(self, stop: Stop) -> None:
        self._stop = stop

    def submit(self, task: Task) -> Future[Done]:
        if not task.calls_python:
            return in_background(partial(play_task, task, self._stop))
        future: Future[Done] = Future()
        future.set_result(play_task(task, self._stop))  # a user's own Python stays on the user's thread
        return future

    def abandon(self, futures: Collection[Future[Done]]) -> None:
        if futures:
            self._stop.set()
            wait(futures, _SECONDS_TO_FINISH)


class _Lane:
    """One worker process, which can be killed without touching the others. It starts when it is first needed."""

    def __init__(self) -> None:
        self._executor: Any = None
        self._lock = threading.Lock()
        self._spared_until = -math.inf

    @property
    def is_starting(self) -> bool:
        return time.monotonic() < self._spared_until

    def submit(self, task: Task) -> Future[Done]:
        with self._lock:
            self._spared_until = time.monotonic() + _SECONDS_TO_START if self._executor is None else -math.inf
            if self._executor is None:
                self._executor = loky.ProcessPoolExecutor(
                    1,
                    timeout=_SECONDS_IDLE,
                    initializer=start_worker,
                    initargs=(os.getpid(),),
                    env={name: os.environ.get(name, value) for name, value in _ONE_THREAD.items()},
                )
            if hasattr(signal, "pthread_sigmask"):  # a process inherits this, and so is safe from its first moment
                resource_tracker.ensure_running()  # starting that would lift the block
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            future: Future[Done] = self._executor.submit(play_task, task)
            return future

    def notice_a_death(self) -> None:
        """If a worker dies half-way through sending a result, loky waits for the rest for ever, as this process holds
        the pipe's other end too. Closing that makes it see the break."""
        with self._lock:
            processes = getattr(self._executor, "_processes", None) or {}
            if any(process.exitcode for process in list(processes.values())):
                with suppress(AttributeError, OSError):  # loky has seen it, and is tidying up
                    self._executor._result_queue._writer.close()

    def kill(self) -> None:
        with self._lock:
            executor, self._executor = self._executor, None
        if executor is not None:
            executor.shutdown(wait=True, kill_workers=True)


class Processes(Workers):
    """Worker processes that stay warm between requests. A thread here feeds each, first come first served."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count, "evenhand worker")
        self._lanes = [_Lane() for _ in range(count)]
        self._free = list(self._lanes)
        self._tickets: WeakKeyDictionary[Future[Done], threading.Event] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._last_used = -math.inf

    @property
    def count(self) -> int:
        return self._count

    @property
    def warm(self) -> bool:
        return time.monotonic() - self._last_used < _SECONDS_IDLE

    def submit(self, task: Task) -> Future[Done]:
        unwanted = threading.Event()
        future = self._threads.submit(self._play, task, unwanted)
        with self._lock:
            self._tickets[future] = unwanted
        self._last_used = time.monotonic()
        return future

    def _play(self, task: Task, unwanted: threading.Event) -> Done:
        with self._lock:
            lane = self._free.pop()
        try:
            try:
                return self._play_on(lane, task, unwanted)
            except OtherCodeError:  # it may only have been running since before a module was changed
                lane.kill()
                return self._play_on(lane, task, unwanted)
        except BrokenExecutor:
            lane.kill()
            raise RunError("A worker process stopped unexpectedly, perhaps for lack of memory.") from None
        except ShutdownExecutorError:  # the pool has been closed
            raise CancelledError from None
        except OtherCodeError as error:
            raise RunError(f"A worker process {error}") from None
        finally:
            with self._lock:
                self._free.append(lane)

    @staticmethod
    def _play_on(lane: _Lane, task: Task, unwanted: threading.Event) -> Done:
        try:
            future = lane.submit(task)
        except BrokenExecutor:  # it died while it was idle
            lane.kill()
            future = lane.submit(task)
        while not wait([future], 0.05).done:
            if unwanted.is_set() and not lane.is_starting:
                lane.kill()
                raise CancelledError
            lane.notice_a_death()
        return future.result()

    def abandon(self, futures: Collection[Future[Done]]) -> None:
        running = [future for future in futures if not future.cancel()]
        try:
            wait(running, _SECONDS_TO_FINISH)
        finally:
            with self._lock:
                for future in running:
                    self._tickets[future].set()
        wait(running, _SECONDS_TO_FINISH / 2)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for lane in self._lanes:
            lane.kill()
