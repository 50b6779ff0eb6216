"""Edits as data: which setting, target, sheet or cell each is about, and its new value."""

from dataclasses import dataclass
from typing import Any

from simulator.errors import InputError, Option, Place
from simulator.loading.sheets.frames import is_frame
from simulator.names import column_name, fold, tidy

RULES, TARGETS, SHEETS = "rules", "targets", "sheets"
REPLACE, APPEND = "replace", "append"  # for rules that are written as text
A_FRAME = "(a data frame)"
_FORMS = "Write rules.KEY=VALUE or SHEET.ROW.COLUMN=VALUE"


@dataclass(frozen=True)
class Key:
    """`table` is a sheet's name, or `RULES`, `TARGETS` or `SHEETS`. It is written as its parts, joined by dots.

    | `table` | `row`                         | `column`                                                   |
    | a sheet | a card's name                 | a column                                                   |
    | RULES   |                               | a setting                                                  |
    | TARGETS | a number of players, or none  | a target                                                   |
    | REPLACE |                               | some words of rules that are written as text               |
    | SHEETS  | a sheet's name                | a key of `[sheets.NAME]`, or none for the sheet as a whole |
    """

    table: str
    row: str = ""
    column: str = ""

    @classmethod
    def parse(cls, text: str) -> "Key":
        """A card's name may hold dots. Raises `InputError` with no place, which the caller knows."""
        table, _, rest = text.partition(".")
        table = fold(table)
        if table == RULES and rest:
            return cls(table, column=column_name(rest))
        if table == REPLACE and rest and "." not in rest.rstrip("."):
            return cls(table, column=rest.strip())
        if table == APPEND and not rest:
            return cls(table)
        if table == SHEETS and rest:
            sheet, _, key = rest.partition(".")
            return cls(table, fold(sheet), key.strip())
        row, _, column = rest.rpartition(".")
        if row or (table == TARGETS and column):
            return cls(table, row.strip(), column_name(column))
        if table == RULES or not table:
            raise InputError(f"{_FORMS}.")
        if rest:
            guess = f'Write {table}.ROW.COLUMN=VALUE. Or did you mean "rules.{rest}", or "cards.{table}.{rest}"?'
            raise InputError(f"a row or a column is missing. {guess}")
        raise InputError(f'{_FORMS}. Did you mean "rules.{table}"?')

    @property
    def card(self) -> str:
        """The name of the row, if this is a cell."""
        return "" if self.table in (RULES, TARGETS, SHEETS) else self.row

    @property
    def unquoted_row(self) -> str:
        quoted = len(self.row) > 1 and self.row[0] == self.row[-1] and self.row[0] in "\"'"
        return self.row[1:-1] if quoted else self.row

    @property
    def names(self) -> list[str]:
        """What the row may be called: as it was typed or, failing that, without quotation marks around it."""
        return [self.row, self.unquoted_row, self.row.strip("\"'")]

    def __str__(self) -> str:
        return ".".join(part for part in (self.table, self.row, self.column) if part)


@dataclass(frozen=True)
class Edit:
    """One `--set`. `origin` is the option that it came from, for messages."""

    key: Key
    value: Any
    origin: str = "edits"

    @classmethod
    def of(cls, key: str, value: Any, origin: str = "edits") -> "Edit":
        try:
            return cls(Key.parse(key), value, origin)
        except InputError as error:
            raise InputError(error.details[0].within(Option(origin, f"{key}={as_text(value)}"))) from None

    @classmethod
    def parse(cls, text: str) -> "Edit":
        key, equals, value = text.rpartition("=")
        if not equals:
            raise InputError.at(Option("edits", text), f"there is no value. {_FORMS}.")
        return cls.of(key.strip(), value.strip())

    @property
    def place(self) -> Place:
        return Place.of(Option(self.origin, str(self)))

    def __str__(self) -> str:
        return f"{self.key}={as_text(self.value)}"


def as_text(value: Any) -> str:
    """A value as it would be typed in a cell or after `--set`."""
    if is_frame(value):
        return A_FRAME
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else tidy(str(value))
