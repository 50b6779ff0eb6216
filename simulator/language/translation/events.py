"""Named actions, triggers, and the text on cards.

When something happens, the "when" lines of the rules run first, in the order in which they are written. Then come those
on cards, player by player from whoever is acting, in the order of the sheet. Then the action's own lines, then the
card's own text, and last the "after" lines. A card that is played, taken, discarded or drawn has moved by then.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import ACTIVE, ACTOR, AMOUNT, CARD, RESULT, TARGET, THIS, TRYING
from simulator.language.reading.lines import Sentence, shortened
from simulator.language.reading.names import Action, Column, Input, Pile, Whose
from simulator.language.translation import cards, choices, conditions, flow, numbers, picking, places, players, steps
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Branch, Node, Said, Scope, contains, kind_of, part, parts
from simulator.language.translation.selections import Deed, PileRef
from simulator.language.translation.tables import Tables

_VERBS = {"played": "play", "taken": "take", "discarded": "discard", "drawn": "draw", "is_out": "is out"}
_GUARDS = (
    "only_if",
    "pay",
    "in_order_to",
    "if_head",
    "if_step",
    "unless_step",
    "step_if",
    "unless_head",
    "step_unless",
)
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


def _own_text(scope: Scope, event: Any, inputs: Inputs) -> None:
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
        _own_text(scope, event, Inputs(card))
        fire(scope, event, "after", Inputs(card))


# Named actions, which are written out wherever they are used.


def call_action(scope: Scope, node: Node) -> None:
    """Where it names several piles, one of them is chosen too. Where it names several players, it is done to each."""
    action: Action = node.children[0].thing
    place = 1 + action.inputs.index(Input.PLAYER) if Input.PLAYER in action.inputs else 0
    if place and players.is_every(node.children[place]):
        everyone = players.seats(scope, node.children[place])
        choices.begin(scope, action.verb)
        to_them: Node = Tree(
            node.data, [*node.children[:place], Tree("they", []), *node.children[place + 1 :]], node.meta
        )
        with scope.each_seat(everyone) as (seat, _):
            call_action(scope.saying(they=seat).but(offer=None), to_them)
        return
    piles = part(node, "piles")
    if piles and len(piles.children) > 1:
        with scope.until() as none:
            branches: list[Branch] = [partial(_call_with, node=node, pile=pile) for pile in piles.children]
            choices.choose_among(scope, branches, None, none)
    else:
        _call_with(scope, node, piles and piles.children[0])


def _call_with(scope: Scope, node: Node, pile: Node) -> None:
    action: Action = node.children[0].thing
    given = dict(zip(action.inputs, node.children[1:], strict=False))
    ref = places.one_pile(scope, pile) if pile else None
    preferences = parts(node, "prefer", "avoid")
    offer = scope.open_offer
    if offer and not offer.verb:
        offer.verb = action.verb
        offer.pile = ref
    target = players.one_player(scope, given[Input.PLAYER], action.verb) if Input.PLAYER in given else None
    if Input.CARD not in given:
        if preferences:
            raise scope.error(f'"{action.name}" is not done to a card, so no card can be preferred.')
        _perform(scope, action, Inputs(None, target, _amount(scope, given), ref))
        return
    amount = _amount(scope, given)

    def each(inner: Scope, card: Operand, _: object) -> None:
        _perform(inner, action, Inputs(card, target, None if amount is None else inner.copy(amount), ref))

    def allows(inner: Scope, fail: Label) -> None:
        if action.tag:
            kinds = scope.tables.fixed_set(frozenset(action.tag.kinds))
            inner.emit(Op.IF_NONE, inner.get(Op.KEEP, inner.get(Op.ONLY, inner.said.it), kinds), fail)
        if is_guarded:
            body = _within(inner, action, Inputs(inner.said.it, target, amount, ref))
            choices.require_possible(body, lambda later: steps.block(later, action.body), fail)

    is_guarded = bool(action.body) and action.body[0].tree is not None and kind_of(action.body[0].tree) in _GUARDS
    deed = Deed(action.verb, each=each, preferences=preferences, gains=_gains(action), is_named=True)
    deed.allows = allows if is_guarded or action.tag else None
    deed.target = ref or _destination(scope, action)
    if action.inputs[0] is not Input.CARD:
        deed.words = f'chooses {{card}}, for "{action.name}"'
    picking.pick(scope, given[Input.CARD], deed)


def _amount(scope: Scope, given: dict[Input, Node]) -> Register | None:
    return scope.copy(numbers.number(scope, given[Input.NUMBER])) if Input.NUMBER in given else None


def _moves_of_its_card(action: Action) -> Iterator[Node]:
    """For each sentence that moves it, the pile that it names, if any."""
    for sentence in (inner for each in action.body for inner in each.walk() if inner.tree is not None):
        for node in sentence.tree.iter_subtrees():
            if node.data in ("move", "take", "play") and _is_its_card(node.children[0]):
                end = part(node, "on_top", "underneath")
                yield end.children[0] if end else None


def _is_its_card(selections: Node) -> bool:
    return any(part(each.children[-1], "that_card", "that_tag") for each in selections.children)


def _is_the_doers(pile: Node) -> bool:
    return (
        kind_of(pile) == "pile"
        and pile.children[-1].thing.whose is Whose.PLAYER
        and not parts(pile, "they", "owned_by")
    )


def _gains(action: Action) -> bool:
    """Whether it moves its card to a pile of whoever does it."""
    return any(pile is None or _is_the_doers(pile) for pile in _moves_of_its_card(action))


def _destination(scope: Scope, action: Action) -> PileRef | None:
    """Where its card ends up, if that is a pile of whoever does it, or of the table's."""
    pile = next(iter(list(_moves_of_its_card(action))[-1:]), None)
    if pile is None or kind_of(pile) != "pile":
        return None
    plan = scope.tables.pile(pile.children[-1].thing)
    if plan.pile.whose is Whose.TABLE:
        return PileRef(plan, scope.tables.zero)
    return PileRef(plan, scope.actor) if _is_the_doers(pile) and scope.actor is not None else None


