"""A game's sheets as one list of kinds of card, and their columns as words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from simulator.errors import InputError, Place, Problems
from simulator.interface.source import SourceSheet
from simulator.language.limits import MAX_KINDS, MAX_LINE_LENGTH, MAX_NUMBER
from simulator.language.reading.names import Column, Holds, Meaning, Tag, Vocabulary
from simulator.language.reading.packs import faces_of
from simulator.language.reading.words import NUMBER_WORDS, plain, spelling_of

WORD_FACES = 10_000  # a face that is a word is numbered from here; any other is its own number
_LONGEST_TAG = 4  # words
_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")
_TEXT = re.compile(r"(when|while)_.+")
_FORMULA = re.compile(r"(.+_)?scores?")
_COPIES = re.compile(r"copies_(?:for|at|with)_([1-8])(?:_players?)?")
_PRINTED = re.compile(r"(printed|card|rules?)?_?text|printed|effects?|abilit(y|ies)|description|rules?")
_YES = frozenset({"yes", "y", "x", "true", "\u2713", "\u2714"})
_NO = frozenset({"no", "n", "false", "-"})


@dataclass(frozen=True)
class Kind:
    name: str
    sheet: str
    row: int
    printed: str
    faces: tuple[int, ...] = ()


@dataclass
class Deck:
    """Dice come after the cards."""

    kinds: list[Kind]
    names: Column
    face: Column
    columns: dict[str, Column] = field(default_factory=dict)
    has_twins: bool = False  # whether any card may have a second copy

    @property
    def rated(self) -> int:
        return sum(not kind.faces for kind in self.kinds)


def is_a_note(column: str) -> bool:
    """Whether a column is of the kind that designers keep for themselves, such as an ID."""
    pattern = r"#.*|(card_)?(id|no|number|code|ref)|(design(er)?_?s?_)?(notes?|comments?|remarks?)|status"
    return re.fullmatch(pattern, column.replace(" ", "_")) is not None


def is_played(column: str) -> bool:
    """Whether a column holds sentences."""
    return bool(_TEXT.fullmatch(column) or _FORMULA.fullmatch(column))


def is_printed(column: str) -> bool:
    """Whether a column holds a card's printed words, which nothing plays."""
    return bool(_PRINTED.fullmatch(column))


def players_for_copies(column: str) -> int | None:
    found = _COPIES.fullmatch(column)
    return int(found[1]) if found else None


def columns_of(sheet: SourceSheet) -> list[str]:
    """An edit may add a column of sentences, or of copies. Any other that it adds is taken for a slip."""
    added = (column for row in sheet.rows for column in row.edited if is_played(column) or players_for_copies(column))
    return [column for column in dict.fromkeys([*sheet.headers, *added]) if not column.startswith("#")]


def holds_numbers(column: str, cells: Iterable[str]) -> bool:
    if column in ("name", "faces") or _TEXT.fullmatch(column):
        return False
    return (
        column == "copies" or bool(players_for_copies(column)) or all(_WHOLE.fullmatch(plain(cell)) for cell in cells)
    )


def tags_in(cell: str) -> list[str]:
    """A cell that reads as prose has none."""
    tags = [tag.strip() for tag in re.split(r"[,;+/&|]| - ", plain(cell)) if spelling_of(tag)]
    return tags if all(len(spelling_of(tag)) <= _LONGEST_TAG for tag in tags) else []


def read_deck(sheets: Mapping[str, SourceSheet], vocabulary: Vocabulary, problems: Problems) -> Deck:
    rows = [(name, number) for name, sheet in sheets.items() for number in range(len(sheet.rows))]
    if len(rows) > MAX_KINDS:
        name, number = rows[MAX_KINDS]
        words = f"there are {len(rows):,} kinds of card, and the limit is {MAX_KINDS}. Cut some, or test a part."
        raise InputError.at(sheets[name].place(number, "name"), words)
    rows.sort(key=lambda row: "faces" in sheets[row[0]].rows[row[1]].cells)
    deck = Deck([], Column("name", Holds.NAMES), Column("face", Holds.FACES))
    known = {name: columns_of(sheet) for name, sheet in sheets.items()}
    for columns in known.values():
        for column in columns:
            if column not in ("name", "copies", "faces") and not players_for_copies(column):
                deck.columns.setdefault(column, Column(column.replace("_", " "), Holds.WORDS))
    for kind, (name, number) in enumerate(rows):
        sheet = sheets[name]
        cells = sheet.rows[number].cells
        title = cells.get("name", "")
        _add_name(deck, kind, name, sheet.place(number, "name"), title, problems)
        for column in known[name]:
            if column in cells and column in deck.columns:
                deck.columns[column].cells[kind] = (cells[column], sheet.place(number, column))
        deck.has_twins |= any(cell not in ("0", "1") for column, cell in cells.items() if column.startswith("copies"))
        printed = next((cells[column] for column in cells if is_printed(column.lstrip("#"))), "")
        faces = _faces(deck, cells["faces"], sheet.place(number, "faces"), problems) if "faces" in cells else ()
        deck.kinds.append(Kind(title, name, number, printed, faces))
    for key, entry in deck.columns.items():
        _sort_column(key, entry, problems)
    _teach(vocabulary, deck, list(sheets))
    return deck


