"""Giving a merged value to the cells that it covers."""

from collections.abc import Callable, Collection

from simulator.loading.sheets.cells import is_figure
from simulator.loading.sheets.grid import Grid, address
from simulator.loading.sheets.wording import some


def fill_merged_cells(
    grid: Grid, header: int, columns: Collection[int], names: Collection[int], is_entry: Callable[[int], bool]
) -> None:
    """Share each merged value among the `columns` that it covers, in the rows that are entries.

    A merge that takes in a column of `names` is a heading, or one tall or wide name, and is left alone. Text that is
    merged sideways may only have needed the room, so it stays in its own column.
    """
    shared, unshared = [], []
    for rows, covered in grid.formats.merges:
        value = grid.cell(rows.start, covered.start)
        if rows.start <= header or not value or any(name in covered for name in names):
            continue
        entries = [row for row in range(rows.start, min(rows.stop, len(grid.rows))) if is_entry(row)]
        beside = [column for column in columns if column in covered[1:]]
        said = f'{address(rows.start, covered.start)}:{address(rows[-1], covered[-1])} ("{value[:30]}")'
        if entries and beside and not is_figure(value):
            unshared.append(said)
            beside = []
        cells = [(row, column) for row in entries for column in (covered.start, *beside)]
        for row, column in cells:
            grid.put(row, column, value)
        if (beside and entries) or (len(entries) > 1 and covered.start in columns):
            shared.append(said)
    if shared:
        grid.notes.append(f"A merged value is read in every cell that it covers: {some(shared)}.")
    if unshared:
        grid.notes.append(f"Text that is merged across columns is read in the first alone: {some(unshared)}.")
