"""`tournament`: each strategy alone among each other, on the same deals, and a ladder of rising skill."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from analyses.service.arms import Arm, Plan, games_at_cost, target_arms
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec
from simulator.engine.seating import whole_deals
from simulator.errors import InputError, Option
from simulator.loading.keys import as_text
from simulator.storage.manifest import ArmEntry, Strategy
from strategies.search import MAX_SIMULATIONS, QUICK_SEARCH

_MOST_STRATEGIES = 24


def plan_tournament(spec: RunSpec, ladder: Sequence[int]) -> Plan:
    """The run's own games are the ladder's first rung, a heuristic bot among random ones."""
    if strays := [budget for budget in ladder if not 1 <= budget <= MAX_SIMULATIONS]:
        words = f"a budget is from 1 to {MAX_SIMULATIONS:,} simulations, as in 30,200."
        raise InputError.at(Option("ladder", strays[0]), words)
    asked = spec.asked(ladder=as_text(ladder) or "none")
    usual = Scenario.of(replace(spec, strategies=["heuristic"], fixed_seats=False), asked)
    if not usual.with_rivals:
        words = "nobody has a rival in these games, so bots cannot play each other. Try `run` with each "
        raise InputError.at("tournament", words, Option("strategies"), ".")
    reader = usual.loaded.reader()
    root = usual.varied(players=usual.with_rivals, seated=reader.read_all(["heuristic", "random"]))
    names = spec.strategies or list(dict.fromkeys(["random", "heuristic", *reader.styles()]))
    entrants = list({bot.name: bot for bot in reader.read_all(names)}.values())
    if len(entrants) == 1 and not spec.strategies:  # the game has no bot but random
        entrants.append(reader.read(QUICK_SEARCH))
    if not 2 <= len(entrants) <= _MOST_STRATEGIES:
        words = f"a tournament takes 2 to {_MOST_STRATEGIES} strategies. Name none for the game's own."
        raise InputError.at(Option("strategies"), words)
    rungs = [reader.read(f"search:{budget}") for budget in sorted(set(ladder))]
    arms = []
    for players in root.players:
        pairs = itertools.combinations(entrants, 2) if players == 2 else itertools.permutations(entrants, 2)
        arms += [_match(root, players, pair, "match") for pair in pairs]
        arms += [_match(root, players, (rung, root.seated[0]), "field") for rung in rungs]
    details = {"entrants": [bot.model_dump(include={"name", "description"}) for bot in entrants]}
    return Plan("tournament", root, arms + target_arms(root), details)


def _match(root: Scenario, players: int, pair: Sequence[Strategy], role: Literal["match", "field"]) -> Arm:
    games = whole_deals(games_at_cost(root.games, pair, players), players * root.loaded.outline.legs)
    entry = ArmEntry(name=f"{pair[0].name} among {pair[1].name}", role=role)
    return Arm(entry, root.varied(players=[players], seated=pair, games=games))
