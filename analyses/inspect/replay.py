"""Playing one stored game again, and writing down what happens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

import polars as pl

from analyses.inspect.moments import Moment, Watcher
from analyses.service.narrator import Line, Narrator, explain_failure
from analyses.service.scenarios import Scenario
from analyses.service.stored import StoredScenarios, declared_change, why_games_differ
from simulator.compiler.programs import Compiled
from simulator.engine.batches import GameFailedError
from simulator.errors import InputError, RunError
from simulator.execution.progress import Progress
from simulator.interface.board import Board
from simulator.storage.manifest import Manifest
from simulator.storage.parts import Part, encode
from simulator.storage.run_folder import RunFolder
from simulator.storage.shelves import StoredPart
from simulator.storage.totals import Totals
from strategies.scripted import SCRIPTED

_OPENING_LINES = 100
_LINES_BEFORE = 20  # a snag, or the end
_FEWEST_LEFT_OUT = 50
_MANY_MOVES = 3_000


@dataclass(frozen=True)
class Finish:
    seat: int
    strategy: str
    score: int
    rank: int  # 0 in an unfinished game
    items: list[tuple[str, int]]


@dataclass(frozen=True)
class Story:
    manifest: Manifest
    players: int
    number: int
    lines: list[Line]
    seats: list[Finish]
    moves: int
    cause: str
    board: Board | None
    failure: str  # why it broke off, if it did
    note: str = ""
    moments: Sequence[Moment] = ()  # if they were asked for, and the game is told whole


def replay(
    folder: RunFolder, number: int, players: int | None, explain: bool, progress: Progress, moments: bool = False
) -> Story:
    """Never tells a different game from the one that was played."""
    manifest = folder.manifest
    scenario = scenario_to_replay(folder, number, players, progress)
    (players,) = scenario.players
    part = _part_with(folder, players, number)
    row = _stored_row(part, number) if part else None
    if row and manifest.source.is_text and row["moves"] > _MANY_MOVES:
        progress.note(f"This game has {row['moves']:,} moves, so telling it may take some minutes.")
    narrating = Watcher if moments else Narrator
    is_slow = bool(scenario.lineups[players].input.brief["foreseers"]) and not explain
    chooser = _ready_chooser(scenario, players) if is_slow else None
    story = _tell(narrating(scenario, players, number, explain, progress.compiling, chooser=chooser), manifest)
    if part and not _ends_as_stored(story, row):
        raise InputError(f"Game {number} cannot be replayed. {why_games_differ(scenario, manifest)}")
    if _has_changed(scenario, manifest) and not part:
        return replace(story, note="This game was never stored, and is played by code that has changed since the run.")
    return story


def just_played(scenario: Scenario, manifest: Manifest, players: int, number: int) -> Story:
    """With its moments. The scenario is the very one that played the game, so there is nothing to check.

    Its bots choose in compiled code, if they have that ready.
    """
    return _tell(Watcher(scenario, players, number, chooser=_ready_chooser(scenario, players)), manifest)


def _ready_chooser(scenario: Scenario, players: int) -> Compiled | None:
    kernel = scenario.loaded.kernel(scenario.strategies)
    is_ready = not kernel.calls_python and not kernel.rules_to_compile(scenario.lineups[players].input)
    return kernel.chooser if is_ready else None


def scenario_to_replay(folder: RunFolder, number: int, players: int | None, progress: Progress) -> Scenario:
    """A run's scenario at one player count, unless its code now plays that game differently."""
    manifest = folder.manifest
    count = manifest.count(players)
    if not 1 <= number <= count.games:
        raise InputError.at(f"Game {number}", f"this run's games are numbered 1 to {count.games:,}.")
    scenario = StoredScenarios().of(folder, [count.players])
    refusal = f"Game {number} cannot be replayed."
    if change := declared_change(scenario, manifest):
        raise InputError(f"{refusal} {change}")
    part = _part_with(folder, count.players, number)
    in_doubt = _has_changed(scenario, manifest) or (manifest.sums_only and any(map(SCRIPTED.of, manifest.strategies)))
    if part and in_doubt and not _plays_as_stored(scenario, count.players, part, progress):
        raise InputError(f"{refusal} {why_games_differ(scenario, manifest)}")
    if not part and (stuck := _stuck(scenario, count.players, number, progress)):
        raise stuck
    return scenario


