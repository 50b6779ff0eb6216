"""Telling a sheet's cards from its titles, headings, totals and notes."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum

from simulator.errors import InputError
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import fault, is_figure, readings
from simulator.loading.sheets.grid import MAX_CARDS, Grid
from simulator.loading.sheets.header import Header
from simulator.names import fold

_SUM = r"(grand |sub-? ?)?totals?|sum|summe|gesamt|insgesamt|zwischensumme|totaal|totale|totalt|suma|somme|итого|合計"
_SUM_LABEL = re.compile(rf"((cards?|deck) )?({_SUM})( (cards|copies|count))?|average|avg|mean|median|deck size")
_SHORTEST_LIST = 3
_SUM_WORD = re.compile(rf"\b({_SUM})\b")


class Reason(StrEnum):
    ABOVE = "above the header"
    BELOW = "below last_row"
    BLANK = "blank"
    ASKED = "listed under skip"
    COMMENT = "starts with #"
    HEADER = "more of the header"
    DIVIDER = "a dividing line"
    UNUSED = "no name, and nothing to read"
    HEADING = "a section heading"
    NOTE = "a note"
    TOTAL = "a total"


GUESSES = (Reason.HEADING, Reason.NOTE, Reason.TOTAL)  # these could be cards, so the report mentions them


class Sorter:
    """Goes down a sheet's rows once. `cards` and `skipped` are keyed by row, from 0."""

    def __init__(self, grid: Grid, header: Header, layout: Layout, wanted: Wanted) -> None:
        self._grid, self._header, self._wanted = grid, header, wanted
        self._keep, self._skip, self._blank = (
            set(map(fold, said)) for said in (layout.keep, layout.skip, layout.blank)
        )
        self._first = header.row + header.depth
        end = min(len(grid.rows), layout.last_row or len(grid.rows))
        self._cells = {row: self._read(row) for row in range(self._first, end)}
        self._full = {row for row, cells in self._cells.items() if "name" in cells and len(cells) > 1}
        self._counted = any("copies" in self._cells[row] for row in self._full)
        named = (row for row, cells in self._cells.items() if "name" in cells and not fault(cells["name"]))
        self._lone = {row for row in named if sum(map(bool, grid.rows[row])) == 1}
        self._name_lists = set(self._lists_of_names())
        self._sums: dict[str, Decimal] = defaultdict(Decimal)
        self._section_sums: dict[str, Decimal] = defaultdict(Decimal)
        self.cards: dict[int, dict[str, str]] = {}
        self.skipped: dict[int, Reason] = {}
        for row, cells in enumerate(grid.rows):
            if not cells:
                self.skipped[row] = Reason.BLANK
            elif row < header.row or row >= end:
                self.skipped[row] = Reason.ABOVE if row < header.row else Reason.BELOW
            elif row >= self._first:
                self._sort(row)

    @property
    def bare_names(self) -> list[int]:
        """Cards with a name and nothing else, among others that have more."""
        rows = [row for row, cells in self.cards.items() if len(cells) == 1 and not self._listed(row, self._keep)]
        return rows if self._full else []

    def _read(self, row: int) -> dict[str, str]:
        cells, typed = {}, self._grid.rows[row]
        for column, indices in self._header.columns.items():
            parts = [typed[at] for at in indices if at < len(typed) and typed[at]]
            if parts := [part for part in parts if fold(part) not in self._blank] if self._blank else parts:
                cells[column] = parts[0] if len(parts) == 1 else (" " if column == "name" else ", ").join(parts)
        return cells

    def _lists_of_names(self) -> Iterator[int]:
        """Headings come singly, and notes are set off by a blank row. Any other run of names is of plain cards."""
        for start in (row for row in self._lone if row - 1 not in self._lone):
            run = list(itertools.takewhile(self._lone.__contains__, itertools.count(start)))
            if len(run) >= _SHORTEST_LIST and (start == self._first or self._grid.rows[start - 1]):
                yield from run

    def _listed(self, row: int, listed: set[str]) -> bool:
        return str(row + 1) in listed or fold(self._cells[row].get("name", "\n")) in listed

    def _sort(self, row: int) -> None:
        cells = self._cells[row]
        if reason := None if self._listed(row, self._keep) else self._reason_to_skip(row, cells):
            self.skipped[row] = reason
            if reason in (Reason.TOTAL, Reason.HEADING):
                self._section_sums.clear()
            return
        self.cards[row] = cells
        if len(self.cards) > MAX_CARDS:
            raise InputError(
                f"{self._grid.where}: this is over the limit of {MAX_CARDS:,} cards. Is it the right sheet?"
            )
        for column, cell in cells.items():
            for number in list(readings(cell).values())[:1]:
                self._sums[column] += number
                self._section_sums[column] += number

    def _reason_to_skip(self, row: int, cells: dict[str, str]) -> Reason | None:
        typed = self._grid.rows[row]
        if self._listed(row, self._skip):
            return Reason.ASKED
        if self._is_comment(typed[0]):
            return Reason.COMMENT
        if self._header.row >= 0 and list(map(fold, typed)) == list(map(fold, self._grid.rows[self._header.row])):
            return Reason.HEADER
        if all(re.fullmatch(r"[-=_*~`:\u2013\u2014 ]{3,}|", cell) for cell in typed):
            return Reason.DIVIDER
        if self._is_total(row, cells):
            return Reason.TOTAL
        if "name" not in cells:
            return self._nameless(row, cells)
        return self._lone_name(row) if row in self._lone and self._full and row not in self._name_lists else None

    def _is_comment(self, first: str) -> bool:
        return (first + " ").startswith("# ") and self._grid.cell(self._header.row, 0) != first

    def _is_total(self, row: int, cells: dict[str, str]) -> bool:
        """A card can be called Total Eclipse, so any but the plainest label must also add up, and end its section."""
        figures = {column: cell for column, cell in cells.items() if is_figure(cell)}
        if "name" in figures and not (readings(cells["name"]) or fault(cells["name"])):
            return False  # a card called =1+1
        labels = [fold(cell).strip(" :=.*") for column, cell in cells.items() if column not in figures]
        if not self.cards or len(labels) > 1 or not figures or (labels and not _may_label_a_total(labels[0])):
            return False
        adds_up = [self._adds_up(column, cell) for column, cell in figures.items()]
        if not labels:
            named = "name" in cells and readings(cells["name"])  # cards can be called 1, 2 and 3
            return any(adds_up) and not named and row + 1 not in self._full
        if _SUM_LABEL.fullmatch(labels[0]):
            return any(adds_up) or row + 1 not in self._full or self._below_the_cards(row)
        return all(adds_up) and row + 1 not in self._full

    def _adds_up(self, column: str, cell: str) -> bool:
        sums = (self._sums[column], self._section_sums[column])
        return cell.upper().startswith("=SU") or any(value and value in sums for value in readings(cell).values())

    def _below_the_cards(self, row: int) -> bool:
        """Whether a row is set off from the cards above it, and none follows."""
        later = (self._cells[full]["name"] for full in self._full if full > row)
        return row - 1 not in self.cards and all(_SUM_LABEL.fullmatch(fold(name).strip(" :=.*")) for name in later)

    def _nameless(self, row: int, cells: dict[str, str]) -> Reason | None:
        """A row that looks like a card is kept, so that its missing name is an error."""
        has_figures = any(map(is_figure, cells.values()))
        if all(fold(cell) in ("0", "false") for cell in cells.values()):
            return Reason.UNUSED  # formulas and tick boxes that were filled down past the last card
        if len(cells) == 1 and not has_figures:
            return Reason.HEADING if row + 1 in self._full else Reason.NOTE
        if row == self._first and self._header.row >= 0 and not has_figures:
            return Reason.HEADER
        if not cells.keys() & self._wanted.columns.keys():
            return Reason.UNUSED
        if self.cards and self._below_the_cards(row) and all(map(is_figure, cells.values())):
            return Reason.TOTAL
        return None

    def _lone_name(self, row: int) -> Reason | None:
        """With no count to go by, only its place tells a heading from a card that has nothing but a name."""
        leads = row + 1 in self._full or (row + 2 in self._full and not self._grid.rows[row + 1])
        if self._counted:
            return Reason.HEADING if leads else Reason.NOTE
        if leads and (row - 1 not in self.cards or Reason.HEADING in self.skipped.values()):
            return Reason.HEADING
        return Reason.NOTE if self.cards and self._below_the_cards(row) else None


def _may_label_a_total(label: str) -> bool:
    return bool(_SUM_LABEL.fullmatch(label) or _SUM_WORD.search(label))
