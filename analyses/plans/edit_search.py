"""The search behind `suggest`: one edit at a time, aimed at whatever is furthest from its target.

The knobs that bear on it are each measured at several values, as a curve can be flat for a stretch and then overshoot.
Every version plays the same deals, and none of them is a deal of the run's own seed. No edit may put a card out of use.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analyses.plans.knobs import Knob
from analyses.plans.readings import Item, Meter, Readings, Values
from analyses.plans.tune import other_seed
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from simulator.storage.manifest import Experiment

_OF_CARDS = ("card_effect", "pick_rate")
_LEAST_SLACK = 0.001
_SCREENED = 3
_CURVES_FOR_THE_REST = 3


class EditSearch:
    def __init__(self, root: Scenario, knobs: Sequence[Knob], request: Request, worth: Experiment | None) -> None:
        self.knobs = {str(knob.key): knob for knob in knobs}
        self.games = root.games
        self._meter, self._fresh_meter = (
            Meter(root.varied(seed=other_seed(root.seed, number)), self.knobs, request, worth) for number in range(2)
        )
        self.cards = {card.name for lineup in root.lineups.values() for card in lineup.components.cards}
        self.edits: Values = {}
        self.dropped: Values = {}  # edits that fresh deals did not bear out
        self.curves: list[dict[str, Any]] = []
        self._focus: dict[str, list[Item]] = {}  # what each edit was made for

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
        for key in list(self.edits):
            if not self._is_confirmed(key):
                self.dropped[key] = self.edits.pop(key)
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

    def _is_confirmed(self, key: str) -> bool:
        """On deals that the search has not seen: it still helps what it was made for, and puts no card out of use."""
        made, undone = self._fresh_meter.read([self.edits, self._with(key, self.knobs[key].now)], self.games)
        if not made or not undone:
            return made is not None
        focus = self._focus[key]
        return made.unused <= undone.unused | self._may_be_unused(key) and made.loss(focus) < undone.loss(focus)

    def _now(self) -> Readings:
        return self._meter.read([self.edits], self.games)[0] or Readings()

    def _may_be_unused(self, key: str) -> set[tuple[int, str]]:
        """The cards that were out of use before any edit, and those that nearly were, if the knob is not on them."""
        before = self._meter.read([{}], self.games)[0] or Readings()
        return before.unused | {each for each in before.nearly_unused if each[1] != self.knobs[key].key.card}

    def _faults(self) -> list[Item]:
        """What is out of bounds by more than chance would explain, the worst first."""
        now = self._now().items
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
        return [key for key, knob in self.knobs.items() if item[1] in _OF_CARDS and knob.key.card == item[2]]

    def _other_knobs(self, fault: Item) -> list[str]:
        """The settings, and the few other knobs that do most at either end of their range, in a quick look."""
        keys = [key for key, knob in self.knobs.items() if knob.key.card not in self.cards or fault[1] not in _OF_CARDS]
        others = [key for key in keys if self.knobs[key].key.card]
        if len(others) > _SCREENED:
            ends = [self._with(key, self._values(key)[end]) for key in others for end in (0, -1)]
            losses = [found.loss() if found else math.inf for found in self._estimate(ends, self.games // 10)]
            others = [
                others[at] for at in np.argsort(np.reshape(losses, (-1, 2)).min(axis=1), kind="stable")[:_SCREENED]
            ]
        return [key for key in keys if not self.knobs[key].key.card] + others

    def _focus_on(self, fault: Item) -> list[Item]:
        """A card at every player count, or all the seats."""
        alike = [item for item in self._now().items if item[1] == fault[1]]
        return [item for item in alike if item[1] not in _OF_CARDS or item[2] == fault[2]]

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
        measured = self._estimate([self._with(key, values[at]) for at in order], self.games // 2)
        points = {
            values[at]: found for at, found in zip(order, measured, strict=True) if found and fault in found.items
        }
        curve = [(knob, found.items[fault].value, found.items[fault].error) for knob, found in points.items()]
        unused = [knob for knob, found in points.items() if (fault[0], fault[2]) in found.unused]
        about = {"key": key, "now": self.knobs[key].now, "players": fault[0], "target": fault[1], "item": fault[2]}
        self.curves.append(about | {"points": curve, "unused": unused})
        return value, gain

    def _pick(self, key: str, values: set[int], focus: Sequence[Item]) -> tuple[int, float]:
        """The smallest edit that does as much for the focus as any can, and how much it gains in all.

        An edit is passed over if it puts a card out of use, or leaves the game as a whole further out of bounds.
        """
        order = sorted(values, key=lambda value: (abs(value - self.knobs[key].now), value))
        now, *found = self._estimate([self.edits, *(self._with(key, value) for value in order)], self.games // 2)
        assert now
        allowed = now.unused | self._may_be_unused(key)
        fit = {
            value: readings
            for value, readings in zip(order, found, strict=True)
            if readings and readings.unused <= allowed and readings.loss() <= now.loss() + _LEAST_SLACK
        }
        if not fit:
            return self.edits.get(key, self.knobs[key].now), 0
        slack = max([_LEAST_SLACK, *(now.items[item].error / 2 for item in focus if item in now.items)])
        least = min(readings.loss(focus) for readings in fit.values())
        value = next(value for value, readings in fit.items() if readings.loss(focus) <= least + slack)
        return value, now.loss() ** 2 - fit[value].loss() ** 2

    def _estimate(self, versions: Sequence[Values], games: int) -> list[Readings | None]:
        """What all the games say of the edits so far, moved by what each version changes in fewer games."""
        whole = self._now().items
        now, *found = self._meter.read([self.edits, *versions], games)
        shifts = {item: whole[item].value - now.items[item].value for item in whole if now and item in now.items}

        def shifted(readings: Readings) -> Readings:
            items = {
                item: replace(each, value=each.value + shifts.get(item, 0)) for item, each in readings.items.items()
            }
            return Readings(items, readings.unused)

        return [readings and shifted(readings) for readings in found]
