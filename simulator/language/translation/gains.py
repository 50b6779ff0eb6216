"""Finding the sentences that add to the score, for the figures that a learned bot is shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lark import Tree

from simulator.language.reading.lines import Sentence
from simulator.language.translation import steps
from simulator.language.translation.scope import Node, kind_of, part
from simulator.language.translation.tables import Tables


class Gain(NamedTuple):
    sentence: Sentence
    tests: Sequence[Node]
    parcel: Node
    is_good: bool

    @property
    def is_a_fixed_amount(self) -> bool:
        return all(kind_of(each) in ("INT", "COUNTER") for each in self.parcel.children)


def gains_in(tables: Tables, sentences: Sequence[Sentence], tests: Sequence[Node] = ()) -> Iterator[Gain]:
    """Those of the counters that make the score. What is under any head but "if" is passed over."""
    for sentence in sentences:
        node, own_tests = sentence.tree, list(tests)
        while node is not None and (test := steps.test_of(node)):
            own_tests.append(test[0] if test[1] else Tree("not_true", [test[0]]))
            node = test[2]
        if node is None and sentence.tree is not None:
            yield from gains_in(tables, sentence.body or (), own_tests)
        elif node is not None and kind_of(node) in ("gain", "lose"):
            for parcel in node.children:
                if sign := tables.score_counters.get(part(parcel, "COUNTER").thing):
                    yield Gain(sentence, own_tests, parcel, (sign > 0) == (kind_of(node) == "gain"))
