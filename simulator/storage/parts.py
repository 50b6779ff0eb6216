"""A part: one batch as two Parquet files, a row for each game and the batch's integer sums."""

import io
import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.engine.batches import EARLY_GAMES, Batch, KernelInput
from simulator.engine.pairing import Paired, by_deal, by_quirk, moments
from simulator.engine.random_picks import NamedSums, worth_sums
from simulator.engine.ratios import Measure
from simulator.engine.rows import Column, Trace
from simulator.engine.showcases import showcases
from simulator.kit import NONE, raw
from simulator.kit.events import MAX_BREAKDOWN_ROWS
from simulator.storage.format_1 import BY_TRAINING, GAME_COLUMNS, HALVES, MEASURES, SUBJECT, SUM_COLUMNS

MOMENTS = SUM_COLUMNS[:-1]


SumRows = dict[str, np.ndarray]  # for each measure, rows of an index and its `SUM_COLUMNS`


@dataclass(frozen=True)
class Part:
    players: int
    span: range  # its games, counted from 0
    games: bytes  # Parquet; empty if only the sums are kept
    sums: SumRows


def encode(
    batch: Batch, given: KernelInput, keep_games: bool, paired: Iterable[Paired] = (), before: np.ndarray | None = None
) -> Part:
    """`before` has each seat's share in each game of the baseline."""
    games = _game_columns(batch, given)
    found = [_sums(batch, games, given.players), _rates(games, given), _extremes(games, batch, given), _named(paired)]
    found.append(showcases(batch, given))
    if given.brief["forcing"]["wanted"] and given.brief["forcing"]["card"] == NONE:
        found.append(worth_sums(batch, given, before))
    if given.brief["quirks"]["size"]:
        found.append(_quirk_sums(batch, given))
    sums: SumRows = {}
    for measure, index, values in itertools.chain(*found):
        rows = np.zeros((len(index), 1 + len(SUM_COLUMNS)), np.int64)
        rows[:, 0] = index
        for name, column in values.items():
            rows[:, 1 + SUM_COLUMNS.index(name)] = column
        if len(rows):
            sums[measure] = np.concatenate([sums[measure], rows]) if measure in sums else rows
    span = range(batch.first, batch.first + batch.games)
    return Part(given.players, span, _parquet(games) if keep_games else b"", sums)


def sums_parquet(sums: SumRows) -> bytes:
    measures = [measure for measure, rows in sums.items() for _ in range(len(rows))]
    columns = np.concatenate(list(sums.values())).T
    return _parquet({"measure": measures} | dict(zip(("index", *SUM_COLUMNS), columns, strict=True)))


def read_sums(data: bytes) -> SumRows:
    import polars as pl

    table = pl.read_parquet(data, parallel="none")
    runs = table["measure"].rle().struct.unnest()
    rows = np.split(table.select("index", *SUM_COLUMNS).to_numpy(), np.cumsum(runs["len"].to_numpy())[:-1])
    return dict(zip(runs["value"], rows, strict=True))


def _game_columns(batch: Batch, given: KernelInput) -> dict[str, np.ndarray]:
    """A run that is resumed names only the counters that the rules had when it began."""
    players = given.players
    scores, ranks, counts = np.split(batch.rows[Column.SCORES :], [players, 2 * players])
    columns = {name: batch.rows[column] for column, name in GAME_COLUMNS.items()}
    columns |= {f"score_{seat + 1}": scores[seat] for seat in range(players)}
    columns |= {f"rank_{seat + 1}": ranks[seat] for seat in range(players)}
    return columns | {f"counter_{name}": counts[at] for at, name in enumerate(given.names[Measure.COUNTER])}


def _named(paired: Iterable[Paired]) -> Iterator[NamedSums]:
    for half, measure, index, sums, by_training in paired:
        name = HALVES[half] + (SUBJECT if measure is None else MEASURES[measure])
        yield _by_training(name, index, sums) if by_training else (name, index, sums)


def _by_training(name: str, items: np.ndarray, sums: Any) -> NamedSums:
    """`sums` has *y* and *n*, each with a row for each training."""
    y, n = sums["y"].T, sums["n"].T
    index = items[:, None] * y.shape[1] + np.arange(y.shape[1])
    return name + BY_TRAINING, index[n > 0], {"y": y[n > 0], "n": n[n > 0]}


