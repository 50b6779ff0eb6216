"""The options that the simulating commands share, and how such a command ends."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from evenhand import _defaults
from evenhand.commands.common import TARGET_MISSED, Json, plain_errors, player_counts, print_json, whole_number

if TYPE_CHECKING:
    from evenhand import Result

_HOW, _SHOW = "Where and how it runs", "The report"
Game = Annotated[
    str, Argument(metavar="GAME", help="A shipped game's name, a game folder or a run folder.", show_default=False)
]
Tolerance = Annotated[
    float | None,
    Option(metavar="WINS", help="The smallest gap that matters, in wins in 100.", show_default="the game's"),
]
Precision = Annotated[
    float | None,
    Option(metavar="WINS", help="Play until the headline intervals are this narrow either way, up to --games."),
]
Worth = Annotated[
    bool | None,
    Option(
        "--worth/--no-worth",
        help="Rate the cards that are bought, drafted or picked, and a text game's choices. It takes more games.",
        show_default="on in a text game",
    ),
]
Robust = Annotated[bool, Option("--robust", help="Repeat the seat and card findings with other bots.")]
Open = Annotated[bool, Option("--open", help="Open the report in a browser.", rich_help_panel=_SHOW)]
Excel = Annotated[bool, Option("--excel", help="Also write the tables as report.xlsx.", rich_help_panel=_SHOW)]
FailOnMiss = Annotated[bool, Option("--fail-on-miss", help="Exit with 3 if a target is missed.", rich_help_panel=_SHOW)]


def _shared(
    players: Annotated[str, Option(metavar="2,3,4", help="Player counts.", show_default="all")] = "",
    games: Annotated[str | None, Option(metavar="N", help="Games for each player count and version.")] = None,
    time: Annotated[
        str | None, Option(metavar="30s|2m|1h", help="In place of --games: as many as take about this long.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed plays the same games.", show_default=str(_defaults.SEED))
    ] = None,
    strategies: Annotated[
        list[str] | None,
        Option(
            "--strategy",
            metavar="NAME|FILE",
            help="A bot. Repeat it in seat order; the last fills the remaining seats.",
        ),
    ] = None,
    fixed_seats: Annotated[bool, Option("--fixed-seats", help="Do not rotate the bots through the seats.")] = False,
    variants: Annotated[
        list[str] | None, Option("--variant", metavar="NAME|FILE", help="A house rule. Repeatable.")
    ] = None,
    edits: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change rules.KEY or SHEET.ROW.COLUMN. Repeatable.")
    ] = None,
    tolerance: Tolerance = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The run folder.", show_default="runs/GAME-N", rich_help_panel=_HOW)
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace an earlier run in --out.", rich_help_panel=_HOW)
    ] = False,
    sums_only: Annotated[
        bool, Option("--sums-only", help="Save disk: keep no row for each game.", rich_help_panel=_HOW)
    ] = False,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes that play.", show_default="all cores", rich_help_panel=_HOW)
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.", rich_help_panel=_HOW)
    ] = None,
    batch_size: Annotated[
        int | None, Option(metavar="N", help="Games in a stored part.", show_default="automatic", rich_help_panel=_HOW)
    ] = None,
    debug: Annotated[
        bool,
        Option("--debug", help="Run the rules uncompiled, so that print and a debugger work.", rich_help_panel=_HOW),
    ] = False,
    open_report: Open = False,
    excel: Excel = False,
    fail_on_miss: FailOnMiss = False,
    as_json: Json = False,
) -> None:
    """Only the signature is used."""


def simulating(command: Callable[..., "Result"]) -> Callable[..., None]:
    """Give a command the shared options. It gets those that were given as `**options`, ready for the Python API."""
    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "options"]
    shared = inspect.signature(_shared).parameters

    @functools.wraps(command)
    def with_options(*, open_report: bool, excel: bool, fail_on_miss: bool, as_json: bool, **given: Any) -> None:
        with plain_errors(as_json):
            options = {key: value for key, value in given.items() if key not in shared or value != shared[key].default}
            if "players" in options:
                options["players"] = player_counts(options["players"])
            if "games" in options:
                options["games"] = whole_number("--games", options["games"])
            present(command(**options, progress=True), open_report, excel, fail_on_miss, as_json)

    parameters = [*own, *shared.values()]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


def present(
    result: "Result", open_report: bool = False, excel: bool = False, fail_on_miss: bool = False, as_json: bool = False
) -> None:
    """Its report has been written."""
    from rich.console import Console

    from reports.render.terminal_summary import print_summary
    from simulator.storage.format_1 import REPORT

    workbook = result.to_excel() if excel else None
    if as_json:
        print_json(result.summary() | ({"workbook": str(workbook)} if workbook else {}))
    else:
        print_summary(result._report, Console())
        if workbook:
            print(f"Wrote:  {workbook}")
    if open_report:
        open_in_browser(result.path / REPORT)
    if fail_on_miss and not result._report.targets:
        typer.echo("No target can be missed, as game.toml has no [targets] for these player counts.", err=True)
    if fail_on_miss and result.missed:
        raise typer.Exit(TARGET_MISSED)


def open_in_browser(path: Path) -> None:
    import webbrowser

    if not webbrowser.open(path.resolve().as_uri()):
        typer.echo(f"No browser could be started. Open {path} yourself.", err=True)
