"""What is said about a sheet, with its advice as data."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import tomlkit

from simulator.errors import Option, Word
from simulator.shell import command_line

# Where the keys that say how to read a sheet are typed. A log of playtests has none.
Given = Literal["options", "game file", "variant file", "variant tab", "edits", "log"]

_COLUMN_KEYWORDS = {"name": "name_column", "copies": "count_column"}


@dataclass(frozen=True, eq=False)
class Advice(Option):
    """Keys of a `Layout` that settle a doubt. It finishes a sentence such as "To choose one, ...".

    `added` is what is new, and `held` is what the layout has so far.
    """

    added: Mapping[str, Any] = field(default_factory=dict)
    held: Mapping[str, Any] = field(default_factory=dict)
    given: Given = "options"
    sheet: str = ""
    variant: str = ""

    @property
    def keys(self) -> dict[str, Any]:
        """Each key's whole new value, to replace any that it has."""
        keys = dict(self.added)
        for key, value in self.added.items():
            if isinstance(value, dict):
                keys[key] = self.held.get(key, {}) | value
            elif isinstance(value, list):
                keys[key] = [*self.held.get(key, []), *value]
        return keys

    @property
    def keywords(self) -> dict[str, Any]:
        """For `evenhand.sheet`."""
        return _as_keywords(self.keys | {"columns": self.added.get("columns", {})})

    @property
    def edits(self) -> dict[str, Any]:
        """For the `edits` of any function that loads a game."""
        keys = self.keys | {"columns": self.added.get("columns", {})}
        return {f"sheets.{self.sheet}.{key}": value for key, value in _dotted(keys).items()}

    def worded(self, for_command: bool) -> str:
        match self.given:
            case "options" if for_command:
                return "add " + " ".join(self._flags())
            case "options":
                return "pass " + ", ".join(Option(*keyword).worded(False) for keyword in self.keywords.items())
            case "edits" if for_command:
                return "add " + " ".join(f"--set {command_line([f'{key}={one}'])}" for key, one in _each(self.edits))
            case "edits":
                return "add " + ", ".join(f'"{key}": {value!r}' for key, value in self.edits.items()) + " to edits"
            case "variant tab":
                changes = " and ".join(f'{key} the value "{one}"' for key, one in _each(self.edits))
                return f"give {changes} in the variant {self.variant}"
        return self._in_toml()

    def _flags(self) -> Iterator[str]:
        for keyword, value in _each(_as_keywords(self.added)):
            flag = Option(keyword).flag
            if value == "true":
                yield flag
            elif value == "false":
                yield flag.replace("--", "--no-", 1)
            elif isinstance(value, str) and not re.search(r'["$`\\!]', value):
                yield f'{flag} "{value}"'
            else:
                yield f"{flag} {command_line([value])}"

    def _in_toml(self) -> str:
        replaces = any(key in self.held for key in self.added)
        keys = self.keys if "columns" in self.held else _dotted(self.keys)
        lines = " and ".join(f"{key} = {_as_toml(value)}" for key, value in keys.items())
        words = f"put {lines} under [sheets.{self.sheet}] in {self.variant or 'game.toml'}"
        return f"{words}, in place of what is there" if replaces else words


def _as_keywords(keys: Mapping[str, Any]) -> dict[str, Any]:
    keywords = {key: value for key, value in keys.items() if key != "columns"}
    return keywords | {_COLUMN_KEYWORDS[column]: title for column, title in keys.get("columns", {}).items()}


def _dotted(keys: Mapping[str, Any]) -> dict[str, Any]:
    dotted = {key: value for key, value in keys.items() if key != "columns"}
    return dotted | {f"columns.{column}": title for column, title in keys.get("columns", {}).items()}


def _each(keys: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A pair for each item of a list, as they are typed one at a time."""
    for key, value in keys.items():
        for one in value if isinstance(value, list) else [value]:
            yield key, json.dumps(one) if isinstance(one, bool) else one


def _as_toml(value: Any) -> str:
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    table = tomlkit.inline_table()
    table.update(value)
    return table.as_string()


class Message(str):
    """A note or a fault. It reads as it would at the command line, and keeps its words as data."""

    words: tuple[Word, ...] = ()

    @classmethod
    def of(cls, *words: Word) -> Self:
        message = cls("".join(word.worded(True) if isinstance(word, Option) else word for word in words))
        message.words = words
        return message


def words_of(text: str) -> tuple[Word, ...]:
    return text.words if isinstance(text, Message) else (text,)


def advice_in(words: tuple[Word, ...]) -> list[Advice]:
    return [word for word in words if isinstance(word, Advice)]
