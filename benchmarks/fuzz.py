"""Any text gives a game or a clear error: python -m benchmarks.fuzz

It spoils the shipped text games, and writes sentences at random from the grammar. Each game that loads is played
compiled, with every bounds check on, and then watched uncompiled with its views and imagined states.
"""

import argparse
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.language.fuzzing import try_one


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--texts", type=int, default=3_000)
    options = parser.parse_args()
    outcomes = Counter()
    slowest = 0
    for seed in range(options.first, options.first + options.texts):
        start = time.process_time()
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcomes[try_one(seed, Path(folder, "game"))] += 1
            except Exception as error:
                outcomes["failed"] += 1
                frame = traceback.extract_tb(error.__traceback__)[-1]
                notes = " ".join(getattr(error, "__notes__", ()))
                print(f"seed {seed}: {error!r} at {Path(frame.filename).name}:{frame.lineno} {notes}", flush=True)
        slowest = max(slowest, time.process_time() - start if seed > options.first else 0)
    print(f"{dict(outcomes)}; the slowest took {slowest:.1f} s")
    raise SystemExit(outcomes["failed"] > 0)


if __name__ == "__main__":
    main()
