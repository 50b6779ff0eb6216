"""`run`: the game as it stands, with any experiments and other bots beside it."""

from collections.abc import Sequence

from analyses.experiments import experiment_arms
from analyses.requests import Request, Running, set_up
from analyses.robustness import field_arms
from analyses.simulation import simulate
from analyses.versions import skill_arms
from simulator.run_folder import RunFolder


def run(
    request: Request,
    running: Running,
    experiments: Sequence[str] = (),
    cards: Sequence[str] = (),
    actions: Sequence[str] = (),
    robust: bool = False,
) -> RunFolder:
    named = {"--experiment": experiments, "--card": cards, "--action": actions}
    more = [word for option, values in named.items() for value in values for word in (option, value)]
    root = set_up(request, request.command("run", *more, *["--robust"] * robust))
    arms = experiment_arms(root, experiments, cards, actions) + skill_arms(root) + (field_arms(root) if robust else [])
    with running.pool() as pool:
        return simulate(root, arms, running, pool)
