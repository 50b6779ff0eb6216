"""Reading a card's effects from its row, where each is a word in one column and details in those beside it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from simulator.errors import InputError, Place, Problems
from simulator.interface.design import Row, Sheet
from simulator.names import fold, unknown

_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "none")


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or says so with a dash or "none"."""
    return fold(text) in _BLANKS


@lru_cache(maxsize=1024)  # a vocabulary is gone through again for each cell
def _as_words(text: str) -> str:
    return fold(re.sub(r"[_-](?=\w)", " ", text))


@lru_cache(maxsize=32)
def _fields_by_header(kind: type[Row]) -> dict[str, str]:
    return {field.alias or name: name for name, field in kind.model_fields.items()}


@dataclass(frozen=True)
class Cells:
    """The cells of row number `row`, by column. With `effect=2`, `cells["amount"]` is in the column `amount_2`.

    Whatever is wrong is raised as an `InputError` that names its cell.
    """

    sheet: Sheet[Any]
    row: int
    effect: int = 1

    def __getitem__(self, column: str) -> Any:
        row = self.sheet.rows[self.row]
        kind: type = type(row)
        return getattr(row, _fields_by_header(kind)[self._header(column)])

    def _header(self, column: str) -> str:
        return column if self.effect == 1 else f"{column}_{self.effect}"

    def place(self, column: str) -> Place:
        """A cell's address."""
        return self.sheet.place(self.row, self._header(column))

    def require(self, met: object, column: str, message: str) -> None:
        """Refuse a cell unless `met` is true."""
        if not met:
            raise InputError.at(self.place(column), message)

    def has_effect(self, column: str, beside: Iterable[str]) -> bool:
        """Whether `column` names an effect. "none" switches one off; an empty cell must have nothing `beside` it."""
        filled = [other for other in beside if self[other]]
        if filled and not self[column]:
            raise InputError.at(self.place(column), f'"{filled[0]}" is filled in, so name an effect, or write none.')
        return not is_blank(self[column])

    def word(self, column: str, known: Iterable[str], noun: str) -> str:
        """Which of the `known` words a cell holds, in any letter case and with spaces, - or _ between its parts."""
        spellings = {_as_words(word): word for word in known}
        typed = _as_words(self[column])
        if typed not in spellings:
            raise InputError.at(self.place(column), unknown(noun, self[column], spellings.values()))
        return spellings[typed]

    def check_columns(self, user: str, columns: Iterable[str], takes: str) -> None:
        """Refuse those of `columns` that `user`, such as an effect, would ignore, and those that it lacks.

        `takes` lists the columns that it reads, with a question mark after an optional one: "of count? amount".
        """
        problems = Problems()
        taken = takes.split()
        for column in columns:
            if column in taken:
                if self[column] in ("", None):
                    problems.add(self.place(column), f"{user} needs this column. Fill it in.")
            elif self[column] and f"{column}?" not in taken:
                problems.add(self.place(column), f"{user} does not use this column. Clear the cell.")
        problems.check()
