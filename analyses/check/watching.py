"""One game played uncompiled, with its decisions inspected."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyses.check.faults import Check, FaultError, difference, snapshot
from analyses.study import Study, Table
from simulator.code import locate
from simulator.compiler import Compiled
from simulator.kit import NONE, Moves, Result, Rng, World, below, raw
from simulator.kit.events import SHOW_BOARD, listener
from simulator.kit.records import view
from simulator.referee import Plan, make_play, reset
from strategies.weighing import make_choose

_MOST_INSPECTED = 2_000  # decisions in one game, which may never end
_OPENING, _NOW_AND_THEN = 8, 30
_IMAGINED_MOVES = 100


class Watcher:
    """Plays game `number`, from 1, of a table. `imagine` is the compiled rule, to set against the plain one."""

    def __init__(self, study: Study, table: Table, number: int, imagine: Compiled | None = None) -> None:
        self._study, self._game, self._table, self._compiled_imagine = study, study.game, table, imagine
        self._plan, self._content = view(Plan, table.match.plan), table.components.content
        self._names = [*(card.name for card in table.components.cards), *table.components.terms]
        self._weigh_up = make_choose(study.features)
        self._state: Any = study.game.state()
        self._imagined: list[Any] = []
        self.number, self.world, self.result, self.moves = number, World(), Result(), 0
        self.over = False
        self.lines: list[str] = []

    def play(self, inspecting: bool = True) -> None:
        """Raises a `FaultError` for the first thing that is wrong. `inspecting` tries invariants and `imagine` too."""
        self._inspected = _MOST_INSPECTED * inspecting
        table, plan, state, at = self._table, self._plan, self._state, self.number - 1
        seated = table.match.seatings[at % len(table.match.seatings)].tolist()
        play = make_play(replace(self._game, to_move=self._to_move, legal=self._legal), self._choose)
        with self._blaming(Check.RAISES), _heard_by(self._hear):
            deal, leg = at // plan.games_per_deal, at % plan.legs
            play(state, self._content, self.world, plan, deal, leg, table.bots, seated, Moves(), self.result)
        self._hold_to_invariants(state, Check.INVARIANTS, "")
        self.over = True
        for seat in range(table.players):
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
            place = locate(error, Path(self._study.source.folder))
            raise FaultError(check, f"{doing}{f'{place}: ' if place else ''}{type(error).__name__}: {error}") from error

    def _to_move(self, state: Any) -> int:
        seat = self._game.to_move(state)
        if seat != NONE and seat not in range(self._table.players):
            raise FaultError(
                Check.RAISES, f"to_move gives {seat}, not NONE or a seat from 0 to {self._table.players - 1}"
            )
        return seat

    def _legal(self, table: Any, mine: Any, content: Any, seat: int, moves: Moves) -> None:
        before = snapshot(raw(self._state))
        self._game.legal(table, mine, content, seat, moves)
        if field := difference(before, raw(self._state), "game"):
            raise FaultError(Check.LEGAL, f"legal changes {field}. It may only look; change things in apply")
        if moves.size == 0:
            self._hold_to_invariants(self._state, Check.INVARIANTS, "")
            raise FaultError(
                Check.LEGAL, f"seat {seat + 1} is to move, and legal allows nothing. Allow a pass, or end the game"
            )

    def _choose(self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, *bot: Any) -> int:
        if self.moves < self._inspected:
            self._hold_to_invariants(self._state, Check.INVARIANTS, "")
            with _heard_by(None):
                self._try_imagining(seat)
        actions = [moves.actions[at] for at in range(moves.size)]
        with self._blaming(Check.WORDS, "describe fails: "):
            words = [self._game.describe(action, self._names) for action in actions]
        choice = self._weigh_up(table, mine, content, seat, moves, *bot)
        self.lines.append(f"Seat {seat + 1} {words[choice]}.")
        self.moves += 1
        return choice

    def _hold_to_invariants(self, state: Any, check: Check, which: str) -> None:
        with self._blaming(check, "invariants fails: "):
            broken = list(self._game.invariants(state, self._table.components)) if self._game.invariants else []
        if broken:
            raise FaultError(check, which + "; ".join(broken[:3]))

    def _try_imagining(self, seat: int) -> None:
        real, imagined = self._state, self._imagine(seat)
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
        self._compiled_imagine(*imagine_arguments(self._state, content, seat, rng, imagined))

    def _imagine_by(self, imagine: Callable[..., None], seat: int, blamed: Check) -> Any:
        real, imagined, rng = self._state, self._game.state(), Rng(key=self.number << 32 | self.moves)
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
        game, world, moves, rng = self._game, World(leg=self.world.leg), Moves(), Rng(key=self.moves)
        reset(world, self._table.players, self.number)
        game.finish(view(game.state, snapshot(raw(state))), self._content, view(World, snapshot(raw(world))), Result())
        for _ in range(_IMAGINED_MOVES):
            if (seat := game.to_move(state)) == NONE:
                break
            moves.size = 0
            game.legal(state.table, state.seats[seat], self._content, seat, moves)
            if moves.size == 0:
                raise RuntimeError(f"seat {seat + 1} has no legal action. Does imagine fill in every hidden part?")
            game.apply(state, self._content, world, seat, moves.actions[below(rng, moves.size)])
        game.finish(state, self._content, world, Result())

    def _hear(self, text: str, seat: int, card: int, number: int) -> None:
        with self._blaming(Check.WORDS, f'say("{text}") fails: '):
            if text == SHOW_BOARD:
                self._game.pieces(self._state, self._table.components)
            else:
                name = self._names[card] if self._names else ""
                self.lines.append(text.format(seat=f"Seat {seat + 1}", card=name, number=number))

    def _tell_score(self, seat: int) -> None:
        score = self.result.scores[seat]
        with self._blaming(Check.WORDS, "itemise fails: "):
            items = self._game.itemise(self._state, self._table.components, seat)
            total = sum(points for _, points in items)
        if items and total != score and not self.result.unfinished:
            raise FaultError(Check.WORDS, f"itemise adds up to {total} for seat {seat + 1}, whose score is {score}")
        self.lines.append(f"Seat {seat + 1} scores {score}, and ranks {self.result.ranks[seat]}.")


def imagine_arguments(real: Any, content: Any, seat: int, rng: Rng, imagined: Any) -> tuple[Any, ...]:
    """As the compiled `imagine` takes them."""
    table, mine, content, stream, state = (raw(r)[()] for r in (real.table, real.seats[seat], content, rng, imagined))
    return table, mine, content, int(seat), stream, state


@contextmanager
def _heard_by(hear: Any) -> Iterator[None]:
    token = listener.set(hear)
    try:
        yield
    finally:
        listener.reset(token)
