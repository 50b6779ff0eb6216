"""A run's games, one row each, with win shares and strategies filled in."""

import polars as pl

from simulator.engine.seating import deal_of, seat_strategies, turn_of
from simulator.errors import InputError, Option
from simulator.shell import command_line
from simulator.storage.run_folder import RunFolder


def scan_games(folder: RunFolder, players: int | None) -> pl.LazyFrame:
    manifest = folder.manifest
    count = manifest.count(players)
    if manifest.sums_only:
        words = "this run kept only its sums. For a row a game, run it without "
        raise InputError.at(folder.path, words, Option("sums_only"), ".")
    shelf = folder.shelf(count.players)
    if shelf.damaged or not shelf.parts:
        mend = command_line(["evenhand", "run", "--resume", folder.path])
        raise InputError.at(folder.path, f"parts are damaged or missing. Mend it with: {mend}")
    parts = (
        pl.scan_parquet(str(part.games), glob=False).select(
            pl.int_range(pl.len(), dtype=pl.Int64).alias("game") + part.span.start + 1, pl.all()
        )
        for part in shelf.parts
    )
    seats = range(1, count.players + 1)
    seatings = seat_strategies(count.seat_order, manifest.fixed_seats, manifest.legs).rows
    names = pl.Series([strategy.name for strategy in manifest.strategies])
    names = names.cast(pl.Enum(names))
    winners = pl.sum_horizontal(pl.col(f"rank_{seat + 1}") == 1 for seat in count.rivalry.first_seats).clip(1)
    seating = turn_of(pl.col("game") - 1, len(seatings))
    deal = deal_of(pl.col("game") - 1, count.games_per_deal) + 1
    finished = pl.col("rank_1") > 0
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
