"""Kernels that return to Python during play: for bots that are ordinary Python, and for debugging.

Their games and sums are those of the plain kernel.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simulator.compiler.programs import Compiled, OnCompile, quietly
from simulator.compiler.units import Unit
from simulator.engine.batches import NEVER, Batch, KernelInput, Stop, naming_the_game
from simulator.engine.kernel import Kernel, asking_only_if_needed
from simulator.engine.links import from_outside
from simulator.engine.open_games import OpenGame, OpenGames, make_advance, play_on_compiled
from simulator.engine.referee import Brief
from simulator.engine.seating import turn_of
from simulator.engine.tally import RECORD_GAME
from simulator.engine.views import Ask
from simulator.interface.rules import Rules
from simulator.kit import Array, Record, raw, rule
from simulator.kit.links import Link
from simulator.kit.records import view

_OPEN_GAMES = 512


@rule
def _record_games(
    brief: Brief, seatings: np.ndarray, first: int, done: int, games: Any, rows: np.ndarray, sums: Any,
    by_deal: np.ndarray, traces: np.ndarray,
) -> None:  # fmt: skip
    for place in range(len(games)):
        over = games[place]
        at = done + place
        sums[0].playing = first + at
        seated = seatings[turn_of(first + at, len(seatings))]
        RECORD_GAME(rows, sums, by_deal, traces, at, brief, over.world, over.result, over.clock.moves, seated)


class PausingKernel(Kernel):
    """Holds many games open, and asks about them together. `asked` has the bot of each strategy that returns `ASK`."""

    calls_python = True
    _at_once = _OPEN_GAMES

    def __init__(self, rules: Rules, choose: Link, bots: Sequence[Unit], asked: Mapping[int, Ask]) -> None:
        super().__init__(rules, choose, bots)
        self._rules = rules
        self.asked = asked
        self._advance = make_advance(from_outside(rules), asking_only_if_needed(choose))
        self.compiled = Compiled(self._advance, self._units)
        self._record = Compiled(_record_games)

    def _typical_arguments(self, given: KernelInput) -> tuple[Any, ...]:
        return self._open(given, 0, 0).arguments

    def play(self, given: KernelInput, first: int, games: int, traced: bool = False, stop: Stop = NEVER) -> Batch:
        batch = Batch(given, first, games, traced)
        for done in range(0, games, self._at_once):
            opened = self._open(given, first + done, min(self._at_once, games - done))
            opened.advance()
            while len(opened.playing):
                stop.check()
                opened.advance(self._answers(opened))
            self._add_to(batch, done, opened)
            stop.check()
        return batch

    def _open(self, given: KernelInput, first: int, games: int) -> OpenGames:
        return OpenGames(self._rules.state, given, first, games, self._play_on)

    def _play_on(self, opened: OpenGames) -> None:
        play_on_compiled(self.compiled, opened)

    def _answers(self, opened: OpenGames) -> np.ndarray:
        answers = np.zeros(len(opened.games), np.int64)
        waiting = opened.playing
        seatings = opened.given.seatings
        strategies = seatings[turn_of(opened.first + waiting, len(seatings)), opened.games["seat"][waiting]]
        for strategy, ask in self.asked.items():
            places = waiting[strategies == strategy]
            if len(places):
                answers[places] = ask(opened.views(places))
        return answers

    def _add_to(self, batch: Batch, done: int, opened: OpenGames) -> None:
        arguments = (opened.given.brief[()], opened.given.seatings, batch.first, done, opened.games, *batch.outputs)
        self._record.prepare(arguments)
        with naming_the_game(batch.ledger):
            self._record(*arguments)
        for name in ("picks", "breakdowns"):
            total, each = raw(batch.world)[name], opened.games["world"][name]
            for field in total.dtype.names or ():
                total[field] += each[field].sum(axis=0)
        batch.world.options += int(opened.games["world"]["options"].sum())
        batch.bots = opened.bots


class DebuggingKernel(PausingKernel):
    """Runs the rules as ordinary Python, a game at a time, and lets their errors through.

    `content` and `bots` are the record classes by which Python reads those inputs.
    """

    _at_once = 1

    def __init__(
        self, rules: Rules, choose: Link, asked: Mapping[int, Ask], content: type[Record], bots: type[Record]
    ) -> None:
        super().__init__(rules, choose, (), asked)
        self._content_kind = content
        self._bots_kind = bots

    def rules_to_compile(self, given: KernelInput) -> list[int]:
        return []

    def prepare(self, given: KernelInput, on_compile: OnCompile = quietly) -> None:
        """The rules are not compiled."""

    def _play_on(self, opened: OpenGames) -> None:
        given = opened.given
        records = view(Brief, given.brief), view(self._content_kind, given.content), view(self._bots_kind, opened.bots)
        games = Array[Record](opened.states, self._rules.state), Array[OpenGame](opened.games, OpenGame)
        self._advance(*records, given.seatings.tolist(), opened.first, *games, opened.ledger)
