"""Handing strategies to the simulator: as a kernel, and as the records that it reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np

from simulator import habits
from simulator.errors import InputError, fold, unknown
from simulator.game import Game, titles
from simulator.kernel import Kernel
from simulator.kit import NONE, Array, Moves, Record, raw
from simulator.kit.events import MAX_SEATS
from simulator.manifest import Habit, Script, Strategy
from simulator.pausing import PausingKernel
from strategies.scripts import asker, is_compiled, with_script
from strategies.search import Mind, with_search
from strategies.weighing import Features, Scales, make_choose

_NUDGE = 1e-6


class Style(Record):
    simulations: int
    depth: int
    lead: float
    doubt: float
    script: int


@dataclass(frozen=True)
class Cast:
    """What about a table's strategies shapes its kernel. Everything else about them is data."""

    searching: bool
    scripts: tuple[tuple[int, str, Script], ...]  # each with its strategy's number and name

    @classmethod
    def of(cls, strategies: Sequence[Strategy]) -> "Cast":
        scripts = tuple((number, bot.name, bot.script) for number, bot in enumerate(strategies) if bot.script)
        return cls(any(bot.search for bot in strategies), scripts)


def make_kernel(game: Game, features: Features, cast: Cast, functions: Sequence[Any], pausing: bool) -> Kernel:
    """`functions` are the cast's scripts, loaded."""
    choose, asked = make_choose(features, inline=not cast.searching), {}
    if cast.searching:
        choose = with_search(game, features, choose)
    for place, ((number, name, _), function) in enumerate(zip(cast.scripts, functions, strict=True)):
        choose = with_script(choose, place, function)
        if not is_compiled(function):
            asked[number] = asker(name, function)
    return PausingKernel(game, choose, asked) if asked or pausing else Kernel(game, choose)


@cache
def _bots_record(notes: type[Record], searching: bool) -> type[Record]:
    fields: dict[str, Any] = {
        "strategies": Annotated[Array[Scales], MAX_SEATS],
        "styles": Annotated[Array[Style], MAX_SEATS],
    }
    fields |= {"players": int, "notes": notes} | ({"mind": Mind} if searching else {})
    return type("Bots", (Record,), {"__annotations__": fields})


def make_bots(strategies: Sequence[Strategy], features: Features, content: Record, players: int) -> Any:
    """The record that `choose` reads: each strategy's weights and style, and the notes that they share."""
    notes, names, cast = features.study(content), titles(features.meanings), Cast.of(strategies)
    bots: Any = _bots_record(type(notes), cast.searching)(notes=notes, players=players)
    for scales, style, strategy in zip(bots.strategies, bots.styles, strategies, strict=False):
        scales.mistakes, style.script = strategy.mistakes, NONE
        raw(scales.weights)[: len(names)] = [strategy.weights.get(name, 0) for name in names]
        if search := strategy.search:
            style.simulations, style.depth = search.simulations, search.depth
            style.lead, style.doubt = search.lead, search.doubt
    for place, (number, _, _) in enumerate(cast.scripts):
        bots.styles[number].script = place
    return bots


def make_habits(wanted: Sequence[Habit], game: Game, cards: Sequence[str], place: str) -> habits.Habits:
    """A habit about a card alone covers every use of it, but not giving it up."""
    made, kinds = habits.Habits(size=len(wanted)), {member.name.lower(): int(member) for member in game.actions}
    numbers = {fold(name): number for number, name in enumerate(cards)}
    for record, habit in zip(made.habits, wanted, strict=False):
        if habit.card and fold(habit.card) not in numbers:
            raise InputError(f"{place}: " + unknown("action or card", habit.card, [*kinds, *cards]))
        record.kinds = 1 << kinds[habit.action] if habit.action else ~sum(1 << int(kind) for kind in game.sheds)
        record.card, record.always = numbers[fold(habit.card)] if habit.card else NONE, habit.always
    return made


def reasons(
    features: Features, bots: Any, strategy: int, table: Any, mine: Any, content: Any, seat: int, moves: Moves
) -> list[dict[str, float]]:
    """For each legal move, how much each feature added to its weight.

    Found by nudging one weight at a time, which also suits a bot that looks ahead to its best next move.
    """

    def totals(nudged: int | None) -> np.ndarray:
        scales = Scales()
        raw(scales.weights)[:] = raw(bots.strategies[strategy].weights)
        if nudged is not None:
            scales.weights[nudged] *= 1 + _NUDGE
        features.assess(table, mine, content, bots.notes, seat, moves, scales)
        return raw(scales.totals)[: moves.size]

    found: list[dict[str, float]] = [{} for _ in range(moves.size)]
    plain = totals(None)
    for feature, name in enumerate(titles(features.meanings)):
        if bots.strategies[strategy].weights[feature]:
            for parts, value in zip(found, np.round((totals(feature) - plain) / _NUDGE, 4).tolist(), strict=True):
                if value:
                    parts[name] = value
    return found
