"""Making a stored run ready to play again: with the data that it stored, and its own copy of any Python."""

from collections.abc import Sequence

from analyses.service.loaded_game import LoadedGame
from analyses.service.repeating import unrepeatable_bots
from analyses.service.scenarios import Scenario
from simulator.loading.code import Code
from simulator.storage.manifest import Manifest
from simulator.storage.run_folder import RunFolder
from strategies.scripted import SCRIPTED


class StoredScenarios:
    """Loads each distinct set of code once, for a run and all its arms."""

    def __init__(self) -> None:
        self._loaded: dict[tuple[object, ...], LoadedGame] = {}

    def of(self, folder: RunFolder, players: Sequence[int] = ()) -> Scenario:
        manifest = folder.manifest
        source = manifest.source
        SCRIPTED.check_loadable(manifest)
        key = (source.folder, source.code, source.features, *manifest.kept_code.items())
        if key not in self._loaded:
            self._loaded[key] = LoadedGame.of(source, Code(folder.code_homes()))
        return Scenario(
            loaded=self._loaded[key].with_source(source),
            players=players or manifest.players,
            games=manifest.games,
            seed=manifest.seed,
            seated=[manifest.strategies[number] for number in manifest.counts[0].seat_order],
            fixed_seats=manifest.fixed_seats,
            tolerance=manifest.tolerance,
            experiment=manifest.experiment,
        )


def declared_change(scenario: Scenario, manifest: Manifest) -> str | None:
    """Why today's rules cannot go on with a run, if that is plain without playing."""
    outline = scenario.loaded.outline
    if outline.version != manifest.rules_version:
        return f"The rules have changed since this run, from version {manifest.rules_version} to {outline.version}."
    if len(outline.counters) < len(manifest.counters):
        return "The rules have changed since this run, and keep fewer counters."
    return None


def why_games_differ(scenario: Scenario, manifest: Manifest) -> str:
    return unrepeatable_bots(scenario) or (
        f"The code of the rules or the bots has changed since this run (made by Evenhand "
        f"{manifest.versions['evenhand']}), and plays differently. Put it back, or start a new run."
    )
