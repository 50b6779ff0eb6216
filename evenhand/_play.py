"""The public functions that play games. The commands are thin layers over these.

`game` is a shipped game's name or a game folder. Each raises `InputError` before any game is played if anything is
wrong, and `RunError` if play fails.
"""

from collections.abc import Callable, Iterable, Mapping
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
from analyses.service.arms import Plan
from analyses.service.service import Request, finished
from evenhand import _defaults
from evenhand._options import Bot, Name, Options, Playing, serving, several, spec_of
from evenhand._results import Result, Run, result_of_play

Knobs = Mapping[str, Any] | Iterable[str]


def run(
    game: Name,
    *,
    precision: float | None = None,
    experiments: str | Iterable[str] = (),
    cards: str | Iterable[str] = (),
    actions: str | Iterable[str] = (),
    robust: bool = False,
    **options: Unpack[Options],
) -> Run:
    """Play many games at each player count, store them in a run folder, and write its balance report.

    With a `precision`, in wins in 100, play stops once the headline intervals are that narrow. `experiments` are
    "give", "forbid" or "remove", for the `cards` named or else for all; `actions` are kinds of action to forbid.
    `robust` repeats the seat and card findings with other bots.
    """
    spec = spec_of(game, options, precision=precision)
    result = _played(options, lambda _: plan_run(spec, several(experiments), several(cards), several(actions), robust))
    assert isinstance(result, Run)
    return result


def resume(folder: Name, *, games: int | None = None, **options: Unpack[Playing]) -> Result:
    """Finish a run of any kind that was stopped or damaged. A larger number of `games` extends it."""
    with serving(options, Playing) as (service, execution):
        results = finished(service.request(execution).resume(Path(folder).expanduser(), games))
    return _delivered(results, options)


def compare(game: Name, *, precision: float | None = None, retune: bool = False, **options: Unpack[Options]) -> Result:
    """Play the game as it stands and each of `variants` on the same deals. The `edits` together are one more variant.

    A variant is a name, a file of changes or a game folder. With `retune`, bots first adapt to each version.
    """
    spec = spec_of(game, options, precision=precision)
    return _played(options, lambda request: plan_compare(spec, request, retune))


def sweep(game: Name, knobs: Knobs, **options: Unpack[Options]) -> Result:
    """Play one or two `knobs` over their values, as in `{"rules.rounds": range(4, 9)}` or `"rules.rounds=4..8"`."""
    spec = spec_of(game, options, _defaults.SWEEP_GAMES)
    return _played(options, lambda _: plan_sweep(spec, _knob_specs(knobs)))


def tournament(game: Name, *, ladder: Iterable[int] = _defaults.LADDER, **options: Unpack[Options]) -> Result:
    """Play each of `strategies`, or of the game's own, alone among each other. `ladder` holds budgets for search."""
    spec = spec_of(game, options, _defaults.TOURNAMENT_GAMES)
    return _played(options, lambda _: plan_tournament(spec, list(ladder)))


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
    return _played(options, lambda request: plan_tune(spec, request, against, several(features), rounds))


def learn(game: Name, *, minutes: float = 1, against: Bot | None = None, **options: Unpack[Options]) -> Result:
    """Train a bot, grade it, and write it as `learned.toml` in the run folder.

    It starts from nothing, or from the one of `strategies`. It plays itself, or else a table of the bot `against`.
    `minutes` are reckoned for two cores, and counted in work done, so the same call always makes the same bot.
    """
    spec = spec_of(game, options, _defaults.LEARN_GAMES)
    return _played(options, lambda request: plan_learn(spec, request, minutes, against))


def suggest(
    game: Name,
    knobs: Knobs,
    *,
    max_edits: int = _defaults.MAX_EDITS,
    second_bot: Bot | None = None,
    **options: Unpack[Options],
) -> Result:
    """Find few, small edits to the `knobs` that meet the targets, and write `suggested.toml` in the run folder."""
    spec = spec_of(game, options)
    return _played(options, lambda request: plan_suggest(spec, request, _knob_specs(knobs), max_edits, second_bot))


def _knob_specs(knobs: Knobs) -> list[KnobSpec]:
    if isinstance(knobs, Mapping):
        return [KnobSpec(key, values if isinstance(values, str) else list(values)) for key, values in knobs.items()]
    return [KnobSpec.parse(text) for text in several(knobs)]


def _played(options: Options, plan: Callable[[Request], Plan]) -> Result:
    with serving(options) as (service, execution):
        request = service.request(execution)
        results = finished(request.play(plan(request)))
    return _delivered(results, options)


def _delivered(results: Results, options: Playing) -> Result:
    result = result_of_play(results)
    write_result_files(results.manifest, result.path)
    if options.get("write_report", True):
        result._write()
    return result
