"""A run folder as a game: its rules, cards, settings and bots, as they were played then."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from simulator.interface.source import Source
from simulator.loading.code import Code
from simulator.loading.folders import game_names, is_game_folder, shipped_games
from simulator.names import fold
from simulator.paths import is_file
from simulator.storage.format_1 import MANIFEST, REPORT
from simulator.storage.manifest import Strategy
from simulator.storage.run_folder import RunFolder
from strategies.scripted import SCRIPTED
from strategies.stored import usual_bots


class AsPlayed(NamedTuple):
    source: Source
    code: Code
    bots: Sequence[Strategy]  # in seat order


def is_run_folder(name: str | Path) -> bool:
    """A game's name still means that game, even if a run folder here has it too."""
    path = Path(name)
    if path.name in (MANIFEST, REPORT):
        path = path.parent
    if not is_file(path / MANIFEST) or is_game_folder(path):
        return False
    return not (isinstance(name, str) and fold(name) in game_names())


def as_played(path: Path) -> AsPlayed:
    folder = RunFolder.open(path)
    manifest = folder.manifest
    SCRIPTED.check_loadable(manifest)
    source = manifest.source
    if not source.shipped:
        source.name = str(folder.path)
    elif source.name in shipped_games():  # its other bots and its variants are wherever Evenhand is now
        source.folder = str(shipped_games()[source.name])
    return AsPlayed(source, Code(folder.code_homes()), usual_bots(manifest))
