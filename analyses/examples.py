"""Typical and extreme games, to replay."""

from dataclasses import dataclass

import polars as pl

from simulator.run_folder import RunFolder, read_part


@dataclass(frozen=True)
class _Search:
    """The earliest game among those `eligible` with the largest `size`. `detail` may use that game's columns."""

    title: str
    size: pl.Expr
    detail: str
    eligible: pl.Expr


def example_table(folder: RunFolder, players: int, spread: pl.DataFrame) -> pl.DataFrame:
    searches = _searches(folder, spread)
    scores = [f"score_{seat + 1}" for seat in range(players)]
    best: dict[str, dict[str, int]] = {}
    for file in folder.parts("games", players):  # a part at a time, so that memory does not grow with the run
        games = read_part(file, ["game", "finished", "length", "margin", "lead_changes", *scores])
        games = games.with_columns(top=pl.max_horizontal(scores), bottom=pl.min_horizontal(scores))
        sizes = games.select(pl.when(search.eligible).then(search.size).alias(search.title) for search in searches)
        for column in sizes:
            at = column.arg_max()
            if at is not None and (column.name not in best or column[at] > best[column.name]["size"]):
                best[column.name] = games.row(at, named=True) | {"size": column[at]}
    rows = [(s.title, best[s.title]["game"], s.detail.format(**best[s.title])) for s in searches if s.title in best]
    return pl.DataFrame(rows, schema={"example": pl.String, "game": pl.Int64, "detail": pl.String}, orient="row")


def _searches(folder: RunFolder, spread: pl.DataFrame) -> list[_Search]:
    usual, finished = {row["measure"]: row for row in spread.to_dicts()}, pl.col("finished")
    length = f"{{length}} {folder.manifest.length_unit}"
    unusual = pl.sum_horizontal(
        (pl.col(name) - (usual[name]["median"] or 0)).abs() for name in usual if name in ("margin", "length")
    )
    searches = [_Search("A typical game", -unusual, length, finished)]
    if folder.manifest.scored:
        unusual += ((pl.col("top") + pl.col("bottom")) // 2 - (usual["score"]["median"] or 0)).abs()
        searches = [
            _Search("A typical game", -unusual, "won by {margin}, with {top}", finished),
            _Search("The closest finish", -pl.col("margin").abs(), "a margin of {margin}", finished),
            _Search("The biggest win", pl.col("margin"), "won by {margin}", finished),
            _Search("The highest score", pl.col("top"), "a score of {top}", finished),
            _Search("The lowest score", -pl.col("bottom"), "a score of {bottom}", finished),
        ]
    if usual["length"]["least"] != usual["length"]["most"]:
        searches.append(_Search("The longest game", pl.col("length"), length, finished))
        searches.append(_Search("The shortest game", -pl.col("length"), length, finished))
    changes = pl.col("lead_changes")
    searches.append(_Search("The most lead changes", changes, "{lead_changes} of them", finished & (changes > 0)))
    return [*searches, _Search("An unfinished game", pl.lit(0), f"stopped after {length}", ~finished)]
