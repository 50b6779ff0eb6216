"""A report of any kind, gathered from its chapters, before it is put on a page, a terminal or a spreadsheet."""

from pathlib import Path
from typing import Any

from analyses.measures.results import Results
from reports.caveats import OF_VERSIONS, caveats
from reports.chapters import (
    balance,
    choices,
    comparison,
    experiments,
    learning,
    playtests,
    robustness,
    suggestion,
    sweep,
    targets,
    tournament,
    tuning,
)
from reports.findings import in_order
from reports.grades import grade_line
from reports.overview import Overview
from simulator.storage.format_1 import REPORT

_KINDS = {
    "run": ("balance report", (balance.chapter, choices.chapter, experiments.chapter, robustness.chapter)),
    "compare": ("comparison", (comparison.chapter,)),
    "sweep": ("sweep", (sweep.chapter,)),
    "tournament": ("tournament", (tournament.chapter,)),
    "tune": ("tuning", (tuning.chapter,)),
    "learn": ("learned bot", (learning.chapter,)),
    "suggest": ("suggested edits", (suggestion.chapter,)),
}
_ROOT_ALONE = ("balance report", (balance.chapter,))


class Report:
    def __init__(self, results: Results, log: Path | None = None, plain: bool = False) -> None:
        """Gathers the chapters for any results, even partial ones and those that have no run folder.

        `log` is a file of real playtests. A `plain` report is of the root's own games, whatever they were for.
        """
        kind = results.manifest.kind
        self.results = results
        self.plain = plain or kind == "run"
        self.kind, makers = _ROOT_ALONE if plain and kind != "run" else _KINDS[kind]
        self.chapters = [make(results) for make in makers]
        if log:
            self.chapters.append(playtests.chapter(results, log))
        found = list(caveats(results, with_versions=not plain and kind in OF_VERSIONS))
        found += [finding for chapter in self.chapters for finding in chapter.findings]
        self.findings = in_order(found)
        self.overview = Overview(results) if self.plain and results.counts else None
        self.opening = [entry for chapter in self.chapters for entry in chapter.opening]
        aims = targets.chapter(results)
        self.targets = aims.findings
        self.tables = {name: table for chapter in [*self.chapters, aims] for name, table in chapter.tables.items()}
        self._data = {key: value for chapter in [aims, *self.chapters] for key, value in chapter.data.items()}

    def summary(self) -> dict[str, Any]:
        """One JSON-ready object."""
        results = self.results
        manifest = results.manifest
        summary = {
            "game": manifest.source.title,
            "kind": manifest.kind,
            "folder": str(results.path) if results.path else None,
            "report": str(results.path / REPORT) if results.path else None,
            "seed": manifest.seed,
            "tolerance": results.tolerance / 100,
            "partial": results.partial,
            "stand_in": [name for name, sheet in manifest.source.sheets.items() if sheet.stand_in],
            "bots": {"text": grade_line(results), "grades": [grade.model_dump() for grade in manifest.grades]},
            "findings": [
                {"kind": finding.kind, "topic": finding.topic, "players": finding.players, "text": finding.text}
                for finding in self.findings
            ],
        }
        return summary | (self.overview.data() if self.overview else {}) | self._data
