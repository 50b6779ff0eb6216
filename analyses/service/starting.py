"""Beginning a run: its manifests, room on the disk, and its folder."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from analyses.service.arms import Plan
from analyses.service.manifests import identity_of, manifest_of
from analyses.service.ongoing import Ongoing
from analyses.service.precision import first_stage
from analyses.service.specs import Execution
from simulator.errors import InputError, Option
from simulator.execution.runner import Runner
from simulator.loading.code import hash_files
from simulator.paths import exists
from simulator.storage.format_1 import ARMS
from simulator.storage.run_folder import RunFolder

_LONGEST_ARM_NAME = 40


def begin(plan: Plan, sums_only: bool) -> list[Ongoing]:
    """The root and then each arm, with no games yet."""
    root = Ongoing(plan.root, manifest_of(plan.root))
    root.manifest.kind = plan.kind
    root.manifest.details = dict(plan.details)
    root.manifest.sums_only = sums_only
    root.manifest.identity = identity_of(plan.root, root.manifest, None)
    runs = [root]
    for number, (entry, scenario) in enumerate(plan.arms, start=1):
        name = re.sub(r"[^a-z0-9]+", "-", entry.name.lower())[:_LONGEST_ARM_NAME].strip("-")
        root.manifest.arms.append(entry.model_copy(update={"folder": f"{number}-{name}".strip("-")}))
        manifest = manifest_of(scenario)
        manifest.sums_only = sums_only or entry.role != "variant"
        baseline = None if entry.baseline is None else runs[entry.baseline].manifest.identity
        manifest.identity = identity_of(scenario, manifest, baseline)
        runs.append(Ongoing(scenario, manifest))
    for run in runs:
        run.manifest.verb = plan.verb or plan.kind
        if run.manifest.precision:
            for count in run.manifest.counts:
                count.games = first_stage(count)
    return runs


def give_folders(runs: Sequence[Ongoing], path: Path) -> None:
    code = {}
    for run in runs:
        for origin, files in run.scenario.own_files.items():
            run.manifest.kept_code[origin] = hash_files(files)
            code[hash_files(files)] = files
    root, *arms = runs
    root.folder = RunFolder.create(path, root.manifest, [arm.manifest for arm in arms], code)
    for entry, arm in zip(root.manifest.arms, arms, strict=True):
        arm.folder = RunFolder(path / ARMS / entry.folder, arm.manifest)


def check_disk(runs: Sequence[Ongoing], runner: Runner, execution: Execution) -> None:
    needed = sum(
        runner.disk_bytes(
            run.scenario.playable(players, not run.manifest.sums_only, execution.debug), run.manifest.games
        )
        for run in runs
        for players in run.manifest.players
    )
    at_most = bool(runs[0].manifest.precision)
    place = next(folder for folder in (execution.out or Path("runs")).absolute().parents if exists(folder))
    free = shutil.disk_usage(place).free
    size = f"{needed / 1e9:.1f} GB" if needed > 1e9 else f"{max(needed / 1e6, 0.1):.1f} MB"
    if needed > free and not at_most:
        words = f"This run needs about {size} of disk, and {place} has {free / 1e6:,.0f} MB free. "
        fix = (
            "Make room, play fewer games, or add ",
            Option("sums_only", True),
            ", which keeps all that the report needs.",
        )
        raise InputError.at("", words, *fix)
    note = f"This run will take {'up to' if at_most else 'about'} {size} of disk."
    if needed > 1e8 and not execution.sums_only:
        note += " --sums-only would keep just what the report needs."
    execution.progress.note(note)
