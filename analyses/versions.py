"""Other versions of a game, set up to be played on the same deals as the game as it stands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from analyses.requests import written
from analyses.setups import Arms, Setup
from analyses.study import Study, edited_source
from analyses.targets import read_targets
from simulator.edits import as_text
from simulator.errors import InputError, fold
from simulator.manifest import ArmEntry, Edit
from simulator.source import Source

_SKILL_GAMES = range(400, 20_000)


def version_of(root: Setup, source: Source, **changes: Any) -> Setup:
    """Cards keep their places in the shuffle, so that adding or cutting one leaves the rest of a deal alike."""
    for name, sheet in root.study.design.sheets.items():
        if name in source.sheets:
            source.sheets[name].dealt_like = [sheet.rows[row].name if row >= 0 else "" for row in sheet.deck()]
    study = root.study.with_source(source)
    theirs, ours = study.game, root.study.game
    shipped = {s.code for s in (source, root.study.source) if not s.code.endswith(".py")}
    if (
        len(shipped) > 1
        or not set(root.tables) <= set(theirs.players)
        or (theirs.legs, theirs.sheets.keys())
        != (
            ours.legs,
            ours.sheets.keys(),
        )
    ):
        raise InputError(f"{source.file}: this is not a version of {root.study.source.title} for these players.")
    if [m.name for m in study.features.meanings] != [m.name for m in root.study.features.meanings]:
        changes["seated"] = study.reader().lineup([strategy.name for strategy in root.terms.seated])
    return root.varied(study, **changes)


def edited(root: Setup, edits: Sequence[tuple[str, Any]], variants: Sequence[str | Path] = (), **changes: Any) -> Setup:
    source, applied = edited_source(root.study.source, variants, edits)
    lists = {"variants": [*root.terms.variants, *applied], "edits": [*root.terms.edits, *written(edits)]}
    return version_of(root, source, **lists, **changes)


def paired_arm(root: Setup, setup: Setup, **entry: Any) -> tuple[ArmEntry, Setup]:
    same_code = setup.study.files == root.study.files
    same = [n for n, table in setup.tables.items() if same_code and table.match.plays_like(root.tables[n].match)]
    return ArmEntry(paired=True, edits=list(differences(root.study, setup.study)), identical=same, **entry), setup


def differences(before: Study, after: Study) -> Iterator[Edit]:
    """By value, so that a blank cell and its default, or a reordered sheet, are no edit."""
    if before.files != after.files:
        yield Edit(key="code", before="one version", after="another")
    yield from _changed("rules", "", *(study.design.rules.model_dump() for study in (before, after)))
    for name, sheet in after.design.sheets.items():
        old, new = ({fold(row.name): row for row in rows} for rows in (before.design.sheets[name].rows, sheet.rows))
        for key, row in (old | new).items():
            if key in old and key in new:
                cells = (rows[key].model_dump(by_alias=True, exclude={"name"}) for rows in (old, new))
                yield from _changed(f"{name}.{row.name}", row.name, *cells)
            else:
                was, now = ("" if key in rows else None for rows in (old, new))
                yield Edit(key=f"{name}.{row.name}", row=row.name, before=was, after=now)


def _changed(prefix: str, row: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Edit]:
    for key in old | new:
        if old.get(key) != new.get(key):
            was, now = ("" if values.get(key) is None else as_text(values[key]) for values in (old, new))
            yield Edit(key=f"{prefix}.{key}", row=row, before=was, after=now)


def target_arms(root: Setup) -> Arms:
    """For a run whose own games are a match of unlike bots: the games by which to judge any targets."""
    if not any(read_targets(root.study.source, list(root.tables)).values()):
        return []
    arms = [(ArmEntry(name="With heuristic bots", role="variant"), root.varied(seated=root.study.reader().lineup([])))]
    return arms + skill_arms(root, arms)[1:]


def skill_arms(root: Setup, versions: Arms = []) -> Arms:  # noqa: B006 - never changed
    """For a `skill` target: a lone heuristic bot among random ones, in each version of the game."""
    targets = read_targets(root.study.source, list(root.tables))
    counts = [players for players in root.tables if targets[players].skill is not None and players > 1]
    games, arms = min(max(root.terms.games_beside // 10, _SKILL_GAMES.start), _SKILL_GAMES.stop), Arms()
    for name, setup in [("", root), *((entry.name, setup) for entry, setup in versions)] if counts else ():
        seated = setup.study.reader().lineup(["heuristic", "random"])
        lone = setup.varied(players=counts, games=games, seated=seated, fixed_seats=False, precision=None)
        arms.append((ArmEntry(name=f"skill {name}".strip(), role="skill", details={"of": name}), lone))
    return arms
