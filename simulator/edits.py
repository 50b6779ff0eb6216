"""Edits to a game's settings and sheets: `--set` and variant files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulator.errors import InputError, Problems, fold, unknown
from simulator.files import column_name, tidy
from simulator.folders import Document, find_base, named_documents
from simulator.source import Source, SourceRow, SourceSheet, read_sheet

_FORMS = "Write rules.KEY=VALUE or SHEET.ROW.COLUMN=VALUE"


def split_edit(text: str) -> tuple[str, str]:
    """The key and the value of one `--set`."""
    key, equals, value = text.rpartition("=")
    if not equals:
        raise InputError(f"--set {text}: there is no value. {_FORMS}.")
    return key.strip(), value.strip()


def as_text(value: Any) -> str:
    """A value as it would be typed in a cell or after `--set`."""
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else tidy(str(value))


def apply_edit(source: Source, key: str, value: Any) -> None:
    """Apply one `--set`. A row's name may hold dots."""
    place = f"--set {key}={as_text(value)}"
    table, _, rest = key.partition(".")
    if fold(table) == "rules" and rest:
        _set_rule(source, rest, value, place)
    elif fold(table) == "targets" and rest:
        *players, target = rest.split(".", 1)
        targets = source.targets.setdefault(players[0], {}) if players else source.targets
        _table(targets, place)[column_name(target)] = value  # type: ignore[index]
    elif fold(table) == "sheets" and "." in rest:
        name, _, entry = rest.partition(".")
        _swap_sheet(source, name, {column_name(entry): value}, Path(), place)
    elif "." in rest or fold(table) in source.sheets:
        row, _, column = rest.rpartition(".")
        if not row:
            raise InputError(f"{place}: a row or a column is missing. Write {table}.ROW.COLUMN=VALUE.")
        _set_cells(_find_row(_find_sheet(source, table, place), row.strip("\"'"), place), {column: value}, place)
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
                    _set_rule(source, key, value, f"{place} {key}")
            elif table == "add":
                for name, rows in _table(entries, place).items():
                    _edit_rows(_find_sheet(source, name, place), rows, f"{path} [add.{name}", adding=True)
            else:
                _edit_rows(_find_sheet(source, table, place), entries, f"{path} [{table}", adding=False)
    problems.check()
    return description


def _swap_sheet(source: Source, name: str, entries: Mapping[str, Any], beside: Path, place: str) -> None:
    """Another file of the game's own folder is as much a stand-in as the one it replaces; one from elsewhere is not."""
    sheet = _find_sheet(source, name, place)
    for key in entries.keys() - {"file", "stand_in"}:
        raise InputError(f"{place}: " + unknown("key", key, ["file", "stand_in"]))
    if "file" in entries:
        file = beside / str(entries["file"])
        if not file.exists() and Path(source.folder, str(entries["file"])).exists():
            file = Path(source.folder, str(entries["file"]))
        own = file.resolve().is_relative_to(source.folder)
        sheet = source.sheets[fold(name)] = read_sheet(file, sheet.stand_in and own, sheet.called)
    if "stand_in" in entries:
        if as_text(entries["stand_in"]) not in ("true", "false"):
            raise InputError(f"{place}: stand_in must be true or false.")
        sheet.stand_in = as_text(entries["stand_in"]) == "true"


def _edit_rows(sheet: SourceSheet, rows: Any, heading: str, *, adding: bool) -> None:
    for name, cells in _table(rows, f"{heading}]").items():
        place = f'{heading}."{name}"]'
        if adding:
            sheet.rows.append(SourceRow(line=0, cells={"name": tidy(name)}, edited={"name": place}))
        _set_cells(sheet.rows[-1] if adding else _find_row(sheet, name, place), _table(cells, place), place)


def _table(entries: Any, place: str) -> Mapping[str, Any]:
    if not isinstance(entries, dict):
        raise InputError(f'{place}: this should be a heading, such as [rules] or [SHEET."ROW"], with lines under it.')
    return entries


def _set_rule(source: Source, key: str, value: Any, place: str) -> None:
    source.rules[column_name(key)] = value
    source.edited_rules[column_name(key)] = place


def _set_cells(row: SourceRow, cells: Mapping[str, Any], place: str) -> None:
    for header, value in cells.items():
        column = column_name(header)
        row.edited[column] = place
        row.cells[column] = as_text(value)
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
