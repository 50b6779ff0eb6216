"""The things that a game's own words stand for."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from simulator.errors import Place
from simulator.language.reading.lines import Line, Sentence
from simulator.language.reading.words import ARTICLES, Phrases, spelling_of


class Facing(Enum):
    UP = "face up"
    PRIVATE = "private"
    DOWN = "face down"
    OUTWARD = "seen only by the others"


class Whose(Enum):
    TABLE = "the table"
    PLAYER = "each player"
    CARD = "each card"


@dataclass(eq=False)
class Pile:
    name: str
    whose: Whose
    facing: Facing
    refill: "Pile | None" = None
    refill_is_shuffled: bool = False
    refill_keeps_top: bool = False


@dataclass(eq=False)
class Counter:
    """It holds a number, or else yes or no, a player, or a word of a `column`."""

    name: str
    whose: Whose
    start: int = 0
    least: int | None = None
    most: int | None = None
    is_secret: bool = False
    is_flag: bool = False
    holds_player: bool = False
    column: "Column | None" = None


@dataclass(eq=False)
class Setting:
    """With `counts`, it has a value for each of those numbers of players."""

    name: str
    values: list[int]
    counts: list[int]
    meaning: str
    is_flag: bool = False


class Holds(Enum):
    NUMBERS = auto()
    WORDS = auto()
    FORMULAS = auto()
    TEXT = auto()  # to carry out
    NAMES = auto()
    FACES = auto()
    POSITIONS = auto()


@dataclass(eq=False)
class Column:
    """`cells` has each kind of card's text and its place, unless that is blank."""

    name: str
    holds: Holds
    cells: dict[int, tuple[str, Place]] = field(default_factory=dict)
    tags: dict[tuple[str, ...], "Tag"] = field(default_factory=dict)
    sentences: dict[int, list[Sentence]] = field(default_factory=dict)

    @property
    def wild(self) -> "Tag | None":
        return self.tags.get(("wild",))


@dataclass(eq=False)
class Tag:
    """A card's name, a word in a column, a sheet's name, or a die's face. `kinds` has how often each kind has it."""

    name: str
    column: Column | None
    kinds: dict[int, int] = field(default_factory=dict)
    rivals: list["Tag"] = field(default_factory=list)  # in other columns, and spelt the same
    namesake: "Tag | None" = None  # of a card's name: a tag that is spelt the same, and that other cards have


@dataclass(eq=False)
class Definition:
    """A named description or sum. `terminal` says which sort it is, once it has been parsed."""

    name: str
    sentence: Sentence
    terminal: str = ""
    is_personal: bool = False  # it was named with "your"


class Input(Enum):
    """Each is the terminal that leads up to such an input."""

    NUMBER = "_TO_NUMBER"
    PLAYER = "_TO_PLAYER"
    CARD = "_TO_CARDS"
    PILE = "_TO_PILE"


@dataclass(eq=False)
class Action:
    """`chunks` are its words before, between and after its `inputs`. Any `tag` is one that its card must have."""

    name: str
    chunks: list[tuple[str, ...]]
    inputs: list[Input]
    line: Line
    body: list[Sentence] = field(default_factory=list)
    tag: Tag | None = None

    @property
    def verb(self) -> str:
        return " ".join(self.chunks[0])


@dataclass(eq=False)
class Meaning:
    terminal: str
    thing: Any


class Vocabulary:
    """A game's names, each with the terminal that it is in the grammar."""

    def __init__(self) -> None:
        self.phrases: Phrases[Meaning] = Phrases()
        self.names: dict[str, list[str]] = {}  # by terminal
        self._added: list[tuple[str, str, Any]] = []

    def copy(self) -> "Vocabulary":
        copied = Vocabulary()
        for entry in self._added:
            copied.add(*entry)
        return copied

    def add(self, name: str, terminal: str, thing: Any) -> None:
        self._added.append((name, terminal, thing))
        spelling = spelling_of(name)
        meaning = Meaning(terminal, thing)
        self.phrases.add(spelling, meaning)
        if len(spelling) > 1 and spelling[0] in ARTICLES and not name[1:2].isdigit():
            self.phrases.add(spelling[1:], meaning)
        self.names.setdefault(terminal, []).append(name)

    def find(self, name: str, *terminals: str) -> Any:
        return next((meaning.thing for meaning in self.phrases.look_up(name) if meaning.terminal in terminals), None)
