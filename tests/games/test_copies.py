"""A designer can copy any shipped game's rules and features, and change them."""

import inspect
import pkgutil
from pathlib import Path

import pytest

from analyses.service.narrator import Narrator
from simulator import games
from tests.games.copying import copy_with_code
from tests.support import rewrite, set_up_for

NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(games.__path__)]


def first_game(game):
    scenario = set_up_for(game, strategies=["heuristic"])
    narrator = Narrator(scenario, min(scenario.lineups), 1)
    narrator.play()
    return narrator


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_plays_as_the_shipped_game_does(name):
    folder = copy_with_code(name, "mine")
    copy = first_game(folder)
    shipped = first_game(name)
    for function in (copy.loaded.game.apply, copy.loaded.features.assess):
        assert Path(inspect.getfile(function)).is_relative_to(folder.resolve())
    assert shipped.moves > 1
    assert [line.text for line in copy.lines] == [line.text for line in shipped.lines]
    assert list(copy.result.scores) == list(shipped.result.scores)


def test_a_changed_rule_in_a_copied_package_is_played():
    folder = copy_with_code("assemble", "mine")
    rewrite(folder / "my_rules/rounds.py", "table.round == content.rules.rounds", "table.round == 2")
    assert first_game(folder).result.length == 2
    assert first_game("assemble").result.length == 6
