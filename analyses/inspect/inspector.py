"""One game played uncompiled, with its decisions inspected."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from analyses.inspect.faults import Check, FaultError, difference, snapshot
from analyses.service.narrator import Line, Narrator, heard_by
from analyses.service.scenarios import Scenario
from simulator.compiler.programs import Compiled
from simulator.engine.referee import reset
from simulator.kit import NONE, Moves, Result, Rng, World, below, raw
from simulator.kit.records import view

_MOST_INSPECTED = 2_000  # decisions in one game, which may never end
_OPENING, _NOW_AND_THEN = 8, 30
_TEXT_OPENING, _TEXT_NOW_AND_THEN = 3, 17  # an interpreter is slow to imagine, uncompiled
_IMAGINED_MOVES = 100


class Inspector(Narrator):
    """Plays game `number`, from 1. `imagine` is the compiled rule, to set against the plain one."""

    def __init__(self, scenario: Scenario, players: int, number: int, imagine: Compiled | None = None) -> None:
        rules = replace(scenario.loaded.rules, to_move=self._to_move, legal=self._legal)
        super().__init__(scenario, players, number, rules=rules)
        self._game = self.loaded.game
        self._content = self.lineup.components.content
        self._compiled_imagine = imagine
        self._imagined: list[Any] = []
        self._inspected = 0
        self.over = False

    @property
    def told(self) -> list[str]:
        return [f"# {line.text}" if line.heading else line.text for line in self.lines if line.pieces is None]

    def inspect(self, closely: bool = True) -> None:
        """Raises a `FaultError` for the first thing that is wrong. `closely` tries invariants and `imagine` too."""
        self._inspected = _MOST_INSPECTED if closely else 0
        with self._blaming(Check.RAISES):
            self.play()
        self._hold_to_invariants(self.state, Check.INVARIANTS, "")
        self.over = True
        for seat in range(self.lineup.players):
            self._tell_score(seat)
        for imagined in self._imagined:  # last, so that a fault of the rules themselves is not put down to `imagine`
            with self._blaming(Check.IMAGINE, "playing on from an imagined state, as search bots do: "):
                self._play_on(imagined)

    @contextmanager
    def _blaming(self, check: Check, doing: str = "") -> Iterator[None]:
        try:
            yield
        except FaultError:
            raise
        except Exception as error:
            place = self.loaded.code.locate(error)
            raise FaultError(check, f"{doing}{f'{place}: ' if place else ''}{type(error).__name__}: {error}") from error

    def _to_move(self, state: Any) -> int:
        seat = self._game.to_move(state)
        if seat != NONE and seat not in range(self.lineup.players):
            raise FaultError(
                Check.RAISES, f"to_move gives {seat}, not NONE or a seat from 0 to {self.lineup.players - 1}"
            )
        return seat

    def _legal(self, table: Any, mine: Any, content: Any, seat: int, moves: Moves) -> None:
        before = snapshot(raw(self.state))
        self._game.legal(table, mine, content, seat, moves)
        if field := difference(before, raw(self.state), "game"):
            raise FaultError(Check.LEGAL, f"legal changes {field}. It may only look; change things in apply")
        if moves.size == 0:
            self._hold_to_invariants(self.state, Check.INVARIANTS, "")
            raise FaultError(
                Check.LEGAL, f"seat {seat + 1} is to move, and legal allows nothing. Allow a pass, or end the game"
            )

    def choose(
        self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng
    ) -> int:
        is_slow = self._rules.look and self.moves >= _TEXT_OPENING and self.moves % _TEXT_NOW_AND_THEN
        if self.moves < self._inspected and not is_slow:
            self._hold_to_invariants(self.state, Check.INVARIANTS, "")
            with heard_by(None):
                self._try_imagining(seat)
        with self._blaming(Check.WORDS, "describe fails: "):
            for move in range(moves.size):
                self.describe(moves.actions[move])
        return super().choose(table, mine, content, seat, moves, bots, bot, rng)

    def _hold_to_invariants(self, state: Any, check: Check, which: str) -> None:
        with self._blaming(check, "invariants fails: "):
            broken = list(self._game.invariants(state, self.lineup.components)) if self._game.invariants else []
        if broken:
            raise FaultError(check, which + "; ".join(broken[:3]))

    def _try_imagining(self, seat: int) -> None:
        real = self.state
        if self._rules.look:
            self._rules.look(real, self._content, seat)
        imagined = self._imagine(seat)
        if self._rules.look:
            self._rules.look(imagined, self._content, seat)
        for name, ours, theirs in (
            ("table", real.table, imagined.table),
            ("mine", real.seats[seat], imagined.seats[seat]),
        ):
            if field := difference(raw(ours), raw(theirs), name):
                raise FaultError(Check.IMAGINE, f"imagine does not keep {field} as it was given. Use copy_into")
        self._hold_to_invariants(imagined, Check.IMAGINE, "in an imagined state, ")
        with self._blaming(Check.IMAGINE):
            if self._game.to_move(imagined) != seat:
                raise FaultError(Check.IMAGINE, f"in an imagined state, it is not seat {seat + 1}'s turn")
        if self.moves.bit_count() < 2 and self.moves.bit_length() % 3 == self.number % 3:  # a few, from first to last
            self._imagined.append(imagined)

    def _imagine(self, seat: int) -> Any:
        """Plain `imagine` is slow, so after the opening it only runs now and then, or to find a fault's line."""
        if not self._compiled_imagine:
            return self._imagine_by(self._game.imagine, seat, Check.IMAGINE)
        try:
            imagined = self._imagine_by(self._call_compiled, seat, Check.AGREES)
        except FaultError:
            self._imagine_by(self._game.imagine, seat, Check.IMAGINE)
            raise
        if self.moves < _OPENING or self.moves % _NOW_AND_THEN == 0:
            plain = self._imagine_by(self._game.imagine, seat, Check.IMAGINE)
            if field := difference(raw(plain), raw(imagined), "game"):
                raise FaultError(Check.AGREES, f"imagine gives another {field} when it is compiled")
        return imagined

    def _call_compiled(self, table: Any, mine: Any, content: Any, seat: int, rng: Rng, imagined: Any) -> None:
        assert self._compiled_imagine
        self._compiled_imagine(*imagine_arguments(self.state, content, seat, rng, imagined))

    def _imagine_by(self, imagine: Callable[..., None], seat: int, blamed: Check) -> Any:
        real, imagined = self.state, self._game.state()
        rng = Rng(key=self.number << 32 | self.moves)
        before = snapshot(raw(real))
        with self._blaming(blamed, "imagine fails: "):
            imagine(real.table, real.seats[seat], self._content, seat, rng, imagined)
        if field := difference(before, raw(real), "game"):
            raise FaultError(
                Check.IMAGINE, f"imagine changes the real {field}. It may only write to the state it fills"
            )
        return imagined

    def _play_on(self, state: Any) -> None:
        """As a search bot does, which asks for the scores before the game is over."""
        game = self._game
        world = World(leg=self.world.leg)
        moves = Moves()
        rng = Rng(key=self.moves)
        reset(world, self.lineup.players, self.number)
        game.finish(view(game.state, snapshot(raw(state))), self._content, view(World, snapshot(raw(world))), Result())
        for _ in range(_IMAGINED_MOVES // 5 if self._rules.look else _IMAGINED_MOVES):
            if (seat := game.to_move(state)) == NONE:
                break
            moves.size = 0
            game.legal(state.table, state.seats[seat], self._content, seat, moves)
            if moves.size == 0:
                raise RuntimeError(f"seat {seat + 1} has no legal action. Does imagine fill in every hidden part?")
            game.apply(state, self._content, world, seat, moves.actions[below(rng, moves.size)])
        game.finish(state, self._content, world, Result())

    def hear(self, text: str, seat: int, card: int, number: int) -> None:
        with self._blaming(Check.WORDS, f'say("{text}") fails: '):
            for name, given in (("seat", seat), ("card", card)):
                if given == NONE and f"{{{name}}}" in text:
                    raise ValueError(f"it is given no {name}")
            super().hear(text, seat, card, number)

    def _tell_score(self, seat: int) -> None:
        score = self.result.scores[seat]
        with self._blaming(Check.WORDS, "itemise fails: "):
            items = self._game.itemise(self.state, self.lineup.components, seat)
            total = sum(points for _, points in items)
        if items and total != score and not self.result.unfinished:
            raise FaultError(Check.WORDS, f"itemise adds up to {total} for seat {seat + 1}, whose score is {score}")
        self.lines.append(Line(f"Seat {seat + 1} scores {score}, and ranks {self.result.ranks[seat]}."))


def imagine_arguments(real: Any, content: Any, seat: int, rng: Rng, imagined: Any) -> tuple[Any, ...]:
    """As the compiled `imagine` takes them."""
    table, mine, content, stream, state = (raw(r)[()] for r in (real.table, real.seats[seat], content, rng, imagined))
    return table, mine, content, int(seat), stream, state
