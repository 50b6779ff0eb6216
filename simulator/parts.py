"""A part: one batch as two Parquet files, a row for each game and the batch's integer sums."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from simulator.kernel import Batch, Match
from simulator.kit import raw
from simulator.kit.events import MAX_BREAKDOWN_ROWS
from simulator.run_folder import MOMENTS
from simulator.tally import Column


@dataclass(frozen=True)
class Part:
    players: int
    first: int  # counted from 1
    count: int
    digest: int
    games: bytes
    sums: bytes


def encode(batch: Batch, match: Match) -> Part:
    players, count = int(match.plan["players"]), batch.rows.shape[1]
    games = _game_columns(batch, players, int(match.plan["games_per_deal"]), match.counters)
    sums = [*_sums(batch, games, players), *_rates(games, match)]
    names = np.repeat([name for name, _, _ in sums], [len(index) for _, index, _ in sums])
    columns = {"measure": names, "index": np.concatenate([index for _, index, _ in sums]).astype(np.int64)}
    for moment in MOMENTS:
        columns[moment] = np.concatenate([values.get(moment, np.zeros(len(at), np.int64)) for _, at, values in sums])
    return Part(players, batch.first + 1, count, batch.digest, _parquet(games), _parquet(columns))


def _game_columns(batch: Batch, players: int, games_per_deal: int, counters: Sequence[str]) -> dict[str, np.ndarray]:
    numbers = np.arange(batch.first, batch.first + batch.rows.shape[1])
    scores, ranks, counts = np.split(batch.rows[Column.SCORES :], [players, 2 * players])
    columns = {"game": numbers + 1, "deal": numbers // games_per_deal + 1, "finished": ranks[0] > 0}
    columns |= {column.name.lower(): batch.rows[column] for column in Column if column < Column.SCORES}
    columns |= {f"score_{seat + 1}": scores[seat] for seat in range(players)}
    columns |= {f"rank_{seat + 1}": ranks[seat].astype(np.int8) for seat in range(players)}
    return columns | {f"counter_{name}": values for name, values in zip(counters, counts, strict=True)}


def _sums(
    batch: Batch, games: dict[str, np.ndarray], players: int
) -> Iterator[tuple[str, np.ndarray, dict[str, np.ndarray]]]:
    """Each measure's name, the indexes that are not zero, and their sums."""
    finished = games["finished"]
    batch_totals = {"n": np.array([len(finished)]), "y": np.array([finished.sum()], np.int64)}
    yield "games", np.array([0]), batch_totals
    yield "digest", np.array([0]), {"y": np.array([batch.digest], np.int64)}
    for measure, ratios in batch.ratios.items():
        index = np.flatnonzero(ratios["n"])
        yield measure.name.lower(), index, {moment: ratios[moment][index] for moment in MOMENTS}
    picks = raw(batch.world.picks)
    index = np.flatnonzero(picks["offered"] | picks["chosen"])
    yield "picked", index, {"y": picks["chosen"][index], "n": picks["offered"][index]}
    yield "pick_turn", index, {"y": picks["turn"][index], "n": picks["chosen"][index]}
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
            yield name, index + least, {"n": counts[index].astype(np.int64)}


def _rates(games: dict[str, np.ndarray], match: Match) -> Iterator[tuple[str, np.ndarray, dict[str, np.ndarray]]]:
    starts = np.arange(0, len(games["game"]), int(match.plan["games_per_deal"]))
    for number, counters in enumerate(match.rates):
        y, n = (
            np.add.reduceat(games[f"counter_{match.counters[at]}"] * games["finished"], starts, dtype=np.int64)
            for at in counters
        )
        moments = {"deals": np.count_nonzero(n), "y": y.sum(), "n": n.sum(), "yy": y @ y, "yn": y @ n, "nn": n @ n}
        yield "rate", np.array([number]), {name: np.array([value], np.int64) for name, value in moments.items()}


def _parquet(columns: dict[str, np.ndarray]) -> bytes:
    import polars as pl  # late, so that a worker has set its thread count first

    file = io.BytesIO()
    pl.DataFrame(columns).write_parquet(file, compression="zstd", compression_level=1, statistics=False)
    return file.getvalue()
