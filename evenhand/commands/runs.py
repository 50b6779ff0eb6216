"""The commands that make and read run folders: `run`, `report`, `replay`, `summary` and `trend`."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option

import evenhand
from evenhand import _defaults
from evenhand.commands.common import Json, plain_errors, print_error, print_json, whole_number
from evenhand.commands.options import (
    Excel,
    FailOnMiss,
    Game,
    Open,
    Precision,
    Robust,
    Tolerance,
    Worth,
    open_in_browser,
    present,
    simulating,
)
from simulator.errors import EvenhandError, InputError
from simulator.errors import Option as Flag

Folder = Annotated[Path, Argument(metavar="DIR", help="A run folder.", show_default=False)]
_FOR_RESUMING = {"games", "workers", "scheduler", "batch_size", "debug", "progress"}


@simulating
def run(
    game: Game = "",
    precision: Precision = None,
    experiment: Annotated[
        list[str] | None,
        Option(metavar="give|forbid|force|remove", help="Try this on each --card, or on all. Repeatable."),
    ] = None,
    card: Annotated[list[str] | None, Option(metavar="NAME", help="A card to experiment on. Repeatable.")] = None,
    action: Annotated[list[str] | None, Option(metavar="NAME", help="A kind of action to forbid one seat.")] = None,
    robust: Robust = False,
    worth: Worth = None,
    watch: Annotated[bool, Option("--watch", help="Show what moved whenever the game's files are saved.")] = False,
    resume: Annotated[Path | None, Option(metavar="DIR", help="Finish this run or, with --games, extend it.")] = None,
    **options: Any,
) -> "evenhand.Result":
    """Play many games, and write a balance report. 100,000 games, unless you say."""
    own: dict[str, Any] = {"precision": precision, "robust": robust, "worth": worth}
    own |= {"experiments": experiment or (), "cards": card or (), "actions": action or ()}
    if resume:
        _check_same_terms(resume, {"game": game, "watch": watch, **own, **options})
        return evenhand.resume(resume, **{name: options[name] for name in options.keys() & _FOR_RESUMING})
    if not game:
        raise InputError("GAME: name a game, as in `evenhand run assemble`. `evenhand games` lists those shipped.")
    if watch:
        if used := [name for name, value in (own | {"time": options.get("time")}).items() if value]:
            raise InputError.at(Flag(used[0]), "--watch makes only a quick check. Leave one of them out.")
        _watch(game, options)
    return evenhand.run(game, **own, **options)


def _check_same_terms(folder: Path, given: dict[str, Any]) -> None:
    """The first command may be typed again with --resume added, but not changed."""
    from analyses.service.resuming import folder_to_resume
    from analyses.service.specs import spelled
    from evenhand._options import edits_of
    from simulator.storage.placing import final_place
    from simulator.storage.run_folder import RunFolder

    stored = RunFolder.open(folder_to_resume(folder, given.get("games"))).manifest
    settled = spelled(
        {name: getattr(stored, name) for name in ("seed", "players", "tolerance", "precision", "sums_only")}
    )
    given = given | {"edits": edits_of(given.get("edits", ())), "game": given["game"] or None}
    for name, values in spelled(given).items():
        if name in _FOR_RESUMING or name in ("overwrite", "time") or values == settled.get(name):
            continue
        if name == "game":
            kept = Path(values[0]) in (Path(stored.asked["game"][0]), folder)
        elif name == "out":
            kept = Path(values[0]) in (folder, final_place(folder))
        elif name == "edits":
            kept = set(values) <= {str(edit) for edit in edits_of(stored.asked.get(name, ()))}
        else:
            kept = name in stored.asked and set(values) <= set(stored.asked[name])
        if not kept:
            raise InputError.at(Flag(name), "a resumed run keeps the terms that it started with. Leave this out.")


def _watch(game: str, options: Any) -> NoReturn:
    from analyses.plans.watch import watch
    from evenhand._options import serving, spec_of
    from evenhand._results import result_of_play

    with serving(options) as (service, execution):
        for outcome in watch(spec_of(game, options, _defaults.WATCH_GAMES), service, execution):
            if isinstance(outcome, EvenhandError):
                print_error(outcome)
            else:
                try:
                    result = result_of_play(outcome)
                    evenhand.report(result)
                    present(result)
                except EvenhandError as error:  # such as a table that is open in a spreadsheet
                    print_error(error)
            typer.echo("\nWatching for a save. Press Ctrl-C to stop.\n")
    raise typer.Exit


def report(
    folder: Folder,
    tolerance: Tolerance = None,
    playtests: Annotated[Path | None, Option(metavar="FILE", help="A log of real games, to set against it.")] = None,
    open_report: Open = False,
    excel: Excel = False,
    fail_on_miss: FailOnMiss = False,
    as_json: Json = False,
) -> None:
    """Analyse a stored run again, and rewrite its report."""
    with plain_errors(as_json):
        stored = evenhand.open_run(folder, tolerance=tolerance, playtests=playtests)
        evenhand.report(stored)
        present(stored, open_report, excel, fail_on_miss, as_json)


def replay(
    folder: Folder,
    game: Annotated[str, Option(metavar="N", help="The game's number, from 1.")] = "1",
    players: Annotated[
        int | None, Option(metavar="N", help="Its player count.", show_default="the run's largest")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show what else each bot weighed.")] = False,
    html: Annotated[bool, Option("--html", help="Write it as a page to step through.")] = False,
    open_page: Annotated[bool, Option("--open", help="Write that page, and open it in a browser.")] = False,
) -> None:
    """Tell one game of a stored run, move by move."""
    with plain_errors():
        tell = evenhand.replay_page if html or open_page else evenhand.replay
        told = tell(folder, whole_number("--game", game), players=players, explain=explain)
        print(told)
        if open_page:
            open_in_browser(Path(told))


def summary(
    folder: Folder,
    about: Annotated[
        str | None, Option(metavar="TEXT|FILE", help="Your own paragraph.", show_default="`about` in game.toml")
    ] = None,
    open_page: Annotated[bool, Option("--open", help="Open it in a browser.")] = False,
) -> None:
    """Write a page for a publisher, which prints to two sheets."""
    with plain_errors():
        page = evenhand.summary(folder, about=about)
        print(page)
        if open_page:
            open_in_browser(page)


def trend(
    folders: Annotated[list[Path], Argument(metavar="DIR DIR...", help="Run folders, the oldest first.")],
    open_page: Annotated[bool, Option("--open", help="Open the page in a browser.")] = False,
    as_json: Json = False,
) -> None:
    """Show how each card's rating has moved over several runs."""
    from rich.console import Console

    from evenhand._stored import written_trend
    from reports.render.terminal_summary import findings_table

    with plain_errors(as_json):
        found, page = written_trend(folders)
        if as_json:
            print_json(found.summary() | {"report": str(page)})
        else:
            Console().print(findings_table(found.findings))
            print(f"Report: {page}")
        if open_page:
            open_in_browser(page)
