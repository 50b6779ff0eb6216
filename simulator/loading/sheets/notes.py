"""Saying what was guessed about a sheet's rows, and what was left unread."""

from collections.abc import Iterator

from simulator.errors import Word
from simulator.interface.messages import Message
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.cells import as_count, fault, is_count, is_figure, is_whole, readings
from simulator.loading.sheets.grid import Grid, column_letters
from simulator.loading.sheets.header import Header
from simulator.loading.sheets.rows import GUESSES, Reason, Sorter
from simulator.loading.sheets.wording import rows_are, some

ONLY_COUNTED = "dealt with a name and a count, and nothing else. To leave one out, make its count 0."


def row_notes(grid: Grid, header: Header, sorter: Sorter, layout: Layout, wanted: Wanted) -> Iterator[str]:
    yield from _cards_above_the_header(grid, header, layout)
    yield from _skipped(grid, sorter, layout, wanted)
    yield from _switched_off(grid, sorter, layout, wanted)
    yield from _marked(grid, header, sorter, layout, wanted)
    yield from _under_no_header(grid, header, sorter, layout, wanted)
    if not sorter.cards and not wanted.sheet:
        yield "There are no cards under the header."
    if bare := sorter.bare_names:
        words = f"{rows_are([row + 1 for row in bare])} read as a card with only a name. If it is a heading, "
        yield Message.of(words, wanted.advice(layout, skip=[sorter.key_for(bare[0])]), ".")
    yield from _only_counted(sorter, wanted)
    blank = [row + 1 for row, cells in sorter.cards.items() if "copies" not in cells]
    if blank and "copies" in header.columns:
        yield f"{rows_are(blank)} read as one copy, as the count is blank. Write 0 for none."


def row_text(grid: Grid, row: int) -> str:
    return ", ".join(filter(None, grid.rows[row]))[:60]


def could_be_a_card(cells: dict[str, str], wanted: Wanted) -> bool:
    """Whether listing a row under `keep` would do, with no change to its cells."""
    if not cells.keys() >= set(wanted.required):
        return False
    for column in cells.keys() & wanted.columns.keys():
        cell, kind = cells[column], wanted.columns[column]
        sizes = [len(cell)] if kind == "text" else readings(as_count(cell)).values()
        if fault(cell) or not sizes or max(sizes) > wanted.most.get(column, float("inf")):
            return False
        if kind == "whole" and not (
            is_count(cell) if column == "copies" else all(map(is_whole, readings(cell).values()))
        ):
            return False
    return True


def _cards_above_the_header(grid: Grid, header: Header, layout: Layout) -> Iterator[str]:
    """As when a sheet is sorted along with its header."""
    if layout.header_row is None:
        name = header.columns["name"][0]
        filled = [row for row in range(header.row) if grid.cell(row, name) and any(map(readings, grid.rows[row]))]
        if rows := [row + 1 for row in filled if sum(map(bool, grid.rows[row])) > 1]:
            yield f"{rows_are(rows)} above the header, and not read. If that is a card, move it below."


def _skipped(grid: Grid, sorter: Sorter, layout: Layout, wanted: Wanted) -> Iterator[str]:
    for reason in GUESSES:
        if rows := [row for row, why in sorter.skipped.items() if why is reason]:
            yield _skip_note(grid, rows, f"as {reason}", sorter, layout, wanted)


def _switched_off(grid: Grid, sorter: Sorter, layout: Layout, wanted: Wanted) -> Iterator[str]:
    """A row that starts with # and holds a number may be a card with such a name."""
    comments = (row for row, why in sorter.skipped.items() if why is Reason.COMMENT)
    if rows := [row for row in comments if any(map(is_figure, grid.rows[row][1:]))]:
        yield _skip_note(grid, rows, "for starting with #", sorter, layout, wanted)


def _skip_note(grid: Grid, rows: list[int], why: str, sorter: Sorter, layout: Layout, wanted: Wanted) -> Message:
    shown = [f'{row + 1} ("{row_text(grid, row)[:30]}")' for row in rows]
    words: list[Word] = [f"{rows_are(shown)} skipped {why}."]
    fit = next((row for row in rows if could_be_a_card(sorter.cells[row], wanted)), None)
    if fit is not None:
        words += [f" To read row {fit + 1} as a card, ", wanted.advice(layout, keep=[sorter.key_for(fit)]), "."]
    return Message.of(*words)


def _only_counted(sorter: Sorter, wanted: Wanted) -> Iterator[str]:
    """A few cards that say nothing, among many that do, have probably not been filled in yet."""
    own = wanted.columns.keys() - {"name", "copies"}
    dealt = {row: cells for row, cells in sorter.cards.items() if cells.get("copies") != "0"}
    bare = [row + 1 for row, cells in dealt.items() if cells.keys() == {"name", "copies"}]
    if bare and sum(not own.isdisjoint(cells) for cells in dealt.values()) >= 3 * len(bare):
        yield f"{rows_are(bare)} {ONLY_COUNTED}"


def _marked(grid: Grid, header: Header, sorter: Sorter, layout: Layout, wanted: Wanted) -> Iterator[str]:
    """What is hidden or struck through is read like the rest, unless the layout says otherwise."""
    formats = grid.formats
    cards = {row: cells.get("name", "")[:30] for row, cells in sorter.cards.items() if not sorter.is_kept(row)}
    marks = (
        ("hidden", "skip_hidden", [row for row in cards if row in formats.hidden_rows]),
        ("struck through", "skip_struck", [row for row in cards if sorter.is_struck(row)]),
    )
    for mark, key, rows in marks:
        if rows:
            shown = [f'{row + 1} ("{cards[row]}")' for row in rows]
            words = f"{rows_are(shown)} {mark}, and still read as a card. To leave out such rows, "
            yield Message.of(words, wanted.advice(layout, **{key: True}), ".")
    read = {at for column, indices in header.columns.items() if column in wanted.columns for at in indices}
    if columns := sorted(read & formats.hidden_columns):
        shown = [f'{column_letters(column)} ("{grid.cell(header.row, column)}")' for column in columns]
        yield f"Hidden columns are read all the same: {some(shown)}."
    struck = sorted(formats.struck | formats.partly_struck)
    struck = [(row, at) for row, at in struck if row in cards and at in read and grid.cell(row, at)]
    if cells := [grid.shown(row, column) for row, column in struck if not sorter.is_struck(row)]:
        yield f"What is struck through in {some(cells)} is read all the same. Delete it if it no longer counts."


def _under_no_header(grid: Grid, header: Header, sorter: Sorter, layout: Layout, wanted: Wanted) -> Iterator[str]:
    untitled = [
        header.columns[column][0]
        for column, title in header.titles.items()
        if not title and column not in wanted.columns and not column.startswith("#")
    ]
    if header.row < 0 or not untitled:
        return
    cells = [(row, column) for row in sorter.cards for column in untitled if grid.cell(row, column)]
    if rows := sorted({row + 1 for row, _ in cells}):
        start = f"Row {rows[0]} has" if len(rows) == 1 else f"Rows {some(rows)} have"
        words = f"{start} data under no header, which is not read, such as {grid.shown(*cells[0])}. "
        letters = [f"column {column_letters(column)}" for column in sorted({column for _, column in cells})]
        if len(letters) > 10:
            yield f"{words}Move it, or head its columns."
        else:
            fix = wanted.advice(layout, ignore=letters)
            yield Message.of(f"{words}Move it, head its column or, to pass over it, ", fix, ".")
