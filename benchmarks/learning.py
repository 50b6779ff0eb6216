"""The learned bot: python -m benchmarks.learning [strength] [lists] [kuhn] [speed] [luck] [--game NAME]

`speed` needs the `peers` extra. It plays the shipped bot, and the others train from nothing.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analyses.measures.paired import change
from analyses.measures.statistics import MATTERS, share_interval, verdict
from analyses.service.emitting import emitted
from analyses.service.schooling import Schooling
from analyses.service.service import Service
from analyses.service.specs import Execution
from analyses.service.versions import edited
from benchmarks.peers import TEXT_GAMES, open_spiel
from benchmarks.timing import machine, print_medians, rate
from strategies.learned import LEARNED
from tests.strategies import kuhn as kuhn_poker
from tests.support import ROOT, as_edits, set_up_for

BUILDER = ROOT / "tests" / "builder"


class Case(NamedTuple):
    game: str
    players: int
    against: str
    target: float
    games: int
    variants: tuple = ()
    minutes: float = 1


CASES = {
    "smithy-only": Case("dominion", 2, "tuned-smithy", 48, 8_000, ("smithy-only",)),
    "dominion": Case("dominion", 2, "tuned-money", 70, 2_000),
    "pig": Case("pig", 2, "hold-at-20", 52, 200_000),
    "hearts": Case("hearts", 4, "cautious", 27, 12_000),
    "love-letter": Case("love-letter", 4, "careful", 27, 60_000),
    "sushi-go": Case("sushi-go", 4, "set-collector", 27, 4_000),
    "builder": Case(str(BUILDER), 2, str(BUILDER / "big_money.py"), 70, 20_000),
    "assemble": Case("assemble", 4, "heuristic", 30, 20_000),
    "assassincon": Case("assassincon", 5, "heuristic", 20, 5_000),
    "assassins-and-assets": Case("assassins-and-assets", 4, "heuristic", 25, 40_000, minutes=6),
    "gundam-assemble": Case("gundam-assemble", 2, "heuristic", 50, 6_000, minutes=3),
}
LIST_BOTS = {"hearts": (32, 1_200), "love-letter": (32, 8_000), "sushi-go": (45, 400)}  # a search's most, and games


def trained(request, scenario, minutes=1, seed=0, start=None):
    schooling = Schooling(scenario, start or scenario.seated[0], minutes, seed, snapshots=[1])
    return LEARNED.given(schooling.pupil, request.trainer.train(schooling, "").settings)


def wins_of(request, scenario, seated, games):
    (sums,) = request.measure([scenario.varied(seated=seated)], scenario.players[0], range(games))
    wins = sums.win_shares("strategy")
    value, low, high = (100 * figure[0] for figure in (wins.mean, *share_interval(wins)))
    unfinished = f", with {sums.unfinished} unfinished" if sums.unfinished else ""
    return f"{value:.1f} ({low:.1f} to {high:.1f}) of {games:,}{unfinished}"


def strength(request, only):
    print("| Game | Against | Wins in 100 | Target | Seconds of training |")
    for name, case in CASES.items():
        if name in (only or CASES):
            scenario = set_up_for(case.game, case.players, strategies=["learned"], variants=case.variants)
            trained(request, scenario, 1e-4)  # so that compiling is not timed
            start = time.perf_counter()
            bot = trained(request, scenario, case.minutes)
            seconds = time.perf_counter() - start
            rival = scenario.loaded.reader().read(case.against)
            wins = wins_of(request, scenario, [bot, rival], case.games)
            print(f"| {name} | {rival.name} | {wins} | {case.target} | {seconds:.0f} |", flush=True)


def lists(request, only):
    for name, (most, games) in LIST_BOTS.items():
        if name in (only or LIST_BOTS):
            scenario = set_up_for(name, 4, strategies=["search:300:random", CASES[name].against])
            wins = wins_of(request, scenario, scenario.seated, games)
            print(f"{name}: a random search among {CASES[name].against} wins {wins}; at most {most}", flush=True)


def kuhn(request, only):
    scenario = set_up_for("kuhn-poker", strategies=["learned"])
    policies = kuhn_poker.policies(scenario.varied(seated=[trained(request, scenario)]))
    chips = ", ".join(f"{kuhn_poker.exploitability(policy):.4f}" for policy in policies)
    print(f"Kuhn poker: the best reply to each training wins {chips} chips a hand")


def speed(request, only, size=1_200):
    arm = request.teacher.scenario(set_up_for("hearts", strategies=["learned"])).playable(4)
    theirs = open_spiel(TEXT_GAMES["hearts"].name, 2_000)
    seen = defaultdict(list)
    for _ in range(9):
        for how, given in (("interpreted", arm.input), ("emitted", emitted(arm).input)):
            ours = rate(lambda n, given=given: arm.factory.kernel().play(given, n * size, size).games, 0.4)
            seen[f"Learned self-play at Hearts, {how}, in games a second"].append(ours)
            seen[f"Times OpenSpiel's random play, {how} (target: 0.4)"].append(ours / rate(theirs, 0.4))
    print_medians(seen)


def luck(request, only, repeats=100, games=24_000, minutes=0.004):
    """Pig to 40, in which a short training leaves much to luck. Each repeat has its own trainings and deals.

    One edit gives seat 2 a start. The harmless one moves a cap on moves that no game reaches.
    """
    edits = {"a head start": {"rules.head_start": 5}, "a harmless edit": {"rules.max_moves": 9_000}}
    seen = defaultdict(list)
    for repeat in range(repeats):
        root = set_up_for("pig", strategies=["learned"], edits={"rules.goal": 40}, seed=repeat)
        base = trained(request, root, minutes, seed=repeat)
        versions = [root, *(edited(root, as_edits(each)) for each in edits.values())]
        before, *after = (
            version.varied(seated=[trained(request, version, minutes / 5, 1_000 * number + repeat + repeats, base)])
            for number, version in enumerate(versions)
        )
        own, *others = request.measure([before, *after], 2, range(games), before)
        for label, ratios in (("with", own.win_shares("seat")), ("without", _unlucky(own.win_shares("seat")))):
            seen[f"Seat 1's share, {label} the luck of training"].append((ratios.mean, *share_interval(ratios)))
        for name, sums in zip(edits, others, strict=True):
            moved = change(sums, "seat")
            seen[f"Its change by {name}"].append((moved.value, *moved.interval()))
            seen[f"Its change by {name}, without"].append((moved.value, *replace(moved, luck=None).interval()))
    for name, found in seen.items():
        values, lows, highs = np.array(found)[:, :, 0].T
        covered = ((lows <= values.mean()) & (values.mean() <= highs)).sum()
        print(f"{name}: {values.mean() * 100:.1f}; {covered} of {repeats} intervals hold that mean")
    _, lows, highs = np.array(seen["Its change by a harmless edit"])[:, :, 0].T
    print(f"The harmless edit was said to matter {(verdict(lows, highs, 0.02) == MATTERS).sum()} times")


def _unlucky(ratios):
    return replace(ratios, by_training=None)


def main():
    parts = {part.__name__: part for part in (strength, lists, kuhn, speed, luck)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--game", action="append")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    print(machine())
    with Service(options.workers) as service:
        for name in options.parts:
            parts[name](service.request(Execution(store=False)), options.game)


if __name__ == "__main__":
    main()
