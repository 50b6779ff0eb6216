"""Adding the games that show what a text game's choices are worth, in each of which one seat has a simple habit."""

from collections.abc import Iterator
from dataclasses import replace

from analyses.service.arms import Arm, Plan
from simulator.engine.pairing import CHOICES
from simulator.engine.quirks import MAX_OPTIONS, MAX_QUIRKS
from simulator.engine.seating import whole_deals
from simulator.language.decisions import Decision, decisions_of, main_number, offers_a_number
from simulator.language.game import TextGame
from simulator.language.translation.tables import STOP
from simulator.storage.manifest import ArmEntry, Experiment, QuirkEntry
from strategies.kinds import is_random

_GAMES_A_QUIRK = 4_000  # which settles most to within 2 wins in 100


def with_choices_arm(plan: Plan) -> Plan:
    """Only where one bot with some skill fills the table, as it is that bot's choices that are tested."""
    root = plan.root
    game = root.loaded.game
    if not (plan.choices and isinstance(game, TextGame) and game.program and root.with_wins):
        return plan
    tables = game.program.tables
    column = main_number(tables)
    decisions = [each for each in decisions_of(tables) if len(each.options) <= MAX_OPTIONS]
    every = [quirk for each in decisions for quirk in _quirks_for(each, column.name if column else "")]
    if not every or len(root.strategies) > 1 or is_random(root.strategies[0]):
        return plan
    most_telling = sorted(every, key=lambda quirk: (quirk.way != "at random", quirk.way != "never"))[:MAX_QUIRKS]
    kept = [quirk for quirk in every if quirk in most_telling]
    games = min(root.games_beside, whole_deals(_GAMES_A_QUIRK * len(kept), root.loaded.outline.legs))
    experiment = Experiment(kind="choices", quirks=kept)
    scenario = root.varied(players=root.with_wins, games=games, precision=None, experiment=experiment)
    arm = Arm(ArmEntry(name=CHOICES, role="choices", paired=True), scenario)
    return replace(plan, arms=[*plan.arms, arm], choices=False)


def _quirks_for(decision: Decision, column: str) -> Iterator[QuirkEntry]:
    """With two options, never taking one is always taking the other, so only one of those is tried."""
    choice = QuirkEntry(choice=decision.name, line=decision.line, way="at random")
    yield choice
    for option, sites in decision.options.items():
        if option == STOP:
            continue
        ways = ["always"] if len(decision.options) > 1 else []
        if len(decision.options) > 2 or STOP in decision.options:
            ways.append("never")
        if not decision.is_of_how_many:
            yield from (choice.model_copy(update={"way": way, "option": option}) for way in ways)
        by = "number" if all(map(offers_a_number, sites)) else column if all(site.has_cards for site in sites) else ""
        for way in ("highest", "lowest") if by else ():
            yield choice.model_copy(update={"way": way, "option": option, "by": by})
