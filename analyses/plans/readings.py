"""Measuring versions of a game against its targets, for the search behind `suggest`."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from analyses.measures.results import CountResults
from analyses.measures.targets import gauges, read_targets
from analyses.plans.knobs import Knob
from analyses.service.arms import skill_arms
from analyses.service.manifests import manifest_of
from analyses.service.picks import with_random_picks
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.versions import edited
from simulator.errors import InputError
from simulator.storage.manifest import Experiment

Values = dict[str, int]  # for each knob that is moved, by its key
Item = tuple[int, str, str]  # a player count, a target, and a seat or a card
_MARGIN = 0.1  # of a limit: aim this far inside it
_ERRORS_TO_BE_SURE, _MOST_MARGIN = 4, 0.5  # what an edit is made for goes further in, for fresh deals to confirm it


@dataclass(frozen=True)
class Reading:
    """One item of one target. A length is scaled so that 1% of it counts like one win in 100."""

    value: float
    error: float
    least: float
    most: float

    @property
    def excess(self) -> float:
        return max(self.least - self.value, self.value - self.most)

    def strain(self, errors: float = 0) -> float:
        """The excess over bounds that are drawn in a little, or by so many standard errors."""
        room = self.most - self.least if math.isfinite(self.most - self.least) else min(abs(self.least), abs(self.most))
        margin = max(_MARGIN * room / 2, min(errors * self.error, _MOST_MARGIN * room / 2))
        return max(self.excess + margin, 0)


@dataclass
class Readings:
    """One version, at every player count."""

    items: dict[Item, Reading] = field(default_factory=dict)
    unused: set[tuple[int, str]] = field(default_factory=set)  # the cards that are dead or ignored, by player count
    nearly_unused: set[tuple[int, str]] = field(default_factory=set)

    def loss(self, focus: Sequence[Item] | None = None) -> float:
        """How far out of bounds some items are, or all, as a distance in win shares."""
        if focus is None:
            return math.hypot(*(each.strain() for each in self.items.values()))
        return math.hypot(*(each.strain(_ERRORS_TO_BE_SURE) for item, each in self.items.items() if item in focus))


class Meter:
    """Plays each version once for each number of games, all on the deals of the root's seed."""

    def __init__(self, root: Scenario, knobs: Mapping[str, Knob], request: Request, worth: Experiment | None) -> None:
        self._root = root
        self._knobs = knobs
        self._request = request
        self._targets = read_targets(root.loaded.source, list(root.lineups))
        self._worth = worth and with_random_picks([root], worth, partial(request.measure, counted=False))[0].experiment
        self._measured: dict[tuple[Any, ...], Readings | None] = {}

    def read(self, versions: Sequence[Values], games: int) -> list[Readings | None]:
        """None for a version that the game refuses, or in which many games do not finish."""
        keys = [(games, *sorted(values.items())) for values in versions]
        scenarios = {}
        for key, values in zip(keys, versions, strict=True):
            if key not in self._measured:
                self._measured[key] = None
                with suppress(InputError):
                    edits = [self._knobs[name].set_to(values[name]) for name in sorted(values)]
                    scenarios[key] = edited(self._root, edits)
        if scenarios:
            self._measured |= self._measure(scenarios, games)
        return [self._measured[key] for key in keys]

    def _measure(self, scenarios: Mapping[Any, Scenario], games: int) -> dict[Any, Readings]:
        found = {key: Readings() for key in scenarios}
        for players in self._root.players:
            counts = self._play(list(scenarios.values()), players, games, self._worth)
            lone = [arm for scenario in scenarios.values() for _, arm in skill_arms(scenario) if players in arm.players]
            skills = self._play(lone, players, lone[0].games, None) if lone else [None] * len(counts)
            for key, count, skill in zip(scenarios, counts, skills, strict=True):
                if count.mostly_finished and key in found:
                    self._note(found[key], count, skill)
                else:
                    found.pop(key, None)
        return found

    def _play(
        self, scenarios: Sequence[Scenario], players: int, games: int, worth: Experiment | None
    ) -> list[CountResults]:
        deal = scenarios[0].lineups[players].input.games_per_deal
        span = range(max(games // deal, 1) * deal)
        sums = self._request.measure(scenarios, players, span)
        worths: Sequence[Any] = [None] * len(scenarios)
        if worth and players in self._root.with_wins:
            at_random = [scenario.varied(experiment=worth) for scenario in scenarios]
            worths = self._request.measure(at_random, players, span, self._root)
        return [
            CountResults(manifest_of(scenario), players, found, 0, picks)
            for scenario, found, picks in zip(scenarios, sums, worths, strict=True)
        ]

    def _note(self, readings: Readings, count: CountResults, skill: CountResults | None) -> None:
        for gauge in gauges(count, self._targets[count.players], skill):
            for item, value, error in zip(gauge.items, gauge.value, gauge.errors, strict=True):
                if np.isfinite(value):
                    numbers = (float(number / gauge.unit) for number in (value, error, gauge.least, gauge.most))
                    readings.items[count.players, gauge.target, item] = Reading(*numbers)
        ratings = count.ratings
        readings.unused |= {(count.players, name) for name in compress(ratings.names, ratings.unused)}
        readings.nearly_unused |= {(count.players, name) for name in compress(ratings.names, ratings.nearly_unused)}
