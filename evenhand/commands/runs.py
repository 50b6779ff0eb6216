"""The commands that make and read run folders: `run`, `report` and `replay`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import evenhand
from evenhand import _defaults
from evenhand.commands.common import Json, plain_errors, player_counts, print_json, whole_number

Folder = Annotated[Path, Argument(metavar="DIR", help="A run folder.", show_default=False)]
Open = Annotated[bool, Option("--open", help="Open the report in a browser.")]
Tolerance = Annotated[
    float | None,
    Option(metavar="WINS", help="The smallest gap that matters, in wins in 100.", show_default="the game's"),
]


def run(
    game: Annotated[str, Argument(metavar="GAME", help="A shipped game's name, or a game folder.", show_default=False)],
    players: Annotated[str, Option(metavar="2,3,4", help="Player counts.", show_default="all")] = "",
    games: Annotated[str, Option(metavar="N", help="Games for each player count.")] = str(_defaults.GAMES),
    seed: Annotated[int, Option(metavar="S", help="The same seed plays the same games.")] = _defaults.SEED,
    strategy: Annotated[
        list[str] | None,
        Option(metavar="NAME|FILE", help="A bot. Repeat it in seat order; the last fills the remaining seats."),
    ] = None,
    fixed_seats: Annotated[bool, Option("--fixed-seats", help="Do not rotate the bots through the seats.")] = False,
    variant: Annotated[list[str] | None, Option(metavar="NAME|FILE", help="A house rule. Repeatable.")] = None,
    edit: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Change rules.KEY or SHEET.ROW.COLUMN for this run. Repeatable."),
    ] = None,
    tolerance: Tolerance = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="The run folder.", show_default="runs/GAME-N")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an earlier run in --out.")] = False,
    workers: Annotated[int | None, Option(metavar="N", help="Processes that play.", show_default="all cores")] = None,
    batch_size: Annotated[
        int | None, Option(metavar="N", help="Games in a stored part.", show_default="automatic")
    ] = None,
    open_report: Open = False,
    as_json: Json = False,
) -> None:
    """Play many games, and write a balance report."""
    with plain_errors(as_json):
        played = evenhand.run(
            game,
            players=player_counts(players),
            games=whole_number("--games", games),
            seed=seed,
            strategies=strategy or (),
            fixed_seats=fixed_seats,
            variants=variant or (),
            edits=edit or (),
            tolerance=tolerance,
            out=out,
            overwrite=overwrite,
            workers=workers,
            batch_size=batch_size,
            progress=True,
            write_report=False,
        )
        _report(played, open_report, as_json)


def report(folder: Folder, tolerance: Tolerance = None, open_report: Open = False, as_json: Json = False) -> None:
    """Analyse a stored run again, and rewrite its report."""
    with plain_errors(as_json):
        _report(evenhand.open_run(folder, tolerance=tolerance), open_report, as_json)


def replay(
    folder: Folder,
    game: Annotated[str, Option(metavar="N", help="The game's number, from 1.")] = "1",
    players: Annotated[
        int | None, Option(metavar="N", help="Its player count.", show_default="the run's largest")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show what else each bot weighed.")] = False,
    html: Annotated[bool, Option("--html", help="Write it as a page, with the board drawn.")] = False,
    open_page: Annotated[bool, Option("--open", help="Write that page, and open it in a browser.")] = False,
) -> None:
    """Tell one game of a stored run, move by move."""
    with plain_errors():
        tell = evenhand.replay_page if html or open_page else evenhand.replay
        told = tell(folder, whole_number("--game", game), players=players, explain=explain)
        print(told)
        if open_page:
            _open(Path(told))


def _report(played: "evenhand.Run", open_report: bool, as_json: bool) -> None:
    from rich.console import Console

    from reports.terminal import print_summary

    path = evenhand.report(played)
    if as_json:
        print_json(played.summary())
    else:
        print_summary(played._results, Console())
    if open_report:
        _open(path)


def _open(path: Path) -> None:
    import webbrowser

    if not webbrowser.open(path.resolve().as_uri()):
        typer.echo(f"No browser could be started. Open {path} yourself.", err=True)
