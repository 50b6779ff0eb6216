"""A run's games, one row each, with win shares and strategies filled in."""

import polars as pl

from simulator.errors import InputError
from simulator.run_folder import RunFolder
from simulator.seating import seat_strategies


def scan_games(folder: RunFolder, players: int | None) -> pl.LazyFrame:
    manifest = folder.manifest
    count = manifest.count(players)
    seats, seatings = (
        range(1, count.players + 1),
        seat_strategies(count.lineup, manifest.fixed_seats, manifest.legs).table,
    )
    names = pl.Series([strategy.name for strategy in manifest.strategies])
    names = names.cast(pl.Enum(names))
    winners = pl.sum_horizontal(pl.col(f"rank_{seat}") == 1 for seat in seats)
    seating = (pl.col("game") - 1) % len(seatings)
    if manifest.sums_only:
        raise InputError(f"{folder.path}: this run kept only its sums. Run it without --sums-only for a row a game.")
    if folder.damaged(count.players) or not folder.parts(count.players):
        raise InputError(
            f'{folder.path}: parts are damaged or missing. Mend it with: evenhand run --resume "{folder.path}"'
        )
    parts = (
        pl.scan_parquet(str(part.games), glob=False).select(
            pl.int_range(pl.len(), dtype=pl.Int64).alias("game") + part.span.start + 1, pl.all()
        )
        for part in folder.parts(count.players)
    )
    deal, finished = (pl.col("game") - 1) // count.games_per_deal + 1, pl.col("rank_1") > 0
    games = pl.concat(parts).select("game", deal.alias("deal"), finished.alias("finished"), pl.exclude("game"))
    games = games.with_columns(
        *(pl.when("finished").then((pl.col(f"rank_{seat}") == 1) / winners).alias(f"share_{seat}") for seat in seats),
        *(pl.lit(names.gather(seatings[:, seat - 1])).gather(seating).alias(f"strategy_{seat}") for seat in seats),
        halfway_leader=pl.col("halfway_leader").replace(0, None),
    )
    if not manifest.causes:
        return games.drop("cause")
    causes = pl.col("cause").replace_strict(dict(enumerate(manifest.causes)), default=None)
    return games.with_columns(cause=pl.when("finished").then(causes))
