"""The service, which owns the workers, and the requests that it serves.

with Service() as service:
    request = service.request(Execution(store=False))
    for results in request.play(plan):
        ...  # more games each time. Any thread may call `request.cancel()`
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Self

from analyses.measures.results import Results
from analyses.measures.sums import Sums
from analyses.service.arms import Plan
from analyses.service.emitting import EmittingRunner
from analyses.service.grading import grades_against_random, known_grades
from analyses.service.limits import MAX_GAMES, MAX_WORKERS, check_range
from analyses.service.narrator import FailedGameError, explain_failure
from analyses.service.ongoing import Ongoing, jobs_for, results_of
from analyses.service.picks import with_worth_arms
from analyses.service.precision import next_stage
from analyses.service.quirks import with_choices_arm
from analyses.service.repeating import unrepeatable_bots
from analyses.service.resuming import Reopened, folder_to_resume
from analyses.service.scenarios import Scenario
from analyses.service.specs import Execution
from analyses.service.starting import begin, check_disk, give_folders
from analyses.service.teaching import Teacher
from analyses.service.timing import games_within, plan_games, stages_within
from analyses.service.training import Trainer
from simulator.engine.batches import Stop
from simulator.errors import InputError, Option, RunError
from simulator.execution.paces import MAX_BATCH
from simulator.execution.pool import Pool
from simulator.execution.runner import Job, Runner
from simulator.execution.tasks import Entry, EntryFailedError
from simulator.shell import command_line
from simulator.storage import disk, placing
from simulator.storage.outputs import Outputs
from simulator.storage.run_folder import run_folders
from simulator.storage.totals import Totals

_DEBUG_BATCH = 10


class Service:
    """Long-lived. Its workers stay warm, and are shared by requests that come in turn or from several threads."""

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        check_range("workers", workers, 1, MAX_WORKERS)
        self._pool = Pool(workers, scheduler)

    def request(self, execution: Execution) -> "Request":
        return Request(self._pool, execution)

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Request:
    """One piece of work, such as a command. Once it has been cancelled or has failed, it plays nothing more."""

    def __init__(self, pool: Pool, execution: Execution) -> None:
        check_range("batch_size", execution.batch_size, 1, MAX_BATCH)
        if execution.store:
            placing.check_free(execution.out, execution.overwrite)
        self._execution = execution
        self._stop = execution.stop or Stop()
        self.progress = execution.progress
        if execution.debug:
            self._runner = Runner(None, execution.batch_size or _DEBUG_BATCH, self.progress, self._stop)
        else:
            self._runner = EmittingRunner(pool, execution.batch_size, self.progress, self._stop, execution.is_brisk)
        self.trainer = Trainer(self._runner, pool.cores, self.progress, self._stop)
        self.teacher = Teacher(self.trainer, self.progress)
        self.started = time.monotonic()
        self.scenarios: list[Scenario] = []  # of the run that it played last, and then of each of its arms

    def cancel(self) -> None:
        """Whatever is playing raises `CancelledError` within a second. Games that were stored are kept."""
        self._stop.set()

    def play(self, plan: Plan) -> Iterator[Results]:
        """Yields the results so far as each batch finishes. The last are whole."""
        execution = self._execution
        plan = self._made_ready(plan)
        runs = begin(plan, execution.sums_only)
        if execution.store:
            check_disk(runs, self._runner, execution)
        if not execution.debug:
            self._warn_of_unrepeatable_bots(runs)
            runs[0].manifest.grades = [*grades_against_random(plan.root, self._runner), *known_grades(plan.root)]
        if not execution.store:
            yield from self._finish(runs)
            return
        with placing.claimed(execution.out, Path(plan.root.loaded.source.folder).name, execution.overwrite) as path:
            give_folders(runs, path)
            yield from self._finish_in_folder(runs, path)

    def play_in_stages(self, plan: Plan, seconds: float) -> Iterator[tuple[Results, bool]]:
        """In memory, with all the arms abreast, for about so long. Yields after each stage, and whether it is the last.

        The next stage raises the games that the manifests plan, so read each result before asking for another.
        """
        plan = self._made_ready(plan)
        runs = begin(plan, sums_only=True)
        stages = stages_within(seconds, runs, self._runner)
        for games, is_last in stages:
            plan_games(runs, games)
            finished(self._finish(runs))
            if is_last:
                runs[0].manifest.grades = [*grades_against_random(plan.root, self._runner), *known_grades(plan.root)]
            yield results_of(runs), is_last

    def _made_ready(self, plan: Plan) -> Plan:
        return with_choices_arm(with_worth_arms(self.teacher.plan(plan), partial(self.measure, counted=False)))

    def games_within(self, seconds: float, plan: Plan) -> int:
        """About how many `games` the plan could have, if it had this long to play."""
        return games_within(seconds, self._made_ready(plan), self._runner)

    def resume(self, path: Path, games: int | None = None) -> Iterator[Results]:
        """Like `play`, for whatever a stored run lacks: games that it never reached, lost parts, and more `games`."""
        check_range("games", games, 1, MAX_GAMES)
        path = folder_to_resume(path, games)
        with disk.locked(placing.final_place(path)):
            reopened = Reopened(path)
            planned = reopened.runs[0].manifest.games
            if games and games < planned:
                raise InputError.at(Option("games", games), f"this run is of {planned:,} games, and can only grow.")
            outputs = [] if reopened.is_whole(games or planned) else [Outputs(run) for run in run_folders(path)]
            disk.check_replaceable(each.folder / name for each in outputs for name in each.of_the_report)
            reopened.check_same_games(self._runner, self._execution.debug)
            reopened.extend(games or planned)
            yield from self._finish_in_folder(reopened.runs, path, outputs)

    def measure(
        self, scenarios: Sequence[Scenario], players: int, span: range, baseline: Scenario | None = None,
        counted: bool = True,
    ) -> list[Sums]:  # fmt: skip
        """Play some games of each scenario, set against any `baseline`, and return only their sums.

        Games that are not `counted` do not show as progress.
        """
        every = [*scenarios, baseline] if baseline else list(scenarios)
        entries = [
            Entry(number, scenario.playable(players, debug=self._execution.debug))
            for number, scenario in enumerate(every)
        ]
        totals = [Totals() for _ in scenarios]
        try:
            job = Job(entries[: len(scenarios)], [span], entries[-1] if baseline else None)
            for played in self._runner.play([job], counted):
                for number, part in played:
                    totals[number] = totals[number].plus(part.sums)
        except EntryFailedError as error:
            raise explain_failure(every[error.number], players, error.failure, None) from None
        return [Sums(each) for each in totals]

    @property
    def stop(self) -> Stop:
        return self._stop

    def _warn_of_unrepeatable_bots(self, runs: Sequence[Ongoing]) -> None:
        playables = {run.scenario: run.scenario.playable(run.scenario.players[-1]) for run in runs}
        for scenario, playable in {each.factory.key: (scenario, each) for scenario, each in playables.items()}.values():
            self._runner.prepare(playable)
            warning = unrepeatable_bots(scenario)
            if warning and warning not in runs[0].manifest.warnings:
                runs[0].manifest.warnings.append(warning)

    def _finish_in_folder(
        self, runs: Sequence[Ongoing], path: Path, outdated: Sequence[Outputs] = ()
    ) -> Iterator[Results]:
        with _with_hint(path):
            yield from self._finish(runs)
            for outputs in outdated:
                outputs.write({}, stale=outputs.of_the_report)
            home = placing.settle(path)
        for run in runs:
            assert run.folder
            run.folder.path = home / run.folder.path.relative_to(path)
        yield results_of(runs)

    def _finish(self, runs: Sequence[Ongoing]) -> Iterator[Results]:
        self.scenarios = [run.scenario for run in runs]
        try:
            while True:
                with closing(self._runner.play(jobs_for(runs, self._execution.debug))) as batches:
                    for played in batches:
                        for number, part in played:
                            runs[number].add(part)
                        yield results_of(runs)
                if not _grow(runs):
                    break
        except EntryFailedError as error:
            run = runs[error.number]
            raise explain_failure(run.scenario, error.players, error.failure, run.path) from None
        for run in reversed(runs):
            for count in run.manifest.counts:
                count.digest = run.totals[count.players].digest
            run.save_manifest()


def finished(growing: Iterator[Results]) -> Results:
    """Wait for the whole results."""
    return deque(growing, maxlen=1)[0]


def _grow(runs: Sequence[Ongoing]) -> bool:
    """Plan the next stage for each player count that is not yet precise enough, and say whether there is one."""
    root = runs[0].manifest
    if not root.precision:
        return False
    results = results_of(runs)
    sizes = {players: next_stage(results, players) for players in root.players}
    grown = False
    for run in reversed(runs):
        if run.manifest.precision and any(count.games != sizes[count.players] for count in run.manifest.counts):
            for count in run.manifest.counts:
                count.games = sizes[count.players]
            run.save_manifest()
            grown = True
    return grown


@contextmanager
def _with_hint(path: Path) -> Iterator[None]:
    """Tell whoever is stopped how to go on."""
    try:
        yield
    except (KeyboardInterrupt, RunError) as error:
        if placing.final_place(path) != path:
            error.add_note(f"The earlier run in {placing.final_place(path)} is untouched.")
        if not isinstance(error, FailedGameError):
            error.add_note(f"Finished games are kept. To go on: {command_line(['evenhand', 'run', '--resume', path])}")
        raise
