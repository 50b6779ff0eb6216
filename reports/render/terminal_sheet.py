"""What was read from a card sheet, in the terminal."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from reports.words import counted


def print_sheet(read: dict[str, Any], console: Console) -> None:
    copies = f"{read['copies']:,} {'copy' if read['copies'] == 1 else 'copies'}"
    console.print(Text.assemble((read["file"], "bold"), f": {counted(read['cards'], 'card')}, {copies}"))
    facts = {
        "Read as": read["saved_as"],
        "Tab": read["tab"],
        "Header": f"row {read['header_row']}" if read["header_row"] else "none",
        "Names": _column(read["name_column"]),
        "Counts": _column(read["count_column"]) if read["count_column"] else "no column, so each row is one copy",
        "Ignored": ", ".join(map(_column, read["ignored_columns"])),
    }
    grid = Table.grid(padding=(0, 2))
    for label, fact in facts.items():
        if fact:
            grid.add_row(Text(label, "cyan"), Text(fact))
    table = Table("Row", "Copies", "Card", box=None, pad_edge=False)
    table.columns[0].justify = table.columns[1].justify = "right"
    cards = [(card["row"], str(card["row"]), str(card["copies"]), Text(card["name"])) for card in read["rows"]]
    for _, row, count, words in sorted([*cards, *_skipped(read["skipped"])], key=lambda line: line[0]):
        table.add_row(row, count, words)
    console.print(grid, "", table, sep="\n")
    for note in read["notes"]:
        console.print(Text.assemble(("Note: ", "yellow"), note))


def _column(column: dict[str, str]) -> str:
    return f'{column["letter"]} "{column["header"]}"' if column["header"] else column["letter"]


def _skipped(rows: list[dict[str, Any]]) -> Iterator[tuple[int, str, str, Text]]:
    """Neighbouring rows that are alike, such as blank ones, share a line."""
    for (_, reason, text), run in groupby(
        enumerate(rows), lambda at: (at[1]["row"] - at[0], at[1]["reason"], at[1]["text"])
    ):
        first, *rest = (entry["row"] for _, entry in run)
        words = f"skipped, {reason}: {text}" if text else f"skipped, {reason}"
        yield first, f"{first}-{rest[-1]}" if rest else str(first), "", Text(words, "dim")
