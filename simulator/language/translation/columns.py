"""Reading a column of one card, or summing it up over several."""

import operator
from typing import Any

from simulator.language.machine.instructions import Op, Summary
from simulator.language.machine.records import ACTOR, AMOUNT, CARD, FACE, RESULT
from simulator.language.reading.deck import WORD_FACES, is_a_note, number_in
from simulator.language.reading.names import Column, Counter, Definition, Facing, Holds, Tag
from simulator.language.reading.words import spelling_of
from simulator.language.translation import cards, loops, modifiers, narrowing, numbers
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, Value, contains, kind_of, part, parts
from simulator.language.translation.selections import Cards
from simulator.language.translation.tables import Tables
from simulator.names import column_name

_COMPARISONS = {
    "equal": operator.eq, "unequal": operator.ne, "at_least": operator.ge, "at_most": operator.le,
    "more_than": operator.gt, "less_than": operator.lt,
}  # fmt: skip


def holds_words(column: object) -> bool:
    return isinstance(column, Column) and column.holds in (Holds.WORDS, Holds.NAMES, Holds.FACES)


def face(scope: Scope) -> Column:
    if not any(kind.faces for kind in scope.tables.script.deck.kinds):
        raise scope.error('only a die can be "showing" something, and this game has none.')
    return scope.tables.script.deck.face


def sure_tag(scope: Scope, tag: Tag) -> Tag:
    if tag.rivals and tag.column:
        rival = tag.rivals[0].column
        if rival is tag.column:
            raise scope.error(f'"{tag.name}" and "{tag.rivals[0].name}" read the same. Rename one.')
        where = f"the column {rival.name}" if rival else "the name of a sheet"
        fix = f'"a card with {tag.column.name} {tag.name}"'
        raise scope.error(
            f'"{tag.name}" is in the column {tag.column.name}, and is {where} too. Say which, as in {fix}.'
        )
    if tag.column:
        scope.tables.named_in_rules.add(tag.column)
    scope.tables.named_tags.add(tag)
    return tag


def _say_it_is_the_name(scope: Scope, name: Tag, text: str) -> None:
    assert name.namesake
    either = f'"cards named {name.name}" or "{name.namesake.name} cards"'
    if spelling_of(text) != spelling_of(name.name):
        raise scope.error(f'"{name.name}" is one card\'s name, and a tag that others have too. Write {either}.')
    scope.note(f'"{text}" is the card of that name: for all that have the tag, write "{name.namesake.name} card"')


def word_in(scope: Scope, column: Column, text: str, tag: Tag | None = None) -> Tag:
    found = tag if tag and tag.column is column else column.tags.get(spelling_of(tag.name if tag else text))
    if found is None:
        words = ", ".join(each.name for each in list(column.tags.values())[:12])
        raise scope.error(f'"{text}" is not a {column.name}. Choose from: {words}.')
    scope.tables.named_in_rules.add(column)
    scope.tables.named_tags.add(found)
    return found


def all_values(scope: Scope, column: object) -> list[int]:
    """All the words, faces or printed numbers that can be named in a column, from the lowest."""
    tables = scope.tables
    if isinstance(column, Column) and column.holds is Holds.FACES:
        return sorted({face for kind in tables.script.deck.kinds for face in kind.faces})
    if isinstance(column, Column) and column.holds is Holds.NUMBERS and column.cells:
        tables.named_in_rules.add(column)
        return sorted({number_in(column, kind) for kind in column.cells})
    if not isinstance(column, Column) or column.holds is not Holds.WORDS or not column.tags:
        raise scope.error("this needs a column of a sheet that holds words or numbers, such as a suit or a rank.")
    tables.named_in_rules.add(column)
    return [tables.word(tag) for tag in tables.tags(column) if tag is not column.wild]


def value_in(column: Any, cell: Operand) -> Value:
    return Value(cell, column if holds_words(column) else None)


