"""Changing the text of `game.toml`, with its comments and its order kept."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from simulator.loading.files import read_toml
from simulator.loading.folders import GAME_FILE
from simulator.loading.sheet_changes import SheetChanges
from simulator.names import fold


def entries_of(text: str, *path: str) -> dict[str, Any]:
    """The table at the end of some keys, or an empty one."""
    table = read_toml(Path(GAME_FILE), text)
    for key in path:
        table = table.get(_spelt(table, key), {})
        if not isinstance(table, dict):
            return {}
    return table


def with_entries(text: str, path: Sequence[str], entries: Mapping[str, Any]) -> str:
    """In the table at the end of some keys. `None` removes an entry, and a table that is left empty goes too."""
    read_toml(Path(GAME_FILE), text)  # which explains a text that is not TOML
    document = tomlkit.parse(text)
    _put(document, path, entries)
    return tomlkit.dumps(document).rstrip("\n") + "\n" if document else tomlkit.dumps(document)


def with_changes(text: str, sheet: str, changes: SheetChanges) -> str:
    entries = {key: value or None for key, value in changes.model_dump().items()}
    return with_entries(with_entries(text, ("sheets", sheet), dict.fromkeys(entries)), ("sheets", sheet), entries)


def _put(table: Any, path: Sequence[str], entries: Mapping[str, Any]) -> None:
    if not path:
        for key, value in entries.items():
            if value is not None:
                table[key] = value
            elif key in table:
                del table[key]
        return
    key = _spelt(table, path[0])
    if not isinstance(table.get(key), dict):
        if all(value is None for value in entries.values()):
            return
        table[key] = tomlkit.table(is_super_table=len(path) > 1 or None)
    _put(table[key], path[1:], entries)
    if not table[key]:
        del table[key]


def _spelt(table: Mapping[str, Any], key: str) -> str:
    return next((typed for typed in table if fold(typed) == fold(key)), key)
