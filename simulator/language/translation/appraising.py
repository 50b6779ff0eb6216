"""Figures that the rules work out for a learned bot, which would be slow to find them by itself.

A designer names the numbers that matter, such as "your deadwood" or "a card's price". So a position is appraised by
the first sort, and a card on offer by the second, by what moving it would do to the first, and by its gap from the top
of the pile that it would go to. A card whose text scores by the position is also appraised by its *yield*, which is
what it would score now. Each is translated as a list bot's line is, and so reads only what the seat can see.
"""

from dataclasses import dataclass, field
from typing import Any

from simulator.errors import InputError
from simulator.language.machine.cues import MAX_APPRAISALS
from simulator.language.machine.instructions import Op
from simulator.language.machine.records import ACTOR, AMOUNT, CARD, TARGET, THIS
from simulator.language.reading.names import Column, Definition, Facing, Holds
from simulator.language.translation import cards, columns, conditions, counting, events, numbers, races
from simulator.language.translation.code import Label, Operand, Register, Step
from simulator.language.translation.gains import gains_in
from simulator.language.translation.scope import Scope, contains, kind_of
from simulator.language.translation.selections import PileRef
from simulator.language.translation.tables import SitePlan, Tables

_MOST_OF_A_SORT = 3
_OUT_OF_REACH = (Op.CALL_TEXT, Op.KNOWN, Op.UNSEEN)  # a card's score may read anything, and memories may not be kept
_TOO_DEEP = "there was no room left to appraise a choice"


@dataclass
class _Figures:
    of_seat: list[Definition | races.LastRound | races.Finish]
    of_card: list[Definition | Column]  # a column holds the cards' texts, and stands for their yield
    of_top: list[Any]  # the columns that the rules read from the top card of a pile
    position: Label = field(default_factory=Label)
    option: Label = field(default_factory=Label)

    @property
    def option_names(self) -> list[str]:
        names = [each.name for each in self.of_card] + [f"gap in {each.name}" for each in self.of_top]
        return names + [f"change in {each.name}" for each in self.of_seat]


def _as_a_bot(scope: Scope) -> Scope:
    you = scope.copy(ACTOR)
    return scope.but(you=you, actor=you, viewer=you)


def _value(scope: Scope, thing: Any, card: Operand) -> Operand:
    if isinstance(thing, Definition) and thing.terminal == "NUMBER":
        return numbers.number(cards.defining(scope, thing), thing.sentence.tree)
    if isinstance(thing, races.LastRound | races.Finish):
        return races.value(scope, thing)
    if isinstance(thing, Column) and thing.holds is Holds.TEXT:
        return _yield(scope, thing, card)
    return columns.amount(scope, thing, card)


def _yield(scope: Scope, texts: Column, card: Operand) -> Operand:
    total = scope.copy(scope.tables.zero)
    name = scope.get(Op.NAME, card)
    for kind, sentences in texts.sentences.items():
        for gain in gains_in(scope.tables, sentences):
            inner = scope.saying(it=card, its_source="").but(this=card, sentence=gain.sentence)
            with inner.until() as passed_over:
                inner.emit(Op.IF_UNEQUAL, name, inner.constant(kind + 1), passed_over)
                for test in gain.tests:
                    conditions.require(inner, test, passed_over)
                _, amount = counting.parcel_of(inner, gain.parcel)
                inner.emit(Op.ADD if gain.is_good else Op.SUBTRACT, total, total, amount)
    return total


def _texts_that_yield(tables: Tables) -> list[Column]:
    """A card that always scores the same needs no appraisal."""
    return [
        column
        for column in tables.script.own_texts.values()
        if any(
            gain.tests or not gain.is_a_fixed_amount
            for sentences in column.sentences.values()
            for gain in gains_in(tables, sentences)
        )
    ]


def _can_be_seen(tables: Tables, thing: Any) -> bool:
    """It is first translated as a rule, which gives an order to any pile whose order it needs."""
    try:
        for is_bot in (False, True):
            scope = _as_a_bot(Scope.of_new_routine(tables))
            tables.routines.pop()
            _value(scope if is_bot else scope.but(viewer=None), thing, scope.card_register())
    except InputError:
        return False
    return not any(isinstance(item, Step) and item.op in _OUT_OF_REACH for item in scope.routine.items)


def _figures(tables: Tables) -> _Figures:
    def seen(things: list[Any], most: int) -> list[Any]:
        return [thing for thing in dict.fromkeys(things) if _can_be_seen(tables, thing)][:most]

    def gather() -> _Figures:
        defined = tables.script.definitions[::-1]  # as the later ones are made from the earlier
        personal = [each for each in defined if each.terminal == "NUMBER" and each.is_personal]
        of_top = [
            child.thing
            for node in tables.nodes.get("column_of", ())
            if any(contains(card, "top") for card in node.find_data("end_card"))
            for child in node.children
            if kind_of(child) == "COLUMN"
        ]
        return _Figures(
            seen([*seen([*races.figures(tables)], 1), *personal], _MOST_OF_A_SORT),
            seen(
                [*_texts_that_yield(tables), *(each for each in defined if each.terminal == "COLUMN")], _MOST_OF_A_SORT
            ),
            seen(of_top, MAX_APPRAISALS - 2 * _MOST_OF_A_SORT),
        )

    return tables.once("appraisals", gather)  # type: ignore[no-any-return]


