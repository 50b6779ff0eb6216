"""Edits to a game's settings and sheets: `--set` and variant files."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.design import validate
from simulator.errors import InputError, Problems, fold, unknown
from simulator.files import column_name, tidy, typed_path
from simulator.folders import Document, find_base, named_documents
from simulator.sheets.frames import is_frame
from simulator.sheets.reading import read_frame, read_sheet
from simulator.source import Layout, Source, SourceRow, SourceSheet, Wanted

_FORMS = "Write rules.KEY=VALUE or SHEET.ROW.COLUMN=VALUE"


def split_edit(text: str) -> tuple[str, str]:
    """The key and the value of one `--set`."""
    key, equals, value = text.rpartition("=")
    if not equals:
        raise InputError(f"--set {text}: there is no value. {_FORMS}.")
    return key.strip(), value.strip()


def as_text(value: Any) -> str:
    """A value as it would be typed in a cell or after `--set`."""
    if is_frame(value):
        return "a data frame"
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else tidy(str(value))


def apply_edit(source: Source, key: str, value: Any) -> None:
    """Apply one `--set`. A row's name may hold dots. `sheets.NAME` takes a whole sheet: a file, or a data frame."""
    place = f"--set {key}={as_text(value)}"
    table, _, rest = key.partition(".")
    if fold(table) == "rules" and rest:
        _set_rule(source, rest, value, place)
    elif fold(table) == "targets" and rest:
        *players, target = rest.split(".", 1)
        targets = source.targets.setdefault(players[0], {}) if players else source.targets
        _table(targets, place)[column_name(target)] = value  # type: ignore[index]
    elif fold(table) == "sheets" and rest:
        name, *keys = rest.split(".", 2)
        entries = {"columns": {keys[1]: value}} if len(keys) > 1 else {column_name(keys[0]) if keys else "file": value}
        _swap_sheet(source, name, entries, Path(), f"sheets[{name!r}]" if is_frame(value) else place)
    elif "." in rest or fold(table) in source.sheets:
        row, _, column = rest.rpartition(".")
        if not row:
            raise InputError(f"{place}: a row or a column is missing. Write {table}.ROW.COLUMN=VALUE.")
        found = _find_row(_find_sheet(source, table, place), row.strip("\"'"), place)
        _set_cell(found, column_name(column), value, place)
    else:
        guess = f' Did you mean "rules.{rest or table}"?' if table and fold(table) != "rules" else ""
        raise InputError(f"{place}: {_FORMS}.{guess}")


def apply_variant(source: Source, variant: Document, above: tuple[Document, ...] = ()) -> str:
    """Apply a variant after those that it is based on, and return its description."""
    changes, path, problems = variant.read(), variant.place, Problems()
    description, bases = tidy(str(changes.pop("description", ""))), changes.pop("based_on", [])
    for name in bases if isinstance(bases, list) else [bases]:
        base = find_base(str(name), variant, named_documents(source, "variants"), "variant", above)
        apply_variant(source, base, (*above, variant))
    for name, entries in _table(changes.pop("sheets", {}), f"{path} [sheets]").items():
        place = f"{path} [sheets.{name}]"
        _swap_sheet(source, name, _table(entries, place), variant.folder, place)
    for table, entries in changes.items():
        place = f"{path} [{table}]"
        with problems.gather():
            if table == "rules":
                for key, value in _table(entries, place).items():
                    _set_rule(source, key, value, variant.cells.get(f"rules.{key}", f"{place} {key}"))
            elif table == "add":
                for name, rows in _table(entries, place).items():
                    _edit_rows(_find_sheet(source, name, place), rows, variant, f"add.{name}")
            else:
                _edit_rows(_find_sheet(source, table, place), entries, variant, table)
    problems.check()
    return description


