"""The search behind `suggest`: one edit at a time, aimed at whatever is furthest from its target.

The knobs that bear on it are each measured at several values, as a curve can be flat for a stretch and then overshoot.
Every version plays the same deals, and none of them is a deal of the run's own seed.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from analyses.measures.results import CountResults
from analyses.measures.statistics import table_wide_z
from analyses.measures.targets import gauges, read_targets
from analyses.plans.knobs import Knob
from analyses.plans.tune import other_seed
from analyses.service.arms import skill_arms
from analyses.service.manifests import manifest_of
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.versions import edited
from simulator.errors import InputError

Values = dict[str, int]  # for each knob that is moved, by its key
Item = tuple[int, str, str]  # a player count, a target, and a seat or a card
_MISSING_WEIGHT = 4  # being out of bounds, against being off centre
_LEAST_SLACK = 0.002
_MARGIN = 0.1  # of a limit: aim this far inside it
_SCREENED = 3
_CURVES_FOR_THE_REST = 3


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

    @property
    def strain(self) -> float:
        """The excess over bounds that are drawn in a little."""
        room = self.most - self.least if math.isfinite(self.most - self.least) else min(abs(self.least), abs(self.most))
        return max(self.excess + _MARGIN * room / 2, 0)


Readings = dict[Item, Reading]


def loss(readings: Readings, focus: Sequence[Item]) -> float:
    """Like a distance, in win shares. The items in focus are also pulled to the middle, if theirs is 0."""
    centred = [
        readings[item].value for item in focus if item in readings and readings[item].least == -readings[item].most
    ]
    return math.sqrt(sum(value**2 for value in centred) + _MISSING_WEIGHT * sum(r.strain**2 for r in readings.values()))


class EditSearch:
    def __init__(self, root: Scenario, knobs: Sequence[Knob], request: Request) -> None:
        self.root = root.varied(seed=other_seed(root.seed, 0))
        self.request = request
        self.knobs = {str(knob.key): knob for knob in knobs}
        self.games = root.games
        self.targets = read_targets(root.loaded.source, list(root.lineups))
        self.cards = {card.name for lineup in root.lineups.values() for card in lineup.components.cards}
        self.edits: Values = {}
        self.curves: list[dict[str, Any]] = []
        self._focus: dict[str, list[Item]] = {}  # what each edit was made for
        self._measured: dict[tuple[Any, ...], Readings | None] = {}

    def run(self, most_edits: int) -> Values:
        stuck: set[tuple[str, str]] = set()
        for _ in range(3 * most_edits + 6):
            faults = [item for item in self._faults() if item[1:] not in stuck]
            if not faults or len(self.edits) == most_edits:
                break
            if not self._mend(faults[0]):
                stuck.add(faults[0][1:])
        if len(self.edits) > 1:
            for key in list(self.edits):
                self._reconsider(key)
        drawn = {curve["item"] for curve in self.curves}
        rest = {item[2]: item for item in reversed(self._faults()) if item[2] not in drawn and self._own_knobs(item)}
        for item in list(rest.values())[::-1][:_CURVES_FOR_THE_REST]:
            self._follow(self._own_knobs(item)[0], item)
        return self.edits

    def _reconsider(self, key: str) -> None:
        """Try an edit's neighbouring values, and undoing it, now that the others are made."""
        values = self._values(key)
        at = values.index(self.edits[key])
        nearby = {self.knobs[key].now, *values[max(at - 1, 0) : at + 2]}
        self._make(key, self._pick(key, nearby, self._focus[key])[0])

    def _faults(self) -> list[Item]:
        """What is out of bounds by more than chance would explain, the worst first."""
        now = self._read([self.edits], self.games)[0] or {}
        return sorted((item for item, r in now.items() if r.excess > r.error / 2), key=lambda item: -now[item].excess)

    def _mend(self, fault: Item) -> bool:
        keys = self._own_knobs(fault) or self._other_knobs(fault)
        found = [(key, *self._follow(key, fault)) for key in keys]
        key, value, gain = max(found, key=lambda entry: entry[2], default=("", 0, 0))
        if gain > 0:
            self._focus[key] = self._focus_on(fault)
            self._make(key, value)
        return gain > 0

    def _make(self, key: str, value: int) -> None:
        self.edits = self._with(key, value)

    def _with(self, key: str, value: int) -> Values:
        return {name: now for name, now in (self.edits | {key: value}).items() if now != self.knobs[name].now}

    def _values(self, key: str) -> list[int]:
        return sorted({self.knobs[key].now, *map(int, self.knobs[key].values)})

    def _own_knobs(self, item: Item) -> list[str]:
        return [key for key, knob in self.knobs.items() if item[1] == "card_effect" and knob.key.card == item[2]]

    def _other_knobs(self, fault: Item) -> list[str]:
        """The settings, and the few other knobs that do most at either end of their range, in a quick look."""
        keys = [key for key, knob in self.knobs.items() if knob.key.card not in self.cards or fault[1] != "card_effect"]
        others = [key for key in keys if self.knobs[key].key.card]
        focus = self._focus_on(fault)
        if len(others) > _SCREENED:
            ends = [self._with(key, self._values(key)[end]) for key in others for end in (0, -1)]
            losses = [loss(found, focus) if found else math.inf for found in self._estimate(ends, self.games // 10)]
            others = [
                others[at] for at in np.argsort(np.reshape(losses, (-1, 2)).min(axis=1), kind="stable")[:_SCREENED]
            ]
        return [key for key in keys if not self.knobs[key].key.card] + others

    def _focus_on(self, fault: Item) -> list[Item]:
        """A card at every player count, or all the seats."""
        now = self._read([self.edits], self.games)[0] or {}
        return [item for item in now if item[1] == fault[1] and (item[1] != "card_effect" or item[2] == fault[2])]

    def _follow(self, key: str, fault: Item) -> tuple[int, float]:
        """Measure a knob across its range, and then halve the gaps beside the best value until there are none."""
        values = self._values(key)
        focus = self._focus_on(fault)
        at = values.index(self.edits.get(key, self.knobs[key].now))
        stride = max(len(values) // 5, 1)
        tried: set[int] = set()
        more = {0, max(at - stride, 0), at, min(at + stride, len(values) - 1), len(values) - 1}
        while not more <= tried:
            order = sorted(tried := tried | more)
            value, gain = self._pick(key, {values[place] for place in order}, focus)
            best = order.index(values.index(value))
            more = {(order[best] + beside) // 2 for beside in order[max(best - 1, 0) : best + 2]}
        points = zip(order, self._estimate([self._with(key, values[at]) for at in order], self.games // 2), strict=True)
        curve = [
            (values[at], found[fault].value, found[fault].error) for at, found in points if found and fault in found
        ]
        about = {"key": key, "now": self.knobs[key].now, "players": fault[0], "target": fault[1], "item": fault[2]}
        self.curves.append(about | {"points": curve})
        return value, gain

    def _pick(self, key: str, values: set[int], focus: Sequence[Item]) -> tuple[int, float]:
        """The smallest edit that cannot be told from the best, and how much it gains."""
        order = sorted(values, key=lambda value: (abs(value - self.knobs[key].now), value))
        now, *found = self._estimate([self.edits, *(self._with(key, value) for value in order)], self.games // 2)
        assert now
        losses = [loss(readings, focus) ** 2 if readings else math.inf for readings in found]
        slack = max(_LEAST_SLACK, *(now[item].error for item in focus if item in now))
        allowed = min(losses) + len(focus) * slack**2
        value, reached = next(pair for pair in zip(order, losses, strict=True) if pair[1] <= allowed)
        return value, loss(now, focus) ** 2 - reached

    def _estimate(self, versions: Sequence[Values], games: int) -> list[Readings | None]:
        """What all the games say of the edits so far, moved by what each version changes in fewer games."""
        whole = self._read([self.edits], self.games)[0]
        now, *found = self._read([self.edits, *versions], games)
        shifts = {item: whole[item].value - now[item].value for item in whole if item in now} if whole and now else {}
        return [
            readings and {i: Reading(r.value + shifts.get(i, 0), r.error, r.least, r.most) for i, r in readings.items()}
            for readings in found
        ]

    def _read(self, versions: Sequence[Values], games: int) -> list[Readings | None]:
        """None for a version that the game refuses, or in which no game finishes."""
        keys = [(games, *sorted(values.items())) for values in versions]
        scenarios = {}
        for key, values in zip(keys, versions, strict=True):
            if key not in self._measured:
                self._measured[key] = None
                with suppress(InputError):
                    scenarios[key] = edited(
                        self.root, [self.knobs[name].set_to(values[name]) for name in sorted(values)]
                    )
        if scenarios:
            self._measured |= self._measure(scenarios, games)
        return [self._measured[key] for key in keys]

    def _measure(self, scenarios: Mapping[Any, Scenario], games: int) -> dict[Any, Readings]:
        found: dict[Any, Readings] = {key: {} for key in scenarios}
        for players in self.root.players:
            counts = self._play(list(scenarios.values()), players, games)
            lone = [arm for scenario in scenarios.values() for _, arm in skill_arms(scenario) if players in arm.players]
            skills = self._play(lone, players, lone[0].games) if lone else [None] * len(counts)
            for key, count, skill in zip(scenarios, counts, skills, strict=True):
                if count.sums.finished and key in found:
                    found[key] |= self._readings(count, skill)
                else:
                    found.pop(key, None)
        return found

    def _play(self, scenarios: Sequence[Scenario], players: int, games: int) -> list[CountResults]:
        deal = scenarios[0].lineups[players].input.games_per_deal
        sums = self.request.measure(scenarios, players, range(max(games // deal, 1) * deal))
        return [
            CountResults(manifest_of(scenario), players, found, 0)
            for scenario, found in zip(scenarios, sums, strict=True)
        ]

    def _readings(self, count: CountResults, skill: CountResults | None) -> Readings:
        found = {}
        for gauge in gauges(count, self.targets[count.players], skill):
            unit = max(abs(gauge.most), 1) if gauge.target == "length" else 1
            errors = np.nan_to_num(gauge.high - gauge.low) / (2 * table_wide_z(len(gauge.items)))
            for item, value, error in zip(gauge.items, gauge.value, errors, strict=True):
                if np.isfinite(value):
                    numbers = (float(number / unit) for number in (value, error, gauge.least, gauge.most))
                    found[count.players, gauge.target, item] = Reading(*numbers)
        return found
