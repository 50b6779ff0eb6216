"""Turning a length of time into a number of games, by timing a rehearsal of the plan."""

import math
import time
from contextlib import suppress

from analyses.service.arms import Plan
from analyses.service.limits import MAX_GAMES
from analyses.service.ongoing import Ongoing, jobs_for
from analyses.service.starting import begin
from simulator.engine.seating import whole_deals
from simulator.execution.runner import Runner
from simulator.execution.tasks import EntryFailedError

_FIRST_REHEARSAL = 8  # games
_REHEARSED = 0.04  # of the time, at least, in the rehearsal that counts
_LONGEST_REHEARSAL = 5.0  # seconds
_GROWTH = 3


def games_within(seconds: float, plan: Plan, runner: Runner) -> int:
    """The rehearsals come out of the time, but compiling and starting workers do not."""
    runs = begin(plan, sums_only=True)
    runner.expect(seconds)
    games = _FIRST_REHEARSAL
    with suppress(EntryFailedError):  # the run itself will meet that game, and explain
        _rehearse(runs, games / plan.root.games, runner)
        left = seconds
        while True:
            games *= _GROWTH
            took = _rehearse(runs, games / plan.root.games, runner)
            left -= took
            if took > min(_REHEARSED * seconds, _LONGEST_REHEARSAL) or games > MAX_GAMES:
                return rounded(games * max(left, seconds / 2) / took)
    return games


def rounded(games: float) -> int:
    """Down to two figures."""
    games = min(max(games, 1), MAX_GAMES)
    step = 10 ** max(math.floor(math.log10(games)) - 1, 0)
    return int(games // step * step)


def _rehearse(runs: list[Ongoing], share: float, runner: Runner) -> float:
    """The seconds that this share of each arm's games takes."""
    for run in runs:
        for count in run.manifest.counts:
            count.games = whole_deals(run.scenario.games * share, count.games_per_deal)
    jobs = jobs_for(runs, debug=False)
    started = time.perf_counter()
    for _ in runner.play(jobs, counted=False):
        pass
    return time.perf_counter() - started
