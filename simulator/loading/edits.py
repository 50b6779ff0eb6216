"""Applying edits and variant files to a game's settings and sheets."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.errors import InputError, Place, Problems
from simulator.interface.messages import Given
from simulator.interface.source import Layout, Source, SourceRow, SourceSheet, Variant, Wanted
from simulator.loading.documents import Document, find_base, find_document, named_documents
from simulator.loading.files import typed_path
from simulator.loading.keys import APPEND, REPLACE, RULES, SHEETS, TARGETS, Edit, Key, as_text
from simulator.loading.replacing import append_rules, replace_rule
from simulator.loading.sheets.frames import is_frame
from simulator.loading.sheets.reading import read_frame, read_sheet
from simulator.loading.sheets.tabs import LISTS
from simulator.loading.validation import validate
from simulator.names import column_name, fold, tidy, unknown


def edited_source(
    source: Source, variants: Sequence[str | Path], edits: Sequence[Edit]
) -> tuple[Source, list[Variant]]:
    """A copy of a game's data with each variant applied in turn, and then each edit."""
    source = source.model_copy(deep=True)
    problems = Problems()
    applied = []
    for name in variants:
        with problems.gather():
            variant = find_document(name, named_documents(source, "variants"), "variants")
            applied.append(Variant(name=variant.name, description=apply_variant(source, variant)))
    swaps = [edit for edit in edits if edit.key.table == SHEETS]
    for edit in edits:
        alike = [other for other in swaps if other.key.row == edit.key.row]
        with problems.gather():
            if edit.key.table != SHEETS:
                apply_edit(source, edit)
            elif edit is alike[0]:  # all at once, as a file may be unreadable without the keys that follow it
                _swap_sheet(source, edit.key.row, _sheet_entries(alike), Path(), edit.place, "edits")
    problems.check()
    return source, applied


def apply_edit(source: Source, edit: Edit) -> None:
    key, value, place = edit.key, edit.value, edit.place
    if key.table == RULES:
        _set_rule(source, key.column, value, place)
    elif key.table == REPLACE and not key.row:
        replace_rule(source, key.column, str(value), place)
    elif key.table == APPEND and not key.row:
        append_rules(source, str(value), place)
    elif key.table == TARGETS:
        targets = source.targets.setdefault(key.row, {}) if key.row else source.targets
        _table(targets, place)[key.column] = value
    else:
        row = _find_row(_find_sheet(source, key.table, place), key.names, place)
        _set_cell(row, key.column, value, place)


def _sheet_entries(edits: Sequence[Edit]) -> dict[str, Any]:
    """Edits to one `sheets.NAME`, as a variant file would put them. A whole sheet is a file, or a data frame."""
    entries: dict[str, Any] = {}
    for edit in edits:
        name, _, column = edit.key.column.partition(".")
        key = column_name(name) or "file"
        if column:
            entries["columns"] = _table(entries.get("columns", {}), edit.place) | {column: edit.value}
        elif key in LISTS:
            listed = edit.value if isinstance(edit.value, list | tuple) else [edit.value]
            entries[key] = [*entries.get(key, []), *listed]
        else:
            entries[key] = edit.value
    return entries


def apply_variant(source: Source, variant: Document, above: tuple[Document, ...] = ()) -> str:
    """Apply a variant after those that it is based on, and return its description."""
    changes = variant.read()
    path = variant.place
    problems = Problems()
    description = tidy(str(changes.pop("description", "")))
    bases = changes.pop("based_on", [])
    for name in bases if isinstance(bases, list) else [bases]:
        base = find_base(str(name), variant, named_documents(source, "variants"), "variants", above)
        apply_variant(source, base, (*above, variant))
    for name, entries in _table(changes.pop("sheets", {}), path.then("[sheets]")).items():
        place = path.then(f"[sheets.{name}]")
        if variant.cells:
            _swap_sheet(source, name, _table(entries, place), variant.folder, place, "variant tab", variant.name)
        else:
            _swap_sheet(source, name, _table(entries, place), variant.folder, place, "variant file", Path(path).name)
    for table, entries in changes.items():
        place = path.then(f"[{table}]")
        with problems.gather():
            if table == "rules":
                for key, value in _table(entries, place).items():
                    _set_rule(source, key, value, variant.cells.get(f"rules.{key}", place.then(key)))
            elif table == REPLACE and source.is_text:
                for old, new in _table(entries, place).items():
                    with problems.gather():
                        replace_rule(source, old, str(new), variant.cells.get(f"{REPLACE}.{old}", place))
            elif table == APPEND and isinstance(entries, str):
                append_rules(source, entries, variant.cells.get(APPEND, path.then(APPEND)))
            elif table == "add":
                for name, rows in _table(entries, place).items():
                    _edit_rows(_find_sheet(source, name, place), rows, variant, f"add.{name}")
            else:
                _edit_rows(_find_sheet(source, table, place), entries, variant, table)
    problems.check()
    return description


