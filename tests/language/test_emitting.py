"""Code that is emitted for one game must do just what the interpreter does, and only long runs wait for it."""

from dataclasses import replace

import numpy as np
import pytest

from analyses.service import practice
from analyses.service.arms import Plan
from analyses.service.schooling import Schooling
from analyses.service.service import Service, finished
from analyses.service.specs import Execution
from simulator.engine import emitted
from simulator.engine.batches import GameFailedError
from simulator.execution.paces import Pace
from simulator.language.machine.instructions import Op
from tests.language.both_ways import agrees
from tests.support import set_up_for

# The larger games take too long to emit here, so `benchmarks.text_games emitting` checks those.
SMALL_GAMES = {"hearts": 4, "goofspiel": 2, "liars-dice": 2, "no-thanks": 4, "love-letter": 4, "sushi-go": 4}
ENDLESS = """game: Endless
players: 3
cards: a standard pack
the table has:
  deck, face down
each player has:
  points, from 0
setup:
  shuffle all cards into deck
play:
  take turns:
    choose one:
      gain 1 point
      repeat until points is less than 0: gain 1 point
      reverse the direction of play
      you win
"""


@pytest.fixture
def emitted_for(monkeypatch):
    """The inputs that emitted code has been asked for, in this process."""
    inputs = []
    compiled_for = emitted.EmittedKernels.compiled_for

    def noting(kernels, given):
        inputs.append(given)
        return compiled_for(kernels, given)

    monkeypatch.setattr(emitted.EmittedKernels, "compiled_for", noting)
    return inputs


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_random_games_are_the_same(game, emitted_for):
    players = SMALL_GAMES[game]
    assert agrees(set_up_for(game, players, strategies=["random"]).playable(players), 200)
    assert emitted_for


@pytest.mark.parametrize(
    ("name", "players", "bot"),
    [("hearts", 4, "cautious"), ("hearts", 4, "learned"), ("goofspiel", 2, "search:20:random")],
)
def test_the_games_of_bots_are_the_same(name, players, bot):
    with Service(1) as service:
        scenario = service.request(Execution(store=False)).teacher.scenario(set_up_for(name, players, strategies=[bot]))
    assert agrees(scenario.playable(players), 20)


@pytest.mark.parametrize(("games", "is_long"), [(20, False), (2_000, True)])
def test_only_a_long_run_is_emitted(games, is_long, emitted_for, monkeypatch):
    monkeypatch.setattr(Pace, "seconds_a_game", 0.02)
    plan = Plan("run", set_up_for("liars-dice", 2, strategies=["random"], games=games))
    with Service(1) as service:
        assert finished(service.request(Execution(store=False)).play(plan)).games == games
    assert bool(emitted_for) == is_long


def test_only_a_long_training_is_emitted_and_it_learns_the_same(hurried, emitted_for, monkeypatch):
    scenario = set_up_for("liars-dice", 2, strategies=["learned"])
    schooling = Schooling(scenario, scenario.seated[0], minutes=0.5, snapshots=[1])
    with Service(1) as service:
        trainer = service.request(Execution(store=False)).trainer
        short = trainer.train(schooling, "")
        assert not emitted_for
        monkeypatch.setattr(practice, "_WORK_A_SECOND", 1_000)
        assert trainer.train(schooling, "") == short
    assert emitted_for


def test_a_loop_that_never_ends_is_put_down_to_the_same_line(tmp_path):
    (tmp_path / "game.rules").write_text(ENDLESS, "utf-8")
    scenario = set_up_for(tmp_path, 3, strategies=["random"])
    playable = scenario.playable(3)
    (snag,) = playable.factory.kernel().play(replace(playable.input, is_emitted=True), 0, 20).snags
    assert "line 14" in scenario.lineups[3].components.snags[snag]
    assert agrees(playable, 20)


def test_a_failure_names_the_same_game_and_reason():
    playable = set_up_for("liars-dice", 2, strategies=["random"]).playable(2)
    content = playable.input.content.copy()
    code = content["code"]
    code["b"][np.flatnonzero(code["op"] == Op.MOVE_ALL)[-1]] = 30_000  # there is no such pile
    failures = []
    for is_emitted in (False, True):
        with pytest.raises(GameFailedError) as failure:
            playable.factory.kernel().play(replace(playable.input, content=content, is_emitted=is_emitted), 5, 20)
        failures.append(failure.value.args)
    assert failures == [(6, "index is out of bounds", False)] * 2
