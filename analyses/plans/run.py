"""`run`: the game as it stands, with any experiments and other bots beside it."""

import itertools
from collections.abc import Sequence

from analyses.plans.experiments import experiment_arms
from analyses.service.arms import Arm, Plan, games_at_cost, skill_arms
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec
from simulator.engine.seating import whole_deals
from simulator.storage.manifest import ArmEntry
from strategies.search import QUICK_SEARCH, SEARCH


def plan_run(
    spec: RunSpec,
    experiments: Sequence[str] = (),
    cards: Sequence[str] = (),
    actions: Sequence[str] = (),
    robust: bool = False,
) -> Plan:
    root = Scenario.of(spec, spec.asked(experiments=experiments, cards=cards, actions=actions, robust=robust))
    arms = experiment_arms(root, experiments, cards, actions) + skill_arms(root)
    if robust:
        arms += _field_arms(root)
    return Plan("run", root, arms)


def _field_arms(root: Scenario) -> list[Arm]:
    """A table full of each bot. Random, heuristic and search are the levels of skill."""
    reader = root.loaded.reader()
    levels = reader.read_all(["random", "heuristic", QUICK_SEARCH])
    if search := SEARCH.of(levels[1]):  # the game has no heuristic of its own
        levels[2] = reader.read(f"search:{search.simulations * 4}")
    styles = [reader.read(name) for name in reader.styles()]
    bots = {bot.name: bot for bot in [*levels, *styles]}
    arms = []
    for players, bot in itertools.product(root.players, bots.values()):
        games = whole_deals(games_at_cost(root.games_beside, [bot], players), root.loaded.outline.legs)
        entry = ArmEntry(name=bot.name, role="field", details={"level": levels.index(bot) if bot in levels else None})
        arms.append(Arm(entry, root.varied(players=[players], seated=[bot], games=games, precision=None)))
    return arms
