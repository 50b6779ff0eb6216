"""Adding the games in which a pick is made for a seat: at random for worth, or of one card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from analyses.measures.sums import Sums
from analyses.service.arms import Arm, Plan
from analyses.service.narrator import Narrator
from analyses.service.scenarios import Scenario
from simulator.engine.pairing import WORTH
from simulator.kit import Action, World
from simulator.language import layout
from simulator.language.game import TextGame
from simulator.storage.manifest import ArmEntry, Experiment, Strategy

Measure = Callable[[Sequence[Scenario], int, range], list[Sums]]
_RANDOM = Strategy(name="random", mistakes=1)
_RATED_ROLES = ("variant", "point", "field")
_GAMES_WATCHED = 3
_PILOT_GAMES = 60
_PILOT_SEED = 1_000_033  # so that the seed of a run does not change what its worth means


def picking_kinds(scenario: Scenario, only_gains: bool) -> list[int] | None:
    """The kinds of action that pick a card, or `None` if nothing does. A text game knows its own, and needs no list.

    For rules in Python, they are those that are seen to call `chosen` for their own card in a few random games.
    """
    game = scenario.loaded.game
    if isinstance(game, TextGame):
        assert game.program
        tables = game.program.tables
        if not tables.script.deck.rated:  # it has only dice
            return None
        return [] if layout.picks_are_gains(tables) or (not only_gains and "play" in tables.verbs) else None
    players = scenario.players[-1]
    cards = scenario.lineups[players].components.cards
    counted = {number for number, card in enumerate(cards) if not (only_gains and card.group.played)}
    rules = scenario.loaded.rules
    kinds: set[int] = set()

    def apply(state: Any, content: Any, world: World, seat: int, action: Action) -> None:
        kind, card = int(action.kind), int(action.card)
        before = world.picks[card].chosen if card in counted else 0
        rules.apply(state, content, world, seat, action)
        if card in counted and world.picks[card].chosen > before and kind not in scenario.loaded.outline.sheds:
            kinds.add(min(kind, 62))

    if counted:
        at_random = scenario.varied(players=[players], seated=[_RANDOM], experiment=None, seed=_PILOT_SEED)
        for number in range(1, _GAMES_WATCHED + 1):
            Narrator(at_random, players, number, rules=replace(rules, apply=apply)).failure()
    return sorted(kinds) or None


def worth_experiment(root: Scenario, asked: bool | None) -> Experiment | None:
    """Unless it is `asked` for or refused, worth is measured in a text game in which cards are gained by choice."""
    if asked is False or (asked is None and not (root.loaded.source.is_text and root.with_wins)):
        return None
    kinds = picking_kinds(root, only_gains=True) if root.with_wins else None
    has_hauls = bool(root.with_wins) and root.loaded.rules.list_hauls is not None
    if kinds is not None or has_hauls:
        return Experiment(kind="worth", kinds=kinds or [], of_cards=kinds is not None, of_hauls=has_hauls)
    if asked:
        root.loaded.design.notes.append(_why_not(root))
    return None


def _why_not(root: Scenario) -> str:
    if not root.with_wins:
        return "Worth is not measured, as it is in wins, and one player who plays for a score has none."
    words = "Worth is not measured, as nobody buys, drafts or picks a card in this game."
    if root.loaded.source.code.endswith(".py"):
        words += " If they do, have that move name its card, and have the rules call `offered` and `chosen`."
    return words


def with_random_picks(versions: Sequence[Scenario], experiment: Experiment, measure: Measure) -> list[Scenario]:
    """Each version, with a pick that may fall on any of as many choices as a seat has in an average game.

    That is the same for all of them, and at every player count, so that like is set against like.
    """
    reach = 1
    for players in dict.fromkeys(players for version in versions for players in version.with_wins):
        there = [version for version in versions if players in version.with_wins]
        pilots = [each.varied(players=[players], seed=_PILOT_SEED, experiment=experiment) for each in there]
        for sums in measure(pilots, players, range(_PILOT_GAMES)):
            reach = max(reach, round(sums.ratios("worth_choices").mean[0]))
    experiment = experiment.model_copy(update={"reach": reach})
    return [version.varied(players=version.with_wins, experiment=experiment) for version in versions]


def with_worth_arms(plan: Plan, measure: Measure) -> Plan:
    """One more arm for the root and for each other version or table of bots. The bots must be taught already."""
    if not plan.worth:
        return plan
    numbers = [0, *(number for number, arm in enumerate(plan.arms, start=1) if arm.entry.role in _RATED_ROLES)]
    named = [Arm(ArmEntry(name="", role="variant", paired=True), plan.root), *plan.arms]
    numbers = [number for number in numbers if named[number].scenario.with_wins]
    arms = list(plan.arms)
    scenarios = with_random_picks([named[number].scenario for number in numbers], plan.worth, measure)
    for number, scenario in zip(numbers, scenarios, strict=True):
        of = named[number].entry
        details = {"of": number, "baseline": of.baseline or 0}
        entry = ArmEntry(name=f"{WORTH} {of.name}".strip(), role="worth", paired=of.paired, details=details)
        arms.append(Arm(entry, scenario))
    return replace(plan, arms=arms, worth=None)
