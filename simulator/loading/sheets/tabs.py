"""Settings, house rules and bots' weights that are kept as tabs of a workbook."""

from collections.abc import Iterator
from typing import Any

from simulator.errors import InputError, Place, Problems
from simulator.interface.source import Layout, TabDocument
from simulator.loading.keys import APPEND, REPLACE, Key
from simulator.loading.sheets.cells import fault, readings
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.merges import fill_merged_cells
from simulator.loading.sheets.wording import rows_are
from simulator.names import column_name, fold

SETTINGS_HEADER = ("Setting", "Value")
VARIANTS_HEADER = ("Variant", "Change", "Value")
STRATEGIES_HEADER = ("Feature",)
WORDED = ("description", "based_on")
BOT_WORDS = (*WORDED, "always", "never", "code")
BOT_KEYS = (*BOT_WORDS, "mistakes", "simulations", "depth", "lead")  # a feature of one of these names is weights.NAME
LISTS = tuple(key for key, field in Layout.model_fields.items() if field.default == [])  # keys of a sheet

_ALSO = {"settings": "setting", "rule": "setting", "house_rule": "variant", "key": "change", "features": "feature"}


def _find_header(grid: Grid, titles: tuple[str, ...]) -> tuple[int, list[int]]:
    for number, row in enumerate(grid.rows):
        exact = list(map(column_name, row))
        names = [_ALSO.get(name, name) for name in exact]
        if all(title.lower() in names for title in titles) and sum(map(bool, row)) > 1:
            return number, [(exact if title.lower() in exact else names).index(title.lower()) for title in titles]
    columns = ", ".join(titles) + (", and then a name for each bot" if titles == STRATEGIES_HEADER else "")
    raise InputError.at(grid.place(), f"no header row was found. Head the columns {columns}.")


def _lines(grid: Grid, header: int, columns: list[int], problems: Problems) -> Iterator[tuple[int, list[str]]]:
    """What is hidden or struck through is read too, and the grid's notes say so."""
    fill_merged_cells(grid, header, columns[1:], columns[:1], lambda row: bool(grid.rows[row]))
    formats = grid.formats
    struck = formats.struck | formats.partly_struck
    marked = []
    for row in range(header + 1, len(grid.rows)):
        cells = [grid.cell(row, column) for column in columns]
        if not any(cells) or (grid.cell(row, 0) + " ").startswith("# "):
            continue
        if row in formats.hidden_rows or any((row, column) in struck for column in columns):
            marked.append(row + 1)
        for column, why in zip(columns, map(fault, cells), strict=True):
            if why:
                problems.add(grid.place(row, column), why)
        if not any(map(fault, cells)):
            yield row, cells
    if marked:
        grid.notes.append(
            f'{rows_are(marked)} hidden or struck through, and still read. Start a row with "# " to drop it.'
        )


def read_settings(grid: Grid) -> dict[str, tuple[str, Place]]:
    """Each setting's value and cell. One with a blank value keeps its default."""
    problems = Problems()
    header, columns = _find_header(grid, SETTINGS_HEADER)
    settings: dict[str, tuple[str, Place]] = {}
    for row, (name, value) in _lines(grid, header, columns, problems):
        key = column_name(name).removeprefix("rules.")
        if not key:
            problems.add(grid.place(row, columns[0]), "this value has no setting. Name one, or clear the row.")
        elif value and key in settings:
            problems.add(grid.place(row, columns[0]), f'"{name}" is set twice. Remove one.')
        elif value:
            settings[key] = str(value), grid.place(row, columns[1], f"({key})")
    problems.check()
    return settings


def read_variants(grid: Grid) -> list[TabDocument]:
    """A row for each change, keyed as `--set` takes it. A blank variant is the one above."""
    problems = Problems()
    header, columns = _find_header(grid, VARIANTS_HEADER)
    variants: dict[str, TabDocument] = {}
    variant = None
    for row, (name, change, value) in _lines(grid, header, columns, problems):
        if name:
            place = grid.place(row, columns[0], f"({name})")
            variant = variants.setdefault(fold(name), TabDocument(name=str(name), place=place))
        with problems.gather(grid.place(row, columns[1])):
            if variant is None:
                raise InputError("this change belongs to no variant. Put a name beside it.")
            if change or value:
                keys = variant_keys(change)
                _put(variant.entries, keys, str(value))
                variant.places[".".join(keys)] = grid.place(row, columns[2], f"({variant.name}, {change})")
    problems.check()
    return list(variants.values())


def variant_keys(change: str) -> list[str]:
    """The headings and the key that a variant file would give a change. A row's name may hold dots."""
    first, *rest = (part.strip() for part in change.split("."))
    first = column_name(first)
    if first and not rest:
        return [first] if first in (*WORDED, APPEND) else ["rules", first]
    if first in ("rules", "sheets"):
        return [first, *rest]
    adding = first == "add"
    try:
        key = Key.parse(change.partition(".")[2] if adding else change)
    except InputError:
        forms = "rules.KEY, SHEET.ROW.COLUMN, add.SHEET.ROW.COLUMN, description or based_on"
        raise InputError(f"write {forms} here.") from None
    if adding:
        return ["add", key.table, key.unquoted_row, key.column]
    if key.table == REPLACE and not key.row:
        return [REPLACE, key.column]
    return [key.table, key.row, key.column]


def _put(entries: Any, keys: list[str], value: str) -> None:
    for key in keys[:-1]:
        entries = entries.setdefault(key, {}) if isinstance(entries, dict) else None
    listed = keys == ["based_on"] or (len(keys) == 3 and keys[0] == "sheets" and keys[2] in LISTS)
    if listed and isinstance(entries, dict) and isinstance(entries.setdefault(keys[-1], []), list):
        entries[keys[-1]].append(value)
    elif not isinstance(entries, dict) or keys[-1] in entries:
        raise InputError("this variant already makes this change. Remove one.")
    else:
        entries[keys[-1]] = value


def read_strategies(grid: Grid) -> list[TabDocument]:
    """A column for each bot, and a row for each feature."""
    problems = Problems()
    header, (first,) = _find_header(grid, STRATEGIES_HEADER)
    bots = {
        column: TabDocument(name=str(name), place=grid.place(column=column, note=f"({name})"))
        for column, name in enumerate(grid.rows[header])
        if column > first and name and not name.startswith("#") and fold(name) not in ("meaning", "notes")
    }
    for row, (feature, *values) in _lines(grid, header, [first, *bots], problems):
        key = column_name(feature)
        keys = [key] if key in BOT_KEYS else ["weights", key.removeprefix("weights.")]
        for (column, bot), value in zip(bots.items(), values, strict=True):
            if not value:
                continue
            numbers = set(readings(value).values())
            place = grid.place(row, column, f"({bot.name}, {key})")
            if not key or ".".join(keys) in bot.places:
                problems.add(grid.place(row, first), "each row needs a feature of its own. Name one here.")
            elif key not in BOT_WORDS and len(numbers) != 1:
                problems.add(place, f'"{value[:60]}" is not plainly a number. Write one in digits, such as 0.5.')
            else:
                table = bot.entries.setdefault("weights", {}) if len(keys) > 1 else bot.entries
                table[keys[-1]] = str(value) if key in BOT_WORDS else float(numbers.pop())
                bot.places[".".join(keys)] = place
    problems.check()
    return list(bots.values())
