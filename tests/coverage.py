"""Studies of the statistics against known answers. The tests make them small, and a benchmark makes them large."""

import numpy as np

from analyses.cards import judge_cards
from analyses.changes import change, effect_change
from analyses.precision import first_stage, games_for
from analyses.results import CountResults
from analyses.simulation import measure
from analyses.statistics import Ratios, judge, share_interval
from analyses.sums import Sums
from analyses.versions import edited
from simulator.pairing import paired_sums
from simulator.parts import MOMENTS, encode
from simulator.runner import Pool, Progress
from simulator.tally import WIN, Measure
from tests.reference import pig
from tests.support import ROOT, set_up_for

HOLD_AT_20, HOLD_AT_25 = pig.weighted(1, 19.5), pig.weighted(1, 24.5)


def shares(*sums):
    """The total of some batches' ratios."""
    return Ratios(*(sum(part[moment].astype(float) for part in sums) for moment in MOMENTS)).in_units_of(WIN)


def small_runs(game, measure, games, runs, **options):
    """The sums of many runs, one row each."""
    setup = set_up_for(game, **options)
    arm = setup.arm(max(setup.tables))
    return shares(
        np.array([arm.recipe.kernel().play(arm.match, n * games, games).ratios[measure] for n in range(runs)])
    )


def covered(interval, truth):
    return float(np.mean((interval[0] <= truth) & (truth <= interval[1])))


def seat(runs):
    wins = small_runs("tic-tac-toe", Measure.SEAT, 120, runs, strategies=["random"])
    return covered(np.array(share_interval(wins))[..., 0], 737 / 1260 + 4 / 63)


def strategy(runs):
    wins = small_runs("pig", Measure.STRATEGY, 120, runs, strategies=["hold-at-25", "hold-at-20"])
    first, second = pig.first_player_wins(HOLD_AT_25, HOLD_AT_20), pig.first_player_wins(HOLD_AT_20, HOLD_AT_25)
    return covered(np.array(share_interval(wins))[..., 0], (first[0] + 1 - second[0]) / 2)


def card_effect(runs):
    setup, found = set_up_for("kuhn-poker", strategies=["random"]), []
    arm = setup.arm(2)
    for run in range(runs):
        sums = Sums(encode(arm.recipe.kernel().play(arm.match, run * 150, 150), arm.match, False).sums)
        count = CountResults(setup.manifest, 2, sums, 2)
        judged = judge_cards(count.judge, count.entry.cards)
        found.append(np.array([judged.low, judged.high])[:, 2] - judged.fair[2])
    return covered(np.transpose(found), 5 / 16)


def paired_difference(runs, games=400):
    """Gives the coverage, and the fewest deals that differed in any run."""
    root = set_up_for("pig", strategies=["hold-at-20"])
    before, after = root.arm(2), edited(root, [("rules.head_start", 30)]).arm(2)
    exact, found = pig.first_player_wins(HOLD_AT_20, HOLD_AT_20), []
    for run in range(runs):
        old, new = (arm.recipe.kernel().play(arm.match, run * games, games, True) for arm in (before, after))
        part = encode(new, after.match, False, paired_sums(old, before.match, new, after.match, None))
        moved = change(Sums(part.sums), "seat")
        found.append([*moved.interval(), moved.differing])
    low, high, differing = np.array(found)[..., 0].T
    return covered((low, high), exact[30] - exact[0]), differing.min()


def with_precision(runs, precision=0.04):
    setup, found = set_up_for("kuhn-poker", strategies=["random"], games=10_000), []
    arm = setup.arm(2)
    for run in range(runs):
        count, played, batches = setup.manifest.count(2).model_copy(), 0, []
        count.games = first_stage(count)
        while played < count.games:
            batch = arm.recipe.kernel().play(arm.match, run * 10_000 + played, count.games - played)
            batches.append(batch.ratios[Measure.SEAT])
            wins, played = shares(*batches), count.games
            low, high = share_interval(wins)
            count.games = games_for(max(wins.mean[0] - low[0], high[0] - wins.mean[0]) / precision, count, 10_000)
        found.append((low[0], high[0]))
    return covered(np.transpose(found), 9 / 16)


def false_alarms(runs):
    dealt = small_runs(ROOT / "tests/made_up", Measure.DEALT, 500, runs, edits={"rules.dice": True})
    return (judge(dealt, 1 / 3, 0, tests=43, games=500).verdict == "matters").any(axis=1).mean()


def variance_ratios(games):
    """Paired over unpaired, for a seat and for the edited Hero: medians over one-point edits to each Hero."""
    root, seats, heroes = set_up_for("assemble", 4), [], []
    rows = root.study.design.sheets["heroes"].rows
    versions = [edited(root, [(f"heroes.{row.name}.points", row.points + 1)]) for row in rows]
    pool = Pool(1, None, None, Progress())
    before = CountResults(root.manifest, 4, measure([root], 4, range(games), pool)[0], 2)
    for at, sums in enumerate(measure(versions, 4, range(games), pool, baseline=root)):
        seat, hero = change(sums, "seat", 4), effect_change(before, CountResults(root.manifest, 4, sums, 2))
        seats += list(seat.variance / seat.unpaired)
        heroes.append(hero.variance[at] / hero.unpaired[at])
    return np.nanmedian(seats), np.nanmedian(heroes)
