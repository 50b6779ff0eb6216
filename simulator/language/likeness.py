"""Which of a game's cards the rules treat alike, and which are only the ranks of a pack."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, compress

from simulator.language.reading.names import Column, Holds, Tag
from simulator.language.reading.words import NUMBER_WORDS
from simulator.language.translation.tables import Tables

_MOST_WORDS = 12  # in a column whose words are tried as suits
_FEWEST_RANKS = 4
_NAMED_BY_RANK = 0.6  # of the cards that have one. The rest are pictures, such as a King


class Likeness:
    """`copies` has each kind's. Dice are left out."""

    def __init__(self, tables: Tables, copies: Sequence[int]) -> None:
        self._deck = deck = tables.script.deck
        self._copies = copies
        self._kinds = [kind for kind in range(deck.rated) if copies[kind]]
        nodes = tables.script.trees(with_examples=False)
        things = (getattr(child, "thing", None) for node in nodes for child in node.children)
        self._named = {thing for thing in things if isinstance(thing, Tag)} | tables.named_tags
        self._named |= {tag.namesake for tag in self._named if tag.namesake}
        self._by_name = {kind for tag in self._named if tag.column is deck.names for kind in tag.kinds}
        self._sentences = [each for each in deck.columns.values() if each.holds in (Holds.TEXT, Holds.FORMULAS)]
        self._printed = [
            each for each in deck.columns.values() if each in tables.named_in_rules and each not in self._sentences
        ]

    def first_alike(self) -> dict[int, int]:
        """For each kind that has any, the first that is the same but for its name, or for a suit that no rule names."""
        own = {kind: self._description(kind, {}) for kind in self._kinds}
        families = {description: {description} for description in own.values()}
        for swap in self._swaps():
            swapped = {kind: self._description(kind, swap) for kind in self._kinds}
            if Counter(swapped.values()) == Counter(own.values()):
                for kind in self._kinds:
                    family = families[own[kind]] | families[swapped[kind]]
                    families.update(dict.fromkeys(family, family))
        members = defaultdict(list)
        for kind in self._kinds:
            members[frozenset(families[own[kind]])].append(kind)
        return {kind: kinds[0] for kinds in members.values() if len(kinds) > 1 for kind in kinds}

    def _swaps(self) -> Iterator[dict[Tag, Tag]]:
        for column in self._printed:
            words = [tag for tag in column.tags.values() if tag not in self._named and tag is not column.wild]
            if column.holds is Holds.WORDS and len(words) <= _MOST_WORDS:
                yield from ({one: other, other: one} for one, other in combinations(words, 2))

    def _description(self, kind: int, swap: dict[Tag, Tag]) -> Hashable:
        cells: list[Hashable] = [self._deck.kinds[kind].sheet, self._copies[kind], kind in self._by_name and kind + 1]
        for column in (*self._printed, *self._sentences):
            tags = {(swap.get(tag, tag), tag.kinds[kind]) for tag in column.tags.values() if kind in tag.kinds}
            cells.append(frozenset(tags) or _text(column, kind))
        return tuple(cells)

    def ranks(self) -> set[int]:
        """Kinds with no sentences that are called by a number which the rules go by, and the pictures among them."""
        plain = [kind for kind in self._kinds if not any(kind in column.cells for column in self._sentences)]
        numbers = [column for column in self._printed if column.holds is Holds.NUMBERS]
        called = {kind: number for kind in plain if (number := _number_in(self._deck.kinds[kind].name))}
        found: set[int] = set()
        for column in self._printed:
            ranked = [kind for kind in plain if kind in column.cells]
            named = [kind for kind in ranked if kind in called]
            pairs = {(called[kind], _text(column, kind)) for kind in named}
            if not _FEWEST_RANKS <= len(pairs) == len({one for one, _ in pairs}) == len({other for _, other in pairs}):
                continue
            by_rank = defaultdict(list)
            for kind in ranked if len(named) >= _NAMED_BY_RANK * len(ranked) else named:
                by_rank[_text(column, kind)].append(kind)
            for kinds in by_rank.values():
                printed = [tuple(_text(each, kind) for each in numbers) for kind in kinds]
                found.update(compress(kinds, [printed.count(own) >= min(len(kinds), 2) for own in printed]))
        return found


def _number_in(name: str) -> str:
    """In digits, however it is written."""
    words = (str(NUMBER_WORDS.get(word, word)) for word in re.findall(r"-?\w+", name.casefold()))
    return next((word for word in words if re.fullmatch("-?[0-9]+", word)), "")


def _text(column: Column, kind: int) -> str:
    return column.cells[kind][0].strip().casefold() if kind in column.cells else ""
