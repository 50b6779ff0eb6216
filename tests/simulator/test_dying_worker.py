import gc
import os
from concurrent.futures import wait
from multiprocessing.connection import Connection

import pytest

from simulator.errors import RunError
from simulator.execution import workers


def die_while_answering(task):
    """Send the start of a long message, as a worker does that is killed at the wrong moment."""
    pipes = (each for each in gc.get_objects() if isinstance(each, Connection) and not each.closed and each.writable)
    for pipe in pipes:
        os.write(pipe.fileno(), (100_000).to_bytes(4) + b"half")
    os._exit(9)


@pytest.mark.skipif(os.name != "posix", reason="the test writes to a POSIX pipe")
def test_a_worker_that_dies_half_way_through_its_answer_is_noticed(monkeypatch):
    monkeypatch.setattr(workers, "play_task", die_while_answering)
    pool = workers.Processes(1)
    future = pool.submit(None)
    assert wait([future], 60).done
    with pytest.raises(RunError, match="stopped unexpectedly"):
        future.result()
    pool.close()
