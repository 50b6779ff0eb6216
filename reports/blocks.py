"""What every page is made of. `render/templates/blocks.html` has a macro for each `kind`.

A string is always plain text, whatever it holds. Where a block belongs, it is a paragraph.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

from analyses.measures.shortlist import Example
from reports.findings import Finding
from reports.words import player_counts
from simulator.interface.board import Board, Piece


@dataclass(frozen=True)
class Bold:
    kind: ClassVar = "bold"
    text: str


@dataclass(frozen=True)
class Code:
    kind: ClassVar = "code"
    text: str


@dataclass(frozen=True)
class Quiet:
    kind: ClassVar = "quiet"
    text: str


@dataclass(frozen=True)
class Small:
    """Small print, on a line of its own."""

    kind: ClassVar = "small"
    text: str


@dataclass(frozen=True)
class Badge:
    kind: ClassVar = "badge"
    text: str
    colour: str  # a kind of finding


@dataclass(frozen=True)
class Link:
    kind: ClassVar = "link"
    text: str
    address: str  # of a file that Evenhand wrote, from this page's folder


@dataclass(frozen=True)
class Replay:
    """A game to watch. A page that cannot play one shows what stands `in_its_place`."""

    kind: ClassVar = "replay"
    text: str
    folder: Path | None  # of its run, if that is stored
    example: Example
    in_its_place: "Span"


Span = str | Bold | Code | Quiet | Small | Badge | Link | Replay
Text = Span | Sequence[Span]
TableStyle = Literal["", "sortable", "sortable cards", "heat-map"]


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar = "paragraph"
    text: Text
    style: Literal["", "quiet", "stand-in", "verdict", "about"] = ""


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"
    text: Text
    anchor: str = ""
    level: int = 3


@dataclass(frozen=True)
class Preformatted:
    kind: ClassVar = "preformatted"
    text: Text


@dataclass(frozen=True)
class Bullets:
    kind: ClassVar = "bullets"
    items: Sequence[Text]
    numbered: bool = False


@dataclass(frozen=True)
class Definitions:
    kind: ClassVar = "definitions"
    entries: Sequence[tuple[Text, Sequence[str]]]  # a term, and its lines


@dataclass(frozen=True)
class FindingList:
    kind: ClassVar = "finding_list"
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Contents:
    kind: ClassVar = "contents"
    headings: Sequence[Heading]


@dataclass(frozen=True)
class Cell:
    text: Text
    small: str = ""
    number: float | None = None  # for a figure, which is set to the right and sorted by this
    badge: str = ""  # a kind of finding, whose colour the text takes
    shade: float | None = None  # an advantage, for a heat map
    outlined: bool = False
    sort_by: str | float | None = None  # for a cell that sorts by neither its number nor its plain text


@dataclass(frozen=True)
class DataTable:
    """One with no rows is not drawn, and one with no `titles` has no header."""

    kind: ClassVar = "data_table"
    titles: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    style: TableStyle = ""
    sorted_by: str | None = None  # the title of a column that is in descending order already


@dataclass(frozen=True)
class Chart:
    kind: ClassVar = "chart"
    draw: Callable[[], str]  # drawing is slow, and only a page needs it
    description: str
    is_wide: bool = False


@dataclass(frozen=True)
class BoardPicture:
    kind: ClassVar = "board_picture"
    board: Board
    description: str
    heat: Sequence[float] = ()  # a number for each space, to shade it by


@dataclass(frozen=True)
class BoardLegend:
    kind: ClassVar = "board_legend"
    board: Board


@dataclass(frozen=True)
class Position:
    """Pieces on a board, which must be the page's."""

    kind: ClassVar = "position"
    board: Board
    pieces: Sequence[Piece]


@dataclass(frozen=True)
class Captioned:
    kind: ClassVar = "captioned"
    caption: Text
    block: "Block"


@dataclass(frozen=True)
class Group:
    """Blocks laid out together: by default side by side, where there is room."""

    kind: ClassVar = "group"
    blocks: Sequence["Block"]
    layout: Literal["pair", "histograms", "columns", "stack", "moment", "panel"] = "pair"


@dataclass(frozen=True)
class Folded:
    """Blocks that are hidden until their `summary` is pressed."""

    kind: ClassVar = "folded"
    summary: Text
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Lazy:
    """Blocks that take time to make, and are made only when a page is drawn."""

    kind: ClassVar = "lazy"
    make: Callable[[], Iterable["Block"]]


@dataclass(frozen=True)
class Step:
    heading: str
    told: Sequence["Block"]
    panels: Sequence[int]  # places among the stepper's


@dataclass(frozen=True)
class Stepper:
    """It shows one step at a time. A panel is on the page once, however many steps show it."""

    kind: ClassVar = "stepper"
    steps: Sequence[Step]
    panels: Sequence["Block"]
    start: int = 0


@dataclass(frozen=True)
class Section:
    """It starts a new sheet of paper."""

    kind: ClassVar = "section"
    anchor: str
    blocks: Sequence["Block"]


Block = (
    str | Paragraph | Heading | Preformatted | Bullets | Definitions | FindingList | Contents | DataTable | Chart
    | BoardPicture | BoardLegend | Position | Captioned | Group | Folded | Lazy | Stepper | Section
)  # fmt: skip


@dataclass(frozen=True)
class Page:
    title: str
    head: Sequence[Block]
    body: Sequence[Block]
    board: Board | None = None  # drawn once, for all its positions to share


def with_code(sentence: str) -> list[Span]:
    """Sets what lies between backquotes as code."""
    return [Code(piece) if at % 2 else piece for at, piece in enumerate(sentence.split("`"))]


def players_heading(players: int) -> Heading:
    return Heading(player_counts(players), f"players-{players}", 2)
