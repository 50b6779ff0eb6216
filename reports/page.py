"""The report: one HTML file that needs nothing else."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from analyses.cards import TIERS
from analyses.results import CountResults, Results
from reports import charts, words
from reports.findings import LABELS, bots_line, content_line, findings

_PAIRS_SHOWN = 5


def _with_code(text: str) -> Markup:
    """Escape a sentence, and set what lies between backquotes as code."""
    pieces = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(piece) if at % 2 else piece for at, piece in pieces)


def render(results: Results) -> str:
    environment = Environment(
        loader=PackageLoader("reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for function in (words.in_100, words.signed, words.number, words.listed, words.command_line, words.fair_share):
        environment.filters[function.__name__] = function
    environment.filters["with_code"] = _with_code
    return environment.get_template("report.html").render(
        results=results,
        manifest=results.manifest,
        folder=str(results.folder.path),
        content_line=content_line(results),
        bots_line=bots_line(results),
        findings=findings(results),
        labels=LABELS,
        tiers=TIERS,
        sections=[_section(count, results) for count in results.counts],
    )


def _section(count: CountResults, results: Results) -> dict[str, Any]:
    tables = {name: table.to_dicts() for name, table in count.tables.items() if name not in ("pairs", "cards_by_seat")}
    pairs, shown = count.tables["pairs"], min(_PAIRS_SHOWN, len(count.tables["pairs"]) // 2)
    # By the near end of the interval, so that a pair seen twice cannot top the list by luck.
    tables["best_pairs"] = pairs.sort("low", descending=True, maintain_order=True).head(shown).to_dicts()
    tables["worst_pairs"] = pairs.sort("high", maintain_order=True).head(shown).to_dicts()
    return {"count": count, "charts": _charts(count, results), **tables}


def _charts(count: CountResults, results: Results) -> dict[str, str]:
    drawn, fair = {}, 100 / count.players
    kinds = (
        ("seats", "seat", "win_share", fair, "Wins in 100"),
        ("roles", "role", "win_share", fair, "Wins in 100"),
        ("strategies", "strategy", "win_share", fair, "Wins in 100"),
        ("cards", "card", "effect", 0, "Effect, in wins in 100"),
    )
    for name, label, value, centre, title in kinds:
        rows = count.tables[name].drop_nulls(value).to_dicts()
        if len(rows) > (name == "strategies"):
            drawn[name] = charts.intervals(rows, label, value, centre, results.tolerance, title)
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
