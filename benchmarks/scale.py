"""Time, memory and disk as four-player Assemble! runs grow: python -m benchmarks.scale"""

import argparse
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import command_words, machine


def measure(games, strategy):
    """Seconds, the most memory that any one process took, and the run folder's size."""
    words = ["run", "assemble", "--players", 4, "--games", games, "--strategy", strategy]
    with tempfile.TemporaryDirectory() as folder:
        start, peak = time.perf_counter(), 0
        run = psutil.Popen(command_words(words), cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(process.memory_info().rss for process in [run, *run.children(recursive=True)]))
            time.sleep(0.05)
        assert run.returncode == 0
        return time.perf_counter() - start, peak, sum(file.stat().st_size for file in Path(folder).rglob("*.parquet"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, nargs="+", default=[2, 20, 100])
    parser.add_argument("--strategy", default="heuristic")
    options = parser.parse_args()
    measure(10, options.strategy)  # fills the cache
    print(f"{machine()}\n\n| Games | Seconds | Seconds a million | Largest process, MiB | Disk, MB |")
    for millions in options.millions:
        seconds, peak, disk = measure(millions * 10**6, options.strategy)
        cells = f"{seconds:,.0f} | {seconds / millions:.1f} | {peak / 2**20:.0f} | {disk / 1e6:,.0f}"
        print(f"| {millions} million | {cells} |", flush=True)


if __name__ == "__main__":
    main()
