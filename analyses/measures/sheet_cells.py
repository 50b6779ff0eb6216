"""What the designer's sheets say of each card: its cost, its tags, and their own notes."""

import re
from collections.abc import Sequence

import numpy as np

from simulator.interface.game import Card
from simulator.interface.source import Source, SourceSheet
from simulator.language.reading.deck import is_a_note, is_played, tags_in
from simulator.names import fold

COSTS = ("cost", "price")
_NO_TAGS = re.compile(r"name|faces|copies.*")
_MOST_TAGS = 30  # in one column
_BANDS = 5


class SheetCells:
    """Each list has an entry for each card. One that no sheet has a row for has no cells."""

    def __init__(self, source: Source, cards: Sequence[Card]) -> None:
        rows: dict[str, tuple[SourceSheet | None, dict[str, str]]] = {}
        for sheet in source.sheets.values():
            for row in sheet.rows:
                rows.setdefault(fold(row.cells.get("name", "")), (sheet, row.cells))
        self._rows = [rows.get(fold(card.name), (None, {})) for card in cards]
        self._is_text = source.is_text

    @property
    def have_no_copies(self) -> np.ndarray:
        return np.array([cells.get("copies") == "0" for _, cells in self._rows], bool)

    @property
    def costs(self) -> np.ndarray:
        """Not-a-number where there is no such column, or its cell is no whole number. A blank is 0."""
        costs = np.full(len(self._rows), np.nan)
        for card, (sheet, cells) in enumerate(self._rows):
            column = next((name for name in COSTS if sheet and name in sheet.headers), None)
            if column and re.fullmatch("-?[0-9]{1,9}", cells.get(column, "0")):
                costs[card] = int(cells.get(column, "0"))
        return costs

    @property
    def own_columns(self) -> dict[str, list[str]]:
        """By header, those that are for the designer and not for the game, such as IDs and notes."""
        found: dict[str, list[str]] = {}
        for card, (sheet, cells) in enumerate(self._rows):
            for column, cell in cells.items():
                assert sheet
                if is_a_note(column) or not (self._is_text or column in sheet.wanted.columns):
                    found.setdefault(_title(sheet, column), [""] * len(self._rows))[card] = cell
        return found

    @property
    def tags(self) -> dict[str, dict[str, list[int]]]:
        """By header, the cards that have each value. Only columns that sort cards into a few kinds count,
        and one with many numbers is cut into bands."""
        found: dict[str, dict[str, list[int]]] = {}
        spellings: dict[str, str] = {}
        for card, (sheet, cells) in enumerate(self._rows):
            for column, cell in cells.items():
                assert sheet
                if not _NO_TAGS.fullmatch(column) and not is_played(column):
                    values = [cell] if re.fullmatch(r"-?[0-9.]+", cell) else tags_in(cell)
                    for value in dict.fromkeys(spellings.setdefault(fold(value), value) for value in values):
                        found.setdefault(_title(sheet, column), {}).setdefault(value, []).append(card)
        found = {title: _banded(values) for title, values in found.items()}
        return {
            title: values
            for title, values in found.items()
            if len(values) <= _MOST_TAGS and any(1 < len(cards) < len(self._rows) for cards in values.values())
        }


def _banded(values: dict[str, list[int]]) -> dict[str, list[int]]:
    values = dict(sorted(values.items(), key=lambda item: _in_order(item[0])))
    if len(values) <= _MOST_TAGS or not all(np.isfinite(_in_order(value)[0]) for value in values):
        return values
    bands = np.array_split(list(values), _BANDS)
    return {f"{band[0]} to {band[-1]}": [card for value in band for card in values[value]] for band in bands}


def _title(sheet: SourceSheet, column: str) -> str:
    return sheet.titles.get(column) or column


def _in_order(value: str) -> tuple[float, str]:
    return (float(value), "") if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value) else (np.inf, fold(value))
