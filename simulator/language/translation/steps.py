"""Blocks and steps: who does what, if anything, and in which order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lark import Tree

from simulator.errors import InputError
from simulator.kit.events import MAX_BREAKDOWN_ROWS, MAX_BREAKDOWNS
from simulator.language.machine.instructions import Op
from simulator.language.machine.records import COVERAGE, OUT
from simulator.language.reading.lines import Sentence, shortened
from simulator.language.translation import (
    actions,
    choices,
    conditions,
    counting,
    flow,
    loops,
    modifiers,
    moves,
    numbers,
    offering,
    players,
    scoring,
)
from simulator.language.translation.code import Label, Operand
from simulator.language.translation.scope import (
    Branch,
    Node,
    Scope,
    TooLargeError,
    contains,
    kind_of,
    part,
    parts,
)
from simulator.language.translation.tables import LEAVING_PLAY

_CHOICES = ("choose_player", "choose_number", "choose_counters", "name_card", "name_word")
OTHERWISE = ("otherwise", "otherwise_if", "otherwise_step")
_TELLING_IF_DONE = ("may", "may_head", "may_choose_one", "step_if_able", "in_order_to")
_ONE = ("a", "an", "one", "1")
MOST_TRACED = (MAX_BREAKDOWNS - COVERAGE) * MAX_BREAKDOWN_ROWS
EXPECTED, FAILED = "expected", "failed"  # remarks, for a worked example


def trace(scope: Scope) -> None:
    tables = scope.tables
    if tables.tracing and scope.sentence and len(tables.traced) < MOST_TRACED:
        scope.emit(Op.RAN, tables.traced.setdefault(scope.sentence, len(tables.traced)))


def block(scope: Scope, sentences: Sequence[Sentence]) -> None:
    """What a block singles out is forgotten at its end."""
    with scope.until() as end:
        sequence(scope.saying().leading(block=end), sentences)


def sequence(scope: Scope, sentences: Sequence[Sentence]) -> None:
    """A sentence that is at fault is noted, and the rest are still checked."""
    tables = scope.tables
    had = dict(scope.had)
    for sentence in sentences:
        for past in conditions.pasts(sentence.tree) if sentence.tree else ():
            with tables.problems.gather():
                had[id(past)] = conditions.truth(scope.but(sentence=sentence, had={}, offer=None), past)
    scope = scope.but(had=had)
    chains = _chains(sentences)
    for chain, following in pairwise([*chains, []]):
        inner = scope.but(sentence=chain[0])
        if following and contains(following[0].tree, "could_not") and len(chain) == 1:
            _make_it_if_able(chain[0])
        scope.routine.start_afresh()
        try:
            if all(sentence.tree is not None for sentence in chain):
                _chain(inner, chain, is_alone=len(chains) == 1)
                continue
        except TooLargeError:
            raise
        except InputError as error:
            tables.problems.keep(error)
        _check_the_rest(scope, chain)


def _make_it_if_able(sentence: Sentence) -> None:
    """For a step that "if you cannot" follows."""
    node = sentence.tree
    if node is not None and sentence.body is None and kind_of(node) not in _TELLING_IF_DONE and not test_of(node):
        sentence.tree = Tree("step_if_able", [node], node.meta)


def _check_the_rest(scope: Scope, chain: Sequence[Sentence]) -> None:
    """After a fault, anything might have been singled out, so later sentences are not blamed for saying "it"."""
    said = scope.said
    said.they = said.number = said.did = scope.number_register()
    said.it = scope.card_register()
    said.those = said.rest = scope.set_register()
    said.words = dict.fromkeys((scope.tables.script.deck.names, *scope.tables.script.deck.columns.values()), said.they)
    if offer := scope.open_offer:
        offer.is_open = False
    for sentence in chain:
        if sentence.body and sentence.tree is None:
            label = Label()
            inner = scope.as_player(said.they).leading(loop=label, turn=label, round=label, drops=[])
            block(inner.but(offer=None), sentence.body)


def _chains(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """Each sentence, with any `otherwise` that follows it."""
    chains: list[list[Sentence]] = []
    for sentence in sentences:
        if chains and sentence.tree is not None and kind_of(sentence.tree) in OTHERWISE:
            chains[-1].append(sentence)
        else:
            chains.append([sentence])
    return chains


def _chain(scope: Scope, chain: Sequence[Sentence], is_alone: bool) -> None:
    first = chain[0]
    if kind_of(first.tree) in OTHERWISE:
        raise first.error('"otherwise" must come straight after an "if" or a "you may", and line up with it.')
    if offer := scope.open_offer:
        offer.has_other_steps |= not is_alone
    has_other_steps = offer is not None and offer.has_other_steps
    if len(chain) == 1:
        if has_other_steps and test_of(first.tree):
            choices.begin(scope, "choose")
        trace(scope)
        _sentence(scope, first.tree, first.body)
        return
    with scope.until() as done:
        for place, sentence in enumerate(chain):
            inner = scope.but(sentence=sentence)
            with scope.until() as onward:
                if not _branch(inner, sentence, onward) and place + 1 < len(chain):
                    raise chain[place + 1].error('"otherwise" must come straight after an "if" or a "you may".')
                scope.jump(done)
        if has_other_steps and test_of(chain[-1].tree):
            choices.begin(scope.but(sentence=first), "choose")
        elif offer := scope.open_offer:
            scope.jump(offer.fail)
            offer.is_open = False


def test_of(node: Node) -> tuple[Node, bool, Node] | None:
    """A sentence's condition, whether it must hold, and what else the sentence says."""
    children = node.children
    match kind_of(node):
        case "step_if" | "step_unless" if _is_about_each(node):
            return None
        case "if_head" | "otherwise_if" | "unless_head":
            return children[0], kind_of(node) != "unless_head", None
        case "if_step" | "if_and_head" | "unless_step":
            return children[0], kind_of(node) != "unless_step", children[1]
        case "step_if" | "step_unless":
            return children[1], kind_of(node) == "step_if", children[0]
        case "then_head":
            return test_of(children[0])
    return None


