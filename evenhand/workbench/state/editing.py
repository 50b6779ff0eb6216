"""The edits that screens make. Each takes the game as it is read now, and returns the new text of a file or two."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from evenhand.workbench.state import game_file
from evenhand.workbench.state.reading import Reading
from simulator.errors import EvenhandError, InputError
from simulator.interface.source import Layout, SourceRow
from simulator.loading.folders import GAME_FILE
from simulator.loading.keys import RULES, Key, as_text
from simulator.loading.sheet_changes import changes_between
from simulator.names import column_name, fold, tidy

Texts = dict[str, str]
_SETTING = re.compile(r"(?im)^(setting +([^:\n]+):[ \t]*)([^#\n]*?)( for [^#\n]*?)?([ \t]*(?:#.*)?)$")
_OF_ONE_FILE = ("tab", "header_row", "last_row", "columns", "keep", "skip", "separator", "encoding", "decimal")


class ChangedElsewhereError(EvenhandError):
    """An edit was made to something that its tab had not seen as it now is."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was changed elsewhere, perhaps in another tab, so your edit was not made.")


def row_id(row: SourceRow) -> str:
    """It stays the same when a card of the sheet is renamed."""
    return f"row {row.line}" if row.line else f"new {row.cells['name']}"


def _rows_edited(reading: Reading, sheet: str, edit: Callable[[list[SourceRow]], None]) -> Texts:
    if not (reading.typed and reading.source and sheet in reading.source.sheets):
        raise InputError("This sheet cannot be read just now, so it cannot be edited.")
    rows = [row.model_copy(deep=True) for row in reading.source.sheets[sheet].rows]
    edit(rows)
    changes = changes_between(reading.typed.sheets[sheet], rows)
    return {GAME_FILE: game_file.with_changes(reading.texts[GAME_FILE], sheet, changes)}


def _find(rows: Sequence[SourceRow], name: str, wanted_id: str = "") -> SourceRow:
    """By its name as well, since a linked sheet's rows may have moved."""
    named = [row for row in rows if fold(row.cells.get("name", "")) == fold(name)]
    if not named:
        raise ChangedElsewhereError(name)
    return next((row for row in named if row_id(row) == wanted_id), named[0])


def _check_name(rows: Sequence[SourceRow], name: str, of: SourceRow | None = None) -> None:
    if not name:
        raise InputError("A card needs a name.")
    if any(row is not of and fold(row.cells.get("name", "")) == fold(name) for row in rows):
        raise InputError(f'There is already a card called "{name}". Choose another name.')


def set_cell(
    reading: Reading, sheet: str, name: str, column: str, value: str, seen: str | None = None, wanted_id: str = ""
) -> Texts:
    """`seen` is what its tab showed in the cell, which must be what is there."""
    value = tidy(value)

    def edit(rows: list[SourceRow]) -> None:
        row = _find(rows, name, wanted_id)
        if seen is not None and row.cells.get(column, "") not in (tidy(seen), value):
            raise ChangedElsewhereError(f"The {column.replace('_', ' ')} of {name}")
        if column == "name":
            _check_name(rows, value, row)
        row.unreadable.pop(column, None)
        row.cells[column] = value
        if not value:
            del row.cells[column]

    return _rows_edited(reading, sheet, edit)


def add_card(reading: Reading, sheet: str, name: str, like: str = "") -> Texts:
    def edit(rows: list[SourceRow]) -> None:
        _check_name(rows, tidy(name))
        cells = _find(rows, like).cells if like else {}
        rows.append(SourceRow(line=0, cells=cells | {"name": tidy(name)}))

    return _rows_edited(reading, sheet, edit)


def cut_card(reading: Reading, sheet: str, name: str, wanted_id: str = "") -> Texts:
    return _rows_edited(reading, sheet, lambda rows: rows.remove(_find(rows, name, wanted_id)))


