"""Which version of a game a learned bot knows, and which shipped bot it can start from."""

import hashlib
import json
import tomllib
from functools import cache
from pathlib import Path

from analyses.service.loaded_game import LoadedGame
from analyses.service.versions import rule_lines
from simulator.language.game import TextGame
from simulator.loading.code import hash_files
from simulator.loading.folders import read_source, shipped_games
from simulator.names import fold
from strategies import learned
from strategies.learned import LearnedSettings

SHIPPED = Path(learned.__file__).with_name("shipped")
_LEAST_ALIKE = 0.5  # of a shipped text game's names and lines, the share that a copy of it must still have


def version_hash(loaded: LoadedGame) -> str:
    """Of all that settles play. Titles, comments, spacing and the order of columns make no difference."""
    design = loaded.design
    own_code = {name: data for files in loaded.own_files.values() for name, data in files.items()}
    sheets = {
        name: [sorted(row.model_dump(by_alias=True, mode="json").items()) for row in sheet.rows]
        for name, sheet in design.sheets.items()
    }
    parts = (
        hash_files(own_code) if own_code or loaded.source.is_text else loaded.source.code,
        loaded.outline.version,
        [key for key, _ in rule_lines(loaded.source)],
        design.rules.model_dump(mode="json"),
        sheets,
    )
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def names_in(loaded: LoadedGame) -> list[str]:
    """What marks a game as a copy of another: a text game's piles, counters and cards, or else its rules' name."""
    game = loaded.game
    if not isinstance(game, TextGame):
        return [] if loaded.own_files else [f"rules: {loaded.source.code}"]
    declared = game.script.declared
    own = sorted({fold(pile.name) for pile in declared.piles} | {fold(counter.name) for counter in declared.counters})
    return [*(f"rules: {name}" for name in own), *sorted(fold(kind.name) for kind in game.script.deck.kinds)]


@cache
def _shipped() -> dict[str, LearnedSettings]:
    return {file.stem: _read_shipped(file) for file in sorted(SHIPPED.glob("*.toml"))}


def _read_shipped(file: Path) -> LearnedSettings:
    """The weights are one long line, which is JSON too. Read as TOML, they would add a second to every run."""
    before, _, rest = file.read_text("utf-8").partition("\nnetworks = ")
    networks, _, after = rest.partition("\n")
    return LearnedSettings(**tomllib.loads(f"{before}\n{after}")["learned"], networks=json.loads(networks))


def _likeness(theirs: list[str], ours: list[str]) -> float:
    """Both the rules' names and the cards' must be mostly the same."""
    shares = []
    for is_of_rules in (True, False):
        names = {name for name in theirs if name.startswith("rules: ") == is_of_rules}
        if names:
            shares.append(len(names & set(ours)) / len(names))
    return min(shares, default=0)


def shipped_start(loaded: LoadedGame) -> LearnedSettings | None:
    """The bot of the shipped game that this one is, or was copied from."""
    ours = names_in(loaded)
    if not ours:
        return None
    likeness = {name: _likeness(bot.names, ours) for name, bot in _shipped().items()}
    for name in sorted(likeness, key=lambda name: -likeness[name]):
        if likeness[name] > _LEAST_ALIKE and (not loaded.source.is_text or _keeps_most_lines(loaded, name)):
            return _shipped()[name]
    return None


def _keeps_most_lines(loaded: LoadedGame, shipped: str) -> bool:
    """Names are not enough, as many games have a deck, a hand and a standard pack."""
    theirs = {key for key, _ in rule_lines(read_source(shipped_games()[shipped]))}
    return len(theirs & {key for key, _ in rule_lines(loaded.source)}) > _LEAST_ALIKE * len(theirs)