def _swap_sheet(
    source: Source,
    name: str,
    entries: Mapping[str, Any],
    beside: Path,
    place: Place,
    given_in: Given,
    variant: str = "",
) -> None:
    """Another file of the game's own folder is as much a stand-in as the one it replaces; one from elsewhere is not."""
    old = sheet = _find_sheet(source, name, place)
    known = ["file", "stand_in", *Layout.model_fields]
    if strays := [key for key in entries if key not in known]:
        raise InputError.at(place, unknown("key", strays[0], known))
    given = {key: value for key, value in entries.items() if key in Layout.model_fields}
    layout = validate(Layout, given, place.then, "key")
    file = entries.get("file")
    if file is not None or given:
        old.wanted = old.wanted.model_copy(update={"given": given_in, "variant": variant})
    if is_frame(file):
        sheet = _read_like(old, layout, partial(read_frame, file))
    elif isinstance(file, str | PathLike):
        path, in_folder = typed_path(beside, str(file)), typed_path(Path(source.folder), str(file))
        path = in_folder if not _exists(path) and _exists(in_folder) else path
        sheet = _read_like(old, layout, partial(read_sheet, path))
        sheet.stand_in = old.stand_in and path.resolve().is_relative_to(source.folder)
    elif file is not None:
        raise InputError.at(place, "give a file's name, or a pandas or polars data frame.")
    elif given:
        changes = layout.model_dump(exclude_unset=True) | {"columns": old.layout.columns | layout.columns}
        sheet = read_sheet(Path(old.file), old.layout.model_copy(update=changes), old.wanted)
        sheet.stand_in = old.stand_in
    sheet.called = old.called
    source.sheets[fold(name)] = sheet
    if "stand_in" in entries:
        if fold(as_text(entries["stand_in"])) not in ("true", "false"):
            raise InputError.at(place, "stand_in must be true or false.")
        sheet.stand_in = fold(as_text(entries["stand_in"])) == "true"


def _exists(path: Path) -> bool:
    """With or without the `#tab` that may end it."""
    try:
        return path.exists() or path.with_name(path.name.split("#")[0]).exists()
    except (OSError, ValueError):
        return False


def _read_like(old: SourceSheet, layout: Layout, read: Callable[[Layout, Wanted], SourceSheet]) -> SourceSheet:
    """A new sheet keeps what was said of the old one's headers, if it has them too. Letters and rows may have moved."""
    titled = {
        column: titles
        for column, titles in old.layout.columns.items()
        if fold(" + ".join(titles)) == fold(old.titles.get(column_name(column), ""))
    }
    alike: dict[str, Any] = {
        key: list(dict.fromkeys([*getattr(old.layout, key), *getattr(layout, key)]))
        for key in ("ignore", "blank", "no_effect")
    }
    for key in {"skip_hidden", "skip_struck"} - layout.model_fields_set:
        alike[key] = getattr(old.layout, key)
    if titled:
        with suppress(InputError):
            return read(layout.model_copy(update=alike | {"columns": titled | layout.columns}), old.wanted)
    return read(layout.model_copy(update=alike), old.wanted)


def _edit_rows(sheet: SourceSheet, rows: Any, variant: Document, heading: str) -> None:
    for name, cells in _table(rows, variant.place.then(f"[{heading}]")).items():
        place = variant.place.then(f'[{heading}."{name}"]')
        places = {column: variant.cells.get(f"{heading}.{name}.{column}", place) for column in _table(cells, place)}
        place = next(iter(places.values()), place)
        if heading.startswith("add."):
            row = SourceRow(line=0, cells={"name": tidy(name)})
            row.edited["name"] = place
            sheet.rows.append(row)
        else:
            row = _find_row(sheet, Key(heading, name).names if variant.cells else [name], place)
        for column, value in cells.items():
            _set_cell(row, column_name(column), value, places[column])


def _table(entries: Any, place: Place) -> dict[str, Any]:
    if not isinstance(entries, dict):
        raise InputError.at(place, 'this should be a heading, such as [rules] or [SHEET."ROW"], with lines under it.')
    return entries


def _set_rule(source: Source, key: str, value: Any, place: Place) -> None:
    source.rules[column_name(key)] = value
    source.edited_rules[column_name(key)] = place


def _set_cell(row: SourceRow, column: str, value: Any, place: Place) -> None:
    row.edited[column] = place
    row.cells[column] = as_text(value)
    row.unreadable.pop(column, None)
    if not row.cells[column]:
        del row.cells[column]


def _find_sheet(source: Source, name: str, place: Place) -> SourceSheet:
    if fold(name) not in source.sheets:
        raise InputError.at(place, unknown("sheet", name, ["rules", *source.sheets]))
    return source.sheets[fold(name)]


def _find_row(sheet: SourceSheet, spellings: Sequence[str], place: Place) -> SourceRow:
    names = [row.cells.get("name", "") for row in sheet.rows]
    for spelling in spellings:
        for row, name in zip(sheet.rows, names, strict=True):
            if fold(name) == fold(tidy(spelling)):
                return row
    raise InputError.at(place, unknown(f"name in {sheet.name}", spellings[-1], names))