def _swap_sheet(source: Source, name: str, entries: Mapping[str, Any], beside: Path, place: str) -> None:
    """Another file of the game's own folder is as much a stand-in as the one it replaces; one from elsewhere is not."""
    old = sheet = _find_sheet(source, name, place)
    for key in entries.keys() - {"file", "stand_in", *Layout.model_fields}:
        raise InputError(f"{place}: " + unknown("key", key, ["file", "stand_in", *Layout.model_fields]))
    given = {key: value for key, value in entries.items() if key in Layout.model_fields}
    layout, file = validate(Layout, given, lambda key: f"{place} {key}", "key"), entries.get("file")
    if is_frame(file):
        sheet = _read_like(old, layout, partial(read_frame, file))
    elif isinstance(file, str | PathLike):
        path, in_folder = typed_path(beside, str(file)), typed_path(Path(source.folder), str(file))
        path = in_folder if not _exists(path) and _exists(in_folder) else path
        sheet = _read_like(old, layout, partial(read_sheet, path))
        sheet.stand_in = old.stand_in and path.resolve().is_relative_to(source.folder)
    elif file is not None:
        raise InputError(f"{place}: give a file's name, or a pandas or polars data frame.")
    elif given:
        changes = layout.model_dump(exclude_unset=True) | {"columns": old.layout.columns | layout.columns}
        sheet = read_sheet(Path(old.file), old.layout.model_copy(update=changes), old.wanted)
        sheet.stand_in = old.stand_in
    sheet.called, source.sheets[fold(name)] = old.called, sheet
    if "stand_in" in entries:
        if fold(as_text(entries["stand_in"])) not in ("true", "false"):
            raise InputError(f"{place}: stand_in must be true or false.")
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
    alike = {"ignore": old.layout.ignore + layout.ignore, "blank": old.layout.blank + layout.blank}
    if titled:
        with suppress(InputError):
            return read(layout.model_copy(update=alike | {"columns": titled | layout.columns}), old.wanted)
    return read(layout.model_copy(update=alike), old.wanted)


def _edit_rows(sheet: SourceSheet, rows: Any, variant: Document, heading: str) -> None:
    for name, cells in _table(rows, f"{variant.place} [{heading}]").items():
        place = f'{variant.place} [{heading}."{name}"]'
        places = {column: variant.cells.get(f"{heading}.{name}.{column}", place) for column in _table(cells, place)}
        place, adding = next(iter(places.values()), place), heading.startswith("add.")
        if adding:
            sheet.rows.append(SourceRow(line=0, cells={"name": tidy(name)}, edited={"name": place}))
        row = sheet.rows[-1] if adding else _find_row(sheet, name, place)
        for column, value in cells.items():
            _set_cell(row, column_name(column), value, places[column])


def _table(entries: Any, place: str) -> Mapping[str, Any]:
    if not isinstance(entries, dict):
        raise InputError(f'{place}: this should be a heading, such as [rules] or [SHEET."ROW"], with lines under it.')
    return entries


def _set_rule(source: Source, key: str, value: Any, place: str) -> None:
    source.rules[column_name(key)] = value
    source.edited_rules[column_name(key)] = place


def _set_cell(row: SourceRow, column: str, value: Any, place: str) -> None:
    row.edited[column], row.cells[column] = place, as_text(value)
    row.unreadable.pop(column, None)
    if not row.cells[column]:
        del row.cells[column]


def _find_sheet(source: Source, name: str, place: str) -> SourceSheet:
    if fold(name) not in source.sheets:
        raise InputError(f"{place}: " + unknown("sheet", name, ["rules", *source.sheets]))
    return source.sheets[fold(name)]


def _find_row(sheet: SourceSheet, name: str, place: str) -> SourceRow:
    names = [row.cells.get("name", "") for row in sheet.rows]
    for row, known in zip(sheet.rows, names, strict=True):
        if fold(known) == fold(tidy(name)):
            return row
    raise InputError(f"{place}: " + unknown(f"name in {sheet.name}", name, names))
