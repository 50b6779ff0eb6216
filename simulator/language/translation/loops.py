"""Heads that repeat their blocks: loops, turns, rounds, and everyone at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from simulator.kit.events import MAX_SEATS
from simulator.language.machine.instructions import UNDER, Lasts, Op
from simulator.language.machine.records import ACTIVE, CAUSE, DIRECTION, ROUND, TRYING
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Facing
from simulator.language.translation import (
    cards,
    choices,
    columns,
    conditions,
    events,
    narrowing,
    numbers,
    offering,
    places,
    players,
    scoring,
    steps,
)
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Branch, Node, Scope, kind_of, part
from simulator.language.translation.selections import Cards
from simulator.language.translation.tables import LEAVING_PLAY, MAX_REPEATS, TIMES_LEFT


def head(scope: Scope, node: Node, body: Sequence[Sentence]) -> None:
    kind = kind_of(node)
    children = node.children
    if kind in ("as_often", "as_often_until", "up_to_times"):
        _as_often(scope, node, body)
        return
    if kind == "repeat_times":
        so_many_times(scope, children[0], lambda inner: steps.block(inner, body))
        return
    choices.begin(scope, "choose")
    scope = scope.but(offer=None, snag=scope.tables.snag(scope.sentence, "this did too much, and the game was stopped"))
    match kind:
        case "repeat_rounds":
            so_many_times(scope, children[0], lambda inner: _round(inner, body))
        case "rounds_until":
            _repeat(scope, children[0] if children else None, False, lambda inner: _round(inner, body))
        case "repeat_until" | "repeat_while" | "repeat":
            condition = children[0] if children else None
            _repeat(scope, condition, kind == "repeat_while", lambda inner: steps.block(inner, body))
        case "take_turns":
            condition = next((child for child in children if kind_of(child) != "starter"), None)
            _take_turns(scope, condition, part(node, "starter"), body)
        case "in_turn":
            _in_turn(scope, children[0], part(node, "starter"), part(node, "left", "right"), body)
        case "in_order":
            _in_order(scope, children[0], children[1], children[2], body)
        case "at_once":
            _at_once(scope, body)
        case "for_each_card":
            _for_each_card(scope, children[0], body)
        case _:
            for_each_word(scope, children[0].thing, lambda inner: steps.block(inner, body), part(node, "found_in"))


def _for_each_card(scope: Scope, which: Node, body: Sequence[Sentence]) -> None:
    """Those of one face-up pile are taken from the first that came to it, and any others in the order of the sheet."""
    found = cards.resolve(scope, which, lambda: cards.actors_cards(scope))
    piles = [ref.plan.pile for ref in found.piles if ref.seat is not None]
    is_a_row = (
        len(piles) == len(found.piles) == 1 and piles[0].facing is Facing.UP and piles[0] is not scope.tables.script.box
    )
    if is_a_row:
        places.keep_ordered(scope, found.piles)
    scope.note("from the first that came there" if is_a_row else "in the order of the sheet")
    left = scope.copy(found.register)
    with scope.loop() as done:
        if is_a_row:
            first = scope.get(Op.END_CARDS, left, scope.tables.one, UNDER)
            scope.emit(Op.WITHOUT, left, left, first)
            card = scope.get(Op.POP, first, done)
        else:
            card = scope.get(Op.POP, left, done)
        steps.block(scope.saying(it=card, its_source="each of those cards").leading(loop=done).but(is_even=False), body)


def _count_repeat(scope: Scope, repeats: Register) -> None:
    """Every loop has a cap, at which the game is stopped."""
    tables = scope.tables
    scope.emit(Op.ADD, repeats, repeats, tables.one)
    with scope.until() as within:
        scope.emit(Op.IF_AT_LEAST, tables.setting(MAX_REPEATS), repeats, within)
        choices.chance(scope.saying())
        scope.emit(
            Op.STOP,
            tables.snag(
                scope.sentence, "this was still repeating at the cap, rules.max_repeats, and the game was stopped"
            ),
        )


def _leave_if_out(scope: Scope, done: Label) -> None:
    if scope.tables.uses(*LEAVING_PLAY) and scope.actor is not None and not scope.even_if_out:
        scope.jump_unless_among(scope.actor, players.still_in(scope), done)


def so_many_times(scope: Scope, count: Node, body: Branch) -> None:
    left = scope.copy(numbers.number(scope, count))
    choices.begin(scope, "choose")
    scope = scope.but(offer=None, snag=scope.tables.snag(scope.sentence, "this did too much, and the game was stopped"))
    with scope.loop() as done:
        numbers.jump_unless_positive(scope, left, done)
        scope.emit(Op.SUBTRACT, left, left, scope.tables.one)
        body(scope.leading(loop=done))


def _until(scope: Scope, condition: Node, done: Label) -> None:
    """Each way in which the game's last loop can end is an ending that reports count."""
    is_last = scope.is_main and any(scope.sentence is each for each in _last_loop(scope))
    for one in condition.children if kind_of(condition) == "any_true" else [condition]:
        with scope.until() as not_yet:
            conditions.require(scope, one, not_yet)
            if is_last:
                scope.emit(Op.COPY, CAUSE, scope.constant(scope.tables.cause(_with_its_article(scope, one))))
            scope.jump(done)


