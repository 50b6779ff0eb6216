"""The weighted bot, which every other kind builds on: a weight for each feature of a move, and a rate of mistakes."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from simulator.engine.referee import Choose
from simulator.errors import InputError, Problem
from simulator.interface.game import Components, titles
from simulator.kit import Array, Moves, Rng, below, happens, inline_rule, raw
from simulator.kit.events import MAX_SEATS
from simulator.kit.links import Like, Link
from simulator.kit.records import view
from simulator.loading.documents import Document
from simulator.names import column_name, unknown
from simulator.storage.manifest import Strategy
from strategies.kind import Choice, Decision, Keys, Kind, ReadContext, Replaying, Workshop
from strategies.weighing import Features, Scales

_NUDGE = 1e-6


@inline_rule
def best_at_random(scales: Scales, moves: int, rng: Rng) -> int:
    """The heaviest move. Ties go at random: going by order would tell identical cards apart."""
    best = scales.totals[0]
    for move in range(1, moves):
        best = max(best, scales.totals[move])
    ties = places = 0
    for move in range(moves):
        ties += scales.totals[move] == best
        places += move * (scales.totals[move] == best)
    if ties == 1:  # as is usual, and found with no branch to mispredict
        return places
    skip = below(rng, ties) if ties > 1 else 0
    for move in range(moves):
        skip -= scales.totals[move] == best
        if skip < 0:
            return move
    raise ValueError("a feature's value is not a number")


def make_choose(features: Features) -> Choose:
    assess = features.assess

    @inline_rule
    def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, strategy: int, rng: Rng) -> int:
        scales = bots.strategies[strategy]
        if moves.size == 1:
            return 0
        if scales.mistakes >= 1 or (scales.mistakes > 0 and happens(rng, scales.mistakes)):
            return below(rng, moves.size)
        for move in range(moves.size):
            scales.totals[move] = 0
        assess(table, mine, content, bots.notes, seat, moves, scales)
        return best_at_random(scales, moves.size, rng)

    return choose


def _reasons(features: Features, decision: Decision) -> dict[int, dict[str, float]]:
    """For each legal move, how much each feature added to its weight.

    Found by nudging one weight at a time, which also suits a bot that looks ahead to its best next move.
    """
    table, mine, content, seat, moves = decision.known
    weights = decision.bots.strategies[decision.bot].weights

    def totals(nudged: int | None) -> np.ndarray:
        scales = Scales(weights=raw(weights))
        if nudged is not None:
            scales.weights[nudged] *= 1 + _NUDGE
        features.assess(table, mine, content, decision.bots.notes, seat, moves, scales)
        return raw(scales.totals)[: moves.size]

    found: dict[int, dict[str, float]] = {move: {} for move in range(moves.size)}
    plain = totals(None)
    for feature, name in enumerate(titles(features.meanings)):
        if weights[feature]:
            for move, value in enumerate(np.round((totals(feature) - plain) / _NUDGE, 4).tolist()):
                if value:
                    found[move][name] = value
    return found


class WeightedKeys(Keys):
    mistakes: float = Field(0, ge=0, le=1)
    weights: dict[str, Annotated[float, Field(ge=-1_000_000, le=1_000_000)]] = Field(default_factory=dict)


class Weighted(Kind[WeightedKeys]):
    """Every strategy is of this kind, so its settings are the strategy's own `mistakes` and `weights`."""

    name = "weighted"
    keys = settings = WeightedKeys

    def of(self, strategy: Strategy) -> WeightedKeys:
        return WeightedKeys.model_construct(mistakes=strategy.mistakes, weights=strategy.weights)

    def read(self, strategy: Strategy, keys: WeightedKeys, document: Document, context: ReadContext) -> Strategy:
        weights = {column_name(name): weight for name, weight in keys.weights.items()}
        known = titles(context.features.meanings)
        place = document.place.then("[weights]")
        if weights and not known:
            raise InputError.at(place, "game.toml names no features to weigh. Name some, or delete this file.")
        if strays := [name for name in weights if name not in known]:
            raise InputError(*(Problem.at(place.then(name), unknown("feature", name, known)) for name in strays))
        mistakes = keys.mistakes if "mistakes" in keys.model_fields_set else strategy.mistakes
        return strategy.model_copy(update={"mistakes": mistakes, "weights": strategy.weights | weights})

    def write(self, strategy: Strategy) -> dict[str, Any]:
        weights = {name: weight for name, weight in strategy.weights.items() if weight}
        return {"mistakes": strategy.mistakes, "weights": weights}

    def shape(self, strategies: Sequence[Strategy]) -> Hashable:
        return True

    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        notes = features.study(components.content)
        names = titles(features.meanings)
        scales = [
            Scales(mistakes=strategy.mistakes, weights=[strategy.weights.get(name, 0) for name in names])
            for strategy in strategies
        ]
        return {"strategies": (Annotated[Array[Scales], MAX_SEATS], scales), "notes": (type(notes), notes)}

    def wrap(self, others: Choose, needs: Any, workshop: Workshop) -> Choose:
        features = workshop.features
        table, mine, content, seat, moves = workshop.known
        takes = (table, mine, content, Like("bots", field="notes"), seat, moves, Scales)
        workshop.features = replace(features, assess=workshop.offer(Link("assess", features.assess, takes)))
        return make_choose(features)

    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        choose = make_choose(replaying.features)

        def explain(decision: Decision) -> Choice:
            mistakes = decision.bots.strategies[decision.bot].mistakes
            slipped = happens(view(Rng, raw(decision.rng).copy()), mistakes)
            move = choose(*decision.known, decision.bots, decision.bot, decision.rng)
            return Choice(move, _reasons(replaying.features, decision) if replaying.explain else {}, slipped)

        return explain

    def in_words(self, strategy: Strategy) -> str:
        weights = [f"{feature} {weight:g}" for feature, weight in strategy.weights.items()]
        return " · ".join([*weights, f"{strategy.mistakes * 100:g} moves in 100 at random"])


WEIGHTED = Weighted()
