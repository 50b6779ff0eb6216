"""A look through a workbook's XML for what calamine does not tell. `xlsx` and `ods` each take one.

Calamine reads an error, and a formula with no stored result, as a blank, and says nothing of what is hidden or struck
through. It also reserves memory for the whole rectangle that a tab spans, so one stray cell in a far corner has to be
caught before it starts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from simulator.errors import InputError, Place
from simulator.loading.sheets.grid import Formats, place_in, too_large

MAX_UNPACKED_MB = 50
MAX_SPANNED = 6_000_000  # cells, blank or not


@dataclass
class Survey:
    """Rows and columns count from 0."""

    file: str
    tab: str
    faults: dict[tuple[int, int], str] = field(default_factory=dict)  # an error, or a formula that has no result
    formats: Formats = field(default_factory=Formats)
    rows: int = 0
    columns: int = 0

    def reach(self, row: int, column: int) -> None:
        if row >= self.rows or column >= self.columns:
            self.rows = max(row + 1, self.rows)
            self.columns = max(column + 1, self.columns)
            if self.rows * self.columns > MAX_SPANNED:
                raise too_large(place_in(self.file, self.tab, row, column), f"{MAX_SPANNED:,} cells, blank or not")

    def strike(self, at: tuple[int, int], runs: Sequence[bool]) -> None:
        """`runs` says, of each stretch of a cell's text, whether it is struck through."""
        if any(runs):
            (self.formats.struck if all(runs) else self.formats.partly_struck).add(at)


def check_unpacked(archive: ZipFile, part: str, place: Place) -> None:
    if archive.getinfo(part).file_size > MAX_UNPACKED_MB << 20:
        raise InputError.at(place, f"unpacked, this is over the limit of {MAX_UNPACKED_MB} MB. Is it the right one?")


def elements(archive: ZipFile, part: str, *names: str, opening: Sequence[str] = ()) -> Iterator[Element]:
    """The elements with these names, each once it is complete, and with no namespaces.

    One that is named under `opening` comes as it opens, with its attributes alone, and as `/name` when it closes.
    """
    with archive.open(part) as file:
        for event, element in iterparse(file, ("start", "end") if opening else ("end",)):
            tag = element.tag = element.tag.rpartition("}")[2]
            if tag in opening:
                yield element if event == "start" else Element(f"/{tag}")
            elif tag in names and event == "end":
                yield element
                element.clear()


def attributes(element: Element) -> dict[str, str]:
    """Where two have one name the later wins, which for a cell's type is LibreOffice's own, and knows of errors."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
