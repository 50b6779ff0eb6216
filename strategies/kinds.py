"""Every kind of bot."""

from typing import Any

from simulator.errors import InputError
from simulator.names import tidy
from simulator.storage.manifest import Strategy
from strategies.kind import Kind
from strategies.learned import LEARNED
from strategies.listed import LISTED
from strategies.scripted import SCRIPTED
from strategies.search import SEARCH
from strategies.weighted import WEIGHTED

# A later kind wraps those before it, and so has the last word on a strategy that is of several.
KINDS: list[Kind[Any]] = [WEIGHTED, LEARNED, SEARCH, LISTED, SCRIPTED]


def kinds_of(strategy: Strategy) -> list[Kind[Any]]:
    known = {kind.name for kind in KINDS}
    if strangers := sorted(strategy.kinds.keys() - known):
        raise InputError(f'The bot {strategy.name} is of the kind "{strangers[0]}", which needs a newer Evenhand.')
    return [kind for kind in KINDS if kind.of(strategy) is not None]


def in_charge_of(strategy: Strategy) -> Kind[Any]:
    """The kind that makes a strategy's choices."""
    return kinds_of(strategy)[-1]


def picks_at_random(strategy: Strategy) -> bool:
    """From whatever moves its habits leave."""
    return in_charge_of(strategy) is WEIGHTED and strategy.mistakes >= 1


def is_random(strategy: Strategy) -> bool:
    return picks_at_random(strategy) and not strategy.habits


def looks(strategy: Strategy) -> bool:
    return any(kind.looks for kind in kinds_of(strategy))


def glances(strategy: Strategy) -> bool:
    return any(kind.glances for kind in kinds_of(strategy))


def cost_of(strategy: Strategy) -> float:
    return sum(kind.cost(strategy) for kind in kinds_of(strategy))


def in_words(strategy: Strategy) -> str:
    """How a bot plays, for a report."""
    habits = [tidy(f"{'always' if habit.always else 'never'} {habit.action} {habit.card}") for habit in strategy.habits]
    return " · ".join([*habits, in_charge_of(strategy).in_words(strategy)])
