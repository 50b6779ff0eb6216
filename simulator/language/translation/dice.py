"""Sentences about the faces of dice: rolling, turning, and testing what they show."""

from collections import Counter

from lark import Tree

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import FACE
from simulator.language.translation import cards, choices, columns, conditions, picking
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, kind_of, part
from simulator.language.translation.selections import Deed, Picked, Way
from simulator.language.translation.tables import PICKED, MarkPlan


def _require_dice(scope: Scope) -> None:
    if not any(kind.faces for kind in scope.tables.script.deck.kinds):
        raise scope.error(
            'this game has no dice. Add a line such as "dice: 2 dice with faces 1 to 6", and put them in a pile.'
        )


def roll(scope: Scope, selection: Node) -> None:
    """Chosen dice are rolled together. Until then they are marked, so that a bot can tell which it is keeping."""
    _require_dice(scope)
    tables = scope.tables

    def set_picked(inner: Scope, die: Operand, value: Operand) -> None:
        inner.emit(Op.SET_MARK, tables.mark(PICKED, MarkPlan(PICKED, is_flag=True, is_told=False)), die, value)

    def together(inner: Scope, among: Register, picked: Picked) -> None:
        choices.chance(inner)
        with inner.each_card(among) as (die, _):
            if picked.way is Way.CHOSEN:
                set_picked(inner, die, tables.zero)
            inner.emit(Op.ROLL, die)

    deed = Deed("roll", together=together, words="picks {card} to roll")
    deed.once_chosen = lambda inner, die: set_picked(inner, die, tables.one)
    picking.pick(scope, selection, deed)


def turn(scope: Scope, selection: Node, face: Node) -> None:
    _require_dice(scope)

    def each(inner: Scope, die: Operand, _: Picked) -> None:
        show(inner, die, face)

    words = f"turns {{card}} to {choices.as_template(scope.text_of(face))}"
    picking.pick(scope, selection, Deed("turn", cards.own_unless_all(scope, selection), each=each, words=words))


def show(scope: Scope, die: Operand, face: Node) -> None:
    value = conditions.comparable(scope.saying(it=die, its_source=""), face, columns.face(scope))
    scope.emit(Op.SET_MARK, FACE, die, value.cell, remark="set")


def set_out(selection: Node) -> tuple[Node, Node]:
    """Dice in the box show nothing, so "2 dice showing 5" from there are any two, and the face to turn them to."""
    description = selection.children[-1]
    showing = part(description, "showing")
    if not showing or kind_of(showing.children[0]) != "equal" or cards.has_place(description):
        return selection, None
    any_dice = Tree(description.data, [each for each in description.children if each is not showing], description.meta)
    return Tree(selection.data, [*selection.children[:-1], any_dice], selection.meta), showing.children[0].children[0]


def require_faces(scope: Scope, dice: Register, faces: list[Node], fail: Label) -> None:
    """Each is on a die of its own."""
    column = columns.face(scope)
    wanted = Counter(conditions.comparable(scope, face, column).cell for face in faces)
    for face, times in wanted.items():
        found = scope.get(Op.COUNT, scope.get(Op.KEEP_MARKED, dice, FACE, face))
        scope.emit(Op.IF_LESS, found, scope.constant(times), fail)
