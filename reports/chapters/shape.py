"""How the games of a plain run went: the board, scores and length, the game's own counters, and games to replay."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from analyses.measures.results import CountResults, Results, Row
from analyses.measures.shape import OUTCOMES
from analyses.measures.standouts import headline_figures, never_used
from reports.blocks import (
    Block,
    BoardLegend,
    BoardPicture,
    Bold,
    Captioned,
    Cell,
    Chart,
    Code,
    DataTable,
    Folded,
    Group,
    Heading,
    Paragraph,
    Quiet,
    Small,
)
from reports.columns import Column, amount, interval, tabulate, text
from reports.findings import NOTE, Finding
from reports.render import charts
from reports.words import UNITS, figure, in_100, listed, number, player_games
from simulator.interface.board import Board
from simulator.shell import command_line

_MOST_ROWS_UNFOLDED = 16
_PERCENTILES = {
    "Least": "least",
    "Median": "median",
    "90th percentile": "p90",
    "99th percentile": "p99",
    "Most": "most",
}
_HISTOGRAMS = {"score": "score", "margin": "winning margin", "length": "length"}


def findings(count: CountResults) -> Iterator[Finding]:
    games = player_games(count.players)
    shape = dict(count.tables["shape"]["measure", "value"].rows())
    parts = []
    if "halfway" in shape:
        parts.append(f"the halfway leader wins {in_100(shape['halfway'])} times in 100")
    if shape.get("shared_win"):
        parts.append(f"{in_100(shape['shared_win'])} in 100 end with no sole winner")
    for row in count.tables["spread"].filter(measure="minutes").to_dicts():
        parts.append(f"play takes about {row['median']} minutes (one game in ten takes over {row['p90']})")
    if parts:
        yield Finding(NOTE, "shape", count.players, f"In {games}, {', and '.join(parts)}.")
    if rows := headline_figures(count):
        figures = " ".join(f"{row['title']}: {figure(row['value'], row['kind'])}{UNITS[row['kind']]}." for row in rows)
        yield Finding(NOTE, "shape", count.players, f"{games.capitalize()}. {figures}")
    for title, unused in never_used(count):
        yield Finding(NOTE, "shape", count.players, f"{title}: bots never used {listed(unused, 12)} in {games}.")


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    if count.entry.board:
        yield from _board_blocks(count, count.entry.board)
    yield Heading("The shape of a game", f"shape-{count.players}")
    if count.manifest.scored and count.manifest.lowest_wins:
        yield "Scores are penalties, so lower is better."
    yield from _spread_blocks(count)
    yield Group(list(_figure_tables(count)), "columns")
    if results.path:
        yield from _example_blocks(count, results.path)


def _heat_map_titles(count: CountResults) -> list[str]:
    return [breakdown.title for breakdown in count.entry.breakdowns.values() if breakdown.heat_map]


def _board_blocks(count: CountResults, board: Board) -> Iterator[Block]:
    yield Heading("The board")
    yield BoardPicture(board, "The board")
    yield BoardLegend(board)
    maps = []
    for title in _heat_map_titles(count):
        heat = count.tables["breakdowns"].filter(breakdown=title)["per_game"].to_list()
        scale = Small(f"Darkest is {number(max(heat), 2)} a game.")
        maps.append(Captioned([title, scale], BoardPicture(board, title, heat)))
    yield Group(maps)


def _spread_blocks(count: CountResults) -> Iterator[Block]:
    titles = {
        "score": "A player's score",
        "margin": "Winning margin",
        "length": f"Length in {count.manifest.length_unit}",
        "minutes": "Length in minutes",
    }
    histograms = []
    for measure, noun in _HISTOGRAMS.items():
        rows = count.tables["distributions"].filter(measure=measure)
        if len(rows) > 1:
            draw = partial(charts.histogram, rows["value"].to_numpy(), rows["times"].to_numpy(), titles[measure])
            histograms.append(Chart(draw, f"How often each {noun} came up"))
    yield Group(histograms, "histograms")
    columns: dict[str, Column] = {
        "": lambda row: Cell(titles[row["measure"]]),
        "Mean": amount("mean", partial(number, decimals=1)),
    }
    columns |= {title: amount(key, number) for title, key in _PERCENTILES.items()}
    yield tabulate(count.tables["spread"].to_dicts(), columns)


def _figure_tables(count: CountResults) -> Iterator[Block]:
    tables = count.tables
    shape = tables["shape"].filter(~pl.col("measure").is_in(["length", *OUTCOMES]))
    yield tabulate(shape.to_dicts(), {"How often": text("title"), "": _figure_with_unit})
    board = count.entry.board
    only_drawn = _heat_map_titles(count) if board and board.shape == "hex" else []  # too many spaces for a table
    for (title,), rows in tables["breakdowns"].group_by("breakdown", maintain_order=True):
        if title not in only_drawn:
            yield _breakdown(title, "Per game", rows, amount("per_game", partial(number, decimals=2)))
    for (title,), rows in tables["rates"].group_by("rate", maintain_order=True):
        kind = rows["kind"][0]
        yield _breakdown(title, UNITS[kind].strip(), rows, amount("value", partial(figure, kind=kind)))


def _figure_with_unit(row: Row) -> Cell:
    show = partial(figure, kind=row["kind"])
    span = "" if row["low"] is None else interval(row, show)
    return Cell([Bold(show(row["value"])), UNITS[row["kind"]]], span, row["value"])


def _breakdown(title: str, unit: str, rows: pl.DataFrame, value: Column) -> Block:
    table = DataTable([title, unit], [[Cell(row["row"]), value(row)] for row in rows.to_dicts()])
    if len(rows) > _MOST_ROWS_UNFOLDED:
        return Folded([f"{title} ", Quiet(f"({len(rows)})")], [table])
    return table


def _example_blocks(count: CountResults, folder: Path) -> Iterator[Block]:
    rows = []
    for row in count.tables["examples"].to_dicts():
        command = command_line(["evenhand", "replay", folder, "--players", count.players, "--game", row["game"]])
        rows.append([Cell(row["example"], row["detail"]), Cell(Code(command))])
    yield Heading("Games to replay")
    yield Paragraph(["Add ", Code("--explain"), " to see what else each bot weighed."])
    yield DataTable([], rows)
