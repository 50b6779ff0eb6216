"""How quickly the service stops, and how it grows over many edits of Assemble!: python -m benchmarks.service"""

import gc
import threading
import time
from collections import defaultdict

import psutil

from analyses.plans.run import plan_run
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec
from benchmarks.timing import print_medians
from simulator.errors import CancelledError
from tests.support import as_edits

EDITS = 200
WARM_UP = 20


def plan(games, points=5):
    edits = as_edits({"heroes.Abacus.points": points})
    return plan_run(RunSpec(game="assemble", players=[4], games=games, seed=1, edits=edits))


def seconds_to_cancel(service, batch_size):
    finished(service.request(Execution(store=False)).play(plan(1000)))
    request = service.request(Execution(store=False, batch_size=batch_size))
    asked = []

    def cancel():
        asked.append(time.perf_counter())
        request.cancel()

    threading.Timer(1.5, cancel).start()
    try:
        finished(request.play(plan(10**8)))
    except CancelledError:
        return time.perf_counter() - asked[0]
    raise SystemExit("The request was not cancelled.")


def mebibytes():
    gc.collect()
    processes = [psutil.Process(), *psutil.Process().children()]
    return sum(process.memory_info().rss for process in processes) / 2**20


def growth(service):
    sizes = []
    for edit in range(WARM_UP + EDITS):
        finished(service.request(Execution(store=False)).play(plan(1000, edit % 20))).table("cards")
        if edit + 1 in (WARM_UP, WARM_UP + EDITS):
            sizes.append(mebibytes())
    return sizes


def main():
    seen = defaultdict(list)
    for workers in (1, 2):
        with Service(workers) as service:
            for _ in range(3):
                seen[f"{workers} workers: seconds to cancel"].append(seconds_to_cancel(service, None))
                seen[f"{workers} workers: the same, in a batch of a million"].append(seconds_to_cancel(service, 10**6))
            before, after = growth(service)
            seen[f"{workers} workers: MiB in all processes"].append(before)
            seen[f"{workers} workers: the same, {EDITS} edits later"].append(after)
    print_medians(seen)


if __name__ == "__main__":
    main()
