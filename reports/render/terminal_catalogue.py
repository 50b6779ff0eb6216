"""The list of games, in the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from reports.words import listed


def print_games(entries: Sequence[dict[str, Any]], console: Console) -> None:
    for entry in entries:
        console.print(_heading(entry))
        lists = (
            (key, ", ".join(item["name"] for item in entry[key])) for key in ("strategies", "variants", "settings")
        )
        console.print(_indented_table(row for row in lists if row[1]))
    console.print(Text("`evenhand games GAME` explains each of these.", "dim"))


def print_game(entry: dict[str, Any], console: Console) -> None:
    console.print(_heading(entry), "", sep="\n")
    settings = []
    for item in entry["settings"]:
        meaning = f"{item['meaning']} (assumed)" if item["assumed"] else item["meaning"]
        settings.append({"name": f"{item['name']} = {item['value']}", "description": meaning})
    sections = {
        "Strategies, for --strategy": entry["strategies"],
        "Variants, for --variant": entry["variants"],
        "Settings, for --set rules.KEY=VALUE": settings,
        "Features, for a strategy file's weights": entry["features"],
    }
    for title, items in sections.items():
        if items:
            console.print(
                Text(title, "bold"), _indented_table((item["name"], item["description"]) for item in items), sep="\n"
            )


def _heading(entry: dict[str, Any]) -> Text:
    players = listed([str(players) for players in entry["players"]], 8).replace(" and ", " or ")
    heading = Text.assemble((entry["game"], "bold"), f": {entry['title']}, for {players} players")
    if entry["stand_in"]:
        heading.append(", with stand-in cards")
    return heading


def _indented_table(rows: Iterable[tuple[str, str]]) -> Padding:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    for name, text in rows:
        table.add_row(Text(name), Text(text))
    return Padding(table, (0, 0, 1, 2), expand=False)
