"""Numbers and words: counters, counts, sums and ladders."""

from typing import Any

from lark import Tree

from simulator.language.machine import records
from simulator.language.machine.instructions import Op, Summary
from simulator.language.reading.names import Column, Counter, Whose
from simulator.language.translation import cards, choices, columns, conditions, loops, modifiers, players, scoring
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, OutOfSightError, Scope, Value, kind_of, name_of, part

_ARITHMETIC = {"times": Op.MULTIPLY, "smaller": Op.LEAST, "larger": Op.MOST}
_SUMMARIES = {"different": Summary.DIFFERENT, "largest_set": Summary.LARGEST_SET, "longest_run": Summary.LONGEST_RUN}
_OVER_CARDS = (*_SUMMARIES, "count_cards", "total", "extreme_of", "sets_of", "symbols", "printed_symbols")
_BEYOND_ANY = 1_000_000_000
_CREDITING_THEIR_PARTS = ("plus", "minus", "bracketed", "defined_number", "best", "total", "counter")


def number(scope: Scope, node: Node) -> Operand:
    return columns.as_number(scope, value(scope, node))


def measured(scope: Scope, which: Node, node: Node) -> Operand:
    """What is compared in "the most cards", which is how many, and in "the highest card", which is its number."""
    is_by_height = scope.text_of(which).lower().split()[-1:] in (["highest"], ["lowest"])
    if is_by_height and kind_of(node) == "count_cards" and "number" not in scope.text_of(node).lower().split()[:2]:
        column = name_of("COLUMN", columns.only_number(scope, node.children[0]))
        end = Tree("most", []) if scope.text_of(which).lower().startswith((",", "from")) else which
        node = Tree("extreme_of", [end, column, node.children[0]], node.meta)
    return number(scope, node)


def half(scope: Scope, whole: Operand, rounding: Node) -> Operand:
    return _divided(scope, whole, scope.constant(2), rounding)


def remainder(scope: Scope, whole: Operand, by: Operand) -> Operand:
    return scope.get(Op.SUBTRACT, whole, scope.get(Op.MULTIPLY, scope.get(Op.DIVIDE, whole, by), by))


def _divided(scope: Scope, whole: Operand, by: Operand, rounding: Node) -> Operand:
    if rounding is None:
        scope.note("dividing rounds down")
    elif kind_of(rounding) == "rounded_up":
        zero = scope.tables.zero
        return scope.get(Op.SUBTRACT, zero, scope.get(Op.DIVIDE, scope.get(Op.SUBTRACT, zero, whole), by))
    return scope.get(Op.DIVIDE, whole, by)


def value(scope: Scope, node: Node) -> Value:
    if scope.credit and kind_of(node) not in _CREDITING_THEIR_PARTS:
        found = value(scope.but(credit=None), node)
        credit(scope, found.cell, scope.text_of(node))
        return found
    if kind_of(node) in _OVER_CARDS:
        return Value(_over_cards(scope, node))
    return _named_value(scope, node) or Value(_arithmetic(scope, node))


def credit(scope: Scope, points: Operand, line: str, card: Operand | None = None, is_told: bool = True) -> None:
    """If a score is being counted, put these points down to a card, or else to a line."""
    if scope.credit:
        seat, sign = scope.credit
        with scope.until() as nothing:
            scope.emit(Op.IF_EQUAL, points, scope.tables.zero, nothing)
            signed = points if sign > 0 else scope.get(Op.SUBTRACT, scope.tables.zero, points)
            scope.tables.credits_cards |= card is not None
            row = scope.tables.point_line(line) if line else 0
            scope.emit(
                Op.CREDIT,
                scope.tables.none if card is None else card,
                row,
                seat,
                signed,
                remark="scores" if is_told else "",
            )


def whose_counter(scope: Scope, counter: Counter, owner: Node) -> Operand:
    """The seat to add to a counter's first cell."""
    if counter.whose is Whose.TABLE:
        if owner is not None and not (scope.tables.seats == 1 or scope.tables.script.declared.cooperative):
            raise scope.error(f'there is one {counter.name}, and it is the table\'s. Write just "{counter.name}".')
        return scope.tables.zero
    if owner is not None:
        return players.owner(scope, owner)
    return scope.need_actor(f'it is not clear whose "{counter.name}" is meant')