def _is_about_each(node: Node) -> bool:
    """As in "each other player discards a card unless they have a Guard"."""
    deed, condition = node.children
    return kind_of(deed) == "by_players" and not players.is_one(deed.children[0]) and contains(condition, "they")


def _each_who_fits(scope: Scope, node: Node) -> None:
    who, deed = node.children[0].children

    def branch(inner: Scope) -> None:
        with inner.until() as skipped:
            choices.begin(inner, "choose")
            _require(inner, node.children[1], kind_of(node) == "step_if", skipped)
            doing(inner.but(is_even=False), deed)

    scope.note('"they" is each of those players')
    by_players(scope, who, branch)


def _branch(scope: Scope, sentence: Sentence, onward: Label) -> bool:
    """One link of a chain, which jumps onward if it does not apply. Returns whether that can happen."""
    node = sentence.tree
    if kind_of(node) == "otherwise_step":
        node = node.children[0]
    test = test_of(node)
    if test:
        trace(scope)
        _require(scope, test[0], test[1], onward)
        node = test[2]
    offer = scope.open_offer
    inner = scope.saying().but(is_even=False)
    if offer:
        inner = inner.but(offer=replace(offer, afterwards=list(offer.afterwards)))
    if not test:
        trace(inner)
    inner.said.did = None
    _sentence(inner, None if node is None or kind_of(node) == "otherwise" else node, sentence.body, is_branch=True)
    choices.begin(inner, "choose")
    if not test and node is not None and kind_of(node) in _TELLING_IF_DONE:
        scope.emit(Op.IF_EQUAL, inner.said.did, scope.tables.zero, onward)
        return True
    return test is not None


def _require(scope: Scope, condition: Node, must_hold: bool, fail: Label) -> None:
    if must_hold:
        conditions.require(scope, condition, fail)
    else:
        with conditions.opposite(scope, fail) as other:
            conditions.require(scope, condition, other)


