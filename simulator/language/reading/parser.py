"""Parsing a sentence. Lark makes the tables and the tree; this chooses which terminal each word is.

One word may be a keyword of several rules, and several of a game's names. So each reading is tried in turn, the
longest and the nearest attachment first, until one makes a whole sentence.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree
from lark.parsers.lalr_analysis import Shift

from simulator.language.reading.names import Action, Meaning, Vocabulary
from simulator.language.reading.words import ARTICLES, Phrases, Word, are_alike
from simulator.paths import cache_folder

STARTS = (
    "step", "head", "trigger", "lasting_boost", "criterion", "wish", "formula", "cards", "players", "condition",
    "melds",
)  # fmt: skip
_MOST_TRIES = 20_000
_END = "$END"
_RANKS = ("COUNTER", "SETTING", "NUMBER", "PILE", "GROUP")  # of names that are spelt alike, these are tried first

Stack = tuple[int, ...]


class Name(Token):
    """A token that knows what it stands for."""

    thing: Any


class Reading(NamedTuple):
    """One way to read the words from `start` to `end`. With no terminal, they are passed over."""

    terminal: str
    start: int
    end: int
    thing: Any = None


class Grammar:
    def __init__(self) -> None:
        text = _with_own_terminals(Path(__file__).with_name("grammar.lark").read_text("utf-8"))
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
        options: Any = {"parser": "lalr", "lexer": "basic", "propagate_positions": True, "maybe_placeholders": False}
        self.lark = Lark(text, start=list(STARTS), cache=str(cache_folder() / "grammar.lark-cache"), **options)
        self.tables = {start: self.lark.parse_interactive(start=start).parser_state.parse_conf for start in STARTS}
        self.keywords: Phrases[str] = Phrases()
        self.spellings: dict[str, list[str]] = {}
        self.silent: list[str] = []
        for terminal in self.lark.terminals:
            words = terminal.pattern.value.partition("#")[0]
            self.spellings[terminal.name] = [spelling for spelling in words.split("|") if spelling]
            if not words:
                self.silent.append(terminal.name)
            for spelling in self.spellings[terminal.name]:
                self.keywords.add(spelling.split(), terminal.name)
        self.words = self.keywords.all_words()


def _with_own_terminals(text: str) -> str:
    """Tag each string with the rule that it is in."""
    lines = []
    rule = ""
    for line in text.splitlines():
        if not line.startswith("//"):
            named = re.match(r"\??(\w+):", line)
            rule = named[1] if named else rule
            lines.append(re.sub(r'"([^"]+)"', rf'"\1#{rule}"', line))
    return "\n".join(lines)


@cache
def grammar() -> Grammar:
    return Grammar()


@dataclass
class Search:
    """One try at a sentence. If it fails, `furthest` is the first word that no reading got past."""

    words: Sequence[str]
    numbers: Sequence[int | None]
    vocabulary: Vocabulary
    start: str
    most_tries: int = _MOST_TRIES
    furthest: int = 0
    stacks: list[Stack] = field(default_factory=list)  # those that got so far
    tries: int = 0
    _failed: set[Any] = field(default_factory=set)
    _readings: dict[int, list[tuple[Any, Reading]]] = field(default_factory=dict)

    @classmethod
    def of(cls, words: Sequence[Word], vocabulary: Vocabulary, start: str, most_tries: int = _MOST_TRIES) -> "Search":
        return cls([word.text for word in words], [word.number for word in words], vocabulary, start, most_tries)

    def run(self) -> list[Reading] | None:
        return self._go_on((grammar().tables[self.start].start_state,), 0, None)

    def feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The parser's states after one more terminal, if it can come next."""
        table = grammar().tables[self.start]
        while terminal in table.states[stack[-1]]:
            action, argument = table.states[stack[-1]][terminal]
            if action is Shift:
                return (*stack, argument)
            stack = stack[: len(stack) - len(argument.expansion)]
            stack = (*stack, table.states[stack[-1]][argument.origin.name][1])
            if terminal == _END and stack[-1] == table.end_state:
                return stack
        return None

    def _go_on(self, stack: Stack, at: int, calling: tuple[Action, int] | None) -> list[Reading] | None:
        """`calling` is the named action that is being read, and how many of its inputs have begun."""
        self.tries += 1
        if (stack, at, calling) in self._failed or self.tries > self.most_tries:
            return None
        if at > self.furthest:
            self.furthest, self.stacks = at, []
        if at == self.furthest:
            self.stacks.append(stack)
        if at == len(self.words) and not calling and self.feed(stack, _END):
            return []
        for reading, after in self._choices(stack, at, calling):
            still_calling = calling
            if reading.terminal == "ACTION":
                still_calling = (reading.thing, 0)
            elif calling and reading.thing is calling[0]:
                still_calling = None if reading.terminal == "_ACTION_END" else (calling[0], calling[1] + 1)
            if (rest := self._go_on(after, reading.end, still_calling)) is not None:
                return [reading, *rest]
        self._failed.add((stack, at, calling))
        return None

    def _choices(self, stack: Stack, at: int, calling: tuple[Action, int] | None) -> Iterator[tuple[Reading, Stack]]:
        """The longest phrase first. A phrase that starts after a silent terminal competes with the rest."""
        expected = grammar().tables[self.start].states[stack[-1]]
        readings = [*self._readings_at(at), *self._next_of_action(at, calling)]
        choices = []
        for merit, reading in readings:
            if reading.terminal in expected and (after := self.feed(stack, reading.terminal)):
                choices.append(((*merit, 0, -len(after)), reading, after))
        for terminal in grammar().silent:
            if terminal in expected and (after := self.feed(stack, terminal)):
                choices.append(((*self._best_after(after, readings), 1, -len(after)), Reading(terminal, at, at), after))
        choices.sort(key=lambda choice: choice[0])
        for _, reading, after in choices:
            yield reading, after
        if at < len(self.words) and self.words[at] in ARTICLES:
            yield Reading("", at, at + 1), stack

    def _best_after(self, stack: Stack, readings: list[tuple[Any, Reading]]) -> Any:
        expected = grammar().tables[self.start].states[stack[-1]]
        return min((merit for merit, reading in readings if reading.terminal in expected), default=(0, True, 0))

    def _readings_at(self, at: int) -> list[tuple[Any, Reading]]:
        if at not in self._readings:
            found = self._readings[at] = []
            for end, is_exact, meaning in self.vocabulary.phrases.find(self.words, at):
                found.append(
                    ((at - end, not is_exact, _rank(meaning)), Reading(meaning.terminal, at, end, meaning.thing))
                )
            for end, is_exact, terminal in grammar().keywords.find(self.words, at, past_articles=True):
                found.append(((at - end, not is_exact, len(_RANKS) + 1), Reading(terminal, at, end)))
            if at < len(self.words) and self.numbers[at] is not None:
                rank = -1 if self.words[at].isdigit() else len(_RANKS)  # "2 cards" counts them, though one is called 2
                found.append(((-1, False, rank), Reading("INT", at, at + 1, self.numbers[at])))
        return self._readings[at]

    def _next_of_action(self, at: int, calling: tuple[Action, int] | None) -> Iterator[tuple[Any, Reading]]:
        if calling:
            action, begun = calling
            chunk = action.chunks[begun] if begun else ()
            terminal = action.inputs[begun].value if begun < len(action.inputs) else "_ACTION_END"
            if are_alike(self.words[at : at + len(chunk)], chunk):
                yield (-len(chunk), False, 0), Reading(terminal, at, at + len(chunk), action)


def _rank(meaning: Meaning) -> int:
    return _RANKS.index(meaning.terminal) if meaning.terminal in _RANKS else len(_RANKS)


def tree_of(readings: Sequence[Reading], words: Sequence[Word], text: str, start: str) -> Tree[Any]:
    parser = grammar().lark.parse_interactive(start=start)
    for reading in readings:
        if not reading.terminal:
            continue
        first = words[reading.start].start if reading.start < len(words) else len(text)
        last = words[reading.end - 1].end if reading.end > reading.start else first
        name = Name(reading.terminal, text[first:last], first, 1, first, 1, last, last)
        name.thing = reading.thing
        parser.feed_token(name)
    tree = parser.feed_token(Token(_END, ""))
    return tree if isinstance(tree, Tree) else Tree("bracketed", [tree])
