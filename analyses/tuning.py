"""`tune`: fitting a strategy's weights with CMA-ES on common deals, and confirming them on fresh ones."""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analyses.limits import check_range
from analyses.requests import Request, Running, name_of, set_up
from analyses.setups import Arms, Setup
from analyses.simulation import measure, simulate
from analyses.versions import target_arms
from simulator.errors import InputError, unknown
from simulator.files import column_name
from simulator.game import titles
from simulator.manifest import ArmEntry, Strategy
from simulator.run_folder import RunFolder
from simulator.runner import Pool
from simulator.seating import whole_deals
from strategies.files import Named, renamed

_LADDER = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1, 4, 16)  # steps, as multiples of a weight's own size
_HARMLESS = 0.04  # of a fair share
_STEP = 0.6  # of a weight's reach, at first
_MOST_TRIED = 24
_RETUNE_ROUNDS, _RETUNE_GAMES = 12, 5000


def tune(request: Request, running: Running, against: Named | None, features: Sequence[str], rounds: int) -> RunFolder:
    """With nothing to play `against`, the field is the bot itself. A try plays a tenth of the games."""
    check_range("--rounds", rounds, 1, 10_000)
    if len(request.strategies) > 1:
        raise InputError("--strategy: name the one strategy to start from, and its rivals with --against.")
    more = ["--rounds", str(rounds), *(["--against", name_of(against)] if against else [])]
    more += [word for feature in features for word in ("--feature", feature)]
    first = set_up(replace(request, fixed_seats=False), request.command("tune", *more))
    start = first.terms.seated[0]
    field = first.study.reader().read(against) if against else start
    first = first.varied(
        players=[n for n in first.tables if n > 1], seated=[renamed(start, "before"), _as_field(field)]
    )
    known = titles(first.study.features.meanings)
    for feature in (feature for feature in features if column_name(feature) not in known):
        raise InputError("--feature: " + unknown("feature", feature, known))
    with running.pool() as pool:
        weights = fit(
            first, pool, rounds, math.ceil(request.games / 10), against is None, [*map(column_name, features)]
        )
        tuned = renamed(start, "tuned", weights=weights)
        root = first.varied(seated=[tuned, first.terms.seated[1]])
        arms: Arms = [(ArmEntry(name="before", role="match"), first)]
        for feature in (name for name in weights if weights[name] != start.weights.get(name, 0)):
            undone = renamed(tuned, "tuned", weights=weights | {feature: start.weights.get(feature, 0)})
            setup = root.varied(seated=[undone, root.terms.seated[1]])
            arms.append((ArmEntry(name=feature, role="point", paired=True), setup))
        details = {"start": start.name, "start_weights": start.weights, "self_play": against is None, "meanings": known}
        return simulate(root, arms + target_arms(root), running, pool, kind="tune", details=details)


def retuned(setup: Setup, pool: Pool) -> Setup:
    """The same table, after each strategy with weights has adapted to this version of the game by playing itself."""
    counts, adapted = [players for players in setup.tables if players > 1], {}
    tunable = [bot for bot in setup.terms.strategies if bot.weights and not (bot.script or bot.search)]
    if not tunable or not counts:
        raise InputError("--retune: none of these strategies has weights to fit. Leave it out, or name one that has.")
    for bot in tunable:
        pair = setup.varied(players=counts, seated=[renamed(bot, "before"), _as_field(bot)], fixed_seats=False)
        weights = fit(pair, pool, _RETUNE_ROUNDS, min(math.ceil(setup.terms.games / 10), _RETUNE_GAMES), self_play=True)
        adapted[bot.name] = renamed(bot, bot.name, weights=weights)
    return setup.varied(seated=[adapted.get(bot.name, bot) for bot in setup.terms.seated])


