"""The commands about games themselves: `games` and `init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import evenhand
from evenhand.commands.common import Json, plain_errors, print_json


def games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="One game, to see in full.", show_default=False)
    ] = None,
    as_json: Json = False,
) -> None:
    """List the shipped games, with their strategies, variants and settings."""
    from rich.console import Console

    from analyses.catalogue import describe_game
    from reports.catalogue import print_game, print_games
    from simulator.folders import shipped_games

    with plain_errors(as_json):
        entries = [describe_game(name) for name in ([game] if game else shipped_games())]
        if as_json:
            print_json({"games": entries})
        elif game:
            print_game(entries[0], Console())
        else:
            print_games(entries, Console())


def init(
    game: Annotated[str, Argument(metavar="GAME", help="The game to copy.", show_default=False)],
    folder: Annotated[Path, Argument(metavar="DIR", help="A new folder.", show_default=False)],
) -> None:
    """Copy a game's folder, so that you can edit its cards, settings and bots."""
    from reports.words import command_line, listed

    with plain_errors():
        files = sorted(file.name for file in evenhand.init(game, folder).iterdir() if file.is_file())
        print(f"Made {folder}. Edit {listed(files)} there, then run: {command_line(['evenhand', 'run', folder])}")
