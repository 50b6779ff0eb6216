"""Where tasks are played: in this process, in worker processes, or on a Dask cluster."""

import itertools
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor
from importlib.metadata import version
from typing import Any

import joblib
import psutil

from simulator.errors import EvenhandError, InputError, RunError
from simulator.kernel import GameFailedError
from simulator.parts import Part
from simulator.tasks import Task, play_task

Played = Generator[list[tuple[int, Part]], None, None]
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 30


def play_here(tasks: Iterator[Task], workers: int) -> Played:
    if workers == 1:
        yield from map(play_task, tasks)
        return
    pool = joblib.Parallel(
        workers,
        "loky",
        return_as="generator_unordered",
        batch_size=1,
        max_nbytes=None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    results = pool(joblib.delayed(play_task)(task) for task in tasks)
    try:
        for result in results:  # noqa: UP028 - `yield from` would close it with a warning
            yield result
    except BrokenExecutor:
        raise RunError("A worker process stopped unexpectedly, perhaps for lack of memory.") from None
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # that tasks were cancelled
            results.close()


def _start_worker(parent: int) -> None:
    os.environ["POLARS_MAX_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    try:
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    finally:
        os._exit(1)


class Cluster:
    """Dask workers. They get everything inside their tasks and hand the parts back, so they need no shared disk."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError('--scheduler: this needs Dask. Install Evenhand with its "dask" extra.') from None
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            fix = "Start one with `dask scheduler`, and give the address that it prints."
            raise InputError(f"--scheduler {address}: no Dask scheduler answers there. {fix}") from None
        try:
            self._check_workers(address)
        except BaseException:
            self.close()
            raise

    def _check_workers(self, address: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError(f"--scheduler {address}: it has no workers. Run `dask worker {address}`.") from None
        theirs = self._client.run(_version_checker(), on_error="ignore")
        if problems := [problem for problem in theirs.values() if problem]:
            raise InputError(*problems)

    @property
    def workers(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def play(self, tasks: Iterator[Task]) -> Played:
        """Keeps a few tasks ahead of the workers, however many join or leave. Dask plays a lost task again."""
        check, waiting = _version_checker(), self._dask.as_completed(loop=self._client.loop)

        def play_checked(packed: bytes) -> Any:
            if problem := check():  # a worker may have joined since the run began
                return problem
            from simulator.tasks import play_task

            return play_task(pickle.loads(packed))

        def top_up() -> None:
            for task in itertools.islice(tasks, max(2 * self.workers + 1 - waiting.count(), 0)):
                waiting.add(self._client.submit(play_checked, pickle.dumps(task), pure=False))

        try:
            top_up()
            for future in waiting:
                played = future.result()
                future.release()
                if isinstance(played, str):
                    raise RunError(played)
                yield played
                top_up()
        except (EvenhandError, GameFailedError):
            raise
        except Exception as error:
            raise RunError(f"The Dask cluster failed: {type(error).__name__}: {error}") from None

    def close(self) -> None:
        self._client.close()


def _version_checker() -> Any:
    """A function that says what is wrong with the worker that runs it. It is local, so that it travels whole, even
    to a worker with no Evenhand."""
    ours = version("evenhand")

    def check(dask_worker: Any = None) -> str:
        from importlib import metadata

        import distributed

        try:
            theirs = f"Evenhand {metadata.version('evenhand')}"
        except metadata.PackageNotFoundError:
            theirs = "no Evenhand"
        if theirs == f"Evenhand {ours}":
            return ""
        name = (dask_worker or distributed.get_worker()).name
        return f"Dask worker {name} has {theirs}, and this is Evenhand {ours}. Install that there, or stop the worker."

    return check
