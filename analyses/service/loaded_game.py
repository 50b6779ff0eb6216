"""A loaded game: its data with any edits, its code, and the kernels that play it."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from analyses.service.as_played import as_played, is_run_folder
from simulator import games
from simulator.engine.kernel import Kernel
from simulator.errors import InputError
from simulator.execution.tasks import KernelFactory
from simulator.interface.design import Design, with_places
from simulator.interface.game import Components, Game
from simulator.interface.outline import Outline
from simulator.interface.rules import Rules
from simulator.interface.source import Source, Variant
from simulator.kit import Record, events
from simulator.language.game import TextGame, text_rules
from simulator.loading.checking import check_design
from simulator.loading.code import Code, Files, hash_files, homes_for, shipped_files
from simulator.loading.edits import edited_source
from simulator.loading.folders import read_source
from simulator.loading.keys import Edit
from simulator.paths import cache_folder
from simulator.storage.manifest import Strategy
from strategies import features as shipped_features
from strategies.bots import Cast, cast_of, load_cast, make_kernel
from strategies.files import Reader
from strategies.pickles import pack, unpack
from strategies.weighing import Features, load_features


@dataclass(frozen=True)
class LoadedGame:
    source: Source
    design: Design
    game: Game
    rules: Rules
    outline: Outline
    features: Features
    code: Code
    own_files: Mapping[str, Files]  # the designer's Python for the rules and features, by folder
    own_modules: Collection[str]
    code_hash: str  # of that, and of what is shipped for this game
    bots_then: Sequence[Strategy] = ()  # in seat order, if it came from a run folder
    _factories: dict[tuple[Cast, bool], KernelFactory] = field(default_factory=dict)
    _needs: dict[Cast, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def open(
        cls, game: str | Path, variants: Sequence[str | Path] = (), edits: Sequence[Edit] = ()
    ) -> tuple["LoadedGame", list[Variant]]:
        """Read a game's folder afresh. Also returns the variants that were applied.

        A run folder stands for the game as it was played then. As a variant, it replaces all that came before it.
        """
        for place, variant in reversed(list(enumerate(variants))):
            if is_run_folder(variant):
                return cls.open(variant, variants[place + 1 :], edits)
        then = as_played(Path(game)) if is_run_folder(game) else None
        code = then.code if then else Code()
        source, applied = edited_source(then.source if then else read_source(game, code), variants, edits)
        return replace(cls.of(source, code), bots_then=then.bots if then else ()), applied

    @classmethod
    def of(cls, source: Source, code: Code, game: Game | None = None) -> "LoadedGame":
        """`game` is the source's, if the caller has that already."""
        game = game or code.game(source)
        design = _checked(source, game)
        features = load_features(source, code)
        own_files = {folder: dict(files) for folder, files in code.files.items()}
        every_file = {name: data for files in own_files.values() for name, data in files.items()}
        return cls(
            source=source,
            design=design,
            game=game,
            rules=Rules.of(game),
            outline=Outline.of(game),
            features=features,
            code=code,
            own_files=own_files,
            own_modules=set(code.modules),
            code_hash=hash_files(every_file | shipped_files(source, (games, shipped_features))),
        )

    def remarks(self, components: Components) -> list[str]:
        """All that `check` says of the sheets, and of what was built from them."""
        return [*self.design.warnings, *self.design.notes, *components.warnings, *components.notes]

    def with_source(self, source: Source, game: Game | None = None) -> "LoadedGame":
        """Another version of the game's data, with the same code and kernels. `game` is as for `of`."""
        if source.is_text:
            game = game or self.code.game(source)
            return replace(self, source=source, design=_checked(source, game), game=game, outline=Outline.of(game))
        return replace(self, source=source, design=_checked(source, self.game))

    def reader(self) -> Reader:
        return Reader(self.source, self.outline, self.features, self.code, self.bots_then)

    def build(self, players: int) -> Components:
        try:
            components = self.game.build(self.design, players)
        except InputError as error:
            raise with_places(error, self.design) from None
        except Exception as error:
            if place := self.code.locate(error):
                raise InputError.at(place, f"{type(error).__name__}: {error}") from error
            raise
        if len(components.cards) > events.MAX_CARDS:
            words = f"there are {len(components.cards)} cards; the limit is {events.MAX_CARDS}."
            raise InputError.at(Path(self.source.file), words)
        return components

    def needs(self, strategies: Sequence[Strategy]) -> dict[str, Any]:
        """What each kind of bot among these needs in order to play, such as a script's function."""
        cast = cast_of(strategies)
        if cast not in self._needs:
            self._needs[cast] = load_cast(cast, self.code)
        return self._needs[cast]

    def kernel(self, strategies: Sequence[Strategy] = ()) -> Kernel:
        return self.factory(strategies).kernel()

    def factory(self, strategies: Sequence[Strategy], debugging: tuple[Record, Record] | None = None) -> KernelFactory:
        """`debugging` is as `make_kernel` takes it."""
        which = (cast_of(strategies), debugging is not None)
        if which not in self._factories:
            needs = self.needs(strategies)
            with self.code.importable():
                kernel = make_kernel(self.rules, self.features, needs, debugging)
                bots_modules = [module for name, module in self.code.modules.items() if name not in self.own_modules]
                packed = pack(needs, bots_modules)
            bare = self.source.model_copy(
                update={"sheets": {}, "rules": {}, "edited_rules": {}, "tab_documents": {}, "text": []}
            )
            key = hashlib.sha256(packed + f"{kernel.compiled.key} {self.code_hash} {which[1]}".encode()).hexdigest()
            remake = partial(_remake_kernel, bare, self.own_files, packed, self.rules.list_hauls is not None)
            self._factories[which] = KernelFactory(kernel, remake, key)
        return self._factories[which]


def _checked(source: Source, game: Game) -> Design:
    _check_declarations(game, source)
    if not isinstance(game, TextGame):
        return check_design(source, game.settings, game.sheets, lambda design: game.build(design, game.players[0]))
    try:
        design = check_design(source, game.settings, game.sheets)
    except InputError as error:
        raise InputError(*game.problems, *error.details) from None
    if game.problems:
        raise InputError(*game.problems)
    return design


def _remake_kernel(source: Source, files: Mapping[str, Files], packed: bytes, has_hauls: bool) -> Kernel:
    """On a worker."""
    code = Code(homes_for(files, cache_folder() / "games"))
    rules = text_rules(has_hauls) if source.is_text else Rules.of(code.game(source))
    features = load_features(source, code)
    with code.importable():
        return make_kernel(rules, features, unpack(packed))


def _check_declarations(game: Game, source: Source) -> None:
    limits = (
        ("counters", game.counters, events.MAX_COUNTERS),
        ("breakdowns", game.breakdowns, events.MAX_BREAKDOWNS),
        ("roles", game.roles, 100),
        ("causes", game.causes, 100),
    )
    for name, members, limit in limits:
        if sorted(members) != list(range(min(len(members), limit))):
            raise InputError.at(source.code, f"number the {name} from 0 with no gaps, and use at most {limit}.")
    if not game.players or min(game.players) < 1 or max(game.players) > events.MAX_SEATS:
        raise InputError.at(
            source.code, f"players must be a range within 1 to {events.MAX_SEATS}, such as range(2, 5)."
        )
