"""A design: a game's settings and sheets, checked against what its rules expect."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from simulator.errors import InputError, Place
from simulator.interface.source import SourceSheet
from simulator.names import fold

R = TypeVar("R", bound="Row")


def setting(default: Any, meaning: str, *, assumed: bool = False, **limits: Any) -> Any:
    """Declare a setting. `assumed` marks a ruling that the rulebook leaves open; `limits` are pydantic's."""
    return Field(default, description=meaning, json_schema_extra={"assumed": assumed}, **limits)


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip("[]").replace(",", " ").split()
    return [value] if isinstance(value, int) else value


LISTED = BeforeValidator(_as_list)  # lets a list be typed as 0,1,2


_TICKS = dict.fromkeys(("x", "✓", "✔", "☑", "✅", "ja", "wahr", "oui", "vrai", "sí", "verdadero"), True)
_TICKS |= dict.fromkeys(("-", "☐", "nein", "falsch", "non", "faux", "falso"), False)


def _ticked(value: Any) -> Any:
    return _TICKS.get(fold(value), value) if isinstance(value, str) else value


Tick = Annotated[bool, BeforeValidator(_ticked)]  # a yes-or-no cell


class Settings(BaseModel):
    """The `[rules]` of `game.toml`. A game subclasses this and declares each with `setting`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    max_moves: int = setting(10_000, "A game that reaches this many moves stops as unfinished", ge=1, le=1_000_000)


class Row(BaseModel):
    """One row of a sheet. A game subclasses this with a field for each column; a blank cell takes the default."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: str = Field(max_length=80)


@dataclass(frozen=True)
class Sheet(Generic[R]):
    """A sheet's checked rows, and where each cell came from."""

    rows: list[R]
    source: SourceSheet
    places: set[Place] = field(default_factory=set, compare=False, repr=False)  # those that `place` has handed out

    def place(self, row: int, column: str) -> Place:
        """A cell's address, to start an error message with."""
        place = self.source.place(row, column)
        self.places.add(place)
        return place

    def deck(self) -> list[int]:
        """Each row's number, once for each of its `copies`, as slots for `shuffle_new_deck`.

        In a comparison, cards keep the slots that they have in the game as it stands. A new card takes the slot of
        one that was cut, or else goes last, and a slot that is left over holds -1.
        """
        left = Counter({number: getattr(row, "copies", 1) for number, row in enumerate(self.rows)})
        numbers = {fold(row.name): number for number, row in enumerate(self.rows)}
        slots = []
        for name in self.source.dealt_like:
            number = numbers.get(fold(name), -1)
            slots.append(number if left[number] > 0 else -1)
            left[number] -= 1
        extra = left.elements()
        return [next(extra, -1) if slot < 0 else slot for slot in slots] + list(extra)


@dataclass(frozen=True)
class Design:
    """What a game's `build` works from."""

    rules: Any
    sheets: Mapping[str, Sheet[Any]]
    notes: list[str]
    warnings: list[str] = field(default_factory=list)  # what may make the findings wrong


def with_places(error: InputError, design: Design) -> InputError:
    """An error from a game's `build`, with each cell that it names as data."""
    places = [place for sheet in design.sheets.values() for place in sheet.places]
    return InputError(*(problem.placed_among(places) for problem in error.details))


def is_assumed(kind: type[Settings], name: str) -> bool:
    extra = kind.model_fields[name].json_schema_extra
    return isinstance(extra, dict) and bool(extra.get("assumed"))
