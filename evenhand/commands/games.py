"""The commands about games themselves: `games`, `init`, `new`, `check` and `sheet`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import evenhand
from evenhand import _defaults
from evenhand.commands.common import FAILED, Json, plain_errors, player_counts, print_json, whole_number

NewFolder = Annotated[Path, Argument(metavar="DIR", help="A new folder.", show_default=False)]


def games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="One game, to see in full.", show_default=False)
    ] = None,
    as_json: Json = False,
) -> None:
    """List the shipped and installed games, with their strategies, variants and settings."""
    from rich.console import Console

    from analyses.inspect.catalogue import describe_game
    from reports.render.terminal_catalogue import print_game, print_games
    from simulator.loading.folders import game_names

    with plain_errors(as_json):
        entries = [describe_game(name) for name in ([game] if game else game_names())]
        if as_json:
            print_json({"games": entries})
        elif game:
            print_game(entries[0], Console())
        else:
            print_games(entries, Console())


def init(
    game: Annotated[str, Argument(metavar="GAME", help="The game to copy.", show_default=False)],
    folder: NewFolder,
    workbook: Annotated[
        bool, Option("--workbook", help="Make the cards, settings, house rules and bots the tabs of one XLSX file.")
    ] = False,
) -> None:
    """Copy a game's folder, so that you can edit its cards, settings and bots."""
    from reports.words import listed
    from simulator.shell import command_line

    with plain_errors():
        made = evenhand.init(game, folder, workbook=workbook)
        files = sorted(file.name for file in made.iterdir() if file.is_file())
        print(f"Made {folder}. Edit {listed(files)} there, then run: {command_line(['evenhand', 'run', _typed(made)])}")


def new(
    folder: NewFolder,
    like: Annotated[
        str | None,
        Option(
            metavar="GAME",
            help="The game to start from, such as love-letter. Without it, the rules are Python.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Write a working game, to grow into your own."""
    from reports.words import listed
    from simulator.shell import command_line

    with plain_errors():
        target = evenhand.new(folder, like=like)
        made = _typed(target)
        rules, cards = (
            [file.name for pattern in patterns for file in sorted(target.glob(pattern))]
            for patterns in (("*.rules", "rules.py"), ("*.csv", "*.xlsx"))
        )
        where = [f"Its rules are in {rules[0]}"] if rules else ["Its settings are in game.toml"]
        where += [f"and its cards in {listed(cards)}"] if cards else []
        print(f"Made {folder}. {', '.join(where)}. Try:")
        for command in ("check", "run"):
            print("  " + command_line(["evenhand", command, made]))


def _typed(folder: Path) -> str:
    """A folder as a command must be given it, if a game has the same name."""
    from simulator.loading.folders import game_names
    from simulator.names import fold

    return f"./{folder}" if fold(str(folder)) in game_names() else str(folder)


def _option(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text, show_default=False)


def check(
    game: Annotated[str, Argument(metavar="GAME", help="A shipped game or a game folder.", show_default=False)],
    cards: Annotated[bool, Option("--cards", help="Play nothing, and read every card back in English.")] = False,
    team: Annotated[list[str] | None, _option("NAMES", "Play nothing, and itemise what these cards score.")] = None,
    players: Annotated[str, _option("2,3,4", "Player counts. By default, all that the game allows.")] = "",
    games: Annotated[str, Option(metavar="N", help="Compiled games at each count.")] = str(_defaults.CHECKED_GAMES),
    watch: Annotated[int | None, _option("N", "Games to inspect move by move at each count.")] = None,
    seed: Annotated[str, Option(metavar="S", help="Another seed gives other games.")] = str(_defaults.SEED),
    variant: Annotated[list[str] | None, _option("NAME|FILE", "A house rule to apply. Repeatable.")] = None,
    edits: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="As for run.", show_default=False)
    ] = None,
    debug: Annotated[bool, Option("--debug", help="Compile nothing, so that print and a debugger work.")] = False,
    as_json: Json = False,
) -> None:
    """Audit a game by random play, or read its cards back."""
    from rich.console import Console

    from reports.render.terminal_check import print_check

    with plain_errors(as_json):
        found = evenhand.check(
            game, cards=cards, team=team or (), players=player_counts(players), games=whole_number("--games", games),
            watch=watch, seed=whole_number("--seed", seed), variants=variant or (), edits=edits or (), debug=debug,
            progress=not as_json,
        )  # fmt: skip
        options = [*(("--variant", name) for name in variant or ()), *(("--set", edit) for edit in edits or ())]
        typed = [game, *(word for option in options for word in option)]
        if as_json:
            print_json(found)
        else:
            print_check(found, typed, Console())
    if not found["passed"]:
        raise Exit(FAILED)


def sheet(
    file: Annotated[Path, Argument(metavar="FILE", help="A CSV, TSV, XLSX or ODS file.", show_default=False)],
    tab: Annotated[str | None, _option("NAME", "The workbook's tab, by name or number.")] = None,
    header_row: Annotated[int | None, _option("N", "The row of column names, or 0 if there is none.")] = None,
    last_row: Annotated[int | None, _option("N", "Read nothing below this row.")] = None,
    name_column: Annotated[str | None, _option("COLUMN", "The cards' names, by header or letter.")] = None,
    count_column: Annotated[str | None, _option("COLUMN", "The number of copies, by header or letter.")] = None,
    ignore: Annotated[list[str] | None, _option("HEADER", "A column to pass over. Repeatable.")] = None,
    keep: Annotated[list[str] | None, _option("ROW", "A row that is a card, by name or number. Repeatable.")] = None,
    skip: Annotated[list[str] | None, _option("ROW", "A row that is not a card. Repeatable.")] = None,
    blank: Annotated[list[str] | None, _option("TEXT", "What stands for an empty cell. Repeatable.")] = None,
    separator: Annotated[str | None, _option("MARK", "comma, semicolon, tab, bar or any one character.")] = None,
    encoding: Annotated[str | None, _option("NAME", "Such as cp1250, for text that is not UTF.")] = None,
    decimal: Annotated[str | None, _option("MARK", "point or comma.")] = None,
    stray_quotes: Annotated[
        bool | None, Option(help="Whether quotation marks that seem to enclose rows are only text.", show_default=False)
    ] = None,
    skip_hidden: Annotated[bool, Option("--skip-hidden", help="Leave out hidden and filtered rows.")] = False,
    skip_struck: Annotated[
        bool, Option("--skip-struck", help="Leave out cards whose names are struck through.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show what is read from any card sheet. The options override what is worked out."""
    from rich.console import Console

    from reports.render.terminal_sheet import print_sheet

    with plain_errors(as_json):
        read = evenhand.sheet(
            file, tab=tab, header_row=header_row, last_row=last_row, name_column=name_column, count_column=count_column,
            ignore=ignore or (), keep=keep or (), skip=skip or (), blank=blank or (), separator=separator,
            encoding=encoding, decimal=decimal, stray_quotes=stray_quotes, skip_hidden=skip_hidden,
            skip_struck=skip_struck,
        )  # fmt: skip
        if as_json:
            print_json(read)
        else:
            print_sheet(read, Console())
