"""A study: a game and its edits, checked and made ready to play."""

import hashlib
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from simulator import games
from simulator.code import code_files, hash_files, holds_files, load_game, locate, own_modules, with_files
from simulator.compiler import cache_folder
from simulator.design import Design, check_design
from simulator.edits import apply_edit, apply_variant
from simulator.errors import InputError, Problems
from simulator.folders import find_document, named_documents
from simulator.game import Components, Game, titles
from simulator.kernel import Kernel, Match
from simulator.kit import events, raw
from simulator.kit.chance import mix
from simulator.manifest import Experiment, Habit, Script, Strategy, Variant
from simulator.pausing import PausingKernel
from simulator.referee import Plan
from simulator.seating import seat_strategies
from simulator.source import Source
from simulator.tally import Measure, pair_number
from simulator.tasks import Recipe
from strategies import features as shipped_features
from strategies.bots import Cast, make_bots, make_habits, make_kernel
from strategies.files import Reader, load_features
from strategies.scripts import load_script, pack
from strategies.weighing import Features


@dataclass(frozen=True)
class Table:
    """A study at one player count, with its bots."""

    players: int
    components: Components
    bots: Any
    lineup: list[int]
    match: Match


@dataclass(frozen=True)
class Study:
    source: Source
    game: Game
    features: Features
    design: Design
    files: Mapping[str, bytes]  # the Python of the rules and the features
    modules: Sequence[Any]  # those of its files that are a designer's own
    _recipes: dict[tuple[Cast, bool], Recipe] = field(default_factory=dict)
    _functions: dict[Script, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, source: Source) -> "Study":
        game = load_game(source)
        _check_declarations(game, source)
        features, design = load_features(source), _checked(source, game)
        return cls(source, game, features, design, code_files(source, (games, shipped_features)), own_modules())

    def with_source(self, source: Source) -> "Study":
        """Another version of the game. If its code is the same, so are its kernels."""
        ours = self.source
        if (source.code, source.features) != (ours.code, ours.features) or not holds_files(source.folder, self.files):
            return Study.of(source)
        return replace(self, source=source, design=_checked(source, self.game))

    def reader(self) -> Reader:
        return Reader(self.source, self.game, self.features)

    def function(self, script: Script) -> Any:
        if script not in self._functions:
            self._functions[script] = load_script(script)
        return self._functions[script]

    def code_hash(self, strategies: Sequence[Strategy]) -> str:
        files = [Path(bot.script.file) for bot in strategies if bot.script and bot.script.file]
        return hash_files({**self.files, **{f"bot:{file.name}": file.read_bytes() for file in files if file.exists()}})

    def kernel(self, strategies: Sequence[Strategy] = ()) -> Kernel:
        return self.recipe(strategies).kernel()

    def recipe(self, strategies: Sequence[Strategy], plain: Table | None = None) -> Recipe:
        """With a `plain` table, its kernel plays tables like that one as ordinary Python."""
        cast, debug = Cast.of(strategies), plain is not None
        if (cast, debug) not in self._recipes:
            functions = [self.function(script) for _, _, script in cast.scripts]
            kernel = make_kernel(self.game, self.features, cast, functions, debug)
            packed = pack(functions, [module for module in own_modules() if module not in self.modules])
            if plain and isinstance(kernel, PausingKernel):
                kernel.run_plain(type(plain.components.content), type(plain.bots))
            bare = self.source.model_copy(update={"sheets": {}, "rules": {}})
            own = {name: data for name, data in self.files.items() if ":" not in name}
            fingerprint = kernel.compiled.fingerprint
            key = hashlib.sha256(packed + f"{fingerprint} {cast} {debug}".encode()).hexdigest()
            self._recipes[cast, debug] = Recipe(partial(_make_kernel, bare, own, cast, packed), fingerprint, key)
            self._recipes[cast, debug].keep(kernel)
        return self._recipes[cast, debug]

    def _build(self, players: int) -> Components:
        try:
            return self.game.build(self.design, players)
        except Exception as error:
            place = None if isinstance(error, InputError) else locate(error, Path(self.source.folder))
            if place is None:
                raise
            raise InputError(f"{place}: {type(error).__name__}: {error}") from error

    def table(
        self,
        players: int,
        strategies: Sequence[Strategy],
        lineup: Sequence[int],
        seed: int,
        fixed: bool,
        experiment: Experiment | None = None,
    ) -> Table:
        """`lineup` numbers `strategies` in seat order; its last entry fills the remaining seats."""
        game, components = self.game, self._build(players)
        cards = [card.name for card in components.cards]
        if len(cards) > events.MAX_CARDS:
            raise InputError(f"{self.source.file}: there are {len(cards)} cards; the limit is {events.MAX_CARDS}.")
        seated = [*lineup, *[lineup[-1]] * (players - len(lineup))]
        seating = seat_strategies(seated, fixed, game.legs)
        bots = make_bots(strategies, self.features, components.content, players)
        plan = Plan(
            key=mix(0, seed),
            players=players,
            games_per_deal=seating.games_per_deal,
            legs=game.legs,
            max_moves=self.design.rules.max_moves,
            counters=len(game.counters),
            sides=len(components.sides),
        )
        _add_habits(plan, game, cards, strategies, experiment)
        names: dict[Measure, Sequence[str]] = {
            Measure.STRATEGY: [strategy.name for strategy in strategies],
            Measure.ROLE: list(titles(game.roles)),
            Measure.COUNTER: list(titles(game.counters)),
            Measure.DEALT: cards,
        }
        sizes = {measure: len(items) for measure, items in names.items()} | {
            Measure.SEAT: players,
            Measure.SCORE: players,
            Measure.CAUSE: max(len(game.causes), 1),
            Measure.MATCHUP: len(components.sides) ** 2,
            Measure.DEALT_TO_SEAT: len(cards) * players,
            Measure.PAIR: pair_number(0, len(cards)),
        }
        sizes |= dict.fromkeys((Measure.HELD, Measure.KEPT, Measure.PASSED_OVER), len(cards))
        rates = [(int(rate.of), int(rate.per)) for rate in game.rates if not game.by_row(rate)]
        pace = repr([(strategies[number].search, strategies[number].mistakes >= 1) for number in seated])
        match = Match(raw(plan), raw(components.content), raw(bots), seating.table, sizes, names, rates, pace)
        return Table(players, components, bots, seated, match)


