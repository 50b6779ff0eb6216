"""`run --watch`: each time a game's files are saved, a quick comparison with how the game was before."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from analyses.requests import Request, Running, set_up
from analyses.setups import Setup
from analyses.simulation import simulate
from analyses.versions import paired_arm, skill_arms, version_of
from simulator.errors import EvenhandError
from simulator.run_folder import RunFolder

_SECONDS_BETWEEN_LOOKS = 0.3


def watch(request: Request, running: Running) -> Iterator[RunFolder | EvenhandError]:
    """Never ends. A slip in a saved file is handed back, and the next save is set against the last good one."""
    command = request.command("run")
    last = set_up(request, command)
    seen = _stamps(last, request)
    with running.pool() as pool:
        folder = simulate(last, skill_arms(last), running, pool)
        running = replace(running, out=folder.path, overwrite=True)
        yield folder
        while True:
            seen = _wait_for_a_save(last, request, seen)
            try:
                saved = set_up(request, command)
                last.study.source.targets = saved.study.source.targets
                after = version_of(last, saved.study.source, seated=saved.terms.seated)
                arms = [paired_arm(last, after, name="this save", role="variant")]
                yield simulate(last, arms + skill_arms(last, arms), running, pool, kind="compare")
                last = after
            except EvenhandError as error:
                yield error


def _wait_for_a_save(setup: Setup, request: Request, seen: Sequence[object]) -> Sequence[object]:
    """A spreadsheet saves in several steps, so wait until the files have stood still."""
    latest = seen
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        before, latest = latest, _stamps(setup, request)
        if latest == before != seen:
            return latest


def _stamps(setup: Setup, request: Request) -> Sequence[object]:
    source, stamps = setup.study.source, list[object]()
    files = [
        file for kind in ("*.py", "*.toml", "strategies/*", "variants/*") for file in Path(source.folder).glob(kind)
    ]
    files += [Path(sheet.file) for sheet in source.sheets.values()]
    for file in sorted(files) + [Path(name) for name in (*request.variants, *request.strategies) if not callable(name)]:
        with suppress(OSError):
            stamps.append((file, file.stat().st_mtime_ns, file.stat().st_size))
    return stamps
