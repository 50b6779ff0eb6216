"""Giving each learned bot of a plan the networks that it needs: shipped, cached, trained, or adapted to a version."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from analyses.service.arms import Arm, Plan, identical_counts
from analyses.service.scenarios import Scenario
from analyses.service.schooling import Schooling
from analyses.service.stamps import shipped_start, version_hash
from analyses.service.training import Trainer
from simulator.engine.pairing import FORCE
from simulator.execution.progress import Progress
from simulator.storage.manifest import Strategy
from strategies.learned import LEARNED, LearnedSettings

_FOR_A_COPY = 0.5  # of its minutes, for a bot that starts from one for another version
_FOR_A_VERSION = 0.2
_FOR_ALL_VERSIONS = 4.0  # so that each of many gets less
_LEAST_FOR_A_VERSION = 0.04
_TO_FIND_A_USE = 4  # times as long, for a card that it is forced to take


def about(seconds: float) -> str:
    if seconds < 50:
        return f"about {max(round(seconds / 5) * 5, 5)} seconds"
    return "about a minute" if seconds < 90 else f"about {round(seconds / 60)} minutes"


def _pupil_in(strategy: Strategy) -> Strategy | None:
    """What of a bot is trained. Bots that differ only by habits, or by searching, share their networks."""
    settings = LEARNED.of(strategy)
    return LEARNED.given(Strategy(name="", weights=strategy.weights), settings) if settings else None


def _pupils(scenarios: Sequence[Scenario]) -> list[Strategy]:
    found: list[Strategy] = []
    for strategy in (strategy for scenario in scenarios for strategy in scenario.strategies):
        if (pupil := _pupil_in(strategy)) and pupil not in found:
            found.append(pupil)
    return found


def _reseated(scenario: Scenario, taught: Sequence[tuple[Strategy, LearnedSettings]]) -> Scenario:
    def reseat(strategy: Strategy) -> Strategy:
        settings = next((settings for pupil, settings in taught if pupil == _pupil_in(strategy)), None)
        return LEARNED.given(strategy, settings) if settings else strategy

    seated = [reseat(strategy) for strategy in scenario.seated]
    return scenario if seated == list(scenario.seated) else scenario.varied(seated=seated)


class Teacher:
    def __init__(self, trainer: Trainer, progress: Progress) -> None:
        self._trainer = trainer
        self._progress = progress

    def scenario(self, scenario: Scenario) -> Scenario:
        """With each of its learned bots fit to play."""
        return _reseated(scenario, [(pupil, self.ready(pupil, scenario)) for pupil in _pupils([scenario])])

    def plan(self, plan: Plan) -> Plan:
        """Each version's bot is trained further from the root's, and so is the root's, to be fair."""
        scenarios = [plan.root, *(arm.scenario for arm in plan.arms)]
        pupils = _pupils(scenarios)
        if not pupils:
            return plan
        versions = [_version_of(plan, arm) for arm in (None, *plan.arms)]
        taught: dict[Hashable, list[tuple[Strategy, LearnedSettings]]] = {version: [] for version in versions}
        for pupil in pupils:
            met: dict[Hashable, Scenario] = {versions[0]: plan.root}
            for version, scenario in zip(versions, scenarios, strict=True):
                if pupil in _pupils([scenario]):
                    met.setdefault(version, scenario)
            for version, settings in zip(met, self._for_versions(pupil, list(met.values())), strict=True):
                taught[version].append((pupil, settings))
        root, *others = (_reseated(each, taught[version]) for each, version in zip(scenarios, versions, strict=True))
        arms = [_with_scenario(arm, root, scenario) for arm, scenario in zip(plan.arms, others, strict=True)]
        return replace(plan, root=root, arms=arms)

    def untrained(self, scenario: Scenario, spare: LearnedSettings | None) -> tuple[Scenario, bool]:
        """With bots that can play at once, and whether they are just those that `scenario` would give it.

        A learned bot that is not ready has the `spare` networks, or those that it would start from. With none, it
        plays at random.
        """
        is_ready = True
        seated = []
        for strategy in scenario.seated:
            if pupil := _pupil_in(strategy):
                found = self._needed(pupil, scenario)
                if isinstance(found, Schooling):
                    cached = self._trainer.cached(found)
                    is_ready = is_ready and cached is not None
                    found = cached or spare or found.start
                fixed = LEARNED.given(strategy, found.model_copy(update={"adapts": False}))
                strategy = fixed if found.networks else scenario.loaded.reader().read("random")
            seated.append(strategy)
        return (scenario if seated == list(scenario.seated) else scenario.varied(seated=seated)), is_ready

    def ready(self, pupil: Strategy, scenario: Scenario) -> LearnedSettings:
        schooling = self._needed(pupil, scenario)
        if not isinstance(schooling, Schooling):
            return schooling
        if not self._trainer.cached(schooling):
            what = "this version of the game" if schooling.start.networks else "the game, by playing it"
            time = about(self._trainer.seconds_for(schooling.minutes))
            self._progress.note(f"A bot is learning {what}. That takes {time}, and is kept for next time.")
        return self._trainer.train(schooling, "Learning").settings

    @staticmethod
    def _needed(pupil: Strategy, scenario: Scenario) -> LearnedSettings | Schooling:
        """Networks that will do as they are, or else the training that it takes."""
        asked = LEARNED.of(pupil)
        assert asked
        if asked.networks and (not asked.adapts or _knows(asked, scenario)):
            return asked
        start = asked if asked.networks else shipped_start(scenario.loaded)
        if start and not asked.networks:
            start = start.model_copy(update={"adapts": asked.adapts})
        if start and _knows(start, scenario) and asked.minutes <= 1:
            return start
        minutes = (
            _FOR_A_COPY if asked.networks else asked.minutes * (_FOR_A_COPY if start and asked.minutes <= 1 else 1)
        )
        return Schooling(scenario, LEARNED.given(pupil, start or LearnedSettings(adapts=asked.adapts)), minutes)

    def _for_versions(self, pupil: Strategy, versions: Sequence[Scenario]) -> list[LearnedSettings]:
        """The first is the root."""
        base = self.ready(pupil, versions[0])
        if len(versions) == 1 or not base.adapts:
            return [base] * len(versions)
        asked = LEARNED.of(pupil)
        assert asked
        share = max(min(_FOR_A_VERSION, _FOR_ALL_VERSIONS / len(versions)), _LEAST_FOR_A_VERSION)
        minutes = share * (min(asked.minutes, 1) if asked.networks else asked.minutes)
        if any(version.experiment and version.experiment.kind == FORCE for version in versions):
            minutes *= _TO_FIND_A_USE
        schoolings = [Schooling(scenario, LEARNED.given(pupil, base), minutes, seed=1) for scenario in versions]
        if waiting := sum(not self._trainer.cached(schooling) for schooling in schoolings):
            time = about(self._trainer.seconds_for(minutes * waiting))
            self._progress.note(f"The learned bot will first adapt to each of {len(versions)} versions, in {time}.")
        return [
            self._trainer.train(schooling, f"Adapting to version {number} of {len(versions)}").settings
            for number, schooling in enumerate(schoolings, start=1)
        ]


def _knows(settings: LearnedSettings, scenario: Scenario) -> bool:
    return settings.version == version_hash(scenario.loaded) and set(scenario.players) <= set(settings.players)


def _version_of(plan: Plan, arm: Arm | None) -> Hashable:
    """One that plays just as the root does is the root's."""
    is_the_root = arm is None or (arm.entry.baseline == 0 and set(arm.entry.identical) == set(arm.scenario.players))
    scenario = plan.root if arm is None or is_the_root else arm.scenario
    return version_hash(scenario.loaded), scenario.experiment and scenario.experiment.model_dump_json()


def _with_scenario(arm: Arm, root: Scenario, scenario: Scenario) -> Arm:
    identical = arm.entry.identical
    if identical and arm.entry.baseline == 0:
        identical = identical_counts(root, scenario)
    return Arm(arm.entry.model_copy(update={"identical": identical}), scenario)
