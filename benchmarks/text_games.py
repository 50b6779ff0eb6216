"""Games written as text, at full size: python -m benchmarks.text_games [answers] [assemble] [emitting] [editing]"""

import argparse
import resource
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from analyses.service.emitting import emitted
from benchmarks.timing import command_seconds, print_medians, rate
from simulator.loading.folders import shipped_games
from tests.language.answers import CASES, measure
from tests.language.beside_python import play_both
from tests.language.both_ways import agrees
from tests.support import set_up_for


def answers():
    def note(figure, ours, known, error):
        errors = abs(ours - known) / error if error else 0
        print(f"  {figure:24}{ours:10.4f}, known to be {known:g}: {errors:.1f} standard errors away", flush=True)

    for name, case in CASES.items():
        print(f"{name}, {10 * case.games:,} games")
        measure(case, 10 * case.games, note)


def assemble():
    for players in (2, 3, 4):
        decisions = sum(play_both(players, first, 200) for first in range(0, 1_000, 200))
        print(f"{players} players: 1,000 games and {decisions:,} decisions agree with the Python Assemble!")


def emitting(size=1_000):
    """Random play at each game's most players. Code that is already in the cache takes no time to emit."""
    print("| Game | Instructions | Seconds to emit | Times the interpreter's speed | The same rows and sums |")
    for name, folder in shipped_games().items():
        if not any(folder.glob("*.rules")):
            continue
        scenario = set_up_for(name, strategies=["random"])
        arm = scenario.playable(scenario.players[-1])
        kernel = arm.factory.kernel()
        kernel.prepare(arm.input)
        start = time.process_time()
        kernel.prepare(emitted(arm).input)
        seconds = time.process_time() - start
        ours, theirs = (batches_of(playable, size) for playable in (emitted(arm), arm))
        times = median(rate(ours, 0.1) / rate(theirs, 0.1) for _ in range(5))
        cells = (name, arm.input.content["code_used"], f"{seconds:.0f}", f"{times:.1f}", agrees(arm, 1_000))
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def batches_of(playable, size):
    return lambda n: playable.factory.kernel().play(playable.input, n * size, size).games


def editing():
    seen = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        words = ["run", "mine", "--strategy", "random", "--games", 1_000, "--players", 4]
        command_seconds(["new", "mine", "--like", "sushi-go"], folder)
        command_seconds(words, folder)
        file = Path(folder, "mine", "game.rules")
        rules = file.read_text("utf-8")
        for prize in range(7, 12):
            file.write_text(rules.replace("award 6, 3", f"award {prize}, 3"), "utf-8")
            seen["Seconds from an edit to the report (target: about 4)"].append(command_seconds(words, folder))
    seen["Largest process, in MiB"].append(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
    print_medians(seen)


def main():
    parts = {part.__name__: part for part in (answers, assemble, emitting, editing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
