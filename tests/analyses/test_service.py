"""The service: growing results with no run folder, cancelling, and flat memory."""

import threading
import time
from pathlib import Path

import psutil
import pytest

from analyses.plans.compare import plan_compare
from analyses.plans.run import plan_run
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec
from simulator.compiler import lowering
from simulator.errors import CancelledError
from tests.support import as_edits, digests, lab_game, play, process, rewrite

IN_MEMORY = Execution(store=False)


@pytest.fixture(scope="module", params=[1, 2], ids=["here", "workers"])
def service(request):
    with Service(workers=request.param) as service:
        yield service


def pig(games, **more):
    return plan_run(RunSpec(game="pig", games=games, seed=1, **more))


def test_results_grow_as_batches_finish_and_need_no_folder(service):
    seen = list(service.request(Execution(store=False, batch_size=500)).play(pig(2000)))
    assert [results.games for results in seen] == [500, 1000, 1500, 2000]
    assert [results.partial for results in seen] == [True, True, True, False]
    seats = [results.count(2).tables["seats"] for results in seen]
    assert (seats[0]["high"] - seats[0]["low"]).min() > (seats[-1]["high"] - seats[-1]["low"]).max()
    assert list(Path().iterdir()) == []
    assert [seen[-1].count(2).digest] == digests(play("pig", games=2000))


def test_a_comparison_in_memory_has_its_arms(service):
    request = service.request(IN_MEMORY)
    spec = RunSpec(game="pig", games=500, seed=1, edits=as_edits({"rules.goal": 30}))
    ((_, arm),) = finished(request.play(plan_compare(spec, request))).arms_at("variant", 2)
    assert [arm.digest] == digests(play("pig", games=500, edits={"rules.goal": 30}))


def test_cancelling_does_not_wait_for_the_batch_and_leaves_the_service_fit(service):
    """The batch would take many minutes, so the generous limit is no test of speed."""
    finished(service.request(IN_MEMORY).play(pig(100)))
    request = service.request(Execution(store=False, batch_size=1_000_000))
    endless = pig(10**7, edits=as_edits({"rules.goal": 10_000}))
    threading.Timer(1, request.cancel).start()
    started = time.monotonic()
    with pytest.raises(CancelledError):
        finished(request.play(endless))
    assert time.monotonic() - started < 30
    assert finished(service.request(IN_MEMORY).play(pig(100))).games == 100


def test_workers_stay_warm_and_serve_two_threads_at_once():
    def workers():
        return {child.pid for child in psutil.Process().children() if "popen_loky" in " ".join(child.cmdline())}

    def work(goal):
        request = service.request(Execution(store=False, batch_size=100))
        found[goal] = finished(request.play(pig(1000, edits=as_edits({"rules.goal": goal})))).count(2).digest

    others, found = workers(), {}
    with Service(workers=2) as service:
        work(10)
        first = workers() - others
        threads = [threading.Thread(target=work, args=(goal,)) for goal in (20, 30)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert len(first) == 2
        assert workers() - others == first
    assert workers() & first == set()
    assert all(
        [digest] == digests(play("pig", games=1000, edits={"rules.goal": goal})) for goal, digest in found.items()
    )


def test_loading_a_game_runs_its_python_once_and_teaches_numba_nothing_new(capsys):
    game = lab_game()
    rewrite(game / "rules.py", "SIDES = 20", "SIDES = 20\nprint('loading')")
    play(game, games=10, players=2)
    assert capsys.readouterr().out == "loading\n"
    registered = len(lowering._registered)
    for _ in range(5):
        play(game, games=10, players=2)
    assert len(lowering._registered) == registered


EDITING = """
import gc, sys, psutil
from pathlib import Path
from analyses.plans.run import plan_run
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec

sheet, rules = Path("lab/cards.csv"), Path("lab/rules.py")
cards, code, sizes = sheet.read_text(), rules.read_text(), []
gc.freeze()  # the libraries, which would only slow each search for garbage
with Service(workers=1) as service:
    for edit in range(330):
        sheet.write_text(cards.replace("Ant,2,0", f"Ant,2,{edit}"))
        rules.write_text(f"{code}\\n# edit {edit}\\n")
        plan = plan_run(RunSpec(game="lab", games=50, seed=1, players=[2]))
        if edit >= 110:  # loading the game is enough to fill the cache below
            finished(service.request(Execution(store=False)).play(plan)).table("cards")
        if edit in (129, 329):  # until then `typing` is filling its cache of the last 128 annotations
            gc.collect()
            sizes.append((psutil.Process().memory_info().rss, len(gc.get_objects())))
print(*(after - before for before, after in zip(*sizes)))
"""


def test_memory_is_flat_over_200_edits():
    lab_game()
    done = process("-c", EDITING)
    assert done.returncode == 0, done.stderr
    grown_bytes, grown_objects = map(int, done.stdout.split())
    assert grown_bytes < 15 * 2**20
    assert grown_objects < 10_000
