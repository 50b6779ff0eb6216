"""A learned bot's inputs in a game that is written in Python: the fields of `table` and `mine`, and any features."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np

from simulator.kit import NONE, Action, Array, Byte, Long, Moves, Pile, Record, Short, inline_rule, rule
from simulator.kit.events import MAX_CARDS
from simulator.kit.memory import integer_at
from simulator.kit.moves import MAX_MOVES
from simulator.kit.records import RecordType, WhichCard, WhichSeat, dtype_of, fields_of
from simulator.kit.sets import members
from simulator.kit.sights import (
    Sight,
    band_of,
    counted_from,
    end_move,
    end_position,
    join,
    key_of,
    notice,
    notice_number,
)
from simulator.kit.vectors import Single
from strategies.weighing import MAX_FEATURES, Features, Scales

MAX_FIELDS = 1_024
HEURISTICS_BEST, BEHIND_ITS_BEST = key_of("the heuristic's best"), key_of("behind the heuristic's best")
_PLAYERS, _SEAT, _ASKED, _MOVE, _SIZE, _TOP = map(key_of, ("players", "seat", "asked", "move", "size", "top"))
_TARGET, _SEAT_TARGET, _CARD, _COPIES = map(key_of, ("target", "target seat", "card", "copies"))
_MOST_IN_AN_ARRAY = 160  # numbers. A larger array is left out, as it is mostly spare room or history
_MOST_WITH_BANDS = 32
_MOST_OWN_PILES = 4
_LARGEST = 1e6


class FieldIs(IntEnum):
    NUMBER = 0
    ONE_OF_MANY = 1  # a number in a long array
    LABEL = 2
    BITS = 3
    CARD = 4
    SEAT = 5
    PILE = 6


class Field(Record):
    """A field in an array that has a place for each seat has an `owner`."""

    key: Long
    offset: int
    width: Byte
    holds: FieldIs
    owner: Byte
    is_mine: bool


class Valued(Record):
    features: Annotated[Array[Single], MAX_FEATURES]


class Fields(Record):
    size: int
    cards: int
    features: int
    fields: Annotated[Array[Field], MAX_FIELDS]
    card_keys: Annotated[Array[Long], MAX_CARDS]
    feature_keys: Annotated[Array[Long], MAX_FEATURES]
    # Room to work in.
    own_piles: int
    pile_keys: Annotated[Array[Long], _MOST_OWN_PILES]
    copies: Annotated[Array[Array[Short]], _MOST_OWN_PILES + 1, MAX_CARDS]
    valued: Annotated[Array[Valued], MAX_MOVES]
    sight: Sight


class _Leaf(NamedTuple):
    path: tuple[object, ...]
    offset: int
    width: int
    holds: FieldIs
    owner: int


def _holds(hint: Any, layout: np.dtype) -> FieldIs:
    if hint in (WhichCard, WhichSeat):
        return FieldIs.CARD if hint == WhichCard else FieldIs.SEAT
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return FieldIs.LABEL
    return FieldIs.BITS if layout.itemsize == 8 else FieldIs.NUMBER


def _leaves(hint: Any, layout: np.dtype, at: _Leaf, seats: int) -> Iterator[_Leaf]:
    """An array that is as long as the state's `seats` is taken to have a place for each."""
    if layout.shape:
        item = np.dtype((layout.base, layout.shape[1:]))
        inner = list(_leaves(hint, item, at._replace(path=(), offset=0), seats))
        length = layout.shape[0]
        is_by_seat = length == seats and at.owner == NONE
        if not is_by_seat and length * len(inner) > _MOST_IN_AN_ARRAY:
            return
        for place in range(length):
            for leaf in inner:
                is_plain = leaf.holds is FieldIs.NUMBER and length > _MOST_WITH_BANDS
                yield leaf._replace(
                    path=(*at.path, "each" if is_by_seat else place, *leaf.path, *([leaf.owner] if is_by_seat else [])),
                    offset=at.offset + place * item.itemsize + leaf.offset,
                    holds=FieldIs.ONE_OF_MANY if is_plain else leaf.holds,
                    owner=place if is_by_seat else leaf.owner,
                )
    elif isinstance(hint, RecordType) and issubclass(hint, Pile):
        yield at._replace(holds=FieldIs.PILE, width=4)
    elif isinstance(hint, RecordType):
        for name, inner_hint in fields_of(hint).items():
            assert layout.fields
            inner_layout, offset = layout.fields[name][:2]
            place_of = at._replace(path=(*at.path, name), offset=at.offset + offset)
            yield from _leaves(inner_hint, inner_layout, place_of, seats)
    elif layout.kind != "f":
        yield at._replace(holds=_holds(hint, layout), width=layout.itemsize)


