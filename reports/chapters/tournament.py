"""A tournament: match-ups, ratings, cycles, dominance and the skill ladder."""

from collections.abc import Iterator, Mapping
from functools import partial

import polars as pl

from analyses.measures.results import Results, labelled
from analyses.measures.statistics import MATTERS
from analyses.measures.tournaments import cycle, tournament_tables, wins_clearly
from reports.blocks import (
    Block,
    Cell,
    Chapter,
    Chart,
    Grid,
    Group,
    Heading,
    amount,
    badge,
    estimate,
    grid,
    nested,
    text,
)
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import fair_share, in_100, listed, number, player_games


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": []})
    for count in results.counts:
        players, tables = count.players, tournament_tables(results, count)
        for name, table in tables.items():
            made.add_table(name, labelled(table, players=players))
        names, beats = tables["ratings"]["strategy"].to_list(), wins_clearly(tables["matches"])
        dominant = next(
            (name for name in names if all((name, other) in beats for other in names if other != name)), None
        )
        estimates = {
            name: nested(table, "rating" if name == "ratings" else "win_share") for name, table in tables.items()
        }
        made.data["results"].append({"players": players, "dominant": dominant, "cycle": cycle(beats)} | estimates)
        made.findings += _findings(players, tables, dominant, beats)
        made.blocks += _blocks(players, tables, results.tolerance)
    return made


def _findings(
    players: int, tables: Mapping[str, pl.DataFrame], dominant: str | None, beats: set[tuple[str, str]]
) -> Iterator[Finding]:
    games, ratings, ring = player_games(players), tables["ratings"].to_dicts(), cycle(beats)
    if dominant:
        least = tables["matches"].filter(strategy=dominant).sort("win_share").row(0, named=True)
        words = f"In {games}, {dominant} is dominant: it clearly beats every other strategy. Its hardest match is "
        words += f"among {least['among']} bots, where it wins {in_100(least['win_share'])} in 100"
        words += f"; {fair_share(players)} is fair."
        yield Finding(MATTERS, "matches", players, words, 1)
    if ratings:
        best = ratings[0]["strategy"]
        level = [row["strategy"] for row in ratings[1:] if (best, row["strategy"]) not in beats]
        words = f"In {games}, {best} has the best rating, and {ratings[-1]['strategy']} the worst."
        words += f" No strategy is dominant: {best} does not clearly beat {listed(level)}." * (not dominant)
        yield Finding(ANSWER, "matches", players, words)
    if ring:
        steps = [f"{winner} beats {loser}" for winner, loser in zip(ring, [*ring[1:], ring[0]], strict=True)]
        yield Finding(
            MATTERS, "matches", players, f"In {games} there is a rock-paper-scissors cycle: {listed(steps, 24)}."
        )
    elif len(ratings) > 2:
        yield Finding(NOTE, "matches", players, f"In {games} there is no rock-paper-scissors cycle.")
    rungs = [
        f"{r['strategy']} wins {in_100(r['win_share'])} among {r['among']} bots" for r in tables["ladder"].to_dicts()
    ]
    yield Finding(
        ANSWER,
        "ladder",
        players,
        f"What skill pays, in 100 {games}, where {fair_share(players)} is fair: {listed(rungs, 12)}.",
        -1,
    )


def _blocks(players: int, tables: Mapping[str, pl.DataFrame], tolerance: float) -> Iterator[Block]:
    names = tables["ratings"]["strategy"].to_list()
    cells = {}
    for row in tables["matches"].drop_nulls("win_share").to_dicts():
        cell = estimate("win_share", in_100)(row)
        cells[row["strategy"], row["among"]] = Cell(
            cell.text, cell.small, cell.number, shade=row["win_share"] - row["fair"]
        )
    yield Heading(f"{players} players", f"players-{players}", 2)
    yield Heading("KernelInput-ups", f"matches-{players}")
    words = "Wins in 100 for one bot of the row among bots of the column, through every seat on the same deals."
    yield f"{words} A fair share is {fair_share(players)}."
    yield Grid(
        ["", *names], [[Cell(a), *(cells.get((a, b), Cell("", number=0)) for b in names)] for a in names], "grid"
    )
    yield Heading("Ratings")
    yield "Ratings average 0. A bot that is 100 ahead wins about 1.8 times as often as each of its rivals."
    yield grid(tables["ratings"].to_dicts(), {"Strategy": text("strategy"), "Rating": estimate("rating", number)})
    yield Heading("The skill ladder", f"ladder-{players}")
    rows = tables["ladder"].drop_nulls("win_share").to_dicts()
    columns = {"One": text("strategy"), "Among": text("among"), "Wins in 100": estimate("win_share", in_100)}
    table = grid(rows, columns | {"Games": amount("games", number), "Verdict": badge()})
    draw = partial(charts.intervals, rows, "strategy", "win_share", 100 / players, tolerance, "Wins in 100")
    yield Group([Chart(draw, "Each rung, as in the table"), table] if rows else [])
