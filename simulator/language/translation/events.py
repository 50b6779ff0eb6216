"""Triggers, and the text on cards.

When something happens, the "when" lines of the rules run first, in the order in which they are written. Then come those
on cards, player by player from whoever is acting, in the order of the sheet. Then the action's own lines, then the
card's own text, and last the "after" lines. A card that is played, taken, discarded or drawn has moved by then.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import ACTIVE, ACTOR, AMOUNT, CARD, RESULT, TARGET, THIS, TRYING
from simulator.language.reading.lines import Sentence, shortened
from simulator.language.reading.names import Action, Column, Input, Pile, Whose
from simulator.language.translation import cards, choices, conditions, flow, numbers, players, steps
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import (
    Node,
    Said,
    Scope,
    contains,
    kind_of,
    part,
)
from simulator.language.translation.selections import PileRef
from simulator.language.translation.tables import Tables

_VERBS = {"played": "play", "taken": "take", "discarded": "discard", "drawn": "draw", "is_out": "is out"}
TOO_DEEP = "triggers kept setting each other off, and the game was stopped"


@dataclass
class Listeners:
    """Those of one event, before or after it."""

    in_rules: list[Sentence] = field(default_factory=list)
    on_cards: dict[Pile, dict[int, list[Sentence]]] = field(default_factory=dict)  # by pile and kind
    entry: Label = field(default_factory=Label)


@dataclass(frozen=True)
class Inputs:
    card: Operand | None = None
    target: Operand | None = None
    amount: Register | None = None
    pile: PileRef | None = None


def _event_of(trigger: Node) -> tuple[Any, str]:
    if kind_of(trigger) == "on_event":
        event = trigger.children[2]
        return _VERBS.get(kind_of(event)) or event.children[0].thing, kind_of(trigger.children[0])
    moment = trigger.children[0]
    if kind_of(moment) == "game_end":
        return "game end", "when"
    return f"{'round' if kind_of(moment) == 'each_round' else 'turn'} {kind_of(moment.children[0])}", "when"


def listeners(tables: Tables) -> dict[tuple[Any, str], Listeners]:
    def gather() -> dict[tuple[Any, str], Listeners]:
        found: dict[tuple[Any, str], Listeners] = {}
        for trigger in tables.script.triggers:
            if trigger.tree is not None and trigger.body:
                found.setdefault(_event_of(trigger.tree), Listeners()).in_rules.append(trigger)
        for column, pile in tables.script.lasting:
            for kind, block in column.sentences.items():
                for trigger in (each for each in block if each.tree is not None and each.body):
                    on_cards = found.setdefault(_event_of(trigger.tree), Listeners()).on_cards
                    on_cards.setdefault(pile, {}).setdefault(kind, []).append(trigger)
        return found

    return tables.once("listeners", gather)  # type: ignore[no-any-return]


def is_heard(scope: Scope, event: Any) -> bool:
    heard = listeners(scope.tables)
    return (event, "when") in heard or (event, "after") in heard or event in scope.tables.script.own_texts


def cards_can_drop_out(tables: Tables) -> bool:
    triggered = (inner for trigger in tables.script.triggers for inner in trigger.walk())
    sentences = (*triggered, *(sentence for _, _, sentence in tables.script.of_cards()))
    return any(contains(sentence.tree, "drop_out") for sentence in sentences)


def _pass_on(scope: Scope, actor: Operand | None, inputs: Inputs) -> None:
    none = scope.tables.none
    for cell, value in ((ACTOR, actor), (CARD, inputs.card), (TARGET, inputs.target), (AMOUNT, inputs.amount)):
        if value is not None or cell == ACTOR:
            scope.emit(Op.COPY, cell, none if value is None else value)


def _unless_trying(scope: Scope, skip: Label) -> None:
    """Under "everyone at once", triggers and cards' texts wait until all have chosen."""
    if scope.exits.trial:
        scope.emit(Op.IF_UNEQUAL, TRYING, scope.tables.zero, skip)


def fire(scope: Scope, event: Any, timing: str, inputs: Inputs = Inputs(), cancelled: Label | None = None) -> None:
    heard = listeners(scope.tables).get((event, timing))
    if not heard:
        return
    with scope.until() as skip:
        _unless_trying(scope, skip)
        _pass_on(scope, scope.actor, inputs)
        scope.emit(Op.CALL, heard.entry, None, scope.tables.snag(scope.sentence, TOO_DEEP))
        flow.after_call(scope)
        if inputs.amount is not None:
            scope.emit(Op.COPY, inputs.amount, AMOUNT)
        if cancelled and scope.tables.uses("cancel"):
            scope.emit(Op.IF_UNEQUAL, RESULT, scope.tables.zero, cancelled)


def at_moment(scope: Scope, moment: str) -> None:
    fire(scope, moment, "when")


