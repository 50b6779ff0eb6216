"""Studies of the statistics against known answers. The tests make them small, and a benchmark makes them large."""

import numpy as np

from analyses.measures.changes import effect_change
from analyses.measures.choices import choice_tables
from analyses.measures.effects import judge_cards
from analyses.measures.paired import change
from analyses.measures.results import CountResults
from analyses.measures.statistics import Ratios, judge, share_interval
from analyses.measures.sums import Sums
from analyses.plans.run import plan_run
from analyses.service.manifests import manifest_of
from analyses.service.precision import first_stage, games_for
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec
from analyses.service.versions import edited
from simulator.engine.pairing import paired_sums
from simulator.engine.ratios import WIN, Measure
from simulator.storage.parts import MOMENTS, encode
from simulator.storage.totals import Totals
from tests.reference import pig
from tests.support import ROOT, as_edits, set_up_for

STALL = ROOT / "tests" / "stall"
STALL_WORTHS = (np.array([0, 4, 2, 1, 5, 0]) - 2) / 40  # for each round that a card is held
CROSSROADS = ROOT / "tests" / "crossroads"
# In points, each against the other copies in its deck, and each habit against the bot `middling`.
CROSSROADS_DRAWS = {"Thistle": -1.5, "Clover": 3, "Stone": -6, "Spring": -2 / 3, "Orchard": 22 / 3}
CROSSROADS_HABITS = [1, -4, 0, 0, 1.5, 7, 0, 0, 3, -3, 0, 0, 0]
HOLD_AT_20, HOLD_AT_25 = pig.weighted(1, 19.5), pig.weighted(1, 24.5)


def sums_of(part):
    return Sums(Totals().plus(part.sums))


def shares(*sums):
    """The total of some batches' ratios."""
    return Ratios(*(sum(part[moment].astype(float) for part in sums) for moment in MOMENTS)).in_units_of(WIN)


def small_runs(game, measure, games, runs, **options):
    """The sums of many runs, one row each."""
    setup = set_up_for(game, **options)
    arm = setup.playable(max(setup.lineups))
    return shares(
        np.array([arm.factory.kernel().play(arm.input, n * games, games).ratios[measure] for n in range(runs)])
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
    arm = setup.playable(2)
    for run in range(runs):
        sums = sums_of(encode(arm.factory.kernel().play(arm.input, run * 150, 150), arm.input, False))
        count = CountResults(manifest_of(setup), 2, sums, 2)
        judged = judge_cards(count.judge, count.entry.cards)
        found.append(np.array([judged.low, judged.high])[:, 2] - judged.fair[2])
    return covered(np.transpose(found), 5 / 16)


def paired_difference(runs, games=400):
    """Gives the coverage, and the fewest deals that differed in any run."""
    root = set_up_for("pig", strategies=["hold-at-20"])
    before, after = root.playable(2), edited(root, as_edits({"rules.head_start": 30})).playable(2)
    exact, found = pig.first_player_wins(HOLD_AT_20, HOLD_AT_20), []
    for run in range(runs):
        old, new = (arm.factory.kernel().play(arm.input, run * games, games, True) for arm in (before, after))
        part = encode(new, after.input, False, paired_sums(old, before.input, new, after.input, None))
        moved = change(sums_of(part), "seat")
        found.append([*moved.interval(), moved.differing])
    low, high, differing = np.array(found)[..., 0].T
    return covered((low, high), exact[30] - exact[0]), differing.min()


def with_precision(runs, precision=0.04):
    setup, found = set_up_for("kuhn-poker", strategies=["random"], games=10_000), []
    arm = setup.playable(2)
    for run in range(runs):
        count, played, batches = manifest_of(setup).count(2).model_copy(), 0, []
        count.games = first_stage(count)
        while played < count.games:
            batch = arm.factory.kernel().play(arm.input, run * 10_000 + played, count.games - played)
            batches.append(batch.ratios[Measure.SEAT])
            wins, played = shares(*batches), count.games
            low, high = share_interval(wins)
            count.games = games_for(max(wins.mean[0] - low[0], high[0] - wins.mean[0]) / precision, count, 10_000)
        found.append((low[0], high[0]))
    return covered(np.transpose(found), 9 / 16)


def false_alarms(runs):
    dealt = small_runs(ROOT / "tests/made_up", Measure.DEALT, 500, runs, edits={"rules.dice": True})
    return (judge(dealt, 1 / 3, 0, tests=43, games=500).verdict == "matters").any(axis=1).mean()


def worth(runs, games=2_000):
    """Over every card of a game whose bots choose at random. A card is held for a round and a half, on average."""
    found = []
    with Service(workers=1) as service:
        for seed in range(runs):
            plan = plan_run(RunSpec(game=STALL, games=games, seed=seed, strategies=["random"]))
            (count,) = finished(service.request(Execution(store=False)).play(plan)).counts
            found.append(count.ratings.worth().interval())
    return covered(np.swapaxes(found, 0, 1), 1.5 * STALL_WORTHS)


def draws_and_habits(runs, games=4_000):
    """The coverage of each. A habit that changes no result has no error, and is left out."""
    draws, habits = [], []
    with Service(workers=1) as service:
        for seed in range(runs):
            plan = plan_run(RunSpec(game=CROSSROADS, games=games, seed=seed, strategies=["middling"]))
            results = finished(service.request(Execution(store=False)).play(plan))
            draws.append(results.counts[0].ratings.draw.interval())
            habits.append(choice_tables(results)[0][1]["low", "high"].to_numpy().T)
    truth = np.array(CROSSROADS_HABITS) / 40
    return (
        covered(np.swapaxes(draws, 0, 1), np.array(list(CROSSROADS_DRAWS.values())) / 40),
        covered(np.swapaxes(habits, 0, 1)[..., truth != 0], truth[truth != 0]),
    )


def variance_ratios(games):
    """Paired over unpaired, for a seat and for the edited Hero: medians over one-point edits to each Hero."""
    root, seats, heroes = set_up_for("assemble", 4), [], []
    rows = root.loaded.design.sheets["heroes"].rows
    versions = [edited(root, as_edits({f"heroes.{row.name}.points": row.points + 1})) for row in rows]
    measure = Service(workers=1).request(Execution(store=False)).measure
    before = CountResults(manifest_of(root), 4, measure([root], 4, range(games))[0], 2)
    for at, sums in enumerate(measure(versions, 4, range(games), baseline=root)):
        seat, hero = change(sums, "seat", 4), effect_change(before, CountResults(manifest_of(root), 4, sums, 2))
        seats += list(seat.variance / seat.unpaired)
        heroes.append(hero.variance[at] / hero.unpaired[at])
    return np.nanmedian(seats), np.nanmedian(heroes)
