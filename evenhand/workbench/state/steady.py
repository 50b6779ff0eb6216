"""Keeping a verdict from flickering while games come in."""

from collections import defaultdict
from collections.abc import Hashable, Set
from typing import Generic, NamedTuple, TypeVar

from analyses.measures.results import NOUNS, CountResults
from analyses.measures.statistics import MATTERS, UNDECIDED
from reports.findings import LABELS

T = TypeVar("T")


class Claim(NamedTuple):
    kind: str  # a verdict
    concerns: Set[Hashable]

    def adds_to(self, other: "Claim") -> bool:
        """Whether it takes back nothing that the other said."""
        keeps_verdict = self.kind == other.kind or other.kind == UNDECIDED or self.kind == MATTERS
        return keeps_verdict and self.concerns >= other.concerns


class Steady(Generic[T]):
    """A figure near a threshold crosses it back and forth by luck. So what has been said stands until two looks in a
    row go against it, or until the last look, which always counts."""

    def __init__(self) -> None:
        self._said: tuple[Claim, T] | None = None
        self._was_doubted = False

    def after(self, claim: Claim, telling: T, is_last: bool) -> T:
        """Whichever telling should be shown now."""
        if self._said is None or is_last or self._was_doubted or claim.adds_to(self._said[0]):
            self._said = claim, telling
            self._was_doubted = False
        else:
            self._was_doubted = True
        return self._said[1]


class Called(NamedTuple):
    """The verdict on one seat, role or card, and its word for that."""

    verdict: str = UNDECIDED
    word: str = ""


class SteadyRows:
    """Before the last look, what is undecided has no word, as how it leans would come and go."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, object], Steady[Called]] = defaultdict(Steady)

    def after(self, count: CountResults, is_last: bool) -> dict[tuple[str, object], Called]:
        """By the name of a table, and of a row in it."""
        called = {}
        for table in ("seats", "roles", "cards"):
            for row in count.tables[table].to_dicts():
                verdict = row["verdict"] or UNDECIDED
                word = row.get("tier") or LABELS[verdict]
                now = Called(verdict, word if is_last or verdict != UNDECIDED else "")
                key = table, row[NOUNS[table]]
                called[key] = self._rows[key].after(Claim(verdict, set()), now, is_last)
        return called
