"""`--robust`: the same game at a table full of each other bot."""

import itertools
from collections.abc import Sequence

from analyses.service.arms import Arm, games_at_cost
from analyses.service.scenarios import Scenario
from analyses.service.versions import seated_in
from simulator.engine.seating import whole_deals
from simulator.storage.manifest import ArmEntry
from strategies.search import QUICK_SEARCH, SEARCH


def field_arms(root: Scenario) -> list[Arm]:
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


def with_versions_for_each_bot(root: Scenario, arms: Sequence[Arm]) -> list[Arm]:
    """A comparison's arms, then a table of each bot, and then each variant at each of those, paired with it."""
    fields = field_arms(root)
    made = [*arms, *fields]
    for number, (field, table) in enumerate(fields, start=len(arms) + 1):
        for entry, version in (arm for arm in arms if arm.entry.role == "variant"):
            seated = seated_in(version.loaded, table)
            scenario = version.varied(players=table.players, seated=seated, games=table.games, precision=None)
            changes = {"name": f"{entry.name}, with {field.name}", "role": "field", "description": ""}
            details = {"baseline": number, "variant": entry.name, "bot": field.name}
            made.append(Arm(entry.model_copy(update=changes | {"details": details}), scenario))
    return made
