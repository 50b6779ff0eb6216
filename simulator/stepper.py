"""Advancing a whole batch one decision at a time, for choices that are made outside compiled code."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simulator.compiler import Compiled
from simulator.game import Game
from simulator.kernel import Match
from simulator.kit import NONE, Moves, Record, Result, World, rule
from simulator.kit.records import dtype_of, view
from simulator.referee import Plan, make_conclude, make_start


class Paused(Record):
    """A game between two decisions. Once `seat` is `NONE` it is over, and `result` is filled in."""

    started: bool
    seat: int
    moves_made: int
    moves: Moves
    result: Result
    world: World


def _make_advance(game: Game) -> Callable[..., None]:
    to_move, legal, apply, start, conclude = game.to_move, game.legal, game.apply, make_start(game), make_conclude(game)

    @rule
    def advance(plan: Plan, content: Any, first: int, states: Any, games: Any, choices: np.ndarray) -> None:
        for at in range(len(games)):
            state, paused = states[at], games[at]
            if not paused.started:
                start(state, content, paused.world, plan, (first + at) // plan.games_per_deal, (first + at) % plan.legs)
                paused.started = True
            elif paused.seat == NONE:
                continue
            else:
                apply(state, content, paused.world, paused.seat, paused.moves.actions[choices[at]])
                paused.moves_made += 1
            paused.moves.size = 0
            paused.seat = to_move(state) if paused.moves_made < plan.max_moves else NONE
            if paused.seat == NONE:
                conclude(state, content, paused.world, paused.moves_made, paused.result)
            else:
                legal(state.table, state.seats[paused.seat], content, paused.seat, paused.moves)

    return advance


class Stepper:
    """Games `first` onwards (from 0) of a match, on the same deals as the kernel's, each paused at a decision."""

    def __init__(self, game: Game, match: Match, first: int, games: int) -> None:
        self._kind, self._match, self._first = game.state, match, first
        self._states, self._games = np.zeros(games, dtype_of(game.state)), np.zeros(games, dtype_of(Paused))
        self._compiled = Compiled(_make_advance(game))
        self.advance(np.zeros(games, np.int64))

    @property
    def playing(self) -> np.ndarray:
        """The places in the batch of the games that await a decision."""
        return np.flatnonzero(self._games["seat"] != NONE)

    def state(self, at: int) -> Any:
        return view(self._kind, self._states[at, ...])

    def paused(self, at: int) -> Paused:
        return view(Paused, self._games[at, ...])

    def advance(self, choices: np.ndarray) -> None:
        """Make one legal move in every game that awaits one, given by its place in that game's list."""
        choices, legal = np.ascontiguousarray(choices, np.int64), self._games["moves"]["size"]
        if ((legal > 0) & ((choices < 0) | (choices >= legal))).any():
            raise ValueError("a choice is not one of the legal moves")
        self._compiled(self._match.plan[()], self._match.content[()], self._first, self._states, self._games, choices)
