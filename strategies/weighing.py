"""The heuristic bot: a weight for each named feature of a move, and a rate of mistakes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from simulator.kit import Array, Moves, Record, Rng, below, happens, inline_rule, rule
from simulator.kit.moves import MAX_MOVES
from simulator.referee import Choose

MAX_FEATURES = 32


class Scales(Record):
    """One strategy's weights, and the totals of the moves being weighed."""

    mistakes: float
    weights: Annotated[Array[float], MAX_FEATURES]
    totals: Annotated[Array[float], MAX_MOVES]


@inline_rule
def cares(scales: Scales, feature: int) -> bool:
    """Whether this bot gives a feature any weight. Skip costly work if not."""
    return scales.weights[feature] != 0


@inline_rule
def weigh(scales: Scales, move: int, feature: int, value: float) -> None:
    """Say how much of a feature the legal move at a place has."""
    scales.totals[move] += scales.weights[feature] * value


@rule
def _notice_nothing(table: Any, mine: Any, content: Any, notes: Any, seat: int, moves: Moves, scales: Scales) -> None:
    """A game with no features leaves every move equal."""


@inline_rule
def _believe_anything(table: Any, mine: Any, content: Any, notes: Any, seat: int, game: Any) -> float:
    return 1.0


@dataclass(frozen=True)
class Features:
    """What a game's bots can notice.

    `meanings` describes each member of an `IntEnum` that counts from 0; its names, in lower case, are the keys of a
    strategy file. `assess(table, mine, content, notes, seat, moves, scales)` is a `@rule` that calls `weigh`. It is
    given only what the seat may know. `study(content)` is ordinary Python, run once, and returns `notes`.

    In a game of deduction, `credence(table, mine, content, notes, seat, game)` is a `@rule` that says how well an
    imagined state fits the seat's beliefs, from 0 to 1. A search keeps that share of such states.
    """

    meanings: Mapping[Any, str]
    assess: Callable[[Any, Any, Any, Any, int, Moves, Scales], None]
    study: Callable[[Any], Record] = lambda content: Record()
    credence: Callable[[Any, Any, Any, Any, int, Any], float] = _believe_anything


NO_FEATURES = Features({}, _notice_nothing)


@inline_rule
def best_at_random(scales: Scales, moves: int, rng: Rng) -> int:
    """The heaviest move. Ties go at random: going by order would tell identical cards apart."""
    best, ties = scales.totals[0], 0
    for move in range(1, moves):
        best = max(best, scales.totals[move])
    for move in range(moves):
        ties += scales.totals[move] == best
    skip = below(rng, ties) if ties > 1 else 0
    for move in range(moves):
        skip -= scales.totals[move] == best
        if skip < 0:
            return move
    raise ValueError("a feature's value is not a number")


def make_choose(features: Features, inline: bool = True) -> Choose:
    assess = features.assess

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

    return inline_rule(choose) if inline else rule(choose)
