"""Other versions of a game, made ready to be played on the same deals as the game as it stands."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from analyses.service.loaded_game import LoadedGame
from analyses.service.scenarios import Scenario
from simulator.errors import InputError, Option, Problems
from simulator.interface.game import titles
from simulator.interface.source import Source
from simulator.language.reading.lines import Line, outline
from simulator.language.reading.words import spelling_of
from simulator.loading.edits import edited_source
from simulator.loading.keys import APPEND, REPLACE, Edit, as_text
from simulator.names import fold
from simulator.storage.manifest import Difference, Strategy


def version_of(root: Scenario, source: Source, loaded: LoadedGame | None = None, **changes: Any) -> Scenario:
    """`loaded` has the code to play it with, if that is not the root's.

    Cards keep their places in the shuffle, so that adding or cutting one leaves the rest of a deal alike.
    """
    ours = root.loaded
    for name, sheet in ours.design.sheets.items():
        if name in source.sheets:
            source.sheets[name].dealt_like = [sheet.rows[row].name if row >= 0 else "" for row in sheet.deck()]
    theirs = (loaded or ours).with_source(source)
    if source.is_text and (lacking := set(root.players) - set(theirs.outline.players)):
        allowed = as_text(list(theirs.outline.players))
        words = f"this version is for {allowed} players, and not for {as_text(sorted(lacking))}. Choose counts with "
        raise InputError.at(Path(source.file), words, Option("players"), " that both versions allow.")
    if not _is_a_version(theirs, root):
        raise InputError.at(Path(source.file), f"this is not a version of {ours.source.title} for these players.")
    if (seated := seated_in(theirs, root)) is not root.seated:
        changes["seated"] = seated
    return root.varied(loaded=theirs, **changes)


def seated_in(version: LoadedGame, root: Scenario) -> Sequence[Strategy]:
    """The root's bots or, if that version has other features, its own of the same names."""
    if list(titles(version.features.meanings)) == list(titles(root.loaded.features.meanings)):
        return root.seated
    return version.reader().read_all([strategy.name for strategy in root.seated])


def _is_a_version(theirs: LoadedGame, root: Scenario) -> bool:
    ours = root.loaded
    shipped = {
        game.source.is_text or game.source.code for game in (ours, theirs) if not game.source.code.endswith(".py")
    }
    alike = theirs.outline.legs == ours.outline.legs and theirs.game.sheets.keys() == ours.game.sheets.keys()
    return alike and len(shipped) <= 1 and set(root.players) <= set(theirs.outline.players)


def edited(root: Scenario, edits: Sequence[Edit], variants: Sequence[str | Path] = (), **changes: Any) -> Scenario:
    source, applied = edited_source(root.loaded.source, variants, edits)
    return version_of(root, source, variants=[*root.variants, *applied], edits=[*root.edits, *edits], **changes)


def differences(before: LoadedGame, after: LoadedGame) -> Iterator[Difference]:
    """By value, so that a blank cell and its default, or a reordered sheet, are no edit."""
    if before.code_hash != after.code_hash:
        yield Difference(key="code", before="one version", after="another")
    yield from _reworded(before.source, after.source)
    yield from _changed("rules", "", *(loaded.design.rules.model_dump() for loaded in (before, after)))
    for name, sheet in after.design.sheets.items():
        old, new = ({fold(row.name): row for row in rows} for rows in (before.design.sheets[name].rows, sheet.rows))
        for key, row in (old | new).items():
            if key in old and key in new:
                cells = (rows[key].model_dump(by_alias=True, exclude={"name"}) for rows in (old, new))
                yield from _changed(f"{name}.{row.name}", row.name, *cells)
            else:
                was, now = ("" if key in rows else None for rows in (old, new))
                yield Difference(key=f"{name}.{row.name}", row=row.name, before=was, after=now)


def _reworded(before: Source, after: Source) -> Iterator[Difference]:
    """Comments, case and spacing are no edit. A setting's new value is listed as that."""
    old, new = (rule_lines(source) for source in (before, after))
    matcher = SequenceMatcher(None, [key for key, _ in old], [key for key, _ in new], autojunk=False)
    for change, start, stop, new_start, new_stop in matcher.get_opcodes():
        if change != "equal":
            was, now = (" / ".join(text for _, text in lines) for lines in (old[start:stop], new[new_start:new_stop]))
            yield Difference(key=f"{REPLACE}.{was}" if was else APPEND, before=was or None, after=now or None)


def rule_lines(source: Source) -> list[tuple[object, str]]:
    def walk(lines: Sequence[Line], depth: int) -> Iterator[tuple[object, str]]:
        for line in lines:
            if depth or not re.match(r"(?i)setting |game *:|example", line.text):
                yield (depth, spelling_of(line.text)), line.text
                yield from walk(line.under, depth + 1)

    return list(walk(outline(source.text, Problems()), 0))


def _changed(prefix: str, row: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Difference]:
    for key in old | new:
        if old.get(key) != new.get(key) and (old.get(key) or new.get(key) or (key in old and key in new)):
            was, now = ("" if values.get(key) is None else as_text(values[key]) for values in (old, new))
            yield Difference(key=f"{prefix}.{key}", row=row, before=was, after=now)
