"""The statistics against exact answers, at five times the size of the tests: python -m benchmarks.statistics"""

import argparse

from tests import coverage


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    runs = parser.parse_args().runs
    paired, differing = coverage.paired_difference(runs)
    draws, habits = coverage.draws_and_habits(runs // 50)
    shares = {
        "A seat (tic-tac-toe, 120 games)": coverage.seat(runs),
        "A strategy (Pig, 120 games)": coverage.strategy(runs),
        "A card's effect (Kuhn poker, 150 games)": coverage.card_effect(runs),
        f"A paired difference (Pig, 400 games, of which at least {differing:.0f} differ)": paired,
        "A seat, with a precision of 4 (Kuhn poker)": coverage.with_precision(runs),
        f"A card's worth (Stall, 2,000 games; six cards in {runs // 20:,} runs)": coverage.worth(runs // 20),
        f"A card when drawn (Crossroads, 4,000 games; five cards in {runs // 50:,} runs)": draws,
        "A habit's change (the same runs; six habits)": habits,
    }
    print(f"| Of {runs:,} runs, those whose 95% interval covers the truth | In 100 |\n|---|---|")
    for name, share in shares.items():
        print(f"| {name} | {share * 100:.1f} |")
    print(f"\nRuns that flag one of 43 identical cards at tolerance 0: {coverage.false_alarms(runs):.1%}")
    seat, hero = coverage.variance_ratios(runs)
    print(f"Paired over unpaired variance for one-point edits: a seat {seat:.2f}, the edited Hero {hero:.2f}")


if __name__ == "__main__":
    main()
