"""The result files of `tune`, `learn` and `suggest`. They are made from the manifest, so a resumed run has them too."""

import csv
import io
from pathlib import Path
from typing import Any

import tomlkit

from analyses.service.scenarios import Scenario
from simulator.interface.source import SourceSheet
from simulator.loading.keys import RULES, SHEETS, TARGETS, Edit
from simulator.names import fold
from simulator.paths import is_file
from simulator.shell import command_line
from simulator.storage.format_1 import LEARNED, SUGGESTED, TUNED
from simulator.storage.manifest import Manifest
from simulator.storage.outputs import Outputs
from strategies.files import renamed, strategy_text


def write_result_files(manifest: Manifest, path: Path) -> None:
    """One that is there already is left as it is."""
    if manifest.kind == "tune":
        files = {TUNED: _tuned_strategy(manifest)}
    elif manifest.kind == "learn":
        files = {TUNED if manifest.verb == "tune" else LEARNED: _learned_strategy(manifest)}
    elif manifest.kind == "suggest":
        files = _suggested_variant(manifest)
    else:
        return
    if missing := {name: text.encode() for name, text in files.items() if not (path / name).exists()}:
        Outputs(path).write(missing)


def _tuned_strategy(manifest: Manifest) -> str:
    tuned = manifest.strategies[0]
    start = ", ".join(f"{name} {weight:g}" for name, weight in manifest.details["start_weights"].items())
    comments = [f"Made by: {command_line(manifest.command)}", f"Starting from: {start}"]
    return strategy_text(renamed(tuned, tuned.name, description=tuned.description or "Tuned."), comments)


def _learned_strategy(manifest: Manifest) -> str:
    return strategy_text(manifest.strategies[0], [f"Made by: {command_line(manifest.command)}"])


def swapped_sheets(root: Scenario) -> dict[str, str]:
    """For each sheet that an edit replaced or had read in another way, where its file is. A data frame has none."""
    found = {}
    for edit in root.edits:
        if edit.key.table == SHEETS:
            file = root.loaded.source.sheets[edit.key.row].file
            found[edit.key.row] = Path(file).resolve().as_posix() if is_file(file) else ""
    return found


def _suggested_variant(manifest: Manifest) -> dict[str, str]:
    """It also holds the variants, sheets and edits that the search started from, so that it stands alone."""
    files: dict[str, str] = {}
    variant: dict[str, Any] = {"description": "Edits suggested to meet the targets."}
    if manifest.details["based_on"]:
        variant["based_on"] = manifest.details["based_on"]
    for name, file in manifest.details.get("sheets", {}).items():
        sheet = manifest.source.sheets[name]
        entries = sheet.layout.model_dump(exclude_defaults=True) | {"file": file, "stand_in": sheet.stand_in}
        if sheet.tab:
            entries["tab"] = sheet.tab
        if not file:
            entries = {"file": f"suggested-{name}.csv"}
            files[f"suggested-{name}.csv"] = _csv_text(sheet)
        variant.setdefault(SHEETS, {})[name] = entries
    edits = [Edit.parse(text) for text in manifest.edits]
    edits += [Edit.of(edit["key"], edit["to"]) for edit in manifest.details["edits"]]
    swapped = set()
    for edit in edits:
        key = edit.key
        if key.table == SHEETS:
            if key.row not in swapped:
                variant.pop(key.row, None)  # edits to the sheet that it replaced
            swapped.add(key.row)
        elif key.table == RULES:
            variant.setdefault(RULES, {})[key.column] = edit.value
        elif key.table != TARGETS:
            names = {fold(row.cells.get("name", "")) for row in manifest.source.sheets[key.table].rows}
            name = next((name for name in key.names if fold(name) in names), key.unquoted_row)
            variant.setdefault(key.table, {}).setdefault(name, {})[key.column] = edit.value
    return files | {SUGGESTED: tomlkit.dumps(variant)}


def _csv_text(sheet: SourceSheet) -> str:
    """The columns that the game reads. A row that a variant added is left to that variant."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(sheet.wanted.columns), extrasaction="ignore")
    writer.writeheader()
    writer.writerows(row.cells for row in sheet.rows if row.line)
    return text.getvalue()
