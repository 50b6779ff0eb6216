"""Reading strategies: by name, from a file, or as Python."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from simulator.code import import_code
from simulator.errors import InputError, Problems, fold, unknown
from simulator.files import column_name, tidy
from simulator.folders import Document, find_base, find_document, named_documents
from simulator.game import Game, titles
from simulator.habits import MAX_HABITS
from simulator.manifest import Habit, Script, Search, Strategy
from simulator.source import Source
from simulator.validation import validate
from strategies import features as shipped_features
from strategies.scripts import script_in, script_of
from strategies.search import MAX_SIMULATIONS
from strategies.weighing import MAX_FEATURES, NO_FEATURES, Features

Named = str | Path | Callable[..., Any]
_GENERIC = Path(__file__).with_name("generic")
_SEARCH = Search(simulations=200, depth=1000, lead=5, doubt=1.7)
_PRIORITY_LIST = {"description", "always", "never"}  # a file with no more than these otherwise plays as heuristic
_Names = Annotated[list[str], BeforeValidator(lambda value: value.split(";") if isinstance(value, str) else value)]


class _StrategyFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    description: str = ""
    based_on: str = ""
    mistakes: float = Field(0, ge=0, le=1)
    weights: dict[str, Annotated[float, Field(ge=-1_000_000, le=1_000_000)]] = {}
    never: _Names = []
    always: _Names = []
    code: str = ""
    simulations: int = Field(0, ge=0, le=MAX_SIMULATIONS)
    depth: int = Field(_SEARCH.depth, ge=0, le=100_000)
    lead: float = Field(_SEARCH.lead, ge=0.01, le=100_000)
    doubt: float = Field(_SEARCH.doubt, ge=0, le=10)


def load_features(source: Source) -> Features:
    """The features that `game.toml` names. Call it after `load_game`, whose modules they import."""
    name = source.features or (None if source.code.endswith(".py") else source.code)
    if name is None:
        return NO_FEATURES
    features = getattr(import_code(source, "features", name, shipped_features), "FEATURES", None)
    if not isinstance(features, Features):
        raise InputError(f"{source.file} features: {name} must define FEATURES = Features(...).")
    if sorted(features.meanings) != list(range(min(len(features.meanings), MAX_FEATURES))):
        raise InputError(f"{name}: number the features from 0 with no gaps, and use at most {MAX_FEATURES}.")
    return features


def strategy_files(source: Source) -> dict[str, Document]:
    """Every game's strategies, then those that installed packages register, and over them the game's own."""
    files = (_GENERIC / f"{name}.toml" for name in ("random", "heuristic", "search"))
    generic = {file.stem: replace(Document.of_file(file), folder=Path(source.folder, "strategies")) for file in files}
    registered = {
        fold(entry.name): Document(entry.name, entry.value, Path(), partial(dict, code=entry.value))
        for entry in entry_points(group="evenhand.strategies")
    }
    return generic | registered | named_documents(source, "strategies")


def find_action(game: Game, words: str) -> str | None:
    """The name of the kind of action that goes by this name, or is described by these words."""
    meanings = titles(game.actions)
    return next((key for key, text in meanings.items() if key == column_name(words) or fold(text) == fold(words)), None)


class Reader:
    """Reads one game's strategies."""

    def __init__(self, source: Source, game: Game, features: Features) -> None:
        self._known, self._game, self._features = strategy_files(source), game, features

    def lineup(self, names: Sequence[Named]) -> list[Strategy]:
        """The strategies asked for, in seat order. Different ones with one name are numbered."""
        problems, lineup, distinct = Problems(), [], list[tuple[Any, Strategy]]()
        for name in names or ["heuristic"]:
            with problems.gather():
                strategy = self.read(name)
                if (seen := next((named for plain, named in distinct if plain == strategy), None)) is None:
                    taken = any(named.name == strategy.name for _, named in distinct)
                    seen = renamed(strategy, f"{strategy.name} ({len(distinct) + 1})") if taken else strategy
                    distinct.append((strategy, seen))
                lineup.append(seen)
        problems.check()
        return lineup

    def read(self, name: Named) -> Strategy:
        if callable(name):
            script = script_of(name)
            return Strategy(name=script.name, description=_first_line(name), script=script)
        text, place = str(name), f"--strategy {name}"
        if not Path(name).is_file() and fold(text) not in self._known:
            if match := re.fullmatch(r"(.+) without (.+)", text, re.IGNORECASE):
                base = self.read(match[1])
                habits = (self._habit(match[2], False), *base.habits)
                return renamed(base, f"{base.name} without {tidy(match[2])}", habits=habits)
            if match := re.fullmatch(r"search:([^:]*)(?::(.+))?", text, re.IGNORECASE):
                return self._search(match[1], match[2], place)
        if match := re.fullmatch(r"(.+\.py)(?::(\w+))?", text):
            script = script_in(Path(match[1]), match[2] or "", place)
            return Strategy(name=match[2] or Path(match[1]).stem, script=script)
        return self._read_file(find_document(name, self._known, "strategy"), ())

    def _search(self, budget: str, rollouts: str | None, place: str) -> Strategy:
        if not re.fullmatch("[0-9]{1,9}", budget) or not 1 <= int(budget) <= MAX_SIMULATIONS:
            raise InputError(f"{place}: the budget is from 1 to {MAX_SIMULATIONS:,} simulations, as in search:200.")
        usual = self.read("search")
        imagined = self.read(rollouts) if rollouts else usual
        search = (usual.search or _SEARCH).model_copy(update={"simulations": int(budget)})
        name = f"search:{int(budget)}" + (f":{imagined.name}" if rollouts else "")
        return renamed(usual, name, search=search, weights=imagined.weights, mistakes=imagined.mistakes)

    def _read_file(self, document: Document, above: tuple[Document, ...]) -> Strategy:
        """A file keeps whatever it does not mention from the strategy that it is based on."""
        path, base = document.place, Strategy(name="")
        entries = validate(_StrategyFile, document.read(), lambda key: f"{path} {key}", "key")
        listed = (entries.always or entries.never) and entries.model_fields_set <= _PRIORITY_LIST
        if name := entries.based_on or ("heuristic" if listed else ""):
            base = self._read_file(find_base(name, document, self._known, "strategy", above), (*above, document))
        weights = {column_name(name): weight for name, weight in entries.weights.items()}
        problems, known = Problems(), titles(self._features.meanings)
        if weights and not known:
            raise InputError(f"{path} [weights]: game.toml names no features to weigh. Name some, or delete this file.")
        for name in weights:
            if name not in known:
                problems.add(f"{path} [weights] {name}", unknown("feature", name, known))
        habits = [self._habit(text, False) for text in entries.never] + [self._habit(t, True) for t in entries.always]
        if len(habits) + len(base.habits) >= MAX_HABITS:
            problems.add(path, f"always and never may hold fewer than {MAX_HABITS} entries between them.")
        problems.check()
        given = entries.model_dump(include=entries.model_fields_set & Search.model_fields.keys())
        search = (base.search or _SEARCH).model_copy(update=given) if given or base.search else None
        return Strategy(
            name=document.name,
            description=tidy(entries.description),
            mistakes=entries.mistakes if "mistakes" in entries.model_fields_set else base.mistakes,
            weights=base.weights | weights,
            habits=(*habits, *base.habits),
            search=search if search and search.simulations else None,
            script=_script(entries.code, document) if entries.code else base.script,
        )

    def _habit(self, text: str, always: bool) -> Habit:
        """An action, a card, or "ACTION: CARD"."""
        if action := find_action(self._game, tidy(text)):
            return Habit(action=action, always=always)
        first, _, card = tidy(text).partition(":")
        action = find_action(self._game, first)
        return Habit(action=action or "", card=card.strip() if action else tidy(text) or "?", always=always)


def renamed(strategy: Strategy, name: str, **changes: Any) -> Strategy:
    return strategy.model_copy(update={"name": name} | changes)


def _script(code: str, document: Document) -> Script:
    where, _, name = code.rpartition(":") if re.search(r":\w+$", code) else (code, "", "")
    if where.endswith(".py"):
        return script_in(document.folder / where, name, f"{document.place} code")
    return Script(name=name, module=where)


def _first_line(function: Any) -> str:
    return tidy((getattr(function, "__doc__", None) or "").strip().partition("\n")[0])
