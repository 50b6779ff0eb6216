"""Turning a length of time into a number of games: by timing a rehearsal of the plan, or stage by stage."""

import math
import time
from collections.abc import Iterator, Sequence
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
_STALL = 2  # a rehearsal that takes so many times its processor time was held up, as by a worker that was starting
_STAGES = (20, 50, 100, 200, 500, 1000, 2000, 4000, 7000, 12_000, 20_000, 30_000, 50_000, 75_000, 100_000)
_SECONDS_TO_FIRST_STAGE = 0.3


def games_within(seconds: float, plan: Plan, runner: Runner) -> int:
    """The rehearsals come out of the time, but compiling and starting workers do not."""
    runs = begin(plan, sums_only=True)
    runner.expect(seconds)
    games = _FIRST_REHEARSAL
    with suppress(EntryFailedError):  # the run itself will meet that game, and explain
        _rehearse(runs, games / plan.root.games, runner)
        left = seconds
        enough = min(_REHEARSED * seconds, _LONGEST_REHEARSAL)
        while True:
            games *= _GROWTH
            took = _rehearse(runs, games / plan.root.games, runner)
            left -= took
            is_mostly_play = _processor_seconds(runs, runner) > min(took, _STALL * enough) / _STALL
            if (took > enough and is_mostly_play) or games > MAX_GAMES:
                return rounded(games * max(left, seconds / 2) / took)
    return games


def rounded(games: float) -> int:
    """Down to two figures."""
    games = min(max(games, 1), MAX_GAMES)
    step = 10 ** max(math.floor(math.log10(games)) - 1, 0)
    return int(games // step * step)


def _processor_seconds(runs: Sequence[Ongoing], runner: Runner) -> float:
    """For the games that are planned."""
    return sum(
        count.games * runner.pace_of(run.scenario.playable(count.players)).seconds_a_game
        for run in runs
        for count in run.manifest.counts
    )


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


def stages_within(seconds: float, runs: Sequence[Ongoing], runner: Runner) -> Iterator[tuple[int, bool]]:
    """Ever more games, starting with as many as can be played at once. The last is the one that should end on time."""
    playables = [run.scenario.playable(players) for run in runs for players in run.manifest.players]
    pace = sum(runner.pace_of(playable).seconds_a_game for playable in playables)
    stages = [games for games in _STAGES if games < runs[0].scenario.games] + [runs[0].scenario.games]
    quick = sum(games * pace <= _SECONDS_TO_FIRST_STAGE for games in stages)
    started = time.perf_counter()
    played = 0
    for games in stages[max(quick - 1, 0) :]:
        would_end = (time.perf_counter() - started) * games / played if played else 0
        is_last = games == stages[-1] or would_end > seconds * 2 / 3
        yield games, is_last
        if is_last:
            return
        played = games


def plan_games(runs: Sequence[Ongoing], games: int) -> None:
    for run in runs:
        for count in run.manifest.counts:
            count.games = whole_deals(games, count.games_per_deal)
