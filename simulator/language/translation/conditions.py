"""Conditions. Each is written as a jump that is taken if it does not hold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import Op, Summary
from simulator.language.machine.records import ACTIVE, OUT
from simulator.language.reading.names import Column, Holds, Setting, Whose
from simulator.language.translation import (
    cards,
    choices,
    columns,
    dice,
    melding,
    narrowing,
    numbers,
    places,
    players,
    steps,
)
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, Value, kind_of, name_of, part, parts
from simulator.language.translation.selections import Cards, Default, PileRef

_OF_BEING_IN = ("out_state", "in_state_of_play", "finished_state")
_ANY_DIE: Node = Tree("kinds", [Tree("noun", [Tree("any_die", [])])])
_ANYTHING: Node = Tree("kinds", [Tree("noun", [Tree("anything", [])])])
PAST = ("pile_had", "player_had")


@contextmanager
def opposite(scope: Scope, fail: Label) -> Iterator[Label]:
    """The test in the block must not hold."""
    with scope.until() as does_not_hold:
        yield does_not_hold
        scope.jump(fail)


def truth(scope: Scope, node: Node) -> Register:
    found = scope.copy(scope.tables.zero)
    with scope.until() as fail:
        require(scope, node, fail)
        scope.emit(Op.COPY, found, scope.tables.one)
    return found


def pasts(tree: Node) -> Iterator[Node]:
    """The tests of a sentence that say "had"."""
    for node in tree.iter_subtrees():
        if node.data == "pile_had" or (node.data == "of_players" and kind_of(node.children[1]) == "player_had"):
            yield node


def require(scope: Scope, node: Node, fail: Label) -> None:
    scope = scope.but(credit=None)
    zero = scope.tables.zero
    children = node.children
    if id(node) in scope.had:
        scope.emit(Op.IF_EQUAL, scope.had[id(node)], zero, fail)
        return
    match kind_of(node):
        case "all_true":
            for child in children:
                require(scope, child, fail)
        case "any_true":
            with scope.until() as holds:
                for child in children[:-1]:
                    with opposite(scope, holds) as try_next:
                        require(scope, child, try_next)
                require(scope, children[-1], fail)
        case "not_true":
            with opposite(scope, fail) as other:
                require(scope, children[0], other)
        case "compare" | "compare_by_symbol":
            left = numbers.value(scope, children[0])
            comparison = children[1] if len(children) == 2 else Tree(children[1].data, [children[2]])
            comparer(scope, comparison, left.column)(left, fail)
        case "of_players":
            _require_of_players(scope, children[0], children[1], fail)
        case "has_different":
            different = numbers.number(scope, Tree("different", [children[2], children[0]]))
            _require_quantity(scope, children[1], different, fail, "at_least")
        case "there_is":
            _there_is(scope, children[0], children[1], fail)
        case "players_left":
            _require_quantity(
                scope, children[0], scope.get(Op.COUNT_SEATS, players.still_playing(scope)), fail, "at_most"
            )
        case "flag_is_up":
            scope.emit(Op.IF_EQUAL, _flag(scope, children[0].thing), zero, fail)
        case "defined_condition":
            definition = children[0].thing
            require(cards.defining(scope, definition), definition.sentence.tree, fail)
        case "your_turn_now":
            scope.emit(Op.IF_UNEQUAL, scope.need_you("your"), ACTIVE, fail)
        case "so_many_players":
            some = players.fitting(scope, players.seats(scope, children[1]), children[2])
            _require_quantity(scope, children[0], scope.get(Op.COUNT_SEATS, some), fail)
        case "did" | "did_not" | "could_not":
            did = scope.need(scope.said.did, scope.text_of(node), 'It must follow a step such as "you may ...".')
            scope.emit(Op.IF_EQUAL if kind_of(node) == "did" else Op.IF_UNEQUAL, did, zero, fail)
        case _:
            _require_of_cards(scope, node, fail)


def _flag(scope: Scope, flag: Any) -> Operand:
    if isinstance(flag, Setting):
        return scope.tables.setting(flag)
    return numbers.read_counter(scope, flag, numbers.whose_counter(scope, flag, None))


def _require_of_cards(scope: Scope, node: Node, fail: Label) -> None:
    kind = kind_of(node)
    children = node.children
    if kind == "every_pile_is_empty":
        plan = scope.tables.pile(children[0].thing)
        seat = None if plan.pile.whose is Whose.PLAYER else scope.tables.zero
        scope.emit(Op.IF_ANY, places.in_piles(scope, [PileRef(plan, seat)]).register, fail)
        return
    found = cards.resolve(scope, children[0], lambda: cards.actors_cards(scope))
    match kind:
        case "is_empty":
            scope.emit(Op.IF_ANY, found.register, fail)
        case "is_not_empty":
            scope.emit(Op.IF_NONE, found.register, fail)
        case "card_is" | "card_is_not":
            if not found.is_whole and not part(children[0], "with_extreme"):
                scope.note(f"this holds if {'any' if kind == 'card_is' else 'none'} of them fits")
            scope.emit(Op.IF_NONE if kind == "card_is" else Op.IF_ANY, cards.among(scope, children[1], found), fail)
        case "all_fit" | "any_fits":
            wanted = children[1] if kind_of(children[1]) != "showing" else Tree("described", [_ANY_DIE, children[1]])
            fitting = cards.among(scope, wanted, found)
            if kind == "any_fits":
                scope.emit(Op.IF_NONE, fitting, fail)
            else:
                scope.note("this holds too if there are none")
                scope.emit(Op.IF_ANY, scope.get(Op.WITHOUT, found.register, fitting), fail)
        case "same_as":
            fitting = cards.among(scope, Tree("described", [_ANYTHING, Tree("with_same", children[1:])]), found)
            scope.emit(Op.IF_NONE, fitting, fail)
        case "outranks":
            column = name_of("COLUMN", columns.only_number(scope, children[0]))
            higher: Node = Tree("with_more_than", [children[1], column, children[2]])
            scope.emit(Op.IF_NONE, cards.among(scope, Tree("described", [_ANYTHING, higher]), found), fail)
        case "all_the_same":
            among = cards.looked_into(scope, found).register
            largest = columns.summary(scope, children[1].thing, among, Summary.LARGEST_SET)
            scope.note("this holds too if there are none")
            scope.emit(Op.IF_LESS, largest, scope.get(Op.COUNT, among), fail)
        case "shows_faces":
            dice.require_faces(scope, cards.looked_into(scope, found).register, children[1:], fail)
        case "has_two_sets":
            _require_two_sets(scope, cards.looked_into(scope, found).register, children[1], children[2], fail)
        case "pile_lacks":
            with opposite(scope, fail) as other:
                _require_of_cards(scope, Tree("pile_has", children), other)
        case "pile_has_only":
            fitting = cards.among(scope, Tree("described", [children[1]]), found)
            scope.emit(Op.IF_ANY, scope.get(Op.WITHOUT, found.register, fitting), fail)
        case _:
            for holding in children[1:]:
                quantity, described = holding.children
                _require_cards(scope, quantity, described, cards.among(scope, described, found, to_count=True), fail)


def _require_two_sets(scope: Scope, among: Register, one: Node, other: Node, fail: Label) -> None:
    """As in "3 cards of one rank and 2 of another"."""
    column = part(one, "COLUMN").thing
    if any(name.thing is not column for name in parts(other, "COLUMN")):
        raise scope.error(f'both sets must go by {column.name}. Test each on its own, with "and" between.')
    smaller, larger = sorted(each.children[0].thing for each in (one, other))
    scope.note("either set may be larger")
    commonest = columns.commonest(scope.but(sentence=None), column, among)
    first = narrowing.keep_word(scope, Cards(among), column, commonest.cell).register
    scope.emit(Op.IF_LESS, scope.get(Op.COUNT, first), scope.constant(larger), fail)
    second = columns.summary(scope, column, scope.get(Op.WITHOUT, among, first), Summary.LARGEST_SET)
    scope.emit(Op.IF_LESS, second, scope.constant(smaller), fail)


def _require_having(scope: Scope, quantity: Node, described: Node, default: Default, fail: Label) -> None:
    found = cards.resolve(scope, described, default, as_a_choice=not melding.of_noun(described))
    _require_cards(scope, quantity, described, found.register, fail)


def _require_cards(scope: Scope, quantity: Node, described: Node, found: Register, fail: Label) -> None:
    if each := part(described, "of_each_word"):
        fix = (
            f'Count "different {each.children[0]} in PILE", or test one at a time under "for each {each.children[0]}:".'
        )
        raise scope.error(f'"{scope.text_of(each)}" cannot be tested. {fix}')
    kind = kind_of(quantity)
    if kind == "some" or (kind == "so_many_or_so" and getattr(quantity.children[0], "thing", None) == 1):
        scope.emit(Op.IF_NONE, found, fail)
    elif kind == "none":
        scope.emit(Op.IF_ANY, found, fail)
    else:
        bare = "at_least" if part(described, "all_alike", "all_different") else ""  # as a larger set holds that one
        _require_quantity(scope, quantity, cards.count(scope, described, found), fail, bare)


def _require_quantity(scope: Scope, quantity: Node, found: Operand, fail: Label, bare: str = "") -> None:
    """`bare` is what a number alone means here, if that is plain."""
    tables = scope.tables
    kind = kind_of(quantity)
    if kind in ("some", "none"):
        _require_order(scope, "more_than" if kind == "some" else "at_most", found, tables.zero, fail)
        return
    wanted = numbers.number(scope, quantity.children[0])
    if kind == "so_many_or_so":
        kind = bare or {0: "at_most", 1: "at_least"}.get(scope.value_of(wanted), "")  # type: ignore[arg-type]
        text = scope.text_of(quantity.children[0])
        if not kind:
            raise scope.error(f'"{text}" could mean two things. Write "exactly {text}" or "{text} or more".')
        if kind != "equal" and text.lower() not in ("a", "an"):
            scope.note(f'"{text}" means {text} or {"more" if kind == "at_least" else "fewer"}')
    _require_order(scope, kind, found, wanted, fail)


def _require_order(scope: Scope, kind: str, left: Operand, right: Operand, fail: Label) -> None:
    if kind in ("equal", "unequal"):
        scope.emit(Op.IF_UNEQUAL if kind == "equal" else Op.IF_EQUAL, left, right, fail)
    elif kind in ("at_least", "less_than"):
        scope.emit(Op.IF_LESS if kind == "at_least" else Op.IF_AT_LEAST, left, right, fail)
    else:
        scope.emit(Op.IF_LESS if kind == "at_most" else Op.IF_AT_LEAST, right, left, fail)


def comparable(scope: Scope, node: Node, column: object) -> Value:
    """A number, or a word of the column that it is set against."""
    if kind_of(node) == "a_tag":
        if not isinstance(column, Column) or not columns.holds_words(column):
            raise scope.error(
                f'"{node.children[0]}" is not a number. To count cards, write "the number of {node.children[0]}".'
            )
        tag = columns.word_in(scope, column, str(node.children[0]), node.children[0].thing)
        return Value(scope.constant(scope.tables.word(tag)), column)
    digits = (str(node.thing),) if kind_of(node) == "INT" else ()
    if isinstance(column, Column) and column.holds is Holds.WORDS and digits and digits in column.tags:
        return Value(scope.constant(scope.tables.word(column.tags[digits])), column)
    return numbers.value(scope, node)


def comparer(scope: Scope, comparison: Node, column: object) -> Callable[[Value, Label], None]:
    """Work out what a value is compared with, and return a way to write the test."""
    kind = kind_of(comparison)
    others = [comparable(scope, child, column) for child in comparison.children]
    if (
        isinstance(column, Column)
        and column.holds is Holds.WORDS
        and len(column.cells) < scope.tables.script.deck.rated
    ):
        for counter in parts(comparison, "counter"):
            scope.note(f'a card with a blank {column.name} counts as the same while "{scope.text_of(counter)}" is none')

    def test(left: Value, fail: Label) -> None:
        if kind in ("equal", "unequal") and left.column is others[0].column:
            _require_order(scope, kind, left.cell, others[0].cell, fail)
            return
        if left.column and others and others[0].column and left.column is not others[0].column:
            raise scope.error(f"a {left.column.name} cannot be compared with a {others[0].column.name}.")
        number = columns.as_number(scope, left)
        limits = [columns.as_number(scope, other) for other in others]
        if kind in ("odd", "even"):
            last_bit = scope.get(Op.BOTH, number, scope.tables.one)
            _require_order(scope, "unequal" if kind == "odd" else "equal", last_bit, scope.tables.zero, fail)
        elif kind == "one_of":
            with scope.until() as fits:
                for limit in limits:
                    scope.emit(Op.IF_EQUAL, number, limit, fits)
                scope.jump(fail)
        elif kind == "multiple_of":
            _require_order(scope, "equal", numbers.remainder(scope, number, limits[0]), scope.tables.zero, fail)
        elif kind == "between":
            _require_order(scope, "at_least", number, limits[0], fail)
            _require_order(scope, "at_most", number, limits[1], fail)
        else:
            _require_order(scope, kind, number, limits[0], fail)

    return test


def _there_is(scope: Scope, quantity: Node, counted: Node, fail: Label) -> None:
    if kind_of(counted) == "count_cards":
        _require_having(scope, quantity, counted.children[0], None, fail)
    elif kind_of(counted) == "count_players" and [kind_of(each) for each in counted.children[0].children] == [
        "all_players"
    ]:
        _require_quantity(scope, quantity, scope.tables.players, fail, "equal")
    else:
        _require_quantity(scope, quantity, numbers.number(scope, counted), fail)


def _require_of_players(scope: Scope, who: Node, predicate: Node, fail: Label) -> None:
    zero = scope.tables.zero
    if players.is_one(who):
        require_of(players.about(scope, players.seat(scope, who)), predicate, fail)
        return
    is_about_out = predicate.children and kind_of(predicate.children[0]) in _OF_BEING_IN
    some = players.still_in(scope) if kind_of(who) == "nobody" else players.seats(scope, who)
    if is_about_out:
        some = scope.get(Op.EITHER, some, OUT)
    fitting = players.keep_if(scope, some, lambda one, other: require_of(one, predicate, other))
    is_either = kind_of(who) == "both_players" and " or " in scope.text_of(who).lower()
    if players.is_every(who) and not is_either:
        scope.emit(Op.IF_UNEQUAL, fitting, some, fail)
    else:
        scope.emit(Op.IF_UNEQUAL if players.is_nobody(who) else Op.IF_EQUAL, fitting, zero, fail)


def require_of(scope: Scope, predicate: Node, fail: Label) -> None:
    """Of the player who is acting."""
    kind = kind_of(predicate)
    require_part: Callable[[Scope, Node, Label], None]
    require_part = _require_state if kind in ("is_state", "is_not_state") else require_possession
    if kind in ("can", "cannot"):
        require_part = _require_able
    if kind in ("is_not_state", "not_having", "cannot"):
        with opposite(scope, fail) as other:
            require_part(scope, predicate.children[0], other)
    else:
        require_part(scope, predicate.children[0], fail)


def _require_able(scope: Scope, deed: Node, fail: Label) -> None:
    """Whether its first step could be done, as for "you may"."""
    if scope.is_bot:
        raise scope.error("a bot is offered only what it can do, so leave this out.")
    inner = scope.but(you=scope.actor, offer=None).leading(trial=None)
    choices.require_possible(inner, lambda later: steps.doing(later, deed), fail)


def _require_state(scope: Scope, state: Node, fail: Label) -> None:
    assert scope.actor is not None
    match kind_of(state):
        case "flag_state":
            scope.emit(Op.IF_EQUAL, _flag(scope, state.children[0].thing), scope.tables.zero, fail)
        case "defined_state":
            definition = state.children[0].thing
            require(cards.defining(scope, definition), definition.sentence.tree, fail)
        case "finished_state":
            scope.jump_unless_among(scope.actor, scope.tables.cell("finished"), fail)
        case "dropped_state":
            scope.jump_unless_among(scope.actor, scope.tables.cell("dropped"), fail)
        case "out_state":
            scope.jump_unless_among(scope.actor, OUT, fail)
        case "in_state_of_play":
            scope.jump_unless_among(scope.actor, players.still_playing(scope), fail)
        case _:
            scope.jump_unless_among(scope.actor, players.seats(scope.but(actor=scope.you), state.children[0]), fail)


def require_possession(scope: Scope, possession: Node, fail: Label) -> None:
    assert scope.actor is not None
    children = possession.children
    if kind_of(possession) == "so_many":
        described = children[1].children[0] if kind_of(children[1]) == "count_cards" else None
        if described is not None and kind_of(described) == "placed" and part(described, *cards.ONE_CARD):
            own = cards.looked_into(scope, cards.actors_cards(scope))  # as "it" is somewhere, whoever is asked
            _require_quantity(scope, children[0], scope.get(Op.COUNT, cards.among(scope, described, own)), fail)
        elif described is not None:
            _require_having(scope, children[0], described, lambda: cards.actors_cards(scope), fail)
        else:
            _require_quantity(scope, children[0], numbers.number(scope, children[1]), fail)
        return
    if kind_of(possession) == "measuring":
        left = numbers.value(scope, children[0])
        comparer(scope, children[1], left.column)(left, fail)
        return
    is_most = kind_of(children[0]) == "most"
    ours = scope.kept(numbers.measured(scope, children[0], children[1]))
    if kind_of(possession) == "more_than_player":
        theirs = numbers.number(players.about(scope, players.seat(scope, children[2])), children[1])
        _require_order(scope, "more_than" if is_most else "less_than", ours, theirs, fail)
        return
    is_alone = part(possession, "nobody_if_tied") is not None
    if is_most:
        scope.note("the most is at least 1" + ("" if is_alone else ", and may be tied"))
        _require_order(scope, "more_than", ours, scope.tables.zero, fail)
    others = scope.get(Op.BUT, players.still_in(scope), scope.get(Op.SEAT, scope.actor))
    with scope.each_seat(others, scope.tables.zero) as (other, _):
        theirs = numbers.measured(players.about(scope, other), children[0], children[1])
        pair = (ours, theirs) if is_most else (theirs, ours)
        _require_order(scope, "more_than" if is_alone else "at_least", *pair, fail)
