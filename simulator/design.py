"""A design: a game's settings and sheets, checked against what its rules expect."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from simulator.errors import InputError, Problems, closest, fold, unknown
from simulator.source import Source, SourceSheet

M = TypeVar("M", bound=BaseModel)
R = TypeVar("R", bound="Row")


def setting(default: Any, meaning: str, *, assumed: bool = False, **limits: Any) -> Any:
    """Declare a setting. `assumed` marks a ruling that the rulebook leaves open; `limits` are pydantic's."""
    return Field(default, description=meaning, json_schema_extra={"assumed": assumed}, **limits)


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip("[]").replace(",", " ").split()
    return [value] if isinstance(value, int) else value


LISTED = BeforeValidator(_as_list)  # lets a list be typed as 0,1,2


def _ticked(value: Any) -> Any:
    return value in ("x", "X", "✓", "✔") or value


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


def columns(kind: type[BaseModel]) -> list[str]:
    """The names that a user types for a model's fields."""
    return [field.alias or name for name, field in kind.model_fields.items()]


def is_assumed(kind: type[Settings], name: str) -> bool:
    extra = kind.model_fields[name].json_schema_extra
    return isinstance(extra, dict) and bool(extra.get("assumed"))


def check_design(source: Source, settings: type[Settings], sheets: Mapping[str, type[Row]]) -> Design:
    """Check every setting and cell, and raise one `InputError` that lists all that is wrong."""
    problems, rules, checked, notes = Problems(), None, {}, []
    with problems.gather():
        rules = validate(settings, source.rules, source.rule_place, "setting")
    for name in source.sheets.keys() - sheets.keys():
        problems.add(source.file, unknown("sheet", name, sheets))
    for name, kind in sheets.items():
        if name not in source.sheets:
            problems.add(source.file, f'the sheet "{name}" is missing. Add [sheets.{name}] with file = "{name}.csv".')
            continue
        with problems.gather():
            checked[name] = _check_sheet(source.sheets[name], kind)
            notes += _ignored_columns(source.sheets[name], kind)
    problems.check()
    return Design(rules, checked, notes)


def _check_sheet(sheet: SourceSheet, kind: type[R]) -> Sheet[R]:
    problems, rows, seen, known = Problems(), [], set(), columns(kind)
    for column in sheet.headers.keys() - known:
        # A near miss of a column that the sheet lacks would otherwise be played as if it were blank.
        meant = closest(column, [name for name in known if name not in sheet.headers], cutoff=0.8)
        if meant and meant[-1].isdigit() == column[-1].isdigit():
            message = f'unknown column "{column}". Did you mean "{meant}"? If not, start its name with # to ignore it.'
            problems.add(f"{sheet.file} {sheet.headers[column]}{sheet.header_line}", message)
    for number, row in enumerate(sheet.rows):
        for column in row.edited.keys() - known:
            problems.add(row.edited[column], unknown("column", column, known))
        with problems.gather():
            rows.append(validate(kind, row.cells, lambda column, at=number: sheet.place(at, column), "column"))
        name = row.cells.get("name", "")
        if name and fold(name) in seen:
            problems.add(sheet.place(number, "name"), f'"{name}" is in the sheet twice. Rename one, or merge them.')
        seen.add(fold(name))
    problems.check()
    return Sheet(rows, sheet)


def _ignored_columns(sheet: SourceSheet, kind: type[Row]) -> list[str]:
    ignored = [column for column in sheet.headers if column not in columns(kind)]
    return [f"These columns of {sheet.name} were ignored: {', '.join(ignored)}."] if ignored else []


def validate(kind: type[M], values: Mapping[str, Any], place: Any, noun: str) -> M:
    """Build a pydantic model, turning its complaints into an `InputError`. `place(key)` says where a key was typed."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problems = []
        for detail in error.errors():
            path = [part for part in detail["loc"] if isinstance(part, str)]
            problems.append(f"{place('.'.join(path))}: {_in_plain_words(detail, _owner(kind, path), path, noun)}")
        raise InputError(*problems) from None


def _owner(kind: type[BaseModel], path: list[str]) -> type[BaseModel]:
    """The model that the last key of `path` belongs to, which may be nested in a table of tables."""
    if len(path) > 1 and path[0] in kind.model_fields:
        for inner in get_args(kind.model_fields[path[0]].annotation):
            if isinstance(inner, type) and issubclass(inner, BaseModel):
                return inner
    return kind


def _in_plain_words(detail: Any, kind: type[BaseModel], path: list[str], noun: str) -> str:
    key, given, limits = path[-1], detail["input"], detail.get("ctx", {})
    shown = str(given)[:60]
    match detail["type"]:
        case "extra_forbidden":
            return unknown(noun, key, columns(kind))
        case "missing":
            return f'"{key}" is missing. Fill it in.'
        case "literal_error":
            return unknown("value", shown, limits["expected"].replace(" or ", ", ").replace("'", "").split(", "))
        case "less_than_equal":
            return f"{shown} is too large. The most is {limits['le']:,}."
        case "greater_than_equal":
            return f"{shown} is too small. The least is {limits['ge']:,}."
        case "int_parsing" | "int_from_float" | "int_type" | "int_parsing_size":
            return f'"{shown}" is not a whole number. Write one in digits, such as 3.'
        case "float_parsing" | "float_type" | "finite_number":
            return f'"{shown}" is not a number. Write one in digits, such as 0.5.'
        case "bool_parsing" | "bool_type":
            return f'"{shown}" is neither yes nor no. Write true or false.'
    return f'"{shown}" will not do. {detail["msg"]}.'