def plan_fields(
    fields: Fields, state: type[Record], players: int, cards: Sequence[str], features: Sequence[str]
) -> None:
    layout = dtype_of(state)
    seats = layout["seats"].shape[0]
    hints = fields_of(state)
    for name, part in (("seats", layout["seats"].base), ("table", layout["table"])):
        for leaf in _leaves(hints[name], part, _Leaf((name,), 0, 0, FieldIs.NUMBER, NONE), seats):
            if leaf.owner < players and fields.size < MAX_FIELDS:
                where = {"offset": leaf.offset, "width": leaf.width, "is_mine": name == "seats"}
                fields.fields[fields.size] = Field(key=key_of(*leaf.path), holds=leaf.holds, owner=leaf.owner, **where)
                fields.size += 1
    fields.cards = len(cards)
    fields.features = len(features)
    for number, name in enumerate(cards):
        fields.card_keys[number] = key_of("card", name)
    for number, name in enumerate(features):
        fields.feature_keys[number] = key_of("feature", name)


@inline_rule
def _card_key(fields: Fields, card: int) -> int:
    return fields.card_keys[card] if 0 <= card < fields.cards else join(_CARD, card)


@inline_rule
def _card_in(record: Any, field: Field, place: int) -> int:
    return integer_at(record, field.offset + 4 + 2 * place, 2)


@rule
def _notice_pile(fields: Fields, record: Any, field: Field, key: int, size: int, is_own: bool) -> None:
    """The counts of the seat's own first few piles are kept, to set each move's card against."""
    sight = fields.sight
    is_kept = is_own and fields.own_piles < _MOST_OWN_PILES
    copies = fields.copies[fields.own_piles if is_kept else _MOST_OWN_PILES]
    notice_number(sight, join(key, _SIZE), size)
    notice(sight, join(join(key, _TOP), _card_key(fields, _card_in(record, field, size - 1))))
    for card in range(fields.cards):
        copies[card] = 0
    for place in range(size):
        card = _card_in(record, field, place)
        if 0 <= card < fields.cards:
            copies[card] += 1
        else:
            notice(sight, join(key, _card_key(fields, card)))
    for card in range(fields.cards):
        notice_number(sight, join(key, fields.card_keys[card]), copies[card])
    if is_kept:
        fields.pile_keys[fields.own_piles] = key
        fields.own_piles += 1


@inline_rule
def _notice_field(fields: Fields, record: Any, field: Field, seat: int, players: int) -> None:
    value = integer_at(record, field.offset, field.width)
    if value == 0 and field.holds != FieldIs.CARD and field.holds != FieldIs.SEAT:
        return
    sight = fields.sight
    key = field.key if field.owner == NONE else join(field.key, counted_from(seat, field.owner, players))
    if field.holds == FieldIs.PILE:
        _notice_pile(fields, record, field, key, value, field.is_mine or field.owner == seat)
    elif field.holds == FieldIs.NUMBER and value != NONE:
        notice_number(sight, key, value)
    elif field.holds == FieldIs.ONE_OF_MANY and value != NONE:
        notice(sight, key, value)
    elif field.holds == FieldIs.BITS and value > 0:
        for bit in members(value):
            notice(sight, join(key, bit))
    elif field.holds == FieldIs.CARD:
        notice(sight, join(key, _card_key(fields, value)))
    elif field.holds == FieldIs.SEAT and 0 <= value < players:
        notice(sight, join(key, counted_from(seat, value, players)))
    elif field.holds == FieldIs.LABEL or field.holds == FieldIs.NUMBER:
        notice(sight, join(key, value))