def read_counter(scope: Scope, counter: Counter, seat: Operand) -> Operand:
    if scope.is_bot and counter.is_secret and seat is not scope.viewer:
        raise OutOfSightError(*scope.error(f"a bot cannot see this {counter.name}.").details)
    if counter in scope.trying and (counter.whose is Whose.TABLE or seat is scope.actor):
        return scope.trying[counter]
    cell = scope.tables.counter(counter)
    return cell if counter.whose is Whose.TABLE else scope.get(Op.GET, cell, seat)


def _owner_of(node: Node) -> Node:
    return node.children[0] if node.children and kind_of(node.children[0]) in cards.OWNERS else None


def _that_number(scope: Scope, words: str) -> Operand:
    """Moving cards changes "that many". It changes "that number" only if none has been chosen or given."""
    said = scope.said
    if said.given is None or said.given is said.number or "number" not in words.casefold():
        return scope.need(said.number, words, "Choose a number or move some cards first.")
    scope.note('"that number" is the one that was chosen or given. For the cards last moved, write "that many"')
    return said.given


def _about(scope: Scope, node: Node, word: str) -> Operand:
    """The player whom a possessive names, or else the one who is acting."""
    owner = _owner_of(node)
    return players.owner(scope, owner) if owner else scope.need_actor(f'it is not clear whose "{word}" is meant')


def _named_value(scope: Scope, node: Node) -> Value | None:
    tables = scope.tables
    match kind_of(node):
        case "INT":
            return Value(scope.constant(node.thing))
        case "SETTING":
            if scope.actor is None:
                return Value(tables.setting(node.thing))
            return Value(modifiers.modified(scope, node.thing, scope.actor, tables.setting(node.thing)))
        case "setting_of":
            setting = node.children[1].thing
            return Value(modifiers.modified(scope, setting, _about(scope, node, setting.name), tables.setting(setting)))
        case "bracketed":
            return value(scope, node.children[0])
        case "counter":
            counter: Counter = node.children[-1].thing
            if scope.credit:
                tables.score_counters[counter] = scope.credit[1]
            return Value(read_counter(scope, counter, whose_counter(scope, counter, _owner_of(node))), counter.column)
        case "defined_number":
            definition = node.children[-1].thing
            inner = scope.as_player(players.owner(scope, node.children[0])) if _owner_of(node) else scope
            inner = cards.defining(inner, definition)
            if scope.credit and kind_of(definition.sentence.tree) not in _CREDITING_THEIR_PARTS:
                whole = value(inner.but(credit=None), definition.sentence.tree)
                credit(scope, whole.cell, definition.name)
                return whole
            return value(inner, definition.sentence.tree)
        case "turns_taken":
            return Value(scope.get(Op.GET, records.TURNS, _about(scope, node, "turns taken")))
        case "final_score":
            assert scope.sentence
            inner = scope.inside("final score", scope.sentence)
            return Value(scoring.final_score(inner, _about(scope, node, "final score")))
        case "finishing_place":
            return Value(_finishing_place(scope, _about(scope, node, "finishing place")))
        case "symbols_on":
            only = scope.get(Op.ONLY, cards.card(scope, node.children[0]))
            return Value(_symbols(scope, node.children[1], node.children[2].thing, only, False))
        case "cost_in_word":
            *cost, words = (child.thing for child in node.children[1:])
            word = scope.need(
                scope.said.words.get(words), f"that {words.name}", f'Put it under "for each {words.name}".'
            )
            return Value(
                columns.cost_in(scope, cards.card(scope, node.children[0]), next(iter(cost), None), words, word)
            )
        case "that_number":
            return Value(_that_number(scope, scope.text_of(node)))
        case "round_number":
            return Value(records.ROUND)
        case "number_of_players":
            return Value(tables.players)
        case "own_column":
            column = node.children[0].thing
            card = scope.said.it if scope.said.it is not None else scope.this
            if card is None:
                raise scope.error(
                    f'say which card\'s "{column.name}" is meant, or write "total {column.name} of PILE".'
                )
            return columns.trait(scope, column, cards.it(scope) if card is scope.said.it else card)
        case "its_column":
            return columns.trait(scope, node.children[0].thing, cards.it(scope))
        case "column_of":
            column, described = node.children if kind_of(node.children[0]) == "COLUMN" else node.children[::-1]
            return columns.trait(scope, column.thing, cards.card(scope, described))
        case "side_played":
            column = node.children[1].thing
            if not any(each.children[0].thing is column for each in tables.nodes.get("play_as_different", ())):
                fix = f'Write "total {column.name} of your PILE", or "each player plays as a different {column.name}".'
                raise scope.error(f"cards have a {column.name}, and players do not. {fix}")
            return Value(scope.get(Op.GET, tables.seat_cells("sides"), _about(scope, node, column.name)), column)
        case "named_word":
            column = node.children[0].thing
            word = scope.need(scope.said.words.get(column), scope.text_of(node), f"Name a {column.name} first.")
            return columns.value_in(column, word)
        case "commonest":
            found = cards.resolve(scope, node.children[1], lambda: cards.actors_cards(scope))
            return columns.commonest(scope, node.children[0].thing, cards.looked_into(scope, found).register)
    return None


