"""Timing a game's kernel beside its plain-Python reference model, in CPU time and interleaved repeats."""

import argparse
import os
import platform
import random
from collections import defaultdict
from statistics import median

from benchmarks.timing import rate
from simulator.engine.rows import Column
from tests.support import ready

BATCH = 2000


def kernel_rate(game, players, strategy):
    """Games a second with compiling left out, and moves in a game."""
    loaded, table = ready(game, players, [strategy])
    kernel = loaded.kernel()
    moves = kernel.play(table.input, 0, BATCH).rows[Column.MOVES].mean()
    return rate(lambda n: kernel.play(table.input, n * BATCH, BATCH).rows.shape[1]), moves


def main(description, game, players, play_reference):
    """`play_reference(rng)` plays one game of uniformly random moves."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--repeats", type=int, default=5)
    seen, rng = defaultdict(list), random.Random(1)

    def one_plain_game(_):
        play_reference(rng)
        return 1

    for _ in range(parser.parse_args().repeats):
        plain = rate(one_plain_game)
        at_random, random_moves = kernel_rate(game, players, "random")
        heuristic, heuristic_moves = kernel_rate(game, players, "heuristic")
        figures = {
            "Reference model, random (games a second)": plain,
            "Kernel, random (games a second)": at_random,
            "Kernel, heuristic (games a second)": heuristic,
            "Kernel / reference, random (target: at least 50)": at_random / plain,
            "A random move (nanoseconds)": 1e9 / at_random / random_moves,
            "A heuristic move (nanoseconds)": 1e9 / heuristic / heuristic_moves,
        }
        for name, value in figures.items():
            seen[name].append(value)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}; median (least to most)")
    for name, values in seen.items():
        print(f"{name:52}{median(values):>8,.0f}  ({min(values):,.0f} to {max(values):,.0f})")
