"""Lasting changes to a column of some cards, or to a setting for some players.

Whatever can be changed is read through a routine that adds up every modifier in force. Within a modifier, all numbers
are as printed, so that none can depend on another.
"""

from dataclasses import dataclass, field
from typing import Any

from simulator.language.machine.instructions import Lasts, Op
from simulator.language.machine.records import CARD, RESULT, TARGET, THIS
from simulator.language.reading.deck import number_in
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Column, Counter, Holds, Pile, Setting
from simulator.language.translation import cards, choices, conditions, events, numbers, picking, players, steps
from simulator.language.translation.code import Label, Operand
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part
from simulator.language.translation.selections import Deed
from simulator.language.translation.tables import MarkPlan, Tables

_BOOSTS = ("boost_cards", "boost_players", "boost_chosen")
_SINGLED_OUT = ("that_card", "this_card", "that_tag", "those_cards", "named_card", "they", "target", "its_column")


@dataclass
class Modifiers:
    """Those of one column or setting that steps can start."""

    entry: Label = field(default_factory=Label)
    is_on_cards: bool = False  # whether any card has one while it is in a pile
    marks: set[int] = field(default_factory=set)  # on single cards
    cells: set[int] = field(default_factory=set)  # on single players
    standing: dict[Sentence, tuple[Node, int]] = field(default_factory=dict)  # a description, and each seat's amount


def _all(tables: Tables) -> dict[Any, Modifiers]:
    def gather() -> dict[Any, Modifiers]:
        found = {node.children[-1].thing: Modifiers() for name in _BOOSTS for node in tables.nodes.get(name, ())}
        for node in tables.nodes.get("lasting_boost", ()):
            found[node.children[0].children[-1].thing].is_on_cards = True
        return found

    return tables.once("modifiers", gather)  # type: ignore[no-any-return]


def changes(scope: Scope, thing: object) -> bool:
    return not scope.is_printed and thing in _all(scope.tables)


def modified(scope: Scope, thing: Any, subject: Operand, printed: Operand) -> Operand:
    """`subject` is a card or, for a setting, a seat. What is never printed below 0 does not go below it."""
    if not changes(scope, thing):
        return printed
    total = scope.copy(printed)
    with scope.until() as unchanged:
        if not _all(scope.tables)[thing].is_on_cards:
            scope.emit(Op.IF_EQUAL, _any_started(scope.tables, thing), scope.tables.zero, unchanged)
        scope.emit(Op.COPY, TARGET if isinstance(thing, Setting) else CARD, subject)
        too_deep = scope.tables.snag(scope.sentence, "modifiers kept asking for each other")
        scope.emit(Op.CALL, _all(scope.tables)[thing].entry, None, too_deep)
        scope.emit(Op.ADD, total, total, RESULT)
        if _is_never_negative(thing):
            scope.emit(Op.MOST, total, total, scope.tables.zero)
    return total


def _is_never_negative(thing: Any) -> bool:
    if isinstance(thing, Setting):
        return min(thing.values) >= 0
    return getattr(thing, "holds", None) is Holds.NUMBERS and all(number_in(thing, kind) >= 0 for kind in thing.cells)


def _any_started(tables: Tables, thing: Any) -> int:
    """A cell that is 0 while no step's modifier is in force, so that nothing need be added up."""
    steps_ = [node for node in tables.nodes.get("boost_step", ()) if part(node, *_BOOSTS).children[-1].thing is thing]
    lasts = Lasts.TURN if all(part(node, "this_turn") for node in steps_) else Lasts.GAME
    return tables.cell((thing, "any started"), lasts=lasts)


def _amount(scope: Scope, change: Node) -> Operand:
    amount = numbers.number(scope, change.children[0])
    return amount if kind_of(change) == "more" else scope.get(Op.SUBTRACT, scope.tables.zero, amount)


def _check(scope: Scope, thing: Any) -> None:
    if isinstance(thing, Counter):
        raise scope.error(f'{thing.name} is a counter, so write "add 1 to its {thing.name}".')
    if isinstance(thing, Column) and thing.holds not in (Holds.NUMBERS, Holds.FORMULAS):
        raise scope.error(f"only a column of numbers can be changed like this, and {thing.name} is not one.")


def start(scope: Scope, boost: Node, lasting: Node) -> None:
    """With no "this turn", it lasts for the game, or until the card is no longer face up."""
    tables = scope.tables
    subject, change, name = boost.children
    thing = name.thing
    _check(scope, thing)
    lasts = Lasts.GAME if lasting is None else Lasts.TURN if kind_of(lasting) == "this_turn" else Lasts.ROUND
    modifiers = _all(tables)[thing]
    amount = scope.kept(_amount(scope, change))
    if kind_of(boost) == "boost_players":
        cells = tables.seat_cells((thing, lasts), lasts)
        modifiers.cells.add(cells)
        steps.by_players(scope, subject, lambda inner: _add_to_seat(inner, thing, cells, inner.actor, amount))
    elif kind_of(boost) == "boost_cards" and lasting is not None and not contains(subject, *_SINGLED_OUT):
        assert scope.sentence
        cells = tables.seat_cells((scope.sentence, "amount"), lasts)
        modifiers.standing[scope.sentence] = (subject, cells)
        scope.note("it goes for cards that come to fit later, too")
        _add_to_seat(scope, thing, cells, tables.zero if scope.you is None else scope.you, amount)
    else:
        mark = tables.mark((thing, lasts), MarkPlan(f"change to {thing.name}", lasts=lasts))
        modifiers.marks.add(mark)

        def each(inner: Scope, card: Operand, _: object) -> None:
            inner.emit(Op.COPY, _any_started(tables, thing), tables.one)
            inner.emit(Op.SET_MARK, mark, card, inner.get(Op.ADD, inner.get(Op.MARK, mark, card), amount))

        deed = Deed("choose", lambda: cards.actors_cards(scope), each=each)
        picking.pick(scope, subject if kind_of(boost) == "boost_chosen" else _all_of(subject), deed)


