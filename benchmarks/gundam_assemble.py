"""Three-a-side heuristic Gundam Assemble, compiled and uncompiled, in CPU time: python -m benchmarks.gundam_assemble"""

import argparse
import os
import tempfile
import time
from collections import defaultdict

from benchmarks.timing import print_medians
from simulator.engine.referee import Brief, make_play
from simulator.kit import Moves, Result, World
from simulator.kit.records import view
from strategies.weighted import make_choose
from tests.support import ready


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def play_uncompiled(loaded, table, first, games):
    play = make_play(loaded.rules, make_choose(loaded.features))
    brief = view(Brief, table.input.brief)
    for number in range(first, first + games):
        state = loaded.game.state()
        play(state, table.components.content, World(), brief, number, table.bots, [0, 0], Moves(), Result())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="compiled games in each repeat")
    parser.add_argument("--repeats", type=int, default=3)
    options, seen = parser.parse_args(), defaultdict(list)
    loaded, table = ready("gundam-assemble", 2)
    kernel, games = loaded.kernel(), options.games
    with tempfile.TemporaryDirectory() as cache:
        os.environ["EVENHAND_CACHE"] = cache
        seen["First compile (seconds; target: under 120)"].append(seconds(kernel.prepare, table.input))
    for repeat in range(options.repeats):
        compiled = games / seconds(kernel.play, table.input, repeat * games, games)
        plain = 2 / seconds(play_uncompiled, loaded, table, repeat * games, 2)
        seen["Compiled (games a second on one core)"].append(compiled)
        seen["Uncompiled (games a second)"].append(plain)
        seen["Compiled / uncompiled (target: at least 100)"].append(compiled / plain)
    print_medians(seen)


if __name__ == "__main__":
    main()
