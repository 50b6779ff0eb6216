"""What one seat notices of a game that is written as text. It follows from who can see each pile and counter."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from simulator.interface.seeing import Told
from simulator.kit import NONE
from simulator.kit.sets import has
from simulator.language.game import TextComponents
from simulator.language.machine import happenings
from simulator.language.machine.instructions import SHOWN, Op
from simulator.language.machine.records import TRYING, State
from simulator.language.telling import UNSEEN, Storyteller
from simulator.language.translation.code import Step
from simulator.language.translation.tables import STOP


@dataclass(frozen=True)
class _Choice:
    """A choice by a rival or by chance, whose line may yet be reworded by what comes of it."""

    who: str
    card: int
    with_card_named: str


class Witness(Storyteller):
    """Keeps the `lines` of one seat's story or, for the seat `None`, of the whole story."""

    def __init__(self, components: TextComponents, state: State, seat: int | None) -> None:
        super().__init__(components, state)
        self.seat = seat
        if seat is not None:
            self._cards_of_texts = {}  # a card may act from a hand that this seat cannot see
        self.lines: list[Told] = []
        self._choices: list[_Choice] = []  # that the last lines tell of, all by one chooser

    def saved(self) -> Any:
        """For `restore`, between two moves."""
        settled = len(self.lines) - len(self._choices)
        return settled, self.lines[settled:], list(self._choices), [Counter(points) for points in self.points]

    def restore(self, saved: Any) -> None:
        settled, last_lines, choices, by_seat = saved
        self.lines[settled:] = last_lines
        self._choices = list(choices)
        self.points = [Counter(points) for points in by_seat]
        self._is_refilling = False

    def sees(self, pile: int) -> bool:
        """Whoever could see cards before they were passed on still knows them in passing."""
        plan = self._piles[pile]
        if plan.like:
            pile += self._tables.pile(plan.like).first - plan.first
        return self.seat is None or has(self._content.piles[pile].seen_by, self.seat)

    def sees_cell(self, cell: int) -> bool:
        return self.seat is None or has(self._content.cells[cell].seen_by, self.seat)

    def _sees_card(self, card: int) -> bool:
        return self.sees(self._machine.pile_of[card])

    def _kind_name(self, card: int) -> str:
        return self._tables.script.deck.kinds[self._content.kind_of[card]].name.removeprefix("plain ")

    def _on_offer(self, card: int) -> str:
        """Whoever chooses from a hidden pile learns what its cards are, and not what is marked on them."""
        return self.card(card) if card == NONE or self._sees_card(card) else self._kind_name(card)

    # Moves.

    def note_move(self, mover: int, place: int) -> None:
        """Call this just before the move is made.

        A rival is never heard to decline, as being asked at all can give away what it holds.
        """
        who = f"Seat {mover + 1}"
        in_full = self.chosen(place)
        site = self._tables.sites[self._state.table.options[place].site]
        if self.seat in (None, mover):
            self.lines.append(Told(f"{who} {in_full}."))
            self._choices = []
        elif not self._machine.cells[TRYING] and site.verb != STOP:
            self._note_anothers_choice(who, place)

    def _note_anothers_choice(self, who: str, place: int) -> None:
        card = self._machine.offered[place]
        is_seen = card == NONE or self._sees_card(card)
        self.lines.append(Told(f"{who} {self.option(place, None if is_seen else 'a card')}."))
        if self._choices and self._choices[-1].who != who:
            self._choices = []
        self._choices.append(_Choice(who, card, f"{who} {self.option(place)}."))

    def _reword_choices(self, happening: str, step: Step, first: int, second: int) -> None:
        """A card that is chosen and then seen is named, and a choice that goes straight into a secret is one too."""
        if not self._choices:
            return
        sets_a_secret = happening == happenings.CHANGED and not self.sees_cell(first)
        marks_a_secret = happening == happenings.MARKED and not self._sees_card(first)
        is_seen_to_move = happening == happenings.MOVED and self._moving(step, first, second) != UNSEEN
        for line, choice in enumerate(self._choices, start=len(self.lines) - len(self._choices)):
            if choice.card == NONE and (sets_a_secret or marks_a_secret):
                self.lines[line] = Told(f"{choice.who} makes a secret choice.")
            elif is_seen_to_move and first == choice.card:
                self.lines[line] = Told(choice.with_card_named)

    # What comes of them.

    def note(self, happening: str, at: int, first: int, second: int) -> None:
        if self._machine.cells[TRYING]:
            return
        self._reword_choices(happening, self._program.assembly.steps[at], first, second)
        if happening == happenings.PICKED and self.seat is not None:
            self._end_group()
            self._note_anothers_choice("Chance", first)
        elif told := self.hear(happening, at, first, second):
            self.lines[len(self.lines) - told.grows :] = [Told(told.text, told.heading)]
            self._choices = []

    def _moving(self, step: Step, card: int, source: int) -> str:
        if self.sees(source) or self._sees_card(card):
            return self.card(card)
        is_shown = step.op in (Op.MOVE, Op.MOVE_ALL) and step.operands[-1] & SHOWN
        return self._kind_name(card) if is_shown else UNSEEN

    def _lying(self, card: int, shown_to: int = 0) -> str:
        is_shown = self.seat is not None and has(shown_to, self.seat)
        return self.card(card) if is_shown or self._sees_card(card) else UNSEEN

    def _words(self, happening: str, step: Step, first: int, second: int) -> str:
        words = super()._words(happening, step, first, second)
        return words if self.seat is None or self._notices(happening, step, first, second) else ""

    def _notices(self, happening: str, step: Step, first: int, second: int) -> bool:
        match happening:
            case happenings.CHANGED:
                return self.sees_cell(first)
            case happenings.MARKED:
                return self._sees_card(first)
            case happenings.SCORED:
                card = self._machine.cells[step.operands[0]]
                is_secret = any(counter.is_secret for counter in self._tables.score_counters) and first != self.seat
                return not is_secret and (card == NONE or self._sees_card(card))
            case happenings.TOLD if "{card}" in step.remark:
                return second == NONE or self._sees_card(second)
            case happenings.TOLD if "{side}" in step.remark:  # which may come from a hidden card
                return first == self.seat
        return True
