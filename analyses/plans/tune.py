"""`tune`: fitting a strategy's weights with CMA-ES on common deals, and confirming them on fresh ones."""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analyses.plans.learn import plan_training
from analyses.service.arms import Arm, Plan, target_arms
from analyses.service.limits import check_range
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from simulator.engine.seating import whole_deals
from simulator.errors import InputError, Option
from simulator.interface.game import titles
from simulator.names import column_name, unknown
from simulator.storage.manifest import ArmEntry, Strategy
from strategies.files import Named, renamed
from strategies.kinds import in_charge_of
from strategies.learned import LEARNED
from strategies.scripted import SCRIPTED
from strategies.weighted import WEIGHTED

_LADDER = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1, 4, 16)  # steps, as multiples of a weight's own size
_HARMLESS = 0.04  # of a fair share
_STEP = 0.6  # of a weight's reach, at first
_MOST_TRIED = 24
_ROUNDS_A_MINUTE = 30  # of a learned bot's training
_RETUNE_ROUNDS, _RETUNE_GAMES = 12, 5000


def plan_tune(spec: RunSpec, request: Request, against: Named | None, features: Sequence[str], rounds: int) -> Plan:
    """With nothing to play `against`, the field is the bot itself. A try plays a tenth of the games.

    In a cooperative game there is no field, and the bot fills every seat.
    """
    check_range("rounds", rounds, 1, 10_000)
    if len(spec.strategies) > 1:
        words = "name the one strategy to start from, and its rivals with "
        raise InputError.at(Option("strategies"), words, Option("against"), ".")
    first = Scenario.of(replace(spec, fixed_seats=False), spec.asked(rounds=rounds, against=against, features=features))
    start = first.seated[0]
    if first.loaded.source.is_text or LEARNED.of(start):
        if features:
            raise InputError.at(Option("features"), "a learned bot is trained as a whole. Leave it out.")
        return replace(plan_training(first, request, rounds / _ROUNDS_A_MINUTE, against), verb="tune")
    counts = _counts_to_tune(first)
    rivals = _rivals(first, first.loaded.reader().read(against) if against else start)
    if against and not rivals:
        raise InputError.at(Option("against"), "nobody has a rival in these games. Leave it out.")
    first = request.teacher.scenario(first.varied(players=counts, seated=[renamed(start, "before"), *rivals]))
    rivals = list(first.seated[1:])
    known = titles(first.loaded.features.meanings)
    if strays := [feature for feature in features if column_name(feature) not in known]:
        raise InputError.at(Option("features"), unknown("feature", strays[0], known))
    only = [column_name(feature) for feature in features]
    weights = fit(first, request, rounds, math.ceil(spec.games / 10), against is None, only)
    tuned = renamed(start, "tuned", weights=weights)
    root = first.varied(seated=[tuned, *rivals])
    arms = [Arm(ArmEntry(name="before", role="match"), first)]
    for feature, weight in weights.items():
        if weight != start.weights.get(feature, 0):
            undone = renamed(tuned, "tuned", weights=weights | {feature: start.weights.get(feature, 0)})
            arms.append(Arm(ArmEntry(name=feature, role="point", paired=True), root.varied(seated=[undone, *rivals])))
    details = {"start": start.name, "start_weights": start.weights, "self_play": against is None, "meanings": known}
    return Plan("tune", root, arms + target_arms(root), details)


def retuned(scenario: Scenario, request: Request) -> Scenario:
    """The same scenario, after each strategy with weights has adapted to this version of the game by playing itself."""
    counts = _counts_to_tune(scenario)
    adapted = {}
    tunable = [bot for bot in scenario.strategies if bot.weights and in_charge_of(bot) is WEIGHTED]
    if not tunable and any(map(LEARNED.of, scenario.strategies)):  # it adapts to every version, unasked
        return scenario
    if not tunable:
        raise InputError.at(
            Option("retune"), "none of these strategies has weights to fit. Leave it out, or name one that has."
        )
    for bot in tunable:
        seated = [renamed(bot, "before"), *_rivals(scenario, bot)]
        pair = scenario.varied(players=counts, seated=seated, fixed_seats=False)
        weights = fit(pair, request, _RETUNE_ROUNDS, min(math.ceil(scenario.games / 10), _RETUNE_GAMES), self_play=True)
        adapted[bot.name] = renamed(bot, bot.name, weights=weights)
    return scenario.varied(seated=[adapted.get(bot.name, bot) for bot in scenario.seated])


