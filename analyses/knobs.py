"""Knobs: settings or cells, and the values that they may take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

from analyses.study import Study
from simulator.edits import as_text
from simulator.errors import InputError, fold, unknown
from simulator.files import column_name
from simulator.validation import columns

MAX_VALUES = 1001
_NUMBER = r"\s*(-?[0-9]{1,9}(?:\.[0-9]{1,6})?)\s*"


@dataclass(frozen=True)
class Knob:
    key: str  # as `--set` takes it
    values: Sequence[str]
    now: Any
    row: str  # none, for a setting


def read_knobs(key: str, values: Any, study: Study) -> list[Knob]:
    """A `*` in a row's name stands for any letters, so one key can be many knobs."""
    place = f"--knob {key}={_typed(values)}"
    choices = _values(values, place) if isinstance(values, str) else [as_text(value) for value in values]
    if not 1 <= len(choices) <= MAX_VALUES:
        raise InputError(f"{place}: give from 1 to {MAX_VALUES:,} values.")
    table, _, rest = key.partition(".")
    name, _, column = rest.rpartition(".")
    table, column, name = fold(table), column_name(column), name.strip("\"'")
    if table == "rules":
        settings = study.design.rules.model_dump()
        if name or column not in settings:
            raise InputError(f"{place}: " + unknown("setting", rest, settings))
        return [Knob(f"rules.{column}", choices, settings[column], "")]
    if table not in study.design.sheets:
        raise InputError(f"{place}: " + unknown("sheet", table, ["rules", *study.design.sheets]))
    if column not in columns(study.game.sheets[table]):
        raise InputError(f"{place}: " + unknown("column", column, columns(study.game.sheets[table])))
    rows = study.design.sheets[table].rows
    found = [row for row in rows if fold(row.name) == fold(name)]
    found = found or [row for row in rows if "*" in name and fnmatchcase(fold(row.name), fold(name))]
    if not found:
        raise InputError(f"{place}: " + unknown(f"name in {table}", name, [row.name for row in rows]))
    return [Knob(f"{table}.{r.name}.{column}", choices, r.model_dump(by_alias=True)[column], r.name) for r in found]


def knob_options(asked: Sequence[tuple[str, Any]]) -> list[str]:
    """As a command takes them."""
    return [word for key, values in asked for word in ("--knob", f"{key}={_typed(values)}")]


def _typed(values: Any) -> str:
    return values if isinstance(values, str) else "|".join(map(as_text, values))


def split_knob(text: str) -> tuple[str, str]:
    key, equals, values = text.rpartition("=")
    if not equals:
        raise InputError(f"--knob {text}: there are no values. Write KEY=LOW..HIGH, as in rules.rounds=4..8.")
    return key.strip(), values.strip()


def _values(text: str, place: str) -> list[str]:
    """LOW..HIGH, LOW..HIGH:STEP, a,b,c, or a|b|c for values that hold commas."""
    if ".." not in text:
        return list(dict.fromkeys(filter(None, map(str.strip, text.split("|" if "|" in text else ",")))))
    match = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text)
    low, high, step = (Decimal(number or 1) for number in match.groups()) if match else (Decimal(0),) * 3
    if low > high or step <= 0:
        raise InputError(f"{place}: write a range from low to high, as in 0..6, or with a step, as in 0..20:5.")
    return [str(low + step * at) for at in range(min(int((high - low) / step), MAX_VALUES) + 1)]
