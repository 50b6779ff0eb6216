"""Handing strategies to the simulator: as a kernel, and as the records that it reads."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simulator.engine.habits import MoveFilters
from simulator.engine.kernel import Kernel
from simulator.engine.pausing import DebuggingKernel, PausingKernel
from simulator.errors import InputError, Where
from simulator.interface.game import Components
from simulator.interface.outline import Outline
from simulator.interface.rules import Rules
from simulator.kit import NONE, Long, Record
from simulator.kit.contest import Contest
from simulator.loading.code import Code
from simulator.names import fold, unknown
from simulator.storage.manifest import Habit, Strategy
from strategies.kind import Workshop
from strategies.kinds import KINDS
from strategies.learned import LEARNED
from strategies.listed import LISTED
from strategies.search import SEARCH
from strategies.weighing import Features

Cast = tuple[tuple[str, Hashable], ...]  # the name and shape of each kind of bot that is seated


def cast_of(strategies: Sequence[Strategy], rules: Rules) -> Cast:
    """What about some strategies shapes their kernel. Everything else about them is data.

    The interpreter is slow to compile, so its learned bots and list bots always come together.
    """
    shapes = {kind.name: kind.shape(strategies) for kind in KINDS}
    if rules.glance and any(shapes[kind.name] for kind in (LEARNED, LISTED, SEARCH)):
        shapes |= {LEARNED.name: True, LISTED.name: True}
    return tuple((name, shape) for name, shape in shapes.items() if shape)


def load_cast(cast: Cast, code: Code) -> dict[str, Any]:
    """What each kind in a cast needs, by its name."""
    shapes = dict(cast)
    return {kind.name: kind.load(shapes[kind.name], code) for kind in KINDS if kind.name in shapes}


def make_kernel(
    rules: Rules, features: Features, needs: Mapping[str, Any], debugging: tuple[Record, Record] | None = None
) -> Kernel:
    """For `debugging`, give the content and the bots' record of a game that it is to play."""
    if LEARNED.name not in needs:
        rules = replace(rules, glance=None)
    workshop = Workshop(rules, features)
    choose: Any = None
    for kind in KINDS:
        if kind.name in needs:
            choose = kind.wrap(choose, needs[kind.name], workshop)
    if debugging:
        return DebuggingKernel(rules, choose, workshop.asked, type(debugging[0]), type(debugging[1]))
    return PausingKernel(rules, choose, workshop.asked) if workshop.asked else Kernel(rules, choose)


def make_bots(
    strategies: Sequence[Strategy],
    rules: Rules,
    features: Features,
    components: Components,
    players: int,
    contest: Contest,
) -> Any:
    """The record that `choose` reads, with the fields of each kind that is seated."""
    fields: dict[str, tuple[Any, Any]] = {"players": (int, players), "contest": (Contest, contest)}
    fields |= {"leg": (int, None), "game": (Long, None), "deal": (Long, None)}
    seated = [kind for kind in KINDS if kind.name in dict(cast_of(strategies, rules))]
    for kind in seated:
        fields |= kind.fields(strategies, features, components)
    record = type("Bots", (Record,), {"__annotations__": {name: hint for name, (hint, _) in fields.items()}})
    bots = record(**{name: value for name, (_, value) in fields.items() if value is not None})
    for kind in seated:
        kind.fill(bots, strategies, rules, features, components)
    return bots


def make_filters(habits: Sequence[Habit], outline: Outline, cards: Sequence[str], place: Where) -> MoveFilters:
    """A habit about a card alone covers every use of it, but not giving it up."""
    made = MoveFilters(size=len(habits))
    numbers = {fold(name): number for number, name in enumerate(cards)}
    for record, habit in zip(made.habits, habits, strict=False):
        if habit.card and fold(habit.card) not in numbers:
            raise InputError.at(place, unknown("action or card", habit.card, [*outline.actions, *cards]))
        if habit.action:
            record.kinds = 1 << outline.action_numbers[habit.action]
        else:
            record.kinds = ~sum(1 << kind for kind in outline.sheds)
        record.card = numbers[fold(habit.card)] if habit.card else NONE
        record.always = habit.always
    return made