def _counts_to_tune(scenario: Scenario) -> Sequence[int]:
    """Those with rivals or, if there are none, the cooperative ones."""
    if not scenario.with_wins:
        words = "a bot is tuned by how often it wins, so this needs two players or more, or a game that one can lose."
        raise InputError.at(Option("players", 1), words)
    return scenario.with_rivals or scenario.with_wins


def _rivals(scenario: Scenario, field: Strategy) -> list[Strategy]:
    """Who sits beside the bot that is being tuned."""
    return [_as_field(field)] if scenario.with_rivals else []


def fit(
    scenario: Scenario, request: Request, rounds: int, games: int, self_play: bool, only: Sequence[str] = ()
) -> dict[str, float]:
    """Weights for the scenario's first strategy, alone among its second if it has one. Tries in a round share their
    deals, each round has new ones, and none is of the run's own seed. Choices depend only on the weights' proportions,
    so the one that is nearest 1 is held still, unless some are left out of `only`."""
    start, *field = scenario.seated
    names = list(titles(scenario.loaded.features.meanings))
    if not names or SCRIPTED.of(start) or start.mistakes >= 1:
        raise InputError.at(
            Option("strategies"), "this bot has no weights to fit. Start from one that has, in a game with features."
        )
    usual = np.array([start.weights.get(name, 0.0) for name in names])
    free = [at for at, name in enumerate(names) if name in (only or names)]
    if len(free) > 1 and usual.any() and set(np.flatnonzero(usual)) <= set(free):
        free.remove(int(min(np.flatnonzero(usual), key=lambda at: abs(abs(usual[at]) - 1))))
    axes = np.eye(len(names))[free]
    optimiser = _optimiser(max(len(axes), 2), scenario.seed)
    means = []

    def named(values: np.ndarray) -> dict[str, float]:
        return {name: float(f"{np.clip(value, -1e6, 1e6):.3g}") for name, value in zip(names, values, strict=True)}

    def wins(tries: Iterable[np.ndarray], number: int) -> np.ndarray:
        """As multiples of a fair share, which in a cooperative game is taken to be a half."""
        seed = other_seed(scenario.seed, number)
        found = []
        scenarios = [
            scenario.varied(seated=[renamed(start, start.name, weights=named(t)), *field], seed=seed) for t in tries
        ]
        for players, lineup in scenario.lineups.items():
            span = range(whole_deals(games, lineup.input.games_per_deal))
            measured = request.measure(scenarios, players, span)
            scale = lineup.rivalry.contenders if field else 2 / players
            found.append([sums.win_shares("strategy").y[0] * scale / len(span) for sums in measured])
        return np.asarray(np.mean(found, axis=0))

    request.progress.expect(
        (rounds * optimiser.popsize + 2 * len(_LADDER) * len(axes) + 1) * games * len(scenario.lineups)
    )
    typical = np.median(np.abs(usual[usual != 0])) if usual.any() else 1
    axes *= np.where(usual != 0, np.abs(usual), typical)
    steps = (usual + way * size * axis for axis in axes for size in _LADDER for way in (1, -1))
    unmoved, *moved = wins([usual, *steps], rounds)
    contenders = max(2, *(lineup.rivalry.contenders for lineup in scenario.lineups.values()))
    noise = math.sqrt((contenders - 1) / games)
    axes *= np.array([[_reach(gains, noise)] for gains in np.reshape(moved, (len(axes), -1, 2)) - unmoved])
    for number in range(rounds):
        points = optimiser.ask()
        losses = -wins((usual + point[: len(axes)] @ axes for point in points), number)
        with warnings.catch_warnings(action="ignore"):
            optimiser.tell(points, list(losses))
        means.append(usual + optimiser.mean[: len(axes)] @ axes)
        if self_play:  # every other round meets the first weights again, or the bot could chase its own tail
            latest = usual if number % 2 else np.mean(means[len(means) // 2 :], axis=0)
            field = [renamed(bot, bot.name, weights=named(latest)) for bot in field]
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

    rng = np.random.default_rng(seed)
    tried = min(6 + 2 * size, _MOST_TRIED)
    options = {"popsize": tried, "randn": lambda *shape: rng.standard_normal(shape), "seed": np.nan, "verbose": -9}
    return cma.CMAEvolutionStrategy(np.zeros(size), _STEP, options)
