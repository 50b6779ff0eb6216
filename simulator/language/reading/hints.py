"""Saying why a sentence could not be read, and what the nearest one that works would be."""

import difflib
from collections.abc import Iterator, Sequence
from typing import Any

from simulator.errors import InputError
from simulator.language.limits import MAX_NESTING, MAX_NUMBER, MAX_WORDS
from simulator.language.reading.advice import advice_on, advice_on_shape
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Vocabulary
from simulator.language.reading.parser import Search, grammar, tree_of
from simulator.language.reading.words import ARTICLES, Word, forms_of, split_words

_MOST_REPAIRS = 150  # tried for one sentence
_MOST_REPAIRED = 25  # sentences, after which errors come without a guess
_LEAST_LIKENESS = 0.6
_SECTIONS = {
    "step": "a step", "head": "a block", "trigger": "a trigger", "lasting_boost": "a modifier", "criterion": "a winner",
    "wish": "a bot", "formula": "a number", "cards": "some cards", "players": "some players",
    "condition": "a condition", "melds": "a meld",
}  # fmt: skip
_SMALL_WORDS = ("to", "from", "in", "of", "into", "with", "is", "has", "your", "1", "cards", "number of", "total")
_NOUNS = {
    "INT": "a number", "PILE": "a pile", "COUNTER": "a counter", "FLAG": "a yes-or-no counter", "COLUMN": "a column",
    "TAG": "a card's name or tag", "SETTING": "a setting", "VERB": "a verb",
}  # fmt: skip

# One of each family of sentences. Words in capitals stand for the game's own.
FORMS = {
    "step": (
        "draw 2 cards", "discard a card from your PILE to PILE", "play a card from your PILE to PILE",
        "move 2 cards from PILE to PILE", "take a card from PILE to your PILE", "put all cards into PILE",
        "shuffle all cards into PILE", "deal 5 cards to each player", "give a card to the next player",
        "remove a card in your PILE from the game", "swap your PILE with their PILE", "pass PILE left",
        "reveal the top card of PILE", "look at their PILE", "roll all dice in PILE", "gain 2 COUNTER",
        "gain 1 COUNTER for each card in your PILE", "each other player loses 2 COUNTER", "set COUNTER to 0",
        "pay 2 COUNTER to draw 1 card", "take 2 COUNTER from them", "choose another player", "name a card",
        "choose a card from your PILE", "choose a number from 1 to 6", "you may draw 1 card", "you win", "you are out",
        "take another turn", "end your turn", "end the game", "the next player skips their next turn", "you go first",
        "award 6, 3 COUNTER for most cards in PILE (ties split)", "this turn, cards get +1 COLUMN",
        "move 1 card from PILE to PILE until PILE has 5 or more cards", "refill PILE to 5 cards from PILE",
        "play 1 to 4 cards of one COLUMN to PILE", "take the card with the highest COLUMN from PILE", "finish",
        "the game is lost", "drop out of the round", "put 2 dice showing 5 into PILE", "turn a die in PILE to 6",
    ),
    "head": (
        "if your PILE has 3 or more cards", "if your COUNTER is at least 10", "if PILE is empty", "otherwise",
        "repeat 3 times", "repeat 3 rounds", "repeat until PILE is empty", "take turns until PILE is empty",
        "each player", "each player in turn", "you may", "as often as you like", "choose one", "everyone at once",
        "for each card in your PILE", "each player, from highest to lowest COUNTER", "if you cannot draw 1 card",
    ),
    "trigger": ("when you play a card", "after another player draws a card", "at the start of your turn"),
    "lasting_boost": ("your cards get +1 COLUMN", "cards in PILE get -1 COLUMN on your turn"),
    "criterion": ("most COUNTER", "then fewest cards in PILE", "highest total COLUMN of your cards", "first to finish"),
    "wish": (
        "play a card if your COUNTER is at least 3", "take the card with the highest COLUMN", "otherwise stop",
        "name the most common COLUMN in your PILE",
    ),
    "formula": ("2 for each card in PILE", "5 if your PILE has 3 cards", "5 per set of 2", "1, 3, 6 by count"),
    "cards": ("a card in your PILE with COLUMN at least 3", "a card where its COLUMN is 1 or its COLUMN is 2"),
    "players": ("another player with 3 or more COUNTER",),
    "melds": ("3 or more cards of one COLUMN", "3 or more cards of one COLUMN in a run of COLUMN"),
    "condition": ("your PILE has 3 or more cards",),
}  # fmt: skip
_OTHER_STARTS = {
    ("step", "head"): "This starts a block, so end it with a colon.",
    ("head", "step"): "This is a whole step, so take away the colon after it.",
    ("head", "trigger"): 'This belongs at the left margin of the rules, or in a column that is headed "while in PILE".',
    ("step", "trigger"): 'This needs a colon, and belongs at the left margin or in a column headed "while in PILE".',
    ("lasting_boost", "step"): 'In this column, say when: start with a head such as "at the start of your turn:".',
    ("formula", "step"): 'This column holds what a card is worth. Put steps in a column such as "when played".',
}
_TWO_IN_ONE = {
    "step": [("head", ":", "step"), ("step", ";", "step")],
    "lasting_boost": [("trigger", ":", "step")],
    "criterion": [("criterion", ";", "criterion")],
}


