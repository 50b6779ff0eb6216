"""Writing rows of text as a workbook that is pleasant to edit."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from xlsxwriter import Workbook

Rows = list[Sequence[str]]

_NUMBER = re.compile(
    r"0|-?[1-9][0-9]{0,12}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,8}[1-9]"
)  # that would be shown as it is typed
_WIDEST_PROSE = 90


@dataclass
class Tab:
    name: str
    rows: Rows  # the header first
    widest: int = 45  # of a column, in letters
    choices: dict[tuple[int, int], list[str]] = field(default_factory=dict)  # each drop-down list, by row and column


def is_plain_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def workbook_bytes(tabs: Sequence[Tab]) -> bytes:
    memory = io.BytesIO()
    with Workbook(memory, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EEF4"})
        plain = book.add_format({"align": "left"})
        prose = book.add_format({"text_wrap": True, "valign": "top"})
        for tab in tabs:
            sheet = book.add_worksheet(tab.name)
            for column, (title, *cells) in enumerate(zip(*tab.rows, strict=True)):
                widest = _WIDEST_PROSE if title in ("Meaning", "Value") else tab.widest
                width = min(max(map(len, [title, *cells])), widest) + 3
                sheet.set_column(column, column, width, plain)
                sheet.write_string(0, column, title, heading)
                for row, text in enumerate(cells, start=1):
                    if is_plain_number(text):
                        sheet.write_number(row, column, float(text))
                    elif text:
                        sheet.write_string(row, column, text, prose if len(text) > width else None)
            for at, choices in tab.choices.items():
                sheet.data_validation(*at, *at, {"validate": "list", "source": choices})
            sheet.freeze_panes(1, 1)
    return memory.getvalue()
