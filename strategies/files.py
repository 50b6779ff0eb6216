"""Strategy files, and the lineup of bots at a table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from simulator.code import import_code
from simulator.design import validate
from simulator.errors import InputError, Problems, unknown
from simulator.files import column_name, tidy
from simulator.folders import Document, find_document, named_documents
from simulator.game import titles
from simulator.manifest import Strategy
from simulator.source import Source
from strategies import features as shipped_features
from strategies.weighing import MAX_FEATURES, NO_FEATURES, Features

_RANDOM = Path(__file__).with_name("random.toml")


class _StrategyFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    description: str = ""
    mistakes: float = Field(0, ge=0, le=1)
    weights: dict[str, Annotated[float, Field(ge=-1_000_000, le=1_000_000)]] = {}


def load_features(source: Source) -> Features:
    """The features that `game.toml` names. Call it after `load_game`, whose modules they import."""
    name = source.features or (None if source.code.endswith(".py") else source.code)
    if name is None:
        return NO_FEATURES
    features = getattr(import_code(source, "features", name, shipped_features), "FEATURES", None)
    if not isinstance(features, Features):
        raise InputError(f"{source.file} features: {name} must define FEATURES = Features(...).")
    if sorted(features.meanings) != list(range(min(len(features.meanings), MAX_FEATURES))):
        raise InputError(f"{name}: number the features from 0 with no gaps, and use at most {MAX_FEATURES}.")
    return features


def strategy_files(source: Source) -> dict[str, Document]:
    return {"random": Document.of_file(_RANDOM), **named_documents(source, "strategies")}


def read_strategy(document: Document, features: Features) -> Strategy:
    path = document.place
    entries = validate(_StrategyFile, document.read(), lambda key: f"{path} {key}", "key")
    weights = {column_name(name): weight for name, weight in entries.weights.items()}
    problems, known = Problems(), titles(features.meanings)
    for name in weights:
        if name not in known:
            problems.add(f"{path} [weights] {name}", unknown("feature", name, known))
    problems.check()
    return Strategy(
        name=document.name, description=tidy(entries.description), mistakes=entries.mistakes, weights=weights
    )


def read_lineup(names: Sequence[str | Path], source: Source, features: Features) -> list[Strategy]:
    """The strategies asked for, in seat order. Different files with one name are numbered."""
    known, problems = strategy_files(source), Problems()
    by_path: dict[Path, Strategy] = {}
    lineup = []
    for name in names or ["heuristic" if "heuristic" in known else "random"]:
        with problems.gather():
            path = find_document(name, known, "strategy")
            if path.identity not in by_path:
                strategy = read_strategy(path, features)
                if any(other.name == strategy.name for other in by_path.values()):
                    strategy = strategy.model_copy(update={"name": f"{strategy.name} ({len(by_path) + 1})"})
                by_path[path.identity] = strategy
            lineup.append(by_path[path.identity])
    problems.check()
    return lineup