def fit(
    setup: Setup, pool: Pool, rounds: int, games: int, self_play: bool, only: Sequence[str] = ()
) -> dict[str, float]:
    """Weights for the setup's first strategy, alone among its second. Tries in a round share their deals, each round
    has new ones, and none is of the run's own seed. Choices depend only on the weights' proportions, so the one that
    is nearest 1 is held still, unless some are left out of `only`."""
    (start, field), names = setup.terms.seated, list(titles(setup.study.features.meanings))
    if not names or start.script or start.mistakes >= 1:
        raise InputError(
            "--strategy: this bot has no weights to fit. Start from one that has, in a game with features."
        )
    usual = np.array([start.weights.get(name, 0.0) for name in names])
    free = [at for at, name in enumerate(names) if name in (only or names)]
    if len(free) > 1 and usual.any() and set(np.flatnonzero(usual)) <= set(free):
        free.remove(int(min(np.flatnonzero(usual), key=lambda at: abs(abs(usual[at]) - 1))))
    axes = np.eye(len(names))[free]
    optimiser, means = _optimiser(max(len(axes), 2), setup.terms.seed), []

    def named(values: np.ndarray) -> dict[str, float]:
        return {name: float(f"{np.clip(value, -1e6, 1e6):.3g}") for name, value in zip(names, values, strict=True)}

    def wins(tries: Iterable[np.ndarray], number: int) -> np.ndarray:
        """As multiples of a fair share."""
        seed, found = other_seed(setup.terms.seed, number), []
        setups = [setup.varied(seated=[renamed(start, start.name, weights=named(t)), field], seed=seed) for t in tries]
        for players, table in setup.tables.items():
            span = range(whole_deals(games, table.match.games_per_deal))
            found.append(
                [s.win_shares("strategy").y[0] * players / len(span) for s in measure(setups, players, span, pool)]
            )
        return np.asarray(np.mean(found, axis=0))

    pool.progress.expect((rounds * optimiser.popsize + 2 * len(_LADDER) * len(axes) + 1) * games * len(setup.tables))
    typical = np.median(np.abs(usual[usual != 0])) if usual.any() else 1
    axes *= np.where(usual != 0, np.abs(usual), typical)
    steps = (usual + way * size * axis for axis in axes for size in _LADDER for way in (1, -1))
    unmoved, *moved = wins([usual, *steps], rounds)
    noise = math.sqrt((max(setup.tables) - 1) / games)
    axes *= np.array([[_reach(gains, noise)] for gains in np.reshape(moved, (len(axes), -1, 2)) - unmoved])
    for number in range(rounds):
        points = optimiser.ask()
        losses = -wins((usual + point[: len(axes)] @ axes for point in points), number)
        with warnings.catch_warnings(action="ignore"):
            optimiser.tell(points, list(losses))
        means.append(usual + optimiser.mean[: len(axes)] @ axes)
        if self_play:  # every other round meets the first weights again, or the bot could chase its own tail
            latest = usual if number % 2 else np.mean(means[len(means) // 2 :], axis=0)
            field = renamed(field, field.name, weights=named(latest))
    return named(np.mean(means[-max(rounds // 3, 1) :], axis=0))  # the last few rounds' average is the steadier


def _reach(gains: np.ndarray, noise: float) -> float:
    """Features come in any units, so find how far to move a weight, from the gains of each step up and down.

    That is the best step if one surely helps, and otherwise the longest that does little harm.
    """
    if gains.max() > 2 * noise:
        return _LADDER[int(np.argmax(gains.max(axis=1) > gains.max() - noise / 2))]
    harmless = np.cumprod(gains.mean(axis=1) > -_HARMLESS - noise).sum()
    return min(_LADDER[max(int(harmless) - 1, 0)], 1)


def other_seed(seed: int, number: int) -> int:
    """For a search, so that what it finds can be confirmed on deals that it has never seen."""
    return int(np.random.SeedSequence([seed, number]).generate_state(1, np.uint64)[0] >> np.uint64(1))


def _as_field(strategy: Strategy) -> Strategy:
    return renamed(strategy, "the field") if strategy.name in ("before", "tuned") else strategy


def _optimiser(size: int, seed: int) -> Any:
    with warnings.catch_warnings(action="ignore"):
        import cma  # slow to import

    rng, tried = np.random.default_rng(seed), min(6 + 2 * size, _MOST_TRIED)
    options = {"popsize": tried, "randn": lambda *shape: rng.standard_normal(shape), "seed": np.nan, "verbose": -9}
    return cma.CMAEvolutionStrategy(np.zeros(size), _STEP, options)
