"""Reading a log of real games."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from analyses.measures.playtest_columns import LogColumns, find_columns, header_row
from simulator.errors import InputError, Problems
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import decimal_mark, fault, is_whole, readings
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.merges import fill_merged_cells
from simulator.loading.sheets.reading import read_grid
from simulator.loading.sheets.titles import bare_title
from simulator.loading.sheets.values import overflows
from simulator.loading.sheets.wording import quoted, some
from simulator.loading.sheets.workbook import Workbook
from simulator.names import fold

_MOST_PLAYERS = 8
_LARGEST = 10**9
_WANTED = Wanted(sheet="playtests", columns={"players": "whole", "winner": "text"}, given="log")
BETWEEN_NAMES = re.compile(r"[,;/&+|]|\s(?:and|vs?\.?)\s", re.IGNORECASE)
_UNITS = {"players": r" ?(p|players?)", "length": r" ?(turns?|rounds?|moves?)", "minutes": r" ?(m|mins?\.?|minutes?)"}
_HOURS = re.compile(r"([0-9]{1,2}) ?(?:h|hrs?|hours?)(?: ?([0-9]{1,2}))?")
_NOTHING = ("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na")


@dataclass(frozen=True)
class Playtest:
    players: int
    winners: list[int]  # seats, from 1 for the first player
    scores: list[float]
    length: float | None
    minutes: float | None


@dataclass(frozen=True)
class Log:
    games: list[Playtest]
    notes: list[str]  # the columns that were read, and all that was guessed or left out


def read_playtests(path: Path) -> Log:
    """A row a game, with `players` and `winner` and, if they were noted, `scores`, `length` and `minutes`."""
    grid = read_log_grid(path)
    return _Reader(grid, find_columns(grid)).read()


def read_log_grid(path: Path) -> Grid:
    return read_grid(path, Layout(), _WANTED, _log_tab)


def _log_tab(book: Workbook, layout: Layout, wanted: Wanted) -> Grid:
    grids, refusals = book.shown_grids()
    logs = [grid for grid in grids if header_row(grid) is not None]
    if not logs and refusals:
        raise refusals[0]
    if not logs:
        return Grid(book.file, "")
    if len(logs) > 1:
        logs[0].notes.append(
            f'Only the tab "{logs[0].tab}" is read, and not {quoted([grid.tab for grid in logs[1:]])}. '
            f'For another, give the log as "{book.file}#{logs[1].tab}".'
        )
    return logs[0]


class _Reader:
    def __init__(self, grid: Grid, columns: LogColumns) -> None:
        self._grid = grid
        self._columns = columns
        self._remarks: dict[str, list[int]] = defaultdict(list)  # the rows that each is true of
        self._rows = [row for row in range(columns.row + 1, len(grid.rows)) if grid.rows[row]]
        winner = columns.at["winner"]
        fill_merged_cells(grid, columns.row, columns.read, [], lambda row: bool(grid.rows[row]))
        self._winner_is_a_seat = "seat" in bare_title(grid.cell(columns.row, winner))
        numeric = [*columns.scores, *(at for key, at in columns.at.items() if key in ("length", "minutes"))]
        self._mark = decimal_mark(grid.cell(row, at) for row in self._rows for at in numeric)

    def read(self) -> Log:
        grid = self._grid
        problems = Problems()
        games = []
        for row in self._rows:
            if self._is_a_game(row):
                with problems.gather():
                    games.append(self._game(row))
            else:
                self._remark(row, "Left out, as not a game")
        problems.check()
        if not games:
            raise InputError.at(grid.place(), "there are no games under the header. Add a row for each.")
        remarks = [f"{words}: {'rows' if rows[1:] else 'row'} {some(rows)}." for words, rows in self._remarks.items()]
        return Log(games, [self._columns.described(grid), *grid.notes, *remarks])

    def _remark(self, row: int, words: str) -> None:
        self._remarks[words].append(row + 1)

    def _cell(self, row: int, key: str) -> str:
        return self._grid.cell(row, self._columns.at[key]) if key in self._columns.at else ""

    def _refusal(self, row: int, column: int, what: str) -> InputError:
        cell = self._grid.cell(row, column)
        words = f'"{cell[:60]}" cannot be read. Write {what}.' if cell else f"write {what}."
        return InputError.at(self._grid.place(row, column), fault(cell, numeric=True) or words)

    def _is_a_game(self, row: int) -> bool:
        """Not a total, a comment, a heading, a ruled line or the header again."""
        typed = [cell for cell in self._grid.rows[row] if cell]
        if self._grid.rows[row] == self._grid.rows[self._columns.row] or not any(map(str.isalnum, "".join(typed))):
            return False
        if re.fullmatch(r"(grand|sub)?totals?|sum|average|mean", bare_title(typed[0])) or typed[0].startswith("# "):
            return False
        if len(typed) == 1 and not self._cell(row, "winner") and not readings(typed[0]):
            return False
        return bool(self._cell(row, "players") or self._cell(row, "winner"))

    def _game(self, row: int) -> Playtest:
        formats = self._grid.formats
        if row in formats.hidden_rows or (row, self._columns.at["winner"]) in formats.struck:
            self._remark(row, "Counted, though hidden or struck through")
        if overflows(self._grid, self._columns.row, row):
            self._remark(row, f'More cells than headers, so put any cell with "{self._grid.separator}" in quotes')
        players, names = self._players(row)
        return Playtest(
            players,
            sorted(set(self._winners(row, players, names))),
            self._scores(row, players),
            self._amount(row, "length"),
            self._amount(row, "minutes"),
        )

    def _players(self, row: int) -> tuple[int, list[str]]:
        """How many played, and their names if those are given."""
        cell = self._cell(row, "players")
        names = [fold(name) for at in self._columns.names if (name := self._grid.cell(row, at))]
        values = self._values(_without_unit(cell, "players"))
        if not values and len(_names_in(cell)) > 1 and not any(map(readings, _names_in(cell))):
            names = _names_in(cell)
            values = {Decimal(len(names))}
        elif not cell:
            values = {Decimal(len(names))}
        counts = [int(value) for value in values if value in range(1, _MOST_PLAYERS + 1)]
        if not counts:
            what = f"the number of players, from 1 to {_MOST_PLAYERS}, or their names with commas between"
            raise self._refusal(row, self._columns.at.get("players", self._columns.read[-1]), what)
        return counts[0], names if len(set(names)) == counts[0] else []

    def _winners(self, row: int, players: int, names: list[str]) -> list[int]:
        cell = self._cell(row, "winner")
        first = self._cell(row, "first")
        if fold(cell) in ("draw", "tie", "tied", "drawn", "nobody") and fold(cell) not in names:
            return list(range(1, players + 1))
        named = [fold(cell)] if fold(cell) in names else _names_in(cell)
        if named and set(named) <= set(names):
            return self._from_the_first(row, [names.index(name) + 1 for name in named], players, names)
        seats = _seats_in(cell, players)
        if seats and (self._winner_is_a_seat or "seat" in fold(cell) or not _place_of(first, players, names)):
            return seats
        if seats:
            return self._from_the_first(row, seats, players, names)
        if first and len(named) == 1 and not names and not any(map(str.isdigit, cell + first)) and not fault(cell):
            if fold(cell) == fold(first):
                return [1]
            if players == 2 and any(fold(self._cell(other, "first")) == fold(cell) for other in self._rows):
                return [2]
        what = f"one of {quoted(names)}, or " if names else ""
        what += f'the winning seat, from 1 to {players}; "1, 2" for a shared win; or "draw"'
        if not names and any(map(str.isalpha, cell)):
            what += '. To give a name, list the players\' names under "players"'
        what += '. To leave out a game that was abandoned, start its row with "# "'
        raise self._refusal(row, self._columns.at["winner"], what)

    def _from_the_first(self, row: int, places: list[int], players: int, names: list[str]) -> list[int]:
        """Places in the list of players as seats, which count from whoever went first."""
        first = self._cell(row, "first")
        if not first:
            self._remark(row, "With no first player given, the names are taken to be in turn order")
            return places
        start = _place_of(first, players, names)
        if not start:
            raise self._refusal(row, self._columns.at["first"], f"one of {quoted(names)}")
        if start > 1 and (players > 2 or not names):
            self._remark(row, "Seats are counted from the first player, on round the players in the order listed")
        return [(place - start) % players + 1 for place in places]

    def _values(self, text: str) -> set[Decimal]:
        """What a number may be: two things, if nothing shows which mark is the decimal one."""
        found = readings(text)
        mark = self._mark or ("point" if self._grid.separator == "," and "." in text else "")
        return {value for value in ([found[mark]] if mark in found else found.values()) if abs(value) < _LARGEST}

    def _number(self, row: int, column: int, text: str, what: str) -> float:
        values = self._values(text)
        if len(values) > 1:
            words = (
                f'"{text}" could be {min(values).normalize():f} or {max(values):.0f}. Write it with no thousands mark'
            )
            raise InputError.at(self._grid.place(row, column), f"{words}, and not with three decimals.")
        if not values:
            raise self._refusal(row, column, what)
        return float(values.pop())

    def _amount(self, row: int, key: str) -> float | None:
        text = _without_unit(self._cell(row, key), key)
        if fold(text) in _NOTHING:
            return None
        if key == "minutes" and (hours := _HOURS.fullmatch(fold(text))):
            return 60.0 * int(hours[1]) + int(hours[2] or 0)
        what = "one number, such as 25, or rename this column if it holds something else"
        amount = self._number(row, self._columns.at[key], text, what)
        if amount < 0:
            raise self._refusal(row, self._columns.at[key], what)
        return amount

    def _scores(self, row: int, players: int) -> list[float]:
        what = "a number for each player, such as 31 28 40"
        pieces = [(at, self._grid.cell(row, at)) for at in self._columns.scores]
        if cell := self._cell(row, "scores"):
            pieces = [(self._columns.at["scores"], piece) for piece in _scores_in(cell, players)]
        elif len(pieces) == 1:
            pieces = [(pieces[0][0], piece) for piece in _scores_in(pieces[0][1], players)]
        pieces = [(at, text) for at, text in pieces if fold(text) not in _NOTHING]
        scores = [self._number(row, at, text, what) for at, text in pieces]
        if len(scores) > players:
            raise self._refusal(row, pieces[-1][0], f"no more than {what}")
        if 0 < len(scores) < players:
            self._remark(row, "Scores are left out where a player has none")
        return scores


def _without_unit(cell: str, key: str) -> str:
    found = re.fullmatch(f"(.*[0-9]){_UNITS[key]}", cell, re.IGNORECASE)
    return found[1] if found else cell


def _names_in(cell: str) -> list[str]:
    return [fold(name) for name in BETWEEN_NAMES.split(cell) if name.strip()]


def _seats_in(cell: str, players: int) -> list[int]:
    """Such as `2`, `Seat 2`, `2nd` or `P1 and P3`. None, if any is not a seat."""
    text = re.sub(r"seats?|players?|\band\b|\bp|#|(?<=\d)(st|nd|rd|th)\b", " ", cell.casefold()).strip()
    whole = [value for value in readings(text).values() if is_whole(value) and 1 <= value <= players]
    if whole:
        return [int(whole[0])]
    pieces = [readings(piece).get("point", Decimal(0)) for piece in re.split(r"[\s,;/&+|]+", text)]
    return list(map(int, pieces)) if all(piece in range(1, players + 1) for piece in pieces) else []


def _place_of(cell: str, players: int, names: list[str]) -> int:
    """Where one player is in the list, from 1; or 0."""
    return names.index(fold(cell)) + 1 if fold(cell) in names else next(iter(_seats_in(cell, players)), 0)


def _scores_in(cell: str, players: int) -> list[str]:
    """A comma parts two scores, unless there are enough without it, as in `31,5 28`."""
    pieces = re.split(r",?[\s;/&|]+|(?<=\d)[-+\u2013](?=\d)", re.sub(r"(?<=\d) [-+] ", " ", cell))
    if len(pieces) == players and all(map(readings, pieces)):
        return pieces
    return [part for piece in pieces for part in piece.split(",") if part]
