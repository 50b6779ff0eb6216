"""The public functions that play games. The commands are thin layers over these.

`game` is a shipped game's name, a game folder or a run folder. Each raises `InputError` before any game is played if
anything is wrong, and `RunError` if play fails.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, Unpack

from analyses.measures.results import Results
from analyses.plans.compare import plan_compare
from analyses.plans.knobs import KnobSpec
from analyses.plans.learn import plan_learn
from analyses.plans.result_files import write_result_files
from analyses.plans.run import plan_run
from analyses.plans.suggest import plan_suggest
from analyses.plans.sweep import plan_sweep
from analyses.plans.tournament import plan_tournament
from analyses.plans.tune import plan_tune
from analyses.plans.within_time import spec_within
from analyses.service.arms import Plan
from analyses.service.service import Request, finished
from analyses.service.specs import RunSpec
from evenhand import _defaults
from evenhand._example_pages import JustPlayed
from evenhand._options import Bot, Name, Options, Playing, edits_of, serving, several, spec_of
from evenhand._results import Result, Run, result_of_play
from simulator.execution.workers import in_background

Knobs = Mapping[str, Any] | Iterable[str]
# Roughly how many plain runs a search takes as long as.
_RUNS_A_ROUND, _ROUNDS_BESIDES = 2, 12
_RUNS_AN_EDIT = 7


def run(
    game: Name,
    *,
    precision: float | None = None,
    experiments: str | Iterable[str] = (),
    cards: str | Iterable[str] = (),
    actions: str | Iterable[str] = (),
    robust: bool = False,
    worth: bool | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play many games at each player count, store them in a run folder, and write its balance report.

    With a `precision`, in wins in 100, play stops once the headline intervals are that narrow. `experiments` are
    "give", "forbid", "force" or "remove", for the `cards` named or else for all; `actions` are kinds of action to
    forbid. `robust` repeats the seat and card findings with other bots. `worth` rates cards by picks made at random,
    as is the default in a text game whose cards are gained by choice. `False` also leaves its choices untested.
    """
    spec = spec_of(game, options, precision=precision, worth=worth)
    tried = several(experiments), several(cards), several(actions)
    result = _played(spec, options, lambda spec, _: plan_run(spec, *tried, robust))
    assert isinstance(result, Run)
    return result


def resume(folder: Name, *, games: int | None = None, **options: Unpack[Playing]) -> Result:
    """Finish a run of any kind that was stopped or damaged. A larger number of `games` extends it."""
    with serving(options, Playing) as (service, execution):
        request = service.request(execution)
        results = finished(request.resume(Path(folder).expanduser(), games))
    return _delivered(results, request, options)


def compare(
    game: Name,
    *,
    precision: float | None = None,
    retune: bool = False,
    robust: bool = False,
    worth: bool | None = None,
    both: Name | Iterable[Name] | Mapping[str, Any] = (),
    **options: Unpack[Options],
) -> Result:
    """Play the game as it stands and each of `variants` on the same deals. The `edits` together are one more variant.

    A variant is a name, a file of changes, a game folder or a run folder. `both` are variants or edits to make on
    every side. With `retune`, bots first adapt to each version. `robust` and `worth` are as for `run`.
    """
    spec = spec_of(game, options, precision=precision, worth=worth)
    shared = [str(edit) for edit in edits_of(both)] if isinstance(both, Mapping) else several(both)
    return _played(spec, options, lambda spec, request: plan_compare(spec, request, retune, robust, shared))


def sweep(game: Name, knobs: Knobs, *, worth: bool | None = None, **options: Unpack[Options]) -> Result:
    """Play one or two `knobs` over their values, as in `{"rules.rounds": range(4, 9)}` or `"rules.rounds=4..8"`."""
    spec = spec_of(game, options, _defaults.SWEEP_GAMES, worth=worth)
    asked = _knob_specs(knobs)
    return _played(spec, options, lambda spec, _: plan_sweep(spec, asked))