def definitions_shown(tables: Tables) -> list[Definition]:
    figures = _figures(tables)
    return [each for each in (*figures.of_seat, *figures.of_card) if isinstance(each, Definition)]


def _call(scope: Scope, routine: Label) -> None:
    scope.emit(Op.CALL, routine, None, scope.tables.snag(None, _TOO_DEEP))


def position(scope: Scope, chooser: Operand) -> None:
    """Call this just before a seat is asked."""
    figures = _figures(scope.tables)
    if figures.of_seat:
        with scope.until() as skip:
            scope.emit(Op.IF_EQUAL, scope.get(Op.GLANCED), scope.tables.zero, skip)
            scope.emit(Op.COPY, ACTOR, chooser)
            _call(scope, figures.position)


def last_options(scope: Scope, site: SitePlan, offered: Register, target: PileRef | None) -> None:
    """Call this just after some cards have been offered, or an option that is about one."""
    tables = scope.tables
    figures = _figures(tables)
    if scope.actor is None or not (figures.of_card or (target and figures.option_names)):
        return
    site.appraisals = figures.option_names
    with scope.until() as skip:
        scope.emit(Op.IF_EQUAL, scope.get(Op.GLANCED), tables.zero, skip)
        place = scope.get(Op.SUBTRACT, scope.get(Op.OPTIONS), scope.get(Op.COUNT, offered))
        pile = scope.copy(tables.none)
        if target:
            with scope.until() as nobodys:
                scope.emit(Op.IF_EQUAL, target.seat, tables.none, nobodys)
                scope.emit(Op.ADD, pile, scope.constant(target.plan.first), target.seat)
        top = tables.none
        if target and figures.of_top and target.plan.pile.facing is Facing.UP:
            top = scope.get(Op.END_CARD, target.plan.first, target.seat, 0)  # type: ignore[assignment]
        with scope.each_card(offered) as (card, _):
            scope.emit(Op.ADD, place, place, tables.one)
            for cell, value in ((ACTOR, scope.actor), (CARD, card), (TARGET, pile), (AMOUNT, place), (THIS, top)):
                scope.emit(Op.COPY, cell, value)
            _call(scope, figures.option)


def last_option_as_a_lot(scope: Scope, lot: Register, source: PileRef, target: PileRef, site: SitePlan) -> None:
    """Call this just after the offer of an option that moves some cards together, from a pile that is in view."""
    tables = scope.tables
    figures = _figures(tables)
    if scope.actor is None or not figures.of_seat:
        return
    site.appraisals = figures.option_names
    with scope.until() as skip:
        scope.emit(Op.IF_EQUAL, scope.get(Op.GLANCED), tables.zero, skip)
        for ref in (source, target):
            scope.emit(Op.IF_EQUAL, ref.seat, tables.none, skip)
        old, new = (scope.get(Op.ADD, scope.constant(ref.plan.first), ref.seat) for ref in (source, target))
        moved = scope.get(Op.SHARED, lot, lot)  # a set of its own, as the pile's is about to change
        scope.emit(Op.SUPPOSE_ALL, moved, old, new)
        scope.emit(Op.COPY, ACTOR, scope.actor)
        scope.emit(Op.COPY, AMOUNT, scope.get(Op.OPTIONS))
        for cell in (CARD, TARGET, THIS):
            scope.emit(Op.COPY, cell, tables.none)
        _call(scope, figures.option)
        scope.emit(Op.SUPPOSE_ALL, moved, new, old)


def write_routines(tables: Tables) -> Label | None:
    """Returns the one that appraises the position, if there is one."""
    figures = _figures(tables)
    tables.appraisals = [each.name for each in figures.of_seat]
    if figures.of_seat:
        scope = _as_a_bot(events.routine_at(tables, figures.position))
        for which, definition in enumerate(figures.of_seat):
            scope.emit(Op.APPRAISE, tables.zero, which, _value(scope, definition, tables.none))
        events.finish_routine(scope)
    if any(site.appraisals for site in tables.sites):
        _write_option(_as_a_bot(events.routine_at(tables, figures.option)), figures)
    return figures.position if figures.of_seat else None


def _write_option(scope: Scope, figures: _Figures) -> None:
    card, top = scope.copy_card(CARD), scope.copy_card(THIS)
    pile, place = scope.copy(TARGET), scope.copy(AMOUNT)
    values = [_value(scope, definition, card) for definition in figures.of_card]
    values += [scope.get(Op.SUBTRACT, _value(scope, each, card), _value(scope, each, top)) for each in figures.of_top]
    if figures.of_seat:
        source = scope.get(Op.SUPPOSE, card, pile)
        values += [scope.copy(_value(scope, definition, card)) for definition in figures.of_seat]
        scope.get(Op.SUPPOSE, card, source)
    for which, value in enumerate(values):
        scope.emit(Op.APPRAISE, place, which, value)
    events.finish_routine(scope)
