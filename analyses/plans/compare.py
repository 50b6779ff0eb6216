"""`compare`: the game as it stands against each variant."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from analyses.plans.other_bots import with_versions_for_each_bot
from analyses.plans.tune import retuned
from analyses.service.arms import Plan, paired_arm, skill_arms
from analyses.service.as_played import is_run_folder
from analyses.service.loaded_game import LoadedGame
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from analyses.service.versions import edited, version_of
from simulator.errors import InputError, Option, Problems
from simulator.interface.source import is_rules_file
from simulator.loading.documents import named_documents
from simulator.loading.folders import GAME_FILE, shipped_games
from simulator.loading.keys import TARGETS, Edit
from simulator.names import fold
from simulator.paths import is_file, is_folder
from simulator.storage.run_folder import RunFolder


class _Version(NamedTuple):
    description: str
    scenario: Scenario


class Shared(NamedTuple):
    """What is changed on both sides, before any variant."""

    variants: Sequence[str | Path] = ()
    edits: Sequence[Edit] = ()

    @classmethod
    def of(cls, changes: Sequence[str | Path]) -> "Shared":
        """Each is KEY=VALUE, or else a variant."""
        edits = [change for change in changes if isinstance(change, str) and "=" in change and not is_file(change)]
        parsed = [replace(Edit.parse(edit), origin="both") for edit in edits]
        return cls([change for change in changes if change not in edits], parsed)


def plan_compare(
    spec: RunSpec, request: Request, retune: bool = False, robust: bool = False, both: Sequence[str | Path] = ()
) -> Plan:
    """The edits together are one more variant, apart from any to the targets, which hold for all."""
    shared = Shared.of(both)
    targets = [edit for edit in spec.edits if edit.key.table == TARGETS]
    edits = [edit for edit in spec.edits if edit.key.table != TARGETS]
    asked = spec.asked(retune=retune, robust=robust, both=both)
    root = Scenario.of(replace(spec, variants=shared.variants, edits=[*shared.edits, *targets]), asked)
    if not spec.variants and not edits:
        known = ", ".join(named_documents(root.loaded.source, "variants"))
        hint = f" This game's variants are: {known}." if known else ""
        add = (Option("variants", "NAME"), " or ", Option("edits", "KEY=VALUE"))
        raise InputError.at("compare", "there is nothing to compare with. Add ", *add, f".{hint}")
    problems = Problems()
    versions: dict[str, _Version] = {}
    for variant in spec.variants:
        with problems.gather():
            name, version = _variant(root, variant, shared)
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
    arms += skill_arms(root, arms)
    if robust:
        arms = with_versions_for_each_bot(root, arms)
    return Plan("compare", root, arms, {"retuned": retune}, worth=worth_experiment(root, spec.worth))


def _variant(root: Scenario, variant: str | Path, shared: Shared) -> tuple[str, _Version]:
    """One of the game's variants, a file of changes, or a whole game folder or run folder."""
    own = isinstance(variant, str) and fold(variant) in named_documents(root.loaded.source, "variants")
    was_played = is_run_folder(variant)
    is_game = was_played or is_folder(variant) or Path(variant).name == GAME_FILE or is_rules_file(Path(variant).name)
    if not own and (is_game or (fold(str(variant)) in shipped_games() and not is_file(variant))):
        other, _ = LoadedGame.open(variant, shared.variants, shared.edits)
        version = _Version(f"The game in {variant}.", version_of(root, other.source, other))
        return RunFolder.open(Path(variant)).path.name if was_played else Path(other.source.folder).name, version
    scenario = edited(root, (), [variant])
    return scenario.variants[-1].name, _Version(scenario.variants[-1].description, scenario)
