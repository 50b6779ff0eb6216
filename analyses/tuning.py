"""`tune`: fitting a strategy's weights with CMA-ES on common deals, and confirming them on fresh ones."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analyses.limits import check_range
from analyses.requests import Request, Running, name_of, set_up
from analyses.setups import Arms, Setup
from analyses.simulation import measure, simulate
from analyses.versions import target_arms
from simulator.errors import InputError
from simulator.game import titles
from simulator.manifest import ArmEntry, Strategy
from simulator.run_folder import RunFolder
from simulator.runner import Pool
from strategies.files import Named, renamed

_STEP = 0.3  # of a weight's own size, at first
_MOST_TRIED = 24
_RETUNE_ROUNDS, _RETUNE_GAMES = 12, 5000


def tune(request: Request, running: Running, against: Named | None, rounds: int) -> RunFolder:
    """With nothing to play `against`, the field has the bot's latest weights. A try plays a tenth of the games."""
    check_range("--rounds", rounds, 1, 10_000)
    if len(request.strategies) > 1:
        raise InputError("--strategy: name the one strategy to start from, and its rivals with --against.")
    more = ["--rounds", str(rounds), *(["--against", name_of(against)] if against else [])]
    first = set_up(replace(request, fixed_seats=False), request.command("tune", *more))
    start = first.terms.seated[0]
    field = first.study.reader().read(against) if against else start
    first = first.varied(
        players=[n for n in first.tables if n > 1], seated=[renamed(start, "before"), _as_field(field)]
    )
    with running.pool() as pool:
        weights = fit(first, pool, rounds, math.ceil(request.games / 10), self_play=against is None)
        tuned = renamed(start, "tuned", weights=weights)
        root = first.varied(seated=[tuned, first.terms.seated[1]])
        arms: Arms = [(ArmEntry(name="before", role="match"), first)]
        for feature in (name for name in weights if weights[name] != start.weights.get(name, 0)):
            undone = renamed(tuned, "tuned", weights=weights | {feature: start.weights.get(feature, 0)})
            setup = root.varied(seated=[undone, root.terms.seated[1]])
            arms.append((ArmEntry(name=feature, role="point", paired=True), setup))
        details = {"start": start.name, "self_play": against is None, "meanings": titles(first.study.features.meanings)}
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


def fit(setup: Setup, pool: Pool, rounds: int, games: int, self_play: bool) -> dict[str, float]:
    """Weights for the setup's first strategy, alone among its second. Tries in a round share their deals, each round
    has new ones, and none is of the run's own seed. Choices depend only on the weights' proportions, so one
    of them is held still."""
    (start, field), names = setup.terms.seated, list(titles(setup.study.features.meanings))
    if not names or start.script or start.mistakes >= 1:
        raise InputError(
            "--strategy: this bot has no weights to fit. Give the game features, and start from a file of weights."
        )
    usual = np.array([start.weights.get(name, 0.0) for name in names])
    typical = float(np.median(np.abs(usual[usual != 0]))) if usual.any() else 1
    scale = np.where(usual != 0, np.abs(usual), typical / 2)
    anchor = int(np.argmin(np.abs(np.abs(usual) - 1) + 1e9 * (usual == 0))) if usual.any() and len(names) > 2 else None
    free = [at for at in range(len(names)) if at != anchor]

    def weights(point: Sequence[float]) -> dict[str, float]:
        values = usual.copy()
        values[free] += scale[free] * np.array(point[: len(free)])
        return {name: float(f"{np.clip(value, -1e6, 1e6):.3g}") for name, value in zip(names, values, strict=True)}

    optimiser, means = _optimiser(max(len(free), 2), setup.terms.seed), []
    pool.progress.expect(rounds * optimiser.popsize * games * len(setup.tables))
    for number in range(rounds):
        points, seed = optimiser.ask(), other_seed(setup.terms.seed, number)
        tries = [
            setup.varied(seated=[renamed(start, start.name, weights=weights(p)), field], seed=seed) for p in points
        ]
        wins = np.zeros(len(points))
        for players, table in setup.tables.items():
            span = range(math.ceil(games / table.match.games_per_deal) * table.match.games_per_deal)
            wins += [s.win_shares("strategy").y[0] * players / len(span) for s in measure(tries, players, span, pool)]
        with warnings.catch_warnings(action="ignore"):
            optimiser.tell(points, list(-wins))
        means.append(np.array(optimiser.mean))
        if self_play:
            field = renamed(field, field.name, weights=weights(np.mean(means[len(means) // 2 :], axis=0)))
    return weights(np.mean(means[-max(rounds // 4, 1) :], axis=0))  # the last few rounds' average is the steadier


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
