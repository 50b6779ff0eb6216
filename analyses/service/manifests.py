"""Describing a scenario in a manifest."""

import hashlib
import platform
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version

from analyses.service.lineups import Lineup
from analyses.service.scenarios import Scenario
from simulator.interface.design import Settings, is_assumed
from simulator.interface.outline import Outline
from simulator.loading.keys import as_text
from simulator.storage.manifest import BreakdownEntry, Manifest, PlayerCount, Setting
from strategies.search import SEARCH

# What settles a run's games, and the sums that are made of them.
_IDENTIFYING = {"code", "rules_version", "seed", "strategies", "fixed_seats", "experiment"}


def manifest_of(scenario: Scenario) -> Manifest:
    loaded = scenario.loaded
    outline = loaded.outline
    warnings = (warning for lineup in scenario.lineups.values() for warning in lineup.components.warnings)
    notes = (note for lineup in scenario.lineups.values() for note in lineup.components.notes)
    return Manifest(
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        versions=_versions(),
        code=scenario.code_hash,
        rules_version=outline.version,
        asked=scenario.asked,
        source=loaded.source,
        variants=list(scenario.variants),
        edits=[str(edit) for edit in scenario.edits],
        settings=list_settings(loaded.design.rules),
        assumed=list(outline.assumed),
        notes=[*loaded.design.notes, *dict.fromkeys(notes)],
        warnings=list(dict.fromkeys([*loaded.design.warnings, *warnings, *_unskilled(scenario)])),
        seed=scenario.seed,
        games=scenario.games,
        precision=scenario.precision,
        tolerance=scenario.tolerance,
        strategies=scenario.strategies,
        fixed_seats=scenario.fixed_seats,
        experiment=scenario.experiment,
        counters=dict(outline.counters),
        headlines=list(outline.headlines),
        rates=list(outline.rates),
        roles=dict(outline.roles),
        causes=dict(outline.causes),
        legs=outline.legs,
        length_unit=outline.length_unit,
        scored=outline.scored,
        lowest_wins=outline.lowest_wins,
        has_tiebreaks=outline.has_tiebreaks,
        counts=[_count(outline, lineup, scenario.games) for lineup in scenario.lineups.values()],
    )


def _unskilled(scenario: Scenario) -> list[str]:
    """A game in Python that has no features is given a small search for its heuristic."""
    loaded = scenario.loaded
    bots = [bot for bot in scenario.strategies if bot.name == "heuristic" and SEARCH.of(bot) and bot.mistakes >= 1]
    if not bots or loaded.features.meanings or "heuristic" in loaded.reader().styles():
        return []
    words = "This game has no features, so its usual bot is a small search that can be slow and play very badly."
    return [f"{words} Use --strategy learned, which needs nothing written."]


def identity_of(scenario: Scenario, manifest: Manifest, baseline: int | None) -> int:
    """The same for runs whose parts can stand in for each other. A paired arm's also depend on its `baseline`'s."""
    digest = hashlib.sha256(f"{manifest.model_dump_json(include=_IDENTIFYING)} {baseline}".encode())
    design = scenario.loaded.design
    digest.update(repr([(setting.name, setting.value) for setting in manifest.settings]).encode())
    for sheet in design.sheets.values():
        digest.update(repr([[row.cells for row in sheet.source.rows], sheet.source.dealt_like]).encode())
    if text := scenario.loaded.source.text:
        digest.update(repr([line.text for line in text]).encode())
    digest.update(repr([strategy.name for strategy in scenario.seated]).encode())
    return int.from_bytes(digest.digest()[:6])  # which JSON's numbers hold exactly


def _count(outline: Outline, lineup: Lineup, games: int) -> PlayerCount:
    components = lineup.components
    spaces = [space.name for space in components.board.spaces] if components.board else []
    breakdowns = {}
    for number, (name, breakdown) in enumerate(outline.breakdowns.items()):
        rows = list(components.breakdown_rows.get(number, ())) or (spaces if breakdown.heat_map else [])
        breakdowns[name] = BreakdownEntry(
            title=breakdown.title, rows=rows, heat_map=breakdown.heat_map, flag_unused=breakdown.flag_unused
        )
    return PlayerCount(
        players=lineup.players,
        games=games,
        seat_order=lineup.seat_order,
        games_per_deal=lineup.input.games_per_deal,
        cards=list(components.cards),
        breakdowns=breakdowns,
        board=components.board,
        sides=list(components.sides),
        seconds_per_unit=components.seconds_per_unit,
        teams=list(components.teams),
        snags=list(components.snags),
    )


@cache
def _versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in ("evenhand", "numba", "numpy")}


def list_settings(rules: Settings) -> list[Setting]:
    """A game's own settings first, and then those that every game has."""
    fields = type(rules).model_fields
    return [
        Setting(
            name=name,
            value=as_text(getattr(rules, name)) or "none",
            default=as_text(fields[name].default) or "none",
            meaning=fields[name].description or "",
            assumed=is_assumed(type(rules), name),
        )
        for name in sorted(fields, key=lambda name: name in Settings.model_fields)
    ]