def _with_its_article(scope: Scope, node: Node) -> str:
    before = scope.sentence.text[: node.meta.start_pos].split()[-1:] if scope.sentence and not node.meta.empty else []
    return " ".join([*(word for word in before if word.lower() in ("a", "an")), scope.text_of(node)])


def _last_loop(scope: Scope) -> list[Sentence]:
    play = scope.tables.script.sections.get("play", [])
    return [
        each
        for each in play
        if each.tree is not None and kind_of(each.tree) in ("take_turns", "repeat_until", "rounds_until")
    ][-1:]


def _repeat(scope: Scope, condition: Node, while_true: bool, body: Branch) -> None:
    repeats = scope.copy(scope.tables.zero)
    with scope.loop() as done:
        _leave_if_out(scope, done)
        if condition is not None and while_true:
            conditions.require(scope, condition, done)
        elif condition is not None:
            _until(scope, condition, done)
        _count_repeat(scope, repeats)
        body(scope.leading(loop=done).but(is_even=False))


def step_until(scope: Scope, step: Node, condition: Node) -> None:
    """It also ends once the step can no longer be done."""
    choices.begin(scope, "choose")
    scope = scope.but(offer=None, is_even=False, one_at_a_time=True)
    is_by_players = kind_of(step) == "by_players"
    deed = step.children[1] if is_by_players else step

    def repeat(inner: Scope) -> None:
        repeats = inner.copy(inner.tables.zero)
        with inner.loop() as done:
            with conditions.opposite(inner, done) as not_yet:
                if not any(node.data in ("that_card", "its_column") for node in condition.iter_subtrees()):
                    conditions.require(inner, condition, not_yet)
                else:
                    inner.jump(not_yet)
            choices.require_possible(inner, lambda later: steps.step(later, deed), done)
            _count_repeat(inner, repeats)
            steps.step(inner.leading(block=done), deed)
            with conditions.opposite(inner, done) as not_yet:
                conditions.require(inner, condition, not_yet)

    if is_by_players:
        steps.by_players(scope, step.children[0], repeat)
    else:
        repeat(scope)


def _as_often(scope: Scope, node: Node, body: Sequence[Sentence]) -> None:
    choices.begin(scope, "choose")
    scope = scope.but(offer=None, is_even=False)
    children = list(node.children)
    most = scope.kept(numbers.number(scope, children.pop(0))) if kind_of(node) == "up_to_times" else None
    condition = children.pop(0) if kind_of(node) == "as_often_until" else None
    rest = children[0] if children else None
    repeats = scope.copy(scope.tables.zero)
    with scope.loop() as done:
        if most is not None:
            scope.emit(Op.IF_AT_LEAST, repeats, most, done)
            scope.emit(Op.SUBTRACT, scope.tables.cell(TIMES_LEFT), most, repeats)
        if condition is not None:
            _until(scope, condition, done)
        inner = scope.leading(loop=done)
        words = "" if rest else offering.words_of_offer(body)

        def once(chosen: Scope) -> None:
            if words and chosen.open_offer:
                offering.name_option(chosen, chosen.open_offer, words)
            steps.repeated(chosen, rest, body)

        choices.choose_among(inner, [once], done, done, words)
        _count_repeat(scope, repeats)
    if most is not None:
        scope.emit(Op.COPY, scope.tables.cell(TIMES_LEFT), scope.tables.zero)
    scope.said.number = scope.said.did = repeats


