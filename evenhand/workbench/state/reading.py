"""Reading a game as far as it will go, so that each screen can show whatever is sound of it."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from analyses.inspect.read_back import read_back
from analyses.inspect.worked_examples import worked_examples
from analyses.measures.targets import check_targets
from analyses.service.loaded_game import LoadedGame
from evenhand.workbench.state.failures import in_words
from simulator.errors import EvenhandError, InputError, Problem
from simulator.interface.game import Components, Game
from simulator.interface.source import Source
from simulator.language.game import TextGame
from simulator.loading.code import Code, holds_files
from simulator.loading.files import toml_text, typed_path
from simulator.loading.folders import GAME_FILE, GameFolder
from simulator.loading.permissions import NotPermittedError
from simulator.loading.sheets.reading import NamedSheet
from simulator.loading.text_games import read_rules_text, rules_files
from simulator.paths import exists

_USUAL_PLAYERS = 4


@dataclass
class Reading:
    """Each field needs those above it. It is whole if it is `loaded`, and is not changed once it is handed out."""

    folder: Path
    title: str
    texts: dict[str, str] = field(default_factory=dict)  # of game.toml, and of any rules
    rules_name: str = ""
    sheets: dict[str, NamedSheet] = field(default_factory=dict)
    workbook: Path | None = None
    typed: Source | None = None  # with its sheets as their files have them
    source: Source | None = None
    game: Game | None = None
    loaded: LoadedGame | None = None
    components: Components | None = None
    problems: Sequence[Problem] = ()
    refusal: NotPermittedError | None = None

    def whole(self) -> LoadedGame:
        if self.refusal:
            raise self.refusal
        if self.loaded is None:
            raise InputError("The game cannot be played until its problems are mended.")
        return self.loaded

    @property
    def usual_players(self) -> int:
        counts = self.game.players if self.game else [_USUAL_PLAYERS]
        return min(counts, key=lambda players: abs(players - _USUAL_PLAYERS))

    @property
    def files(self) -> set[Path]:
        """Those that it was read from, or would be."""
        files = {self.folder / name for name in self.texts} | {sheet.path for sheet in self.sheets.values()}
        return files | ({self.workbook} if self.workbook else set())

    @cached_property
    def stamp(self) -> str:
        """It differs between two readings that a screen would show differently."""
        parts = (self.texts, self.source and self.source.model_dump_json(), self.loaded and self.loaded.code_hash)
        said = ([problem.worded() for problem in self.problems], str(self.refusal))
        return hashlib.sha256(ascii((parts, said)).encode()).hexdigest()

    @cached_property
    def read_back(self) -> list[dict[str, Any]]:
        return read_back(self.loaded, self.components) if self.loaded and self.components else []

    @cached_property
    def examples(self) -> list[dict[str, Any]]:
        """What came of each worked example. If some cannot be read, there is one failure, with their `problems`."""
        loaded = self.loaded
        if not loaded or not isinstance(loaded.game, TextGame):
            return []
        try:
            return worked_examples(loaded.game, loaded.design)
        except InputError as error:
            faults = [problem.worded() for problem in error.details]
            return [{"title": "", "faults": faults, "before": [], "problems": error.details}]


def saved_text(folder: Path, name: str) -> str:
    """Blank for a file that is not there."""
    file = typed_path(folder, name)
    if not exists(file):
        return ""
    return toml_text(file) if name == GAME_FILE else read_rules_text(file)


def read_game(folder: Path, unsaved: Mapping[str, str], like: LoadedGame | None) -> Reading:
    """It shares the code and kernels of a game that it is `like`, if it can."""
    reading = Reading(folder, folder.name)
    try:
        _fill_in(reading, unsaved, like)
    except NotPermittedError as refusal:
        reading.refusal = refusal.with_traceback(None)
    except InputError as error:
        reading.problems = error.details
    except Exception as error:
        reading.problems = [Problem.at("", in_words(error))]
    return reading


def _fill_in(reading: Reading, unsaved: Mapping[str, str], like: LoadedGame | None) -> None:
    if like and not all(holds_files(origin, files) for origin, files in like.code.files.items()):
        like = None
    code = like.code if like else Code()
    _note_text(reading, GAME_FILE, unsaved)
    for file in rules_files(reading.folder)[:1]:  # so that it can be shown even if game.toml cannot be read
        with suppress(EvenhandError):
            _note_text(reading, file.name, unsaved)
            reading.rules_name = file.name
    folder = GameFolder(reading.folder, code, unsaved)
    reading.title = folder.bare.title
    reading.rules_name = folder.bare.code if folder.bare.is_text else ""
    if reading.rules_name:
        _note_text(reading, reading.rules_name, unsaved)
    reading.workbook = folder.workbook
    reading.sheets = folder.named_sheets()
    reading.typed = folder.read()
    source = reading.source = folder.with_changes(reading.typed)
    game = reading.game = code.game(source)
    if like and (like.source.code, like.source.features) == (source.code, source.features):
        loaded = like.with_source(source, game)
    else:
        loaded = LoadedGame.of(source, code, game)
    check_targets(source, loaded.outline.players)
    reading.components = loaded.build(reading.usual_players)
    reading.loaded = loaded


def _note_text(reading: Reading, name: str, unsaved: Mapping[str, str]) -> None:
    reading.texts[name] = unsaved[name] if name in unsaved else saved_text(reading.folder, name)
