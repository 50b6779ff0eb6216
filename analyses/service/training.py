"""Training a learned bot's networks, side by side on threads, and keeping them in the cache."""

import hashlib
import math
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from analyses.service.bouts import Bout
from analyses.service.emitting import emitted, repays_emitting
from analyses.service.narrator import FailedGameError
from analyses.service.practice import prepare_learning, recipe, seconds_of_work
from analyses.service.scenarios import Scenario
from analyses.service.schooling import EARLIER, HOW_IT_STARTS, Schooling, Training
from analyses.service.stamps import names_in, version_hash
from simulator.engine.batches import GameFailedError, Stop
from simulator.engine.seating import TRAININGS
from simulator.errors import CancelledError, EvenhandError
from simulator.execution.progress import Progress
from simulator.execution.runner import Runner
from simulator.language.game import TextGame
from simulator.paths import cache_folder
from simulator.storage import disk
from simulator.storage.manifest import Grade, Strategy
from simulator.upkeep import note_use
from strategies.learned import LEARNED, LearnedSettings
from strategies.learned.weights import Weights, as_text, from_text

_SECONDS_BETWEEN_LOOKS = 0.05
_LEAST_TO_JUDGE = 0.5  # minutes
_DECIDED = 3  # times a bot's weights, which makes its scores about nine times as far apart
_FIRMNESS_IN_TEXT = 0.2  # which drops its slips. With much more, rivals could foresee its bids
_CATCHING_UP = 0.45  # of the way through
_FOR_A_TRIAL = 0.07  # of a minute, or of a shorter training


@dataclass(frozen=True)
class Trained:
    settings: LearnedSettings
    snapshots: dict[float, list[str]] = field(default_factory=dict)


