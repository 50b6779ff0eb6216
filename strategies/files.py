"""Reading and writing strategies: by name, as a file, or as Python."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import BeforeValidator, Field, create_model

from simulator.engine.habits import MAX_HABITS
from simulator.errors import InputError, Place, Problems
from simulator.interface.game import titles
from simulator.interface.outline import Outline
from simulator.interface.source import Source
from simulator.loading.code import Code
from simulator.loading.documents import Document, find_base, find_document, named_documents
from simulator.loading.validation import validate
from simulator.names import fold, tidy
from simulator.paths import is_file
from simulator.storage.manifest import Habit, Strategy
from strategies.kind import Keys
from strategies.kinds import KINDS, kinds_of
from strategies.scripted import SCRIPTED
from strategies.weighing import Features

Named = str | Path | Callable[..., Any]
_GENERIC = Path(__file__).with_name("generic")
_ENTRY_POINTS = "evenhand.strategies"
_PRIORITY_LIST = {"description", "always", "never"}  # a file with no more than these otherwise plays as heuristic
_Names = Annotated[list[str], BeforeValidator(lambda value: value.split(";") if isinstance(value, str) else value)]


class _CommonKeys(Keys):
    description: str = ""
    based_on: str = ""
    never: _Names = Field(default_factory=list)
    always: _Names = Field(default_factory=list)


class _UnaskedCodeError(InputError):
    """A game that is written as text has a strategy that would run Python."""


@cache
def _file_keys(kinds: tuple[type[Keys], ...]) -> Any:
    return create_model("StrategyFile", __base__=(*kinds, _CommonKeys))


def strategy_files(source: Source) -> dict[str, Document]:
    """Every game's strategies, then those that installed packages register, and over them the game's own."""
    files = (_GENERIC / f"{name}.toml" for name in ("random", "heuristic", "search", "learned"))
    generic = {file.stem: replace(Document.of_file(file), folder=Path(source.folder, "strategies")) for file in files}
    registered = {
        fold(entry.name): Document(entry.name, Place(entry.value), Path(), partial(dict, code=entry.value))
        for entry in entry_points(group=_ENTRY_POINTS)
    }
    own = named_documents(source, "strategies")
    if source.is_text:  # there are no weights to start from, and the learned bot stands for the heuristic
        learned = generic["learned"]
        generic["learned"] = replace(learned, read=lambda: learned.read() | {"based_on": "random"})
        generic["heuristic"] = own.get("learned", generic["learned"])
    return generic | registered | own


class Reader:
    """Reads one game's strategies. Those of a run that it came from are the `usual` ones, and keep their names."""

    def __init__(
        self, source: Source, outline: Outline, features: Features, code: Code, usual: Sequence[Strategy] = ()
    ) -> None:
        self._usual = {bot.name: bot for bot in usual}
        self._usual_seats = [bot.name for bot in usual] or ["heuristic"]
        self._known = strategy_files(source)
        self._source = source
        self._outline = outline
        self._keys = _file_keys(tuple(kind.keys for kind in KINDS))
        self.features = features
        self.code = code

    def styles(self) -> list[str]:
        """The names of the game's own strategies that a command may use unasked."""
        names = [name for name in named_documents(self._source, "strategies") if name != "search"]
        if self._source.is_text:
            return [name for name in names if not self._would_run_code(name)]
        return names

    def _would_run_code(self, name: str) -> bool:
        try:
            self.read(name)
        except _UnaskedCodeError:
            return True
        return False

    def read_all(self, names: Sequence[Named]) -> list[Strategy]:
        """The strategies asked for, in seat order. Different ones with one name are numbered."""
        problems = Problems()
        seated = []
        distinct: list[tuple[Strategy, Strategy]] = []  # each as it was read, and as it is named
        for name in names or self._usual_seats:
            with problems.gather():
                strategy = self.read(name)
                named = next((named for plain, named in distinct if plain == strategy), None)
                if named is None:
                    taken = any(other.name == strategy.name for _, other in distinct)
                    named = renamed(strategy, f"{strategy.name} ({len(distinct) + 1})") if taken else strategy
                    distinct.append((strategy, named))
                seated.append(named)
        problems.check()
        return seated

    def read(self, name: Named) -> Strategy:
        if callable(name):
            return SCRIPTED.of_function(name)
        text = str(name)
        if text in self._usual:
            return self._usual[text]
        if fold(text) not in self._known:
            if not is_file(text) and (match := re.fullmatch(r"(.+) without (.+)", text, re.IGNORECASE)):
                base = self.read(match[1])
                habits = (self._habit(match[2], always=False), *base.habits)
                return renamed(base, f"{base.name} without {tidy(match[2])}", habits=habits)
            for kind in KINDS:
                if strategy := kind.named(text, self):
                    return strategy
        return self._read_file(find_document(name, self._known, "strategies"), ())

    def _read_file(self, document: Document, above: tuple[Document, ...]) -> Strategy:
        """A file keeps whatever it does not mention from the strategy that it is based on."""
        entries = validate(self._keys, self._entries(document), document.place.then, "key")
        if entries.code and self._source.is_text:
            self._check_is_the_users((*above, document))
        listed = (entries.always or entries.never) and entries.model_fields_set <= _PRIORITY_LIST
        strategy = Strategy(name="")
        if base := entries.based_on or ("heuristic" if listed else ""):
            strategy = self._read_file(find_base(base, document, self._known, "strategies", above), (*above, document))
        problems = Problems()
        for kind in KINDS:
            with problems.gather():
                keys = kind.keys(**entries.model_dump(include=set(kind.keys.model_fields), exclude_unset=True))
                strategy = kind.read(strategy, keys, document, self)
        habits = [self._habit(text, always=False) for text in entries.never]
        habits += [self._habit(text, always=True) for text in entries.always]
        habits += strategy.habits
        if len(habits) >= MAX_HABITS:
            problems.add(document.place, f"always and never may hold fewer than {MAX_HABITS} entries between them.")
        problems.check()
        return renamed(strategy, document.name, description=tidy(entries.description), habits=tuple(habits))

    def _check_is_the_users(self, chain: Sequence[Document]) -> None:
        """Python may be reached from a file or an installed bot that the user named, but not by way of the game."""
        named = chain[0]
        is_installed = any(named.place == entry.value for entry in entry_points(group=_ENTRY_POINTS))
        is_file_by_path = not any(named is known for known in self._known.values())
        unnamed = chain[1:] if is_installed or is_file_by_path else chain
        if any(document.folder.absolute().is_relative_to(self._source.folder) for document in unnamed):
            words = "this bot is Python, and a game that is written as text runs none by itself."
            fix = " If you trust it, give the path of its file as the strategy. Otherwise delete it."
            raise _UnaskedCodeError.at(chain[-1].place.then("code"), words, fix)

    def _entries(self, document: Document) -> dict[str, Any]:
        """A tab takes any row that it does not know for a feature, though it may be a key of some kind of bot."""
        entries = document.read()
        if document.cells:
            weights = entries.get("weights", {})
            for key in weights.keys() & self._keys.model_fields.keys() - titles(self.features.meanings).keys():
                entries[key] = weights.pop(key)
        return entries

    def _habit(self, text: str, always: bool) -> Habit:
        """An action, a card, or "ACTION: CARD"."""
        if action := self._outline.find_action(tidy(text)):
            return Habit(action=action, always=always)
        first, _, card = tidy(text).partition(":")
        if action := self._outline.find_action(first):
            return Habit(action=action, card=card.strip(), always=always)
        return Habit(card=tidy(text) or "?", always=always)


def renamed(strategy: Strategy, name: str, **changes: Any) -> Strategy:
    return strategy.model_copy(update={"name": name} | changes)


def strategy_text(strategy: Strategy, comments: Sequence[str]) -> str:
    """A strategy file that is read as this strategy, whatever else its game has."""
    file = tomlkit.document()
    for comment in comments:
        file.add(tomlkit.comment(tidy(comment)))
    entries: dict[str, Any] = {"description": strategy.description}
    for habit in strategy.habits:
        words = ": ".join(part for part in (habit.action, habit.card) if part)
        entries.setdefault("always" if habit.always else "never", []).append(words)
    for kind in kinds_of(strategy):
        entries |= kind.write(strategy)
    file.update(sorted(entries.items(), key=lambda entry: isinstance(entry[1], dict)))  # tables come last
    return tomlkit.dumps(file)