def _within(scope: Scope, action: Action, inputs: Inputs) -> Scope:
    said = Said(they=inputs.target, it=inputs.card, after_chance=scope.said.after_chance)
    said.number = said.given = inputs.amount
    said.its_source = f'the card that "{action.name}" is done to' if inputs.card is not None else ""
    if action.tag and inputs.card is not None:
        said.by_tag = {action.tag: inputs.card}
    inner = scope.inside(action.name, Sentence(action.line.text, action.line.place))
    inner = inner.but(you=scope.actor, target=inputs.target, pile=inputs.pile, is_by_another=False)
    return inner.but(said=said, had={}, trying={}, one_at_a_time=False)


def _perform(scope: Scope, action: Action, inputs: Inputs) -> None:
    if (action, "when") in listeners(scope.tables) and (offer := scope.open_offer):
        if offer.price is None:
            choices.require_possible(
                _within(scope, action, inputs), lambda later: steps.block(later, action.body), offer.fail
            )
        choices.begin(scope, action.verb)
    with scope.until() as cancelled:
        fire(scope, action, "when", inputs, cancelled)
        steps.block(_within(scope, action, inputs), action.body)
        choices.begin(scope, action.verb)
        _own_text(scope, action, inputs)
        fire(scope, action, "after", inputs)


def check_actions(tables: Tables) -> None:
    """So that an action's faults are found even if nothing uses it. The code is thrown away."""
    sites = len(tables.sites)
    for action in tables.script.actions:
        if not any(node.children[0].thing is action for node in tables.nodes.get("action_call", ())):
            scope = Scope.of_new_routine(
                tables, sentence=Sentence(action.line.text, action.line.place), is_card_text=True
            )
            tables.routines.pop()
            scope = scope.as_player(scope.number_register()).but(this=scope.card_register())
            any_pile = PileRef(tables.pile(tables.out_of_game()), tables.zero) if Input.PILE in action.inputs else None
            with tables.problems.gather():
                steps.block(_within(scope, action, replace(_taken_in(scope, action), pile=any_pile)), action.body)
    del tables.sites[sites:]


# The routines that are called.


def _taken_in(scope: Scope, event: Any) -> Inputs:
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
            inputs = _taken_in(scope, event)
            said = Said(they=inputs.target, it=inputs.card, its_source="this card")
            said.number = said.given = inputs.amount
            scope = scope.but(you=you, actor=you, this=inputs.card, target=inputs.target, said=said)
            steps.block(scope, column.sentences[kind])
            finish_routine(scope)


def write_triggers(tables: Tables) -> None:
    for (event, _), heard in listeners(tables).items():
        scope = routine_at(tables, heard.entry)
        actor = scope.copy(ACTOR)
        inputs = _taken_in(scope, event)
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
        inputs = _taken_in(scope, event)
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
