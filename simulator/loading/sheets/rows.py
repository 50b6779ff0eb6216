"""Telling a sheet's cards from its titles, headings, totals and notes."""

import itertools
import re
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
    HIDDEN = "hidden"
    STRUCK = "struck through"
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
        self._grid = grid
        self._header = header
        self._layout = layout
        self._wanted = wanted
        self._keep = set(map(fold, layout.keep))
        self._skip = set(map(fold, layout.skip))
        self._blank = set(map(fold, layout.blank))
        self._first = header.row + header.depth
        self._titles = list(map(fold, grid.rows[header.row])) if header.row >= 0 else []
        end = min(len(grid.rows), layout.last_row or len(grid.rows))
        self.cells = {row: self._read(row) for row in range(self._first, end)}
        self._full = {row for row, cells in self.cells.items() if "name" in cells and len(cells) > 1}
        self._names = {cells.get("name") for cells in self.cells.values()}
        self._counted = any("copies" in self.cells[row] for row in self._full)
        unlike_totals = (row for row in self._full if not _SUM_LABEL.fullmatch(_as_label(self.cells[row]["name"])))
        self._last_card = max(unlike_totals, default=-1)
        named = (row for row, cells in self.cells.items() if "name" in cells and not fault(cells["name"]))
        self._lone = {row for row in named if sum(map(bool, grid.rows[row])) == 1}
        self._name_lists = set(self._lists_of_names())
        self._has_headings = False
        self._summed: list[int] = []  # the rows that a total may be of
        self._section_start = 0
        self._running: dict[str, list[Decimal]] = {}
        self.cards: dict[int, dict[str, str]] = {}
        self.skipped: dict[int, Reason] = {}
        for row, cells in enumerate(grid.rows):
            if not cells:
                self.skipped[row] = Reason.BLANK
            elif row < header.row or row >= end:
                self.skipped[row] = Reason.ABOVE if row < header.row else Reason.BELOW
            elif row >= self._first:
                self._sort(row)
        self._leave_out_what_is_marked()

    def is_kept(self, row: int) -> bool:
        return self._listed(row, self._keep)

    def is_struck(self, row: int) -> bool:
        """A card is struck through if its name is."""
        names = [at for at in self._header.columns["name"] if self._grid.cell(row, at)]
        return bool(names) and all((row, at) in self._grid.formats.struck for at in names)

    def key_for(self, row: int) -> int | str:
        """How to list a row under `keep` or `skip`, where a bare number would also mean a card of that name."""
        return f"row {row + 1}" if str(row + 1) in self._names else row + 1

    @property
    def bare_names(self) -> list[int]:
        """Cards with a name and nothing else, among others that have more."""
        rows = [row for row, cells in self.cards.items() if len(cells) == 1 and not self.is_kept(row)]
        return rows if self._full else []

    def _read(self, row: int) -> dict[str, str]:
        cells: dict[str, str] = {}
        typed = self._grid.rows[row]
        if not typed:
            return cells
        for column, indices in self._header.columns.items():
            if len(indices) == 1 and not self._blank:
                if indices[0] < len(typed) and typed[indices[0]]:
                    cells[column] = typed[indices[0]]
                continue
            parts = [
                typed[at] for at in indices if at < len(typed) and typed[at] and fold(typed[at]) not in self._blank
            ]
            if parts:
                cells[column] = parts[0] if len(parts) == 1 else (" " if column == "name" else ", ").join(parts)
        return cells

    def _lists_of_names(self) -> Iterator[int]:
        """Headings come singly, and notes are set off by a blank row. Any other run of names is of plain cards."""
        for start in (row for row in self._lone if row - 1 not in self._lone):
            run = list(itertools.takewhile(self._lone.__contains__, itertools.count(start)))
            if len(run) >= _SHORTEST_LIST and (start == self._first or self._grid.rows[start - 1]):
                yield from run

    def _listed(self, row: int, listed: set[str]) -> bool:
        return not listed.isdisjoint([str(row + 1), f"row {row + 1}", fold(self.cells[row].get("name", "")) or None])

    def _sort(self, row: int) -> None:
        cells = self.cells[row]
        if self.is_kept(row):
            cells.setdefault("name", f"Unnamed (row {row + 1})")
        elif reason := self._reason_to_skip(row, cells):
            self.skipped[row] = reason
            self._has_headings |= reason is Reason.HEADING
            if reason in (Reason.TOTAL, Reason.HEADING):
                self._section_start = len(self._summed)
            return
        self.cards[row] = cells
        self._summed.append(row)
        if len(self.cards) > MAX_CARDS:
            words = f"this is over the limit of {MAX_CARDS:,} cards. Is it the right sheet?"
            raise InputError.at(self._grid.place(row), words)

    def _leave_out_what_is_marked(self) -> None:
        """Last of all, so that a total which counts these rows is still seen to be one."""
        for row in [row for row in self.cards if not self.is_kept(row)]:
            if self._layout.skip_hidden and row in self._grid.formats.hidden_rows:
                self.skipped[row] = Reason.HIDDEN
            elif self._layout.skip_struck and self.is_struck(row):
                self.skipped[row] = Reason.STRUCK
        self.cards = {row: cells for row, cells in self.cards.items() if row not in self.skipped}
        self.skipped = dict(sorted(self.skipped.items()))

    def _reason_to_skip(self, row: int, cells: dict[str, str]) -> Reason | None:
        typed = self._grid.rows[row]
        if self._listed(row, self._skip):
            return Reason.ASKED
        if self._is_comment(typed[0]):
            return Reason.COMMENT
        if len(typed) == len(self._titles) and all(map(str.__eq__, map(fold, typed), self._titles)):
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
        name = cells.get("name", "")
        if not self.cards:
            return False
        if name and not fault(name):
            # A total may have the number of cards where a name would be, but cards can also be called 1, 2 and 3.
            labelled = cells.values() if readings(name) else [name]
            if not any(_may_label_a_total(_as_label(cell)) for cell in labelled if not cell.isdigit()):
                return False
        figures = {column: cell for column, cell in cells.items() if is_figure(cell)}
        labels = [_as_label(cell) for column, cell in cells.items() if column not in figures]
        if len(labels) > 1 or not figures or (labels and not _may_label_a_total(labels[0])):
            return False
        if "name" in figures and not (readings(name) or fault(name)):
            return False  # a card called =SUM(B2:B3)
        ends_section = row + 1 not in self._full
        adds_up = (self._adds_up(column, cell) for column, cell in figures.items())
        if not labels:
            return ends_section and not readings(name) and any(adds_up)
        if _SUM_LABEL.fullmatch(labels[0]):
            return ends_section or self._below_the_cards(row) or any(adds_up)
        return ends_section and all(adds_up)

    def _adds_up(self, column: str, cell: str) -> bool:
        """Whether a cell is the sum of its column so far, or of its section."""
        running = self._running.setdefault(column, [Decimal(0)])
        for row in self._summed[len(running) - 1 :]:
            running.append(running[-1] + next(iter(readings(self.cells[row].get(column, "")).values()), 0))
        sums = (running[-1], running[-1] - running[self._section_start])
        return cell.upper().startswith("=SU") or any(value and value in sums for value in readings(cell).values())

    def _below_the_cards(self, row: int) -> bool:
        """Whether a row is set off from the cards above it, and none follows."""
        return row - 1 not in self.cards and row >= self._last_card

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
        if leads and (row - 1 not in self.cards or self._has_headings):
            return Reason.HEADING
        return Reason.NOTE if self.cards and self._below_the_cards(row) else None


def _as_label(cell: str) -> str:
    return fold(cell).strip(" :=.*")


def _may_label_a_total(label: str) -> bool:
    return bool(_SUM_LABEL.fullmatch(label) or _SUM_WORD.search(label))
