"""A game's records as a person can read them, for a game in Python that has no `view` of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from simulator.interface.game import Components, named
from simulator.interface.seeing import Cards, Fact, Shown
from simulator.kit import NONE, Array, Pile, Record, raw

_SEAT_WORDS = ("seat", "player", "dealer", "leader", "winner", "owner")


def fields_of(kind: type) -> dict[str, Any]:
    """Each field's type or, for an array, that of its items."""
    found = {}
    for name, hint in get_type_hints(kind).items():
        while get_origin(hint) in (Array, Annotated):
            hint = get_args(hint)[0]
        if not name.startswith("_"):
            found[name] = hint
    return found


def _is_blank(value: Any) -> bool:
    if isinstance(value, Pile):
        return value.size == 0
    return not any(raw(value).tobytes()) if isinstance(value, Record | Array) else not value


class RecordReader:
    """Goes by the fields' types and names. An array with as much room as `seats` is taken to have an item for each."""

    def __init__(self, components: Components, names: Sequence[str], players: int, room_for_seats: int) -> None:
        self._components = components
        self._names = names
        self._players = players
        self._room_for_seats = room_for_seats

    def read(self, record: Record, seat: int = NONE, title: str = "") -> Iterator[Shown]:
        fields = fields_of(type(record))
        for field, kind in fields.items():
            value = getattr(record, field)
            name = f"{title} {field.replace('_', ' ')}".strip()
            if isinstance(value, Array) and list(fields) == ["size", field]:  # such as `Steps`
                yield from self._items(title or name, list(value)[: record.size], kind, seat)  # type: ignore[attr-defined]
            elif field != "size" or len(fields) != 2:
                yield from self._field(name, value, kind, seat)

    def piles(self, record: Record) -> Iterator[Shown]:
        """Only the fields that are piles, or arrays of them."""
        for field, kind in fields_of(type(record)).items():
            if kind is Pile:
                yield from self._field(field.replace("_", " "), getattr(record, field), kind, NONE)

    def _field(self, name: str, value: Any, kind: Any, seat: int) -> Iterator[Shown]:
        if isinstance(value, Pile):
            yield Cards(name, named(value, self._components), seat)
        elif isinstance(value, Record):
            yield from self.read(value, seat, name)
        elif not isinstance(value, Array):
            yield Fact(name, self._value(name, value, kind), seat)
        elif seat == NONE and self._is_by_seat(value):
            for owner in range(self._players):
                is_a_place = isinstance(value[owner], Record) and not isinstance(value[owner], Pile)
                yield from self._field("" if is_a_place else name, value[owner], kind, owner)
        else:
            items = list(value)
            while items and _is_blank(items[-1]):
                items.pop()
            yield from self._items(name, items, kind, seat)

    def _is_by_seat(self, array: Array[Any]) -> bool:
        return len(array) == self._room_for_seats and all(map(_is_blank, list(array)[self._players :]))

    def _items(self, name: str, items: list[Any], kind: Any, seat: int) -> Iterator[Shown]:
        if items and not isinstance(items[0], Record | Array):
            yield Fact(name, ", ".join(str(self._value(name, item, kind)) for item in items), seat)
            return
        for number, item in enumerate(items, start=1):
            yield from self._field(f"{name} {number}", item, kind, seat)

    def _value(self, name: str, value: Any, kind: Any) -> str | int:
        last_word = name.rpartition(" ")[2]
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return f"{value:g}"
        if isinstance(kind, type) and issubclass(kind, IntEnum) and value in list(kind):
            return kind(value).name.lower().replace("_", " ")
        if last_word == "card" and NONE <= value < len(self._names):
            return "none" if value == NONE else self._names[value]
        if last_word in _SEAT_WORDS and NONE <= value < self._players:
            return "nobody" if value == NONE else f"Seat {value + 1}"
        return int(value)


def changes(before: Sequence[Shown], after: Sequence[Shown]) -> Iterator[str]:
    """How one view differs from an earlier one, in sentences."""
    earlier = {(item.name, item.seat): item for item in before if isinstance(item, Fact | Cards)}
    for item in after:
        if not isinstance(item, Fact | Cards):
            continue
        old = earlier.get((item.name, item.seat))
        title = item.name.capitalize() if item.seat == NONE else f"Seat {item.seat + 1}'s {item.name}"
        if isinstance(item, Fact):
            if item != old and "\n" not in str(item.value):
                yield f"{title}: {item.value}."
            continue
        had = Counter(old.known if isinstance(old, Cards) else ())
        has = Counter(item.known)
        for verb, cards in (("loses", had - has), ("gains", has - had)):
            if cards:
                yield f"{title} {verb} {', '.join(cards.elements())}."
