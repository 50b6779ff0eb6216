"""A sheet's cards as screens show them: their cells, what is wrong with each, and what will be played."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from evenhand.workbench.state.editing import row_id
from evenhand.workbench.state.reading import Reading
from simulator.errors import Problem
from simulator.interface.source import SourceSheet
from simulator.language.reading.deck import is_played
from simulator.loading.sheets.rules_text import printed_text, uncoded_rows
from simulator.loading.validation import inner_types
from simulator.names import fold

USUAL_SENTENCES = ("when_played", "when_taken", "when_discarded", "when_drawn", "scores")
_WIDEST = 1_000_000


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    is_in_sheet: bool
    numbers: range | None = None  # those that it allows, if it holds whole numbers
    blank: str = ""  # what a blank cell stands for
    words: Mapping[str, str] = field(default_factory=dict)  # that it can hold, with their meanings
    sentences: str = ""  # their sort, as `writing_aids` names it, if it holds any


@dataclass(frozen=True)
class CardRow:
    id: str
    name: str
    cells: Mapping[str, str]
    were: Mapping[str, str]  # each cell that is not as its file has it, and what that has
    problems: Mapping[str, str]  # by column
    printed: str
    played: str
    is_uncoded: bool


def columns_of(reading: Reading, name: str) -> list[Column]:
    """The sheet's own, and then the others that the game could read."""
    assert reading.source
    sheet = reading.source.sheets[name]
    model = reading.game.sheets.get(name) if reading.game else None
    fields = {info.alias or key: info for key, info in model.model_fields.items()} if model else {}
    in_use = ["name", *sheet.headers, *(column for row in sheet.rows for column in row.cells)]
    others = [*fields, *(USUAL_SENTENCES if reading.rules_name else ())]
    in_sheet = set(in_use)
    return [_column(reading, sheet, key, key in in_sheet, fields.get(key)) for key in dict.fromkeys([*in_use, *others])]


def _column(reading: Reading, sheet: SourceSheet, key: str, is_in_sheet: bool, info: FieldInfo | None) -> Column:
    title = (sheet.titles.get(key) or key.lstrip("#")).replace("_", " ")
    if reading.rules_name and is_played(key):
        sort = "lasting" if key.startswith("while_") else "step" if key.startswith("when_") else "formula"
        return Column(key, title, is_in_sheet, sentences=sort)
    if info is None or reading.game is None:
        return Column(key, title, is_in_sheet)
    types = list(inner_types(info.annotation))
    words = dict(reading.game.column_words.get(re.sub(r"_[0-9]+$", "", key), {}))
    for kind in types:
        if get_origin(kind) is Literal:
            words |= dict.fromkeys(map(str, get_args(kind)), "")
    if bool in types:
        words = {"yes": "", "no": ""}
    if int in types and str not in types and not words:
        blank = str(info.default) if isinstance(info.default, int) else ""
        return Column(key, title, is_in_sheet, _allowed(info, types), blank)
    return Column(key, title, is_in_sheet, words=words)


def _allowed(info: FieldInfo, types: list[object]) -> range:
    limits = [*info.metadata, *(limit for kind in types if isinstance(kind, FieldInfo) for limit in kind.metadata)]
    least = max((limit.ge for limit in limits if hasattr(limit, "ge")), default=-_WIDEST)
    most = min((limit.le for limit in limits if hasattr(limit, "le")), default=_WIDEST)
    return range(least, most + 1)


def rows_of(reading: Reading, name: str, last_whole: Reading) -> list[CardRow]:
    """While the game has problems, the cards that have none are read back as they last were."""
    assert reading.source
    assert reading.typed
    sheet = reading.source.sheets[name]
    typed = {row.line: row.cells for row in reading.typed.sheets[name].rows}
    uncoded = {id(row) for row in uncoded_rows(sheet, reading.source.sheets.values(), reading.source.text)}
    whole = reading if reading.loaded else last_whole
    played = played_as(whole)
    lines = [] if reading.rules_name else [entry["text"] for group in whole.read_back for entry in group["cards"]]
    problems = problems_by_cell(reading, name)
    rows = []
    for number, (row, printed) in enumerate(zip(sheet.rows, printed_text(sheet), strict=True)):
        card = row.cells.get("name", "")
        before = typed.get(row.line, {})
        were = {key: before.get(key, "") for key in row.cells | before if row.cells.get(key) != before.get(key)}
        wrong = {column: message_of(problem) for problem, column in problems.get(number, [])}
        text = "" if wrong else played.get(fold(card)) or _line_about(card, lines)
        rows.append(CardRow(row_id(row), card, row.cells, were, wrong, printed, text, id(row) in uncoded))
    return rows


def played_as(reading: Reading) -> dict[str, str]:
    """Each card in English, by its name."""
    entries = (entry for group in reading.read_back for entry in group["cards"] if entry["card"])
    return {fold(entry["card"]): entry["text"].partition("printed, and not played:")[0].strip() for entry in entries}


def _line_about(name: str, lines: Sequence[str]) -> str:
    """For a row that is no card, such as a weapon."""
    return next((line for line in lines if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line)), "")


def problems_by_cell(reading: Reading, name: str) -> dict[int, list[tuple[Problem, str]]]:
    """For each row's number, its problems with their columns."""
    if not (reading.problems and reading.source):
        return {}
    sheet = reading.source.sheets[name]
    columns = list(dict.fromkeys(["name", *sheet.headers, *sheet.wanted.columns]))
    lines = {problem.row for problem in reading.problems if problem.file == sheet.file}
    found: dict[int, list[tuple[Problem, str]]] = {}
    for number, row in enumerate(sheet.rows):
        if row.edited or row.line in lines:
            places = {sheet.place(number, column): column for column in reversed([*columns, *row.edited])}
            for problem in reading.problems:
                matching = [place for place in places if problem.place.startswith(place)]
                if matching:
                    found.setdefault(number, []).append((problem, places[max(matching, key=len)]))
    return found


def message_of(problem: Problem) -> str:
    """Without its place."""
    words = Problem.at("", *problem.words).worded(for_command=True)
    return words[:1].upper() + words[1:]
