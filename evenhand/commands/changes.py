"""The commands about changing a game: `compare`, `sweep`, `suggest` and `export`."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import evenhand
from evenhand import _defaults
from evenhand.commands.common import plain_errors
from evenhand.commands.options import Game, Precision, Robust, Worth, simulating

Knobs = Annotated[
    list[str] | None, Option("--knob", metavar="KEY=LOW..HIGH", help="rules.KEY or SHEET.ROW.COLUMN, and its values.")
]


@simulating
def compare(
    game: Game,
    precision: Precision = None,
    retune: Annotated[bool, Option("--retune", help="Let the bots adapt to each version first.")] = False,
    robust: Robust = False,
    worth: Worth = None,
    both: Annotated[
        list[str] | None, Option(metavar="VARIANT|KEY=VALUE", help="A change to make on both sides. Repeatable.")
    ] = None,
    **options: Any,
) -> "evenhand.Result":
    """Play the game as it stands against each --variant, on the same deals. The --set flags are one more variant."""
    return evenhand.compare(
        game, precision=precision, retune=retune, robust=robust, worth=worth, both=both or (), **options
    )


@simulating
def sweep(game: Game, knobs: Knobs = None, worth: Worth = None, **options: Any) -> "evenhand.Result":
    """Play one or two settings or card numbers over a range, and name the values that fit."""
    edits = options.pop("edits", [])
    ranges = [edit for edit in edits if re.search(r"=\s*-?[0-9.]+\.\.-?[0-9]", edit)]
    edits = [edit for edit in edits if edit not in ranges]
    return evenhand.sweep(game, [*(knobs or ()), *ranges], worth=worth, edits=edits, **options)


@simulating
def suggest(
    game: Game,
    knobs: Knobs = None,
    max_edits: Annotated[int, Option(metavar="N", help="The most edits that you will bear.")] = _defaults.MAX_EDITS,
    second_bot: Annotated[
        str | None, Option(metavar="NAME|FILE", help="The bot that confirms them.", show_default="another style")
    ] = None,
    leave_alone: Annotated[
        list[str] | None, Option(metavar="CARD", help="A card to neither edit nor judge. Repeatable.")
    ] = None,
    worth: Worth = None,
    **options: Any,
) -> "evenhand.Result":
    """Find the smallest edits that meet the game's targets. A * in a knob's row stands for any name."""
    own: dict[str, Any] = {"max_edits": max_edits, "second_bot": second_bot, "leave_alone": leave_alone or ()}
    return evenhand.suggest(game, knobs or (), worth=worth, **own, **options)


def export(
    game: Game,
    out: Annotated[Path, Option(metavar="FILE|DIR", help="A new file for the copy, or a folder if there are several.")],
    variants: Annotated[
        list[str] | None, Option("--variant", metavar="NAME|FILE", help="Edits to write, such as suggested.toml.")
    ] = None,
    edits: Annotated[
        list[str] | None, Option("--set", metavar="SHEET.ROW.COLUMN=VALUE", help="An edit to write. Repeatable.")
    ] = None,
) -> None:
    """Write edits into a copy of your sheet, which keeps your other columns. The original is never touched."""
    with plain_errors():
        for file in evenhand.export(game, out, variants=variants or (), edits=edits or ()):
            print(f"Wrote:  {file}")
