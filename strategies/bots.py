"""Handing strategies to the simulator: as a kernel, and as the records that it reads."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from simulator.compiler.units import Unit
from simulator.engine.habits import MoveFilters
from simulator.engine.kernel import Kernel
from simulator.engine.links import from_outside, with_views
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
from strategies.kinds import KINDS, picks_at_random
from strategies.learned import LEARNED, LOOKING_AHEAD
from strategies.weighing import Features

Cast = tuple[tuple[str, Hashable], ...]  # the name and shape of each kind of bot that is seated


def cast_of(strategies: Sequence[Strategy]) -> Cast:
    """What about some strategies shapes their kernel. Everything else about them is data."""
    shapes = {kind.name: kind.shape(strategies) for kind in KINDS}
    return tuple((name, shape) for name, shape in shapes.items() if shape)


def load_cast(cast: Cast, code: Code) -> dict[str, Any]:
    """What each kind in a cast needs, by its name."""
    shapes = dict(cast)
    return {kind.name: kind.load(shapes[kind.name], code) for kind in KINDS if kind.name in shapes}


def make_kernel(
    rules: Rules, features: Features, needs: Mapping[str, Any], debugging: tuple[Record, Record] | None = None
) -> Kernel:
    """For `debugging`, give the content and the bots' record of a game that it is to play."""
    seated = [kind for kind in KINDS if kind.name in needs]
    foresees = needs.get(LEARNED.name) == LOOKING_AHEAD
    rules = with_views(rules, any(kind.looks for kind in seated), any(kind.glances for kind in seated), foresees)
    workshop = Workshop(from_outside(rules), features)
    choose: Any = None
    units = []
    for kind in seated:
        workshop.offered = []
        choose = workshop.link_to(kind.wrap(choose, needs[kind.name], workshop), kind)
        units.append(Unit(choose, *workshop.offered))
    if debugging:
        return DebuggingKernel(rules, choose, workshop.asked, type(debugging[0]), type(debugging[1]))
    return PausingKernel(rules, choose, units, workshop.asked) if workshop.asked else Kernel(rules, choose, units)


def make_bots(
    strategies: Sequence[Strategy],
    rules: Rules,
    features: Features,
    components: Components,
    players: int,
    contest: Contest,
) -> Any:
    """The record that `choose` reads.

    A kind's fields lie in the same place whoever else is seated, so that it is compiled once. Only bulky kinds that
    come after all the seated ones are left out.
    """
    at_random = sum(1 << number for number, strategy in enumerate(strategies) if picks_at_random(strategy))
    fields: dict[str, tuple[Any, Any]] = {"players": (int, players), "contest": (Contest, contest)}
    fields |= {"leg": (int, None), "game": (Long, None), "deal": (Long, None), "at_random": (Long, at_random)}
    seated = [kind for kind in KINDS if kind.shape(strategies)]
    laid_out = sorted(KINDS, key=lambda kind: kind.is_bulky)
    while laid_out[-1].is_bulky and laid_out[-1] not in seated:
        laid_out.pop()
    for kind in laid_out:
        fields |= kind.fields(strategies, features, components)
        fields[kind.bots.upto] = (bool, None)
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
