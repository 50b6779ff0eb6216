"""Sentences that change counters and flags, and that pay costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import FACE
from simulator.language.reading.names import Column, Counter, Holds, Setting, Whose
from simulator.language.translation import cards, choices, columns, conditions, numbers, picking, players
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, Value, kind_of, part
from simulator.language.translation.selections import Deed

COUNTING = (
    "gain", "lose", "pay", "give_counters", "take_counters", "add_to", "subtract_from", "set_counters", "become",
    "become_not", "become_holder", "score_cards", "raise_flag", "lose_all", "pay_into", "take_out_of", "double",
)  # fmt: skip


def change(scope: Scope, counter: Counter, seat: Operand, value: Operand, is_credited: bool = False) -> None:
    """Points that go towards the score are put down to this card, or else to this line."""
    tables = scope.tables
    cell = tables.counter(counter)
    sign = 0 if is_credited or counter.whose is not Whose.PLAYER else tables.score_counters.get(counter, 0)
    before = scope.get(Op.GET, cell, seat)
    scope.emit(Op.CHANGE, cell, seat, value)
    if sign and scope.sentence:
        gained = scope.get(Op.SUBTRACT, scope.get(Op.GET, cell, seat), before)
        line = scope.sentence.text if scope.this is None else ""
        numbers.credit(scope.but(credit=(seat, sign)), gained, line, scope.this, is_told=False)


def add(
    scope: Scope, counter: Counter, seat: Operand, amount: Operand, op: Op = Op.ADD, is_credited: bool = False
) -> None:
    if counter.column:
        raise scope.error(f"{counter.name} holds a word, so nothing can be added to it.")
    if op is Op.ADD:
        scope.tables.gained.add(counter)
    change(scope, counter, seat, scope.get(op, numbers.read_counter(scope, counter, seat), amount), is_credited)


def parcel_of(scope: Scope, node: Node) -> tuple[Counter, Operand]:
    counter = part(node, "COUNTER")
    if kind_of(node) == "half_parcel":
        rounding = part(node, "rounded_up", "rounded_down")
        said = [child for child in node.children if child is not rounding]
        is_of_itself = len(said) == 1 or kind_of(said[0]) in cards.OWNERS
        return counter.thing, numbers.half(
            scope, numbers.number(scope, Tree("counter", said) if is_of_itself else said[0]), rounding
        )
    amounts = [numbers.number(scope, child) for child in node.children if child is not counter]
    return counter.thing, scope.kept(amounts[0]) if len(amounts) == 1 else scope.get(Op.MULTIPLY, *amounts)


@dataclass
class Price:
    """Some counters to pay."""

    parcels: Sequence[Node]
    payer: Scope

    @property
    def depends_on_a_card(self) -> bool:
        return any(
            inner.data in ("its_column", "own_column") for node in self.parcels for inner in node.iter_subtrees()
        )

    def _worked_out(self, scope: Scope) -> list[tuple[Counter, Operand, Operand]]:
        scope = self.payer.but(said=scope.said, offer=None)
        totals: dict[Counter, Operand] = {}
        for counter, amount in (parcel_of(scope, node) for node in self.parcels):
            amount = amount if scope.value_of(amount) is not None else scope.get(Op.MOST, amount, scope.tables.zero)
            totals[counter] = scope.get(Op.ADD, totals[counter], amount) if counter in totals else amount
        return [(counter, numbers.whose_counter(scope, counter, None), amount) for counter, amount in totals.items()]

    def require(self, scope: Scope, fail: Label) -> None:
        for counter, seat, amount in self._worked_out(scope):
            least = max(counter.least or 0, 0)
            left = scope.get(Op.SUBTRACT, numbers.read_counter(scope, counter, seat), amount)
            with scope.until() as is_free:
                if not scope.value_of(amount):
                    scope.emit(Op.IF_EQUAL, amount, scope.tables.zero, is_free)
                scope.emit(Op.IF_LESS, left, scope.constant(least), fail)

    def pay(self, scope: Scope) -> None:
        for counter, seat, amount in self._worked_out(scope):
            add(self.payer, counter, seat, amount, Op.SUBTRACT)


def carry_out(scope: Scope, node: Node) -> None:
    kind = kind_of(node)
    children = node.children
    match kind:
        case "pay":
            _pay(scope, Price(children, scope))
        case "give_counters" | "take_counters":
            parcel, who = (
                children if part(node, "parcel", "parcel_for_each", "half_parcel") is children[0] else children[::-1]
            )
            _transfer(scope, parcel, who, kind == "give_counters")
        case "pay_into":
            _, paid = parcel_of(scope, children[0])
            _pay(scope, Price(children[:1], scope))
            _update(
                scope, children[1], lambda inner, old: Value(inner.get(Op.ADD, columns.as_number(inner, old), paid))
            )
        case "take_out_of":
            _take_out_of(scope, *children)
        case "double":
            _update(
                scope,
                children[0],
                lambda inner, old: Value(inner.get(Op.MULTIPLY, columns.as_number(inner, old), inner.constant(2))),
            )
        case "add_to" | "subtract_from":
            holder, amount = (
                children if kind_of(children[1]) not in _HOLDERS or _leads_with_holder(scope, node) else children[::-1]
            )
            op = Op.ADD if kind == "add_to" else Op.SUBTRACT
            by = scope.kept(numbers.number(scope, amount))
            if op is Op.ADD and kind_of(holder) == "counter":
                scope.tables.gained.add(holder.children[-1].thing)
            _update(scope, holder, lambda inner, old: Value(inner.get(op, columns.as_number(inner, old), by)))
        case "set_counters":
            for assignment in children:
                _assign(scope, assignment)
        case "gain" | "lose":
            choices.begin(scope, kind)
            for counter, amount in [parcel_of(scope, child) for child in children]:
                add(
                    scope,
                    counter,
                    numbers.whose_counter(scope, counter, None),
                    amount,
                    Op.ADD if kind == "gain" else Op.SUBTRACT,
                )
        case "lose_all":
            _update(
                scope,
                children[0],
                lambda inner, old: Value(inner.get(Op.LEAST, columns.as_number(inner, old), inner.tables.zero)),
            )
        case "score_cards":
            _score_cards(scope, children[0])
        case "become_holder":
            choices.begin(scope, "become")
            change(scope, children[0].thing, scope.tables.zero, scope.need_actor("it is not clear who does"))
        case _:
            _set_flag(scope, children[0].thing, None, kind != "become_not")


_HOLDERS = ("counter", "its_column", "column_of", "column_of_each", "that_number")


def _leads_with_holder(scope: Scope, node: Node) -> bool:
    """As "increase coins by 2" does, and "add 2 to coins" does not."""
    return not scope.text_of(node).lower().startswith(("add", "subtract", "remove"))


def _pay(scope: Scope, price: Price) -> None:
    """With too little, nothing is paid, and the rest of the block is skipped."""
    offer = scope.open_offer
    none = Label()
    price.require(scope, offer.fail if offer else none)
    choices.begin(scope, "pay")
    price.pay(scope)
    with scope.until() as past:
        scope.jump(past)
        scope.place(none)
        if not (scope.is_card_text or scope.if_able):
            scope.emit(
                Op.SNAG,
                scope.tables.snag(scope.sentence, "this could not be paid, so the rest of its block was skipped"),
            )
        if scope.exits.block:
            scope.jump(scope.exits.block)


def _transfer(scope: Scope, parcel: Node, who: Node, is_giving: bool) -> None:
    """As much as there is."""
    verb = "give" if is_giving else "take"
    is_chosen = players.is_anyone(scope, who)
    others = scope.get(Op.SEAT, players.one_player(scope, who, verb)) if is_chosen else players.seats(scope, who)
    counter, amount = parcel_of(scope, parcel)
    if counter.whose is not Whose.PLAYER:
        raise scope.error(f"{counter.name} is the table's, so it cannot pass between players.")
    me = scope.need_actor("it is not clear who does this")
    if (offer := scope.open_offer) and is_giving:
        scope.emit(Op.IF_LESS, numbers.read_counter(scope, counter, me), amount, offer.fail)
    choices.begin(scope, verb)
    with scope.each_seat(others) as (other, onward):
        scope.emit(Op.IF_EQUAL, other, me, onward)
        giver, taker = (me, other) if is_giving else (other, me)
        spare = scope.get(
            Op.SUBTRACT, numbers.read_counter(scope, counter, giver), scope.constant(max(counter.least or 0, 0))
        )
        moved = scope.get(Op.MOST, scope.get(Op.LEAST, amount, spare), scope.tables.zero)
        add(scope, counter, giver, moved, Op.SUBTRACT)
        add(scope, counter, taker, moved)


def _take_out_of(scope: Scope, wanted: Node, holder: Node) -> None:
    """So many or, for a counter's bare name, all. It takes no more than is there."""
    if kind_of(holder) == "column_of_each":
        raise scope.error('take them from one place at a time, under "for each card in PILE:".')
    there = scope.get(Op.MOST, numbers.number(scope, holder), scope.tables.zero)
    counter, amount = (wanted.thing, there) if kind_of(wanted) == "COUNTER" else parcel_of(scope, wanted)
    taken = scope.get(Op.LEAST, amount, there)
    _update(scope, holder, lambda inner, old: Value(inner.get(Op.SUBTRACT, old.cell, taken)))
    add(scope, counter, numbers.whose_counter(scope, counter, None), taken)


