"""Melds: the sets and runs that a game defines, and which cards are in them."""

from dataclasses import replace
from typing import Any

from simulator.language.limits import MAX_CARDS_TO_MELD, MAX_MELD_SHAPES
from simulator.language.machine.instructions import Melding, Op
from simulator.language.machine.melds import NO_GROUP
from simulator.language.reading.names import Column, Definition
from simulator.language.translation import amounts, cards, columns, narrowing
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, kind_of, part, parts
from simulator.language.translation.selections import Cards

QUALIFIERS = ("in_melds", "outside_melds")


def of_noun(description: Node) -> Definition | None:
    """The sort of meld that a description such as "a run from your hand" is of."""
    kinds = part(description, "kinds")
    return next((node.children[0].thing for node in kinds.find_data("meld")), None) if kinds else None


def split(scope: Scope, description: Node, whole: Cards, as_a_choice: bool) -> Cards:
    """Of all the cards in a description's place, those that it wants from their best split into melds."""
    qualifier = part(description, *QUALIFIERS)
    meld = qualifier.children[0].thing if qualifier else None if as_a_choice else of_noun(description)
    if meld is None:
        return whole
    whole = cards.looked_into(scope, whole)
    column = qualifier.children[1].thing if qualifier and len(qualifier.children) > 1 else _totalled(scope, meld)
    scope.note(f"the melds are those that leave the {f'least {column.name}' if column else 'fewest cards'} over")
    found = _find(scope, meld, whole.register, Melding.BEST, weight=column)
    if qualifier and kind_of(qualifier) == "outside_melds":
        found = scope.get(Op.WITHOUT, whole.register, found)
    return replace(whole, register=found, is_filtered=True, card=None)


def _totalled(scope: Scope, meld: Definition) -> Any:
    """The column in which the rules add up the cards that are in these melds, or outside them."""
    found = [
        total.children[0].thing
        for total in scope.tables.nodes.get("total", ())
        if any(each.children[0].thing is meld for each in parts(total.children[-1], *QUALIFIERS))
    ]
    if len(set(found)) > 1:
        raise scope.error(f'say what makes melds best, as in "outside {meld.name}s by {found[0].name}".')
    return next(iter(found), None)


def completing(scope: Scope, meld: Definition, among: Register, chosen: Register) -> Register:
    """The other cards of any meld that holds all those chosen."""
    return scope.get(Op.WITHOUT, _find(scope, meld, among, Melding.HOLDING, chosen), chosen)


def require_whole(scope: Scope, meld: Definition, chosen: Register, fail: Label) -> None:
    scope.emit(Op.IF_NONE, _find(scope, meld, chosen, Melding.EXACTLY, chosen), fail)


def extending(scope: Scope, node: Node, among: Register) -> Register:
    """Those with which some piles would have no more cards outside melds than they have now."""
    meld = node.children[0].thing
    laid = scope.copy(cards.looked_into(scope, cards.source(scope, node.children[1])).register)
    melded = scope.get(Op.COUNT, _find(scope, meld, laid, Melding.BEST))
    scope.note("the melds there may be rearranged to take it")

    def require(inner: Scope, fail: Label) -> None:
        card = inner.get(Op.ONLY, cards.it(inner))
        with_it = _find(inner, meld, inner.get(Op.UNION, laid, card), Melding.BEST)
        inner.emit(Op.IF_AT_LEAST, melded, inner.get(Op.COUNT, with_it), fail)

    return narrowing.keep_if(scope, among, require)


def _shapes(scope: Scope, meld: Definition) -> list[tuple[Scope, Node]]:
    """Each with the scope of its own definition."""
    inner = cards.defining(scope, meld)
    found = []
    for shape in meld.sentence.tree.children:
        found += _shapes(inner, shape.children[0].thing) if kind_of(shape) == "defined_shape" else [(inner, shape)]
    if len(found) > MAX_MELD_SHAPES:
        raise inner.error(f"a meld may have {MAX_MELD_SHAPES} shapes.")
    return found


def _find(
    scope: Scope, meld: Definition, among: Register, how: Melding, chosen: Register | None = None, weight: Any = None
) -> Register:
    """`machine/melds.py` says what is tallied."""
    tables = scope.tables
    shapes = _shapes(scope.but(credit=None), meld)
    start = scope.get(Op.TALLY_START)
    scope.emit(Op.TALLY, scope.constant(len(shapes)))
    for inner, shape in shapes:
        if len(parts(shape, "all_alike")) > 1 or len(parts(shape, "in_a_run")) > 1:
            raise inner.error("a meld's cards can be alike in one column, and run in one.")
        least, most = amounts.limits(inner, shape.children[0])
        for figure in (least, scope.constant(MAX_CARDS_TO_MELD) if most is None else most):
            scope.emit(Op.TALLY, figure)
        scope.emit(Op.TALLY, tables.one if part(shape, "in_a_run") else tables.zero)
    with scope.each_card(among) as (card, _):
        scope.emit(Op.TALLY, columns.amount(scope.but(credit=None), weight, card) if weight else tables.one)
        for inner, shape in shapes:
            run = part(shape, "in_a_run")
            scope.emit(Op.TALLY, _group_of(inner, shape, card))
            scope.emit(Op.TALLY, columns.amount(inner, run.children[0].thing, card) if run else tables.zero)
    return scope.get(Op.MELDS, among, start, among if chosen is None else chosen, how)


def _group_of(scope: Scope, shape: Node, card: Operand) -> Operand:
    """A card whose cell is blank, such as a Joker's rank, is in none."""
    alike = part(shape, "all_alike")
    group = scope.copy(scope.constant(NO_GROUP))
    with scope.until() as is_blank:
        for column in (rule.children[0].thing for rule in shape.children[1:]):
            if isinstance(column, Column) and 0 < len(column.cells) < len(scope.tables.script.deck.kinds):
                filled = scope.tables.fixed_set(frozenset(column.cells))
                scope.emit(Op.IF_NONE, scope.get(Op.KEEP, scope.get(Op.ONLY, card), filled), is_blank)
        scope.emit(
            Op.COPY, group, columns.trait(scope, alike.children[0].thing, card).cell if alike else scope.tables.zero
        )
    return group
