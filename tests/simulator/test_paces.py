"""Batches are sized by how long games take, and put right if the first trial misled. The clock is a pretend one."""

import itertools

import pytest

from simulator.engine.batches import Stop
from simulator.engine.kernel import Kernel
from simulator.execution import paces, tasks
from simulator.execution.progress import Progress
from simulator.execution.runner import Job, Runner
from simulator.execution.tasks import Entry
from tests.support import set_up_for


def spans_played(monkeypatch, games, seconds_for):
    """`seconds_for(span)` is the processor time that those games seem to take."""
    now, play = [0.0], Kernel.play

    def timed(kernel, given, first, count, *more, **named):
        now[0] += seconds_for(range(first, first + count))
        return play(kernel, given, first, count, *more, **named)

    monkeypatch.setattr(Kernel, "play", timed)
    for module in (paces, tasks):
        monkeypatch.setattr(module, "clock_for", lambda kernel: lambda: now[0])
    job = Job([Entry(0, set_up_for("tic-tac-toe").playable(2))], [range(games)])
    spans = [part.span for played in Runner(None, None, Progress(), Stop()).play([job]) for _, part in played]
    assert list(itertools.chain(*spans)) == list(range(games))
    return spans


def test_batches_take_about_half_a_second(monkeypatch):
    spans = spans_played(monkeypatch, 10_000, lambda span: len(span) / 1000)
    assert {len(span) for span in spans} <= set(range(470, 502))


@pytest.mark.parametrize(("early", "later"), [(1e-3, 1e-2), (1e-2, 1e-3)])
def test_a_misleading_start_is_put_right(monkeypatch, early, later):
    spans = spans_played(monkeypatch, 10_000, lambda span: sum(early if game < 100 else later for game in span))
    assert len(spans[0]) == pytest.approx(0.5 / early, rel=0.1)
    assert len(spans[-2]) == pytest.approx(0.5 / later, rel=0.2)
