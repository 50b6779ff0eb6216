"""Measuring each of a run's bots against random play, so that its report can say how good they are."""

from collections.abc import Iterator, Sequence

from analyses.measures.statistics import share_interval
from analyses.measures.sums import Sums
from analyses.service.arms import games_at_cost
from analyses.service.lineups import line_up
from analyses.service.scenarios import Scenario
from analyses.service.stamps import shipped_start, version_hash
from simulator.engine.seating import whole_deals
from simulator.execution.runner import Job, Runner
from simulator.execution.tasks import Entry, EntryFailedError, Playable
from simulator.kit.chance import mix
from simulator.kit.events import MAX_SEATS
from simulator.storage.manifest import Grade, Strategy
from simulator.storage.totals import Totals
from strategies.kinds import is_random
from strategies.learned import LEARNED
from strategies.search import SEARCH

_MOST_GAMES = 600
_RANDOM = Strategy(name="random", mistakes=1)
_SEED = 1_000_003  # so that a bot has one grade, whatever the run's seed


def grade_of(sums: Sums, number: int, bot: str, against: str, players: int, fair: float) -> Grade | None:
    """From games in which the strategy of that `number` was alone among others. None if none of them finished."""
    if not sums.finished:
        return None
    wins = sums.win_shares("strategy", number + 1)
    low, high = share_interval(wins)
    figures = {"win_share": wins.mean[number], "low": low[number], "high": high[number]}
    return Grade(bot=bot, against=against, players=players, games=sums.finished, fair=fair, **figures)


def grades_against_random(scenario: Scenario, runner: Runner) -> Iterator[Grade]:
    """At the largest player count that has winners. The run's own kernel plays, so nothing more is compiled.

    With rivals, a bot sits alone among random ones. With none, a table of it is set against a table of them. A bot in
    ordinary Python is asked about no game but the run's own, and so is not graded.
    """
    strategies = scenario.strategies
    counts = scenario.with_rivals or scenario.with_wins
    if not counts or len(strategies) == MAX_SEATS or all(map(is_random, strategies)):
        return
    players = counts[-1]
    if scenario.playable(players).factory.kernel().calls_python:
        return
    rivalry = scenario.lineups[players].rivalry
    last = len(strategies)
    for number, strategy in enumerate(strategies):
        if is_random(strategy):
            continue
        games = games_at_cost(min(_MOST_GAMES, scenario.games), [strategy, _RANDOM], players)
        try:
            if rivalry.competitive:
                sums = _play(scenario, runner, players, [number, last], games)
                fair = 1 / rivalry.contenders
            else:
                sums = _play(scenario, runner, players, [number], games)
                fair = _play(scenario, runner, players, [last], _MOST_GAMES).win_shares("seat").mean[0]
        except EntryFailedError:  # that is for `check` to find, if the run's own games do not
            continue
        if fair >= 0 and (grade := grade_of(sums, number, strategy.name, "random", players, fair)):
            yield grade


def _play(scenario: Scenario, runner: Runner, players: int, order: Sequence[int], games: int) -> Sums:
    own = scenario.playable(players)
    lineup = line_up(scenario.loaded, players, [*scenario.strategies, _RANDOM], order, mix(0, _SEED), False, None)
    entry = Entry(0, Playable(own.factory, lineup.input, f"{own.pace} graded {order}"))
    totals = Totals()
    for played in runner.play([Job([entry], [range(whole_deals(games, lineup.input.games_per_deal))])], counted=False):
        for _, part in played:
            totals = totals.plus(part.sums)
    return Sums(totals)


def known_grades(scenario: Scenario) -> Iterator[Grade]:
    """What `learn` measured, for bots that are just as they were then: a learned bot, or the heuristic that it met."""
    version = version_hash(scenario.loaded)
    for strategy in scenario.strategies:
        own = LEARNED.of(strategy)
        is_as_shipped = scenario.loaded.source.shipped and strategy.name in scenario.loaded.reader().styles()
        settings = own or (shipped_start(scenario.loaded) if is_as_shipped else None)
        if not settings or settings.version != version or strategy.habits or SEARCH.of(strategy):
            continue
        for grade in settings.grades:
            if grade.against == ("learned" if own else strategy.name) and grade.players == scenario.players[-1]:
                yield grade.model_copy(update={"against": strategy.name})
