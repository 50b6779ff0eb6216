"""A report of any kind, gathered from its chapters, before it is put on a page, a terminal or a spreadsheet."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from analyses.measures.results import Results
from reports.chapters import (
    balance,
    comparison,
    experiments,
    playtests,
    robustness,
    suggestion,
    sweep,
    targets,
    tournament,
    tuning,
)
from reports.findings import Finding, in_order, warnings
from simulator.storage.format_1 import REPORT
from simulator.storage.manifest import Strategy

_KINDS = {
    "run": ("balance report", (balance.chapter, experiments.chapter, robustness.chapter)),
    "compare": ("comparison", (comparison.chapter,)),
    "sweep": ("sweep", (sweep.chapter,)),
    "tournament": ("tournament", (tournament.chapter,)),
    "tune": ("tuning", (tuning.chapter,)),
    "suggest": ("suggested edits", (suggestion.chapter,)),
}


class Report:
    def __init__(self, results: Results, log: Path | None = None, plain: bool = False) -> None:
        """`log` is a file of real playtests. A `plain` report is of the root's own games, whatever they were for."""
        self.results, kind = results, results.manifest.kind
        self.plain = plain or kind == "run"
        self.kind, makers = (_KINDS["run"][0], (balance.chapter,)) if plain and kind != "run" else _KINDS[kind]
        aims = targets.chapter(results)
        self.chapters = [make(results) for make in makers] + ([playtests.chapter(results, log)] if log else [])
        self.targets: list[Finding] = aims.findings
        self.findings = in_order([*warnings(results), *(f for chapter in self.chapters for f in chapter.findings)])
        self.opening = [entry for chapter in self.chapters for entry in chapter.opening]
        self.tables: dict[str, pl.DataFrame] = {k: v for c in [*self.chapters, aims] for k, v in c.tables.items()}
        self._data = {key: value for chapter in [aims, *self.chapters] for key, value in chapter.data.items()}

    @property
    def strategies(self) -> list[Strategy]:
        """Every bot that played."""
        played = (bot for run in self.results.with_arms for bot in run.manifest.strategies)
        return list({bot.name: bot for bot in reversed(list(played))}.values())[::-1]

    def summary(self) -> dict[str, Any]:
        """One JSON-ready object."""
        results, manifest = self.results, self.results.manifest
        return {
            "game": manifest.source.title,
            "kind": manifest.kind,
            "folder": str(results.path),
            "report": str(results.path / REPORT),
            "seed": manifest.seed,
            "tolerance": results.tolerance / 100,
            "partial": results.partial,
            "stand_in": [name for name, sheet in manifest.source.sheets.items() if sheet.stand_in],
            "findings": [{key: value for key, value in asdict(f).items() if key != "size"} for f in self.findings],
        } | self._data
