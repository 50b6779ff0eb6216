"""Finding a sheet's header row, and which of its columns is which of the game's."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from simulator.errors import InputError, Problems
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import is_figure
from simulator.loading.sheets.grid import Grid, column_index, column_letters
from simulator.names import column_name, fold, tidy, unknown

SEARCHED_ROWS = 100

_NAMES = (  # the surest first
    "cardname cardtitle kartenname nom nombre nome naam namn navn nimi nazwa название имя 名前 名称 이름",
    "title titel titre titulo titolo",
    "card cards karte carte carta kaart",
)
_COUNTS = (
    "copy qty quantity count cardcount cardquantity cardqty cardcopies duplication duplicates dupes numcopies "
    "numberofcopies noofcopies numcards numberofcards noofcards copiesindeck numberindeck qtyindeck deckcount "
    "#ofcopies #ofcards #indeck anzahl menge stuck kopien cantidad copias quantite exemplaires quantita copie "
    "quantidade aantal antal ilosc количество 枚数 数量"
)
_PERHAPS_COUNTS = "# amount amt number num no nr n x frequency freq total indeck cards"


@dataclass(frozen=True)
class Candidate:
    """A row that may be the header."""

    row: int
    named: bool  # whether it has a name column
    matches: int  # how many of the game's columns it has


@dataclass
class Header:
    row: int  # from 0, and -1 where there is none
    depth: int = 1
    columns: dict[str, list[int]] = field(default_factory=dict)  # the game's, and then the rest
    titles: dict[str, str] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def _bare(title: str) -> str:
    """A header without its case, accents, spaces or punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFD", title.casefold()) if letter.isalnum() or letter == "#")
    return unicodedata.normalize("NFC", "".join(letters))


def _sureness(title: str, column: str, wanted: Wanted) -> int:
    """How surely a header means one of the game's columns, from 9 down to 0."""
    bare = _bare(title)
    if not bare or len(title) > 60:
        return 0
    if bare == _bare(column):
        return 9 if column_name(title) == column else 8
    if "(" in title or "[" in title:
        return min(_sureness(re.split(r"[(\[]", title)[0], column, wanted), 6)
    if column == "copies":
        return 7 if bare in _COUNTS.split() else 0
    if column != "name":
        return 0
    own = _bare(wanted.sheet)
    nouns = {own, own.removesuffix("s"), own.removesuffix("es"), re.sub("ies$", "y", own)}
    levels = (
        bare in _NAMES[0].split() or bare.removesuffix("name") in nouns,
        bare in _NAMES[1].split(),
        bare in nouns,
        bare in _NAMES[2].split(),
        bool(re.fullmatch(r"(?!file|image|art|artist|sheet|game|deck)\w+ name", fold(title.replace("_", " ")))),
    )
    return next((7 - place for place, found in enumerate(levels) if found), 0)


def _claims(titles: Sequence[str], layout: Layout, wanted: Wanted) -> dict[str, dict[int, int]]:
    """For each of the game's columns, the headers that may be it, and how surely."""
    mapped = {column_name(column): list(map(fold, typed)) for column, typed in layout.columns.items()}
    taken = {*map(fold, layout.ignore), *(title for typed in mapped.values() for title in typed)}
    own = {_bare(column) for column in wanted.columns}
    claims: dict[str, dict[int, int]] = {}
    for index, title in enumerate(titles):
        for column in wanted.columns if title else ():
            if column in mapped:
                sureness = 9 * (fold(title) in mapped[column])
            elif fold(title) in taken or (_bare(title) in own and _bare(title) != _bare(column)):
                sureness = 0
            else:
                sureness = _sureness(title, column, wanted)
            if sureness:
                claims.setdefault(column, {})[index] = sureness
    return claims


