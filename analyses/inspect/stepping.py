"""A game that a person steps through, in one seat against bots or looking on at them all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from analyses.inspect.onlookers import onlookers_of
from analyses.inspect.paused_game import PausedGame
from analyses.inspect.playtest_entries import Entry, add_to_log
from analyses.inspect.stepped_data import (
    AdviceData,
    FinishData,
    LineData,
    MoveData,
    OptionData,
    ResultData,
    ViewData,
    view_data,
)
from analyses.service.narrator import fault_in_words
from analyses.service.scenarios import Scenario
from simulator.compiler.programs import OnCompile, quietly
from simulator.errors import InputError, Option, RunError
from simulator.kit import NONE, Action


@dataclass(frozen=True)
class _Stop:
    """A position at which the game waited."""

    to_move: int | None
    moves: int  # how many there were to choose from
    game: list[bytes]
    onlookers: Any


def _is_within(number: object, last: int) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool) and 1 <= int(number) <= last


def check_seat(seat: int | None, players: int) -> None:
    if seat is not None and not _is_within(seat, players):
        seats = f"the seats are 1 to {players}" if players > 1 else "there is only seat 1"
        raise InputError.at(Option("seat", seat), f"{seats}.")


def _key(action: Action) -> tuple[int, int, int]:
    return action.kind, action.card, action.target


class SteppedGame:
    """One game, played a move at a time. `evenhand.start` makes one. Seats and moves count from 1.

    It waits whenever your `seat` has a choice, and the bots make all other moves. With no seat it waits at every move.
    """

    def __init__(
        self,
        scenario: Scenario,
        players: int,
        number: int = 1,
        seat: int | None = 1,
        on_compile: OnCompile = quietly,
    ) -> None:
        check_seat(seat, players)
        self._scenario = scenario
        self._game = PausedGame(scenario, players, number, on_compile)
        self._onlookers = onlookers_of(self._game)
        self._seat = seat
        self._stops: list[_Stop] = []
        self._undone = 0
        with self._faults_in_words():
            self._game.deal(self._onlookers.hear)
            self._play_on()

    def __repr__(self) -> str:
        stage = "over" if self.over else f"seat {self.to_move} to move"
        return f"<{self.title}, {self.players} players, seed {self.seed}: {stage}>"

    # What is being played.

    @property
    def title(self) -> str:
        return self._scenario.loaded.source.title

    @property
    def players(self) -> int:
        return self._game.lineup.players

    @property
    def seed(self) -> int:
        return self._scenario.seed

    @property
    def seat(self) -> int | None:
        """Yours, if you have one."""
        return self._seat

    @property
    def strategies(self) -> list[str]:
        """Each seat's bot. The one in your seat gives the advice."""
        return [self._scenario.strategies[bot].name for bot in self._game.seated]

    @property
    def cards(self) -> dict[str, str]:
        """What each of the game's cards does, by name."""
        return {card.name: card.text or card.printed for card in self._game.lineup.components.cards}

    # Where it stands.

    @property
    def to_move(self) -> int | None:
        """The seat that must choose, or `None` once the game is over."""
        return None if self.over else self._game.seat + 1

    @property
    def over(self) -> bool:
        return self._game.seat == NONE

    def moves(self) -> list[MoveData]:
        """The legal moves of the seat to move."""
        names = self._game.lineup.names
        with self._faults_in_words():
            return [
                MoveData(
                    number=number,
                    text=self._onlookers.describe(action),
                    card=names[action.card] if 0 <= action.card < len(names) else None,
                )
                for number, action in enumerate(self._game.legal(), start=1)
            ]

    def view(self, seat: int | None = None, *, everything: bool = False) -> ViewData:
        """What a seat sees and remembers: yours, unless you name another. With no seat at all, it is `everything`."""
        onlooker = self._onlooker(seat, everything)
        with self._faults_in_words():
            return view_data(onlooker, self._onlookers.shown(onlooker), self._game.lineup.components.board)

    def history(self, seat: int | None = None, *, everything: bool = False) -> list[LineData]:
        """All that has happened, as a seat saw it. The arguments are those of `view`."""
        lines = self._onlookers.lines[self._onlooker(seat, everything)]
        return [LineData(text=line.text, heading=line.heading) for line in lines]

    def _onlooker(self, seat: int | None, everything: bool) -> int | None:
        check_seat(seat, self.players)
        seat = seat or self._seat
        return None if everything or seat is None else seat - 1

    def advice(self) -> AdviceData:
        """What the bot of the seat to move would do, and why. It knows only what that seat knows."""
        self._check_not_over()
        with self._faults_in_words():
            choice = self._game.bots_choice(explain=True)
        moves = {_key(action): move for action, move in zip(self._game.legal(), self.moves(), strict=True)}
        considered = [moves[_key(action)] for action in self._game.bots_options()]
        options: dict[int, OptionData] = {}
        if any(choice.reasons.values()):
            for place, reasons in choice.reasons.items():
                move = considered[place]
                plain = {name: float(value) for name, value in reasons.items()}
                option = OptionData(number=move["number"], text=move["text"], weight=sum(plain.values()), reasons=plain)
                options.setdefault(move["number"], option)
        why = choice.why
        if len(considered) == 1:
            why = "It is the only move." if len(moves) == 1 else "Its habits leave it no other move."
        return AdviceData(
            strategy=self.strategies[self._game.seat],
            number=considered[choice.move]["number"],
            text=considered[choice.move]["text"],
            why=why,
            at_random=bool(choice.at_random),
            options=sorted(options.values(), key=lambda option: -option["weight"]),
        )

    def result(self) -> ResultData | None:
        """How the game ended, or `None` until it has."""
        if not self.over:
            return None
        result, rules = self._game.result, self._scenario.loaded.game
        with self._faults_in_words():
            seats = [
                FinishData(
                    seat=seat + 1,
                    score=result.scores[seat] if rules.scored else None,
                    rank=result.ranks[seat],
                    items=self._onlookers.itemise(seat) if rules.scored else [],
                )
                for seat in range(self.players)
            ]
        is_for_score = self._game.lineup.rivalry.for_score
        return ResultData(
            finished=not result.unfinished,
            winners=[finish["seat"] for finish in seats if finish["rank"] == 1 and not is_for_score],
            cause="" if result.unfinished else rules.causes.get(result.cause, ""),
            length=result.length,
            unit=rules.length_unit,
            seats=seats,
        )

    # Going on, and going back.

    def play(self, move: int | None = None) -> None:
        """Make the move with this number or, with none, the one that `advice` names. Then the bots play on."""
        self._check_not_over()
        legal = self._game.legal()
        if move is not None and not _is_within(move, len(legal)):
            raise InputError(f"There is no move {move!r}. The moves are 1 to {len(legal)}.")
        with self._undoable():
            self._onlookers.make(self._game.bots_action() if move is None else legal[move - 1])
            self._play_on()

    def undo(self) -> bool:
        """Go back to your last choice or, with no seat, by one step. Returns whether there was one to go back to."""
        for place in reversed(range(len(self._stops))):
            stop = self._stops[place]
            if self._waits(stop.to_move, stop.moves):
                self._restore(stop)
                del self._stops[place:]
                self._undone += self._seat is not None
                return True
        return False

    def sit(self, seat: int | None) -> None:
        """Take over a seat from here on, and play on to its next choice. With `None`, give yours back to its bot."""
        check_seat(seat, self.players)
        self._seat = seat
        if not self._waits_now():
            with self._undoable():
                self._play_on()

    def _waits(self, to_move: int | None, moves: int) -> bool:
        return self._seat is None or (to_move == self._seat and moves > 1)

    def _waits_now(self) -> bool:
        is_yours = self.to_move == self._seat
        return self.over or self._waits(self.to_move, len(self._game.legal()) if is_yours else 0)

    def _play_on(self) -> None:
        while not self._waits_now():
            is_forced = self.to_move == self._seat
            self._onlookers.make(self._game.legal()[0] if is_forced else self._game.bots_action())

    def _restore(self, stop: _Stop) -> None:
        self._game.restore(stop.game)
        self._onlookers.restore(stop.onlookers)

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        """A step that fails or is interrupted leaves the game where it was."""
        stop = _Stop(self.to_move, len(self._game.legal()), self._game.saved(), self._onlookers.saved())
        try:
            with self._faults_in_words():
                yield
        except BaseException:
            self._restore(stop)
            raise
        self._stops.append(stop)

    @contextmanager
    def _faults_in_words(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            fault = fault_in_words(self._scenario.loaded, error).rstrip(".")
            raise RunError(f"This game, with the seed {self.seed}, failed: {fault}.") from error

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("The game is over.")

    # Afterwards.

    def log(
        self, file: str | Path, *, names: Sequence[str] = (), minutes: float | None = None, notes: str = ""
    ) -> Path:
        """Add the game, once it is over, to a CSV log of playtests. `names` are the players', in seat order.

        Returns the file that holds it: another beside the log, if that is open in a spreadsheet.
        """
        result = self.result()
        if result is None:
            raise InputError("The game is not over, so it cannot be logged yet.")
        if isinstance(names, str) or len(names) not in (0, self.players):
            raise InputError.at(Option("names"), f"give a list of {self.players} names, in seat order.")
        scenario = self._scenario
        remarks = [*(f"variant {variant.name}" for variant in scenario.variants), *map(str, scenario.edits)]
        if self._game.number > 1:
            remarks.append(f"game {self._game.number} of its run")
        if self._undone:
            remarks.append(f"moves undone: {self._undone}")
        seated = ["person" if seat == self._seat else bot for seat, bot in enumerate(self.strategies, start=1)]
        entry = Entry(
            players=self.players,
            winners=result["winners"],
            finished=result["finished"],
            scores=[finish["score"] for finish in result["seats"] if finish["score"] is not None],
            length=result["length"],
            minutes=minutes,
            names=list(names),
            about={
                "game": self.title,
                "seed": str(self.seed),
                "bots": ", ".join(seated),
                "notes": "; ".join(filter(None, [notes, *remarks])),
            },
        )
        return add_to_log(Path(file).expanduser(), entry)
