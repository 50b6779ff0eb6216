"""Finding the header of a log of real games, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from simulator.errors import InputError
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.titles import SEARCHED_ROWS, bare_title
from simulator.loading.sheets.wording import quoted

_MINUTES = "(in)?(minutes|mins?)"
# Headers, without their spaces and punctuation: the exact one, its aliases, and words that may mean other things.
_TITLES: dict[str, tuple[str, ...]] = {
    "players": (
        "players",
        "playercount|(numberof|noof|num|no|nr|n|#of|#)players|players#|playernames|whoplayed",
        "seats",
    ),
    "winner": ("winner", "winners|winn(ing|er|ers)seats?|wonby|winningplayers?|whowon", "seat"),
    "first": ("firstplayer", "(start|starting|1st)player|(who)?wentfirst|whostarted|starter"),
    "scores": ("scores", "finalscores"),
    "length": ("length", "(gamelength|length|numberof|noof|#of|#)?(in)?(turns|rounds|moves)", "gamelength"),
    "minutes": ("minutes", f"((game|play)?(time|length)|duration)?{_MINUTES}|duration|play(ing)?time", "time"),
}
_EXACT, _ALIAS, _VAGUE = range(3)
_NO_PLAYERS = 'no column is called "players". Add one, with the number in each game or their names.'
_ONE_SCORE = re.compile(r"(seat|player|p)\dscore|score(seat|player|p)?\d")
_ONE_NAME = re.compile(r"(?:seat|player|p)(\d)(?:name)?")


@dataclass
class LogColumns:
    """Rows and columns count from 0."""

    row: int
    at: dict[str, int] = field(default_factory=dict)
    scores: list[int] = field(default_factory=list)  # where each player has a column
    names: list[int] = field(default_factory=list)

    @property
    def read(self) -> list[int]:
        return [*self.at.values(), *self.scores, *self.names]

    def described(self, grid: Grid) -> str:
        parts = {"first player" if key == "first" else key: [at] for key, at in self.at.items()}
        parts |= {key: ats for key, ats in (("scores", self.scores), ("names", self.names)) if ats}
        titles = grid.rows[self.row]
        words = "; ".join(f"{key} from {quoted([titles[at] for at in ats])}" for key, ats in parts.items())
        unread = [title for at, title in enumerate(titles) if title and at not in self.read]
        return f"The columns read are: {words}." + (f" Not read: {quoted(unread)}." if unread else "")


def header_row(grid: Grid) -> int | None:
    for row, titles in enumerate(grid.rows[: 10 * SEARCHED_ROWS]):
        if _claims(titles, "winner") and (_claims(titles, "players") or len(_name_columns(titles)) > 1):
            return row
    return None


def find_columns(grid: Grid) -> LogColumns:
    row = header_row(grid)
    if row is None:
        for number, titles in enumerate(grid.rows[:SEARCHED_ROWS]):
            if _claims(titles, "winner"):
                raise InputError.at(grid.place(number), _NO_PLAYERS)
        words = 'no header row was found. It needs the columns "players" and "winner" (a seat\'s number).'
        raise InputError.at(grid.place(), words)
    titles = grid.rows[row]
    columns = LogColumns(row)
    for key in _TITLES:
        if claims := _claims(titles, key):
            columns.at[key] = _choose(grid, row, key, claims)
    columns.scores = [at for at, title in enumerate(titles) if _ONE_SCORE.fullmatch(bare_title(title))]
    columns.scores = columns.scores or [at for at, title in enumerate(titles) if bare_title(title) == "score"]
    columns.names = [at for at in _name_columns(titles) if not _holds_numbers(grid, row, at)]
    if "players" not in columns.at and not columns.names:
        raise InputError.at(grid.place(row), _NO_PLAYERS)
    return columns


def _claims(titles: Sequence[str], key: str) -> dict[int, int]:
    """The columns that may hold something, and how doubtfully."""
    claims = {}
    for at, title in enumerate(titles):
        if title and not title.isdigit():
            doubts = [doubt for doubt, pattern in enumerate(_TITLES[key]) if re.fullmatch(pattern, bare_title(title))]
            if doubts:
                claims[at] = doubts[0]
    return claims


def _name_columns(titles: Sequence[str]) -> list[int]:
    seats = {int(seat[1]): at for at, title in enumerate(titles) if (seat := _ONE_NAME.fullmatch(bare_title(title)))}
    return [seats[seat] for seat in sorted(seats)]


def _holds_numbers(grid: Grid, header: int, column: int) -> bool:
    cells = [cell for row in range(header + 1, len(grid.rows)) if (cell := grid.cell(row, column))]
    return 2 * sum(any(map(str.isdigit, cell)) for cell in cells) > len(cells)


def _choose(grid: Grid, row: int, key: str, claims: dict[int, int]) -> int:
    """The surest header, unless it is over names or blanks and one nearly as sure is over numbers."""
    ranked = sorted(claims, key=claims.__getitem__)
    numbered = [at for at in ranked if claims[at] != _VAGUE and _holds_numbers(grid, row, at)]
    best, *rivals = numbered or ranked
    if key in ("players", "winner"):
        for rival in rivals:
            if claims[rival] == claims[best] == _EXACT:
                words = (
                    f'there are two columns called "{grid.cell(row, rival)}". Rename the one that is not to be read.'
                )
                raise InputError.at(grid.place(row, rival), words)
    return best