def best_header(rows: Sequence[Sequence[str]], layout: Layout, wanted: Wanted) -> Candidate | None:
    """The row with the most of the game's columns. An export's `Name: My deck` above it has fewer."""
    found = []
    for number in range(SEARCHED_ROWS) if layout.header_row is None else [layout.header_row - 1]:
        if 0 <= number < len(rows) and (claims := _claims(rows[number], layout, wanted)):
            sureness, words = max(claims.get("name", {0: 0}).values()), not any(map(is_figure, rows[number]))
            if words or sureness > 7 or len(claims) > 1:
                filled = sum(map(bool, rows[number]))
                found.append((sureness > 0, len(claims), words, filled > 1, sureness, filled, -number))
    if not found:
        return None
    named, matches, *_, row = max(found)
    return Candidate(-row, named, matches)


def read_header(grid: Grid, layout: Layout, wanted: Wanted) -> Header:
    """Any guess is added to the grid's notes."""
    header = Header(_header_row(grid, layout, wanted))
    width = max(map(len, grid.rows[max(header.row, 0) :]), default=0)
    titles = [grid.cell(header.row, column) for column in range(width)]
    if header.row >= 0 and _continues_below(grid, header.row, titles, layout, wanted):
        lower = [grid.cell(header.row + 1, column) for column in range(width)]
        theirs = {index for claim in _claims(lower, layout, wanted).values() for index in claim}
        titles = [lower[index] if index in theirs else title or lower[index] for index, title in enumerate(titles)]
        header.depth = 2
    problems = Problems()
    for column, typed in layout.columns.items():
        with problems.gather(f"{grid.where}, columns.{column}"):
            if column_name(column) not in wanted.columns:
                raise InputError(unknown("column of the game's", column, wanted.columns))
            if any(typed):
                header.columns[column_name(column)] = [_find_column(title, titles) for title in typed]
    taken = {index for indices in header.columns.values() for index in indices}
    for column, claim in _claims(titles, layout, wanted).items():
        claim = {index: sureness for index, sureness in claim.items() if index not in taken}
        if claim and column not in header.columns:
            with problems.gather():
                header.columns[column] = [_choose(grid, header.row, titles, column, claim, wanted)]
                taken.update(header.columns[column])
    problems.check()
    if "name" not in header.columns:
        raise InputError(_no_name_column(grid, header.row, titles, taken, wanted))
    header.titles = {column: " + ".join(titles[at] for at in indices) for column, indices in header.columns.items()}
    _add_the_rest(grid, header, {at: title for at, title in enumerate(titles) if at not in taken}, layout, wanted)
    return header


def _header_row(grid: Grid, layout: Layout, wanted: Wanted) -> int:
    if layout.header_row is not None:
        if layout.header_row > len(grid.rows):
            raise InputError(f"{grid.where}: the header cannot be row {layout.header_row}, as there is no such row.")
        return layout.header_row - 1
    if found := best_header(grid.rows, layout, wanted):
        return found.row
    first = next((row for row, cells in enumerate(grid.rows) if sum(map(bool, cells)) > 1), None)
    first = next(row for row, cells in enumerate(grid.rows) if cells) if first is None else first
    has_figures, named = any(map(is_figure, grid.rows[first])), "name" in map(column_name, layout.columns)
    if named and has_figures:
        grid.notes.append(f"No header row was found, and row {first + 1} holds a number, so it is read as a card.")
        return -1
    if wanted.sheet:
        by_letter = wanted.setting("header_row", 0) + ' with columns = {name = "A", copies = "B"}, and so on'
    else:
        by_letter = "add --header-row 0 --name-column A --count-column B"
    if not has_figures and sum(map(bool, grid.rows[first])) > 1 and not named:
        return first
    raise InputError(
        f'{grid.where}: no header row was found. Put the column names, "name" among them, above the cards. '
        f"Or, if row {first + 1} is the header, {wanted.setting('header_row', first + 1)}. "
        f"If there is none, name the columns by letter: {by_letter}."
    )


