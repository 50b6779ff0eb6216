"""The public function that starts a game which can be stepped through."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

from analyses.inspect.replay import scenario_to_replay
from analyses.inspect.stepping import SteppedGame
from analyses.service.limits import MAX_GAMES, check_range
from analyses.service.loaded_game import LoadedGame
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec
from evenhand._options import Bot, Name, edits_of, serving, several
from evenhand._progress import Notices
from evenhand._results import Result
from simulator.errors import InputError, Option
from simulator.kit.events import MAX_SEATS
from simulator.storage.run_folder import RunFolder

__all__ = ["SteppedGame", "start"]

_FRESH_SEEDS = 999_999  # few enough digits to type again


def start(
    game: Name | Result,
    *,
    players: int | None = None,
    seat: int | None = 1,
    strategies: Bot | Iterable[Bot] = (),
    seed: int | None = None,
    variants: Name | Iterable[Name] = (),
    edits: Mapping[str, Any] | Iterable[str] = (),
    number: int | None = None,
) -> SteppedGame:
    """Deal a game, to play a move at a time from `seat` or, with `seat=None`, to step through.

    `strategies` are in seat order, and the one in your seat gives the advice. With no `seed`, the deal is a new one.
    With a `number`, `game` is a run or its folder, and this is that game of it, with the run's rules, deal and bots.
    """
    check_range("players", players, 1, MAX_SEATS)
    notices = Notices()
    if number is None and not isinstance(game, Result):
        spec = RunSpec(
            game=game,
            players=[players or _fewest_players(game, variants, edits, seat, len(several(strategies)))],
            games=1,
            seed=1 + secrets.randbelow(_FRESH_SEEDS) if seed is None else seed,
            strategies=several(strategies),
            variants=several(variants),
            edits=edits_of(edits),
            fixed_seats=True,
        )
        with serving({"progress": True}) as (service, execution):
            scenario = service.request(replace(execution, store=False)).teacher.scenario(Scenario.of(spec))
        return SteppedGame(scenario, spec.players[0], 1, seat, notices.compiling)
    number = 1 if number is None else number
    check_range("number", number, 1, MAX_GAMES)
    given = {"strategies": several(strategies), "seed": seed is not None, "variants": variants, "edits": edits}
    if name := next((name for name, value in given.items() if value), None):
        raise InputError.at(Option(name), "a game of a run has that run's rules, seed and bots. Leave this out.")
    folder = game._folder if isinstance(game, Result) else RunFolder.open(Path(game).expanduser())
    scenario = scenario_to_replay(folder, number, players, notices)
    return SteppedGame(scenario, scenario.players[0], number, seat, notices.compiling)


def _fewest_players(game: Name, variants: Any, edits: Any, seat: int | None, strategies: int) -> int:
    """With a rival if the game has them, and with room for the seat and the strategies."""
    allowed = LoadedGame.open(game, several(variants), edits_of(edits))[0].outline.players
    needed = max(2, strategies, int(seat) if isinstance(seat, Integral) else 0)
    return next((players for players in allowed if players >= needed), allowed[-1])
