"""A setup: a study and the terms on which it is played, with the manifest that describes them."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any

from analyses.study import Study, Table
from simulator.design import Settings, is_assumed
from simulator.edits import as_text
from simulator.errors import Problems
from simulator.game import Rate, titles
from simulator.manifest import (
    ArmEntry,
    BreakdownEntry,
    Experiment,
    Manifest,
    PlayerCount,
    RateEntry,
    Setting,
    Strategy,
    Variant,
)
from simulator.pairing import Subjects
from simulator.tasks import Arm

_MOST_BESIDE_A_PRECISION = 100_000


@dataclass(frozen=True, kw_only=True)
class Terms:
    players: Sequence[int]
    games: int
    seed: int
    seated: Sequence[Strategy]  # in seat order; the last fills the remaining seats
    fixed_seats: bool
    tolerance: float
    precision: float | None = None
    experiment: Experiment | None = None
    variants: Sequence[Variant] = ()
    edits: Sequence[str] = ()
    command: Sequence[str] = ()

    @property
    def games_beside(self) -> int:
        """For arms that do not grow with the run. With a precision, `games` is only a cap."""
        return min(self.games, _MOST_BESIDE_A_PRECISION) if self.precision else self.games

    @property
    def strategies(self) -> list[Strategy]:
        return list({strategy.name: strategy for strategy in self.seated}.values())


class Setup:
    def __init__(self, study: Study, terms: Terms) -> None:
        self.study, self.terms, self.tables = study, terms, dict[int, Table]()
        problems, strategies = Problems(), terms.strategies
        lineup = [strategies.index(strategy) for strategy in terms.seated]
        for players in terms.players:
            with problems.gather():
                self.tables[players] = study.table(
                    players, strategies, lineup, terms.seed, terms.fixed_seats, terms.experiment
                )
        problems.check()

    @classmethod
    def stored(cls, run: Manifest, like: Study | None = None, players: Sequence[int] = ()) -> "Setup":
        """A run's setup, with the content that it stored and the code that is there today."""
        terms = Terms(
            players=players or [count.players for count in run.counts],
            seated=[run.strategies[number] for number in run.counts[0].lineup],
            **{name: getattr(run, name) for name in ("games", "seed", "fixed_seats", "tolerance", "experiment")},
        )
        return cls(like.with_source(run.source) if like else Study.of(run.source), terms)

    def varied(self, study: Study | None = None, **changes: Any) -> "Setup":
        return Setup(study or self.study, replace(self.terms, **changes))

    def arm(self, players: int, keep_games: bool = False, debug: bool = False) -> Arm:
        table, experiment = self.tables[players], self.terms.experiment
        recipe = self.study.recipe(self.terms.strategies, table if debug else None)
        return Arm(recipe, table.match, keep_games, Subjects(experiment.kind, experiment.card) if experiment else None)

    @property
    def code(self) -> str:
        return self.study.code_hash(self.terms.strategies)

    @cached_property
    def manifest(self) -> Manifest:
        study, terms, game = self.study, self.terms, self.study.game
        warnings = (warning for table in self.tables.values() for warning in table.components.warnings)
        return Manifest(
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            versions=_versions(),
            code=self.code,
            command=list(terms.command),
            source=study.source,
            variants=list(terms.variants),
            edits=list(terms.edits),
            settings=list_settings(study.design.rules),
            assumed=list(game.assumed),
            notes=study.design.notes,
            warnings=list(dict.fromkeys(warnings)),
            seed=terms.seed,
            games=terms.games,
            precision=terms.precision,
            tolerance=terms.tolerance,
            strategies=terms.strategies,
            fixed_seats=terms.fixed_seats,
            experiment=terms.experiment,
            counters=titles(game.counters),
            headlines=[member.name.lower() for member in game.headlines if not isinstance(member, Rate)],
            rates=[self._rate(rate) for rate in game.rates],
            roles=titles(game.roles),
            causes=titles(game.causes),
            legs=game.legs,
            length_unit=game.length_unit,
            scored=game.scored,
            counts=[self._count(table) for table in self.tables.values()],
        )

    def _rate(self, rate: Rate) -> RateEntry:
        return RateEntry(
            title=rate.title,
            of=rate.of.name.lower(),
            per=rate.per.name.lower(),
            share=rate.share,
            by_row=self.study.game.by_row(rate),
            headline=rate in self.study.game.headlines,
        )

    def _count(self, table: Table) -> PlayerCount:
        game, components = self.study.game, table.components
        spaces = [space.name for space in components.board.spaces] if components.board else []
        breakdowns = {
            member.name.lower(): BreakdownEntry(
                title=game.breakdowns[member],
                rows=list(components.breakdown_rows.get(member, ())) or (spaces if member in game.heat_maps else []),
                heat_map=member in game.heat_maps,
                flag_unused=member in game.flag_unused,
            )
            for member in sorted(game.breakdowns)
        }
        return PlayerCount(
            players=table.players,
            games=self.terms.games,
            lineup=table.lineup,
            games_per_deal=table.match.games_per_deal,
            cards=list(components.cards),
            breakdowns=breakdowns,
            board=components.board,
            sides=list(components.sides),
            seconds_per_unit=components.seconds_per_unit,
        )


Arms = list[tuple[ArmEntry, Setup]]


@cache
def _versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in ("evenhand", "numba", "numpy")}


def list_settings(rules: Settings) -> list[Setting]:
    """A game's own settings first, and then those that every game has."""
    fields = type(rules).model_fields
    return [
        Setting(
            name=name,
            value=as_text(getattr(rules, name)) or "none",
            default=as_text(fields[name].default) or "none",
            meaning=fields[name].description or "",
            assumed=is_assumed(type(rules), name),
        )
        for name in sorted(fields, key=lambda name: name in Settings.model_fields)
    ]
