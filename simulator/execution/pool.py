"""The pool: the workers that a service keeps for all its requests."""

import loky

from simulator.execution.cluster import Cluster
from simulator.execution.workers import Processes, Workers

_SECONDS_TO_START_WORKERS = 1.5
_SECONDS_TO_REACH_WORKERS = 0.1


class Pool:
    """With `workers` unset, all cores play once that is quicker. Nothing is started until it is needed."""

    def __init__(self, workers: int | None, scheduler: str | None) -> None:
        self._asked = workers
        self._cluster = Cluster(scheduler) if scheduler else None
        self.processes = Processes(workers or loky.cpu_count())

    @property
    def cores(self) -> int:
        """Of this machine, that may be used."""
        return self.processes.count

    def workers_for(self, seconds: float, calls_python: bool) -> Workers | None:
        """For play that would take one core this long. With none, the asking process should play it itself.

        A bot in ordinary Python may keep notes for its author, so short runs of those stay in the asking process.
        """
        if self._cluster:
            return self._cluster
        if self.processes.count == 1:
            return None
        saved = seconds * (1 - 1 / self.processes.count)
        cost = _SECONDS_TO_REACH_WORKERS if self.processes.warm and not calls_python else _SECONDS_TO_START_WORKERS
        return self.processes if self._asked or saved > cost else None

    def close(self) -> None:
        self.processes.close()
        if self._cluster:
            self._cluster.close()