def commonest(scope: Scope, column: Any, among: Register) -> Value:
    """With no cards it is 0, or no word."""
    best = scope.copy(scope.tables.zero)
    most = scope.copy(scope.tables.one)

    def count(inner: Scope) -> None:
        word = inner.said.words[column]
        found = inner.get(Op.COUNT, narrowing.keep_word(inner, Cards(among), column, word).register)
        with inner.until() as fewer:
            inner.emit(Op.IF_LESS, found, most, fewer)
            inner.emit(Op.COPY, most, found)
            inner.emit(Op.COPY, best, word)

    loops.for_each_word(scope, column, count)
    scope.note(f"of those that tie, it is the {'last in the sheet' if column.holds is Holds.WORDS else 'highest'}")
    return value_in(column, best)


def fixed_kinds(scope: Scope, node: Node, is_printed: bool = False) -> frozenset[int] | None:
    """The kinds that a part of a description fits, if that never changes in play."""
    deck = scope.tables.script.deck
    every = frozenset(range(len(deck.kinds)))
    children = node.children
    match kind_of(node):
        case "tag" | "not_tag":
            tag = sure_tag(scope, children[0].thing)
            if tag.namesake:
                _say_it_is_the_name(scope, tag, str(children[0]))
            has_guises = not is_printed and scope.tables.guise(tag.column) is not None
            if tag.column is deck.face or has_guises:
                return None
            return frozenset(tag.kinds) if kind_of(node) == "tag" else every - set(tag.kinds)
        case "named":
            return frozenset(word_in(scope, deck.names, str(children[0]), children[0].thing).kinds)
        case "with_ability":
            return frozenset(children[0].thing.cells)
        case "any_card":
            return frozenset(range(deck.rated))
        case "any_die":
            face(scope)
            return frozenset(range(deck.rated, len(deck.kinds)))
        case "anything" | "printed" | "at_random" | "known" | "meld":
            return every
        case "defined_kind":
            tree = children[0].thing.sentence.tree
            if tree is None or cards.has_place(tree):
                return None
            return _fitting_all(cards.defining(scope, children[0].thing), tree.children, is_printed)
        case "noun":
            found = _fitting_all(scope, children, is_printed or bool(parts(node, "printed")))
            if found is not None and not found and len(parts(node, "tag")) > 1:
                raise scope.error(f'no card is all of "{scope.text_of(node)}". For either of them, put "or" between.')
            return found
        case "kinds" | "bracketed_kinds" | "that_is" | "other_than":
            each = [fixed_kinds(scope, child, is_printed) for child in children]
            if None in each:
                return None
            any_of = frozenset().union(*(kinds for kinds in each if kinds))
            return every - any_of if kind_of(node) == "other_than" else any_of
        case "with_column":
            return _fixed_by_number(scope, children[0].thing, children[1])
    return None


def _fitting_all(scope: Scope, nodes: list[Node], is_printed: bool) -> frozenset[int] | None:
    each = [fixed_kinds(scope, node, is_printed) for node in nodes]
    return None if None in each else frozenset.intersection(*(kinds for kinds in each if kinds is not None))


def _fixed_by_number(scope: Scope, column: object, comparison: Node) -> frozenset[int] | None:
    if (
        not _is_plain(scope, column)
        or kind_of(comparison) not in _COMPARISONS
        or kind_of(comparison.children[0]) != "INT"
    ):
        return None
    assert isinstance(column, Column)
    scope.tables.named_in_rules.add(column)
    fits = _COMPARISONS[kind_of(comparison)]
    kinds = range(len(scope.tables.script.deck.kinds))
    return frozenset(kind for kind in kinds if fits(number_in(column, kind), comparison.children[0].thing))


def _is_plain(scope: Scope, column: object) -> bool:
    """Whether it holds numbers that nothing changes."""
    return isinstance(column, Column) and column.holds is Holds.NUMBERS and not modifiers.changes(scope, column)


def _number_table(tables: Tables, column: Column) -> int:
    return tables.table(column, lambda: {kind: number_in(column, kind) for kind in column.cells})


