"""The public functions that play games. The commands are thin layers over these.

`game` is a shipped game's name or a game folder. Each raises `InputError` before any game is played if anything is
wrong, and `RunError` if play fails.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar, Unpack

from analyses import comparing, running, simulation, suggesting, sweeping, tournaments, tuning
from analyses.knobs import split_knob
from evenhand import _defaults
from evenhand._options import Bot, Name, Options, Playing, pairs, request_of, running_of, several
from evenhand._results import Result, Run, result_of

Knobs = Mapping[str, Any] | Iterable[str]
R = TypeVar("R", bound=Result)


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
    with running_of(options) as how:
        extras = (several(experiments), several(cards), several(actions))
        folder = running.run(request_of(game, options, precision=precision), how, *extras, robust)
    return _reported(Run(folder), options)


def resume(folder: Name, *, games: int | None = None, **options: Unpack[Playing]) -> Result:
    """Finish a run of any kind that was stopped or damaged. A larger number of `games` extends it."""
    with running_of(options, Playing) as how:
        resumed = simulation.resume(Path(folder).expanduser(), games, how)
    return _reported(result_of(resumed), options)


def compare(game: Name, *, precision: float | None = None, retune: bool = False, **options: Unpack[Options]) -> Result:
    """Play the game as it stands and each of `variants` on the same deals. The `edits` together are one more variant.

    A variant is a name, a file of changes or a game folder. With `retune`, bots first adapt to each version.
    """
    with running_of(options) as how:
        folder = comparing.compare(request_of(game, options, precision=precision), how, retune)
    return _reported(Result(folder), options)


def sweep(game: Name, knobs: Knobs, **options: Unpack[Options]) -> Result:
    """Play one or two `knobs` over their values, as in `{"rules.rounds": range(4, 9)}` or `"rules.rounds=4..8"`."""
    with running_of(options) as how:
        folder = sweeping.sweep(request_of(game, options, _defaults.SWEEP_GAMES), how, pairs(knobs, split_knob))
    return _reported(Result(folder), options)


def tournament(game: Name, *, ladder: Iterable[int] = _defaults.LADDER, **options: Unpack[Options]) -> Result:
    """Play each of `strategies`, or of the game's own, alone among each other. `ladder` holds budgets for search."""
    with running_of(options) as how:
        folder = tournaments.tournament(request_of(game, options, _defaults.TOURNAMENT_GAMES), how, list(ladder))
    return _reported(Result(folder), options)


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
    with running_of(options) as how:
        folder = tuning.tune(request_of(game, options, _defaults.TUNE_GAMES), how, against, several(features), rounds)
    return _reported(Result(folder), options)


def suggest(
    game: Name,
    knobs: Knobs,
    *,
    max_edits: int = _defaults.MAX_EDITS,
    second_bot: Bot | None = None,
    **options: Unpack[Options],
) -> Result:
    """Find few, small edits to the `knobs` that meet the targets, and write `suggested.toml` in the run folder."""
    with running_of(options) as how:
        folder = suggesting.suggest(request_of(game, options), how, pairs(knobs, split_knob), max_edits, second_bot)
    return _reported(Result(folder), options)


def _reported(result: R, options: Playing) -> R:
    if options.get("write_report", True):
        result._write()
    return result
