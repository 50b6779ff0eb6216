"""What a game offers: its player counts, strategies, variants, settings and features."""

from pathlib import Path
from typing import Any

from analyses.setups import list_settings
from analyses.study import Study
from simulator.files import tidy
from simulator.folders import Document, named_documents, read_source
from simulator.game import titles
from strategies.files import strategy_files


def describe_game(game: str | Path) -> dict[str, Any]:
    study = Study.of(read_source(game))
    source = study.source
    return {
        "game": source.name,
        "title": source.title,
        "players": list(study.game.players),
        "stand_in": any(sheet.stand_in for sheet in source.sheets.values()),
        "strategies": _described(strategy_files(source)),
        "variants": _described(named_documents(source, "variants")),
        "settings": [setting.model_dump() for setting in list_settings(study.design.rules)],
        "features": [{"name": name, "description": text} for name, text in titles(study.features.meanings).items()],
    }


def _described(files: dict[str, Document]) -> list[dict[str, str]]:
    return [
        {"name": name, "description": tidy(str(file.read().get("description", "")))} for name, file in files.items()
    ]