def _checked(source: Source, game: Game) -> Design:
    return check_design(source, game.settings, game.sheets, lambda design: game.build(design, game.players[0]))


def _add_habits(
    plan: Plan, game: Game, cards: list[str], strategies: Sequence[Strategy], experiment: Experiment | None
) -> None:
    for number, strategy in enumerate(strategies):
        plan.habits[number] = make_habits(strategy.habits, game, cards, f"The strategy {strategy.name}")
    if experiment and experiment.kind == "forbid":
        plan.forbidden = make_habits([Habit(action=experiment.action, card=experiment.card)], game, cards, "--card")
    elif experiment and experiment.kind == "give":
        plan.gives, plan.gift = True, cards.index(experiment.card)
    plan.any_habits = plan.forbidden.size > 0 or any(strategy.habits for strategy in strategies)


def _make_kernel(source: Source, files: Mapping[str, bytes], cast: Cast, functions: bytes) -> Kernel:
    source = with_files(source, files, cache_folder() / "games")
    return make_kernel(load_game(source), load_features(source), cast, pickle.loads(functions), False)


def edited_source(
    source: Source, variants: Sequence[str | Path], edits: Sequence[tuple[str, Any]]
) -> tuple[Source, list[Variant]]:
    """A copy of a game's data with each variant applied in turn, and then each edit."""
    source, problems, applied = source.model_copy(deep=True), Problems(), []
    for name in variants:
        with problems.gather():
            variant = find_document(name, named_documents(source, "variants"), "variant")
            applied.append(Variant(name=variant.name, description=apply_variant(source, variant)))
    for key, value in edits:
        with problems.gather():
            apply_edit(source, key, value)
    problems.check()
    return source, applied


def _check_declarations(game: Game, source: Source) -> None:
    limits = (
        ("counters", game.counters, events.MAX_COUNTERS),
        ("breakdowns", game.breakdowns, events.MAX_BREAKDOWNS),
        ("roles", game.roles, 100),
        ("causes", game.causes, 100),
    )
    for name, members, limit in limits:
        if sorted(members) != list(range(min(len(members), limit))):
            raise InputError(f"{source.code}: number the {name} from 0 with no gaps, and use at most {limit}.")
    if not game.players or min(game.players) < 1 or max(game.players) > events.MAX_SEATS:
        raise InputError(f"{source.code}: players must be a range within 1 to {events.MAX_SEATS}, such as range(2, 5).")