class Reader:
    """Parses one game's sentences."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._trees: dict[tuple[str, str], object] = {}
        self._failures = 0

    def fits(self, sentence: Sentence, start: str) -> bool:
        """If so, the sentence gains its tree."""
        words = split_words(sentence.text)
        _check_size(sentence, words)
        if (sentence.text, start) not in self._trees:
            readings = Search.of(words, self.vocabulary, start).run()
            if readings is None:
                return False
            tree = tree_of(readings, words, sentence.text, start)
            _prefer_tags(tree)
            self._trees[sentence.text, start] = tree
        sentence.tree = self._trees[sentence.text, start]
        return True

    def parse(self, sentence: Sentence, *starts: str) -> str:
        """Returns the first of the grammar's `starts` that fits."""
        for start in starts:
            if self.fits(sentence, start):
                return start
        self._failures += 1
        words = split_words(sentence.text)
        searches = [Search.of(words, self.vocabulary, start) for start in starts]
        for search in searches:
            search.run()
        raise sentence.error(self._explain(sentence.text, words, max(searches, key=lambda search: search.furthest)))

    def _explain(self, text: str, words: list[Word], search: Search) -> str:
        if search.tries > search.most_tries:
            return "this can be read in too many ways. Split it up, or name a part of it."
        for (start, other), advice in _OTHER_STARTS.items():
            if start == search.start and self._works(text, other):
                return advice
        if search.start == "trigger" and len(words) > 1 and self._works(text[words[1].start :], "condition"):
            fix = f'Put "if {text[words[1].start :]}:" in the turn, or under "at the end of each turn:".'
            return f"a trigger waits for something to be done. {fix}"
        if repair := self._with_other_mark(text, search.start):
            return f'this needs another mark than a comma. Did you mean "{repair}"?'
        known = grammar().words | self.vocabulary.phrases.all_words() | ARTICLES
        forms = {form for word in known for form in forms_of(word)}
        strangers = [word for word in words if word.number is None and not forms_of(word.text) & forms]
        if strangers:
            quoted = ", ".join(f'"{text[word.start : word.end]}"' for word in strangers[:5])
            are_not = "is not a word" if len(strangers) == 1 else "are not words"
            fault = f"{quoted} {are_not} of the language or of this game."
            if any("." in word.text for word in strangers):
                return f"{fault} Numbers are whole: scale them all up, or divide."
        elif search.furthest < len(words):
            fault = f'"{text[words[search.furthest].start :]}" does not fit here.{_expected(search)}'
        else:
            fault = f"this stops too soon.{_expected(search)}"
        if {"and", "or"} <= {word.text for word in words} and not strangers:
            fault += ' Where "and" and "or" are mixed, use brackets.'
        if not strangers and (advice := advice_on_shape(text, words[min(search.furthest, len(words) - 1)].start)):
            return f"{fault} {advice}"
        if self._failures > _MOST_REPAIRED:
            return fault
        repairs = self._respellings(text, strangers, known) if strangers else _repairs(text, words, search)
        for _, repair in zip(range(_MOST_REPAIRS), repairs, strict=False):
            if self._works(repair, search.start):
                return f'{fault} Did you mean "{repair}"?'
        if advice := advice_on([word.text for word in strangers or _suspects(words, search.furthest)]):
            return f"{fault} {advice}"
        if strangers and self._could_be_a_name(text, strangers, search.start):
            return (
                f"{fault} If it is a pile or a counter, declare it at the top. If it is a column, add it to the sheet."
            )
        return f"{fault} {self._like_forms(words, search)}"

    def _could_be_a_name(self, text: str, strangers: Sequence[Word], start: str) -> bool:
        before, after = text[: strangers[0].start], text[strangers[-1].end :]
        names = (self.vocabulary.names.get(terminal, [])[-1:] for terminal in ("PILE", "COUNTER", "COLUMN", "FLAG"))
        return any(self._works(f"{before}{name}{after}", start) for some in names for name in some)

    def _with_other_mark(self, text: str, start: str) -> str:
        """The sentence with a colon or a semicolon for its first comma, if that would make it two that work."""
        first, _, rest = (piece.strip() for piece in text.partition(","))
        for head, mark, then in _TWO_IN_ONE.get(start, ()):
            if rest and self._works(first, head) and self._works(rest, then):
                return f"{first}{mark} {rest}"
        return ""

    def _works(self, text: str, start: str) -> bool:
        return Search.of(split_words(text), self.vocabulary, start, 2_000).run() is not None

    def _respellings(self, text: str, strangers: Sequence[Word], known: set[str]) -> Iterator[str]:
        """Each strange word as a like one, as one of the game's names, or else left out."""
        if not strangers:
            yield " ".join(text.split())
            return
        word = strangers[-1]
        spelt = {name.casefold(): name for names in self.vocabulary.names.values() for name in names}
        guesses = [spelt.get(like, like) for like in difflib.get_close_matches(word.text, sorted(known), 4, 0.7)]
        for guess in [*guesses, *_SYNONYMS.get(word.text, ())]:
            yield from self._respellings(text[: word.start] + guess + text[word.end :], strangers[:-1], known)

    def _like_forms(self, words: Sequence[Word], search: Search) -> str:
        """With the sentence's own piles and counters where it has some. One that is nothing like it is no help."""
        spelling = [word.text for word in words]
        general = list(spelling)
        own: dict[str, list[str]] = {}
        for place in range(len(words)):
            for found in self.vocabulary.phrases.find(spelling, place):
                if found.meaning.terminal in ("PILE", "COUNTER", "COLUMN"):
                    general[place] = found.meaning.terminal
                    own.setdefault(found.meaning.terminal, []).append(found.meaning.thing.name)

        def likeness(form: str) -> float:
            theirs = [min(forms_of(word), key=len) for word in form.replace(",", "").split()]
            ours = [min(forms_of(word), key=len) for word in general]
            return difflib.SequenceMatcher(None, ours, theirs).ratio() + (ours[:1] == theirs[:1]) / 2

        nearest = max(FORMS[search.start], key=likeness)
        if likeness(nearest) < _LEAST_LIKENESS:
            return f"The manual's page of rules lists every way to write {_SECTIONS[search.start]}."
        blanks = nearest.split()
        fitting = {terminal: names for terminal, names in own.items() if len(names) == blanks.count(terminal)}
        filled = [fitting[word].pop(0) if word in fitting else word for word in blanks]
        return f'A sentence of this sort is "{" ".join(filled)}".'


