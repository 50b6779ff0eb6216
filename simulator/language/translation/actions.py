"""Named actions, which are written out wherever they are used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from lark import Tree

from simulator.errors import InputError
from simulator.language.machine.instructions import Op
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Action, Input, Whose
from simulator.language.translation import choices, conditions, events, numbers, picking, places, players, steps
from simulator.language.translation.code import Label, Operand, Register, Routine
from simulator.language.translation.scope import (
    Branch,
    Node,
    OutOfSightError,
    Said,
    Scope,
    kind_of,
    part,
    parts,
)
from simulator.language.translation.selections import Deed, PileRef
from simulator.language.translation.tables import Tables

_GIVING_UP = ("discard", "remove")
_DEMANDS = ("only_if", "pay", "in_order_to")
_GUARDS = (
    *_DEMANDS,
    "if_head",
    "if_step",
    "unless_step",
    "step_if",
    "unless_head",
    "step_unless",
)


def call_action(scope: Scope, node: Node) -> None:
    """Where it names several piles, one of them is chosen too. Where it names several players, it is done to each."""
    action: Action = node.children[0].thing
    place = 1 + action.inputs.index(Input.PLAYER) if Input.PLAYER in action.inputs else 0
    if place and players.is_every(node.children[place]):
        everyone = players.seats(scope, node.children[place])
        choices.begin(scope, action.verb)
        with scope.each_seat(everyone) as (seat, _):
            call_action(scope.saying(they=seat).but(offer=None), _done_to_them(node))
        return
    piles = part(node, "piles")
    if piles and len(piles.children) > 1:
        with scope.until() as none:
            branches: list[Branch] = [partial(_call_with, node=node, pile=pile) for pile in piles.children]
            choices.choose_among(scope, branches, None, none)
    else:
        _call_with(scope, node, piles and piles.children[0])


def _done_to_them(call: Node) -> Node:
    """The same call, with "them" for its player."""
    place = 1 + call.children[0].thing.inputs.index(Input.PLAYER)
    return Tree(call.data, [*call.children[:place], Tree("they", []), *call.children[place + 1 :]], call.meta)


def _call_with(scope: Scope, node: Node, pile: Node) -> None:
    action: Action = node.children[0].thing
    given = dict(zip(action.inputs, node.children[1:], strict=False))
    ref = places.one_pile(scope, pile) if pile else None
    preferences = parts(node, "prefer", "avoid")
    offer = scope.open_offer
    if offer and not offer.verb:
        offer.verb = action.verb
        offer.pile = ref
        if Input.NUMBER in given and kind_of(given[Input.NUMBER]) == "INT":
            offer.amount = given[Input.NUMBER].thing
    target = _target(scope, node, given, pile) if Input.PLAYER in given else None
    if Input.CARD not in given:
        if preferences:
            raise scope.error(f'"{action.name}" is not done to a card, so no card can be preferred.')
        _perform(scope, action, events.Inputs(None, target, _amount(scope, given), ref))
        return
    amount = _amount(scope, given)

    def each(inner: Scope, card: Operand, _: object) -> None:
        _perform(inner, action, events.Inputs(card, target, None if amount is None else inner.copy(amount), ref))

    def allows(inner: Scope, fail: Label) -> None:
        if action.tag:
            kinds = scope.tables.fixed_set(frozenset(action.tag.kinds))
            inner.emit(Op.IF_NONE, inner.get(Op.KEEP, inner.get(Op.ONLY, inner.said.it), kinds), fail)
        if is_guarded:
            body = _within(inner, action, events.Inputs(inner.said.it, target, amount, ref))
            choices.require_possible(body, lambda later: steps.block(later, action.body), fail)

    is_guarded = _starts_with(action, _GUARDS)
    deed = Deed(action.verb, each=each, preferences=preferences, gains=_gains(action), is_named=True)
    deed.allows = allows if is_guarded or action.tag else None
    deed.target = ref or _destination(scope, action)
    if action.inputs[0] is not Input.CARD:
        deed.words = f'chooses {{card}}, for "{action.name}"'
    picking.pick(scope, given[Input.CARD], deed)


def _starts_with(action: Action, sorts: Sequence[str]) -> bool:
    """Or with giving up cards other than the one that it is done to, which is a cost too."""
    first = action.body[0].tree if action.body else None
    if first is None:
        return False
    return kind_of(first) in sorts or (kind_of(first) in _GIVING_UP and not _is_its_card(first.children[0]))


def _target(scope: Scope, node: Node, given: dict[Input, Node], pile: Node) -> Operand:
    """Only those players are offered for whom a first line that is a cost or an "only if" holds, with some card."""
    action: Action = node.children[0].thing
    who = given[Input.PLAYER]
    if not _starts_with(action, _DEMANDS) or not players.is_anyone(scope, who):
        return players.one_player(scope, who, action.verb)
    scope.note(f'whoever is acting chooses "{scope.text_of(who)}"')
    ref = places.one_pile(scope, pile) if pile else None
    allowed = scope.copy(scope.tables.zero)
    with scope.each_seat(players.seats(scope, who)) as (seat, onward):
        inner = scope.saying(they=seat).but(offer=None)
        if Input.CARD in given:
            choices.require_possible(inner, partial(_call_with, node=_done_to_them(node), pile=pile), onward)
        else:
            body = _within(inner, action, events.Inputs(None, seat, _amount(inner, given), ref))
            choices.require_possible(body, lambda later: steps.block(later, action.body), onward)
        scope.emit(Op.EITHER, allowed, allowed, scope.get(Op.SEAT, seat))
    return choices.choose_player(scope, allowed, action.verb)


def _starts_with_a_secret_test(scope: Scope, action: Action) -> bool:
    """Whether its first line is an "if" about something that whoever does it cannot see."""
    first = action.body[0] if action.body else None
    if first is None or first.tree is None or not (test := steps.test_of(first.tree)):
        return False
    try:
        conditions.require(
            scope.but(routine=Routine(), sentence=first, viewer=scope.actor, offer=None), test[0], Label()
        )
    except InputError as error:  # any other is raised again when the line is translated
        return isinstance(error, OutOfSightError)
    return False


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


def _within(scope: Scope, action: Action, inputs: "events.Inputs") -> Scope:
    said = Said(they=inputs.target, it=inputs.card, after_chance=scope.said.after_chance)
    said.number = said.given = inputs.amount
    said.its_source = f'the card that "{action.name}" is done to' if inputs.card is not None else ""
    if action.tag and inputs.card is not None:
        said.by_tag = {action.tag: inputs.card}
    inner = scope.inside(action.name, Sentence(action.line.text, action.line.place))
    inner = inner.but(you=scope.actor, target=inputs.target, pile=inputs.pile, is_by_another=False)
    return inner.but(said=said, had={}, trying={}, one_at_a_time=False)


def _perform(scope: Scope, action: Action, inputs: "events.Inputs") -> None:
    if scope.open_offer and _starts_with_a_secret_test(_within(scope, action, inputs), action):
        choices.begin(scope, action.verb)  # or the option would tell how the test comes out
    if (action, "when") in events.listeners(scope.tables) and (offer := scope.open_offer):
        if offer.price is None:
            choices.require_possible(
                _within(scope, action, inputs), lambda later: steps.block(later, action.body), offer.fail
            )
        choices.begin(scope, action.verb)
    with scope.until() as cancelled:
        events.fire(scope, action, "when", inputs, cancelled)
        steps.block(_within(scope, action, inputs), action.body)
        choices.begin(scope, action.verb)
        events.own_text(scope, action, inputs)
        events.fire(scope, action, "after", inputs)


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
                steps.block(_within(scope, action, replace(events.taken_in(scope, action), pile=any_pile)), action.body)
    del tables.sites[sites:]
