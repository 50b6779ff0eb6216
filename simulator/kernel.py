"""The batch kernel: game numbers go in, and rows and sums come out, with no Python call or allocation on the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.compiler import Compiled
from simulator.game import Game
from simulator.kit import Moves, Result, World, raw, rule, scratch
from simulator.kit.records import dtype_of, view
from simulator.referee import Choose, Plan, make_play
from simulator.tally import Column, Ledger, Measure, Ratio, close_deal, result_hash, tally_game, write_row


@dataclass(frozen=True)
class Match:
    """The data for playing at one player count. It is all NumPy, so it travels to workers as it is."""

    plan: np.ndarray
    content: np.ndarray
    bots: np.ndarray
    seatings: np.ndarray
    sizes: dict[Measure, int]  # how many ratios each measure has
    counters: Sequence[str]
    rates: Sequence[tuple[int, int]]  # the two counters of each


@dataclass(frozen=True)
class Batch:
    """What came of some consecutive games."""

    first: int  # counted from 0
    rows: np.ndarray
    ratios: dict[Measure, np.ndarray]
    world: World
    digest: int


class GameFailedError(Exception):
    """A rule or a bot raised an error in compiled code."""

    def __init__(self, players: int, number: int, reason: str) -> None:
        super().__init__(players, number, reason)
        self.players, self.number, self.reason = players, number, reason


def _make_batch_rule(game: Game, choose: Choose) -> Callable[..., None]:
    play, state_kind = make_play(game, choose), game.state

    @rule
    def play_batch(
        plan: Plan, content: Any, bots: Any, seatings: np.ndarray, first: int, world: World, rows: np.ndarray, sums: Any
    ) -> None:
        state, moves, result, ledger = scratch(state_kind), scratch(Moves), scratch(Result), sums[0]
        deal, turn = divmod(first, plan.games_per_deal)
        seating, leg = first % len(seatings), first % plan.legs
        for at in range(rows.shape[1]):
            ledger.playing = first + at
            seated = seatings[seating]
            made = play(state, content, world, plan, deal, leg, bots, seated, moves, result)
            write_row(rows, at, world, result, made, plan.counters)
            ledger.digest += result_hash(first + at, result, made, plan.players)
            if not result.unfinished:
                tally_game(sums, world, result, seated, plan)
            seating = seating + 1 if seating + 1 < len(seatings) else 0
            leg = leg + 1 if leg + 1 < plan.legs else 0
            turn += 1
            if turn == plan.games_per_deal:
                close_deal(sums)
                deal, turn = deal + 1, 0
        close_deal(sums)

    return play_batch


class Kernel:
    """A game's rules and its bots' way of choosing, compiled together. Content and weights are only data."""

    def __init__(self, game: Game, choose: Choose) -> None:
        self.compiled = Compiled(_make_batch_rule(game, choose))

    def prepare(self, match: Match, on_compile: Callable[[], None] = lambda: None) -> None:
        """Load the machine code from the cache, or make it."""
        self.compiled.prepare(_arguments(match, 0, 0), on_compile)

    def play(self, match: Match, first: int, games: int) -> Batch:
        """Play `games` games from number `first`, counted from 0. A batch should start where a deal does."""
        arguments = _arguments(match, first, games)
        self.compiled.prepare(arguments)
        world, rows, (ledger, ratios, _) = arguments[-3:]
        try:
            self.compiled(*arguments)
        except Exception as error:
            raise GameFailedError(int(match.plan["players"]), int(ledger["playing"]) + 1, str(error)) from None
        by_measure = dict(zip(Measure, np.split(ratios, ledger["starts"][1:-1]), strict=True))
        return Batch(first, rows, by_measure, view(World, np.asarray(world)), int(ledger["digest"]))


def _arguments(match: Match, first: int, games: int) -> tuple[Any, ...]:
    plan, ledger = view(Plan, match.plan), raw(Ledger())
    ledger["starts"][1:] = np.cumsum([match.sizes.get(measure, 1) for measure in Measure])
    size = ledger["starts"][-1]
    sums = (ledger[()], np.zeros(size, dtype_of(Ratio)), np.zeros(size + 1, np.uint32))
    rows = np.zeros((Column.SCORES + 2 * plan.players + plan.counters, games), np.int32)
    return match.plan[()], match.content[()], match.bots[()], match.seatings, first, raw(World())[()], rows, sums
