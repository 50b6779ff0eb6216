"""Four-player heuristic Assemble!, timed as ratios of interleaved repeats: python -m benchmarks.speed"""

import argparse
import multiprocessing
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.timing import command_seconds, print_medians
from tests.reference import assemble, scoring
from tests.support import ROOT, ready

BATCH = 10_000
OWN_BOT = """
from evenhand.kit import bot

@bot
def most_points(view):
    best, most = 0, -1000
    for place in range(view.moves.size):
        card = view.moves.actions[place].card
        if card >= 0 and view.content.prices.points[card] > most:
            best, most = place, view.content.prices.points[card]
    return best
"""


def reference_rate(games=100):
    folder = ROOT / "configs" / "assemble"
    cards = scoring.Cards(scoring.read_rows(folder / "heroes.csv"), scoring.read_rows(folder / "teams.csv"))
    rng, start = random.Random(1), time.perf_counter()
    for _ in range(games):
        assemble.play_greedy(cards, 4, rng)
    return games / (time.perf_counter() - start)


def play_bare(games, all_ready, times):
    loaded, table = ready("assemble", 4)
    kernel = loaded.kernel()
    kernel.prepare(table.input)
    all_ready.wait()
    start = time.perf_counter()
    for first in range(0, games, BATCH):
        kernel.play(table.input, first, min(BATCH, games - first))
    times.put(time.perf_counter() - start)


def kernel_rate(games, processes):
    """The bare kernel, with start-up left out. Each process plays `games` games."""
    context = multiprocessing.get_context("spawn")
    all_ready, times = context.Barrier(processes), context.Queue()
    players = [context.Process(target=play_bare, args=(games, all_ready, times)) for _ in range(processes)]
    for process in players:
        process.start()
    rate = sum(games / times.get() for _ in players)
    for process in players:
        process.join()
    return rate


def assemble_seconds(games, workers, verb="run", more=()):
    with tempfile.TemporaryDirectory() as folder:
        words = [
            verb,
            "assemble",
            "--players",
            4,
            "--games",
            games,
            *(["--workers", workers] if workers else []),
            *more,
        ]
        return command_seconds(words, folder)


def ten_variants_over_one_run(games):
    """The game as it stands and nine variants, against one run of as many games."""
    with tempfile.TemporaryDirectory() as folder:
        variants = [Path(folder, f"{points}.toml") for points in range(9)]
        for points, file in enumerate(variants):
            file.write_text(f"[heroes.Abacus]\npoints = {points}")
        more = [word for file in variants for word in ("--variant", file)]
        return assemble_seconds(games // 10, 2, verb="compare", more=more) / assemble_seconds(games, 2)


def compile_seconds():
    """From an empty cache, on one worker: the game, and then what a search and a designer's own bot each add."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "own.py").write_text(OWN_BOT)

        def compiling(strategy):
            words = ["run", "assemble", "--players", 4, "--games", 4, "--workers", 1, "--strategy", strategy]
            cold = command_seconds(words, folder, EVENHAND_CACHE=folder)
            return cold - command_seconds(words, folder, EVENHAND_CACHE=folder)

        return {
            "First compile (seconds)": compiling("heuristic"),
            "Compiling a search, after that (seconds)": compiling("search:2"),
            "Compiling a @bot, after that (seconds; target: about 2)": compiling("own.py"),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000, help="games in a long run")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    games, seen = options.games, defaultdict(list)
    assemble_seconds(10, 1)  # fills the cache
    for _ in range(options.repeats):
        reference = reference_rate()
        kernel_1, run_1 = kernel_rate(games // 4, 1), games / assemble_seconds(games, 1)
        kernel_2, run_2 = kernel_rate(games // 4, 2), games / assemble_seconds(games, 2)
        figures = {
            "Reference model, greedy (games a second)": reference,
            "Kernel, 1 process (games a second)": kernel_1,
            "Kernel, 2 processes (games a second)": kernel_2,
            "Whole command, 1 worker (games a second)": run_1,
            "Whole command, 2 workers (games a second)": run_2,
            "Kernel / reference (target: at least 100)": kernel_1 / reference,
            "Command / kernel, 1 worker (target: at least 0.60)": run_1 / kernel_1,
            "Command's gain from 2 / kernel's gain (target: at least 0.85)": run_2 / run_1 / (kernel_2 / kernel_1),
            f"{games:,} games and their report, 2 workers (seconds)": games / run_2,
            "10,000 games and their report (seconds)": assemble_seconds(10_000, None),
            "--help (seconds)": command_seconds(["--help"], ROOT),
            "Ten versions / one run of as many games (target: at most 1.2)": ten_variants_over_one_run(games),
        }
        for name, value in (figures | compile_seconds()).items():
            seen[name].append(value)
    print_medians(seen)


if __name__ == "__main__":
    main()