def plain_table(scope: Scope, column: object) -> int | None:
    if not _is_plain(scope, column):
        return None
    assert isinstance(column, Column)
    scope.tables.named_in_rules.add(column)
    return _number_table(scope.tables, column)


def _word_tables(tables: Tables, column: Column) -> list[int]:
    """The first has each kind's first word, the next its second, and so on."""
    words: dict[int, list[int]] = {}
    for tag in column.tags.values():
        if tag is not column.wild or tables.guise(column) is None:
            for kind, times in tag.kinds.items():
                words.setdefault(kind, []).extend([tables.word(tag)] * times)

    def table(place: int) -> int:
        return tables.table((column, place), lambda: {k: its[place] for k, its in words.items() if place < len(its)})

    return [table(place) for place in range(max(map(len, words.values()), default=1))]


def later_words(scope: Scope, column: object, card: Operand) -> list[Register]:
    """All but the first of a card's words in a column, with 0 where it has fewer than another card."""
    if not isinstance(column, Column) or column.holds is not Holds.WORDS:
        return []
    return [scope.get(Op.COLUMN, table, card) for table in _word_tables(scope.tables, column)[1:]]


def trait(scope: Scope, column: Any, card: Operand, among: Register | None = None) -> Value:
    """`among` are the cards that it is being scored with."""
    tables = scope.tables
    if isinstance(column, Counter):
        return Value(scope.get(Op.MARK, tables.counter(column), card))
    if isinstance(column, Definition):
        inner = cards.defining(scope, column).saying(it=card, its_source="").but(this=card, credit=None)
        return Value(modifiers.modified(scope, column, card, numbers.number(inner, column.sentence.tree)))
    tables.named_in_rules.add(column)
    match column.holds:
        case Holds.NAMES:
            return Value(scope.get(Op.NAME, card), column)
        case Holds.FACES:
            return Value(scope.get(Op.MARK, FACE, card), column)
        case Holds.WORDS:
            return Value(scope.get(Op.COLUMN, _word_tables(tables, column)[0], card), column)
        case Holds.POSITIONS:
            tables.has_positions |= not scope.is_bot
            for plan in tables.piles.values():
                plan.is_ordered |= (
                    plan.pile.facing is Facing.UP and plan.pile is not tables.script.box and not scope.is_bot
                )
            return Value(scope.get(Op.POSITION, card))
        case Holds.FORMULAS:
            return Value(modifiers.modified(scope, column, card, _score(scope, column, card, among)))
    return Value(modifiers.modified(scope, column, card, scope.get(Op.COLUMN, _number_table(tables, column), card)))


def amount(scope: Scope, column: Any, card: Operand, among: Register | None = None) -> Operand:
    return as_number(scope, trait(scope, column, card, among))


def as_number(scope: Scope, value: Value) -> Operand:
    """A face that is a word counts as 0."""
    column = value.column
    if column is None or (column.holds is Holds.FACES and not column.tags):
        return value.cell
    if column.holds is Holds.FACES:
        number = scope.copy(value.cell)
        with scope.until() as is_number:
            scope.emit(Op.IF_LESS, number, scope.constant(WORD_FACES), is_number)
            scope.emit(Op.COPY, number, scope.tables.zero)
        return number
    if column.holds is Holds.WORDS and any(text.lstrip("+-")[:1].isdigit() for text, _ in column.cells.values()):
        for kind in column.cells:
            number_in(column, kind)  # which names the first cell that is at fault
    raise scope.error(f"{column.name} holds words, and a number is needed here.")


def formula_routines(tables: Tables, column: Column) -> dict[int, Label]:
    """Where each card's formula will be. A cell that is only a number needs none."""
    labels: dict[int, Label] = tables.once(
        ("formulas", column), lambda: {kind: Label() for kind in column.sentences if _bare_number(column, kind) is None}
    )
    return labels


def _bare_number(column: Column, kind: int) -> int | None:
    text = column.cells[kind][0]
    return int(text) if text.isascii() and text.isdigit() and len(text) < 7 else None


