"""The compiled forms of the kit's steps for small piles, which look at all the cards at once and have no branches."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from simulator.compiler.access import items_name, tag_as
from simulator.compiler.lanes import as_bits, repeated, shuffled
from simulator.kit.piles import SMALL, close_up, places_of

_CARD = ir.IntType(16)


class _Cards:
    """The bottom cards of a pile, as a vector."""

    def __init__(self, context: Any, builder: Any, kind: Any, pile: Any) -> None:
        self._builder = builder
        self._name = items_name(kind.typeof("cards"))
        self.count = min(kind.typeof("cards").nitems, SMALL)
        self.kind = ir.VectorType(_CARD, self.count)
        first = builder.gep(pile, [ir.IntType(64)(0), ir.IntType(64)(kind.offset("cards"))], inbounds=True)
        self._address = builder.bitcast(first, self.kind.as_pointer())
        self.vector = tag_as(builder.load(self._address, align=2), self._name)

    def each(self, number: Any) -> Any:
        return repeated(self._builder, self._builder.trunc(number, _CARD), self.count)

    def are_below(self, place: Any) -> Any:
        return self._builder.icmp_signed("<", self.kind(list(range(self.count))), self.each(place))

    def store(self, vector: Any) -> None:
        tag_as(self._builder.store(vector, self._address, align=2), self._name)


def _numbers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    pairs = zip(arguments[1:], signature.args[1:], strict=True)
    return [context.cast(builder, value, kind, types.int64) for value, kind in pairs]


@type_callable(places_of)
def _type_places_of(context: Any) -> Any:
    return lambda pile, size, card: types.int64


@lower_builtin(places_of, types.Record, types.Integer, types.Any)
def _compile_places_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cards = _Cards(context, builder, signature.args[0], arguments[0])
    size, card = _numbers(context, builder, signature, arguments)
    found = as_bits(builder, builder.icmp_signed("==", cards.vector, cards.each(card)))
    filled = builder.sub(builder.shl(size.type(1), size), size.type(1))
    could_be_there = builder.icmp_signed("==", builder.sext(builder.trunc(card, _CARD), card.type), card)
    return builder.select(could_be_there, builder.and_(found, filled), card.type(0))


@type_callable(close_up)
def _type_close_up(context: Any) -> Any:
    return lambda pile, place, top: types.none


@lower_builtin(close_up, types.Record, types.Integer, types.Integer)
def _compile_close_up(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cards = _Cards(context, builder, signature.args[0], arguments[0])
    place, top = _numbers(context, builder, signature, arguments)
    lowered = shuffled(builder, cards.vector, cards.kind(None), list(range(1, cards.count + 1)))
    moves = builder.and_(builder.not_(cards.are_below(place)), cards.are_below(top))
    cards.store(builder.select(moves, lowered, cards.vector))
    return context.get_dummy_value()
