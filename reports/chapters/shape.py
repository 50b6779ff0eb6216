"""How the games of a plain run went: the board, scores and length, the game's own counters, and games to replay."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from analyses.measures.results import CountResults, Results, Row
from analyses.measures.shape import OUTCOMES
from analyses.measures.shortlist import Example
from analyses.measures.standouts import headline_figures, never_used, option_rows, options_ignored, usual_ending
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
from reports.columns import Column, amount, estimate, interval, tabulate, text
from reports.findings import NOTE, Finding
from reports.render import charts
from reports.replay_links import replay_command, replay_link
from reports.words import UNITS, fair_share, figure, in_100, listed, number, player_games
from simulator.interface.board import Board

_MOST_ROWS_UNFOLDED = 16
_LEAST_SHOWN = 0.0005  # which rounds to 0.1 in 100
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
        chance = fair_share(count.judge.fair)
        parts.append(f"the halfway leader wins {in_100(shape['halfway'])} times in 100 ({chance} would be chance)")
    if shape.get("shared_win", 0) >= _LEAST_SHOWN:
        parts.append(f"{in_100(shape['shared_win'])} in 100 end with no sole winner")
    for row in count.tables["spread"].filter(measure="minutes").to_dicts():
        parts.append(f"play takes about {row['median']} minutes (one game in ten takes over {row['p90']})")
    if parts:
        yield Finding(NOTE, "shape", count.players, f"In {games}, {', and '.join(parts)}.")
    if rows := headline_figures(count):
        figures = " ".join(f"{row['title']}: {figure(row['value'], row['kind'])}{UNITS[row['kind']]}." for row in rows)
        yield Finding(NOTE, "shape", count.players, f"{games.capitalize()}. {figures}")
    if ending := usual_ending(count):
        words = f'Of 100 {games}, {in_100(ending["per_game"])} end in one way: "{ending["row"]}".'
        yield Finding(NOTE, "shape", count.players, words)
    if ignored := [_with_chances(row) for row in options_ignored(count)]:
        words = f"Bots hardly ever choose {listed(ignored)} in {games}. That may be a poor choice, "
        yield Finding(NOTE, "shape", count.players, f"{words}or they may not have found its use.")
    for title, unused in never_used(count):
        yield Finding(NOTE, "shape", count.players, f"{title}: bots never used {listed(unused, 12)} in {games}.")


def _with_chances(option: Row) -> str:
    share = option["share"]
    chances = "never on offer" if share is None else f"{in_100(share)} in 100 chances"
    return f'"{option["row"]}" ({chances})'


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    if count.entry.board:
        yield from _board_blocks(count, count.entry.board)
    yield Heading("The shape of a game", f"shape-{count.players}")
    if count.manifest.scored and count.manifest.lowest_wins:
        yield "Scores are penalties, so lower is better."
    yield from _spread_blocks(count)
    yield Group(list(_figure_tables(count)), "columns")
    yield from _leader_blocks(count)
    if results.path:
        yield from _example_blocks(results, count)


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
    if len(count.tables["spread"].filter(pl.col("least") < 0, measure="margin")):
        yield Paragraph("A margin is below 0 where a lower score won, as by winning outright.", "quiet")


def _figure_tables(count: CountResults) -> Iterator[Block]:
    tables = count.tables
    shape = tables["shape"].filter(~pl.col("measure").is_in(["length", *OUTCOMES]))
    figures: dict[str, Column] = {"How often": partial(_title, count), "": _figure_with_unit}
    is_folded = pl.col("measure").str.starts_with("counter_") & count.manifest.source.is_text  # many are bookkeeping
    yield tabulate(shape.filter(~is_folded).to_dicts(), figures)
    if len(counters := shape.filter(is_folded)):
        yield Folded(["Counters ", Quiet(f"({len(counters)})")], [tabulate(counters.to_dicts(), figures)])
    board = count.entry.board
    shown_otherwise = _heat_map_titles(count) if board and board.shape == "hex" else []  # too many spaces for a table
    if options := option_rows(count):
        columns: dict[str, Column] = {
            "Options taken": text("row"),
            "Per game": amount("per_game", partial(number, decimals=2)),
            "In 100 chances": amount("share", in_100),
        }
        yield tabulate(options, columns)
        shown_otherwise += [count.entry.breakdowns[name].title for name in ("options_taken", "options_passed")]
    for (title,), rows in tables["breakdowns"].group_by("breakdown", maintain_order=True):
        if title not in shown_otherwise and (rows["per_game"].abs().sum() or not count.manifest.source.is_text):
            is_shared = count.manifest.source.is_text and title.startswith("Points by")
            unit = "Per game, all players together" if is_shared else "Per game"
            yield _breakdown(title, unit, rows, amount("per_game", partial(number, decimals=2)))
    for (title,), rows in tables["rates"].group_by("rate", maintain_order=True):
        kind = rows["kind"][0]
        yield _breakdown(title, UNITS[kind].strip(), rows, amount("value", partial(figure, kind=kind)))


def _title(count: CountResults, row: Row) -> Cell:
    return Cell(row["title"], f"{fair_share(count.judge.fair)} would be chance" if row["measure"] == "halfway" else "")


def _figure_with_unit(row: Row) -> Cell:
    show = partial(figure, kind=row["kind"])
    span = "" if row["low"] is None else interval(row, show)
    return Cell([Bold(show(row["value"])), UNITS[row["kind"]]], span, row["value"])


def _breakdown(title: str, unit: str, rows: pl.DataFrame, value: Column) -> Block:
    table = DataTable([title, unit], [[Cell(row["row"]), value(row)] for row in rows.to_dicts()])
    if len(rows) > _MOST_ROWS_UNFOLDED:
        return Folded([f"{title} ", Quiet(f"({len(rows)})")], [table])
    return table


def _leader_blocks(count: CountResults) -> Iterator[Block]:
    rows = count.tables["leaders"].to_dicts()
    if not rows:
        return
    columns: dict[str, Column] = {
        "After round": lambda row: Cell(str(row["round"])),
        "The leader wins": estimate("win_share", in_100),
        "Chance": amount("chance", fair_share),
        "Games": amount("games", number),
    }
    lines = {
        "The leader": [(str(row["round"]), *(100 * row[key] for key in ("win_share", "low", "high"))) for row in rows],
        "Chance": [(str(row["round"]), *[100 * row["chance"]] * 3) for row in rows],
    }
    table: Block = tabulate(rows, columns)
    if len(rows) > _MOST_ROWS_UNFOLDED // 2:
        table = Folded(["Round by round ", Quiet(f"({len(rows)})")], [table])
    chart = Chart(partial(charts.curves, lines, "After round", "Wins in 100", None), "How often the leader wins")
    yield Heading("Does the leader stay ahead?", f"leaders-{count.players}")
    yield "Wins in 100 for whoever leads alone after each round, of the games that have such a leader."
    yield Group([chart, table] if len(rows) > 1 else [table])


def _example_blocks(results: Results, count: CountResults) -> Iterator[Block]:
    examples = count.tables["examples"].to_dicts()
    if not examples:
        return
    rows = []
    for row in examples:
        link = replay_link(results, Example(count.players, row["game"]), f"Step through game {row['game']:,}")
        rows.append([Cell(row["example"], row["detail"]), Cell(link)])
    command = replay_command(results, Example(count.players, examples[0]["game"]))
    yield Heading("Games to replay")
    yield DataTable([], rows)
    yield Paragraph(["To see what else each bot weighed in any game: ", Code(f"{command} --explain")], "quiet")
