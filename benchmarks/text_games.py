"""Games written as text, at full size: python -m benchmarks.text_games [answers] [assemble] [editing]"""

import argparse
import resource
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.timing import command_seconds, print_medians
from tests.language.answers import CASES, measure
from tests.language.beside_python import play_both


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
    parts = {part.__name__: part for part in (answers, assemble, editing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
