"""Errors meant for a designer's eyes. Each problem carries its place as data, and its caller chooses the wording."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_FLAGS = {
    "number": "--game",
    "game": "GAME",
    "strategies": "--strategy",
    "variants": "--variant",
    "edits": "--set",
    "sheets": "--set",
    "knobs": "--knob",
    "experiments": "--experiment",
    "cards": "--card",
    "actions": "--action",
    "features": "--feature",
}


@dataclass(frozen=True)
class Option:
    """An argument that a message mentions, by its name in the Python API. A switch has the value `True`."""

    name: str
    value: object = None

    @property
    def flag(self) -> str:
        return _FLAGS.get(self.name) or "--" + self.name.replace("_", "-")

    def worded(self, for_command: bool) -> str:
        if for_command:
            return self.flag if self.value is None or self.value is True else f"{self.flag} {self.value}"
        if self.name == "resume":
            return "evenhand.resume"
        if self.value is None:
            return self.name
        if isinstance(self.value, str | Path):
            return f"{self.name}={json.dumps(str(self.value), ensure_ascii=False)}"
        return f"{self.name}={self.value}"


class Place(str):
    """Where something was typed. It reads as text, such as `heroes.csv B3`, and keeps the parts as data.

    `row` counts from 1, and is the line of a text file. `column` is a spreadsheet's letter.
    """

    file: str | None = None
    tab: str | None = None
    row: int | None = None
    column: str | None = None
    option: Option | None = None

    @classmethod
    def in_file(
        cls, file: str | Path, *, tab: str = "", row: int | None = None, column: str | None = None, note: str = ""
    ) -> Self:
        """A file, or a tab, a row or a cell of one. A `note`, such as a key or a card's name, comes last."""
        words = [str(file)]
        if tab:
            words.append(f"[{tab}]")
        if row:
            words.append(f"{column}{row}" if column else f"row {row}")
        elif column:
            words.append(f"column {column}")
        if note:
            words.append(note)
        place = cls(" ".join(words))
        place.file, place.tab, place.row, place.column = str(file), tab or None, row, column
        return place

    @classmethod
    def at_line(cls, file: str | Path, line: int | None) -> Self:
        place = cls(f"{file} line {line}" if line else str(file))
        place.file, place.row = str(file), line
        return place

    @classmethod
    def of(cls, where: "Where") -> "Place":
        if isinstance(where, Place):
            return where
        if isinstance(where, Path):
            return cls.in_file(where)
        if isinstance(where, Option):
            place = cls(where.worded(for_command=True))
            place.option = where
            return place
        return cls(where)

    def then(self, note: str) -> "Place":
        """The same place, narrowed down by some more words."""
        place = Place(f"{self} {note}")
        vars(place).update(vars(self))
        return place

    def worded(self, for_command: bool) -> str:
        if self.option is None:
            return str(self)
        return self.option.worded(for_command) + self.removeprefix(self.option.worded(for_command=True))


Where = str | Path | Option
Word = str | Option


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, and how to mend it. `words` are joined with nothing between them."""

    place: Place
    words: tuple[Word, ...]

    @classmethod
    def at(cls, where: Where, *words: Word) -> "Problem":
        return cls(Place.of(where), words)

    @property
    def file(self) -> str | None:
        return self.place.file

    @property
    def tab(self) -> str | None:
        return self.place.tab

    @property
    def row(self) -> int | None:
        return self.place.row

    @property
    def column(self) -> str | None:
        return self.place.column

    def worded(self, for_command: bool = False) -> str:
        """For someone at the command line, or else for a caller in Python."""
        message = "".join(word.worded(for_command) if isinstance(word, Option) else word for word in self.words)
        return f"{self.place.worded(for_command)}: {message}" if self.place else message

    def within(self, where: Where) -> "Problem":
        """The problem at a place. If it has one already, the new one is said first."""
        outer = Place.of(where)
        if not self.place:
            return Problem(outer, self.words)
        return Problem(outer, (self.place.option or self.place, ": ", *self.words))

    def placed_among(self, places: Iterable[Place]) -> "Problem":
        """A game's own code may write a problem as text that starts with a place. This makes data of it again."""
        text = self.worded(for_command=True)
        for place in places:
            if not self.place and text.startswith(f"{place}: "):
                return Problem(place, (text.removeprefix(f"{place}: "),))
        return self


class EvenhandError(Exception):
    """The base of every error that Evenhand raises on purpose."""


class InputError(EvenhandError):
    """Something that the user typed or saved is wrong. Raised before any game is played.

    `problems` has a sentence for each thing. `details` has the same as data, with a `file`, `tab`, `row` and `column`.
    """

    def __init__(self, *problems: str | Problem) -> None:
        self.details = tuple(each if isinstance(each, Problem) else Problem.at("", str(each)) for each in problems)
        self.problems = tuple(problem.worded() for problem in self.details)
        super().__init__(*self.problems)

    @classmethod
    def at(cls, where: Where, *words: Word) -> Self:
        return cls(Problem.at(where, *words))

    def __str__(self) -> str:
        return "\n".join(self.problems)


class RunError(EvenhandError):
    """A run failed after it had started."""


class CancelledError(EvenhandError):
    """A request was cancelled by whoever made it."""


class EndlessLoopError(Exception):
    """A compiled rule went round its loops so often that it was stopped."""


class Problems:
    """Gathers input errors, so that one message can list them all."""

    def __init__(self) -> None:
        self._found: dict[str, Problem] = {}

    def add(self, where: Where, *words: Word) -> None:
        self._keep(Problem.at(where, *words))

    def keep(self, error: InputError) -> None:
        for problem in error.details:
            self._keep(problem)

    @property
    def found(self) -> list[Problem]:
        return list(self._found.values())

    @contextmanager
    def gather(self, where: Where = "") -> Iterator[None]:
        """Keep any `InputError` raised inside, as being at `where`, and carry on after the block."""
        try:
            yield
        except InputError as error:
            for problem in error.details:
                self._keep(problem.within(where) if where else problem)

    def check(self) -> None:
        """Raise an `InputError` with all that has been gathered, if anything has."""
        if self._found:
            raise InputError(*self._found.values())

    def _keep(self, problem: Problem) -> None:
        self._found.setdefault(problem.worded(), problem)