def _prefer_tags(tree: Any) -> None:
    """Where a word is both a card's name and a tag, it is the tag if it describes something, as in "wild cards"."""
    for noun in tree.find_data("noun"):
        for word in noun.children:
            is_describing = word.data == "not_tag" or (word.data == "tag" and word is not noun.children[-1])
            if is_describing and word.children[0].thing.namesake:
                word.children[0].thing = word.children[0].thing.namesake


# What designers often write, and the language's words for it.
_SYNONYMS = {
    "receive": ("gain", "take"), "earn": ("gain",), "collect": ("gain", "take"), "select": ("choose",),
    "trash": ("remove",), "destroy": ("discard",), "exile": ("remove",), "banish": ("remove",), "buy": ("take",),
    "whole": ("",), "entire": ("",), "both": ("",), "burn": ("remove",),
    "peek": ("look",), "enemy": ("opponent",), "my": ("your",), "i": ("you",), "his": ("their",),
    "her": ("their",), "pile": ("",), "immediately": ("",), "extra": ("",), "additional": ("",),
    "costing": ("with cost",), "worth": ("with",), "times": ("x",), "twice": ("2 times",), "randomly": ("at random",),
}  # fmt: skip
_OTHER_VERBS = {"gain": ("take", "put"), "get": ("take",), "give": ("move",)}