def own_text(scope: Scope, event: Any, inputs: Inputs) -> None:
    tables = scope.tables
    column = tables.script.own_texts.get(event)
    if column is None or inputs.card is None:
        return
    with scope.until() as skip:
        _unless_trying(scope, skip)
        _pass_on(scope, scope.actor, inputs)
        table = tables.table(("texts", column), lambda: dict(_text_labels(tables, column)))
        scope.emit(Op.CALL_TEXT, table, inputs.card, None, tables.snag(scope.sentence, TOO_DEEP))
        flow.after_call(scope)


def _text_labels(tables: Tables, column: Column) -> dict[int, Label]:
    return tables.once(("texts", column), lambda: {kind: Label() for kind in column.sentences})  # type: ignore[no-any-return]


def after_moving(scope: Scope, event: str, card: Operand) -> None:
    with scope.until() as cancelled:
        fire(scope, event, "when", Inputs(card), cancelled)
        own_text(scope, event, Inputs(card))
        fire(scope, event, "after", Inputs(card))


# The routines that are called.


def taken_in(scope: Scope, event: Any) -> Inputs:
    kinds = (
        event.inputs
        if isinstance(event, Action)
        else [Input.CARD]
        if event in ("play", "take", "discard", "draw")
        else []
    )
    return Inputs(
        scope.copy_card(CARD) if Input.CARD in kinds else None,
        scope.copy(TARGET) if Input.PLAYER in kinds else None,
        scope.copy(AMOUNT) if Input.NUMBER in kinds else None,
    )


def routine_at(tables: Tables, entry: Label, **fields: Any) -> Scope:
    scope = Scope.of_new_routine(tables, **fields)
    scope.routine.items.insert(0, entry)
    return scope


def finish_routine(scope: Scope) -> None:
    scope.place(scope.routine.exit)
    scope.emit(Op.RETURN)


def write_texts(tables: Tables) -> None:
    for event, column in tables.script.own_texts.items():
        for kind, entry in _text_labels(tables, column).items():
            scope = routine_at(tables, entry, is_card_text=True)
            you = scope.copy(ACTOR)
            inputs = taken_in(scope, event)
            said = Said(they=inputs.target, it=inputs.card, its_source="this card")
            said.number = said.given = inputs.amount
            scope = scope.but(you=you, actor=you, this=inputs.card, target=inputs.target, said=said)
            steps.block(scope, column.sentences[kind])
            finish_routine(scope)


def write_triggers(tables: Tables) -> None:
    for (event, _), heard in listeners(tables).items():
        scope = routine_at(tables, heard.entry)
        actor = scope.copy(ACTOR)
        inputs = taken_in(scope, event)
        scope = scope.but(cancelled=scope.copy(tables.zero))
        for trigger in heard.in_rules:
            has_actor = not str(event).startswith(("round", "game"))
            _trigger(scope.as_player(actor) if has_actor else scope, trigger, actor, inputs)
            _stop_if_cancelled(scope)
        for pile, by_kind in heard.on_cards.items():
            _call_cards(scope, pile, dict(_card_triggers(tables, event, by_kind)), actor, inputs, event)
        _finish_trigger(scope, inputs)


def _finish_trigger(scope: Scope, inputs: Inputs) -> None:
    scope.place(scope.routine.exit)
    scope.emit(Op.COPY, RESULT, scope.cancelled)
    if inputs.amount is not None:
        scope.emit(Op.COPY, AMOUNT, inputs.amount)
    scope.emit(Op.RETURN)


def _stop_if_cancelled(scope: Scope) -> None:
    if scope.tables.uses("cancel"):
        scope.emit(Op.IF_UNEQUAL, scope.cancelled, scope.tables.zero, scope.routine.exit)


def each_source(scope: Scope, pile: Pile, kinds: frozenset[int], start: Operand) -> Iterator[Register]:
    """Write a loop over the cards of some kinds that are in a pile of this name, for as long as they stay there."""
    tables = scope.tables
    seats = tables.everybody if pile.whose is Whose.TABLE else players.still_in(scope)
    first = tables.pile(pile).first
    with scope.each_seat(tables.one if pile.whose is Whose.TABLE else seats, start) as (seat, _):
        left = scope.get(Op.KEEP, scope.get(Op.PILE, first, seat), tables.fixed_set(kinds))
        with scope.loop() as done:
            yield scope.get(Op.POP, left, done)
            scope.emit(Op.SHARED, left, left, scope.get(Op.PILE, first, seat))


def _call_cards(
    scope: Scope, pile: Pile, entries: dict[int, Label], actor: Operand, inputs: Inputs, event: Any
) -> None:
    tables = scope.tables
    table = tables.table(tuple(entries.values()), lambda: dict(entries))
    for source in each_source(scope, pile, frozenset(entries), scope.get(Op.MOST, actor, tables.zero)):
        with scope.until() as onward:
            if inputs.card is not None and not isinstance(event, Action):  # it was not there when this happened
                scope.emit(Op.IF_EQUAL, source, inputs.card, onward)
            _pass_on(scope, actor, inputs)
            scope.emit(Op.COPY, THIS, source)
            scope.emit(Op.CALL_TEXT, table, source, None, tables.snag(None, TOO_DEEP))
            flow.after_call(scope)
            scope.emit(Op.COPY, scope.cancelled, RESULT)
            if inputs.amount is not None:
                scope.emit(Op.COPY, inputs.amount, AMOUNT)
            _stop_if_cancelled(scope)