def _score(scope: Scope, column: Column, card: Operand, among: Register | None) -> Operand:
    tables = scope.tables
    copies: Operand = tables.one
    trees = (sentence.tree for block in column.sentences.values() for sentence in block)
    if tables.once(("by copies", column), lambda: any(contains(tree, "per_set", "ladder_by_copies") for tree in trees)):
        if among is None:
            among = scope.get(Op.OWNED, scope.get(Op.HOLDER, card))
        alike = scope.get(Op.KEEP_NAME, among, scope.get(Op.NAME, card))
        copies = scope.get(Op.COUNT, alike)
        with scope.until() as is_first:
            scope.emit(Op.IF_EQUAL, scope.get(Op.FIRST, alike), card, is_first)
            scope.emit(Op.COPY, copies, tables.zero)
        scope.emit(Op.COPY, AMOUNT, copies)
    bare = tables.table(column, lambda: {kind: _bare_number(column, kind) or 0 for kind in column.cells})
    scope.emit(Op.COPY, RESULT, scope.get(Op.COLUMN, bare, card))
    scope.emit(Op.COPY, CARD, card)
    scope.emit(Op.COPY, ACTOR, tables.none if scope.actor is None else scope.actor)
    routines = tables.table(("formulas", column), lambda: dict(formula_routines(tables, column)))
    scope.emit(Op.CALL_TEXT, routines, card, None, tables.snag(scope.sentence, "scores kept asking for each other"))
    return scope.copy(RESULT)


def _kinds_with_any(scope: Scope, column: Any) -> frozenset[int] | None:
    """The only kinds for which a column can be other than 0, if that is known."""
    if modifiers.changes(scope, column):
        return None
    if isinstance(column, Column) and column.holds in (Holds.NUMBERS, Holds.FORMULAS):
        return frozenset(column.cells)
    if not isinstance(column, Definition) or column.sentence.tree is None:
        return None
    nodes = [node for node in column.sentence.tree.iter_subtrees() if node.data not in ("plus", "minus", "bracketed")]
    if any(node.data != "its_column" for node in nodes) or any(
        column.sentence.tree.scan_values(lambda name: name.type != "COLUMN")
    ):
        return None
    each = [_kinds_with_any(scope, node.children[0].thing) for node in nodes]
    return None if None in each else frozenset().union(*(kinds for kinds in each if kinds))


def total(scope: Scope, column: Any, among: Register) -> Operand:
    if not scope.credit and (table := plain_table(scope, column)) is not None:
        return scope.get(Op.TOTAL, among, table)
    found = scope.copy(scope.tables.zero)
    worth_something = among
    if (kinds := _kinds_with_any(scope, column)) is not None:
        worth_something = scope.get(Op.KEEP, among, scope.tables.fixed_set(kinds))
    with scope.each_card(worth_something) as (card, _):
        points = amount(scope.but(credit=None), column, card, among)
        scope.emit(Op.ADD, found, found, points)
        numbers.credit(scope, points, "", card)
    return found


def extreme(scope: Scope, column: Any, among: Register, is_highest: bool) -> Register:
    """It is 0 if there are no cards."""
    best = scope.copy(scope.tables.zero)
    any_yet = scope.copy(scope.tables.zero)
    with scope.each_card(among) as (card, onward):
        number = amount(scope.but(credit=None), column, card, among)
        with scope.until() as not_first:
            scope.emit(Op.IF_UNEQUAL, any_yet, scope.tables.zero, not_first)
            scope.emit(Op.COPY, any_yet, scope.tables.one)
            scope.emit(Op.COPY, best, number)
            scope.jump(onward)
        scope.emit(Op.MOST if is_highest else Op.LEAST, best, best, number)
    return best


