"""Which pile a sentence means, and the cards that lie there."""

from collections.abc import Sequence
from dataclasses import replace

from lark import Tree

from simulator.language.machine.instructions import Op
from simulator.language.reading.names import Facing, Holds, Pile, Whose
from simulator.language.translation import numbers, players
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, Scope, kind_of, name_of
from simulator.language.translation.selections import Cards, PileRef


def pile_ref(scope: Scope, node: Node, owner: Operand | None = None) -> PileRef:
    """`owner` is that of the pile before it in a list."""
    if kind_of(node) == "that_pile":
        ref: PileRef = scope.need(scope.pile, "that pile", 'It is the "(a pile)" of a named action.')
        return ref
    if kind_of(node) == "pile_of_word":
        return _pile_of_word(scope, node)
    pile: Pile = node.children[-1].thing
    plan = scope.tables.pile(pile)
    if pile.whose is Whose.TABLE:
        if len(node.children) > 1 and not (scope.tables.seats == 1 or scope.tables.script.declared.cooperative):
            raise scope.error(f'there is one {pile.name}, and it is the table\'s. Write just "{pile.name}".')
        return PileRef(plan, scope.tables.zero)
    if kind_of(node) == "all_piles":
        return PileRef(plan, None)
    if len(node.children) > 1:
        return PileRef(plan, players.owner(scope, node.children[0]))
    if owner is None:
        owner = scope.need_actor(f'it is not clear whose "{pile.name}" is meant')
        scope.note(f"{players.whose(scope, owner)} {pile.name}")
    return PileRef(plan, owner)


def _pile_of_word(scope: Scope, node: Node) -> PileRef:
    """Each word of a column has a pile, such as "red pile". It is found as an offset from the first of them."""
    tables = scope.tables
    word = numbers.value(scope, node.children[-1])
    if word.column is None or word.column.holds is not Holds.WORDS:
        raise scope.error(f'"{scope.text_of(node)}" needs a column of words, such as a colour.')
    tags = [tag for tag in tables.tags(word.column) if tag is not word.column.wild]
    found = {tag: tables.script.vocabulary.find(f"{tag.name} pile", "PILE") for tag in tags}
    plans = {tag: tables.pile(pile) for tag, pile in found.items() if pile}
    if len(plans) < len(tags) or len({(plan.pile.whose, plan.pile.facing) for plan in plans.values()}) > 1:
        names = ", ".join(f"{tag.name} pile" for tag in tags[:12])
        raise scope.error(f'each {word.column.name} needs a pile. Declare them on one line: "{names}, face up".')
    first = min(plans.values(), key=lambda plan: plan.first)
    if first.pile.facing is not Facing.UP or first.pile.refill:
        raise scope.error(f'"{scope.text_of(node)}" is for piles that are face up, and never refilled.')
    seat = pile_ref(scope, Tree("pile", [*node.children[:-1], name_of("PILE", first.pile)])).seat
    offset = scope.copy(tables.none)
    for tag, plan in plans.items():
        plan.is_ordered |= not scope.is_bot
        with scope.until() as other:
            scope.emit(Op.IF_UNEQUAL, word.cell, scope.constant(tables.word(tag)), other)
            scope.emit(Op.IF_EQUAL, seat, tables.none, other)
            scope.emit(Op.ADD, offset, seat, scope.constant(plan.first - first.first))
    called = replace(first.pile, name=f"the {word.column.name}'s pile")
    return PileRef(replace(first, pile=called), offset)


def one_pile(scope: Scope, node: Node) -> PileRef:
    ref = pile_ref(scope, node)
    if ref.seat is None:
        raise scope.error(f'this needs one pile, and "{scope.text_of(node)}" is several. Start with "each player".')
    return ref


def in_piles(scope: Scope, refs: Sequence[PileRef]) -> Cards:
    register = None
    for ref in refs:
        if ref.seat is None:
            more = scope.get(Op.ALL_PILES, ref.plan.first)
        else:
            more = scope.get(Op.PILE, ref.plan.first, ref.seat)
        register = more if register is None else scope.get(Op.UNION, register, more)
    assert register
    is_secret = scope.is_bot and not all(ref.is_seen_by(scope.viewer) for ref in refs)
    return Cards(register, tuple(refs), is_whole=True, is_secret=is_secret)


def owned_by(scope: Scope, seat: Operand) -> Cards:
    theirs = [PileRef(plan, seat) for plan in scope.tables.piles.values() if plan.pile.whose is Whose.PLAYER]
    is_secret = scope.is_bot and not all(ref.is_seen_by(scope.viewer) for ref in theirs if not ref.plan.like)
    return Cards(scope.get(Op.OWNED, seat), owner=seat, is_secret=is_secret)


def seen_by(scope: Scope, seat: Operand) -> Register:
    """The cards of the table's piles and of a seat's own that it can see."""
    plans = [plan for plan in scope.tables.piles.values() if not plan.like]
    refs = [PileRef(plan, seat if plan.pile.whose is Whose.PLAYER else scope.tables.zero) for plan in plans]
    return in_piles(scope, [ref for ref in refs if ref.is_seen_by(seat)]).register


def keep_ordered(scope: Scope, refs: Sequence[PileRef]) -> None:
    """Only the piles whose order the rules mention keep one."""
    for ref in refs:
        if ref.plan.pile is scope.tables.script.box or (scope.is_bot and not ref.plan.is_ordered):
            raise scope.error(f"{ref.plan.pile.name} has no order, so it has no top or first card. Use another pile.")
        ref.plan.is_ordered = True
