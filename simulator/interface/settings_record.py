"""Copying a game's settings into a record, which is all that compiled rules can read."""

from typing import Any, TypeVar

from simulator.interface.design import Settings
from simulator.kit.records import Record, dtype_of

R = TypeVar("R", bound=Record)


def from_settings(kind: type[R], settings: Settings, /, **derived: Any) -> R:
    """A record in which each field is the setting of the same name, unless `derived` gives it a value."""
    values = dict(settings) | derived
    fields = dtype_of(kind).names or ()
    for name in fields:
        if name not in values:
            raise TypeError(f"{kind.__name__}.{name} is not a setting. Rename it, or pass {name}= to from_settings")
    return kind(**{name: values[name] for name in (*fields, *derived)})
