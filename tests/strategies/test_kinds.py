"""A new kind of bot is one class."""

import json
from pathlib import Path
from typing import Annotated

import pytest

import evenhand
from evenhand.kit import Array, inline_rule
from strategies import kinds
from strategies.files import strategy_text
from strategies.kind import Choice, Keys, Kind
from tests.support import QUIETLY, digests, play, ready


class CounterKeys(Keys):
    stop_at: int = 0


class Counter(Kind):
    """Plays Pig by the turn's total."""

    name = "counter"
    keys = settings = CounterKeys

    def read(self, strategy, keys, document, context):
        return self.given(strategy, keys) if keys.stop_at else strategy

    def write(self, strategy):
        return strategy.kinds[self.name]

    def fields(self, strategies, features, content):
        return {"stops": (Annotated[Array[int], 8], [(self.of(bot) or CounterKeys()).stop_at for bot in strategies])}

    def wrap(self, others, needs, workshop):
        @inline_rule
        def choose(table, mine, content, seat, moves, bots, bot, rng):
            if bots.stops[bot] == 0 or moves.size == 1:
                return others(table, mine, content, seat, moves, bots, bot, rng)
            return 1 if table.turn_total >= bots.stops[bot] else 0

        return choose

    def explainer(self, replaying):
        def explain(decision):
            short = decision.bots.stops[decision.bot] - decision.table.turn_total
            return Choice(0 if short > 0 else 1, {0: {"short by": short}, 1: {}})

        return explain

    def in_words(self, strategy):
        return f"Counts to {self.of(strategy).stop_at}"

    def cost(self, strategy):
        return 3


@pytest.fixture
def counter():
    kinds.KINDS.append(Counter())
    Path("twenty.toml").write_text("stop_at = 20")
    yield "twenty.toml"
    kinds.KINDS.pop()


def test_a_new_kind_is_read_played_stored_explained_and_resumed(counter):
    run = evenhand.run("pig", games=200, strategies=[counter, "hold-at-25"], workers=1)
    assert digests(run) == digests(play("pig", games=200, strategies=["hold-at-20", "hold-at-25"]))
    assert "Counts to 20" in (run.path / "report.html").read_text(encoding="utf-8")
    assert "short by +20.00" in evenhand.replay(run.path, 1, explain=True)
    stored = json.loads((run.path / "manifest.json").read_text(encoding="utf-8"))
    assert stored["strategies"][0]["kinds"] == {"counter": {"stop_at": 20}}
    assert len(evenhand.resume(run.path, games=400, **QUIETLY).games()) == 400


def test_a_kinds_cost_sets_how_many_games_it_plays(counter):
    result = evenhand.tournament("pig", games=1000, strategies=[counter, "hold-at-25"], ladder=[], **QUIETLY)
    assert set(result.table("matches")["games"]) == {500}


def test_a_run_with_a_kind_that_is_not_known_is_refused_by_name(counter):
    run = play("pig", games=10, strategies=counter)
    known = kinds.KINDS.pop()
    try:
        with pytest.raises(evenhand.InputError, match='of the kind "counter"'):
            evenhand.resume(run.path, games=20)
    finally:
        kinds.KINDS.append(known)


@pytest.mark.parametrize("name", ["heuristic", "search:7:random", "heuristic without uno", "denier without Abacus"])
def test_a_strategy_that_is_written_reads_back_the_same(name):
    reader = ready("assemble", 2)[0].reader()
    strategy = reader.read(name)
    Path("copy.toml").write_text(strategy_text(strategy, ["A comment\nof two lines"]), encoding="utf-8")
    weights = {feature: weight for feature, weight in strategy.weights.items() if weight}
    assert reader.read("copy.toml") == strategy.model_copy(update={"name": "copy", "weights": weights})
