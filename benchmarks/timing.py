"""What the benchmarks share."""

import os
import platform
import subprocess
import sys
import time
from statistics import median

import psutil


def machine():
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def use_one_core():
    """For this process and those that it starts, where the system allows."""
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[-1:])


def rate(play, seconds=1.0):
    """`play(n)` plays its nth batch, and says how large that was. This is per second of processor time."""
    play(0)
    start, done, batches = time.process_time(), 0, 0
    while time.process_time() - start < seconds:
        batches += 1
        done += play(batches)
    return done / (time.process_time() - start)


def command_words(words):
    return [sys.executable, "-m", "evenhand", *map(str, words)]


def command_seconds(words, folder, **environment):
    """The whole command, from starting Python to the written report."""
    start = time.perf_counter()
    subprocess.run(command_words(words), cwd=folder, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - start


def print_medians(seen):
    """For each figure's name, its values over the repeats."""
    print(f"{machine()}; median (least to most)")
    for name, values in seen.items():
        middle, least, most = (
            f"{v:,.0f}" if v >= 100 else f"{v:.2f}" for v in (median(values), min(values), max(values))
        )
        print(f"{name:64}{middle:>8}  ({least} to {most})")
