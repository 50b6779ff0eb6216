"""What a user asked for, and checking it all before anything is compiled, played or written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from analyses.limits import MAX_GAMES, MAX_SEED, MAX_WORKERS, check_precision, check_range, check_tolerance
from analyses.setups import Setup, Terms
from analyses.study import Study, edited_source
from analyses.targets import check_targets
from simulator.edits import as_text
from simulator.errors import InputError
from simulator.folders import read_source
from simulator.run_folder import RunFolder
from simulator.runner import MAX_BATCH, Pool, Progress
from strategies.files import Named


@dataclass(frozen=True, kw_only=True)
class Request:
    """These settle every result."""

    game: str | Path
    games: int
    seed: int
    players: Sequence[int] = ()
    strategies: Sequence[Named] = ()
    fixed_seats: bool = False
    variants: Sequence[str | Path] = ()
    edits: Sequence[tuple[str, Any]] = ()
    tolerance: float | None = None
    precision: float | None = None

    def command(self, verb: str, *more: str) -> list[str]:
        """The command that plays the same games."""
        options = [("--players", as_text(self.players))] if self.players else []
        options += [("--games", str(self.games)), ("--seed", str(self.seed))]
        options += [("--strategy", name_of(name)) for name in self.strategies]
        options += [("--variant", str(name)) for name in self.variants]
        options += [("--set", edit) for edit in written(self.edits)]
        options += [
            (f"--{key}", f"{vars(self)[key]:g}") for key in ("tolerance", "precision") if vars(self)[key] is not None
        ]
        words = ["evenhand", verb, str(self.game), *(word for option in options for word in option)]
        return words + ["--fixed-seats"] * self.fixed_seats + list(more)


@dataclass(frozen=True, kw_only=True)
class Running:
    """Where and how games are played and stored. None of these changes a result."""

    out: Path | None = None
    overwrite: bool = False
    workers: int | None = None
    scheduler: str | None = None
    batch_size: int | None = None
    sums_only: bool = False
    debug: bool = False
    progress: Progress = field(default_factory=Progress)

    @contextmanager
    def pool(self) -> Iterator[Pool]:
        check_range("--workers", self.workers, 1, MAX_WORKERS)
        check_range("--batch-size", self.batch_size, 1, MAX_BATCH)
        RunFolder.check_free(self.out, self.overwrite)
        workers, scheduler = (1, None) if self.debug else (self.workers, self.scheduler)
        with Pool(workers, scheduler, self.batch_size or (10 if self.debug else None), self.progress) as pool:
            yield pool


def name_of(bot: Named) -> str:
    return str(getattr(bot, "__name__", bot))


def written(edits: Sequence[tuple[str, Any]]) -> list[str]:
    """As `--set` takes them."""
    return [f"{key}={'(a data frame)' if hasattr(value, 'columns') else as_text(value)}" for key, value in edits]


def set_up(request: Request, command: Sequence[str] = ()) -> Setup:
    check_range("--games", request.games, 1, MAX_GAMES)
    check_range("--seed", request.seed, 0, MAX_SEED)
    check_tolerance(request.tolerance)
    check_precision(request.precision)
    source, variants = edited_source(read_source(request.game), request.variants, request.edits)
    study = Study.of(source)
    check_targets(source, study.game.players)
    seated = study.reader().lineup(request.strategies)
    terms = Terms(
        players=_player_counts(request.players, study, len(seated)),
        games=request.games,
        seed=request.seed,
        seated=seated,
        fixed_seats=request.fixed_seats,
        tolerance=source.tolerance if request.tolerance is None else request.tolerance,
        precision=request.precision,
        variants=variants,
        edits=written(request.edits),
        command=command,
    )
    return Setup(study, terms)


def _player_counts(asked: Sequence[int], study: Study, strategies: int) -> list[int]:
    """With none asked for, every count that can seat the strategies."""
    allowed, title = study.game.players, study.source.title
    span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
    counts = sorted(set(asked)) or [players for players in allowed if players >= strategies] or [allowed[-1]]
    for players in counts:
        if players not in allowed:
            nearest = min(allowed, key=lambda count: abs(count - players))
            why = f" {study.game.too_few}" if study.game.too_few and players < nearest else ""
            raise InputError(f"--players {players}: {title} is for {span} players.{why} Did you mean {nearest}?")
        if players < strategies:
            raise InputError(f"--strategy: {strategies} strategies cannot sit in {players} seats. Name fewer.")
    return counts
