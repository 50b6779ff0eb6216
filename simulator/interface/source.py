"""A game folder's data as its designer typed it, with any edits: unchecked, and fit to store in a manifest."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WrapValidator

from simulator.errors import Place
from simulator.interface.messages import Advice, Given

Texts = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])]
# A `Place` or a `Message`, which pydantic would reduce to its text. Once it has been stored, text is all that it is.
Rich = Annotated[str, WrapValidator(lambda value, check: value if isinstance(value, str) else check(value))]


class Layout(BaseModel):
    """What a designer has said about how to read a sheet. Whatever is left unsaid is worked out from the file."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    tab: str | None = None
    header_row: int | None = Field(default=None, ge=0)  # 0 for a sheet that has none
    last_row: int | None = Field(default=None, ge=1)
    columns: dict[str, Texts] = {}  # for a column of the game's, the headers or letters that it is made from
    ignore: Texts = []  # headers
    keep: Texts = []  # names or row numbers that are cards, whatever they look like
    skip: Texts = []  # and those that are not
    blank: Texts = []  # what stands for an empty cell
    separator: str | None = None
    encoding: str | None = None
    decimal: Literal["point", "comma"] | None = None
    stray_quotes: bool | None = None  # whether quotation marks that seem to enclose whole rows are only text
    skip_hidden: bool = False
    skip_struck: bool = False
    no_effect: Texts = []  # cards, or whole columns by header, whose rules text needs no coded effect


class Wanted(BaseModel):
    """The columns that a game reads from one of its sheets. With no game, just a name and a count."""

    sheet: str = ""
    columns: dict[str, Literal["text", "whole", "fraction"]] = {"name": "text", "copies": "whole"}
    required: list[str] = []  # the columns, besides the name, that cannot be blank
    most: dict[str, float] = {}  # the largest that a column's number, or the length of its text, may be
    given: Given = "options"
    variant: str = ""  # the one that gave the sheet, if any did

    def advice(self, layout: Layout, **added: Any) -> Advice:
        """How to add some keys to a layout, in the place where this sheet's keys are typed."""
        held = layout.model_dump(exclude_defaults=True)
        if "columns" in held:
            held["columns"] = {name: typed[0] if len(typed) == 1 else typed for name, typed in layout.columns.items()}
        return Advice(next(iter(added)), None, added, held, self.given, self.sheet, self.variant)


class SourceRow(BaseModel):
    line: int  # 0 for a row that a variant added
    cells: dict[str, str]  # blank cells are left out
    unreadable: dict[str, Rich] = {}  # for each cell that has no sure meaning, why not
    edited: dict[str, Rich] = {}  # for each column that an edit changed, where the edit was typed


class Skipped(BaseModel):
    row: int
    reason: str
    text: str = ""


class SourceSheet(BaseModel):
    file: str
    tab: str = ""
    stand_in: bool = False
    called: str = "cards"  # what it holds, as in "the board is a stand-in"
    header_line: int
    headers: dict[str, str]  # each column's letter
    titles: dict[str, str] = {}  # and its header, as typed
    rows: list[SourceRow]
    skipped: list[Skipped] = []
    notes: list[Rich] = []  # each guess that was made in reading it
    saved_as: str = ""
    layout: Layout = Layout()
    wanted: Wanted = Wanted()
    dealt_like: list[str] = []  # in a comparison, the name in each slot of the deck that this one is set against

    @property
    def name(self) -> str:
        return with_tab(Path(self.file).name, self.tab)

    def place(self, number: int, column: str) -> Place:
        """Where a cell was typed."""
        row = self.rows[number]
        if column in row.edited or not row.line:
            return Place.of(row.edited.get(column) or row.edited["name"])
        name = row.cells.get("name", "no name")[:80]
        note = f"({name}, {column})" if column else f"({name})"
        return Place.in_file(self.file, tab=self.tab, row=row.line, column=self.headers.get(column), note=note)


class TabDocument(BaseModel):
    """A strategy or a variant from a tab of the workbook, laid out as its TOML file would be."""

    name: str
    place: Rich
    entries: dict[str, Any] = {}
    places: dict[str, Rich] = {}  # the cell of each entry, by its keys joined with dots


class TextLine(BaseModel):
    """A line of rules, or of a list bot, and where it was typed."""

    text: str
    place: Rich


class Source(BaseModel):
    name: str  # a shipped game's name, or the folder as the user gave it
    title: str
    file: str
    folder: str
    shipped: bool
    code: str
    features: str | None
    notice: str
    tolerance: float
    rules: dict[str, Any]
    sheets: dict[str, SourceSheet]
    edited_rules: dict[str, Rich] = {}
    targets: dict[str, Any] = {}
    rule_cells: dict[str, Rich] = {}  # for settings that came from a tab
    tab_documents: dict[str, list[TabDocument]] = {}  # "strategies" and "variants"
    notes: list[Rich] = []  # on how those tabs were read
    text: list[TextLine] = []  # the rules, if they are written as text. `code` then names their file
    about: str = ""  # the designer's paragraph for a publisher

    @property
    def is_text(self) -> bool:
        return is_rules_file(self.code)

    def rule_place(self, key: str) -> Place:
        """Where a setting was typed."""
        typed = self.edited_rules.get(key) or self.rule_cells.get(key)
        return Place.of(typed) if typed else Place.in_file(self.file, note=f"[rules] {key}")


def is_rules_file(name: str) -> bool:
    """Notepad may have added .txt to its name."""
    return name.casefold().endswith((".rules", "rules.txt"))


def with_tab(file: str, tab: str) -> str:
    return f"{file} [{tab}]" if tab else file


class Variant(BaseModel):
    name: str
    description: str
