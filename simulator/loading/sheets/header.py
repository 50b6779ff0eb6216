"""Settling a sheet's header row, and which of its columns is which of the game's."""

from dataclasses import dataclass, field
from typing import Any

from simulator.errors import InputError, Problems, Word
from simulator.interface.messages import Message
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import is_count, is_figure
from simulator.loading.sheets.grid import Grid, column_letters
from simulator.loading.sheets.titles import (
    SEARCHED_ROWS,
    best_header,
    claims_of,
    is_qualified,
    lettered,
    may_be_a_count,
)
from simulator.names import column_name, fold, tidy, unknown


@dataclass
class Header:
    row: int  # from 0, and -1 where there is none
    depth: int = 1
    columns: dict[str, list[int]] = field(default_factory=dict)  # the game's, and then the rest
    titles: dict[str, str] = field(default_factory=dict)


def read_header(grid: Grid, layout: Layout, wanted: Wanted) -> Header:
    """Any guess is added to the grid's notes."""
    return _Reader(grid, layout, wanted).read()


class _Reader:
    def __init__(self, grid: Grid, layout: Layout, wanted: Wanted) -> None:
        self._grid = grid
        self._layout = layout
        self._wanted = wanted
        self._width = max(map(len, grid.rows))
        self._first = _first_row_of_cells(grid)
        self._header = Header(self._header_row())
        self._titles = self._read_titles()
        self._taken: set[int] = set()

    def read(self) -> Header:
        header = self._header
        problems = Problems()
        for column, typed in self._layout.columns.items():
            with problems.gather(self._grid.place(note=f"columns.{column}")):
                if column_name(column) not in self._wanted.columns:
                    raise InputError(unknown("column of the game's", column, self._wanted.columns))
                if any(typed):
                    self._take(column_name(column), [self._find_column(title) for title in typed])
        for column, claim in claims_of(self._titles, self._layout, self._wanted).items():
            claim = {index: sureness for index, sureness in claim.items() if index not in self._taken}
            if claim and column not in header.columns:
                with problems.gather():
                    self._take(column, [self._choose(column, claim)])
        problems.check()
        if "name" not in header.columns:
            raise self._no_name_column()
        self._add_the_rest()
        return header

    def _take(self, column: str, indices: list[int]) -> None:
        self._header.columns[column] = indices
        self._header.titles[column] = " + ".join(self._titles[at] for at in indices)
        self._taken.update(indices)

    def _advice(self, **added: Any) -> Word:
        return self._wanted.advice(self._layout, **added)

    def _header_row(self) -> int:
        grid, layout, first = self._grid, self._layout, self._first
        if layout.header_row is not None:
            if layout.header_row > len(grid.rows):
                raise InputError.at(grid.place(), f"the header cannot be row {layout.header_row}, as there is none.")
            return layout.header_row - 1
        if found := best_header(grid.rows, layout, self._wanted):
            return found.row
        has_figures = any(map(is_figure, grid.rows[first]))
        named = "name" in map(column_name, layout.columns)
        if named and has_figures:
            grid.notes.append(f"No header row was found, and row {first + 1} holds a number, so it is read as a card.")
            return -1
        if not has_figures and sum(map(bool, grid.rows[first])) > 1 and (not named or self._heads_cards(first)):
            return first
        raise self._no_header()

    def _heads_cards(self, row: int) -> bool:
        """Whether a row of words is surely no card, as there are only numbers under one of them."""
        below = ((title, self._values(index, row)) for index, title in enumerate(self._grid.rows[row]))
        return any(title and values and all(map(is_figure, values)) for title, values in below)

    def _read_titles(self) -> list[str]:
        """`Name` may span two rows, beside a group such as `Scoring` that has `Points` under it."""
        grid, row = self._grid, self._header.row
        width = max(map(len, grid.rows[max(row, 0) :]), default=0)
        titles = [grid.cell(row, column) for column in range(width)]
        below = [grid.cell(row + 1, column) for column in range(width)]
        upper = claims_of(titles, self._layout, self._wanted)
        lower = claims_of(below, self._layout, self._wanted)
        nameless = "name" in upper and not any(below[index] for index in upper["name"])
        if not nameless or any(map(is_figure, below)) or not lower.keys() - upper.keys():
            return titles
        self._header.depth = 2
        theirs = {index for claim in lower.values() for index in claim}
        return [below[index] if index in theirs else title or below[index] for index, title in enumerate(titles)]

    def _find_column(self, typed: str) -> int:
        titles = self._titles
        found = [index for index, title in enumerate(titles) if fold(title) == fold(tidy(typed))]
        if len(found) > 1:
            raise InputError(f'two columns are called "{typed}". Give its letter, such as "{self._letter(found[0])}".')
        if found:
            return found[0]
        index = lettered(typed)
        if index is not None and index < len(titles):
            return index
        raise InputError(unknown("column", typed, (title or column_letters(at) for at, title in enumerate(titles))))

    def _letter(self, index: int) -> str:
        return _letter_among(index, self._titles)

    def _title_or_letter(self, index: int) -> str:
        title = self._titles[index]
        return title if title and list(map(fold, self._titles)).count(fold(title)) == 1 else self._letter(index)

    def _body(self, header: int) -> list[list[str]]:
        """A sample of the rows under a header that may be cards."""
        grid = self._grid
        rows = grid.rows[header + 1 : self._layout.last_row][: 5 * SEARCHED_ROWS]
        rows = [row for row in rows if row and (header < 0 or row != grid.rows[header])]
        return [row for row in rows if sum(map(bool, row)) > 1] or rows

    def _values(self, index: int, header: int) -> list[str]:
        return [row[index] for row in self._body(header) if index < len(row) and row[index]]

    def _could_hold(self, column: str, index: int, header: int) -> bool:
        values = self._values(index, header)
        if column == "name":
            return bool(values) and len(values) >= len(self._body(header)) - 1  # a total may have no label
        if column == "copies":
            return bool(values) and all(map(is_count, values))
        return self._wanted.columns[column] == "text" or all(map(is_figure, values))

    def _choose(self, column: str, claim: dict[int, int]) -> int:
        best, *rivals = sorted(claim, key=lambda index: -claim[index])
        if not rivals:
            if claim[best] < 8 and is_qualified(self._titles[best]):
                self._grid.notes.append(f'"{self._titles[best]}" is read as the {column} column.')
            return best
        rival, titles, row = rivals[0], self._titles, self._header.row
        fits = self._could_hold(column, rival, row + self._header.depth - 1)
        if claim[rival] == claim[best]:
            if fold(titles[rival]) == fold(titles[best]):
                doubt = f'there are two columns called "{fold(titles[rival])}"'
            else:
                doubt = f'either "{titles[best]}" or "{titles[rival]}" could be the {column} column'
            fix = self._advice(columns={column: self._letter(rival if fits else best)})
            which = "this one" if fits else "the first"
            raise InputError.at(self._grid.place(row, rival), f"{doubt}. Rename one or, to read {which}, ", fix, ".")
        if claim[best] < 8 or column == "copies":
            words: list[Word] = [f'"{titles[best]}" is read as the {column} column, and not "{titles[rival]}".']
            if fits:
                words += [" To read that, ", self._advice(columns={column: self._letter(rival)}), "."]
            self._grid.notes.append(Message.of(*words))
        return best

    def _likeliest_names(self, header: int, among: list[int]) -> int:
        """The fullest column of words that differ, or else the leftmost."""

        def merit(index: int) -> tuple[bool, bool, bool, int]:
            values = self._values(index, header)
            worded = 2 * sum(map(is_figure, values)) < len(values)
            return self._could_hold("name", index, header), worded, len(set(values)) == len(values), -index

        return max(among[:50], key=merit)

    def _by_letter(self) -> list[Word]:
        """How to read the sheet if it has no header."""
        name = self._likeliest_names(-1, list(range(self._width)))
        columns = {"name": column_letters(name)}
        counts = [at for at in range(min(self._width, 50)) if at != name and self._could_hold("copies", at, -1)]
        if counts and "copies" in self._wanted.columns:
            columns["copies"] = column_letters(min(counts, key=self._numbers_the_rows))
        said = set(map(column_name, self._layout.columns))
        columns = {column: letter for column, letter in columns.items() if column not in said}
        others = ", and give the game's other columns likewise." if self._wanted.sheet else "."
        return ["name the columns by letter: ", self._advice(header_row=0, columns=columns), others]

    def _numbers_the_rows(self, index: int) -> bool:
        values = self._values(index, -1)
        return len(values) > 1 and values == [str(number + 1) for number in range(len(values))]

    def _no_header(self) -> InputError:
        grid, first = self._grid, self._first
        added: dict[str, Any] = {"header_row": first + 1}
        if "name" not in map(column_name, self._layout.columns):
            name = self._likeliest_names(first, list(range(self._width)))
            added["columns"] = {"name": _letter_among(name, grid.rows[first])}
        words: list[Word] = ['no header row was found. Put the column names, "name" among them, above the cards. Or ']
        words += self._by_letter()
        if len(grid.rows) > first + 1 and not any(map(is_figure, grid.rows[first])):
            words += [f" If row {first + 1} is the header, ", self._advice(**added), "."]
        return InputError.at(grid.place(), *words)

    def _no_name_column(self) -> InputError:
        grid, row = self._grid, self._header.row
        free = [index for index in range(len(self._titles)) if index not in self._taken]
        if not free:
            return InputError.at(grid.place(), 'no column holds the cards\' names. Add one, headed "name".')
        name = self._likeliest_names(row, free)
        added: dict[str, Any] = {"columns": {"name": self._title_or_letter(name)}}
        if row < 0:
            words = "with no header row, each column needs its letter. For the names, "
            return InputError.at(grid.place(), words, self._advice(**added), ".")
        if self._layout.header_row is None and added["columns"]["name"] != self._titles[name]:
            added = {"header_row": row + 1} | added
        said: list[Word] = ['this looks like the header row, but no column is called "name". ']
        said += ["Say which holds the names: ", self._advice(**added), "."]
        if self._titles[name] and not self._taken and not self._heads_cards(row):
            said += [" If there is no header row, ", *self._by_letter()]
        return InputError.at(grid.place(row), *said)

    def _add_the_rest(self) -> None:
        """Columns that the game does not read. Those that are ignored on purpose get a name that starts with #."""
        grid, header, wanted = self._grid, self._header, self._wanted
        ignored = set(map(fold, self._layout.ignore))
        ignored_by_letter = set(map(lettered, self._layout.ignore))
        said = {*header.columns, *map(column_name, self._layout.columns)}
        untitled = [index for index, title in enumerate(self._titles) if not title]
        filled = {at for row in grid.rows[header.row + 1 :] for at in untitled if at < len(row) and row[at]}
        for index, title in enumerate(self._titles):
            if index in self._taken or not (title or index in filled):
                continue
            letter = column_letters(index)
            name = column_name(title)
            on_purpose = fold(title) in ignored if title else index in ignored_by_letter
            if on_purpose:
                name = f"#{name or f'column {letter}'}"
            if not name or name in header.columns or name in wanted.columns:
                name = f"{name} (column {letter})" if name else f"column {letter}"
            header.columns[name] = [index]
            header.titles[name] = title
            if "copies" in wanted.columns.keys() - said and not on_purpose and may_be_a_count(title):
                self._note_possible_count(index)

    def _note_possible_count(self, index: int) -> None:
        words: list[Word] = [f'No column is read as the number of copies. If "{self._titles[index]}" holds it, ']
        if self._could_hold("copies", index, self._header.row + self._header.depth - 1):
            words.append(self._advice(columns={"copies": self._title_or_letter(index)}))
        else:
            words.append('head it "copies", and keep only whole numbers in it')
        self._grid.notes.append(Message.of(*words, "."))


def _first_row_of_cells(grid: Grid) -> int:
    """Past any titles, which have one cell each."""
    filled = [row for row, cells in enumerate(grid.rows) if cells]
    return next((row for row in filled if sum(map(bool, grid.rows[row])) > 1), filled[0])


def _letter_among(index: int, titles: list[str]) -> str:
    """A column's letter, in a form that cannot be taken for a header."""
    letter = column_letters(index)
    return f"column {letter}" if fold(letter) in map(fold, titles) else letter