def _part_with(folder: RunFolder, players: int, number: int) -> StoredPart | None:
    return next((part for part in folder.shelf(players).parts if number - 1 in part.span), None)


def _has_changed(scenario: Scenario, manifest: Manifest) -> bool:
    return scenario.code_hash != manifest.code or manifest.versions["evenhand"] != version("evenhand")


def _tell(narrator: Narrator, manifest: Manifest) -> Story:
    failure = narrator.failure()
    game, lineup, result = narrator.loaded.game, narrator.lineup, narrator.result
    seats = [
        Finish(
            seat=seat + 1,
            strategy=narrator.scenario.strategies[strategy].name,
            score=result.scores[seat],
            rank=result.ranks[seat],
            items=[] if failure else narrator.itemise(seat),
        )
        for seat, strategy in enumerate(narrator.seated)
    ]
    cause = game.causes.get(result.cause, "")
    board = lineup.components.board
    lines = narrator.lines
    if manifest.source.is_text and not failure and seats[0].rank == 0:
        lines = _abridged(lines)
    story = Story(manifest, lineup.players, narrator.number, lines, seats, narrator.moves, cause, board, failure)
    if isinstance(narrator, Watcher) and not failure and len(lines) == len(narrator.lines):
        return replace(story, moments=narrator.finished())
    return story


def _abridged(lines: Sequence[Line]) -> list[Line]:
    """A game that went round until it was stopped: its opening, and what led up to each new snag and to the end."""
    first_told: dict[str, int] = {}
    for number, line in enumerate(lines):
        if line.text.startswith("Snag:"):
            first_told.setdefault(line.text, number)
    kept = list(lines[:_OPENING_LINES])
    start = len(kept)
    for last in [*first_told.values(), len(lines) - 1]:
        left_out = last - _LINES_BEFORE - start
        if left_out >= _FEWEST_LEFT_OUT:
            kept.append(Line(f"... {left_out:,} lines of this unfinished game are left out ..."))
            start += left_out
        kept += lines[start : last + 1]
        start = max(start, last + 1)
    return kept


def _play_compiled(scenario: Scenario, players: int, span: range, progress: Progress) -> Part:
    playable = scenario.playable(players)
    kernel = playable.factory.kernel()
    kernel.prepare(playable.input, progress.compiling)
    return encode(kernel.play(playable.input, span.start, len(span)), playable.input, keep_games=False)


def _plays_as_stored(scenario: Scenario, players: int, part: StoredPart, progress: Progress) -> bool:
    try:
        return Totals().plus(_play_compiled(scenario, players, part.span, progress).sums).digest == part.digest
    except GameFailedError:
        return False


def _stuck(scenario: Scenario, players: int, number: int, progress: Progress) -> RunError | None:
    """A game that was never stored may be one with an endless loop, which only compiled play can get out of."""
    try:
        _play_compiled(scenario, players, range(number - 1, number), progress)
    except GameFailedError as failure:
        if failure.endless:
            return explain_failure(scenario, players, failure, None)
    except InputError:
        pass  # rules that were only ever run uncompiled
    return None


def _ends_as_stored(story: Story, row: dict[str, Any] | None) -> bool:
    if story.failure or row is None:
        return not story.failure
    told = {"moves": story.moves}
    for seat in story.seats:
        told |= {f"score_{seat.seat}": seat.score, f"rank_{seat.seat}": seat.rank}
    return all(row[column] == value for column, value in told.items())


def _stored_row(part: StoredPart, number: int) -> dict[str, Any] | None:
    """None if the part keeps only its sums."""
    if not part.games:
        return None
    return pl.read_parquet(part.games.read_bytes()).row(number - 1 - part.span.start, named=True)