def _finishing_place(scope: Scope, seat: Operand) -> Operand:
    """Those who have not finished share the next place."""
    tables = scope.tables
    if not tables.uses("finish"):
        raise scope.error('nobody ever finishes. Add a step such as "if your hand is empty, finish".')
    place = scope.get(Op.GET, tables.seat_cells("places"), seat)
    with scope.until() as has_finished:
        scope.emit(Op.IF_UNEQUAL, place, tables.zero, has_finished)
        scope.emit(Op.ADD, place, scope.get(Op.COUNT_SEATS, tables.cell("finished")), tables.one)
    return place


def _sum_over_words(scope: Scope, node: Node) -> Operand:
    column, formula = node.children[0].thing, node.children[-1]
    total = scope.copy(scope.tables.zero)
    loops.for_each_word(
        scope, column, lambda inner: scope.emit(Op.ADD, total, total, number(inner, formula)), part(node, "found_in")
    )
    scope.note(f"it is added up over each {column.name}")
    return total


def _sum_over_best(scope: Scope, node: Node) -> Operand:
    """Each pass finds the next value down, and how many words have it."""
    tables = scope.tables
    which = kind_of(node.children[0])
    count, column, formula = node.children[1:]
    sign = tables.none if which == "worst_words" else tables.one
    wanted = scope.copy(scope.constant(count.thing))
    total = scope.copy(tables.zero)
    ceiling = scope.copy(scope.constant(_BEYOND_ANY))
    with scope.loop() as done:
        best, words = scope.copy(scope.constant(-_BEYOND_ANY)), scope.copy(tables.zero)

        def weigh(inner: Scope) -> None:
            found = inner.get(Op.MULTIPLY, number(inner, formula), sign)
            with inner.until() as passed_over:
                inner.emit(Op.IF_AT_LEAST, found, ceiling, passed_over)
                inner.emit(Op.IF_LESS, found, best, passed_over)
                with inner.until() as is_tied:
                    inner.emit(Op.IF_EQUAL, found, best, is_tied)
                    inner.emit(Op.COPY, best, found)
                    inner.emit(Op.COPY, words, tables.zero)
                inner.emit(Op.ADD, words, words, tables.one)

        loops.for_each_word(scope, column.thing, weigh)
        scope.emit(Op.IF_EQUAL, words, tables.zero, done)
        taken = scope.get(Op.LEAST, words, wanted)
        counted = scope.get(Op.SUBTRACT, words, taken) if which == "other_words" else taken
        scope.emit(Op.ADD, total, total, scope.get(Op.MULTIPLY, counted, best))
        scope.emit(Op.SUBTRACT, wanted, wanted, taken)
        scope.emit(Op.COPY, ceiling, best)
        if which != "other_words":
            scope.emit(Op.IF_EQUAL, wanted, tables.zero, done)
    scope.note(f"each {column.thing.name} is ranked by this same number")
    return scope.get(Op.MULTIPLY, total, sign)


def _over_players(scope: Scope, node: Node) -> Operand:
    """The total of a counter or a defined number, or its highest or lowest. With no players it is 0."""
    name = part(node, "COUNTER", "NUMBER")
    who, which = node.children[-1], part(node, "most", "fewest")
    left = scope.copy(players.still_in(scope) if who is name else players.seats(scope, who))
    combine = {"most": Op.MOST, "fewest": Op.LEAST}[kind_of(which)] if which else Op.ADD
    found = scope.copy(scope.tables.zero)
    if which:
        scope.emit(Op.COPY, found, _number_of_player(scope, name, players.first_of(scope, left)))
    with scope.each_seat(left) as (seat, _):
        scope.emit(combine, found, found, _number_of_player(scope, name, seat))
    return found