def _suspects(words: Sequence[Word], furthest: int) -> list[Word]:
    """The words from where a sentence went wrong, then the two before that, and its first, but for "only if"."""
    first = [] if words[0].text == "only" else [words[0]]
    return [*words[furthest:][:2], *words[:furthest][-2:], *first]


def _repairs(text: str, words: Sequence[Word], search: Search) -> Iterator[str]:
    """The sentence with one small word put in, changed or left out, near where it went wrong."""
    if search.start == "step" and words:
        yield from (verb + text[words[0].end :] for verb in _OTHER_VERBS.get(words[0].text, ()))
    counted = [word.start for word in words[: search.furthest] if word.text in ("cards", "dice")]
    if counted and search.furthest < len(words) and words[search.furthest].number is not None:
        yield f"{text[: counted[-1]]}the number of {text[counted[-1] :]}"
    near = [place for place in range(search.furthest, search.furthest - 3, -1) if 0 <= place < len(words)]
    for place in near:
        before, rest, after = text[: words[place].start], text[words[place].start :], text[words[place].end :]
        for small in _SMALL_WORDS:
            if words[place].text in _SMALL_WORDS or words[place].text in ("on", "at", "for"):
                yield f"{before}{small}{after}"
            yield f"{before}{small} {rest}"
    for place in near:
        if words[place].text in ("lowest", "least", "best"):
            yield " ".join((text[: words[place].start] + text[words[place].end :]).split())
    if search.furthest == len(words):
        yield f"{text} cards"
    elif words[search.furthest].text in (*_SMALL_WORDS, ",", "then", "and"):
        yield " ".join((text[: words[search.furthest].start] + text[words[search.furthest].end :]).split())


def _expected(search: Search) -> str:
    """What could have come next, if that is few enough things to be a help."""
    table = grammar().tables[search.start]
    found: dict[str, None] = {}
    for stack in search.stacks:
        for terminal in table.states[stack[-1]]:
            if (terminal in _NOUNS or grammar().spellings.get(terminal)) and search.feed(stack, terminal):
                found[_NOUNS.get(terminal) or f'"{grammar().spellings[terminal][0]}"'] = None
    nouns = [noun for noun in _NOUNS.values() if noun in found]
    shown = sorted(found) if len(found) <= 6 else nouns if len(nouns) <= 2 else []
    return f" Expected {' or '.join(shown)}." if shown else ""


def _check_size(sentence: Sentence, words: Sequence[Word]) -> None:
    error: InputError | None = None
    depth = 0
    for word in words:
        depth += (word.text == "(") - (word.text == ")")
        if depth > MAX_NESTING:
            error = sentence.error(f"brackets may be {MAX_NESTING} deep. Name a part of this.")
        elif (word.number or 0) > MAX_NUMBER:
            error = sentence.error(f"the largest number is {MAX_NUMBER:,}.")
    if len(words) > MAX_WORDS:
        error = sentence.error(f"a sentence may have {MAX_WORDS} words. Split it up, or name a part of it.")
    if error:
        raise error
