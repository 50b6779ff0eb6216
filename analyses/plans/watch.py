"""`run --watch`: each time a game's files are saved, a quick comparison with how the game was before."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import watchfiles

from analyses.measures.results import Results
from analyses.service.arms import Plan, paired_arm, skill_arms
from analyses.service.scenarios import Scenario
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec
from analyses.service.versions import version_of
from simulator.errors import EvenhandError
from simulator.loading.files import read_toml, typed_path
from simulator.loading.folders import GAME_FILE
from simulator.paths import is_file
from simulator.storage.manifest import Strategy
from strategies.learned import LEARNED

_READABLE = (".py", ".toml", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".rules", ".bot", ".txt")
QUIET_MS = 300  # a spreadsheet saves in several steps, so wait until the files have stood still


def watch(spec: RunSpec, service: Service, execution: Execution) -> Iterator[Results | EvenhandError]:
    """Never ends. A slip in a saved file is handed back, and the next save is set against the last good one."""
    last = Scenario.of(spec)
    with closing(_Saves()) as saves:
        saves.follow(_files_of(last, spec))
        last = _with_fixed_bots(service.request(execution).teacher.scenario(last))
        results = finished(service.request(execution).play(Plan("run", last, skill_arms(last))))
        execution = replace(execution, out=results.path, overwrite=True)
        yield results
        failed = False
        while True:
            saves.wait(for_any_file=failed)
            try:
                saved = Scenario.of(spec)
                saves.follow(_files_of(saved, spec))
                last.loaded.source.targets = saved.loaded.source.targets
                after = version_of(last, saved.loaded.source, saved.loaded, seated=_keeping(saved, last))
                arms = [paired_arm(last, after, name="this save", role="variant")]
                plan = Plan("compare", last, arms + skill_arms(last, arms), verb="run")
                yield finished(service.request(execution).play(plan))
                last = after
                failed = False
            except EvenhandError as error:
                failed = True
                yield error


def _with_fixed_bots(scenario: Scenario) -> Scenario:
    """A learned bot does not adapt to each save, which would take too long."""
    fixed = []
    for bot in scenario.seated:
        settings = LEARNED.of(bot)
        fixed.append(LEARNED.given(bot, settings and settings.model_copy(update={"adapts": False})))
    return scenario.varied(seated=fixed) if fixed != list(scenario.seated) else scenario


def _keeping(saved: Scenario, last: Scenario) -> list[Strategy]:
    """The bots as they have been saved, but for those that have learned already."""
    pairs = zip(saved.seated, last.seated, strict=True)
    return [LEARNED.given(new, LEARNED.of(old)) if LEARNED.of(new) and LEARNED.of(old) else new for new, old in pairs]


def _files_of(scenario: Scenario, spec: RunSpec) -> set[Path]:
    source = scenario.loaded.source
    files = [Path(source.file), *(Path(sheet.file) for sheet in source.sheets.values())]
    files += [Path(folder, name) for folder, own in scenario.own_files.items() for name in own]
    files += [Path(name) for name in (*spec.variants, *spec.strategies) if not callable(name) and is_file(name)]
    for kind in ("strategies", "variants"):
        files += Path(source.folder, kind).glob("*.toml")
    if source.is_text:
        files.append(typed_path(Path(source.folder), source.code))
        files += Path(source.folder, "strategies").glob("*.bot*")
    if Path(source.file).name == GAME_FILE and (workbook := read_toml(Path(source.file)).get("workbook")):
        files.append(typed_path(Path(source.folder), workbook))
    return {file.resolve() for file in files}


class _Saves:
    """Hears of saves from the moment that it follows some files, even while games are being played."""

    def __init__(self) -> None:
        self._files: set[Path] = set()
        self._changes: Any = None

    def follow(self, files: set[Path]) -> None:
        """Whole folders are watched, since many programs save by putting a new file in the old one's place."""
        folders = {file.parent for file in files}
        if folders != {file.parent for file in self._files}:
            self.close()
            self._changes = watchfiles.watch(
                *folders,
                watch_filter=None,
                step=QUIET_MS,
                rust_timeout=QUIET_MS,
                yield_on_timeout=True,
                recursive=False,
            )
            next(self._changes)  # which starts it
        self._files = files

    def wait(self, for_any_file: bool) -> None:
        """After a failed load, the mend may be a file that was never read."""
        for changes in self._changes:
            saved = {Path(path) for _, path in changes}
            if saved & self._files or (for_any_file and any(map(could_be_read, saved))):
                return

    def close(self) -> None:
        if self._changes:
            self._changes.close()


def could_be_read(file: Path) -> bool:
    return file.suffix.lower() in _READABLE and file.name[0] not in "~."
