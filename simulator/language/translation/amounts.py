"""How many cards a sentence is about, and the short ways to say which."""

from lark import Tree

from simulator.language.reading.names import Whose
from simulator.language.translation import columns, numbers
from simulator.language.translation.code import Operand
from simulator.language.translation.scope import Node, Scope, kind_of, name_of

RANGES = ("between_counts", "either_count", "so_many_or_more")


def limits(scope: Scope, amount: Node) -> tuple[Operand, Operand | None]:
    """The least, and any most."""
    ends = [scope.kept(numbers.number(scope, child)) for child in amount.children]
    least, most = (scope.value_of(end) for end in (ends[0], ends[-1]))
    if kind_of(amount) == "either_count" and (least is None or most != least + 1):
        raise scope.error(f'"{scope.text_of(amount)}" leaves a gap. Give each its own line under "choose one:".')
    if least is not None and most is not None and least > most:
        raise scope.error(f'in "{scope.text_of(amount)}", put the smaller number first.')
    return ends[0], None if kind_of(amount) == "so_many_or_more" else ends[-1]


def in_full(scope: Scope, selection: Node) -> tuple[Node, Node]:
    """Its amount, if it has one, and its description."""
    description = selection.children[-1]
    amount = selection.children[0] if len(selection.children) > 1 else None
    if amount and kind_of(amount) in ("the_highest", "the_lowest"):
        which: Node = Tree("most" if kind_of(amount) == "the_highest" else "fewest", [])
        extreme = Tree("with_extreme", [which, name_of("COLUMN", columns.only_number(scope, description))])
        return None, Tree(description.data, [*description.children, extreme], description.meta)
    if amount and scope.text_of(amount).lower() == "all" and (piles := _everyones(description)):
        scope.note(f'"all {piles.children[0].children[0].children[0]}" is every player\'s')
        return amount, piles
    return amount, description


def _everyones(description: Node) -> Node:
    """A pile that follows "all", with no "your" before it, read as every player's."""
    first = description.children[0]
    if kind_of(first) != "piles" or len(first.children[0].children) != 1:
        return None
    if first.children[0].children[0].thing.whose is Whose.TABLE:
        return None
    piles = [Tree("all_piles", pile.children) if len(pile.children) == 1 else pile for pile in first.children]
    return Tree("placed", [Tree("piles", piles), *description.children[1:]], description.meta)