class Trainer:
    """Each training runs on one thread from its own seed, so the number of threads changes nothing."""

    def __init__(self, runner: Runner, threads: int, progress: Progress, stop: Stop) -> None:
        self._runner = runner
        self._threads = min(threads, TRAININGS)
        self._progress = progress
        self._stop = stop

    def seconds_for(self, minutes: float) -> float:
        """Roughly. A minute of training is reckoned for two cores."""
        return 60 * minutes * -(-TRAININGS // self._threads) / (TRAININGS / 2)

    def cached(self, schooling: Schooling) -> LearnedSettings | None:
        with suppress(OSError, ValueError):
            file = _cache_file(schooling)
            settings = LearnedSettings.model_validate_json(file.read_bytes())
            if len(settings.networks) == TRAININGS and all(map(from_text, settings.networks)):
                note_use(file)
                return settings
        return None

    def train(self, schooling: Schooling, doing: str) -> Trained:
        """`doing` names it for the progress bar."""
        if not schooling.snapshots and (settings := self.cached(schooling)):
            return Trained(settings)
        chosen = self._better_way(schooling, doing)
        trainings = self._run(chosen, doing)
        scenario, start = schooling.scenario, schooling.start
        settings = LearnedSettings(
            minutes=schooling.minutes + (start.minutes if start.networks else 0),
            adapts=start.adapts,
            looks_ahead=chosen.start.looks_ahead,
            firmness=_FIRMNESS_IN_TEXT if isinstance(scenario.loaded.game, TextGame) else 0,
            version=version_hash(scenario.loaded),
            players=list(scenario.players),
            names=names_in(scenario.loaded),
            games=sum(training.games for training in trainings) + start.games,
            growth=self._growth(chosen, trainings),
            networks=[training.snapshots[1] for training in trainings],
        )
        with suppress(OSError, EvenhandError):  # with nowhere to keep it, it is trained again next time
            disk.write_whole(_cache_file(schooling), settings.model_dump_json().encode())
        return Trained(settings, {at: [each.snapshots[at] for each in trainings] for at in schooling.snapshots})

    def _better_way(self, schooling: Schooling, doing: str) -> Schooling:
        """Looking ahead is slow, so a new bot is briefly tried both ways. It pays more as training goes on, and so has
        the benefit of any doubt."""
        game = schooling.scenario.loaded.game
        if schooling.start.networks or not isinstance(game, TextGame) or not game.has_sequels:
            return schooling
        table = _middle_table(schooling.scenario)
        trial = replace(schooling, scenario=table, minutes=_FOR_A_TRIAL * min(schooling.minutes, 1), snapshots=())
        bots: list[Strategy] = []
        for does in (False, True):
            trainings = self._run(trial.looking_ahead(does), f"{doing}: trial {len(bots) + 1} of 2")
            bots.append(_bot_of(trainings, 1, f"trial {len(bots)}", does))
        return schooling.looking_ahead(not Bout(table, self._runner, self._stop).is_surely_better(*bots))

    def _growth(self, schooling: Schooling, trainings: Sequence[Training]) -> Grade | None:
        """A brief training, as for a version, leaves it as it was."""
        if not _is_judged(schooling):
            return schooling.start.growth
        does = schooling.start.looks_ahead
        bot = _decided(_bot_of(trainings, 1, "learned", does))
        earlier = _decided(_bot_of(trainings, EARLIER, "earlier", does))
        bout = Bout(_middle_table(schooling.scenario), self._runner, self._stop, trainings[0].is_emitted)
        return bout.grade_if_far_ahead(bot, earlier)

    def _run(self, schooling: Schooling, doing: str) -> list[Training]:
        tables = schooling.tables(0)
        kernel = self._runner.prepare(tables.playable(tables.players[0]))
        self._runner.patiently(lambda: prepare_learning(self._progress.compiling))
        halt = Stop()
        is_emitted = self._emit_if_long(tables, schooling.minutes)
        key = (_cache_file(schooling), *schooling.snapshots) if _is_judged(schooling) else None
        trainings = _cut_short.pop(key, None) or [Training(schooling, at, is_emitted) for at in range(TRAININGS)]
        threads = 1 if kernel.calls_python else self._threads
        try:
            if key and not schooling.start.networks and not trainings[0].has_caught_up:
                self._advance(trainings, _CATCHING_UP, threads, halt, doing)
                self._catch_up(schooling, trainings)
            self._advance(trainings, 1, threads, halt, doing)
        except GameFailedError as failure:
            words = f"A game failed while a bot was learning: {failure.reason}. Try `evenhand check`."
            raise FailedGameError(words) from None
        except CancelledError:
            if key:
                _cut_short.clear()
                _cut_short[key] = trainings
            raise
        finally:
            self._progress.training(doing, 1)
        return trainings

    def _catch_up(self, schooling: Schooling, trainings: Sequence[Training]) -> None:
        """One that has missed a way of playing seldom finds it later, so it goes on from the best."""
        does = schooling.start.looks_ahead
        bots = [_bot_of([each], _CATCHING_UP, f"training {at}", does) for at, each in enumerate(trainings)]
        bout = Bout(_middle_table(schooling.scenario), self._runner, self._stop, trainings[0].is_emitted)
        best, stragglers = bout.best_and_stragglers(bots, _bot_of(trainings, _CATCHING_UP, "field", does))
        for number in stragglers:
            trainings[number].go_on_from(trainings[best])
        for training in trainings:
            training.has_caught_up = True

    def _advance(self, trainings: Sequence[Training], until: float, threads: int, halt: Stop, doing: str) -> None:
        with ThreadPoolExecutor(threads, "evenhand training") as pool:
            futures = [pool.submit(training.run, until, halt) for training in trainings]
            try:
                while wait(futures, _SECONDS_BETWEEN_LOOKS, FIRST_EXCEPTION).not_done:
                    self._stop.check()
                    for future in futures:
                        if future.done():
                            future.result()
                    self._progress.training(doing, sum(training.done for training in trainings) / TRAININGS)
                for future in futures:
                    future.result()
            except BaseException:
                halt.set()
                raise

    def _emit_if_long(self, tables: Scenario, minutes: float) -> bool:
        """It is done here, and not on the trainings' threads, so that it is announced and can be cancelled."""
        playables = [tables.playable(players) for players in tables.players]
        seconds = seconds_of_work(minutes) * math.ceil(TRAININGS / self._threads) / len(playables)
        if not repays_emitting(playables[0], seconds):
            return False
        for playable in playables:
            self._runner.prepare(emitted(playable))
        return True


# The last long training that was cancelled. The workbench cancels one for a question, which then needs the same bot.
_cut_short: dict[object, list[Training]] = {}


def _middle_table(scenario: Scenario) -> Scenario:
    return scenario.varied(players=[scenario.players[len(scenario.players) // 2]])


def _bot_of(trainings: Sequence[Training], share: float, name: str, looks_ahead: bool) -> Strategy:
    """As it was at that share of the way."""
    settings = LearnedSettings(looks_ahead=looks_ahead, networks=[each.snapshots[share] for each in trainings])
    return LEARNED.given(Strategy(name=name), settings)


def _decided(bot: Strategy) -> Strategy:
    """One that nearly always makes its likeliest move, as a beginner's are varied on purpose."""
    settings = LEARNED.of(bot)
    assert settings
    networks = [as_text(Weights(keys, rows * _DECIDED)) for keys, rows in map(from_text, settings.networks)]
    return LEARNED.given(bot, settings.model_copy(update={"networks": networks}))


def _is_judged(schooling: Schooling) -> bool:
    is_text = isinstance(schooling.scenario.loaded.game, TextGame)
    return is_text and schooling.minutes >= _LEAST_TO_JUDGE and not (schooling.rival or schooling.scenario.experiment)


def _cache_file(schooling: Schooling) -> Path:
    """It is named for all that settles the weights: the game's content, the bots, and the learner's own code."""
    tables = schooling.tables(0)
    playable = tables.playable(tables.players[0])
    bots = [bot.model_dump_json(exclude={"name", "description"}) for bot in (schooling.pupil, schooling.rival) if bot]
    parts = (
        version_hash(tables.loaded), list(tables.players), tables.experiment, bots, schooling.minutes, schooling.seed,
        playable.factory.kernel().compiled.key, tables.loaded.code_hash, recipe(),
        HOW_IT_STARTS, _FOR_A_TRIAL, _CATCHING_UP, _FIRMNESS_IN_TEXT,
    )  # fmt: skip
    return cache_folder() / "bots" / f"{hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]}.json"
