"""A run's games, one row each, with win shares and strategies filled in."""

import polars as pl

from analyses.replay import player_count
from simulator.run_folder import RunFolder
from simulator.seating import seat_strategies


def scan_games(folder: RunFolder, players: int | None) -> pl.LazyFrame:
    manifest = folder.manifest
    count = player_count(manifest, players)
    seats, seatings = (
        range(1, count.players + 1),
        seat_strategies(count.lineup, manifest.fixed_seats, manifest.legs).table,
    )
    names = pl.Series([strategy.name for strategy in manifest.strategies])
    names = names.cast(pl.Enum(names))
    winners = pl.sum_horizontal(pl.col(f"rank_{seat}") == 1 for seat in seats)
    seating = (pl.col("game") - 1) % len(seatings)
    games = pl.scan_parquet(folder.parts("games", count.players), glob=False).with_columns(
        *(pl.when("finished").then((pl.col(f"rank_{seat}") == 1) / winners).alias(f"share_{seat}") for seat in seats),
        *(pl.lit(names.gather(seatings[:, seat - 1])).gather(seating).alias(f"strategy_{seat}") for seat in seats),
        halfway_leader=pl.col("halfway_leader").replace(0, None),
    )
    if not manifest.causes:
        return games.drop("cause")
    causes = pl.col("cause").replace_strict(dict(enumerate(manifest.causes)), default=None)
    return games.with_columns(cause=pl.when("finished").then(causes))
