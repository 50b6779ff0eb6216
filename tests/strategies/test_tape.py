"""The tape that a learned bot's training reads."""

from pathlib import Path

import numpy as np
import pytest

from analyses.service.practice import Taping
from analyses.service.service import Service
from analyses.service.specs import Execution
from simulator.engine.batches import NEVER
from simulator.kit import raw
from strategies.learned.tape import Tape
from tests.support import set_up_for


def test_each_move_keeps_its_own_inputs_when_habits_rule_others_out():
    Path("fussy.toml").write_text('based_on = "learned"\nnever = ["2 of Hearts", "7 of Spades", "Ace of Clubs"]\n')
    with Service(1) as service:
        teacher = service.request(Execution(store=False)).teacher
        playable = teacher.scenario(set_up_for("hearts", strategies=["fussy.toml"])).playable(4)
    tape = Tape()
    taping = Taping(playable.factory.kernel(), playable.input, tape)
    for _ in range(3):
        taping.play(NEVER)
    weights = raw(taping.learner.networks.rows)["lanes"]

    def total(taped):
        return raw(tape.values)[taped.start : taped.end] @ weights[raw(tape.rows)[taped.start : taped.end]]

    assert tape.size > 100
    for number in range(tape.size):
        decision = tape.decisions[number]
        hidden = raw(decision.hidden.lanes)
        assert np.maximum(total(decision), 0)[1:] == pytest.approx(hidden[1:], abs=1e-3)
        for move in range(decision.options):
            option = tape.options[decision.first_option + move]
            assert total(option) @ hidden == pytest.approx(option.score, abs=1e-3)