def _sums(batch: Batch, games: dict[str, np.ndarray], players: int) -> Iterator[NamedSums]:
    """Each measure's name, the indexes that are not zero, and their sums."""
    finished = games["rank_1"] > 0
    yield "games", np.array([0]), {"n": np.array([len(finished)]), "y": np.array([np.count_nonzero(finished)])}
    yield "moves", np.array([0]), {"n": np.array([len(finished)]), "y": np.array([games["moves"].sum(dtype=np.int64)])}
    options = {"n": np.array([games["moves"].sum(dtype=np.int64)]), "y": np.array([batch.world.options])}
    yield "options", np.array([0]), options
    for number, snagged in batch.snags.items():  # the index is the first game that it happened in
        yield f"snag_{number}", np.array([snagged.first]), {"n": np.array([snagged.games])}
    yield "digest", np.array([0]), {"y": np.array([batch.ledger.digest], np.int64)}
    for measure, ratios in batch.ratios.items():
        index = np.flatnonzero(ratios["n"])
        yield MEASURES[measure], index, {moment: ratios[moment][index] for moment in MOMENTS}
        if batch.trainings:
            yield _by_training(MEASURES[measure], np.arange(len(ratios)), batch.by_training[measure])
    picks = raw(batch.world.picks)
    index = np.flatnonzero(picks["offered"] | picks["chosen"])
    yield "picked", index, {"y": picks["chosen"][index], "n": picks["offered"][index]}
    yield "pick_turn", index, {"y": picks["turn"][index], "n": picks["chosen"][index]}
    index = np.flatnonzero(picks["scorings"])
    yield "card_points", index, {"y": picks["points"][index], "n": picks["scorings"][index]}
    for number, rows in enumerate(raw(batch.world.breakdowns)["rows"].reshape(-1, MAX_BREAKDOWN_ROWS)):
        index = np.flatnonzero(rows)
        yield f"breakdown_{number}", index, {"y": rows[index]}
    keep = slice(None) if finished.all() else finished
    scores = batch.rows[Column.SCORES : Column.SCORES + players]
    for name, values in (
        ("scores", scores[:, keep]),
        ("margins", games["margin"][keep]),
        ("lengths", games["length"][keep]),
    ):
        if values.size:
            least = values.min()
            counts = np.bincount((values - least).ravel())
            index = np.flatnonzero(counts)
            yield name, index + least, {"n": counts[index]}


def _quirk_sums(batch: Batch, given: KernelInput) -> Iterator[NamedSums]:
    """For each: its traced games, finished or not, and the decisions in them at which it ruled a move out."""
    had = by_quirk(batch, given)[: len(batch.traces)]
    times = batch.traces[:, Trace.CHOICES].astype(np.int64) @ had
    yield "quirk", np.arange(had.shape[1]), {"n": had.sum(axis=0), "y": times}


def _rates(games: dict[str, np.ndarray], given: KernelInput) -> Iterator[NamedSums]:
    for number, counters in enumerate(given.rates):
        counts = (games[f"counter_{given.names[Measure.COUNTER][at]}"] * (games["rank_1"] > 0) for at in counters)
        yield "rate", np.array([number]), moments(*(by_deal(values, given.games_per_deal) for values in counts))


def _extremes(games: dict[str, np.ndarray], batch: Batch, given: KernelInput) -> Iterator[NamedSums]:
    """The earliest game that is most extreme in each way. The index is its number, and *y* its value."""
    finished = games["rank_1"] > 0
    scores = batch.rows[Column.SCORES : Column.SCORES + given.players]
    whole = finished.all()
    if not whole:
        at = finished.argmin()
        yield "game_unfinished", np.array([batch.first + at + 1]), {"y": games["length"][[at]]}
    searches = {
        "closest": (np.abs(games["margin"]), np.argmin),
        "biggest_win": (games["margin"], np.argmax),
        "highest_score": (scores.max(axis=0), np.argmax),
        "lowest_score": (scores.min(axis=0), np.argmin),
        "longest": (games["length"], np.argmax),
        "shortest": (games["length"], np.argmin),
        "most_lead_changes": (games["lead_changes"], np.argmax),
    }
    places = None if whole else np.flatnonzero(finished)
    if finished.any():
        for name, (values, find) in searches.items():
            at = find(values) if places is None else places[find(values[places])]
            yield f"game_{name}", np.array([batch.first + at + 1]), {"y": values[[at]]}
    # For the early games, *y* is the length, *n* the margin and *yy* half way between the best and worst scores.
    early = np.flatnonzero(finished[: max(EARLY_GAMES - batch.first, 0)])
    middle = (scores[:, early].max(axis=0) + scores[:, early].min(axis=0)) // 2
    yield (
        "game_early",
        batch.first + early + 1,
        {"y": games["length"][early], "n": games["margin"][early], "yy": middle},
    )


def _parquet(columns: Mapping[str, Any]) -> bytes:
    import polars as pl  # late, so that a worker has set its thread count first

    file = io.BytesIO()
    pl.DataFrame(columns).write_parquet(file, compression="zstd", compression_level=1, statistics=False)
    return file.getvalue()
