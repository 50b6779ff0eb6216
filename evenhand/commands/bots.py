"""The commands about bots: `learn`, `tournament` and `tune`."""

from typing import Annotated, Any

from typer import Option

import evenhand
from evenhand import _defaults
from evenhand.commands.common import whole_number
from evenhand.commands.options import Game, simulating

_LADDER = ",".join(map(str, _defaults.LADDER))


@simulating
def learn(
    game: Game,
    minutes: Annotated[float, Option(metavar="N", help="How long to train, on two cores.")] = 1,
    against: Annotated[
        str | None, Option(metavar="NAME|FILE", help="A fixed field, to find an exploit.", show_default="self-play")
    ] = None,
    **options: Any,
) -> "evenhand.Result":
    """Train a bot from nothing or from --strategy, grade it, say how it plays, and write it as a strategy file."""
    return evenhand.learn(game, minutes=minutes, against=against, **options)


@simulating
def tournament(
    game: Game,
    ladder: Annotated[str, Option(metavar="N,N|none", help="Search budgets for the skill ladder.")] = _LADDER,
    **options: Any,
) -> "evenhand.Result":
    """Play each --strategy, or each of the game's own, against every other, and measure how much skill pays."""
    budgets = [] if ladder.lower() == "none" else ladder.replace(",", " ").split()
    return evenhand.tournament(game, ladder=[whole_number("--ladder", budget) for budget in budgets], **options)


@simulating
def tune(
    game: Game,
    against: Annotated[
        str | None, Option(metavar="NAME|FILE", help="A fixed field, to find an exploit.", show_default="self-play")
    ] = None,
    feature: Annotated[
        list[str] | None, Option(metavar="NAME", help="Move only this weight. Repeatable.", show_default="all")
    ] = None,
    rounds: Annotated[int, Option(metavar="N", help="Rounds of the optimiser.")] = _defaults.ROUNDS,
    **options: Any,
) -> "evenhand.Result":
    """Fit a --strategy's weights, confirm them on fresh deals, and write them as a strategy file."""
    return evenhand.tune(game, against=against, features=feature or (), rounds=rounds, **options)
