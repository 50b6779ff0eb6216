"""What a game's bots can notice about a move, and the scales on which they weigh it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any

from simulator.errors import InputError, Place
from simulator.interface.source import Source
from simulator.kit import Array, Moves, Record, Short, inline_rule, rule
from simulator.kit.moves import MAX_MOVES
from simulator.kit.vectors import Single
from simulator.loading.code import Code
from strategies import features as shipped_features

MAX_FEATURES = 32
_MOST_NOTED = 2_048


class Weighed(Record):
    move: Short
    feature: Short
    value: Single


class Scales(Record):
    """One strategy's weights, and the totals of the moves being weighed. A learned bot has each weighing `noted`."""

    mistakes: float
    weights: Annotated[Array[float], MAX_FEATURES]
    totals: Annotated[Array[float], MAX_MOVES]
    is_noting: bool
    noted: int
    weighings: Annotated[Array[Weighed], _MOST_NOTED]


@inline_rule
def cares(scales: Scales, feature: int) -> bool:
    """Whether this bot gives a feature any weight. Skip costly work if not."""
    return scales.weights[feature] != 0 or scales.is_noting


@inline_rule
def weigh(scales: Scales, move: int, feature: int, value: float) -> None:
    """Say how much of a feature the legal move at a place has."""
    scales.totals[move] += scales.weights[feature] * value
    if scales.is_noting and scales.noted < _MOST_NOTED:
        weighed = scales.weighings[scales.noted]
        weighed.move = move
        weighed.feature = feature
        weighed.value = value
        scales.noted += 1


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


def load_features(source: Source, code: Code) -> Features:
    """The features that `game.toml` names."""
    if source.is_text:
        return NO_FEATURES
    name = source.features or (None if source.code.endswith(".py") else source.code)
    if name is None:
        return NO_FEATURES
    features = getattr(code.module(source, "features", name, shipped_features), "FEATURES", None)
    place = Place.in_file(source.file, note="features")
    if not isinstance(features, Features):
        raise InputError.at(place, f"{name} must define FEATURES = Features(...).")
    if not all(isinstance(feature, IntEnum) for feature in features.meanings):
        raise InputError.at(place, f"in {name}, the features must be members of an IntEnum, as files use their names.")
    if sorted(features.meanings) != list(range(min(len(features.meanings), MAX_FEATURES))):
        raise InputError.at(
            place, f"in {name}, number the features from 0 with no gaps, and use at most {MAX_FEATURES}."
        )
    return features
