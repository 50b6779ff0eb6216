"""`compare`: the game as it stands against each variant."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from analyses.plans.tune import retuned
from analyses.service.arms import Plan, paired_arm, skill_arms
from analyses.service.loaded_game import LoadedGame
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from analyses.service.versions import edited, version_of
from simulator.errors import InputError, Option, Problems
from simulator.interface.source import is_rules_file
from simulator.loading.documents import named_documents
from simulator.loading.folders import GAME_FILE, shipped_games
from simulator.loading.keys import TARGETS
from simulator.names import fold
from simulator.paths import is_file, is_folder


class _Version(NamedTuple):
    description: str
    scenario: Scenario


def plan_compare(spec: RunSpec, request: Request, retune: bool = False) -> Plan:
    """The edits together are one more variant, apart from any to the targets, which hold for all."""
    targets = [edit for edit in spec.edits if edit.key.table == TARGETS]
    edits = [edit for edit in spec.edits if edit.key.table != TARGETS]
    root = Scenario.of(replace(spec, variants=(), edits=targets), spec.asked(retune=retune))
    if not spec.variants and not edits:
        known = ", ".join(named_documents(root.loaded.source, "variants"))
        hint = f" This game's variants are: {known}." if known else ""
        add = (Option("variants", "NAME"), " or ", Option("edits", "KEY=VALUE"))
        raise InputError.at("compare", "there is nothing to compare with. Add ", *add, f".{hint}")
    problems = Problems()
    versions: dict[str, _Version] = {}
    for variant in spec.variants:
        with problems.gather():
            name, version = _variant(root, variant)
            versions[f"{name} ({len(versions) + 1})" if name in versions else name] = version
    if edits:
        with problems.gather():
            versions[str(edits[0]) if len(edits) == 1 else f"{len(edits)} edits"] = _Version("", edited(root, edits))
    problems.check()
    if retune:
        root = retuned(root, request)
        versions = {name: _Version(text, retuned(scenario, request)) for name, (text, scenario) in versions.items()}
    arms = [
        paired_arm(root, scenario, name=name, role="variant", description=description)
        for name, (description, scenario) in versions.items()
    ]
    return Plan("compare", root, arms + skill_arms(root, arms), {"retuned": retune})


def _variant(root: Scenario, variant: str | Path) -> tuple[str, _Version]:
    """One of the game's variants, a file of changes, or a whole game folder."""
    own = isinstance(variant, str) and fold(variant) in named_documents(root.loaded.source, "variants")
    is_game = is_folder(variant) or Path(variant).name == GAME_FILE or is_rules_file(Path(variant).name)
    if not own and (is_game or (fold(str(variant)) in shipped_games() and not is_file(variant))):
        other, _ = LoadedGame.open(variant)
        version = _Version(f"The game in {variant}.", version_of(root, other.source, other))
        return Path(other.source.folder).name, version
    scenario = edited(root, (), [variant])
    return scenario.variants[-1].name, _Version(scenario.variants[-1].description, scenario)
