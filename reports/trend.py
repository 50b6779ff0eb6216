"""Each card's trend over several runs."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl

from analyses.measures.results import Results, Row
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.trends import bots_differ, movement_table, trend_table
from reports.blocks import (
    Block,
    Bold,
    Cell,
    Chart,
    DataTable,
    FindingList,
    Heading,
    Page,
    Paragraph,
    Quiet,
    players_heading,
)
from reports.caveats import only_the_root
from reports.columns import MOVED, badge, estimate
from reports.findings import NOTE, WARNING, Finding, bots_line, in_order, stand_in_line
from reports.json_rows import nested
from reports.render import charts
from reports.words import counted, listed, player_games, signed

_MOST_LINES = 6


class Trend:
    def __init__(self, runs: Mapping[str, Results]) -> None:
        """`runs` are by name, the oldest first. The last one's tolerance is used."""
        self._runs = dict(runs)
        self._last = list(runs.values())[-1]
        self._counts: list[int] = sorted({count.players for run in runs.values() for count in run.counts})
        self.table = trend_table(self._runs)
        self.moves = movement_table(self.table, self._last.tolerance / 100)
        self.findings = in_order([*self._doubts(), *self._findings()])

    def summary(self) -> dict[str, Any]:
        return {
            "runs": list(self._runs),
            "findings": [{"kind": each.kind, "players": each.players, "text": each.text} for each in self.findings],
            "cards": nested(self.table, "value"),
            "changes": nested(self.moves, "change"),
        }

    def _doubts(self) -> Iterator[Finding]:
        if bots_differ(list(self._runs.values())):
            yield Finding(WARNING, "run", None, "These runs were played by different bots, which can move a card too.")
        if partial_runs := [name for name, run in self._runs.items() if run.partial]:
            yield Finding(WARNING, "run", None, f"Some games are missing from {listed(partial_runs)}.")
        for name, run in self._runs.items():
            if advice := only_the_root(run):
                yield Finding(WARNING, "run", None, f"{name}: {advice}")
        started = [run.manifest.created for run in self._runs.values()]
        if started != sorted(started):
            yield Finding(WARNING, "run", None, "These runs are not in the order in which they were played.")
        if not len(self.moves):
            words = "No card is rated by one measure, at one player count, in two of these runs. So there is no trend."
            yield Finding(NOTE, "run", None, words)

    def _findings(self) -> Iterator[Finding]:
        for (players,), moves in self.moves.group_by("players", maintain_order=True):
            games = player_games(players)
            moved, open_, same = (moves.filter(verdict=kind).to_dicts() for kind in (MATTERS, UNDECIDED, NEGLIGIBLE))
            if moved:
                each = [f"{row['card']} from {signed(row['first'])} to {signed(row['last'])}" for row in moved]
                yield Finding(MATTERS, "players", players, f"Moved, in wins in 100 {games}: {listed(each, 8)}.")
            if open_:
                words = f"{counted(len(open_), 'card')} may or may not have moved in {games}. Longer runs would tell."
                yield Finding(UNDECIDED, "players", players, words)
            if same:
                words = f"{counted(len(same), 'card')} moved by at most {self._last.tolerance:g} wins in 100 {games}."
                yield Finding(NEGLIGIBLE, "players", players, words)

    def page(self) -> Page:
        source = self._last.manifest.source
        head: list[Block] = [Heading([f"{source.title} ", Quiet("card trends")], level=1)]
        head.append(Paragraph(" · ".join(self._runs), "quiet"))
        if stand_in := stand_in_line(source):
            head.append(Paragraph(f"{stand_in}.", "stand-in"))
        bots = {bot.name: bot for run in self._runs.values() for bot in run.manifest.strategies}
        body: list[Block] = [FindingList(self.findings), Paragraph(bots_line(list(bots.values())), "quiet")]
        for players in self._counts:
            body += self._blocks(self.table.filter(players=players), self.moves.filter(players=players))
        return Page(f"{source.title}: card trends", head, body)

    def _blocks(self, ratings: pl.DataFrame, moves: pl.DataFrame) -> Iterator[Block]:
        if not len(ratings):
            return
        by_card = {row["card"]: row for row in moves.to_dicts()}
        rated = {(row["card"], row["run"]): row for row in ratings.to_dicts()}
        yield players_heading(ratings["players"][0])
        yield "Each card's worth, or else its effect, in wins in 100. The chart has those that moved most."
        if len(moves):
            points = ratings.with_columns(pl.col("value", "low", "high") * 100)
            cards = moves["card"].head(_MOST_LINES)
            lines = {card: points.filter(card=card)["run", "value", "low", "high"].rows() for card in cards}
            draw = partial(charts.curves, lines, "Run", "Wins in 100", None, list(self._runs))
            yield Chart(draw, "The cards that moved most, as in the table")
        rows = [
            [Cell(card), *(_rating(rated.get((card, run))) for run in self._runs), *_movement(by_card.get(card))]
            for card in dict.fromkeys([*by_card, *ratings["card"]])
        ]
        yield DataTable(["Card", *self._runs, "Change", "Verdict"], rows, "sortable")


def _rating(row: Row | None) -> Cell:
    if row is None:
        return Cell(signed(None), number=math.nan)
    shown = signed(row["value"])
    return Cell(Bold(shown), "edited", row["value"]) if row["edited"] else Cell(shown, number=row["value"])


def _movement(row: Row | None) -> list[Cell]:
    return [estimate("change")(row), badge(MOVED)(row)] if row else [Cell(signed(None), number=math.nan), Cell("")]
