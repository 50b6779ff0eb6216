"""Knobs: settings or cells, and the values that they may take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

from analyses.service.loaded_game import LoadedGame
from simulator.errors import InputError, Option
from simulator.loading.keys import RULES, Edit, Key, as_text
from simulator.loading.validation import columns
from simulator.names import fold, unknown

MAX_VALUES = 1001
_NUMBER = r"\s*(-?[0-9]{1,9}(?:\.[0-9]{1,6})?)\s*"


@dataclass(frozen=True)
class KnobSpec:
    """A knob as it was asked for. `values` is text such as `0..6`, or the values themselves."""

    key: str
    values: Any

    @classmethod
    def parse(cls, text: str) -> "KnobSpec":
        key, equals, values = text.rpartition("=")
        if not equals:
            words = "there are no values. Write KEY=LOW..HIGH, as in rules.rounds=4..8."
            raise InputError.at(Option("knobs", text), words)
        return cls(key.strip(), values.strip())

    def __str__(self) -> str:
        return f"{self.key}={self.values if isinstance(self.values, str) else '|'.join(map(as_text, self.values))}"


@dataclass(frozen=True)
class Knob:
    key: Key
    values: Sequence[str]
    now: Any

    def set_to(self, value: Any) -> Edit:
        return Edit(self.key, value, origin="knobs")


def read_knobs(spec: KnobSpec, loaded: LoadedGame) -> list[Knob]:
    """A `*` in a row's name stands for any letters, so one key can be many knobs."""
    try:
        values = _values(spec.values) if isinstance(spec.values, str) else [as_text(value) for value in spec.values]
        if not 1 <= len(values) <= MAX_VALUES:
            raise InputError(f"give from 1 to {MAX_VALUES:,} values.")
        return [Knob(key, values, now) for key, now in _find(Key.parse(spec.key), loaded)]
    except InputError as error:
        raise InputError(error.details[0].within(Option("knobs", str(spec)))) from None


def _find(key: Key, loaded: LoadedGame) -> list[tuple[Key, Any]]:
    """Each setting or cell that a key covers, and its value now."""
    design = loaded.design
    if key.table == RULES:
        settings = design.rules.model_dump()
        if key.column not in settings:
            raise InputError(unknown("setting", key.column, settings))
        return [(key, settings[key.column])]
    if key.table not in design.sheets:
        raise InputError(unknown("sheet", key.table, [RULES, *design.sheets]))
    known = columns(loaded.game.sheets[key.table])
    if key.column not in known:
        raise InputError(unknown("column", key.column, known))
    rows = design.sheets[key.table].rows
    for name in map(fold, key.names):
        found = [row for row in rows if fold(row.name) == name]
        if "*" in name and not found:
            found = [row for row in rows if fnmatchcase(fold(row.name), name)]
        if found:
            return [(replace(key, row=row.name), row.model_dump(by_alias=True)[key.column]) for row in found]
    raise InputError(unknown(f"name in {key.table}", key.unquoted_row, [row.name for row in rows]))


def _values(text: str) -> list[str]:
    """LOW..HIGH, LOW..HIGH:STEP, a,b,c, or a|b|c for values that hold commas."""
    if ".." not in text:
        pieces = text.split("|" if "|" in text else ",")
        return list(dict.fromkeys(piece.strip() for piece in pieces if piece.strip()))
    if match := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text):
        low, high, step = (Decimal(number or 1) for number in match.groups())
        if low <= high and step > 0:
            return [str(low + step * at) for at in range(min(int((high - low) / step), MAX_VALUES) + 1)]
    raise InputError("write a range from low to high, as in 0..6, or with a step, as in 0..20:5.")