def _set_flag(scope: Scope, flag: Any, owner: Node, is_up: bool) -> None:
    if isinstance(flag, Setting):
        raise scope.error(f'"{flag.name}" is a setting, which play cannot change.')
    choices.begin(scope, "set")
    change(scope, flag, numbers.whose_counter(scope, flag, owner), scope.constant(int(is_up)))


def _assign(scope: Scope, node: Node) -> None:
    children = node.children
    match kind_of(node):
        case "set_yes" | "set_no":
            flag = children[0].children
            _set_flag(scope, flag[-1].thing, flag[0] if len(flag) > 1 else None, kind_of(node) == "set_yes")
        case "set_none":
            _update(scope, children[0], lambda inner, old: Value(inner.tables.zero, old.column))
        case "set_nobody":
            choices.begin(scope, "set")
            change(scope, children[0].thing, scope.tables.zero, scope.tables.none)
        case "set_player":
            seat = players.one_player(scope, children[1], "choose")
            choices.begin(scope, "set")
            change(scope, children[0].thing, scope.tables.zero, seat)
        case _:
            _update(scope, children[0], lambda inner, old: conditions.comparable(inner, children[1], old.column))


def _update(scope: Scope, holder: Node, new: Callable[[Scope, Value], Value]) -> None:
    """Give a counter a value that may depend on its old one."""

    def checked(inner: Scope, old: Value) -> Operand:
        value = new(inner, old)
        if old.column is not None and value.column is not old.column and old.column.holds is not Holds.FACES:
            raise scope.error(f"this holds a {old.column.name}, so it must be given one.")
        return value.cell if value.column is old.column else columns.as_number(inner, value)

    def update_card(inner: Scope, card: Operand, _: object = None) -> None:
        column = part(holder, "COLUMN").thing
        is_face = isinstance(column, Column) and column.holds is Holds.FACES
        if not is_face and not isinstance(column, Counter):
            fix = f'Write "it gets +1 {column.name}", or declare a counter under "each card has:".'
            raise scope.error(f"{column.name} is printed on the card. {fix}")
        value = checked(
            inner.saying(it=card, its_source="") if kind_of(holder) == "column_of_each" else inner,
            columns.trait(inner, column, card),
        )
        inner.emit(Op.SET_MARK, FACE if is_face else inner.tables.counter(column), card, value, remark="set")

    children = holder.children
    if kind_of(holder) == "column_of_each":
        picking.pick(scope, children[1], Deed("choose", cards.own_unless_all(scope, children[1]), each=update_card))
        return
    choices.begin(scope, "set")
    match kind_of(holder):
        case "counter":
            counter = children[-1].thing
            seat = numbers.whose_counter(scope, counter, children[0] if len(children) > 1 else None)
            change(
                scope, counter, seat, checked(scope, Value(numbers.read_counter(scope, counter, seat), counter.column))
            )
        case "that_number":
            number = scope.said.given or scope.said.number
            if not isinstance(number, Register) or scope.cancelled is None:
                raise scope.error('"that number" can only be changed under a "when", for an action that has a number.')
            scope.emit(Op.MOST, number, checked(scope, Value(number)), scope.tables.zero)
        case "its_column":
            update_card(scope, cards.it(scope))
        case _:
            update_card(scope, cards.card(scope, children[0]))


def _score_cards(scope: Scope, node: Node) -> None:
    script = scope.tables.script
    counter = script.vocabulary.find("points", "COUNTER")
    column = script.vocabulary.find("scores", "COLUMN")
    if counter is None or column is None:
        raise scope.error(
            'this needs a counter "points" and a column "scores". Or write "gain total COLUMN of PILE COUNTER".'
        )
    choices.begin(scope, "score")
    seat = numbers.whose_counter(scope, counter, None)
    sign = scope.tables.score_counters.get(counter, 0)
    among = cards.resolve(scope, node, lambda: cards.actors_cards(scope)).register
    scope.note(f"it adds up their {column.name}, and gains as many {counter.name}")
    add(
        scope,
        counter,
        seat,
        columns.total(scope.but(credit=(seat, sign) if sign else None), column, among),
        is_credited=True,
    )
