"""Keeping those of some cards that fit a word or a qualifier."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import FACE
from simulator.language.reading.names import Column, Facing, Holds, Tag
from simulator.language.translation import cards, columns, conditions, melding, numbers
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, Scope, kind_of, name_of, parts
from simulator.language.translation.selections import Cards


def keep_kinds(scope: Scope, among: Cards, fixed: Sequence[frozenset[int]]) -> Cards:
    deck = scope.tables.script.deck
    kinds = frozenset(range(len(deck.kinds))).intersection(*fixed)
    is_named = len(kinds) == 1
    if len(kinds) == len(deck.kinds):
        return replace(among, is_named=is_named, kinds=kinds)
    is_a_sort = kinds in (frozenset(range(deck.rated)), frozenset(range(deck.rated, len(deck.kinds))))
    if not is_a_sort:  # a bot can tell dice from cards
        among = cards.looked_into(scope, among)
    if is_named:
        register = scope.get(Op.KEEP_NAME, among.register, scope.constant(min(kinds) + 1))
    else:
        register = scope.get(Op.KEEP, among.register, scope.tables.fixed_set(kinds))
    is_filtered = among.is_filtered or not is_a_sort
    return replace(among, register=register, card=None, is_filtered=is_filtered, is_named=is_named, kinds=kinds)


def narrow(scope: Scope, among: Cards, node: Node) -> Cards:
    """By one word or qualifier, whose meaning is only known in play."""
    fixed = columns.fixed_kinds(scope, node)
    if fixed is not None:
        return keep_kinds(scope, among, [fixed])
    children = node.children
    register = among.register
    match kind_of(node):
        case "kinds" if len(children) > 1:
            register = narrow(scope, among, children[0]).register
            for noun in children[1:]:
                register = scope.get(Op.UNION, register, narrow(scope, among, noun).register)
        case "kinds" | "noun" | "bracketed_kinds" | "that_is":
            for child in children:
                among = narrow(scope, among, child)
            return among
        case "tag":
            register = keep_tag(scope, register, children[0].thing)
        case "not_tag":
            register = scope.get(Op.WITHOUT, register, keep_tag(scope, register, children[0].thing))
        case "defined_kind":
            definition = children[0].thing
            inner = cards.defining(scope, definition)
            found = cards.resolve(inner, definition.sentence.tree, lambda: among)
            register = scope.get(Op.SHARED, cards.looked_into(inner, found).register, register)
            return replace(among, register=register, piles=among.piles or found.piles)
        case "other_card":
            other = scope.this if scope.this is not None else scope.need(scope.said.it, "other", "Name a card first.")
            register = scope.get(Op.WITHOUT, register, scope.get(Op.ONLY, other))
        case "named_card":
            name = scope.need(
                scope.said.words.get(scope.tables.script.deck.names), "the named card", "Name a card first."
            )
            return replace(among, register=scope.get(Op.KEEP_NAME, register, name), is_named=True)
        case "unseen":
            register = scope.get(Op.SHARED, register, scope.get(Op.UNSEEN, scope.viewer))
        case "in_state":
            state = children[0]
            mark = scope.tables.counter(state.children[0].thing)
            register = scope.get(Op.KEEP_MARKED, register, mark, scope.constant(int(kind_of(state) == "flagged")))
        case "other_than":
            register = scope.get(Op.WITHOUT, register, narrow(scope, among, children[0]).register)
        case "other_than_card":
            register = scope.get(Op.WITHOUT, register, cards.source(scope, children[0]).register)
        case "of_each_word":
            word_ = scope.said.words.get(children[0].thing)
            return among if word_ is None else keep_word(scope, among, children[0].thing, word_)
        case "extending":
            register = melding.extending(scope, node, register)
        case "with_word":
            word = numbers.value(scope, children[0])
            column = children[0].children[0].thing if kind_of(children[0]) == "named_word" else word.column
            if column is None:
                raise scope.error(f'say which column is {scope.text_of(children[0])}, as in "with cost 3".')
            return keep_word(scope, among, column, word.cell)
        case "with_same":
            names = parts(node, "COLUMN")
            model = cards.card(scope, next(child for child in children[::-1] if kind_of(child) != "COLUMN"))
            if len(names) == 1:
                return keep_alike(scope, among, names[0].thing, model)
            register = scope.get(Op.ONLY, scope.tables.none)
            for name in names:
                scope.emit(Op.UNION, register, register, keep_alike(scope, among, name.thing, model).register)
        case "with_same_as_any":
            name, kinds, piles = children
            models = narrow(scope, cards.looked_into(scope, cards.source(scope, piles)), kinds)
            register = scope.get(Op.ONLY, scope.tables.none)
            with scope.each_card(models.register) as (model, _):
                scope.emit(Op.UNION, register, register, keep_alike(scope, among, name.thing, model).register)
        case "lying_before" | "lying_after":
            return _keep_beside(scope, among, children[0], kind_of(node) == "lying_before")
        case "with_different":
            alike = keep_alike(scope, among, children[0].thing, cards.card(scope, children[1]))
            register = scope.get(Op.WITHOUT, register, alike.register)
        case "with_more_than":
            height, name, other = children
            comparison = Tree(height.data, [Tree("column_of", [name, other])])
            return _keep_by_column(scope, among, name.thing, comparison)
        case "where":
            register = keep_if(scope, register, lambda inner, fail: conditions.require(inner, children[0], fail))
        case _:
            column = children[0].thing if kind_of(node) == "with_column" else columns.face(scope)
            return _keep_by_column(scope, among, column, children[-1])
    return replace(among, register=register)


def _keep_beside(scope: Scope, among: Cards, model: Node, is_before: bool) -> Cards:
    if len(among.piles) != 1 or among.piles[0].seat is None or among.piles[0].plan.pile.facing is not Facing.UP:
        raise scope.error('say in which face-up pile these cards lie, as in "cards in PILE before it".')
    position = Column("position", Holds.POSITIONS)
    comparison = Tree(
        "less_than" if is_before else "more_than", [Tree("column_of", [name_of("COLUMN", position), model])]
    )
    return _keep_by_column(scope, among, position, comparison)


def keep_if(scope: Scope, among: Register, require: Callable[..., None]) -> Register:
    """`require` is given a scope in which "it" is the card, and a label to jump to if the card is not wanted."""
    kept = scope.get(Op.ONLY, scope.tables.none)
    with scope.each_card(among) as (one, onward):
        require(scope.saying(it=one, its_source="").but(credit=None), onward)
        scope.emit(Op.INCLUDE, kept, one)
    return kept


def keep_tag(scope: Scope, among: Register, tag: Tag) -> Register:
    if tag.column and tag.column.holds is Holds.FACES:
        return scope.get(Op.KEEP_MARKED, among, FACE, scope.constant(scope.tables.word(tag)))
    return keep_word(scope, Cards(among), tag.column, scope.constant(scope.tables.word(tag))).register


def keep_word(scope: Scope, among: Cards, column: Any, word: Operand) -> Cards:
    """Those that have a word, a face or a number in a column."""

    def require(inner: Scope, fail: object) -> None:
        inner.emit(Op.IF_UNEQUAL, columns.trait(inner, column, cards.it(inner)).cell, word, fail)

    if not columns.holds_words(column):
        return replace(among, register=keep_if(scope, among.register, require))
    if column.holds is Holds.NAMES:
        return replace(among, register=scope.get(Op.KEEP_NAME, among.register, word), is_named=True)
    if column.holds is Holds.FACES:
        return replace(among, register=scope.get(Op.KEEP_MARKED, among.register, FACE, word))
    register = scope.get(Op.KEEP, among.register, word)
    if (guise := scope.tables.guise(column)) is not None:
        wilds = scope.get(Op.KEEP, among.register, scope.constant(scope.tables.marks[guise].wilds))
        register = scope.get(Op.UNION, register, scope.get(Op.KEEP_MARKED, wilds, guise, word))
    return replace(among, register=register, is_named=among.is_named or _has_one_name_a_word(among, column))


def _has_one_name_a_word(among: Cards, column: Column) -> bool:
    """As face-up "gems of that colour" may, which are then no choice."""
    if among.kinds is None or not among.piles:
        return False
    is_public = all(ref.plan.pile.facing is Facing.UP for ref in among.piles)
    return is_public and all(len(among.kinds & tag.kinds.keys()) <= 1 for tag in column.tags.values())


def keep_alike(scope: Scope, among: Cards, column: object, model: Operand) -> Cards:
    """Those that have the same in a column as a card has. If it has several words there, any of them will do."""
    alike = keep_word(scope, among, column, columns.trait(scope, column, model).cell)
    others = columns.later_words(scope, column, model)
    if not others:
        return alike
    register = scope.copy(alike.register)
    for word in others:
        with scope.until() as blank:
            scope.emit(Op.IF_EQUAL, word, scope.tables.zero, blank)
            scope.emit(Op.UNION, register, register, keep_word(scope, among, column, word).register)
    return replace(among, register=register)


def _keep_by_column(scope: Scope, among: Cards, column: object, comparison: Node) -> Cards:
    if columns.holds_words(column) and kind_of(comparison) in ("equal", "unequal"):
        assert isinstance(column, Column)
        word = conditions.comparable(scope, comparison.children[0], column)
        if word.column is column or column.holds is Holds.FACES:
            alike = keep_word(scope, among, column, word.cell)
            if kind_of(comparison) == "equal":
                return alike
            return replace(among, register=scope.get(Op.WITHOUT, among.register, alike.register))
    test = conditions.comparer(scope, comparison, column)
    if not scope.tables.script.deck.has_twins or not isinstance(column, Column) or column.holds is not Holds.NUMBERS:
        register = keep_if(
            scope, among.register, lambda inner, fail: test(columns.trait(inner, column, cards.it(inner)), fail)
        )
        return replace(among, register=register)
    kept = scope.get(Op.ONLY, scope.tables.none)  # identical cards stand or fall together
    with scope.each_card(scope.get(Op.DISTINCT, among.register)) as (one, onward):
        test(columns.trait(scope.but(credit=None), column, one), onward)
        scope.emit(Op.TWINS, kept, among.register, one)
    return replace(among, register=kept)


def keep_extreme(scope: Scope, among: Cards, node: Node) -> Register:
    which, column = node.children
    if (table := columns.plain_table(scope, column.thing)) is not None:
        return scope.get(Op.KEEP_EXTREME, among.register, table, 1 if kind_of(which) == "most" else -1)
    best = columns.extreme(scope, column.thing, among.register, kind_of(which) == "most")

    def require(inner: Scope, fail: object) -> None:
        inner.emit(Op.IF_UNEQUAL, columns.amount(inner, column.thing, cards.it(inner)), best, fail)

    return keep_if(scope, among.register, require)
