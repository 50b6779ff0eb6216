"""Playing tasks on Dask. Workers get everything inside their tasks and hand the parts back, so they share no disk."""

import pickle
import platform
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any

from simulator.errors import EvenhandError, InputError, Option, Problems, RunError
from simulator.execution.progress import Progress
from simulator.execution.tasks import Done, EntryFailedError, Task
from simulator.execution.workers import Workers

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 30
_SECONDS_BETWEEN_LOOKS = 2


class Cluster(Workers):
    """Workers may join or leave at any time. Dask plays a lost task again."""

    def __init__(self, address: str) -> None:
        self._address = address
        try:
            import distributed
        except ImportError:
            raise InputError.at(
                Option("scheduler"), 'this needs Dask. Install Evenhand with its "dask" extra.'
            ) from None
        try:
            self._client: Any = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            fix = "Start one with `dask scheduler`, and give the address that it prints."
            raise InputError.at(Option("scheduler", address), f"no Dask scheduler answers there. {fix}") from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise
        self._play = _remote_player()
        self._looked = time.monotonic()
        self._threads = self._count_threads()

    def _check_workers(self) -> None:
        place = Option("scheduler", self._address)
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError.at(place, f"it has no workers. Run `dask worker {self._address}`.") from None
        problems = Problems()
        ours = ".".join(platform.python_version_tuple()[:2])
        for address, versions in self._client.get_versions()["workers"].items():
            theirs = ".".join(versions["host"]["python"].split(".")[:2])
            if theirs != ours:
                problems.add(
                    place, f"the worker at {address} has Python {theirs}, and this is {ours}. Use one for both."
                )
        problems.check()  # first, as a function cannot be sent to another version of Python
        for problem in self._client.run(_version_checker(), on_error="ignore").values():
            if problem:
                problems.add("", problem)
        problems.check()

    @property
    def count(self) -> int:
        return max(self._threads, 1)

    def submit(self, task: Task) -> Future[Done]:
        future: Future[Done] = Future()
        try:
            remote = self._client.submit(self._play, pickle.dumps(task), pure=False)
        except Exception as error:
            raise self._failure(error) from None
        future.add_done_callback(lambda _: remote.release())
        remote.add_done_callback(partial(self._pass_on, future))
        return future

    def _pass_on(self, future: Future[Done], remote: Any) -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            played = remote.result()
            if isinstance(played, str):
                raise RunError(played)
            future.set_result(played)
        except (EvenhandError, EntryFailedError) as error:
            future.set_exception(error)
        except BaseException as error:
            future.set_exception(self._failure(error))

    def abandon(self, futures: Collection[Future[Done]]) -> None:
        for future in futures:
            future.cancel()

    def look_in(self, progress: Progress) -> None:
        if time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
            self._threads = self._count_threads()
            self._looked = time.monotonic()
            if not self._threads:
                again = f"`dask worker {self._address}`"
                progress.note(
                    f"Every Dask worker has gone. Play goes on when one joins, with {again}. Ctrl-C stops it."
                )

    def _count_threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:
            raise self._failure(error) from None

    def _failure(self, error: BaseException) -> RunError:
        if self._client.status != "running" or isinstance(error, OSError):
            return RunError(f"The Dask scheduler at {self._address} has stopped answering.")
        return RunError(f"The Dask cluster failed: {type(error).__name__}: {error}")

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.close(timeout=2)


def _remote_player() -> Callable[[bytes], Done | str]:
    """A function that plays a pickled task on a worker, or says why it cannot. A worker may have only just joined."""
    check = _version_checker()

    def play_checked(packed: bytes) -> Any:
        if problem := check():
            return problem
        import distributed

        from simulator.execution import tasks

        try:
            return tasks.play_task(pickle.loads(packed))
        except tasks.OtherCodeError as error:
            return f"Dask worker {distributed.get_worker().name} {error}"

    return play_checked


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
