"""A run's results as one JSON-ready object."""

from dataclasses import asdict
from typing import Any

from analyses.results import CountResults, Results
from reports.findings import findings
from simulator.run_folder import REPORT


def summary(results: Results) -> dict[str, Any]:
    manifest = results.manifest
    return {
        "game": manifest.source.title,
        "folder": str(results.folder.path),
        "report": str(results.folder.path / REPORT),
        "seed": manifest.seed,
        "tolerance": results.tolerance / 100,
        "partial": results.games < results.games_planned,
        "stand_in": [name for name, sheet in manifest.source.sheets.items() if sheet.stand_in],
        "findings": [
            {key: value for key, value in asdict(found).items() if key != "size"} for found in findings(results)
        ],
        "results": [_count(count, manifest.length_unit) for count in results.counts],
    }


def _count(count: CountResults, unit: str) -> dict[str, Any]:
    rows = {
        name: count.tables[name].to_dicts() for name in ("seats", "roles", "strategies", "cards", "spread", "shape")
    }
    for name in ("seats", "roles", "strategies"):
        rows[name] = [_nest(row, "win_share") for row in rows[name]]
    cards = [_nest(_nest(row, "effect"), "win_share_held", "held_") for row in rows["cards"]]
    spreads = {row.pop("measure"): row for row in rows["spread"]}
    spreads["length"]["unit"] = unit
    return {
        "players": count.players,
        "games": count.games,
        "unfinished": count.unfinished,
        "digest": count.digest,
        "seats": rows["seats"],
        "roles": rows["roles"],
        "strategies": rows["strategies"],
        "cards": cards,
        **spreads,
        "shape": {row["measure"]: {key: row[key] for key in ("value", "low", "high")} for row in rows["shape"]},
        "examples": count.tables["examples"].to_dicts(),
    }


def _nest(row: dict[str, Any], key: str, prefix: str = "") -> dict[str, Any]:
    """Gather a value and its interval into one estimate."""
    estimate = {"value": row[key], "low": row.pop(f"{prefix}low"), "high": row.pop(f"{prefix}high")}
    return row | {key: estimate}
