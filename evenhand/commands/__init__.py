"""The `evenhand` command. Each family of commands is a module, which imports the heavy parts only when it runs."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import evenhand
from evenhand.commands import bots, changes, games, play, runs, workbench
from evenhand.commands.common import INTERRUPTED

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Command(TyperCommand):
    """It says what a stray word is likely to have meant."""

    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if stray := super().parse_args(ctx, args):
            fix = "Put double quotes round anything that has a space in it."
            if self.name == "compare":
                fix += " To compare with another folder, put --variant before it."
            ctx.fail(f"Got unexpected extra words: {' '.join(stray)}. {fix}")
        return stray


app = typer.Typer(
    help="Balance analysis for tabletop games. Start with: evenhand workbench",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_FAMILIES: dict[str, Sequence[Callable[..., None]]] = {
    "Do it all in a browser": (workbench.workbench,),
    "Measure a game": (runs.run, runs.report, runs.replay, runs.summary, play.play),
    "Change it": (changes.compare, changes.sweep, changes.suggest, changes.export, runs.trend),
    "Test the bots": (bots.learn, bots.tournament, bots.tune),
    "Bring your own": (games.games, games.init, games.new, games.check, games.sheet),
}
for family, commands in _FAMILIES.items():
    for command in commands:
        app.command(cls=_Command, rich_help_panel=family)(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"evenhand {evenhand.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Options that come before any command."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would give a file or a pipe an encoding that lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("distributed.client").disabled = True  # it logs tracebacks for what Evenhand says in words
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # importing makes millions, and none of them is garbage
    atexit.register(gc.freeze)  # or Python spends most of a second on its way out, searching the libraries for garbage
    try:
        app(prog_name="evenhand", windows_expand_args=False)
    except SystemExit as end:
        if end.code == INTERRUPTED and _left_work_behind():
            _let_go_of_semaphores()
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(INTERRUPTED)  # Numba may be in the middle of compiling, and would not survive an orderly exit
        raise


def _left_work_behind() -> bool:
    from simulator.execution.workers import busy_in_background

    return busy_in_background()


def _let_go_of_semaphores() -> None:
    """Those of stopped workers, as an orderly exit does. Otherwise a warning about them follows the command."""
    from multiprocessing import util

    util._run_finalizers(0)  # type: ignore[attr-defined]
