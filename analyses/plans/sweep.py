"""`sweep`: one or two knobs over their ranges, all on the same deals."""

import itertools
import math
from collections.abc import Sequence

from analyses.plans.knobs import KnobSpec, read_knobs
from analyses.service.arms import Plan, paired_arm
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec
from analyses.service.versions import edited
from simulator.errors import InputError, Option, Problems
from simulator.loading.keys import as_text

MAX_POINTS = 400


def plan_sweep(spec: RunSpec, asked: Sequence[KnobSpec]) -> Plan:
    root = Scenario.of(spec, spec.asked(knobs=asked))
    knobs = [knob for each in asked for knob in read_knobs(each, root.loaded)]
    if not 1 <= len({knob.key for knob in knobs}) == len(knobs) <= 2:
        words = "a sweep takes one or two different knobs, as in "
        raise InputError.at(Option("knobs"), words, Option("knobs", "rules.KEY=1..5"), f", not {len(knobs)}.")
    if (points := math.prod(len(knob.values) for knob in knobs)) > MAX_POINTS:
        words = f"that is {points:,} versions, and the limit is {MAX_POINTS}. Use a step, as in 0..20:5."
        raise InputError.at(Option("knobs"), words)
    problems = Problems()
    arms = []
    for values in itertools.product(*(knob.values for knob in knobs)):
        with problems.gather():
            scenario = edited(root, [knob.set_to(value) for knob, value in zip(knobs, values, strict=True)])
            arms.append(paired_arm(root, scenario, name=" and ".join(values), role="point", details={"values": values}))
    problems.check()
    described = [
        {"key": str(knob.key), "values": knob.values, "now": as_text(knob.now), "row": knob.key.card} for knob in knobs
    ]
    return Plan("sweep", root, arms, {"knobs": described}, worth=worth_experiment(root, spec.worth))
