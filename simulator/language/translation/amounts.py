"""How many cards a sentence is about, and the short ways to say which."""

from lark import Tree

from simulator.language.reading.names import Whose
from simulator.language.translation import columns, numbers
from simulator.language.translation.code import Operand
from simulator.language.translation.scope import Node, Scope, kind_of, name_of

_EXTREMES = {"the_highest": "most", "the_lowest": "fewest", "the_dearest": "most", "the_cheapest": "fewest"}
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
    if amount and kind_of(amount) in _EXTREMES:
        is_by_cost = kind_of(amount) in ("the_cheapest", "the_dearest")
        column = _cost(scope) if is_by_cost else columns.only_number(scope, description)
        extreme: Node = Tree("with_extreme", [Tree(_EXTREMES[kind_of(amount)], []), name_of("COLUMN", column)])
        return None, Tree(description.data, [*description.children, extreme], description.meta)
    if amount and scope.text_of(amount).lower() == "all" and (piles := _everyones(description)):
        scope.note(f'"all {piles.children[0].children[0].children[0]}" is every player\'s')
        return amount, piles
    return amount, description


def _cost(scope: Scope) -> object:
    vocabulary = scope.tables.script.vocabulary
    column = vocabulary.find("price", "COLUMN") or vocabulary.find("cost", "COLUMN")
    if column is None:
        raise scope.error('cards have no "cost" or "price". Write "the card with the lowest COLUMN".')
    scope.note(f"by {column.name}")
    return column


def _everyones(description: Node) -> Node:
    """A pile that follows "all", with no "your" before it, read as every player's."""
    first = description.children[0]
    if (
        kind_of(first) != "piles"
        or kind_of(first.children[0]) == "pile_of_word"
        or len(first.children[0].children) != 1
    ):
        return None
    if first.children[0].children[0].thing.whose is Whose.TABLE:
        return None
    piles = [Tree("all_piles", pile.children) if len(pile.children) == 1 else pile for pile in first.children]
    return Tree("placed", [Tree("piles", piles), *description.children[1:]], description.meta)
