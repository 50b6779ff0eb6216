"""A study: a game, its edits and its bots, checked and made ready to play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from simulator.code import load_game
from simulator.design import Design, check_design
from simulator.edits import apply_edit, apply_variant
from simulator.errors import InputError, Problems
from simulator.folders import find_document, named_documents, read_source
from simulator.game import Components, Game, titles
from simulator.kernel import Kernel, Match
from simulator.kit import events, raw
from simulator.manifest import Strategy, Variant
from simulator.referee import Plan
from simulator.seating import seat_strategies
from simulator.source import Source
from simulator.tally import Measure, pair_number
from strategies.bots import make_bots
from strategies.files import load_features
from strategies.weighing import Features, make_choose


@dataclass(frozen=True)
class Table:
    """A study at one player count."""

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

    @classmethod
    def of(cls, source: Source) -> "Study":
        game = load_game(source)
        _check_declarations(game, source)
        return cls(source, game, load_features(source), check_design(source, game.settings, game.sheets))

    def kernel(self) -> Kernel:
        return Kernel(self.game, make_choose(self.features))

    def kernel_maker(self) -> "partial[Kernel]":
        """A small, picklable way for another process to make the same kernel."""
        return partial(_make_kernel, self.source.model_copy(update={"sheets": {}, "rules": {}}))

    def table(
        self, players: int, strategies: Sequence[Strategy], lineup: Sequence[int], seed: int, fixed: bool
    ) -> Table:
        """`lineup` numbers `strategies` in seat order; its last entry fills the remaining seats."""
        game, components = self.game, self.game.build(self.design, players)
        cards = len(components.cards)
        if cards > events.MAX_CARDS:
            raise InputError(f"{self.source.file}: there are {cards} different cards; the limit is {events.MAX_CARDS}.")
        seated = [*lineup, *[lineup[-1]] * (players - len(lineup))]
        seating = seat_strategies(seated, fixed, game.legs)
        bots = make_bots(strategies, self.features, components.content)
        plan = Plan(
            seed=seed,
            players=players,
            games_per_deal=seating.games_per_deal,
            legs=game.legs,
            max_moves=self.design.rules.max_moves,
            counters=len(game.counters),
            sides=len(components.sides),
        )
        sizes = {
            Measure.SEAT: players,
            Measure.SCORE: players,
            Measure.STRATEGY: len(strategies),
            Measure.ROLE: len(game.roles),
            Measure.CAUSE: max(len(game.causes), 1),
            Measure.COUNTER: len(game.counters),
            Measure.DEALT: cards,
            Measure.HELD: cards,
            Measure.KEPT: cards,
            Measure.PASSED_OVER: cards,
            Measure.MATCHUP: len(components.sides) ** 2,
            Measure.DEALT_TO_SEAT: cards * players,
            Measure.PAIR: pair_number(0, cards),
        }
        rates = [(int(rate.of), int(rate.per)) for rate in game.rates if not game.by_row(rate)]
        counters = list(titles(game.counters))
        match = Match(raw(plan), raw(components.content), raw(bots), seating.table, sizes, counters, rates)
        return Table(players, components, bots, seated, match)


def _make_kernel(source: Source) -> Kernel:
    return Kernel(load_game(source), make_choose(load_features(source)))


def edited_source(
    game: str | Path, variants: Sequence[str | Path], edits: Sequence[tuple[str, Any]]
) -> tuple[Source, list[Variant]]:
    """A game's data with each variant applied in turn, and then each edit."""
    source, problems, applied = read_source(game), Problems(), []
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
