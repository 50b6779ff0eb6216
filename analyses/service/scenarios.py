"""A scenario: a loaded game, and the terms on which it is played. All input errors end here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analyses.measures.targets import check_targets
from analyses.service.limits import MAX_GAMES, MAX_SEED, check_precision, check_range, check_tolerance
from analyses.service.lineups import Lineup, line_up
from analyses.service.loaded_game import LoadedGame
from analyses.service.specs import Asked, RunSpec
from simulator.engine.pairing import WORTH, Subjects
from simulator.errors import InputError, Option, Problems
from simulator.execution.tasks import Playable
from simulator.interface.source import Variant
from simulator.loading.code import Files, hash_files
from simulator.loading.keys import Edit
from simulator.storage.manifest import Experiment, Strategy
from strategies.kinds import cost_of

_MOST_BESIDE_A_PRECISION = 100_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Scenario:
    loaded: LoadedGame
    players: Sequence[int]
    games: int
    seed: int
    seated: Sequence[Strategy]  # in seat order; the last fills the remaining seats
    fixed_seats: bool
    tolerance: float
    precision: float | None = None
    experiment: Experiment | None = None
    variants: Sequence[Variant] = ()
    edits: Sequence[Edit] = ()
    asked: Asked = field(default_factory=dict)
    lineups: dict[int, Lineup] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        problems = Problems()
        strategies = self.strategies
        order = [strategies.index(strategy) for strategy in self.seated]
        for players in self.players:
            with problems.gather():
                self.lineups[players] = line_up(
                    self.loaded, players, strategies, order, self.seed, self.fixed_seats, self.experiment
                )
        problems.check()

    @classmethod
    def of(cls, spec: RunSpec, asked: Asked | None = None) -> "Scenario":
        """Load a game, and check all that was asked of it, before anything is compiled, played or written."""
        check_range("games", spec.games, 1, MAX_GAMES)
        check_range("seed", spec.seed, 0, MAX_SEED)
        check_tolerance(spec.tolerance)
        check_precision(spec.precision)
        loaded, variants = LoadedGame.open(spec.game, spec.variants, spec.edits)
        return cls.of_loaded(loaded, spec, asked, variants)

    @classmethod
    def of_loaded(
        cls, loaded: LoadedGame, spec: RunSpec, asked: Asked | None = None, variants: Sequence[Variant] = ()
    ) -> "Scenario":
        """The game is loaded already, with the spec's variants and edits."""
        check_targets(loaded.source, loaded.outline.players)
        seated = loaded.reader().read_all(spec.strategies)
        scenario = cls(
            loaded=loaded,
            players=_player_counts(spec.players, loaded, len(seated)),
            games=spec.games,
            seed=spec.seed,
            seated=seated,
            fixed_seats=spec.fixed_seats,
            tolerance=loaded.source.tolerance if spec.tolerance is None else spec.tolerance,
            precision=spec.precision,
            variants=variants,
            edits=spec.edits,
            asked=spec.asked() if asked is None else asked,
        )
        if spec.precision and not scenario.with_wins:
            words = "this is in wins, and one player who plays for a score has none. Give "
            raise InputError.at(Option("precision"), words, Option("games"), " alone.")
        return scenario

    def varied(self, **changes: Any) -> "Scenario":
        return replace(self, **changes)

    @property
    def strategies(self) -> list[Strategy]:
        """Each that is seated, once."""
        return list({strategy.name: strategy for strategy in self.seated}.values())

    @property
    def with_rivals(self) -> list[int]:
        """The player counts at which seats or teams play against each other."""
        return [players for players, lineup in self.lineups.items() if lineup.rivalry.competitive]

    @property
    def with_wins(self) -> list[int]:
        """Those at which games are won and lost, and not only scored."""
        return [players for players, lineup in self.lineups.items() if not lineup.rivalry.for_score]

    @property
    def games_beside(self) -> int:
        """For arms that do not grow with the run. With a precision, `games` is only a cap."""
        return min(self.games, _MOST_BESIDE_A_PRECISION) if self.precision else self.games

    @property
    def own_files(self) -> Mapping[str, Files]:
        """All the Python of the designer's that it runs, bots included, by folder."""
        self.loaded.needs(self.strategies)
        return self.loaded.code.files

    @property
    def code_hash(self) -> str:
        bots = {name: data for files in self.own_files.values() for name, data in files.items()}
        return hash_files(bots | {"": self.loaded.code_hash.encode()})

    def playable(self, players: int, keep_games: bool = False, debug: bool = False) -> Playable:
        lineup = self.lineups[players]
        strategies = self.strategies
        factory = self.loaded.factory(strategies, (lineup.components.content, lineup.bots) if debug else None)
        pace = repr([(cost_of(strategies[bot]), strategies[bot].mistakes >= 1) for bot in lineup.seat_order])
        subjects = None
        if self.experiment and self.experiment.kind != WORTH:
            subjects = Subjects(self.experiment.kind, self.experiment.card)
        return Playable(factory, lineup.input, pace, keep_games, subjects)


def _player_counts(asked: Sequence[int], loaded: LoadedGame, strategies: int) -> list[int]:
    """With none asked for, every count that can seat the strategies."""
    allowed = loaded.outline.players
    span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
    counts = sorted(set(asked)) or [players for players in allowed if players >= strategies] or [allowed[-1]]
    for players in counts:
        if players not in allowed:
            nearest = min(allowed, key=lambda count: abs(count - players))
            why = f" {loaded.outline.too_few}" if loaded.outline.too_few and players < nearest else ""
            words = f"{loaded.source.title} is for {span} players.{why} Did you mean {nearest}?"
            raise InputError.at(Option("players", players), words)
        if players < strategies:
            words = f"{strategies} strategies cannot sit in {players} seats. Name fewer."
            raise InputError.at(Option("strategies"), words)
    return counts
