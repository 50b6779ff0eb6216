"""The public functions for making a game's folder, and for checking it and its sheets."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from typing import Any

from simulator.errors import InputError
from simulator.files import tidy
from simulator.folders import GAME_FILE, copy_game
from simulator.source import Layout
from simulator.validation import validate

Name = str | Path

_STARTER = Path(__file__).with_name("starter")


def init(game: Name, folder: Name, *, workbook: bool = False) -> Path:
    """Copy a game's folder, so that you can edit its cards, settings and bots.

    With `workbook`, those and the house rules become the tabs of one XLSX file.
    """
    target = Path(folder).expanduser()
    copy_game(game, target)
    if workbook:
        from reports.game_workbook import gather_into_workbook

        with _emptied_on_failure(target):
            gather_into_workbook(target)
    return target


@contextmanager
def _emptied_on_failure(folder: Path) -> Iterator[None]:
    """So that the same command can be tried again. The folder held nothing before."""
    try:
        yield
    except InputError:
        for entry in folder.iterdir():
            rmtree(entry) if entry.is_dir() else entry.unlink()
        raise


def new(folder: Name) -> Path:
    """Write a small working card game, with its rules, sheet, bots and a variant, to grow into your own."""
    target = init(_STARTER, folder)
    words = tidy(re.sub(r'[-_"\\]', " ", target.resolve().name))
    file = target / GAME_FILE
    file.write_text(file.read_text("utf-8").replace("New game", words[:1].upper() + words[1:]), "utf-8")
    return target


def sheet(
    file: Any,
    *,
    tab: str | int | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
    name_column: str | None = None,
    count_column: str | None = None,
    ignore: Iterable[str] = (),
    keep: Iterable[str | int] = (),
    skip: Iterable[str | int] = (),
    blank: Iterable[str] = (),
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> dict[str, Any]:
    """Say what is read from any card sheet: a CSV, TSV, XLSX or ODS file, or a pandas or polars frame.

    A column is given by its header or its letter. `header_row=0` and `count_column=""` each say that there is none.
    """
    from analyses.sheet import describe_sheet

    columns = {key: title for key, title in (("name", name_column), ("copies", count_column)) if title is not None}
    said = {
        "tab": tab, "header_row": header_row, "last_row": last_row, "columns": columns, "ignore": ignore, "keep": keep,
        "skip": skip, "blank": blank, "separator": separator, "encoding": encoding, "decimal": decimal,
    }  # fmt: skip
    return describe_sheet(file, validate(Layout, said, lambda key: f"--{key.replace('_', '-')}", "option"))