@rule
def _notice_action(fields: Fields, action: Action, seat: int, players: int) -> None:
    sight = fields.sight
    key = join(_MOVE, action.kind)
    notice(sight, key)
    if action.card != NONE:
        with_card = join(key, _card_key(fields, action.card))
        notice(sight, with_card)
        for pile in range(fields.own_piles):
            if 0 <= action.card < fields.cards and fields.copies[pile][action.card]:
                copies = band_of(fields.copies[pile][action.card])
                notice(sight, join(join(join(with_card, _COPIES), fields.pile_keys[pile]), copies))
    if action.target != NONE:
        notice(sight, join(join(key, _TARGET), action.target))
        if 0 <= action.target < players:
            notice(sight, join(join(key, _SEAT_TARGET), counted_from(seat, action.target, players)))


@inline_rule
def _bounded(value: float) -> float:
    return min(max(value, -_LARGEST), _LARGEST)


@rule
def _notice_moves(fields: Fields, moves: Moves, scales: Scales, seat: int, players: int) -> None:
    """The heuristic's total is given as a share of the way from its best move to its worst, and so has no units."""
    sight = fields.sight
    best = worst = _bounded(scales.totals[0])
    for move in range(moves.size):
        best = max(best, _bounded(scales.totals[move]))
        worst = min(worst, _bounded(scales.totals[move]))
        for feature in range(fields.features):
            fields.valued[move].features[feature] = 0
    for entry in range(scales.noted):
        weighed = scales.weighings[entry]
        if weighed.move < moves.size:
            fields.valued[weighed.move].features[weighed.feature] = _bounded(
                float(fields.valued[weighed.move].features[weighed.feature]) + float(weighed.value)
            )
    for move in range(moves.size):
        _notice_action(fields, moves.actions[move], seat, players)
        total = _bounded(scales.totals[move])
        if total < best:
            notice(sight, BEHIND_ITS_BEST, (best - total) / (best - worst))
            notice(sight, join(BEHIND_ITS_BEST, band_of(int(64 * (best - total) / (best - worst)))))
        elif best > worst:
            notice(sight, HEURISTICS_BEST)
            notice(sight, join(HEURISTICS_BEST, moves.actions[move].kind))
        for feature in range(fields.features):
            value = fields.valued[move].features[feature]
            if value:
                notice(sight, join(fields.feature_keys[feature], moves.actions[move].kind), value)
        end_move(sight, move)


def make_glance(features: Features) -> Callable[..., None]:
    assess = features.assess

    @rule
    def glance(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int) -> None:
        fields = bots.learner.fields
        sight = fields.sight
        sight.size = fields.own_piles = 0
        notice(sight, join(_PLAYERS, bots.players))
        notice(sight, join(_SEAT, seat))
        notice(sight, join(_ASKED, moves.actions[0].kind))
        for number in range(fields.size):
            field = fields.fields[number]
            if field.is_mine:
                _notice_field(fields, mine, field, seat, bots.players)
            else:
                _notice_field(fields, table, field, seat, bots.players)
        end_position(sight)
        scales = bots.strategies[bot]
        for move in range(moves.size):
            scales.totals[move] = 0
        scales.noted = 0
        scales.is_noting = True
        assess(table, mine, content, bots.notes, seat, moves, scales)
        scales.is_noting = False
        _notice_moves(fields, moves, scales, seat, bots.players)

    return glance