def for_each_word(scope: Scope, column: object, body: Branch, found_in: Node = None) -> None:
    """Or for each face, or each number that is printed in a column. `found_in` describes cards that must have it."""
    values = columns.all_values(scope, column)
    among = None
    if found_in:
        found = cards.resolve(scope, found_in.children[0], lambda: cards.actors_cards(scope))
        among = Cards(scope.copy(cards.looked_into(scope, found).register))
    word = scope.copy(scope.constant(min(values, default=1)))
    with scope.loop() as done:
        scope.emit(Op.IF_LESS, scope.constant(max(values, default=0)), word, done)
        with scope.until() as absent:
            if among:
                scope.emit(Op.IF_NONE, narrowing.keep_word(scope, among, column, word).register, absent)
            body(scope.saying(words={**scope.said.words, column: word}).leading(loop=done))
        with scope.until() as stepped:
            for value, following in pairwise(values):
                if following > value + 1:
                    with scope.until() as no_gap:
                        scope.emit(Op.IF_UNEQUAL, word, scope.constant(value), no_gap)
                        scope.emit(Op.COPY, word, scope.constant(following))
                        scope.jump(stepped)
            scope.emit(Op.ADD, word, word, scope.tables.one)


def _expire(scope: Scope, lasts: Lasts) -> None:
    if scope.tables.uses("this_turn" if lasts is Lasts.TURN else "this_round"):
        scope.emit(Op.EXPIRE, lasts)


def _round(scope: Scope, body: Sequence[Sentence]) -> None:
    tables = scope.tables
    if scope.exits.round or scope.in_turn or not scope.is_main:
        raise scope.error(
            'rounds cannot be inside a round, a turn or a card\'s text. Write "repeat 3 times" or "repeat until".'
        )
    scope.emit(Op.ADD, ROUND, ROUND, tables.one)
    scope.emit(Op.TELL, tables.none, ROUND, remark="# Round {number}")
    if tables.uses("drop_out"):
        scope.emit(Op.COPY, tables.cell("dropped"), tables.zero)
    with scope.until() as end:
        inner = scope.leading(round=end)
        events.at_moment(inner, "round start")
        steps.block(inner, body)
    events.at_moment(scope, "round end")
    _expire(scope, Lasts.TURN)
    _expire(scope, Lasts.ROUND)
    scoring.take_standings(scope)


def _turn(scope: Scope, seat: Operand, body: Sequence[Sentence]) -> None:
    """A turn within a turn, such as a bid, is not counted as one, and sets nothing off."""
    inner = scope.as_player(seat).but(is_even=False)
    if scope.in_turn or not scope.is_main:
        with scope.until() as end:
            steps.block(inner.leading(turn=end) if scope.is_main else inner, body)
        return
    inner = inner.but(in_turn=True)
    scope.emit(Op.BEGIN_TURN, seat)
    with scope.until() as end:
        events.at_moment(inner.leading(turn=end), "turn start")
        steps.block(inner.leading(turn=end), body)
    events.at_moment(inner, "turn end")
    _expire(scope, Lasts.TURN)


def _starter(scope: Scope, named: Node) -> Operand:
    """Within a turn, going round starts from whoever is acting."""
    if named:
        return players.seat(scope, named.children[0])
    scope.note("it starts with the first player" if scope.actor is None else "it starts with whoever is acting")
    return scope.tables.first_player if scope.actor is None else scope.actor


@contextmanager
def _going_round(scope: Scope, seats: Operand, start: Operand, side: Node) -> Iterator[tuple[Register, Label]]:
    """As `Scope.each_seat`, but to the left or to the right, whatever the direction of play."""
    tables = scope.tables
    way, back = (tables.one, tables.none) if kind_of(side) == "left" else (tables.none, tables.one)
    left = scope.copy(seats)
    seat = scope.get(Op.NEXT_SEAT, tables.everybody, start, back)
    with scope.loop() as done, scope.until() as onward:
        scope.emit(Op.IF_EQUAL, left, tables.zero, done)
        scope.emit(Op.NEXT_SEAT, seat, left, seat, way)
        scope.emit(Op.BUT, left, left, scope.get(Op.SEAT, seat))
        yield seat, onward


def _in_turn(scope: Scope, who: Node, starter: Node, side: Node, body: Sequence[Sentence]) -> None:
    seats = players.seats(scope, who)
    start = _starter(scope, starter)
    each_seat = _going_round(scope, seats, start, side) if side else scope.each_seat(seats, start)
    with scope.until() as done, each_seat as (seat, onward):
        if scope.tables.uses(*LEAVING_PLAY):
            scope.jump_unless_among(seat, players.still_in(scope), onward)
        _turn(scope.leading(loop=done), seat, body)


