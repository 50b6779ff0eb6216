"""A run while it is being played: which games it has, what they add up to, and where they are stored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from analyses.measures.results import Results
from analyses.service.lineups import counter_rates
from analyses.service.scenarios import Scenario
from simulator.engine.ratios import Measure
from simulator.execution.runner import Job
from simulator.execution.tasks import Entry, Playable
from simulator.storage.manifest import Manifest
from simulator.storage.parts import Part
from simulator.storage.run_folder import RunFolder
from simulator.storage.shelves import Shelf, save_part
from simulator.storage.totals import Totals


class Ongoing:
    """The root of a run, or one of its arms. Without a `folder`, it is only in memory."""

    def __init__(self, scenario: Scenario, manifest: Manifest, folder: RunFolder | None = None) -> None:
        self.scenario = scenario
        self.manifest = manifest
        self.folder = folder
        self.totals = {players: Totals() for players in manifest.players}
        self._spans: dict[int, list[range]] = {players: [] for players in manifest.players}

    def take_stock(self, players: int, shelf: Shelf) -> None:
        self.totals[players] = shelf.totals
        self._spans[players] = [part.span for part in shelf.parts]

    def add(self, part: Part) -> None:
        if self.folder:
            save_part(self.folder.path, self.manifest, part)
        self.totals[part.players] = self.totals[part.players].plus(part.sums)
        self._spans[part.players].append(part.span)

    def gaps(self, players: int) -> list[range]:
        """The games that are planned and not yet played."""
        spans = sorted(self._spans[players], key=lambda span: span.start)
        starts = [0, *(span.stop for span in spans)]
        stops = [*(span.start for span in spans), self.manifest.count(players).games]
        return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]

    def playable(self, players: int, debug: bool) -> Playable:
        """Its parts name things as its manifest does, even if the rules have renamed or added some since."""
        playable = self.scenario.playable(players, bool(self.folder) and not self.manifest.sums_only, debug)
        counters = list(self.manifest.counters)
        names = playable.input.names | {Measure.COUNTER: counters}
        given = replace(playable.input, names=names, rates=counter_rates(counters, self.manifest.rates))
        return replace(playable, input=given)

    def save_manifest(self) -> None:
        if self.folder:
            self.folder.save_manifest()

    @property
    def path(self) -> Path | None:
        return self.folder.path if self.folder else None


def results_of(runs: Sequence[Ongoing]) -> Results:
    """What a root and its arms hold now. Later games do not alter it."""
    root, *arms = runs
    tolerance = root.manifest.tolerance
    beside = [
        (entry, Results(arm.manifest, dict(arm.totals), tolerance, arm.path))
        for entry, arm in zip(root.manifest.arms, arms, strict=True)
    ]
    return Results(root.manifest, dict(root.totals), tolerance, root.path).with_these_arms(beside)


def jobs_for(runs: Sequence[Ongoing], debug: bool) -> list[Job]:
    """What is left to play, numbered by place in `runs`. Paired arms share their baseline's games where they can."""
    baselines = [None, *(entry.baseline for entry in runs[0].manifest.arms)]
    baselines = [number if number in baselines else own for number, own in enumerate(baselines)]
    jobs = []
    for players in runs[0].manifest.players:
        entries = {at: Entry(at, run.playable(players, debug)) for at, run in enumerate(runs) if players in run.totals}
        gaps: dict[int, dict[int, list[range]]] = defaultdict(dict)
        for number, entry in entries.items():
            if (baseline := baselines[number]) is None:
                jobs.append(Job([entry], runs[number].gaps(players)))
            else:
                gaps[baseline][number] = runs[number].gaps(players)
        for baseline, theirs in gaps.items():
            for numbers, spans in _by_who_lacks_them(theirs).items():
                against = None if numbers == (baseline,) else entries[baseline]
                jobs.append(Job([entries[number] for number in numbers], spans, against))
    return jobs


def _by_who_lacks_them(gaps: Mapping[int, Sequence[range]]) -> dict[tuple[int, ...], list[range]]:
    edges = sorted({edge for spans in gaps.values() for span in spans for edge in (span.start, span.stop)})
    found = defaultdict(list)
    for start, stop in pairwise(edges):
        if lacking := tuple(number for number, spans in gaps.items() if any(start in span for span in spans)):
            found[lacking].append(range(start, stop))
    return found
