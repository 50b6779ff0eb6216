"""Today's code beside a release, through the whole command, interleaved: python -m benchmarks.beside_release

The release is installed from the project's history into an environment of its own, with the libraries that it had.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
import venv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import print_medians
from tests.support import ROOT

RELEASE = "822d40f"
COLD = "cold"


class Work(NamedTuple):
    players: int
    games: int
    target: float


WORK = {
    "assemble": Work(4, 1_000_000, 3),
    "gundam-assemble": Work(2, 100_000, 1.5),
    "assassincon": Work(5, 500_000, 1.5),
    "assassins-and-assets": Work(4, 250_000, 1.5),
    COLD: Work(4, 1_000_000, 2),
}


def install_release(folder):
    """Returns its Python. What is already installed there is used again."""
    python = folder / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (folder / "installed").exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder / "source", filter="data")
        venv.create(folder / "environment", with_pip=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-qc", "constraints.txt", "."], cwd=folder / "source", check=True
        )
        (folder / "installed").touch()
    return python


def timed(python, cache, *words):
    """The seconds that `evenhand run` takes, from starting Python to the written report, and the run's digest."""
    ignored = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    with tempfile.TemporaryDirectory() as folder:
        environment["EVENHAND_CACHE"] = str(cache or Path(folder, "cache"))
        command = [python, "-m", "evenhand", "run", *map(str, words), "--out", "out"]
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        return seconds, json.loads(Path(folder, "out/manifest.json").read_bytes())["counts"][0]["digest"]


def run_once(python, home, name, games):
    """Cold, it plays the shipped game on all cores. Otherwise it plays the release's own content and weights."""
    size = ("--players", WORK[name].players, "--games", games)
    if name == COLD:
        return timed(python, None, "assemble", *size)
    return timed(python, home / "cache", home / "source/configs" / name, *size, "--workers", 1)


def measure(home, names, repeats):
    seen = defaultdict(list)
    release, today = install_release(home), sys.executable
    for name in names:
        work = WORK[name]
        if name != COLD:
            for python in (release, today):
                run_once(python, home, name, 10)  # fills the cache
        for repeat in range(repeats):
            order = (release, today) if repeat % 2 else (today, release)
            found = {python: run_once(python, home, name, work.games) for python in order}
            (before, digest), (now, same_digest) = found[release], found[today]
            if name != COLD and digest != same_digest:
                raise SystemExit(f"These are not the release's games of {name}: {same_digest}, and not {digest}.")
            seen[f"{name}, {work.games:,} games: the release (seconds)"].append(before)
            seen[f"{name}: today (seconds)"].append(now)
            seen[f"{name}: times the release (target: at least {work.target})"].append(before / now)
    print_medians(seen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", help=f"any of {', '.join(WORK)}; all unless some are named")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep-in", type=Path, help="a folder in which to keep the installed release")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure((options.keep_in or Path(folder)).resolve(), options.work or list(WORK), options.repeats)


if __name__ == "__main__":
    main()