def _add_name(deck: Deck, kind: int, sheet: str, place: Place, name: str, problems: Problems) -> None:
    """A name that is twice in one sheet is refused where rows are checked."""
    other = deck.names.tags.get(spelling_of(name))
    if other and deck.kinds[min(other.kinds)].sheet != sheet:
        problems.add(place, f'"{name}" is also in the sheet {deck.kinds[min(other.kinds)].sheet}. Rename one.')
    if other:
        other.rivals.append(Tag(name, deck.names, {kind: 1}))
    elif spelling_of(name):
        deck.names.tags[spelling_of(name)] = Tag(name, deck.names, {kind: 1})


def _faces(deck: Deck, text: str, place: Place, problems: Problems) -> tuple[int, ...]:
    faces = []
    for face in faces_of(plain(text)):
        if re.fullmatch("-?[0-9]{1,4}", face):
            faces.append(int(face))
        else:
            deck.face.tags.setdefault(spelling_of(face), Tag(face, deck.face))
            faces.append(WORD_FACES + list(deck.face.tags).index(spelling_of(face)))
    if not faces or len(deck.face.tags) > WORD_FACES:
        problems.add(place, f'"{text[:40]}" are not the faces of a die. Write "1 to 6", or list from 2 to 100.')
    return tuple(faces) or (0,)


def _sort_column(key: str, column: Column, problems: Problems) -> None:
    texts = [text for text, _ in column.cells.values()]
    if holds_numbers(key, texts):
        column.holds = Holds.NUMBERS
    elif is_played(key):
        column.holds = Holds.TEXT if _TEXT.fullmatch(key) else Holds.FORMULAS
        for kind, (text, place) in list(column.cells.items()):
            if len(text) > MAX_LINE_LENGTH:
                problems.add(
                    place, f"this is over the limit of {MAX_LINE_LENGTH:,} characters. Name a part in the rules."
                )
            if len(text) > MAX_LINE_LENGTH or plain(text) in ("-", "--"):
                del column.cells[kind]
    elif {text.casefold() for text in texts} <= _YES | _NO:
        ticked = {kind: 1 for kind, (text, _) in column.cells.items() if text.casefold() in _YES}
        column.tags[spelling_of(column.name)] = Tag(column.name, column, ticked)
    elif not is_printed(key):
        for kind, (text, _) in column.cells.items():
            for word in tags_in(text):
                tag = column.tags.setdefault(spelling_of(word), Tag(word, column))
                tag.kinds[kind] = tag.kinds.get(kind, 0) + 1


def number_in(column: Column, kind: int) -> int:
    """A blank cell is 0."""
    if kind not in column.cells:
        return 0
    text, place = column.cells[kind]
    if not _WHOLE.fullmatch(plain(text)):
        raise InputError.at(place, f'the rules use {column.name} as a number, and "{text[:40]}" is not a whole number.')
    if abs(int(plain(text))) > MAX_NUMBER:
        raise InputError.at(place, f"the largest number is {MAX_NUMBER:,}.")
    return int(plain(text))


def _teach(vocabulary: Vocabulary, deck: Deck, sheets: Sequence[str]) -> None:
    """Tags of two columns that are spelt the same, and differ, must be told apart."""
    taught = dict(deck.names.tags)
    of_sheets = [
        Tag(name, None, {number: 1 for number, kind in enumerate(deck.kinds) if kind.sheet == name})
        for name in sheets
        if name not in ("cards", "dice")
    ]
    columns = [*deck.columns.values(), deck.face]
    for tag in (*(tag for column in columns for tag in column.tags.values()), *of_sheets):
        spelling = spelling_of(tag.name)
        first = taught.setdefault(spelling, tag)
        if first.kinds.keys() == tag.kinds.keys():
            continue
        if first.column is deck.names:
            first.namesake = first.namesake or tag
        elif tag.name.lower() != "wild":
            first.rivals.append(tag)
    for spelling, tag in taught.items():
        if spelling and (tag.column is deck.names or not _WHOLE.fullmatch("".join(spelling))):
            vocabulary.add(tag.name, "TAG", tag)
    for tag in deck.names.tags.values():
        number, of, suit = tag.name.partition(" of ")
        in_words = next((word + of + suit for word, value in NUMBER_WORDS.items() if str(value) == number), "")
        if of and in_words and spelling_of(in_words) not in taught:  # "Seven of Clubs"
            vocabulary.phrases.add(spelling_of(in_words), Meaning("TAG", tag))
    for column in (*deck.columns.values(), deck.names):
        if column.holds is not Holds.TEXT and spelling_of(column.name):
            vocabulary.add(column.name, "COLUMN", column)
    if any(kind.faces for kind in deck.kinds):
        vocabulary.add("face", "COLUMN", deck.face)
    if "position" not in deck.columns:
        vocabulary.add("position", "COLUMN", Column("position", Holds.POSITIONS))
