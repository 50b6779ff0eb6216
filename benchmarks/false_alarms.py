"""How often each kind of sentence is said of a game with nothing to find: python -m benchmarks.false_alarms"""

import argparse

from tests import false_alarms

ALARMS = {
    "A label of `--robust` that says something matters, grows or depends": false_alarms.labels,
    "A fairest version, of four": false_alarms.fairest,
    "A best value, of five": false_alarms.best_value,
    "Anything on the shortlist: seats and effects at two player counts": false_alarms.shortlist,
    "Anything on the shortlist: worth": false_alarms.shortlist_by_worth,
}
TOLERANCES = (2, 0.01)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--games", type=int, default=2_000)
    given = parser.parse_args()
    print(f"| False alarms in 100, over {given.runs:,} runs of {given.games:,} games | At a tolerance of 2 | Of 0.01 |")
    print("|---|---|---|")
    for name, alarm in ALARMS.items():
        rates = [false_alarms.rate(alarm, given.runs, given.games, tolerance) for tolerance in TOLERANCES]
        print(f"| {name} | {' | '.join(f'{100 * rate:.1f}' for rate in rates)} |", flush=True)


if __name__ == "__main__":
    main()
