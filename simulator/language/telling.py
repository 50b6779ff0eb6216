"""Putting what the interpreter does into the game's own words, for a replay."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from simulator.interface.seeing import Told
from simulator.kit import NONE, Action
from simulator.language.game import TextComponents
from simulator.language.machine import happenings
from simulator.language.machine.instructions import MIXED, UNDER, Op
from simulator.language.machine.records import ALL_TURNS, FACE, TRYING, Content, Machine, State
from simulator.language.reading import names as declared
from simulator.language.reading.lines import shortened
from simulator.language.reading.names import Whose
from simulator.language.translation.code import Step
from simulator.language.translation.tables import PilePlan

_MOST_NAMED = 15
_HIDDEN_DICE = ("a hidden die", "hidden dice")
UNSEEN = ""  # in place of the name of a card that a listener cannot see


@dataclass
class _Group:
    """Cards to which the same thing has just happened, one after another."""

    key: Any = None
    names: list[str] = field(default_factory=list)
    dice: set[int] = field(default_factory=set)


def _seat(seat: int) -> str:
    return "nobody" if seat == NONE else f"Seat {seat + 1}"


def _listed(names: list[str], one: str, several: str) -> str:
    counts = Counter(names)
    if len(counts) > _MOST_NAMED:
        return f"{len(names)} {several}"
    unseen = counts.pop(UNSEEN, 0)
    parts = [name if times == 1 else f"{times} x {name}" for name, times in counts.items()]
    if unseen:
        parts.append(one if unseen == 1 else f"{unseen} {several}")
    return ", ".join(parts)


class Storyteller:
    """Follows one uncompiled game. A replay shows everything, secrets too."""

    def __init__(self, components: TextComponents, state: State) -> None:
        assert components.game.program
        self._program = components.game.program
        self._tables = self._program.tables
        self._content: Content = components.content  # type: ignore[assignment]
        self._state = state
        self._machine = state.hidden.machine
        self._piles: dict[int, PilePlan] = {}
        for plan in self._tables.piles.values():
            for seat in range(self._tables.seats if plan.pile.whose is Whose.PLAYER else 1):
                self._piles[plan.first + seat] = plan
        script = self._tables.script
        self._cards_of_texts = {sentence: script.deck.kinds[kind].name for kind, _, sentence in script.of_cards()}
        self._group = _Group()
        self._is_refilling = False
        self.points: list[Counter[str]] = [Counter() for _ in range(components.players)]

    def card(self, card: int, machine: Machine | None = None) -> str:
        """With whatever sets it apart from its other copies, now or in another position."""
        if card == NONE:
            return "no card"
        machine = machine or self._machine
        content, deck = self._content, self._tables.script.deck
        kind = deck.kinds[content.kind_of[card]]
        marks = [machine.marks[card * content.marks_used + mark] for mark in range(content.marks_used)]
        name = kind.name
        if kind.faces:
            name = name.removeprefix("plain ")
            name += f" showing {self._tables.word_text(deck.face, marks[FACE])}" if marks[FACE] else ""
        told = [(plan, value) for plan, value in zip(self._tables.marks, marks, strict=True) if value and plan.is_told]
        said = ", ".join(plan.name if plan.is_flag else f"{plan.name} {value}" for plan, value in told)
        return f"{name} ({said})" if said else name

    def pile(self, number: int) -> str:
        plan = self._piles[number]
        is_shared = plan.pile.whose is Whose.TABLE
        return plan.pile.name if is_shared else f"{_seat(number - plan.first)}'s {plan.pile.name}"

    def counter_value(self, counter: declared.Counter, value: int) -> str | int:
        if counter.is_flag:
            return "yes" if value else "no"
        if counter.column:
            return self._tables.word_text(counter.column, value)
        return _seat(value) if counter.holds_player else value

    def option(self, place: int, card_called: str | None = None) -> str:
        option = self._state.table.options[place]
        site = self._tables.sites[option.site]
        card = self._machine.offered[place]
        name = card_called or (
            self._tables.script.deck.kinds[option.kind].name
            if card == NONE and option.kind != NONE
            else self._on_offer(card)
        )
        if site.has_sources and card != NONE and not card_called:
            pile = self._machine.pile_of[card]
            name += f" (in {self.pile(pile)})" if self._piles[pile].pile.facing is declared.Facing.UP else ""
        word = self._tables.word_text(site.column, option.number) if site.column else ""
        return (site.shown or site.words).format(
            card=name, seat=_seat(option.number), number=option.number, second=option.second, word=word
        )

    def describe(self, action: Action) -> str:
        return self.chosen(action.target)

    def chosen(self, place: int) -> str:
        self._end_group()
        return self.option(place) + (", in secret" if self._machine.cells[TRYING] else "")

    def itemise(self, seat: int, score: int) -> list[tuple[str, int]]:
        items = [(label, points) for label, points in self.points[seat].items() if points]
        rest = score - sum(points for _, points in items)
        label = "From the start, or from team-mates" if self._tables.script.declared.team_size else "The rest"
        return [*items, (label, rest)] if rest and items else items

    def hear(self, happening: str, at: int, first: int, second: int) -> Told | None:
        if self._machine.cells[TRYING]:
            return None
        if happening in (happenings.REFILLING, happenings.REFILLED):
            self._is_refilling = happening == happenings.REFILLING
        if self._is_refilling:
            return None
        step = self._program.assembly.steps[at]
        if happening == happenings.MOVED:
            return self._moved(step, first, second)
        if happening == happenings.ROLLED:
            return self._rolled(step, first)
        if happening == happenings.SHOWED:
            seats = [_seat(seat) for seat in range(self._content.players) if second >> seat & 1]
            who = "Everyone" if len(seats) == self._content.players > 1 else " and ".join(seats) or "Nobody"
            where = self.pile(self._machine.pile_of[first])
            return self._grouped(
                (step, second, where), self._lying(first, second), f"{who} sees, in {_escaped(where)}: {{cards}}."
            )
        text = self._words(happening, step, first, second)
        if text:
            self._end_group()
        return Told(text.removeprefix("# "), text.startswith("# ")) if text else None

    # What a card is called as it is offered, as it moves, and where it lies. A `Witness` knows less.

    def _on_offer(self, card: int) -> str:
        return self.card(card)

    def _moving(self, step: Step, card: int, source: int) -> str:
        return self.card(card)

    def _lying(self, card: int, shown_to: int = 0) -> str:
        return self.card(card)

    def _end_group(self) -> None:
        self._group = _Group()

    def _grouped(self, key: Any, name: str, words: str, one: str = "a card", several: str = "cards") -> Told:
        grows = self._group.key == key
        if not grows:
            self._group = _Group(key)
        self._group.names.append(name)
        return Told(words.format(cards=_listed(self._group.names, one, several)), grows=grows)

    def _rolled(self, step: Step, die: int) -> Told:
        """If only some of a pile's dice are rolled, it ends with all of them."""
        if die in self._group.dice:  # it is rolled again by the same sentence
            self._end_group()
        told = self._grouped(step, self._lying(die), "Rolled: {cards}.", *_HIDDEN_DICE)
        self._group.dice.add(die)
        content, pile = self._content, self._machine.pile_of[die]
        dice = range(content.first_copy[content.rated], content.cards)
        lying = sorted(self._lying(each) for each in dice if self._machine.pile_of[each] == pile)
        if len(lying) == len(self._group.names):
            return told
        return told._replace(text=f"{told.text} Now in {self.pile(pile)}: {_listed(lying, *_HIDDEN_DICE)}.")

    def _moved(self, step: Step, card: int, source: int) -> Told | None:
        target = self._machine.pile_of[card]
        is_only_mixed = source == target and step.op == Op.MOVE_ALL and step.operands[-1] & MIXED
        if self._piles[target].like or is_only_mixed:
            return None
        owner = self._content.piles[target].owner
        words = f"From {_escaped(self.pile(source))} to {_escaped(self.pile(target))}: {{cards}}."
        if self._piles[target].pile.name == "out of the game":
            words = f"From {_escaped(self.pile(source))}, out of the game: {{cards}}."
        elif step.op in (Op.MOVE, Op.MOVE_ALL) and step.operands[-1] & UNDER:
            words = f"From {_escaped(self.pile(source))} to the bottom of {_escaped(self.pile(target))}: {{cards}}."
        elif step.remark == "draw" and owner != NONE:
            words = f"{_seat(owner)} draws {{cards}}."
        return self._grouped(words, self._moving(step, card, source), words)

    def _words(self, happening: str, step: Step, first: int, second: int) -> str:
        tables = self._tables
        match happening:
            case happenings.SHUFFLED:
                return _sentence(f"{self.pile(first)} is shuffled.")
            case happenings.REFILLED:
                rules = self._content.piles[first]
                how = "by shuffling" if rules.refill_is_shuffled else "from"
                return _sentence(f"{self.pile(first)} is refilled {how} {self.pile(rules.refill)}.")
            case happenings.CHANGED:
                return self._changed(step, first, second)
            case happenings.MARKED:
                mark = step.operands[0]
                is_told = tables.marks[mark].is_told or step.remark
                has_changed = self._machine.marks[first * self._content.marks_used + mark] != second
                return (
                    f"Now in {self.pile(self._machine.pile_of[first])}: {self.card(first)}."
                    if is_told and has_changed
                    else ""
                )
            case happenings.TURN:
                return (
                    f"{'' if tables.uses('in_turn') else '# '}Turn {self._machine.cells[ALL_TURNS]}: {_seat(first)}"
                    if tables.uses("take_turns", "roll")
                    else ""
                )
            case happenings.SCORED:
                return self._scored(step, first, second)
            case happenings.SNAGGED:
                return f"Snag: {tables.snags[first]}."
            case happenings.PICKED:
                return f"Chance {self.option(first)}."
            case happenings.TOLD:
                card = self.card(second) if "{card}" in step.remark else ""
                side = tables.word_text(tables.sides, second) if tables.sides and "{side}" in step.remark else ""
                return _sentence(step.remark.format(seat=_seat(first), card=card, number=second, side=side))
        return ""

    def _changed(self, step: Step, cell: int, old: int) -> str:
        plan = self._tables.cells[cell]
        counter = plan.counter
        new = self._machine.cells[cell]
        if counter is None or new == old:
            return ""
        whose = "" if plan.seat == NONE else f"{_seat(plan.seat)}'s "
        if counter.is_flag and whose:
            return f"{_seat(plan.seat)} is {'' if new else 'no longer '}{counter.name}."
        if counter.is_flag or counter.holds_player or counter.column:
            return _sentence(f"{whose}{counter.name}: {self.counter_value(counter, new)}.")
        why = ""
        if step.sentence in self._cards_of_texts:
            why = f", by {self._cards_of_texts[step.sentence]}"
        elif step.sentence and counter in self._tables.score_counters:
            why = f', by "{shortened(step.sentence.text)}"'
        return _sentence(f"{whose}{counter.name}: {new} ({new - old:+}){why}.")

    def _scored(self, step: Step, seat: int, points: int) -> str:
        card = self._machine.cells[step.operands[0]]
        deck = self._tables.script.deck
        label = (
            self._tables.point_lines[step.operands[1]] if card == NONE else deck.kinds[self._content.kind_of[card]].name
        )
        self.points[seat][label] += points
        return f"{label} scores {points} for {_seat(seat)}." if step.remark else ""


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
