"""What each seat sees and hears of a paused game. The seat `None` sees and hears everything."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from analyses.inspect.paused_game import PausedGame
from analyses.inspect.python_position import PythonPosition
from analyses.inspect.record_view import changes, fields_of
from analyses.service.narrator import said_in_words
from simulator.interface.board import Piece
from simulator.interface.seeing import Said, Shown, Told
from simulator.kit import Action
from simulator.kit.events import SHOW_BOARD
from simulator.language.game import TextComponents
from simulator.language.showing import Position
from simulator.language.witness import Witness

Onlooker = int | None


class Onlookers(ABC):
    """Keeps each one's `lines`."""

    def __init__(self, game: PausedGame) -> None:
        self._game = game
        self._state = game.state
        self.lines: dict[Onlooker, list[Told]] = {seat: [] for seat in (None, *range(game.lineup.players))}

    @abstractmethod
    def hear(self, text: str, seat: int, card: int, number: int) -> None:
        """What the rules say."""

    @abstractmethod
    def make(self, action: Action) -> None:
        """Have the seat to move make a move, with everyone looking on."""

    @abstractmethod
    def describe(self, action: Action) -> str:
        """A legal move, as the seat to move knows it."""

    @abstractmethod
    def shown(self, seat: Onlooker) -> list[Shown]:
        """The position."""

    @abstractmethod
    def itemise(self, seat: int) -> list[tuple[str, int]]:
        """A final score."""

    def saved(self) -> Any:
        return {seat: len(lines) for seat, lines in self.lines.items()}

    def restore(self, saved: Any) -> None:
        for seat, length in saved.items():
            del self.lines[seat][length:]


def onlookers_of(game: PausedGame) -> Onlookers:
    components = game.lineup.components
    return _TextOnlookers(game, components) if isinstance(components, TextComponents) else _PythonOnlookers(game)


class _TextOnlookers(Onlookers):
    def __init__(self, game: PausedGame, components: TextComponents) -> None:
        super().__init__(game)
        self._components = components
        self._witnesses = {seat: Witness(components, game.state, seat) for seat in self.lines}
        self.lines = {seat: witness.lines for seat, witness in self._witnesses.items()}

    def hear(self, text: str, seat: int, card: int, number: int) -> None:
        for witness in self._witnesses.values():
            witness.note(text, seat, card, number)

    def make(self, action: Action) -> None:
        for witness in self._witnesses.values():
            witness.note_move(self._game.seat, action.target)
        self._game.make(action, self.hear)

    def describe(self, action: Action) -> str:
        return self._witnesses[self._game.seat].describe(action)

    def shown(self, seat: Onlooker) -> list[Shown]:
        return list(Position(self._components, self._state, self._witnesses[seat]).shown())

    def itemise(self, seat: int) -> list[tuple[str, int]]:
        return self._witnesses[None].itemise(seat, self._game.result.scores[seat])

    def saved(self) -> Any:
        return {seat: witness.saved() for seat, witness in self._witnesses.items()}

    def restore(self, saved: Any) -> None:
        for seat, witness in self._witnesses.items():
            witness.restore(saved[seat])


class _SecretError(Exception):
    """A game's `pieces` read more than the table."""


class _TableAlone:
    """Stands in for a state."""

    def __init__(self, table: Any) -> None:
        self.table = table

    def __getattr__(self, name: str) -> Any:
        raise _SecretError


class _PythonOnlookers(Onlookers):
    """A seat's view is made from `table` and its own record alone. Moves and lines are secret unless the game has no
    secrets, or says which they are."""

    def __init__(self, game: PausedGame) -> None:
        super().__init__(game)
        self._rules = game.scenario.loaded.game
        self._components = game.lineup.components
        self._names = game.lineup.names
        self._seats = range(game.lineup.players)
        self._position = PythonPosition(self._rules, game.lineup, game.state)
        self._secret_moves = self._rules.secret_moves
        self._secret_lines = self._rules.secret_lines
        if not self._position.secret_parts and not fields_of(type(game.state.seats[0])):
            self._secret_moves = self._secret_moves or {}
            self._secret_lines = self._secret_lines or {}

    def hear(self, text: str, seat: int, card: int, number: int) -> None:
        said = Said(text, seat, card, number)
        for onlooker, lines in self.lines.items():
            heard = text if onlooker is None else self._as_heard(said, onlooker)
            if heard and heard != SHOW_BOARD:
                lines.append(said_in_words(said._replace(text=heard), self._names))

    def _as_heard(self, said: Said, seat: int) -> str:
        secrets = self._secret_lines
        if secrets is None:
            return said.text if said.text.startswith("# ") and "{card}" not in said.text else ""
        if isinstance(secrets, Mapping):
            return said.text if said.seat == seat else secrets.get(said.text, said.text)
        return secrets(said, self._state.table, self._state.seats[seat], self._components, seat)

    def make(self, action: Action) -> None:
        mover = self._game.seat
        for onlooker, lines in self.lines.items():
            if words := self.describe(action) if onlooker in (None, mover) else self._as_seen(action):
                lines.append(Told(f"Seat {mover + 1} {words}."))
        with self._telling_changes(mover):
            self._game.make(action, self.hear)

    def _as_seen(self, action: Action) -> str:
        if self._secret_moves is None:
            return ""
        if action.kind not in self._secret_moves:
            return self.describe(action)
        card = self._names[action.card] if 0 <= action.card < len(self._names) else "no card"
        return self._secret_moves[action.kind].replace("{card}", card)

    @contextmanager
    def _telling_changes(self, mover: int) -> Iterator[None]:
        """For want of public moves or lines. A move that changes nothing in view may be one that nobody noticed."""
        if self._secret_moves is not None and self._secret_lines is not None:
            yield
            return
        before = {seat: (len(self.lines[seat]), self.shown(seat)) for seat in self._seats}
        yield
        for seat, (place, shown) in before.items():
            sentences = list(changes(shown, self.shown(seat)))
            if sentences and seat != mover and self._secret_moves is None:
                sentences.insert(0, f"Seat {mover + 1} moves.")
            if sentences:
                self.lines[seat].insert(place, Told(" ".join(sentences)))

    def describe(self, action: Action) -> str:
        return self._rules.describe(action, self._names)

    def shown(self, seat: Onlooker) -> list[Shown]:
        if seat is None:
            return self._position.everything()
        shown = list(self._position.seen_by(seat))
        if any(isinstance(item, Piece) for item in shown):
            return shown
        try:
            return [*shown, *self._rules.pieces(_TableAlone(self._state.table), self._components)]
        except _SecretError:
            return shown

    def itemise(self, seat: int) -> list[tuple[str, int]]:
        return self._rules.itemise(self._state, self._components, seat)
