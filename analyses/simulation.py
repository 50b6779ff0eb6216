"""A plain run: check everything, compile, play, and leave a run folder."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analyses.limits import MAX_GAMES, MAX_SEED, MAX_WORKERS, check_range, check_tolerance
from analyses.replay import explain_failure
from analyses.study import Study, Table, edited_source
from simulator import manifest
from simulator.design import Settings, is_assumed
from simulator.edits import as_text
from simulator.errors import InputError, Problems, RunError
from simulator.game import Rate, titles
from simulator.kernel import GameFailedError
from simulator.run_folder import RunFolder
from simulator.runner import MAX_BATCH, Progress, play_run
from strategies.files import read_lineup


@dataclass(frozen=True, kw_only=True)
class Request:
    """What a user asked to have played. These settle every result."""

    game: str | Path
    players: Sequence[int]
    games: int
    seed: int
    strategies: Sequence[str | Path]
    fixed_seats: bool
    variants: Sequence[str | Path]
    edits: Sequence[tuple[str, Any]]
    tolerance: float | None


def simulate(
    request: Request,
    *,
    out: Path | None,
    overwrite: bool,
    workers: int | None,
    batch_size: int | None,
    progress: Progress,
) -> RunFolder:
    """Nothing is compiled, played or written until all the input has been checked."""
    check_range("--workers", workers, 1, MAX_WORKERS)
    check_range("--batch-size", batch_size, 1, MAX_BATCH)
    study, tables, description = prepare(request)
    if out:
        RunFolder.check_free(out, overwrite)
    kernel, matches = study.kernel(), [table.match for table in tables]
    kernel.prepare(matches[0], progress.compiling)
    folder = RunFolder.create(out, description, overwrite)
    try:
        play_run(
            folder, kernel, study.kernel_maker(), matches, workers=workers, batch_size=batch_size, progress=progress
        )
    except GameFailedError as failure:
        raise RunError(explain_failure(folder, failure)) from None
    return folder


def prepare(request: Request) -> tuple[Study, list[Table], manifest.Manifest]:
    check_range("--games", request.games, 1, MAX_GAMES)
    check_range("--seed", request.seed, 0, MAX_SEED)
    check_tolerance(request.tolerance)
    source, variants = edited_source(request.game, request.variants, request.edits)
    study = Study.of(source)
    seated = read_lineup(request.strategies, source, study.features)
    strategies = list({strategy.name: strategy for strategy in seated}.values())
    lineup = [strategies.index(strategy) for strategy in seated]
    problems, tables = Problems(), []
    for players in _player_counts(request.players, study, len(lineup)):
        with problems.gather():
            tables.append(study.table(players, strategies, lineup, request.seed, request.fixed_seats))
    problems.check()
    game = study.game
    description = manifest.Manifest(
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        versions={"python": platform.python_version()}
        | {name: version(name) for name in ("evenhand", "numba", "numpy")},
        command=_command(request, [table.players for table in tables]),
        source=source,
        variants=variants,
        edits=[f"{key}={as_text(value)}" for key, value in request.edits],
        settings=list_settings(study.design.rules),
        assumed=list(game.assumed),
        notes=study.design.notes,
        warnings=list(dict.fromkeys(warning for table in tables for warning in table.components.warnings)),
        seed=request.seed,
        games=request.games,
        tolerance=source.tolerance if request.tolerance is None else request.tolerance,
        strategies=strategies,
        fixed_seats=request.fixed_seats,
        counters=titles(game.counters),
        headlines=[member.name.lower() for member in game.headlines if not isinstance(member, Rate)],
        rates=[
            manifest.RateEntry(
                title=rate.title,
                of=rate.of.name.lower(),
                per=rate.per.name.lower(),
                share=rate.share,
                by_row=game.by_row(rate),
                headline=rate in game.headlines,
            )
            for rate in game.rates
        ],
        roles=titles(game.roles),
        causes=titles(game.causes),
        legs=game.legs,
        length_unit=game.length_unit,
        scored=game.scored,
        counts=[_player_count(study, table) for table in tables],
    )
    return study, tables, description


def list_settings(rules: Settings) -> list[manifest.Setting]:
    """A game's own settings first, and then those that every game has."""
    fields = type(rules).model_fields
    return [
        manifest.Setting(
            name=name,
            value=as_text(getattr(rules, name)) or "none",
            default=as_text(fields[name].default) or "none",
            meaning=fields[name].description or "",
            assumed=is_assumed(type(rules), name),
        )
        for name in sorted(fields, key=lambda name: name in Settings.model_fields)
    ]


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


def _player_count(study: Study, table: Table) -> manifest.PlayerCount:
    game, components = study.game, table.components
    spaces = [space.name for space in components.board.spaces] if components.board else []
    return manifest.PlayerCount(
        players=table.players,
        lineup=table.lineup,
        games_per_deal=int(table.match.plan["games_per_deal"]),
        cards=list(components.cards),
        breakdowns={
            member.name.lower(): manifest.BreakdownEntry(
                title=game.breakdowns[member],
                rows=list(components.breakdown_rows.get(member, ())) or (spaces if member in game.heat_maps else []),
                heat_map=member in game.heat_maps,
                flag_unused=member in game.flag_unused,
            )
            for member in sorted(game.breakdowns)
        },
        board=components.board,
        sides=list(components.sides),
        seconds_per_unit=components.seconds_per_unit,
    )


def _command(request: Request, counts: Sequence[int]) -> list[str]:
    """The command that plays the same games."""
    words = ["evenhand", "run", str(request.game), "--players", as_text(counts)]
    words += ["--games", str(request.games), "--seed", str(request.seed)]
    options = [("--strategy", str(name)) for name in request.strategies]
    options += [("--variant", str(name)) for name in request.variants]
    options += [("--set", f"{key}={as_text(value)}") for key, value in request.edits]
    options += [] if request.tolerance is None else [("--tolerance", f"{request.tolerance:g}")]
    return words + [word for option in options for word in option] + ["--fixed-seats"] * request.fixed_seats