def _number_of_player(scope: Scope, name: Node, seat: Operand) -> Operand:
    """Under "so that", the chooser's own counter has the value that is being tried."""
    if kind_of(name) == "NUMBER":
        return number(scope.as_player(seat), Tree("defined_number", [name]))
    counter: Counter = name.thing
    if counter.whose is not Whose.PLAYER or counter.column or counter.holds_player:
        raise scope.error(f'this needs a number that each player has, and "{counter.name}" is not one.')
    found = scope.copy(read_counter(scope, counter, seat))
    if counter in scope.trying:
        with scope.until() as anothers:
            scope.emit(Op.IF_UNEQUAL, seat, scope.actor, anothers)
            scope.emit(Op.COPY, found, scope.trying[counter])
    return found


def _refuse_if_unclear(scope: Scope, node: Node) -> None:
    """In "the larger of 0 and A - B", the sum could end at either."""
    first = node.children[0]
    if kind_of(first) in ("smaller", "larger", "difference") and kind_of(node) in ("plus", "minus", "times", "divided"):
        whole, inner, last = scope.text_of(node), scope.text_of(first), scope.text_of(first.children[1])
        rest = whole.removeprefix(inner)
        either = f'"{inner.removesuffix(last)}({last}{rest})" or "({inner}){rest}"'
        raise scope.error(f"this could mean two things. Write {either}.")


def _arithmetic(scope: Scope, node: Node) -> Operand:
    children = node.children
    zero = scope.tables.zero
    kind = kind_of(node)
    if kind in ("plus", "minus", "times", "divided") and any(
        kind_of(child) in ("times", "divided") for child in children
    ):
        inner = next(child for child in children if kind_of(child) in ("times", "divided"))
        scope.note(f'"{scope.text_of(inner)}" is worked out first')
    if children:
        _refuse_if_unclear(scope, node)
    match kind:
        case "twice":
            return scope.get(Op.MULTIPLY, scope.constant(2), number(scope, children[0]))
        case "difference":
            one, other = (number(scope, child) for child in children)
            return scope.get(Op.MOST, scope.get(Op.SUBTRACT, one, other), scope.get(Op.SUBTRACT, other, one))
        case "remainder":
            return remainder(scope, number(scope, children[0]), number(scope, children[1]))
        case "plain_total":
            column = name_of("COLUMN", columns.only_number(scope, children[0]))
            return number(scope, Tree("total", [column, children[0]]))
        case "half":
            return half(scope, number(scope, children[0]), part(node, "rounded_up", "rounded_down"))
        case "divided":
            whole, by = (number(scope, child) for child in children[:2])
            return _divided(scope, whole, by, part(node, "rounded_up", "rounded_down"))
        case "sum_over_best":
            return _sum_over_best(scope, node)
        case "over_players":
            return _over_players(scope, node)
        case "sum_over_words":
            return _sum_over_words(scope, node)
        case "negative":
            found = number(scope, children[0])
            known = scope.value_of(found)
            return scope.get(Op.SUBTRACT, zero, found) if known is None else scope.constant(-known)
        case "plus":
            return scope.get(Op.ADD, number(scope, children[0]), number(scope, children[1]))
        case "minus":
            taken = scope.but(credit=(scope.credit[0], -scope.credit[1])) if scope.credit else scope
            return scope.get(Op.SUBTRACT, number(scope, children[0]), number(taken, children[1]))
        case "for_every":
            groups = scope.get(Op.DIVIDE, number(scope, children[2]), scope.constant(children[1].children[0].thing))
            return scope.get(Op.MULTIPLY, number(scope, children[0]), groups)
        case "count_players":
            return scope.get(Op.COUNT_SEATS, players.seats(scope, children[0]))
        case "random_number":
            if scope.is_bot or not (scope.is_main or scope.is_card_text or scope.cancelled):
                raise scope.error("a score, a modifier or a bot cannot roll for a number.")
            choices.chance(scope)
            return scope.get(Op.RANDOM, number(scope, children[0]), number(scope, children[1]))
        case "number_if":
            return _number_if(scope, node)
        case "ladder":
            scope.note("it is 0 for none, and its last step for any more")
            return _ladder(scope, children[0], number(scope, children[1]))
        case "ladder_by_copies":
            return _ladder(scope, children[0], _copies(scope))
        case "per_set":
            sets = scope.get(Op.DIVIDE, _copies(scope), scope.constant(children[1].thing))
            return scope.get(Op.MULTIPLY, number(scope, children[0]), sets)
        case "best":
            return _best(scope, node)
    left, right = (number(scope, child) for child in children)
    return right if kind == "times" and scope.value_of(left) == 1 else scope.get(_ARITHMETIC[kind], left, right)


