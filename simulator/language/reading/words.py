"""Words as people type them, and looking up phrases whatever their case or number."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

ARTICLES = frozenset({"the", "a", "an"})

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"\u00d7": "*", "\u00f7": "/", "\u2265": ">=", "\u2264": "<="}
)
_WORD = re.compile(
    r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?)"
    r"|(?P<not>n't\b)|(?P<owner>'s\b|(?<=s)'(?!\w))"
    r'|(?P<nothing>(?<=[^\W\d_])-(?=[^\W\d_])|["_])'
    r"|(?:(?!n't\b)[^\W0-9_])+|[<>]=|\S",
    re.IGNORECASE,
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())} | {"twenty": 20}
_NUMBERS = NUMBER_WORDS | {"a": 1, "an": 1}
_IRREGULAR = {
    "are": "is", "has": "have", "does": "do", "goes": "go", "dice": "die", "were": "was", "lives": "life",
    "men": "man", "people": "person", "children": "child", "mice": "mouse", "color": "colour", "colors": "colour",
}  # fmt: skip
_NOT_PLURAL = frozenset({"its", "is", "as", "this", "yes", "was", "'s"})


class Word(NamedTuple):
    text: str  # in small letters
    start: int
    end: int

    @property
    def number(self) -> int | None:
        digits = self.text.replace(",", "")
        if digits.isascii() and digits.isdigit():
            return int(digits[:18])
        return _NUMBERS.get(self.text)


def plain(text: str) -> str:
    """Without a word processor's marks."""
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def split_words(text: str) -> list[Word]:
    """`text` must be `plain`. Quotation marks, and hyphens within words, count as spaces."""
    words = []
    for found in _WORD.finditer(text):
        if found.lastgroup != "nothing":
            spelling = {"not": "not", "owner": "'s"}.get(found.lastgroup or "", found[0].casefold())
            words.append(Word(spelling, found.start(), found.end()))
    return words


def spelling_of(text: str) -> tuple[str, ...]:
    return tuple(word.text for word in split_words(plain(text)))


@lru_cache(maxsize=8192)
def forms_of(word: str) -> frozenset[str]:
    """A word, and whatever it might be the plural of."""
    if word in _IRREGULAR:
        return frozenset({word, _IRREGULAR[word]})
    if word in _NOT_PLURAL or not word.endswith("s") or word.endswith("ss") or len(word) < 3:
        return frozenset({word})
    forms = {word, word[:-1]}
    if re.search("([sxzo]|[cs]h)es$", word):
        forms.add(word[:-2])
    if word.endswith("ies"):
        forms.add(word[:-3] + "y")
    if word.endswith("ves"):
        forms |= {word[:-3] + "f", word[:-3] + "fe"}
    return frozenset(forms)


def are_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    return len(one) == len(other) and all(forms_of(a) & forms_of(b) for a, b in zip(one, other, strict=True))


class Found(NamedTuple):
    end: int
    is_exact: bool
    meaning: Any


@dataclass
class Phrases(Generic[T]):
    """Phrases and their meanings, as a tree of words."""

    meanings: list[T] = field(default_factory=list)
    _next: dict[str, "Phrases[T]"] = field(default_factory=dict)
    _spellings: dict[str, list[str]] = field(default_factory=dict)  # of the next words, by each of their forms

    def add(self, spelling: Sequence[str], meaning: T) -> None:
        branch = self
        for word in spelling:
            if word not in branch._next:
                branch._next[word] = Phrases()
                for form in sorted(forms_of(word)):
                    branch._spellings.setdefault(form, []).append(word)
            branch = branch._next[word]
        if not any(meaning is other for other in branch.meanings):
            branch.meanings.append(meaning)

    def find(
        self, words: Sequence[str], start: int, past_articles: bool = False, exact: bool = True
    ) -> Iterator[Found]:
        """Each phrase of one or more words that starts here. Articles within it may be passed over."""
        if start >= len(words):
            return
        word = words[start]
        spellings = (spelling for form in sorted(forms_of(word)) for spelling in self._spellings.get(form, ()))
        for spelling in dict.fromkeys(spellings):
            branch = self._next[spelling]
            is_exact = exact and spelling == word
            for meaning in branch.meanings:
                yield Found(start + 1, is_exact, meaning)
            yield from branch.find(words, start + 1, past_articles, is_exact)
            if past_articles and start + 1 < len(words) and words[start + 1] in ARTICLES:
                yield from branch.find(words, start + 2, past_articles, is_exact)

    def look_up(self, text: str) -> list[T]:
        """What the whole of a text means, with those that are spelt just so first."""
        words = spelling_of(text)
        found = [found for found in self.find(words, 0) if found.end == len(words)]
        return [each.meaning for each in sorted(found, key=lambda each: not each.is_exact)]

    def all_words(self) -> set[str]:
        return {*self._next, *(word for branch in self._next.values() for word in branch.all_words())}
