"""Choosing which versions of a text game are played for long enough to get machine code of their own."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import replace

from simulator.engine.batches import Stop
from simulator.execution.pool import Pool
from simulator.execution.progress import Progress
from simulator.execution.runner import Job, Runner
from simulator.execution.tasks import Entry, Playable, Played


def emitted(playable: Playable) -> Playable:
    return replace(playable, input=replace(playable.input, is_emitted=True), pace=f"{playable.pace} emitted")


def repays_emitting(playable: Playable, seconds: float) -> bool:
    """`seconds` is how long one would wait for the interpreter to play it."""
    kernels = playable.factory.kernel().emitted
    return kernels is not None and kernels.repays(playable.input, seconds)


class EmittingRunner(Runner):
    """Arms with the same content share their code, so their time is added up, over all of a request's goes."""

    def __init__(
        self, pool: Pool, batch_size: int | None, progress: Progress, stop: Stop, is_brisk: bool = False
    ) -> None:
        super().__init__(pool, batch_size, progress, stop, is_brisk)
        self._cores = pool.cores
        self._expected = 0.0
        self._waits: dict[str, float] = defaultdict(float)  # seconds, by content

    def expect(self, seconds: float) -> None:
        """The next go is a rehearsal of that play, and so must be played by the same code."""
        super().expect(seconds)
        self._expected = seconds

    def play(self, jobs: Sequence[Job], counted: bool = True) -> Generator[Played, None, None]:
        self._note_waits([job for job in jobs if job.games])
        yield from super().play([self._with_best_code(job) for job in jobs], counted)

    def _note_waits(self, jobs: Sequence[Job]) -> None:
        waits = [
            (entry.playable.input.content_key, job.games * self.pace_of(entry.playable).seconds_a_game / self._cores)
            for job in jobs
            for entry in job.entries
            if entry.playable.factory.kernel().emitted
        ]
        total = sum(seconds for _, seconds in waits)
        for content, seconds in waits:
            self._waits[content] += max(seconds, self._expected * seconds / total)
        self._expected = 0

    def _with_best_code(self, job: Job) -> Job:
        entries = [self._best(entry) for entry in job.entries]
        return replace(job, entries=entries, baseline=job.baseline and self._best(job.baseline))

    def _best(self, entry: Entry) -> Entry:
        playable = entry.playable
        if self._waits and repays_emitting(playable, self._waits[playable.input.content_key]):
            return Entry(entry.number, emitted(playable))
        return entry
