"""Playing setups: into a run folder, on from where one stopped, or only in memory."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from analyses.limits import MAX_GAMES, check_range
from analyses.precision import first_stage, next_stage
from analyses.replay import explain_failure, plays_as_stored
from analyses.requests import Running
from analyses.setups import Arms, Setup
from analyses.sums import Sums
from simulator.errors import InputError, RunError
from simulator.run_folder import RunFolder, locked
from simulator.runner import Entry, Job, Pool


def simulate(root: Setup, arms: Arms, running: Running, pool: Pool, **notes: Any) -> RunFolder:
    """Play a setup and its arms into a new run folder. `notes` are for the manifest."""
    setups = [root, *(setup for _, setup in arms)]
    manifests = [setup.manifest.model_copy(deep=True) for setup in setups]
    for manifest, role in zip(manifests, ["root", *(entry.role for entry, _ in arms)], strict=True):
        manifest.sums_only = running.sums_only or role not in ("root", "variant")
        for count in manifest.counts if manifest.precision else ():
            count.games = first_stage(count)
    needed = sum(
        pool.disk_bytes(setup.arm(players, not manifest.sums_only, running.debug), manifest.games)
        for setup, manifest in zip(setups, manifests, strict=True)
        for players in setup.tables
    )
    _check_disk(needed, running, bool(root.terms.precision))
    with RunFolder.create(running.out, manifests[0].model_copy(update=notes), running.overwrite) as folder:
        for number, ((entry, _), manifest) in enumerate(zip(arms, manifests[1:], strict=True), start=1):
            name = re.sub(r"[^a-z0-9]+", "-", entry.name.lower())[:40].strip("-")
            folder.add_arm(entry.model_copy(update={"folder": f"{number}-{name}".strip("-")}), manifest)
        folder.save_manifest()
        _finish(folder, setups, running, pool)
    return folder


def resume(path: Path, games: int | None, running: Running) -> RunFolder:
    """Play whatever a run lacks: games that it never reached, damaged parts, and any more that are asked for."""
    check_range("--games", games, 1, MAX_GAMES)
    path = RunFolder.open(path).path
    with locked(path), running.pool() as pool:
        root = RunFolder.open(path)
        if games and games < root.manifest.games:
            raise InputError(f"--games {games}: this run is of {root.manifest.games:,} games, and can only grow.")
        setups = [Setup.stored(root.manifest)]
        setups += [Setup.stored(folder.manifest, setups[0].study) for folder in root.with_arms()[1:]]
        for folder, setup in zip(root.with_arms(), setups, strict=True):
            parts = [(players, part) for players in setup.tables for part in folder.parts(players)[:1]]
            first = parts if folder is root else []
            if setup.code != folder.manifest.code or not all(plays_as_stored(setup, *p, pool.progress) for p in first):
                raise InputError(
                    f"--resume {path}: the code of the rules or the bots has changed since this run, so more games "
                    "would not match it. Put the code back, or start a new run. `evenhand report` still reads this one."
                )
        _extend(root, games or root.manifest.games)
        _finish(root, setups, running, pool)
    return root


def measure(
    setups: Sequence[Setup], players: int, span: range, pool: Pool, baseline: Setup | None = None
) -> list[Sums]:
    """Play some games of each setup, set against any `baseline`, and keep only their sums."""

    def entry(setup: Setup, sums: Sums) -> Entry:
        return Entry(setup.arm(players), lambda part: sums.add(part.sums), partial(explain_failure, setup, None))

    found = [Sums() for _ in setups]
    pool.play([Job(list(map(entry, setups, found)), [span], entry(baseline, Sums()) if baseline else None)])
    return found


def _extend(root: RunFolder, games: int) -> None:
    """Every arm grows in proportion. The root is saved last, so that an interruption changes no proportion."""
    before = root.manifest.games
    for folder in reversed(root.with_arms()):
        folder.manifest.games = folder.manifest.games * games // before
        for count in folder.manifest.counts:
            if not folder.manifest.precision:
                count.games = folder.manifest.games
            for part in folder.parts(count.players):  # a deal's games must be in one part
                if part.span.stop % count.games_per_deal and part.span.stop < folder.manifest.games:
                    part.delete()
            folder.sweep_up(count.players)
            count.digest = None
        folder.save_manifest()


def _finish(root: RunFolder, setups: Sequence[Setup], running: Running, pool: Pool) -> None:
    with _with_hint(root.path):
        while True:
            pool.play(list(_jobs(root, setups, running.debug)))
            if not _grow(root):
                break
        for folder in reversed(root.with_arms()):
            for count in folder.manifest.counts:
                count.digest = Sums.of(folder, count.players).digest
            folder.save_manifest()


def _jobs(root: RunFolder, setups: Sequence[Setup], debug: bool) -> Iterator[Job]:
    """Paired arms that lack the same games share the baseline's."""
    for players in root.manifest.players:
        entries, lacking = {}, defaultdict(list)
        paired = [any(arm.paired for arm in root.manifest.arms), *(arm.paired for arm in root.manifest.arms)]
        for folder, setup, pairs in zip(root.with_arms(), setups, paired, strict=True):
            if players in setup.tables:
                arm = setup.arm(players, not folder.manifest.sums_only, debug)
                entries[folder] = Entry(arm, folder.save_part, partial(explain_failure, setup, folder.path))
                if pairs:
                    lacking[tuple(folder.gaps(players))].append(entries[folder])
                else:
                    yield Job([entries[folder]], folder.gaps(players))
        yield from (Job(alike, gaps, entries[root]) for gaps, alike in lacking.items())


def _grow(root: RunFolder) -> bool:
    """Plan the next stage for each player count that is not yet precise enough."""
    sizes = {players: next_stage(root, players) for players in root.manifest.players} if root.manifest.precision else {}
    grown = False
    for folder in reversed(root.with_arms()):
        for count in folder.manifest.counts if folder.manifest.precision else ():
            grown |= count.games != sizes[count.players]
            count.games = sizes[count.players]
        if grown:
            folder.save_manifest()
    return grown


def _check_disk(needed: int, running: Running, at_most: bool) -> None:
    place = next(folder for folder in (running.out or Path("runs")).resolve().parents if folder.exists())
    free, size = (
        shutil.disk_usage(place).free,
        f"{needed / 1e9:.1f} GB" if needed > 1e9 else f"{max(needed / 1e6, 0.1):.1f} MB",
    )
    if needed > free and not at_most:
        fix = "Make room, play fewer games, or add --sums-only, which keeps all that the report needs."
        raise InputError(f"This run needs about {size} of disk, and {place} has {free / 1e6:,.0f} MB free. {fix}")
    hint = " --sums-only would keep just what the report needs." * (needed > 1e8 and not running.sums_only)
    running.progress.note(f"This run will take {'up to' if at_most else 'about'} {size} of disk.{hint}")


@contextmanager
def _with_hint(path: Path) -> Iterator[None]:
    hint = f'Finished games are kept. To go on: evenhand run --resume "{path}"'
    try:
        yield
    except KeyboardInterrupt as error:
        error.add_note(hint)
        raise
    except RunError as error:
        if "evenhand replay" not in str(error):  # a game that failed would only fail again
            error.add_note(hint)
        raise
