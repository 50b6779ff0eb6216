"""Game folders whose rules are text: finding the rules, and reading the sheets that they name."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from simulator.errors import InputError, Place, Problems
from simulator.interface.source import Layout, Source, SourceSheet, TextLine, Wanted, is_rules_file
from simulator.language.reading.deck import is_played, is_printed, players_for_copies, tags_in
from simulator.language.reading.declarations import Declarations, is_a_pack, read_declarations
from simulator.language.reading.packs import dice_sheet, pack_of
from simulator.language.reading.words import forms_of, spelling_of
from simulator.loading.files import decode, read_bytes, typed_path
from simulator.loading.sheets.cells import readings
from simulator.loading.sheets.notes import ONLY_COUNTED
from simulator.loading.sheets.reading import NamedSheet, read_grid, sheet_of, without_tab
from simulator.names import column_name, unknown
from simulator.paths import is_folder

MAX_RULES_MB = 1
_WORD_PROCESSORS = {b"PK\x03\x04": "a Word or OpenDocument file", b"{\\rtf": "rich text", b"%PDF": "a PDF"}


def rules_files(folder: Path) -> list[Path]:
    if not is_folder(folder):
        return []
    return sorted(
        file for file in folder.iterdir() if is_rules_file(file.name) and not file.name.startswith((".", "~"))
    )


def read_rules_text(file: Path) -> str:
    data = read_bytes(file, MAX_RULES_MB)
    for start, what in _WORD_PROCESSORS.items():
        if data.startswith(start):
            raise InputError.at(file, f"this is {what}. Save it as plain text, or paste its words into Notepad.")
    return decode(data, file)[0].replace("\v", "\n").replace("\u2028", "\n")


def read_lines(file: Path, text: str | None = None) -> list[TextLine]:
    """`text` is what the file is taken to hold, if it has not been saved so."""
    lines = (read_rules_text(file) if text is None else text).rstrip().split("\n")
    return [TextLine(text=line, place=Place.at_line(file, number)) for number, line in enumerate(lines, start=1)]


def declarations_of(source: Source) -> Declarations:
    """Whatever is wrong with them is said later, along with all else."""
    return read_declarations(source.text, source.code, Problems())


def adopt_names(declared: Declarations, files: Mapping[str, str]) -> None:
    """A "cards:" line that names the file of one of `game.toml`'s sheets means that sheet, whatever it is called."""

    def key(typed: str) -> tuple[str, ...]:
        return spelling_of(PureWindowsPath(typed).name.partition("#")[0])

    own = {sheet.name for sheet in declared.sheets}
    spare = {key(file): name for name, file in files.items() if file and name not in own}
    declared.sheets = [
        sheet if sheet.name in files else replace(sheet, name=spare.pop(key(sheet.typed), sheet.name))
        for sheet in declared.sheets
    ]


def declared_sheets(
    source: Source, declared: Declarations, files: Mapping[str, str], layouts: Mapping[str, Layout]
) -> dict[str, NamedSheet]:
    """Those that are files. The arguments are as for `read_sheets`."""
    named = {}
    for sheet in declared.sheets:
        if not is_a_pack(sheet.typed):
            path = typed_path(Path(source.file).parent, files.get(sheet.name) or sheet.typed)
            path, layout = without_tab(path, layouts.get(sheet.name, Layout()))
            wanted = Wanted(sheet=sheet.name, given="game file")
            wanted.columns |= {column: "text" for column in map(column_name, layout.columns) if column != "copies"}
            named[sheet.name] = NamedSheet(path, layout, wanted)
    return named


def read_sheets(
    source: Source, declared: Declarations, files: Mapping[str, str], layouts: Mapping[str, Layout]
) -> None:
    """`files` and `layouts` are what `game.toml` says of each sheet, if anything."""
    problems = Problems()
    names = [sheet.name for sheet in declared.sheets]
    for name in layouts.keys() - names:
        problems.add(
            Path(source.file),
            unknown("sheet", name, names),
            f' Sheets are named by the "cards:" lines of {source.code}.',
        )
    named = declared_sheets(source, declared, files, layouts)
    grids = {}
    for sheet in declared.sheets:
        with problems.gather():
            if is_a_pack(sheet.typed):
                source.sheets[sheet.name] = pack_of(sheet)
                continue
            path, layout, wanted = named[sheet.name]
            grids[sheet.name] = read_grid(path, layout, wanted)
            notes = list(grids[sheet.name].notes)
            source.sheets[sheet.name] = sheet_of(grids[sheet.name], layout, wanted, merges=False)
            grids[sheet.name].notes[:] = notes
    if declared.dice:
        with problems.gather():
            source.sheets["dice"] = dice_sheet(declared.dice)
    said = _words_in_use(source)
    for name, grid in grids.items():
        with problems.gather():
            if name in source.sheets:
                source.sheets[name] = sheet_of(grid, source.sheets[name].layout, _wanted(source.sheets[name], said))
                _excuse_named_cards(source.sheets[name], said)
    problems.check()


def _excuse_named_cards(sheet: SourceSheet, said: set[str]) -> None:
    """A card that the rules speak of by name needs nothing in its cells."""
    bare = [row.cells["name"] for row in sheet.rows if row.cells.keys() == {"name", "copies"}]
    if all(forms_of(word) & said for name in bare for word in spelling_of(name)):
        sheet.notes = [note for note in sheet.notes if ONLY_COUNTED not in str(note)]


def _words_in_use(source: Source) -> set[str]:
    texts = [line.text for line in source.text]
    for sheet in source.sheets.values():
        texts += [cell for row in sheet.rows for column, cell in row.cells.items() if is_played(column)]
    return {form for text in set(texts) for word in spelling_of(text[:1000]) for form in forms_of(word)}


def _wanted(sheet: SourceSheet, said: set[str]) -> Wanted:
    """A sheet is read a second time, once it is known which columns the rules speak of, and which hold numbers."""

    def is_said(text: str) -> bool:
        return all(forms_of(word) & said for word in spelling_of(text))

    wanted = sheet.wanted.model_copy(deep=True)
    for column in sheet.headers:
        cells = {row.cells[column] for row in sheet.rows if column in row.cells}
        if column in ("name", "copies") or column.startswith("#"):
            continue
        if players_for_copies(column):
            wanted.columns[column] = "whole"
        elif is_played(column) or column == "faces":
            wanted.columns[column] = "text"
        elif is_said(column) and cells and all(map(readings, cells)):
            wanted.columns[column] = "whole"
        elif is_printed(column):  # "Draw a card" is made of the rules' words, but is no tag
            continue
        elif is_said(column) or any(is_said(tag) and not readings(tag) for cell in cells for tag in tags_in(cell)):
            wanted.columns[column] = "text"
    return wanted
