"""What is read from any card sheet, with no game in mind."""

from pathlib import Path
from typing import Any

from pydantic import Field

from simulator.errors import Problems
from simulator.interface.design import Row
from simulator.interface.messages import advice_in, words_of
from simulator.interface.source import Layout
from simulator.loading.checking import check_rows, wanted_from
from simulator.loading.sheets.frames import is_frame
from simulator.loading.sheets.reading import read_frame, read_sheet
from simulator.names import fold


class _AnyCard(Row):
    name: str
    copies: int = Field(1, ge=0, le=1_000_000)


def describe_sheet(file: Any, layout: Layout) -> dict[str, Any]:
    """`cards` counts the different cards that have at least one copy."""
    wanted = wanted_from("", _AnyCard)
    sheet = read_frame(file, layout, wanted) if is_frame(file) else read_sheet(Path(file), layout, wanted)
    problems = Problems()
    cards = check_rows(sheet, _AnyCard, problems, [], unique=False)
    problems.check()
    columns = {name: {"letter": letter, "header": sheet.titles[name]} for name, letter in sheet.headers.items()}
    first: dict[str, int] = {}
    twins = [
        f'Rows {first[fold(card.name)]} and {row.line} are both called "{card.name}" but differ, so they count as '
        "two cards. A game needs a name for each."
        for card, row in zip(cards, sheet.rows, strict=True)
        if first.setdefault(fold(card.name), row.line) != row.line
    ]
    return {
        "file": sheet.file,
        "saved_as": sheet.saved_as,
        "tab": sheet.tab or None,
        "header_row": sheet.header_line or None,
        "name_column": columns.pop("name"),
        "count_column": columns.pop("copies", None),
        "ignored_columns": list(columns.values()),
        "cards": sum(card.copies > 0 for card in cards),
        "copies": sum(card.copies for card in cards),
        "rows": [
            {"row": row.line, "name": card.name, "copies": card.copies}
            for card, row in zip(cards, sheet.rows, strict=True)
        ],
        "skipped": [entry.model_dump() for entry in sheet.skipped],
        "notes": [*map(str, sheet.notes), *twins[:5]],
        "advice": [
            {"note": number, "keywords": advice.keywords}
            for number, note in enumerate(sheet.notes)
            for advice in advice_in(words_of(note))
        ],
    }