def _continues_below(grid: Grid, row: int, titles: list[str], layout: Layout, wanted: Wanted) -> bool:
    """Whether `Name` spans two rows, beside a group such as `Scoring` that has `Points` under it."""
    below = grid.rows[row + 1] if row + 1 < len(grid.rows) else []
    upper, lower = _claims(titles, layout, wanted), _claims(below, layout, wanted)
    nameless = "name" in upper and not any(grid.cell(row + 1, index) for index in upper["name"])
    return nameless and not any(map(is_figure, below)) and bool(lower.keys() - upper.keys())


def _find_column(typed: str, titles: list[str]) -> int:
    found = [index for index, title in enumerate(titles) if fold(title) == fold(tidy(typed))]
    if len(found) > 1:
        raise InputError(f'two columns are called "{typed}". Give its letter, such as "{column_letters(found[0])}".')
    if found:
        return found[0]
    if re.fullmatch("[A-Z]{1,3}|[a-z]", typed) and column_index(typed.upper()) < len(titles):
        return column_index(typed.upper())
    raise InputError(unknown("column", typed, (title or column_letters(at) for at, title in enumerate(titles))))


def _choose(grid: Grid, row: int, titles: list[str], column: str, claim: dict[int, int], wanted: Wanted) -> int:
    best, *rivals = sorted(claim, key=lambda index: -claim[index])
    if rivals:
        rival = rivals[0]
        fix = wanted.setting(f"columns.{column}", column_letters(rival))
        if claim[rival] == claim[best]:
            if fold(titles[rival]) == fold(titles[best]):
                doubt = f'there are two columns called "{fold(titles[rival])}"'
            else:
                doubt = f'either "{titles[best]}" or "{titles[rival]}" could be the {column} column'
            raise InputError(f"{grid.address(row, rival)}: {doubt}. Rename one or, to read this one, {fix}.")
        if claim[best] < 8 or column == "copies":
            grid.notes.append(f'"{titles[best]}" is read as the {column} column. To read "{titles[rival]}", {fix}.')
    return best


def _no_name_column(grid: Grid, row: int, titles: list[str], taken: set[int], wanted: Wanted) -> str:
    free = [title or column_letters(index) for index, title in enumerate(titles) if index not in taken]
    fix = wanted.setting("columns.name", "".join(free[:1]))
    if not free:
        return f'{grid.where}: no column holds the cards\' names. Add one, headed "name".'
    if row < 0:
        return f"{grid.where}: with no header row, each column needs its letter. For the names, {fix}."
    return (
        f'{grid.where} row {row + 1}: this looks like the header row, but no column is called "name". Say which holds '
        f"the names: {fix}. If there is no header row, {wanted.setting('header_row', 0)} too, and give letters."
    )


def _add_the_rest(grid: Grid, header: Header, titles: dict[int, str], layout: Layout, wanted: Wanted) -> None:
    """Columns that the game does not read. Those that are ignored on purpose get a name that starts with #."""
    ignored = set(map(fold, layout.ignore))
    uncounted = "copies" in wanted.columns and "copies" not in {*header.columns, *map(column_name, layout.columns)}
    for index, title in titles.items():
        if not title and not any(grid.cell(row, index) for row in range(header.row + 1, len(grid.rows))):
            continue
        letter = column_letters(index)
        name = "#" * (fold(title) in ignored) + column_name(title)
        if not name or name in header.columns or name in wanted.columns:
            name = f"{name} (column {letter})" if name else f"column {letter}"
        header.columns[name], header.titles[name] = [index], title
        if uncounted and fold(title) not in ignored and _may_be_a_count(title):
            fix = wanted.setting("columns.copies", title)
            grid.notes.append(f'No column is read as the number of copies. If "{title}" holds it, {fix}.')


def _may_be_a_count(title: str) -> bool:
    words = [_bare(word) for word in re.split(r"[\s_-]", title)]
    return _bare(title) in _PERHAPS_COUNTS.split() or any(word in ("copies", *_COUNTS.split()) for word in words)
