"""The commands about changing a game: `compare`, `sweep` and `suggest`."""

import re
from typing import Annotated, Any

from typer import Option

import evenhand
from evenhand import _defaults
from evenhand.commands.options import Game, Precision, simulating

Knobs = Annotated[
    list[str] | None, Option("--knob", metavar="KEY=LOW..HIGH", help="rules.KEY or SHEET.ROW.COLUMN, and its values.")
]


@simulating
def compare(
    game: Game,
    precision: Precision = None,
    retune: Annotated[bool, Option("--retune", help="Let the bots adapt to each version first.")] = False,
    **options: Any,
) -> "evenhand.Result":
    """Play the game as it stands against each --variant, on the same deals. The --set flags are one more variant."""
    return evenhand.compare(game, precision=precision, retune=retune, **options)


@simulating
def sweep(game: Game, knobs: Knobs = None, **options: Any) -> "evenhand.Result":
    """Play one or two settings or card numbers over a range, and name the values that fit."""
    edits = options.pop("edits", [])
    ranges = [edit for edit in edits if re.search(r"=\s*-?[0-9.]+\.\.-?[0-9]", edit)]
    return evenhand.sweep(game, [*(knobs or ()), *ranges], edits=[e for e in edits if e not in ranges], **options)


@simulating
def suggest(
    game: Game,
    knobs: Knobs = None,
    max_edits: Annotated[int, Option(metavar="N", help="The most edits that you will bear.")] = _defaults.MAX_EDITS,
    second_bot: Annotated[
        str | None, Option(metavar="NAME|FILE", help="The bot that confirms them.", show_default="another style")
    ] = None,
    **options: Any,
) -> "evenhand.Result":
    """Find the smallest edits that meet the game's targets. A * in a knob's row stands for any name."""
    return evenhand.suggest(game, knobs or (), max_edits=max_edits, second_bot=second_bot, **options)
