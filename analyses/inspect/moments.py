"""Narrating a game while noting the whole position before each move, for a replay that can be stepped through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analyses.inspect.python_position import PythonPosition
from analyses.service.narrator import Narrator
from simulator.interface.seeing import Fact, Shown
from simulator.kit import Moves, Rng
from simulator.language.game import TextComponents
from simulator.language.showing import Position
from simulator.language.witness import Witness

MOST_MOMENTS = 1_500  # the rest of a longer game is one last step
_FEWEST_POINTS = -(10**6)  # a seat that is out stands lower
_SCORES = ("score", "points", "point", "victory points", "vp")


@dataclass(frozen=True)
class Moment:
    lines: int  # how many have been told by then
    shown: Sequence[Shown]


class Watcher(Narrator):
    """Its `moments` end with the last position, once it has `finished`."""

    @cached_property
    def moments(self) -> list[Moment]:
        return []

    @cached_property
    def _position(self) -> Callable[[], list[Shown]]:
        components = self.lineup.components
        if not isinstance(components, TextComponents):
            return PythonPosition(self.loaded.game, self.lineup, self.state).everything
        witness = Witness(components, self.state, None)
        return lambda: list(Position(components, self.state, witness).shown())

    def choose(
        self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng
    ) -> int:
        if len(self.moments) < MOST_MOMENTS:
            shown = self._position()
            self.moments.append(Moment(len(self.lines), [*self._standings(shown), *shown]))
        return super().choose(table, mine, content, seat, moves, bots, bot, rng)

    def finished(self) -> list[Moment]:
        scores = []
        if self.loaded.outline.scored:
            scores = [Fact("final score", self.result.scores[seat], seat) for seat in range(self.lineup.players)]
        return [*self.moments, Moment(len(self.lines), [*scores, *self._position()])]

    def _standings(self, shown: Sequence[Shown]) -> list[Shown]:
        """For a game that works its scores out, and has no counter to show them."""
        has_counter = any(isinstance(item, Fact) and item.name.lower() in _SCORES for item in shown)
        if has_counter or not self.loaded.outline.scored or not self.world.checkpoints:
            return []
        sign = -1 if self.loaded.outline.lowest_wins else 1
        standings = [int(self.world.seats[seat].standing) for seat in range(self.lineup.players)]
        return [
            Fact("score when last counted", sign * points, seat)
            for seat, points in enumerate(standings)
            if points > _FEWEST_POINTS
        ]
