"""The report: one HTML file that needs nothing else."""

from typing import Any

from analyses.measures.cards import TIERS
from analyses.measures.results import TABLES, CountResults, Results
from reports.findings import bots_line, content_line
from reports.render import charts
from reports.render.board import BoardPicture
from reports.render.html import fill
from reports.report import Report
from simulator.interface.game import CardGroup

_PAIRS_SHOWN = 5


def render(report: Report) -> str:
    results = report.results
    return fill(
        "report.html",
        report=report,
        results=results,
        manifest=results.manifest,
        folder=str(results.path),
        content_line=content_line(results.manifest.source),
        bots_line=bots_line(report.strategies),
        tiers=TIERS,
        blocks=[block for chapter in report.chapters for block in chapter.blocks],
        sections=[_section(count, results) for count in results.counts if report.plain],
    )


def _section(count: CountResults, results: Results) -> dict[str, Any]:
    tables = {name: count.tables[name].to_dicts() for name in TABLES if name not in ("pairs", "cards_by_seat")}
    groups = [_group(count, group, results.tolerance) for group in count.entry.groups]
    return tables | {
        "count": count,
        "charts": _charts(count, results),
        "groups": [group for group in groups if group["cards"]],
        "grid": {(row["side"], row["against"]): row for row in tables["matchups"]},
        "board": count.entry.board and BoardPicture(count.entry.board),
    }


def _group(count: CountResults, group: CardGroup, tolerance: float) -> dict[str, Any]:
    cards, pairs = (count.tables[name].filter(group=group.title) for name in ("cards", "pairs"))
    rated, shown = cards.drop_nulls("effect").to_dicts(), min(_PAIRS_SHOWN, len(pairs) // 2)
    return {
        "group": group,
        "cards": cards.to_dicts(),
        "filled": {column.name for column in cards if column.count()},
        "charts": {"cards": charts.intervals(rated, "card", "effect", 0, tolerance, "Effect, in wins in 100")}
        if rated
        else {},
        # By the near end of the interval, so that a pair seen twice cannot top the list by luck.
        "best_pairs": pairs.sort("low", descending=True, maintain_order=True).head(shown).to_dicts(),
        "worst_pairs": pairs.sort("high", maintain_order=True).head(shown).to_dicts(),
    }


def _charts(count: CountResults, results: Results) -> dict[str, str]:
    drawn, fair = {}, 100 / count.players
    for name, label in (("seats", "seat"), ("roles", "role"), ("strategies", "strategy")):
        rows = count.tables[name].drop_nulls("win_share").to_dicts()
        if len(rows) > (name == "strategies"):
            drawn[name] = charts.intervals(rows, label, "win_share", fair, results.tolerance, "Wins in 100")
    titles = {
        "score": "A player's score",
        "margin": "Winning margin",
        "length": f"Length in {results.manifest.length_unit}",
    }
    for name, title in titles.items():
        rows_of = count.tables["distributions"].filter(measure=name)
        if len(rows_of) > 1:
            drawn[name] = charts.histogram(rows_of["value"].to_numpy(), rows_of["times"].to_numpy(), title)
    return drawn
