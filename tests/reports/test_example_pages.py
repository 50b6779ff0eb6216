"""An example page, whose bots choose in compiled code, tells the game that a replay tells."""

import pytest

from analyses.inspect.replay import just_played
from analyses.service.manifests import manifest_of
from analyses.service.narrator import Narrator
from tests.support import set_up_for


@pytest.mark.parametrize(
    ("game", "players", "strategies"),
    [("assemble", 3, ["heuristic", "random"]), ("pig", 2, ["search:5", "heuristic"]), ("love-letter", 3, ["careful"])],
)
def test_compiled_bots_make_the_moves_that_uncompiled_ones_do(game, players, strategies, monkeypatch):
    scenario = set_up_for(game, players, strategies=strategies)
    scenario.loaded.kernel(scenario.strategies).prepare(scenario.lineups[players].input)
    narrator = Narrator(scenario, players, 2)
    narrator.play()
    monkeypatch.setattr("analyses.service.narrator.explainers", lambda *arguments: [])
    story = just_played(scenario, manifest_of(scenario), players, 2)
    assert not story.failure
    assert story.lines == narrator.lines
