"""What a game offers: its player counts, strategies, variants, settings and features."""

from pathlib import Path
from typing import Any

from analyses.service.loaded_game import LoadedGame
from analyses.service.manifests import list_settings
from simulator.interface.game import titles
from simulator.interface.source import Source
from simulator.loading.documents import Document, named_documents
from simulator.names import tidy
from strategies.files import strategy_files


def describe_game(game: str | Path) -> dict[str, Any]:
    loaded, _ = LoadedGame.open(game)
    source = loaded.source
    return {
        "game": source.name,
        "title": source.title,
        "rules_version": loaded.outline.version,
        "players": list(loaded.outline.players),
        "stand_in": any(sheet.stand_in for sheet in source.sheets.values()),
        "strategies": _described(strategy_files(source)),
        "variants": variants_of(source),
        "settings": [setting.model_dump() for setting in list_settings(loaded.design.rules)],
        "features": [{"name": name, "description": text} for name, text in titles(loaded.features.meanings).items()],
    }


def variants_of(source: Source) -> list[dict[str, str]]:
    """Each one's name and description."""
    return _described(named_documents(source, "variants"))


def _described(files: dict[str, Document]) -> list[dict[str, str]]:
    return [
        {"name": name, "description": tidy(str(file.read().get("description", "")))} for name, file in files.items()
    ]