def _all_of(description: Node) -> Node:
    tree = type(description)
    return tree("selection", [tree("all_of", []), description])


def _add_to_seat(scope: Scope, thing: Any, cells: int, seat: Operand | None, amount: Operand) -> None:
    choices.begin(scope, "choose")
    scope.emit(Op.COPY, _any_started(scope.tables, thing), scope.tables.one)
    scope.emit(Op.PUT, cells, seat, scope.get(Op.ADD, scope.get(Op.GET, cells, seat), amount))
    assert scope.sentence
    scope.emit(Op.TELL, seat, scope.tables.zero, remark=f"For {{seat}}: {choices.as_template(scope.sentence.text)}.")


def _subject(scope: Scope, thing: Any) -> Operand:
    return scope.copy(TARGET) if isinstance(thing, Setting) else scope.copy_card(CARD)


def _require_covered(scope: Scope, description: Node, thing: Any, subject: Operand, fail: Label) -> None:
    if isinstance(thing, Setting):
        scope.jump_unless_among(subject, players.seats(scope, description), fail)
    else:
        scope.emit(Op.IF_NONE, cards.among(scope, description, cards.just(scope, subject)), fail)


def _on_cards(tables: Tables, thing: Any) -> dict[Pile, dict[int, list[Sentence]]]:
    found: dict[Pile, dict[int, list[Sentence]]] = {}
    for column, pile in tables.script.lasting:
        for kind, block in column.sentences.items():
            for sentence in block:
                if (
                    sentence.tree is not None
                    and sentence.body is None
                    and sentence.tree.children[0].children[-1].thing is thing
                ):
                    found.setdefault(pile, {}).setdefault(kind, []).append(sentence)
    return found


def _write_card(tables: Tables, thing: Any, sentences: list[Sentence]) -> Label:
    scope = Scope.of_new_routine(tables, is_printed=True)
    subject = _subject(scope, thing)
    this = scope.copy_card(THIS)
    you = events.holder_or(scope, this, subject if isinstance(thing, Setting) else scope.get(Op.HOLDER, subject))
    scope = scope.saying(it=this).but(you=you, actor=you, this=this)
    total = scope.copy(tables.zero)
    for sentence in sentences:
        boost, *condition = sentence.tree.children
        inner = scope.but(sentence=sentence)
        with tables.problems.gather(), scope.until() as not_in_force:
            _check(inner, thing)
            description = boost.children[0].children[-1] if kind_of(boost) == "boost_chosen" else boost.children[0]
            if kind_of(boost) == "boost_chosen" and kind_of(boost.children[0].children[0]) != "all_of":
                raise inner.error('nobody chooses here. Say which cards, as in "your units get +1 attack".')
            _require_covered(inner, description, thing, subject, not_in_force)
            if condition:
                conditions.require(inner, condition[0], not_in_force)
            if contains(description, "you") and not isinstance(thing, Setting):
                inner.note("only cards that are in your piles")
            elif not condition and not isinstance(thing, Setting) and not contains(description, "this_card"):
                inner.note('whoever is acting: add "on your turn" if it is only for its holder')
            steps.trace(inner)
            scope.emit(Op.ADD, total, total, _amount(inner, boost.children[1]))
    scope.emit(Op.COPY, RESULT, total)
    events.finish_routine(scope)
    return scope.routine.entry


def write_modifiers(tables: Tables) -> None:
    """Call this once all the steps that start modifiers have been written."""
    for thing, modifiers in _all(tables).items():
        scope = events.routine_at(tables, modifiers.entry, is_printed=True)
        subject = _subject(scope, thing)
        total = scope.copy(tables.zero)
        for mark in sorted(modifiers.marks):
            scope.emit(Op.ADD, total, total, scope.get(Op.MARK, mark, subject))
        for cells in sorted(modifiers.cells):
            scope.emit(Op.ADD, total, total, scope.get(Op.GET, cells, subject))
        for sentence, (description, cells) in modifiers.standing.items():
            with tables.problems.gather(), scope.each_seat(tables.everybody) as (seat, onward):
                amount = scope.get(Op.GET, cells, seat)
                scope.emit(Op.IF_EQUAL, amount, tables.zero, onward)
                _require_covered(scope.as_player(seat).but(sentence=sentence), description, thing, subject, onward)
                scope.emit(Op.ADD, total, total, amount)
        for pile, by_kind in _on_cards(tables, thing).items():
            entries = {kind: _write_card(tables, thing, sentences) for kind, sentences in by_kind.items()}
            table = tables.table((thing, pile), lambda entries=entries: dict(entries))  # type: ignore[misc]
            for source in events.each_source(scope, pile, frozenset(entries), tables.zero):
                scope.emit(Op.COPY, TARGET if isinstance(thing, Setting) else CARD, subject)
                scope.emit(Op.COPY, THIS, source)
                scope.emit(Op.CALL_TEXT, table, source, None, tables.snag(None, ""))
                scope.emit(Op.ADD, total, total, RESULT)
        scope.emit(Op.COPY, RESULT, total)
        events.finish_routine(scope)