def _in_order(scope: Scope, who: Node, which: Node, measure: Node, body: Sequence[Sentence]) -> None:
    """The order is settled before anyone acts. It is kept as one number, with a digit for each seat."""
    tables = scope.tables
    base = scope.constant(MAX_SEATS + 1)
    left = scope.copy(players.seats(scope, who))
    order = scope.copy(tables.zero)
    digit = scope.copy(tables.one)
    scope.note("those who tie go in seat order, from the first player")
    with scope.loop() as settled:
        scope.emit(Op.IF_EQUAL, left, tables.zero, settled)
        seat = players.first_of(scope, players.leaders(scope, left, which, measure))
        scope.emit(Op.ADD, order, order, scope.get(Op.MULTIPLY, digit, scope.get(Op.ADD, seat, tables.one)))
        scope.emit(Op.MULTIPLY, digit, digit, base)
        scope.emit(Op.BUT, left, left, scope.get(Op.SEAT, seat))
    with scope.loop() as done, scope.until() as onward:
        scope.emit(Op.IF_EQUAL, order, tables.zero, done)
        rest = scope.get(Op.DIVIDE, order, base)
        seat = scope.get(Op.SUBTRACT, scope.get(Op.SUBTRACT, order, scope.get(Op.MULTIPLY, rest, base)), tables.one)
        scope.emit(Op.COPY, order, rest)
        scope.jump_unless_among(seat, players.still_in(scope), onward)
        steps.block(scope.as_player(seat).leading(loop=done).but(is_even=False), body)


def _take_turns(scope: Scope, condition: Node, starter: Node, body: Sequence[Sentence]) -> None:
    """The block is written first, as only then is it known whether anybody can drop out of it."""
    tables = scope.tables
    seat = scope.number_register(tables.none)
    repeats = scope.copy(tables.zero)
    is_outermost = scope.is_main and not scope.in_turn
    drops: list[Sentence] = []
    start, top, test, done = Label(), Label(), Label(), Label()
    scope.jump(start)
    scope.place(top)
    _turn(scope.leading(loop=done, drops=drops), seat, body)
    has_drops = bool(drops) or (is_outermost and tables.uses("drop_out") and events.cards_can_drop_out(tables))
    playing: Callable[[Scope], Operand] = players.still_playing if has_drops else players.still_in
    if is_outermost and not tables.uses("repeat_rounds", "rounds_until"):
        with scope.until() as mid_round:
            whole = scope.get(Op.MULTIPLY, scope.get(Op.DIVIDE, repeats, tables.players), tables.players)
            scope.emit(Op.IF_UNEQUAL, whole, repeats, mid_round)
            scoring.take_standings(scope)
    _next_player(scope, seat, playing(scope))
    scope.jump(test)
    scope.place(start)
    if has_drops:
        scope.emit(Op.COPY, tables.cell("dropped"), tables.zero)
    scope.emit(Op.POP_SEAT, seat, scope.copy(playing(scope)), _starter(scope, starter), done)
    scope.place(test)
    if condition is not None:
        _until(scope, condition, done)
    scope.emit(Op.IF_EQUAL, seat, tables.none, done)
    _count_repeat(scope, repeats)
    scope.emit(Op.AGAIN, top, scope.snag)
    scope.place(done)


def _next_player(scope: Scope, seat: Register, playing: Operand) -> None:
    tables = scope.tables
    with scope.until() as found:
        if tables.uses("go_next"):
            wanted = scope.get(Op.SUBTRACT, tables.cell("goes next"), tables.one)
            scope.emit(Op.COPY, tables.cell("goes next"), tables.zero)
            with scope.until() as as_usual:
                scope.jump_unless_among(wanted, playing, as_usual)
                scope.emit(Op.COPY, seat, wanted)
                scope.jump(found)
        with scope.loop():
            scope.emit(Op.NEXT_SEAT, seat, playing, seat, DIRECTION)
            if not tables.uses("skip_turn"):
                scope.jump(found)
            else:
                skips = tables.cell("skips")
                scope.jump_unless_among(seat, skips, found)
                scope.emit(Op.BUT, skips, skips, scope.get(Op.SEAT, seat))


def _at_once(scope: Scope, body: Sequence[Sentence]) -> None:
    tables = scope.tables
    if scope.exits.trial:
        raise scope.error('this is already under "everyone at once".')
    left = scope.copy(players.still_in(scope))
    seat = scope.number_register(tables.none)
    trial, earnest, start = Label(), Label(), Label()
    scope.emit(Op.SEAL)
    scope.place(trial)
    scope.emit(Op.NEXT_TRIAL, seat, start, None)
    scope.place(earnest)
    with scope.until() as done:
        scope.emit(Op.POP_SEAT, seat, left, tables.zero if scope.actor is None else ACTIVE, done)
        scope.place(start)
        is_even = scope.is_main and scope.actor is None
        steps.block(scope.as_player(seat).saying(after_chance=False).leading(trial=trial).but(is_even=is_even), body)
        scope.emit(Op.IF_UNEQUAL, TRYING, tables.zero, trial)
        scope.jump(earnest)
    scope.emit(Op.UNSEAL)
