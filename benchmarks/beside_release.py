"""Today's code beside a release, through the whole command, interleaved: python -m benchmarks.beside_release"""

import argparse
import io
import json
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.timing import command_seconds, print_medians
from tests.support import ROOT

RELEASE = "822d40f"


def unpack_release(folder):
    """From the project's own history."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def timed(code, game, games, workers):
    """The seconds that a run takes, and its digest."""
    with tempfile.TemporaryDirectory() as folder:
        words = ["run", game, "--players", 4, "--games", games, "--workers", workers, "--out", "out"]
        seconds = command_seconds(words, folder, PYTHONPATH=str(code))
        return seconds, json.loads(Path(folder, "out/manifest.json").read_bytes())["counts"][0]["digest"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300_000, help="games for each worker")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    seen = defaultdict(list)
    with tempfile.TemporaryDirectory() as release:
        unpack_release(release)
        game = Path(release, "configs/assemble")
        for code in (release, ROOT):
            timed(code, game, 10, 1)  # fills the cache
        for repeat in range(options.repeats):
            for workers in (1, 2):
                order = (release, ROOT) if repeat % 2 else (ROOT, release)
                found = {code: timed(code, game, options.games * workers, workers) for code in order}
                (before, digest), (now, same_digest) = found[release], found[ROOT]
                if digest != same_digest:
                    raise SystemExit(f"These are not the release's games: {same_digest}, and not {digest}.")
                seen[f"Assemble!, --workers {workers}, today (games a second)"].append(options.games * workers / now)
                seen[f"Assemble!, --workers {workers}, as a multiple of {RELEASE}"].append(before / now)
    print_medians(seen)


if __name__ == "__main__":
    main()
