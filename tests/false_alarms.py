"""How often each kind of sentence is said of a game with nothing to find. Tests and a benchmark both ask.

In Lab every card is the same, no seat has an edge, and no bot does better than another. So any label that says
otherwise, any fairest version, any best value and anything on the shortlist is a false alarm.
"""

from analyses.measures.fairness import fairness
from analyses.measures.robustness import DEPENDS, GROWS, robustness
from analyses.measures.shortlist import standing
from analyses.measures.sweeps import figure_table, fit_table, sweep_outcomes, sweep_table
from analyses.plans.compare import plan_compare
from analyses.plans.knobs import KnobSpec
from analyses.plans.run import plan_run
from analyses.plans.sweep import plan_sweep
from analyses.service.service import Service, finished
from analyses.service.specs import Execution, RunSpec
from tests.coverage import STALL
from tests.support import ROOT, as_edits

LAB = ROOT / "tests" / "lab"
DUELS = ["short-duel", "long-duel"]
ALL_ALIKE = {f"cards.{card}.yield": 2 for card in ("Bean", "Hen", "Goat", "Vine", "Cow", "Oak")}


def labels(play, **terms):
    results = play(lambda _: plan_run(RunSpec(game=LAB, players=[3], **terms), robust=True))
    found = robustness(results, results.counts[0]).labels
    return found["matters_for_some"].any() or found["label"].is_in([GROWS, DEPENDS]).any()


def fairest(play, **terms):
    spec = RunSpec(
        game=LAB, players=[3], variants=DUELS, edits=as_edits({"rules.duel": 6}), strategies=["random"], **terms
    )
    results = play(lambda request: plan_compare(spec, request))
    return fairness(results, results.counts[0]).is_sure


def best_value(play, **terms):
    spec = RunSpec(game=LAB, players=[3], strategies=["random"], **terms)
    results = play(lambda _: plan_sweep(spec, [KnobSpec.parse("rules.duel=0..12:3")]))
    table = sweep_table(results)
    (outcome,) = sweep_outcomes(table, fit_table(results, table), figure_table(results))
    return outcome.best is not None


def shortlist(play, **terms):
    return bool(standing(play(lambda _: plan_run(RunSpec(game=LAB, **terms)))).shortlist)


def shortlist_by_worth(play, **terms):
    spec = RunSpec(game=STALL, edits=as_edits(ALL_ALIKE), strategies=["random"], **terms)
    return bool(standing(play(lambda _: plan_run(spec))).shortlist)


def rate(alarm, runs, games, tolerance):
    with Service(workers=1) as service:

        def play(plan):
            request = service.request(Execution(store=False))
            return finished(request.play(plan(request)))

        return sum(alarm(play, games=games, seed=seed, tolerance=tolerance) for seed in range(runs)) / runs
