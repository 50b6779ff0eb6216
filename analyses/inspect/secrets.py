"""For a game that is written as text: that two histories which look alike to a seat give it the same view and moves.

A game is played, and then a twin of it in which shuffles, secret dice and sealed picks come out a little differently.
What each seat could have noticed is written down from the happenings alone, and not from the interpreter's memory. For
as long as a seat's two records agree, so must all that it is told.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from analyses.inspect.faults import difference, snapshot
from analyses.service.narrator import heard_by
from simulator.engine.referee import reset
from simulator.kit import NONE, Rng, World, raw
from simulator.language.game import TextComponents
from simulator.language.machine import happenings
from simulator.language.machine.glancing import glance
from simulator.language.machine.instructions import SHOWN, Op
from simulator.language.machine.outcomes import foresee
from simulator.language.machine.piles import any_face, link_on_top
from simulator.language.machine.playing import setup
from simulator.language.machine.records import FACE, TRYING, Content, State
from simulator.language.machine.run import answer
from simulator.language.machine.views import look


@dataclass
class Moment:
    """One decision, as its seat met it."""

    seat: int
    noticed: int  # how many things the seat had noticed by then
    asked_at: int
    options: list[tuple[int, ...]]
    choice: int
    view: Any


@dataclass
class Secrets:
    compared: int = 0  # decisions at which the two games differed, and looked alike
    faults: list[str] = field(default_factory=list)
    told_by_rules: list[str] = field(default_factory=list)


class History:
    """With a `model`, it is that game's twin, and makes the same choices where it can."""

    def __init__(
        self, components: TextComponents, seed: int, decisions: int, model: "History | None" = None, twin: int = 0
    ) -> None:
        assert components.game.program
        self._steps = components.game.program.assembly.steps
        self._content: Content = components.content  # type: ignore[assignment]
        self._model = model
        self._chance = random.Random(seed * 1000 + twin)
        self.state = State()
        self.noticed: list[list[Any]] = [[] for _ in range(components.players)]
        self.moments: list[Moment] = []
        self.differs_from: int | None = None  # the first decision after it was changed
        self._is_alike = [True] * components.players
        world = World(watched=True)
        reset(world, components.players, seed)
        with heard_by(self._hear):
            setup(self.state, self._content, world)
            while self.state.hidden.machine.seat != NONE and len(self.moments) < decisions and self._still_alike():
                self._decide(world)

    def _still_alike(self) -> bool:
        if self._model is None:
            return True
        for seat, ours in enumerate(self.noticed):
            self._is_alike[seat] &= ours == self._model.noticed[seat][: len(ours)]
        return any(self._is_alike) and len(self.moments) < len(self._model.moments)

    def _decide(self, world: World) -> None:
        machine, table = self.state.hidden.machine, self.state.table
        seat = machine.seat
        is_sealed = bool(machine.cells[TRYING])
        if self._is_alike[seat]:
            look(self.state, self._content, seat)
            foresee(self.state, self._content, seat)
            glance(self.state, self._content, seat)
        options = [tuple(option) for option in raw(table.options)[: table.size].tolist()]
        choice = self._chance.randrange(len(options))
        if self._model:
            theirs = self._model.moments[len(self.moments)]
            if is_sealed and self._chance.random() < 0.15:
                self._note_change(after=1)
            elif options == theirs.options:
                choice = theirs.choice
            elif theirs.options[theirs.choice] in options:
                choice = options.index(theirs.options[theirs.choice])
        self.moments.append(Moment(seat, len(self.noticed[seat]), machine.at, options, choice, snapshot(raw(table))))
        site, kind, *numbers = options[choice]
        is_a_card = machine.offered[choice] != NONE
        for other, noticed in enumerate(self.noticed):
            if other == seat:
                noticed.append(("chose", choice, options[choice]))
            elif not is_sealed:
                noticed.append(("heard", seat, site, None if is_a_card else (kind, *numbers)))
        answer(self.state, self._content, world, seat, choice)

    def _note_change(self, after: int = 0) -> None:
        if self.differs_from is None:
            self.differs_from = len(self.moments) + after

    def _hear(self, happening: str, at: int, first: int, second: int) -> None:
        machine = self.state.hidden.machine
        if machine.cells[TRYING]:
            return
        if self._model and happening == happenings.SHUFFLED:
            self._swap_two(first)
        if self._model and happening == happenings.ROLLED and self._chance.random() < 0.4:
            machine.marks[first * self._content.marks_used + FACE] = any_face(
                self._content, first, Rng(key=self._chance.getrandbits(60))
            )
            self._note_change()
        for seat, noticed in enumerate(self.noticed):
            noticed.append((happening, at, *self._as_seen(seat, happening, at, first, second)))

    def _swap_two(self, number: int) -> None:
        """Any order of a pile that has just been shuffled is as likely as any other. Like cards are swapped too."""
        hidden = self.state.hidden
        cards = list(raw(hidden.row.cards)[: hidden.row.size].tolist())
        for _ in range(self._chance.choice([1, 1, 2, 4]) if len(cards) > 1 else 0):
            one, other = self._chance.sample(range(len(cards)), 2)
            cards[one], cards[other] = cards[other], cards[one]
            self._note_change()
        pile = hidden.machine.piles[number]
        pile.top = pile.bottom = NONE
        for card in cards:
            link_on_top(hidden.machine, number, card)

    def _sees(self, seat: int, pile: int) -> bool:
        return bool(self._content.piles[pile].seen_by >> seat & 1)

    def _face_of(self, card: int) -> tuple[int, ...]:
        used = self._content.marks_used
        return self._content.kind_of[card], *raw(self.state.hidden.machine.marks)[
            card * used : (card + 1) * used
        ].tolist()

    def _order_of(self, pile: int) -> Iterator[int]:
        machine = self.state.hidden.machine
        card = machine.piles[pile].bottom
        while card != NONE:
            yield self._content.kind_of[card]
            card = machine.above[card]

    def _as_seen(self, seat: int, happening: str, at: int, first: int, second: int) -> tuple[Any, ...]:
        machine = self.state.hidden.machine
        step = self._steps[at]
        match happening:
            case happenings.MOVED:
                target = machine.pile_of[first]
                is_shown = step.op in (Op.MOVE, Op.MOVE_ALL) and step.operands[-1] & SHOWN
                is_seen = is_shown or self._sees(seat, second) or self._sees(seat, target)
                return second, target, self._face_of(first) if is_seen else None
            case happenings.SHOWED:
                return machine.pile_of[first], second, self._face_of(first) if second >> seat & 1 else None
            case happenings.ROLLED | happenings.MARKED:
                return machine.pile_of[first], self._face_of(first) if self._sees(
                    seat, machine.pile_of[first]
                ) else None
            case happenings.CHANGED:
                return first, machine.cells[first] if self._content.cells[first].seen_by >> seat & 1 else None
            case happenings.SHUFFLED:
                return first, list(self._order_of(first)) if self._sees(seat, first) else None
            case happenings.PICKED:
                return tuple(raw(self.state.table.options)[first].tolist())
            case happenings.TOLD if "{card}" in step.remark:
                return first, self._content.kind_of[second]
            case happenings.SCORED:
                return ()
        return first, second


def compare_twins(components: TextComponents, seed: int, decisions: int, twins: int, found: Secrets) -> None:
    assert components.game.program
    model = History(components, seed, decisions)
    for number in range(1, twins + 1):
        twin = History(components, seed, decisions, model, number)
        is_told = [False] * components.players
        for count, (ours, theirs) in enumerate(zip(model.moments, twin.moments, strict=False)):
            seat = ours.seat
            if theirs.seat != seat or model.noticed[seat][: ours.noticed] != twin.noticed[seat][: theirs.noticed]:
                continue
            sentence = components.game.program.assembly.steps[ours.asked_at].sentence
            where = f'{sentence.place}, "{sentence.text}"' if sentence else "a choice"
            if not is_told[seat] and (ours.asked_at, ours.options) != (theirs.asked_at, theirs.options):
                is_told[seat] = True
                found.told_by_rules.append(
                    f"{where}: what is offered here can tell a player something about hidden cards."
                )
            elif not is_told[seat] and (name := difference(ours.view, theirs.view, "table")):
                found.faults.append(
                    f"at {where}, seat {seat + 1} is told {name} differently in two games that look alike to it"
                )
                return
            found.compared += twin.differs_from is not None and count >= twin.differs_from