def _sentence(scope: Scope, node: Node, body: Sequence[Sentence] | None, is_branch: bool = False) -> None:
    """With no node, just the body. A choice with no options under an `if` skips the rest of the block around that."""
    if node is None:
        sequence(scope.saying(), body or ())
    elif test := test_of(node):
        with scope.until() as skipped:
            if offer := scope.open_offer:
                scope.note("it is an option only if this holds")
            _require(scope, test[0], test[1], offer.fail if offer else skipped)
            _sentence(scope.but(is_even=False), test[2], body)
    elif body is None:
        step(scope, node)
    else:
        head(scope, node, body)


def head(scope: Scope, node: Node, body: Sequence[Sentence]) -> None:
    children = node.children
    match kind_of(node):
        case "then_head":
            _sentence(scope, children[0], body)
        case "starting_with":
            if kind_of(children[1]) not in ("take_turns", "in_turn", "as_players"):
                raise scope.error('"starting with" goes with "take turns" or "each player".')
            kind = "take_turns" if kind_of(children[1]) == "take_turns" else "in_turn"
            loops.head(scope, Tree(kind, [*children[1].children, Tree("starter", children[:1])]), body)
        case "or_head":
            raise scope.error('"or" belongs under "choose one:".')
        case "otherwise" | "otherwise_if":
            raise scope.error('"otherwise" must start its sentence.')
        case "as_players":
            by_players(scope, children[0], lambda inner: block(inner.as_player(inner.need_actor("")), body))
        case "may_head":
            offering.may(
                scope,
                children[0],
                lambda inner: block(inner.as_player(inner.need_actor("")), body),
                offering.words_of_offer(body),
            )
        case "choose_one" | "may_choose_one":
            offering.choose_one(scope, node, body)
        case _:
            loops.head(scope, node, body)


def repeated(scope: Scope, node: Node, body: Sequence[Sentence]) -> None:
    """What "as often as you like" repeats: the rest of its head, or else its block."""
    if node is not None:
        _sentence(scope, node, body)
    elif offering.has_options(body):
        offering.choose_one(scope, Tree("choose_one", []), body)
    else:
        block(scope, body)


def by_players(scope: Scope, who: Node, branch: Branch, until_one_does: Label | None = None) -> None:
    """Each of some players acts. With `until_one_does`, "any other player" is each in turn."""
    if players.is_one(who) or (players.is_anyone(scope, who) and not until_one_does):
        seat = players.one_player(scope, who, "choose")
        if seat is not scope.you:
            scope.said.they = seat
        with scope.until() as nobody:
            if seat is not scope.you:
                offer = scope.open_offer
                scope.emit(Op.IF_EQUAL, seat, scope.tables.none, offer.fail if offer else nobody)
            is_by_another = scope.you is not None and seat is not scope.you
            branch(scope.but(actor=seat, is_even=scope.is_even and seat is scope.actor, is_by_another=is_by_another))
        return
    seats = players.seats(scope, who)
    choices.begin(scope, "choose")
    is_even = scope.is_main and scope.actor is None and players.is_all(who)
    with scope.each_seat(seats) as (seat, onward):
        inner = scope.saying(they=seat).leading(block=onward)
        branch(inner.but(actor=seat, is_even=is_even, offer=None, is_by_another=scope.you is not None))