def summary(scope: Scope, column: Any, among: Register, how: Summary, set_size: int = 1) -> Register:
    """A card with several words in the column counts for each, and one with none for nothing."""
    tables = scope.tables
    if column is tables.script.deck.names and how is Summary.DIFFERENT:
        return scope.get(Op.COUNT, scope.get(Op.ONE_OF_EACH, among))
    start = scope.get(Op.TALLY_START)
    with scope.each_card(among) as (card, _):
        if how is Summary.LONGEST_RUN:
            scope.emit(Op.TALLY, amount(scope, column, card))
        elif isinstance(column, Column) and column.holds is Holds.WORDS:
            tables.named_in_rules.add(column)
            words = [scope.get(Op.COLUMN, table, card) for table in _word_tables(tables, column)]
            if (guise := tables.guise(column)) is not None:
                words.append(scope.get(Op.MARK, guise, card))
            for word in words:
                with scope.until() as blank:
                    scope.emit(Op.IF_EQUAL, word, tables.zero, blank)
                    scope.emit(Op.TALLY, word)
        else:
            scope.emit(Op.TALLY, trait(scope, column, card).cell)
    return scope.get(Op.SUMMARY, start, how, scope.constant(set_size))


def only_number(scope: Scope, description: Node) -> Column:
    """The column that makes one of some cards "the highest", or by which they add up."""
    deck = scope.tables.script.deck
    kinds = part(description, "kinds")
    meant = (kinds and fixed_kinds(scope, kinds)) or frozenset(range(len(deck.kinds)))
    if not meant & set(range(deck.rated)):
        return deck.face
    numbered = [each for each in deck.columns.values() if each.holds is Holds.NUMBERS and not is_a_note(each.name)]
    found = [column for column in numbered if meant & column.cells.keys()]
    if len(found) != 1:
        names = ", ".join(column.name for column in found)
        name = found[0].name if found else "COLUMN"
        example = (
            f'"cards with total {name} 7"' if part(description, "adding_up") else f'"the card with the highest {name}"'
        )
        raise scope.error(f"say by which number, as in {example}." + (f" These cards have: {names}." if names else ""))
    scope.note(f"by {found[0].name}")
    return found[0]


def cost_in(scope: Scope, card: Operand, cost: Any, words: Column, word: Operand) -> Operand:
    """A card's number for one word of a column: how often its `cost` lists that word, or else the column so named."""
    tables = scope.tables
    deck = tables.script.deck
    cost = cost or deck.columns.get("cost")
    found = scope.copy(tables.zero)
    is_anywhere = False
    for tag in tables.tags(words):
        name = column_name(tag.name)
        own = next(filter(None, map(deck.columns.get, (f"{name}_cost", f"cost_{name}", name))), None)
        listed = cost.tags.get(spelling_of(tag.name)) if isinstance(cost, Column) else None
        with scope.until() as other_word:
            scope.emit(Op.IF_UNEQUAL, word, scope.constant(tables.word(tag)), other_word)
            if listed:
                tables.named_in_rules.add(cost)
                scope.emit(Op.COPY, found, symbols(scope, listed, scope.get(Op.ONLY, card), True))
            elif own:
                scope.emit(Op.COPY, found, amount(scope, own, card))
        is_anywhere |= bool(listed or own)
    if not is_anywhere:
        first = next(iter(words.tags.values())).name
        fix = f'Give each a column of numbers, such as "{first}", or list them under "cost": "{first} + {first}".'
        raise scope.error(f"no card has a cost in any {words.name}. {fix}")
    return found


def symbols(scope: Scope, tag: Tag, among: Register, is_printed: bool) -> Operand:
    """How often a word is on some cards, where one card may have it more than once."""
    tables = scope.tables
    if tag.column and tag.column.holds is Holds.FACES:
        return scope.get(Op.COUNT, narrowing.keep_tag(scope, among, tag))
    found = scope.get(Op.TOTAL, among, tables.table(tag, lambda: dict(tag.kinds)))
    if is_printed or (guise := tables.guise(tag.column)) is None:
        return found
    wilds = scope.get(Op.KEEP_MARKED, among, guise, scope.constant(tables.word(tag)))
    return scope.get(Op.ADD, found, scope.get(Op.COUNT, wilds))