def _copies(scope: Scope) -> Operand:
    if scope.copies is None:
        raise scope.error('this counts a card\'s own copies, so it belongs in a "scores" column. Say what to count.')
    scope.note("its copies score this once between them")
    return scope.copies


def _number_if(scope: Scope, node: Node) -> Operand:
    found = scope.number_register()
    with scope.until() as done:
        with scope.until() as otherwise:
            conditions.require(scope, node.children[1], otherwise)
            scope.emit(Op.COPY, found, number(scope, node.children[0]))
            scope.jump(done)
        scope.emit(Op.COPY, found, number(scope, node.children[2]) if len(node.children) > 2 else scope.tables.zero)
    return found


def _ladder(scope: Scope, steps: Node, count: Operand) -> Operand:
    """Nothing for none, and the last step for any more than it lists."""
    found = scope.copy(scope.tables.zero)
    with scope.until() as done:
        for needed, step in enumerate(steps.children, start=1):
            scope.emit(Op.IF_LESS, count, scope.constant(needed), done)
            scope.emit(Op.COPY, found, number(scope, step))
    return found


def _best(scope: Scope, node: Node) -> Operand:
    tables = scope.tables
    if not [column for column in tables.script.deck.columns.values() if tables.guise(column) is not None]:
        raise scope.error('no column has the word "wild" beside others that it could stand for.')
    quiet = scope.but(credit=None)
    among = cards.looked_into(scope, cards.resolve(scope, node.children[1], lambda: cards.actors_cards(scope))).register
    best = scope.copy(scope.constant(-_BEYOND_ANY))
    scope.get(Op.NEXT_GUISE, among, 1)
    with scope.loop() as done:
        scope.emit(Op.MOST, best, best, number(quiet, node.children[0]))
        scope.emit(Op.IF_EQUAL, scope.get(Op.NEXT_GUISE, among, 0), tables.zero, done)
    if scope.credit:
        credited = scope.copy(tables.zero)
        scope.get(Op.NEXT_GUISE, among, 1)
        with scope.loop() as done:
            with scope.until() as onward:
                scope.emit(Op.IF_UNEQUAL, credited, tables.zero, onward)
                scope.emit(Op.IF_UNEQUAL, number(quiet, node.children[0]), best, onward)
                number(scope, node.children[0])
                scope.emit(Op.COPY, credited, tables.one)
            scope.emit(Op.IF_EQUAL, scope.get(Op.NEXT_GUISE, among, 0), tables.zero, done)
    return best


def _over_cards(scope: Scope, node: Node) -> Operand:
    kind = kind_of(node)
    described = node.children[-1]
    printed = scope.tables.script.vocabulary.find("number", "COLUMN")
    if printed and kind == "count_cards" and kind_of(described.children[0]) in cards.ONE_CARD:
        return columns.amount(scope, printed, cards.card(scope, described))
    found = cards.resolve(scope.but(credit=None), described, lambda: cards.actors_cards(scope), kind == "count_cards")
    if kind == "count_cards":
        is_by_kind = part(described, "all_alike", "all_different")
        return cards.count(scope, described, (cards.looked_into(scope, found) if is_by_kind else found).register)
    among = cards.looked_into(scope, found).register
    column: Any = node.children[-2].thing
    match kind:
        case "total":
            return columns.total(scope, column, among)
        case "extreme_of":
            return columns.extreme(scope, column, among, kind_of(node.children[0]) == "most")
        case "sets_of":
            return columns.summary(scope, column, among, Summary.SETS, node.children[0].thing)
        case "symbols" | "printed_symbols":
            if len(node.children) == 2:  # "icons", which is no column here
                column = columns.sure_tag(scope, column).column
            return _symbols(scope, node.children[0], column, among, kind == "printed_symbols")
    return columns.summary(scope, column, among, _SUMMARIES[kind])


def _symbols(scope: Scope, word: Node, column: Any, among: Register, is_printed: bool) -> Operand:
    if not isinstance(column, Column):
        raise scope.error(f'"{word}" is not a word of that column.')
    return columns.symbols(scope, columns.word_in(scope, column, str(word), word.thing), among, is_printed)


def jump_unless_positive(scope: Scope, amount: Operand, label: Label) -> None:
    if (scope.value_of(amount) or 0) <= 0:
        scope.emit(Op.IF_AT_LEAST, scope.tables.zero, amount, label)