def step(scope: Scope, node: Node) -> None:
    children = node.children
    match kind_of(node):
        case "step":
            _sentence(scope, children[0], None)
        case "step_if_else":
            one_or_other(scope, children[1], children[0], children[2])
        case "if_step_else":
            one_or_other(scope, *children)
        case "in_sequence":
            step(scope, children[0])
            _sentence(scope.but(offer=None), children[1], None)
        case "or_step":
            raise scope.error('"or" belongs under "choose one:".')
        case "otherwise_step":
            raise scope.error('"otherwise" must start its sentence.')
        case "step_if" | "step_unless" if _is_about_each(node):
            _each_who_fits(scope, node)
        case "step_if_able":
            if any(str(count.children[0]).lower() not in _ONE for count in node.find_data("exactly_so_many")):
                scope.note('all or nothing: for as many as there are, write "as far as possible"')
            offering.if_able(scope, lambda inner: step(inner, children[0]))
        case "step_as_far":
            choices.begin(scope, "choose")
            step(scope.but(if_able=True), children[0])
        case "step_until":
            loops.step_until(scope, children[0], children[1])
        case "by_players" if kind_of(children[1]) == "win":
            flow.win(scope, players.seats(scope, children[0]))
        case "by_players" if players.is_nobody(children[0]):
            _by_nobody(scope, *children)
        case "by_players":
            by_players(scope, children[0], lambda inner: doing(inner, children[1]))
        case "may":
            offering.may(scope, children[0], lambda inner: doing(inner, children[1]), scope.text_of(children[1]))
        case "only_if":
            offer = scope.open_offer
            conditions.require(scope, children[0], offer.fail if offer else scope.exits.block or Label())
        case "expect":
            _expect(scope, children[0])
        case "boost_step":
            modifiers.start(
                scope, part(node, "boost_cards", "boost_players", "boost_chosen"), part(node, "this_turn", "this_round")
            )
        case _:
            doing(scope, node)


def one_or_other(scope: Scope, condition: Node, one: Node, other: Node) -> None:
    choices.begin(scope, "choose")
    inner = scope.but(offer=None, is_even=False)
    with scope.until() as done:
        with scope.until() as otherwise:
            conditions.require(inner, condition, otherwise)
            _sentence(inner.saying(), one, None)
            scope.jump(done)
        _sentence(inner.saying(), other, None)


def _by_nobody(scope: Scope, who: Node, deed: Node) -> None:
    if kind_of(deed) != "become" or parts(who, *players.FILTERS):
        raise scope.error('nobody would do anything here. To test it, start with "if"; to skip it, write "do nothing".')
    scope.note("every player stops being so")
    by_players(scope, Tree("everyone", []), lambda inner: doing(inner, Tree("become_not", deed.children)))


def doing(scope: Scope, node: Node) -> None:
    """A player who is out does nothing more."""
    kind = kind_of(node)
    if kind in flow.FLOW:
        flow.carry_out(scope, node)
        return
    with scope.until() as is_out:
        if scope.tables.uses(*LEAVING_PLAY) and scope.actor is not None and not scope.even_if_out:
            out = scope.get(Op.BOTH, scope.get(Op.SEAT, scope.actor), OUT)
            scope.emit(Op.IF_UNEQUAL, out, scope.tables.zero, scope.open_offer.fail if scope.open_offer else is_out)
        if kind == "and_then":
            doing(scope, node.children[0])
            doing(scope, node.children[1])
        elif kind == "gain_either":
            one, condition, other = node.children
            one_or_other(scope, condition, Tree("gain", [one]), Tree("gain", [other]))
        elif kind == "either_deed":
            offering.either(scope, node)
        elif kind == "once_for_each":
            loops.so_many_times(scope, node.children[1], lambda inner: doing(inner, node.children[0]))
        elif kind == "in_order_to":
            offering.in_order_to(scope, *node.children)
        elif kind in moves.MOVES:
            moves.carry_out(scope, node)
        elif kind in counting.COUNTING:
            counting.carry_out(scope, node)
        elif kind in _CHOICES:
            choices.carry_out(scope, node)
        elif kind == "award":
            scoring.award(scope, node)
        else:
            actions.call_action(scope, node)


def _expect(scope: Scope, condition: Node) -> None:
    if not scope.in_example:
        raise scope.error('"expect" belongs under "example:".')
    actual: Operand | None = None
    if kind_of(condition) in ("compare", "compare_by_symbol"):
        value = numbers.value(scope, condition.children[0])
        actual = None if value.column else value.cell
    with scope.until() as done:
        with scope.until() as fail:
            conditions.require(scope, condition, fail)
            scope.emit(Op.TELL, scope.tables.none, scope.tables.zero, remark=EXPECTED)
            scope.jump(done)
        what = (
            ""
            if actual is None
            else f" {choices.as_template(shortened(scope.text_of(condition.children[0])))} is {{number}}"
        )
        scope.emit(Op.TELL, scope.tables.none, scope.tables.zero if actual is None else actual, remark=FAILED + what)
