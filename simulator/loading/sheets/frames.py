"""pandas and polars frames, without importing either."""

from typing import Any

from simulator.loading.sheets.grid import MAX_CELLS, Grid, too_large


def is_frame(value: Any) -> bool:
    return any(kind.__name__ in ("DataFrame", "LazyFrame") for kind in type(value).__mro__)


def frame_grid(frame: Any, name: str) -> Grid:
    """As it would be in a spreadsheet: the headers in row 1, and a missing value as a blank cell."""
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    grid = Grid(name, "a data frame")
    if len(frame) * len(frame.columns) > MAX_CELLS:
        raise too_large(grid.place(), f"{MAX_CELLS:,} cells")
    if hasattr(type(frame), "iter_rows"):
        rows = frame.rows()
    else:
        if any(level is not None and level not in frame.columns for level in frame.index.names):
            frame = frame.reset_index()
        rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    headers = [next(filter(None, title[::-1]), "") if isinstance(title, tuple) else title for title in frame.columns]
    grid.fill([headers, *rows])
    return grid
