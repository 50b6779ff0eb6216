"""One part of a report, in every form that it is told in."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from reports.blocks import Block
from reports.findings import Finding


@dataclass
class Chapter:
    opening: list[tuple[str, list[str]]] = field(default_factory=list)  # named lists of edits, before the findings
    findings: list[Finding] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)  # after the findings
    appendix: list[Block] = field(default_factory=list)  # after every chapter's blocks
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)  # for the JSON
    files: list[Path] = field(default_factory=list)  # the run's result files that it is about

    def add_table(self, name: str, table: pl.DataFrame) -> None:
        """Adds to any rows that it has under that name."""
        self.tables[name] = pl.concat([self.tables[name], table]) if name in self.tables else table

    def add_file(self, key: str, folder: Path | None, name: str) -> Path | None:
        """Names a result file, in the JSON under `key`. Results that have no folder have no file."""
        if folder is None:
            self.data[key] = None
            return None
        self.files.append(folder / name)
        self.data[key] = str(folder / name)
        return folder / name
