"""A design: a game's settings and sheets, checked against what its rules expect."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from simulator.errors import InputError, Problems, closest, fold, unknown
from simulator.source import Source, SourceSheet, Wanted
from simulator.validation import as_declared, columns, explained, inner_types
from simulator.validation import validate as validate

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

    def place(self, row: int, column: str) -> str:
        """A cell's address, for an error message."""
        return self.source.place(row, column)

    def deck(self) -> list[int]:
        """Each row's number, once for each of its `copies`, as slots for `shuffle_new_deck`.

        In a comparison, cards keep the slots that they have in the game as it stands. A new card takes the slot of
        one that was cut, or else goes last, and a slot that is left over holds -1.
        """
        left = Counter({number: getattr(row, "copies", 1) for number, row in enumerate(self.rows)})
        numbers, slots = {fold(row.name): number for number, row in enumerate(self.rows)}, []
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


def is_assumed(kind: type[Settings], name: str) -> bool:
    extra = kind.model_fields[name].json_schema_extra
    return isinstance(extra, dict) and bool(extra.get("assumed"))


def wanted_from(sheet: str, kind: type[Row]) -> Wanted:
    """The columns to look for in a sheet, and which of them hold numbers."""
    wanted = Wanted(sheet=sheet, columns={})
    for column, field in zip(columns(kind), kind.model_fields.values(), strict=True):
        types = list(inner_types(field.annotation))
        worded = str in types or any(isinstance(extra, BeforeValidator) for extra in field.metadata)
        wanted.columns[column] = (
            "text" if worded else "fraction" if float in types else "whole" if int in types else "text"
        )
    return wanted


def check_design(
    source: Source,
    settings: type[Settings],
    sheets: Mapping[str, type[Row]],
    build: Callable[[Design], object] = lambda design: None,
) -> Design:
    """Check every setting and cell, and raise one `InputError` that lists all that is wrong.

    If anything is, `build` is tried on the rest, so that the game's own complaints about other rows come with it.
    """
    problems, rules, checked, notes = Problems(), None, {}, []
    sound: list[str] = []
    with problems.gather():
        rules = validate(settings, source.rules, source.rule_place, "setting")
    for name, kind in sheets.items():
        if sheet := source.sheets.get(name):
            check_headers(sheet, kind, problems)
            checked[name] = Sheet(check_rows(sheet, kind, problems, sound), sheet)
            notes += [*_ignored_columns(sheet, kind), *(f"{sheet.name}: {note}" for note in sheet.notes)]
        else:
            problems.add(source.file, f'the sheet "{name}" is missing. Add [sheets.{name}] with file = "{name}.csv".')
    try:
        problems.check()
    except InputError as error:
        with suppress(Exception):  # a design with holes in it can trip a game up in any way
            error = InputError(*error.problems, *_complaints(build, Design(rules or settings(), checked, notes), sound))
        raise error from None
    return Design(rules, checked, notes)


def _complaints(build: Callable[[Design], object], design: Design, cells: list[str]) -> list[str]:
    try:
        build(design)
    except InputError as error:
        return [problem for problem in error.problems if problem.startswith(tuple(cells))]
    return []


def check_headers(sheet: SourceSheet, kind: type[Row], problems: Problems) -> None:
    """A near miss of a column that the sheet lacks would otherwise be played as if it were blank."""
    known = columns(kind)
    for column in (column for column in sheet.headers if column not in known and not column.startswith("#")):
        meant = closest(column, [name for name in known if name not in sheet.headers], cutoff=0.8)
        if meant and meant[-1].isdigit() == column[-1].isdigit():
            title, wanted = sheet.titles.get(column, column), sheet.wanted
            problems.add(
                f"{sheet.where} {sheet.headers[column]}{sheet.header_line}",
                f'unknown column "{column}". Did you mean "{meant}"? If so, rename it or '
                f"{wanted.setting(f'columns.{meant}', title)}. If not, {wanted.setting('ignore', title)}.",
            )


def check_rows(sheet: SourceSheet, kind: type[R], problems: Problems, sound: list[str], unique: bool = True) -> list[R]:
    """Every row, with a bad cell as if it were blank. `sound` gains the address of each cell of the good rows."""
    rows, seen, known = [], set(), columns(kind)
    for number, row in enumerate(sheet.rows):
        faults = {column: unknown("column", column, known) for column in row.edited.keys() - known} | row.unreadable
        cells = {column: cell for column, cell in row.cells.items() if column not in faults}
        try:
            rows.append(kind.model_validate(as_declared(kind, cells)))
        except ValidationError as error:
            faults = dict(explained(error, kind, "column")) | faults
            with suppress(ValidationError):
                rest = {column: cell for column, cell in cells.items() if column not in faults}
                rows.append(kind.model_validate({"name": f"row {row.line}"} | as_declared(kind, rest)))
        name = row.cells.get("name", "")
        if unique and name and fold(name) in seen:
            faults.setdefault("name", f'"{name}" is in the sheet twice. Rename one, or merge them.')
        seen.add(fold(name))
        for column, fault in faults.items():
            problems.add(sheet.place(number, column), fault)
        if not faults and len(rows) == number + 1:
            sound += [sheet.place(number, column) for column in known]
    return rows


def _ignored_columns(sheet: SourceSheet, kind: type[Row]) -> list[str]:
    ignored = [column for column in sheet.headers if column not in columns(kind) and not column.startswith("#")]
    titles = [sheet.titles.get(column) or column for column in ignored]
    return [f"These columns of {sheet.name} were ignored: {', '.join(titles)}."] if titles else []
