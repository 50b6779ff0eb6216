"""A plan: the games that one command plays. Beside its own it has arms: other versions, experiments or matches."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from analyses.measures.targets import read_targets
from analyses.service.scenarios import Scenario
from analyses.service.versions import differences
from simulator.storage.manifest import ArmEntry, Experiment, Strategy
from strategies.kinds import cost_of

_SKILL_GAMES = range(400, 20_000)
_FEWEST_GAMES = 60


class Arm(NamedTuple):
    entry: ArmEntry
    scenario: Scenario


@dataclass(frozen=True)
class Plan:
    kind: Literal["run", "compare", "sweep", "tournament", "tune", "suggest", "learn"]
    root: Scenario
    arms: Sequence[Arm] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # for the manifest
    verb: str = ""  # the command that made it, if that is not its kind
    worth: Experiment | None = None  # if it is to be measured, which adds arms once the bots are ready
    choices: bool = False  # whether to measure what a text game's choices are worth, which adds one then too


def identical_counts(root: Scenario, scenario: Scenario) -> list[int]:
    if scenario.loaded.code_hash != root.loaded.code_hash:
        return []
    return [n for n, lineup in scenario.lineups.items() if lineup.input.plays_like(root.lineups[n].input)]


def paired_arm(root: Scenario, scenario: Scenario, **entry: Any) -> Arm:
    identical = identical_counts(root, scenario)
    edits = list(differences(root.loaded, scenario.loaded))
    return Arm(ArmEntry(paired=True, edits=edits, identical=identical, **entry), scenario)


def target_arms(root: Scenario) -> list[Arm]:
    """For a run whose own games are a match of different bots: the games by which to judge any targets."""
    if not any(read_targets(root.loaded.source, root.players).values()):
        return []
    usual = root.varied(seated=root.loaded.reader().read_all([]))
    arms = [Arm(ArmEntry(name=f"With {usual.seated[0].name} bots", role="variant"), usual)]
    return arms + skill_arms(root, arms)[1:]


def skill_arms(root: Scenario, versions: Sequence[Arm] = ()) -> list[Arm]:
    """For a `skill` target: a lone heuristic bot among random ones, in the root and then in each other version."""
    targets = read_targets(root.loaded.source, root.players)
    counts = [players for players in root.with_rivals if targets[players].skill is not None]
    if not counts:
        return []
    games = min(max(root.games_beside // 10, _SKILL_GAMES.start), _SKILL_GAMES.stop)
    arms = []
    for name, scenario in [("", root), *((entry.name, scenario) for entry, scenario in versions)]:
        seated = scenario.loaded.reader().read_all(["heuristic", "random"])
        lone = scenario.varied(players=counts, games=games, seated=seated, fixed_seats=False, precision=None)
        arms.append(Arm(ArmEntry(name=f"skill {name}".strip(), role="skill", details={"of": name}), lone))
    return arms


def games_at_cost(games: int, strategies: Sequence[Strategy], players: int) -> int:
    """Fewer games for slower bots.

    The error of an average is least for its cost when games go by the root of the cost, and a cap keeps the slowest
    bots to twenty times a quick one's time.
    """
    seated = [*strategies, *[strategies[-1]] * (players - len(strategies))]
    cost = 1 + sum(map(cost_of, seated))
    return max(round(games * min(math.pow(cost, -0.5), 20 / cost)), min(games, _FEWEST_GAMES))
