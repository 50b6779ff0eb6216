"""`run`: the game as it stands, with any experiments and other bots beside it."""

from collections.abc import Sequence

from analyses.plans.experiments import experiment_arms
from analyses.plans.other_bots import field_arms
from analyses.service.arms import Plan, skill_arms
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.specs import RunSpec


def plan_run(
    spec: RunSpec,
    experiments: Sequence[str] = (),
    cards: Sequence[str] = (),
    actions: Sequence[str] = (),
    robust: bool = False,
) -> Plan:
    root = Scenario.of(spec, spec.asked(experiments=experiments, cards=cards, actions=actions, robust=robust))
    arms = experiment_arms(root, experiments, cards, actions) + skill_arms(root)
    if robust:
        arms += field_arms(root)
    return Plan("run", root, arms, worth=worth_experiment(root, spec.worth), choices=spec.worth is not False)