def tournament(game: Name, *, ladder: Iterable[int] = _defaults.LADDER, **options: Unpack[Options]) -> Result:
    """Play each of `strategies`, or of the game's own, alone among each other. `ladder` holds budgets for search."""
    spec = spec_of(game, options, _defaults.TOURNAMENT_GAMES)
    budgets = list(ladder)
    return _played(spec, options, lambda spec, _: plan_tournament(spec, budgets))


def tune(
    game: Name,
    *,
    against: Bot | None = None,
    features: str | Iterable[str] = (),
    rounds: int = _defaults.ROUNDS,
    **options: Unpack[Options],
) -> Result:
    """Fit a strategy's weights by self-play, or `against` a fixed field, and write `tuned.toml` in the run folder.

    Only the weights of the `features` named move, or else all.
    """
    spec = spec_of(game, options, _defaults.TUNE_GAMES)
    plan = partial(plan_tune, against=against, features=several(features), rounds=rounds)
    return _played(spec, options, plan, like_runs=_RUNS_A_ROUND * (rounds + _ROUNDS_BESIDES))


def learn(game: Name, *, minutes: float = 1, against: Bot | None = None, **options: Unpack[Options]) -> Result:
    """Train a bot, grade it, and write it as `learned.toml` in the run folder.

    It starts from nothing, or from the one of `strategies`. It plays itself, or else a table of the bot `against`.
    `minutes` are reckoned for two cores, and counted in work done, so the same call always makes the same bot.
    """
    spec = spec_of(game, options, _defaults.LEARN_GAMES)
    return _played(spec, options, partial(plan_learn, minutes=minutes, against=against), like_runs=1)


def suggest(
    game: Name,
    knobs: Knobs,
    *,
    max_edits: int = _defaults.MAX_EDITS,
    second_bot: Bot | None = None,
    leave_alone: str | Iterable[str] = (),
    worth: bool | None = None,
    **options: Unpack[Options],
) -> Result:
    """Find few, small edits to the `knobs` that meet the targets, and write `suggested.toml` in the run folder.

    The cards to `leave_alone` are neither edited nor held to the targets.
    """
    spec = spec_of(game, options, worth=worth)
    plan = partial(
        plan_suggest, asked=_knob_specs(knobs), most_edits=max_edits, second_bot=second_bot,
        leave_alone=several(leave_alone),
    )  # fmt: skip
    return _played(spec, options, plan, like_runs=_RUNS_AN_EDIT * (max_edits + 1))


def _knob_specs(knobs: Knobs) -> list[KnobSpec]:
    if isinstance(knobs, Mapping):
        return [KnobSpec(key, values if isinstance(values, str) else list(values)) for key, values in knobs.items()]
    return [KnobSpec.parse(text) for text in several(knobs)]


def _played(
    spec: RunSpec, options: Options, plan: Callable[[RunSpec, Request], Plan], like_runs: float | None = None
) -> Result:
    """A command that plays or trains in order to make its plan says how many plain runs it is like, for `time`."""
    with serving(options) as (service, execution):
        request = service.request(execution)
        if (allowed := options.get("time")) is not None:
            rehearsal = None if like_runs else lambda spec: plan(spec, request)
            spec = spec_within(allowed, spec, request, rehearsal, like_runs or 1)
        games = request.play(plan(spec, request))
        results = _finished_ready_to_report(games) if options.get("write_report", True) else finished(games)
    return _delivered(results, request, options)


def _finished_ready_to_report(growing: Iterator[Results]) -> Results:
    """The libraries that draw a report take over a second to import, so that is done while the games are played."""
    first = next(growing)
    importing = in_background(_import_what_draws)
    results = finished(chain([first], growing))
    importing.result()
    return results


def _import_what_draws() -> None:
    for module in ("reports.render.report_files", "matplotlib.figure", "matplotlib.backends.backend_svg"):
        import_module(module)


def _delivered(results: Results, request: Request, options: Playing) -> Result:
    result = result_of_play(results, JustPlayed(request.scenarios, time.monotonic() - request.started))
    write_result_files(results.manifest, result.path)
    if options.get("write_report", True):
        result._write()
    return result
