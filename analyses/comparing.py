"""`compare`: the game as it stands against each variant."""

from dataclasses import replace
from pathlib import Path

from analyses.requests import Request, Running, set_up, written
from analyses.setups import Arms, Setup
from analyses.simulation import simulate
from analyses.tuning import retuned
from analyses.versions import edited, paired_arm, skill_arms, version_of
from simulator.errors import InputError, Problems, fold
from simulator.folders import GAME_FILE, named_documents, read_source, shipped_games
from simulator.run_folder import RunFolder


def compare(request: Request, running: Running, retune: bool) -> RunFolder:
    targets = [edit for edit in request.edits if fold(edit[0]).startswith("targets.")]
    edits = [edit for edit in request.edits if not fold(edit[0]).startswith("targets.")]
    command = request.command("compare", *["--retune"] * retune)
    root = set_up(replace(request, variants=(), edits=targets), command)
    problems, versions = Problems(), dict[str, tuple[str, Setup]]()
    if not request.variants and not edits:
        known = ", ".join(named_documents(root.study.source, "variants"))
        hint = f" This game's variants are: {known}." if known else ""
        raise InputError(f"compare: there is nothing to compare with. Add --variant NAME or --set KEY=VALUE.{hint}")
    for variant in request.variants:
        with problems.gather():
            name, description, setup = _variant(root, variant)
            versions[f"{name} ({len(versions) + 1})" if name in versions else name] = description, setup
    if edits:
        with problems.gather():
            versions[written(edits)[0] if len(edits) == 1 else f"{len(edits)} edits"] = "", edited(root, edits)
    problems.check()
    with running.pool() as pool:
        if retune:
            root = retuned(root, pool)
            versions = {name: (text, retuned(setup, pool)) for name, (text, setup) in versions.items()}
        arms: Arms = [
            paired_arm(root, setup, name=name, role="variant", description=description)
            for name, (description, setup) in versions.items()
        ]
        return simulate(root, arms + skill_arms(root, arms), running, pool, kind="compare", details={"retuned": retune})


def _variant(root: Setup, variant: str | Path) -> tuple[str, str, Setup]:
    """One of the game's variants, a file of changes, or a whole game folder."""
    path, own = (
        Path(variant),
        isinstance(variant, str) and fold(variant) in named_documents(root.study.source, "variants"),
    )
    if not own and (path.is_dir() or path.name == GAME_FILE or fold(str(variant)) in shipped_games()):
        source = read_source(variant)
        return Path(source.folder).name, f"The game in {variant}.", version_of(root, source)
    setup = edited(root, (), [variant])
    return setup.terms.variants[-1].name, setup.terms.variants[-1].description, setup
