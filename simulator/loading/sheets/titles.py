"""Which of a game's columns a header may mean, and which row of a sheet is most like a header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import is_figure
from simulator.loading.sheets.grid import column_index
from simulator.names import column_name, fold

SEARCHED_ROWS = 100
_VAGUE = 3  # the sureness of a header that only ends in "name"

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


@lru_cache(maxsize=4096)
def bare_title(title: str) -> str:
    """A header without its case, accents, spaces or punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFD", title.casefold()) if letter.isalnum() or letter == "#")
    return unicodedata.normalize("NFC", "".join(letters))


def is_qualified(title: str) -> bool:
    """As is `Points (old)`."""
    return "(" in title or "[" in title


def nouns_for(sheet: str) -> set[str]:
    """A sheet's name, and what one of its rows may be called."""
    own = bare_title(sheet)
    return {own, own.removesuffix("s"), own.removesuffix("es"), re.sub("ies$", "y", own)}


@lru_cache(maxsize=4096)
def _sureness(title: str, column: str, sheet: str) -> int:
    """How surely a header means one of the game's columns, from 9 down to 0."""
    bare = bare_title(title)
    if not bare or len(title) > 60:
        return 0
    if bare == bare_title(column):
        return 9 if column_name(title) == column else 8
    if is_qualified(title):
        return min(_sureness(re.split(r"[(\[]", title)[0], column, sheet), 6)
    if column == "copies":
        return 7 if bare in _COUNTS.split() else 0
    if column != "name":
        return 0
    nouns = nouns_for(sheet)
    levels = (
        bare in _NAMES[0].split() or bare.removesuffix("name") in nouns,
        bare in _NAMES[1].split(),
        bare in nouns,
        bare in _NAMES[2].split(),
        bool(re.fullmatch(r"(?!file|image|art|artist|sheet|game|deck)\w+ name", fold(title.replace("_", " ")))),
    )
    return next((7 - place for place, found in enumerate(levels) if found), 0)


def claims_of(titles: Sequence[str], layout: Layout, wanted: Wanted) -> dict[str, dict[int, int]]:
    """For each of the game's columns, the headers that may be it, and how surely."""
    mapped = {column_name(column): list(map(fold, typed)) for column, typed in layout.columns.items()}
    taken = {*map(fold, layout.ignore), *(title for typed in mapped.values() for title in typed)}
    own = {bare_title(column) for column in wanted.columns}
    by_letter = {column_name(column): list(map(lettered, typed)) for column, typed in layout.columns.items()}
    claims: dict[str, dict[int, int]] = {}
    for index, title in enumerate(titles):
        if not any(map(str.isalpha, title)) and title not in taken and title not in own:
            continue
        folded = fold(title)
        bare = bare_title(title)
        for column in wanted.columns:
            if title and folded in mapped.get(column, ()):
                sureness = 9
            elif column in mapped:
                usual = _sureness(title, column, wanted.sheet)
                sureness = usual if index in by_letter[column] and usual > _VAGUE else 0
            elif folded in taken or (bare in own and bare != bare_title(column)):
                sureness = 0
            else:
                sureness = _sureness(title, column, wanted.sheet)
            if sureness:
                claims.setdefault(column, {})[index] = sureness
    return claims


def best_header(rows: Sequence[Sequence[str]], layout: Layout, wanted: Wanted) -> Candidate | None:
    """The row with the most of the game's columns. An export's `Name: My deck` above it has fewer."""
    found = []
    for number in range(SEARCHED_ROWS) if layout.header_row is None else [layout.header_row - 1]:
        if 0 <= number < len(rows) and (claims := claims_of(rows[number], layout, wanted)):
            sureness = max(claims.get("name", {0: 0}).values())
            words = not any(map(is_figure, rows[number]))
            if words or sureness > 7 or len(claims) > 1:
                filled = sum(map(bool, rows[number]))
                found.append((sureness > 0, len(claims), words, filled > 1, sureness, filled, -number))
    if not found:
        return None
    named, matches, *_, row = max(found)
    return Candidate(-row, named, matches)


def may_be_a_count(title: str) -> bool:
    words = [bare_title(word) for word in re.split(r"[\s_-]", title)]
    return bare_title(title) in _PERHAPS_COUNTS.split() or any(word in ("copies", *_COUNTS.split()) for word in words)


def lettered(typed: str) -> int | None:
    """The column that `C` or `column C` means."""
    letters = re.fullmatch("(?:[Cc]olumn )?([A-Z]{1,3}|[a-z])", typed)
    return column_index(letters[1].upper()) if letters else None
