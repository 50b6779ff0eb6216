"""Checking a source's settings and cells against what its rules expect, all at once."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BeforeValidator, ValidationError

from simulator.errors import InputError, Place, Problem, Problems
from simulator.interface.design import Design, Row, Settings, Sheet, with_places
from simulator.interface.messages import Message, words_of
from simulator.interface.source import Source, SourceSheet, Wanted
from simulator.loading.files import with_line
from simulator.loading.sheets.rules_text import uncoded_cards
from simulator.loading.sheets.wording import some
from simulator.loading.validation import as_declared, columns, explained, inner_types, validate
from simulator.names import closest, column_name, fold, unknown

R = TypeVar("R", bound=Row)


def wanted_from(sheet: str, kind: type[Row]) -> Wanted:
    """The columns to look for in a sheet, and which of them hold numbers."""
    wanted = Wanted(sheet=sheet, columns={}, given="game file" if sheet else "options")
    for column, field in zip(columns(kind), kind.model_fields.values(), strict=True):
        types = list(inner_types(field.annotation))
        worded = str in types or any(isinstance(extra, BeforeValidator) for extra in field.metadata)
        if worded or not (float in types or int in types):
            wanted.columns[column] = "text"
        else:
            wanted.columns[column] = "fraction" if float in types else "whole"
        if field.is_required() and column != "name":
            wanted.required.append(column)
        for limit in field.metadata:
            most = getattr(limit, "max_length" if wanted.columns[column] == "text" else "le", None)
            if isinstance(most, int | float):
                wanted.most[column] = float(most)
    return wanted


def check_design(
    source: Source,
    settings: type[Settings],
    sheets: Mapping[str, type[Row]],
    build: Callable[[Design], object] = lambda design: None,
) -> Design:
    """Check every setting and cell, and raise one `InputError` that lists all that is wrong.

    If anything is, `build` is tried on the rest, so that the game's own complaints about other rows come with it.
    """
    problems = Problems()
    rules = None
    checked = {}
    notes = list(source.notes)
    sound: list[str] = []
    with problems.gather():
        rules = validate(settings, source.rules, source.rule_place, "setting")
    for name, kind in sheets.items():
        if sheet := source.sheets.get(name):
            check_headers(sheet, kind, problems)
            checked[name] = Sheet(check_rows(sheet, kind, problems, sound), sheet)
            notes += [
                *_ignored_columns(sheet, kind),
                *(Message.of(f"{sheet.name}: ", *words_of(note)) for note in sheet.notes),
            ]
        else:
            problems.add(
                Path(source.file), f'the sheet "{name}" is missing. Add [sheets.{name}] with file = "{name}.csv".'
            )
    try:
        problems.check()
    except InputError as error:
        with suppress(Exception):  # a design with holes in it can trip a game up in any way
            error = InputError(*error.details, *_complaints(build, Design(rules or settings(), checked, notes), sound))
        raise error from None
    read = [sheet.source for sheet in checked.values()]
    warnings: list[str] = [warning for sheet in read if (warning := uncoded_cards(sheet, read, source.text))]
    return Design(rules, checked, notes, warnings)


def _complaints(build: Callable[[Design], object], design: Design, cells: list[str]) -> list[Problem]:
    try:
        build(design)
    except InputError as error:
        return [problem for problem in with_places(error, design).details if problem.place.startswith(tuple(cells))]
    return []


def check_headers(sheet: SourceSheet, kind: type[Row], problems: Problems) -> None:
    """A near miss of a column that the sheet lacks would otherwise be played as if it were blank."""
    known = columns(kind)
    for column in (column for column in sheet.headers if column not in known and not column.startswith("#")):
        meant = closest(column, [name for name in known if name not in sheet.headers], cutoff=0.8)
        if meant and sheet.titles.get(column) != "" and meant[-1].isdigit() == column[-1].isdigit():
            title = sheet.titles.get(column, column)
            letter = sheet.headers[column]
            alone = list(map(fold, sheet.titles.values())).count(fold(title)) == 1
            problems.add(
                Place.in_file(sheet.file, tab=sheet.tab, row=sheet.header_line, column=letter),
                f'unknown column "{column}". Did you mean "{meant}"? If so, rename it or ',
                sheet.wanted.advice(sheet.layout, columns={meant: title if alone else f"column {letter}"}),
                ". If not, ",
                sheet.wanted.advice(sheet.layout, ignore=[title]),
                ".",
            )


def check_rows(sheet: SourceSheet, kind: type[R], problems: Problems, sound: list[str], unique: bool = True) -> list[R]:
    """Every row, with a bad cell as if it were blank. `sound` gains the address of each cell of the good rows."""
    rows = []
    seen = set()
    known = columns(kind)
    for number, row in enumerate(sheet.rows):
        faults = {column: unknown("column", column, known) for column in row.edited.keys() - known} | row.unreadable
        cells = {column: cell for column, cell in row.cells.items() if column not in faults} if faults else row.cells
        try:
            rows.append(kind.model_validate(as_declared(kind, cells)))
        except ValidationError as error:
            faults = dict(explained(error, kind, "column")) | faults
            with suppress(ValidationError):
                rest = {column: cell for column, cell in cells.items() if column not in faults}
                rows.append(kind.model_validate({"name": f"row {row.line}"} | as_declared(kind, rest)))
        name = row.cells.get("name", "")
        if unique and name and fold(name) in seen:
            faults.setdefault("name", f'"{name}" is in the sheet twice. Rename one, or merge them.')
        seen.add(fold(name))
        for column, fault in faults.items():
            problems.add(with_line(sheet.place(number, column), name, column), *words_of(fault))
        if not faults and len(rows) == number + 1:
            sound += [sheet.place(number, column) for column in known]
    return rows


def _ignored_columns(sheet: SourceSheet, kind: type[Row]) -> list[str]:
    ignored = [column for column in sheet.headers if column not in columns(kind) and not column.startswith("#")]
    titles = [sheet.titles.get(column) or column for column in ignored]
    if not titles:
        return []
    note = f"These columns of {sheet.name} were ignored: {', '.join(titles)}."
    said = {*sheet.headers, *map(column_name, sheet.layout.columns)}
    unnumbered = (column for column in columns(kind) if not column[-1].isdigit())  # `effect_3` is seldom wanted
    if lacking := [column for column in unnumbered if column not in said]:
        note += f" It has no column for {some(lacking, 20)}. If an ignored column holds one of those, head it so."
    return [note]