def holder_or(scope: Scope, card: Operand, otherwise: Operand) -> Register:
    """On a card, "you" is whoever holds it."""
    you = scope.get(Op.HOLDER, card)
    with scope.until() as is_held:
        scope.emit(Op.IF_UNEQUAL, you, scope.tables.none, is_held)
        scope.emit(Op.COPY, you, otherwise)
    return you


def _card_triggers(tables: Tables, event: Any, by_kind: dict[int, list[Sentence]]) -> Iterator[tuple[int, Label]]:
    for kind, triggers in by_kind.items():
        scope = Scope.of_new_routine(tables, is_card_text=True)
        actor = scope.copy(ACTOR)
        this = scope.copy_card(THIS)
        inputs = taken_in(scope, event)
        you = holder_or(scope, this, actor)
        scope = scope.saying(they=actor).but(you=you, actor=you, this=this, cancelled=scope.copy(tables.zero))
        for trigger in triggers:
            _trigger(scope, trigger, actor, inputs)
        _finish_trigger(scope, inputs)
        yield kind, scope.routine.entry


def _trigger(scope: Scope, trigger: Sentence, actor: Operand, inputs: Inputs) -> None:
    node = trigger.tree
    it = scope.this if inputs.card is None else inputs.card
    scope = scope.saying(
        it=it,
        its_source="the card that set this off" if inputs.card else "this card",
        number=inputs.amount,
        given=inputs.amount,
    )
    scope = scope.but(sentence=trigger, target=inputs.target, even_if_out=contains(node, "is_out"))
    with scope.tables.problems.gather(), scope.until() as passed_over:
        scope.routine.start_afresh()
        if kind_of(node) == "on_event":
            _require_event(scope, node, actor, inputs, passed_over)
        elif kind_of(node.children[0]) == "your_turn":
            scope.emit(Op.IF_UNEQUAL, scope.you, ACTIVE, passed_over)
        if proviso := part(node, "proviso"):
            conditions.require(scope, proviso.children[0], passed_over)
        steps.trace(scope)
        if scope.this is not None:
            remark = f"{{card}}, which {{seat}} has: {choices.as_template(shortened(trigger.text))}."
            scope.emit(Op.TELL, scope.you, scope.this, remark=remark)
        steps.block(scope, trigger.body or [])


def _require_event(scope: Scope, node: Node, actor: Operand, inputs: Inputs, fail: Label) -> None:
    who, event = node.children[1:3]
    if scope.this is None and contains(who, "other_players", "opponents"):
        raise scope.error('in the rules, "you" is whoever does it, so this is never another player. Write "a player".')
    if not (kind_of(who) == "you" and scope.this is None) and not players.is_just_a_player(who):
        inner = scope.but(even_if_out=False)
        if kind_of(event) == "is_out" and not players.is_one(who):
            scope.emit(Op.IF_EQUAL, actor, scope.you, fail)
        else:
            scope.jump_unless_among(actor, players.seats(inner, who), fail)
    described: Sequence[Node] = event.children[1:] if kind_of(event) == "acted" else event.children
    for child in described:
        if kind_of(child) in ("described", "placed"):
            assert inputs.card is not None
            scope.emit(Op.IF_NONE, cards.among(scope, child, cards.just(scope, inputs.card)), fail)
            tags = [tag.children[0].thing for tag in child.find_data("tag")]
            scope.said.by_tag = dict.fromkeys(tags, inputs.card)
        elif kind_of(child) != "any_amount":
            assert inputs.target is not None
            scope.jump_unless_among(inputs.target, players.seats(scope, child), fail)


def write_formulas(tables: Tables, column: Column, labels: dict[int, Label]) -> None:
    for kind, entry in labels.items():
        scope = routine_at(tables, entry)
        this = scope.copy_card(CARD)
        you = holder_or(scope, this, ACTOR)
        scope = scope.saying(it=this).but(you=you, actor=you, this=this, copies=scope.copy(AMOUNT))
        total = scope.copy(tables.zero)
        for sentence in column.sentences[kind]:
            with tables.problems.gather():
                if sentence.body is not None:
                    raise sentence.error(
                        'a score has no colon. Write a condition after it, as in "5 if your hand has a Queen".'
                    )
                if sentence.tree is not None:
                    inner = scope.but(sentence=sentence)
                    points = numbers.number(inner, sentence.tree)
                    scope.emit(Op.ADD, total, total, points)
                    with scope.until() as nothing:
                        if tables.tracing:
                            scope.emit(Op.IF_EQUAL, points, tables.zero, nothing)
                            steps.trace(inner)
        scope.emit(Op.COPY, RESULT, total)
        finish_routine(scope)
