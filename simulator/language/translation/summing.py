"""Cards that add up to a total. They are chosen one at a time, from those that can still make it."""

from typing import Any

from simulator.language.machine.instructions import Op
from simulator.language.translation import columns, numbers
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, Scope, part

QUALIFIER = "adding_up"


def column_of(scope: Scope, description: Node) -> Any:
    named = part(part(description, QUALIFIER), "COLUMN")
    return named.thing if named else columns.only_number(scope, description)


def total_of(scope: Scope, description: Node) -> Operand:
    return numbers.number(scope.but(credit=None), part(description, QUALIFIER).children[-1])


def parts_of(scope: Scope, column: Any, among: Register, total: Operand) -> Register:
    """Those that make the total, alone or with some of the others. A card that counts 0 or less is never one."""
    start = scope.get(Op.TALLY_START)
    with scope.each_card(among) as (card, _):
        scope.emit(Op.TALLY, columns.amount(scope.but(credit=None), column, card))
    return scope.get(Op.PARTS, among, start, total)
