"""The command that opens the workbench."""

from typing import Annotated

from typer import Argument, Option

from evenhand.commands.common import plain_errors


def workbench(
    game: Annotated[
        str, Argument(metavar="GAME", help="A game folder or a shipped game, to open at once.", show_default=False)
    ] = "",
    port: Annotated[
        int, Option(metavar="N", min=0, max=65_535, help="The port on 127.0.0.1.", show_default="any that is free")
    ] = 0,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address, and start no browser.")] = False,
) -> None:
    """Import cards, edit rules and ask questions, in a browser. Ctrl-C stops it."""
    from evenhand.workbench.server import serve

    with plain_errors(with_notices=False):
        serve(game, port, open_browser=not no_open)