def set_rows(reading: Reading, sheet: str, wanted: Sequence[SourceRow]) -> Texts:
    """Make a sheet hold these cards, which are matched by name with those of its file."""
    assert reading.typed
    lines = {fold(row.cells.get("name", "")): row.line for row in reading.typed.sheets[sheet].rows}

    def edit(rows: list[SourceRow]) -> None:
        rows[:] = [SourceRow(line=lines.pop(fold(row.cells.get("name", "")), 0), cells=row.cells) for row in wanted]

    return _rows_edited(reading, sheet, edit)


def set_entries(reading: Reading, path: Sequence[str], entries: Mapping[str, Any]) -> Texts:
    """In `game.toml`."""
    return {GAME_FILE: game_file.with_entries(reading.texts.get(GAME_FILE, ""), path, entries)}


def link_sheet(reading: Reading, sheet: str, file: Path, tab: str | None = None) -> Texts:
    """What was said of the old file's rows and columns goes, and so do the changes to its cards."""
    gone = dict.fromkeys((*_OF_ONE_FILE, "stray_quotes", "stand_in", "change", "add", "cut"))
    return set_entries(reading, ("sheets", sheet), gone | {"file": as_typed(file, reading.folder), "tab": tab})


def as_typed(file: Path, folder: Path) -> str:
    file, folder = file.resolve(), folder.resolve()
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def set_layout(reading: Reading, sheet: str, keys: Mapping[str, Any]) -> Texts:
    """A key that is put back to its default is removed."""
    entries = {key: None if value == Layout.model_fields[key].default else value for key, value in keys.items()}
    return set_entries(reading, ("sheets", sheet), entries)


def setting_text(reading: Reading, name: str) -> str:
    """As it is typed, even if it is wrong."""
    assert reading.source
    assert reading.game
    return as_text(reading.source.rules.get(name, reading.game.settings.model_fields[name].default))


def set_setting(reading: Reading, name: str, value: str, seen: str | None = None) -> Texts:
    """One that the rules declare is changed there, so that it is not set in two places. Blank is the default."""
    if not (reading.source and reading.game and name in reading.game.settings.model_fields):
        raise ChangedElsewhereError(f"The setting {name}")
    if seen is not None and setting_text(reading, name) not in (seen, value):
        raise ChangedElsewhereError(f"The setting {name}")
    if cell := reading.source.rule_cells.get(name):
        raise InputError.at(cell, "this setting is on a tab of your workbook, so change it there.")
    value = tidy(value)
    rules = reading.texts.get(reading.rules_name, "")
    line = next((found for found in _SETTING.finditer(rules) if column_name(found[2]) == name), None)
    if line and value and name not in reading.source.rules:
        values = [piece.strip() for piece in value.split(",")]
        typed = ", ".join({"true": "yes", "false": "no"}.get(piece, piece) for piece in values)
        counts = line[4] if line[4] and len(values) > 1 else ""
        return {reading.rules_name: f"{rules[: line.start()]}{line[1]}{typed}{counts}{line[5]}{rules[line.end() :]}"}
    return set_entries(reading, (RULES,), {name: as_value(value)})


def as_value(text: str) -> Any:
    """What was typed in a form, as TOML would hold it."""
    if re.fullmatch(r"-?[0-9]{1,15}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]{1,15}\.[0-9]{1,15}", text):
        return float(text)
    return {"true": True, "false": False, "": None}.get(text, text)


def set_knob(reading: Reading, key: str, value: str) -> Texts:
    """A setting or a cell, as a sweep or a suggestion names it."""
    knob = Key.parse(key)
    if knob.table == RULES:
        return set_setting(reading, knob.column, value)
    return set_cell(reading, knob.table, knob.row, knob.column, value)


def set_text(reading: Reading, name: str, text: str, seen: str) -> Texts:
    """The whole of the rules, or of `game.toml`."""
    if reading.texts.get(name, "") not in (seen, text):
        raise ChangedElsewhereError(name)
    return {name: text}
