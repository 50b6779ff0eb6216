"""Tables as the JSON summary holds them."""

from dataclasses import asdict
from typing import Any

import polars as pl

from analyses.measures.results import CountResults
from analyses.measures.shape import WIN_RATE


def nested(table: pl.DataFrame, key: str) -> list[dict[str, Any]]:
    """Rows with a value and its interval gathered into one estimate."""
    return [_nest(row, key) for row in table.to_dicts()]


def _nest(row: dict[str, Any], key: str, prefix: str = "") -> dict[str, Any]:
    gathered = {"value": row[key], "low": row.pop(f"{prefix}low"), "high": row.pop(f"{prefix}high")}
    return row | {key: gathered}


def _card_data(row: dict[str, Any]) -> dict[str, Any]:
    """A measure that the card does not have is null, apart from its effect and its wins when held."""
    row = _nest(row, "win_share_held", "held_")
    for key in ("strength", "worth", "worth_early", "worth_late", "by_experiment", "draw"):
        row = _nest(row, key, f"{key}_")
        if row[key]["value"] is None:
            row[key] = None
    return row


def snag_data(count: CountResults) -> list[dict[str, Any]]:
    return [asdict(snag) for snag in count.snags]


def count_data(count: CountResults) -> dict[str, Any]:
    """One version's games at one player count."""
    tables = count.tables
    spreads = {row.pop("measure"): row for row in tables["spread"].to_dicts()}
    spreads["length"]["unit"] = count.manifest.length_unit
    shape = {row["measure"]: row["value"] for row in nested(tables["shape"], "value")}
    return {
        "players": count.players,
        "games": count.games,
        "unfinished": count.unfinished,
        "digest": count.digest,
        "options": count.sums.options,
        "snags": snag_data(count),
        "win_rate": shape.get(WIN_RATE),
        **{name: nested(tables[name], "win_share") for name in ("seats", "roles", "strategies", "matchups")},
        "cards": [_card_data(row) for row in nested(tables["cards"], "effect")],
        "tags": tables["tags"].to_dicts(),
        "leaders": nested(tables["leaders"], "win_share"),
        **spreads,
        "shape": shape,
        "examples": tables["examples"].to_dicts(),
    }
