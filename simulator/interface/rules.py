"""A game's compiled rules: all that the engine knows of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from simulator.interface.game import Game, Interpreted
from simulator.kit import Action, Moves, Record, Result, Rng, World
from simulator.kit.links import Link
from simulator.kit.unrolling import Unrolling


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The state and the six functions that `Game` describes. Games with the same rules share a kernel, whatever their
    content, cards, counters and titles."""

    state: type[Record]
    setup: Callable[[Any, Any, World], None]
    to_move: Callable[[Any], int]
    legal: Callable[[Any, Any, Any, int, Moves], None]
    apply: Callable[[Any, Any, World, int, Action], None]
    finish: Callable[[Any, Any, World, Result], None]
    imagine: Callable[[Any, Any, Any, int, Rng, Any], None]
    players: int = 0  # if the rules are only ever for one number of players, which spares the loops over seats
    look: Callable[[Any, Any, int], None] | None = None  # the rest are for an `Interpreted` game
    glance: Callable[[Any, Any, int], None] | None = None
    foresee: Callable[[Any, Any, int], None] | None = None
    identify: Callable[[Any, Any, int], int] | None = None
    is_pick: Callable[[Any, Any, Action], bool] | None = None
    site_of: Callable[[Any, Action], int] | None = None
    list_hauls: Callable[[Any, Any, int, Any], None] | None = None
    shared: Sequence[Link] = ()  # more of an interpreter's rules, which bots call in its kernel
    unrolling: Unrolling | None = None

    @classmethod
    def of(cls, game: Game) -> "Rules":
        if isinstance(game, Interpreted):  # whatever their players, all share one kernel
            return cls(**{each.name: getattr(game, each.name) for each in fields(cls) if each.name != "players"})
        return cls(
            state=game.state,
            setup=game.setup,
            to_move=game.to_move,
            legal=game.legal,
            apply=game.apply,
            finish=game.finish,
            imagine=game.imagine,
            players=game.players[0] if len(game.players) == 1 else 0,
        )
