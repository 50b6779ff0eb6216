"""Going on with a stored run. Games decide whether that is safe: a sample of every arm is played again."""

import logging
from pathlib import Path

from analyses.service.ongoing import Ongoing
from analyses.service.stored import StoredScenarios, declared_change, why_games_differ
from simulator.errors import InputError
from simulator.execution.runner import Job, Runner
from simulator.execution.tasks import Entry, EntryFailedError
from simulator.storage import disk
from simulator.storage.format_1 import ARMS
from simulator.storage.manifest import PlayerCount
from simulator.storage.placing import NEXT_RUN
from simulator.storage.run_folder import RunFolder, holds_a_run
from simulator.storage.shelves import Shelf, StoredPart
from simulator.storage.totals import Totals

_SAMPLE_GAMES = 200  # or one part, if that is more

_log = logging.getLogger("evenhand.files")


def folder_to_resume(path: Path, games: int | None) -> Path:
    """A whole run that has an unfinished replacement in it stands for that, unless other `games` are asked for."""
    folder = RunFolder.open(path)
    if all(count.digest for count in folder.manifest.counts) and holds_a_run(folder.path / NEXT_RUN):
        replacement = RunFolder.open(folder.path / NEXT_RUN)
        if games in (None, replacement.manifest.games):
            _log.warning("Going on with %s, which replaces the run around it once it is whole.", replacement.path)
            return replacement.path
    return folder.path


class Reopened:
    """A stored run and its arms, as `runs`. Nothing on the disk is changed until `extend`."""

    def __init__(self, path: Path) -> None:
        root = RunFolder.open(path)
        self._folders = [root]
        for entry in root.manifest.arms:
            arm = root.arm(entry)
            if arm is None:
                words = f'the arm "{entry.name}" is gone or was replaced, and this run has no spare copy of it.'
                raise InputError.at(path / ARMS / entry.folder, f"{words} Put it back, or start a new run.")
            self._folders.append(arm)
        scenarios = StoredScenarios()
        self.runs = [Ongoing(scenarios.of(folder), folder.manifest, folder) for folder in self._folders]
        self._shelves = [{n: folder.shelf(n) for n in folder.manifest.players} for folder in self._folders]

    def check_same_games(self, runner: Runner, debug: bool) -> None:
        for run in self.runs:
            if change := declared_change(run.scenario, run.manifest):
                raise self._refusal(f"{change} Start a new run.")
        samples = {
            (number, players): _sample(shelf, self.runs[number].manifest.count(players))
            for number, shelves in enumerate(self._shelves)
            for players, shelf in shelves.items()
        }
        jobs = [
            Job([Entry(number, self.runs[number].scenario.playable(players, debug=debug))], spans)
            for (number, players), (spans, _) in samples.items()
        ]
        digests = dict.fromkeys(samples, 0)
        try:
            for played in runner.play(jobs, counted=False):
                for number, part in played:
                    digests[number, part.players] += int(Totals().plus(part.sums).digest, 16)
        except EntryFailedError as error:
            raise self._differs(error.number) from None
        for (number, players), (_, stored) in samples.items():
            if (digests[number, players] - stored) % 2**64:
                raise self._differs(number)

    def _differs(self, number: int) -> InputError:
        return self._refusal(why_games_differ(self.runs[number].scenario, self.runs[number].manifest))

    def _refusal(self, why: str) -> InputError:
        return InputError.at(
            self._folders[0].path, f"this run cannot go on. {why} `evenhand report` still reads this one."
        )

    def extend(self, games: int) -> None:
        """Every arm grows in proportion. The root is saved last, so that an interruption changes no proportion."""
        before = self._folders[0].manifest.games
        for run, folder, shelves in reversed(list(zip(self.runs, self._folders, self._shelves, strict=True))):
            manifest = run.manifest
            manifest.games = manifest.games * games // before
            for count in manifest.counts:
                shelf = shelves[count.players]
                if shelf.foreign:
                    _log.warning("Parts of another run in %s are removed, and their games played again.", folder.path)
                shelf.sweep_up()
                if not manifest.precision:
                    count.games = manifest.games
                count.digest = None
                halved = [part for part in shelf.parts if _splits_a_deal(part, count, manifest.games)]
                for part in halved:
                    disk.delete(part.sums)
                if halved:
                    shelf = folder.shelf(count.players)
                    shelf.sweep_up()
                run.take_stock(count.players, shelf)
            folder.save_manifest()

    def is_whole(self, games: int) -> bool:
        """Whether there is nothing to play, so that its report stands."""
        return games == self._folders[0].manifest.games and all(
            shelf.totals.games == folder.manifest.count(players).games and folder.manifest.count(players).digest
            for folder, shelves in zip(self._folders, self._shelves, strict=True)
            for players, shelf in shelves.items()
        )


def _splits_a_deal(part: StoredPart, count: PlayerCount, games: int) -> bool:
    """A deal's games must be in one part."""
    return part.span.stop % count.games_per_deal != 0 and part.span.stop < games


def _sample(shelf: Shelf, count: PlayerCount) -> tuple[list[range], int]:
    """Some games to play again, and the digest that they must give."""
    if shelf.muddled and count.digest:
        return [range(count.games)], int(count.digest, 16)
    parts: list[StoredPart] = []
    for part in shelf.parts:
        if sum(len(taken.span) for taken in parts) >= _SAMPLE_GAMES:
            break
        parts.append(part)
    return [part.span for part in parts], sum(int(part.digest, 16) for part in parts)
