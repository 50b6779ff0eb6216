"""The position of a game that is written in Python."""

from collections.abc import Iterable
from typing import Any

from analyses.inspect.record_view import RecordReader, fields_of
from analyses.service.lineups import Lineup
from simulator.interface.board import Piece
from simulator.interface.game import Game
from simulator.interface.seeing import Cards, Shown
from simulator.kit import NONE


class PythonPosition:
    def __init__(self, rules: Game, lineup: Lineup, state: Any) -> None:
        self._rules = rules
        self._components = lineup.components
        self._players = lineup.players
        self._state = state
        self._reader = RecordReader(lineup.components, lineup.names, lineup.players, len(state.seats))
        self.secret_parts = [name for name in fields_of(type(state)) if name not in ("table", "seats")]

    def seen_by(self, seat: int) -> Iterable[Shown]:
        """It is made from `table` and the seat's own record alone."""
        table, mine = self._state.table, self._state.seats[seat]
        if self._rules.view:
            return self._rules.view(table, mine, self._components, seat)
        return [*self._reader.read(table), *self._reader.read(mine, seat)]

    def everything(self) -> list[Shown]:
        """Each seat's things as it sees them itself, and what nobody sees."""
        shown: list[Shown] = []
        for seat in range(self._players):
            owners = (NONE, seat) if seat == 0 else (seat,)
            shown += [item for item in self.seen_by(seat) if not isinstance(item, Piece) and item.seat in owners]
        read = self._reader.piles if self._rules.view else self._reader.read
        for part in self.secret_parts:
            record = getattr(self._state, part)
            if fields_of(type(record)):
                secrets = list(read(record))
                turned_up = {(item.name, item.seat) for item in secrets if isinstance(item, Cards)}
                shown = [
                    item for item in shown if not isinstance(item, Cards) or (item.name, item.seat) not in turned_up
                ]
                shown += secrets
        return [*shown, *self._rules.pieces(self._state, self._components)]
