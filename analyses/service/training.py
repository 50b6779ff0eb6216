"""Training a learned bot's networks, side by side on threads, and keeping them in the cache."""

import hashlib
import math
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from analyses.service.bouts import Bout
from analyses.service.emitting import emitted, repays_emitting
from analyses.service.narrator import FailedGameError
from analyses.service.practice import Practice, course_for, prepare_learning, recipe, seconds_of_work
from analyses.service.scenarios import Scenario
from analyses.service.stamps import names_in, version_hash
from simulator.engine.batches import Batch, GameFailedError, Stop
from simulator.engine.rows import Column
from simulator.engine.seating import TRAININGS
from simulator.errors import CancelledError, EvenhandError
from simulator.execution.progress import Progress
from simulator.execution.runner import Runner
from simulator.execution.tasks import Playable
from simulator.kit.chance import mix
from simulator.language.game import TextGame
from simulator.paths import cache_folder
from simulator.storage import disk
from simulator.storage.manifest import Grade, Strategy
from simulator.upkeep import note_use
from strategies.learned import LEARNED, LearnedSettings
from strategies.learned.fields import BEHIND_ITS_BEST, HEURISTICS_BEST
from strategies.learned.network import WIDTH
from strategies.learned.weights import Weights, as_text, from_text

_SECONDS_BETWEEN_LOOKS = 0.05
_TRUST_IN_THE_HEURISTIC = {HEURISTICS_BEST: 1.0, BEHIND_ITS_BEST: -1.2}
_USUAL_TRUST = 2.5
_INTRICATE = 100  # ways to stray in a game
_GAMES_A_STRAY = 2.5  # at least, at the start of training in an intricate game
_PILOT_GAMES = 8
_LEAST_TO_JUDGE = 0.5  # minutes
_EARLIER = 1 / 3  # of the way through
_DECIDED = 3  # times a bot's weights, which makes its scores about nine times as far apart
_CATCHING_UP = 0.45  # of the way through
_FOR_A_TRIAL = 0.07  # of a minute, or of a shorter training


@dataclass(frozen=True)
class Schooling:
    """One bot's training. Its `pupil` has any networks to start from, and fills every seat unless it has a `rival`.

    `snapshots` are the shares of the way at which its weights are also kept.
    """

    scenario: Scenario
    pupil: Strategy
    minutes: float
    seed: int = 0
    rival: Strategy | None = None
    snapshots: Sequence[float] = ()

    @property
    def start(self) -> LearnedSettings:
        return LEARNED.of(self.pupil) or LearnedSettings()

    def looking_ahead(self, does: bool) -> "Schooling":
        return replace(self, pupil=LEARNED.given(self.pupil, self.start.model_copy(update={"looks_ahead": does})))

    def tables(self, training: int) -> Scenario:
        """A learned rival is there as its own training of that number."""
        blank = LearnedSettings(looks_ahead=self.start.looks_ahead)
        seated = [LEARNED.given(self.pupil.model_copy(update={"name": "pupil"}), blank)]
        if self.rival:
            theirs = LEARNED.of(self.rival)
            one = theirs and theirs.model_copy(update={"networks": theirs.networks[training : training + 1]})
            seated.append(LEARNED.given(self.rival.model_copy(update={"name": "rival"}), one))
        return self.scenario.varied(seated=seated, fixed_seats=False, precision=None)

    def all_tables(self, training: int) -> list[Scenario]:
        """Its usual ones and, if it starts from a heuristic, a table of that, which it plays in an intricate game."""
        if self.rival or not self.pupil.weights:
            return [self.tables(training)]
        return [self.tables(training), replace(self, rival=LEARNED.given(self.pupil, None)).tables(training)]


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
        """Looking ahead is slow, and in most games of no use. So a new bot is briefly tried both ways."""
        game = schooling.scenario.loaded.game
        if schooling.start.networks or not isinstance(game, TextGame) or not game.has_sequels:
            return schooling
        table = _middle_table(schooling.scenario)
        trial = replace(schooling, scenario=table, minutes=_FOR_A_TRIAL * min(schooling.minutes, 1), snapshots=())
        bots: list[Strategy] = []
        for does in (True, False):
            trainings = self._run(trial.looking_ahead(does), f"{doing}: trial {len(bots) + 1} of 2")
            bots.append(_bot_of(trainings, 1, f"trial {len(bots)}", does))
        return schooling.looking_ahead(Bout(table, self._runner, self._stop).is_surely_better(*bots))

    def _growth(self, schooling: Schooling, trainings: Sequence["_Training"]) -> Grade | None:
        """A brief training, as for a version, leaves it as it was."""
        if not _is_judged(schooling):
            return schooling.start.growth
        does = schooling.start.looks_ahead
        bot = _decided(_bot_of(trainings, 1, "learned", does))
        earlier = _decided(_bot_of(trainings, _EARLIER, "earlier", does))
        bout = Bout(_middle_table(schooling.scenario), self._runner, self._stop, trainings[0].is_emitted)
        return bout.grade_if_far_ahead(bot, earlier)

    def _run(self, schooling: Schooling, doing: str) -> list["_Training"]:
        tables = schooling.tables(0)
        kernel = self._runner.prepare(tables.playable(tables.players[0]))
        self._runner.patiently(lambda: prepare_learning(self._progress.compiling))
        halt = Stop()
        is_emitted = self._emit_if_long(tables, schooling.minutes)
        key = (_cache_file(schooling), *schooling.snapshots) if _is_judged(schooling) else None
        trainings = _cut_short.pop(key, None) or [_Training(schooling, at, is_emitted) for at in range(TRAININGS)]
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

    def _catch_up(self, schooling: Schooling, trainings: Sequence["_Training"]) -> None:
        """One that has missed a way of playing seldom finds it later, so it goes on from the best."""
        does = schooling.start.looks_ahead
        bots = [_bot_of([each], _CATCHING_UP, f"training {at}", does) for at, each in enumerate(trainings)]
        bout = Bout(_middle_table(schooling.scenario), self._runner, self._stop, trainings[0].is_emitted)
        best, stragglers = bout.best_and_stragglers(bots, _bot_of(trainings, _CATCHING_UP, "field", does))
        for number in stragglers:
            trainings[number].go_on_from(trainings[best])
        for training in trainings:
            training.has_caught_up = True

    def _advance(self, trainings: Sequence["_Training"], until: float, threads: int, halt: Stop, doing: str) -> None:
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


class _Training:
    """One of a bot's trainings. Its large records last only until it is done."""

    _setting_up = threading.Lock()  # a designer's own `build` may not expect threads

    def __init__(self, schooling: Schooling, number: int, is_emitted: bool) -> None:
        self._schooling = schooling
        self._number = number
        self.is_emitted = is_emitted
        self._practice: Practice | None = None
        self.has_caught_up = False
        self.done = 0.0
        self.games = 0
        self.snapshots: dict[float, str] = {}

    def run(self, until: float, halt: Stop) -> None:
        """Up to that share of the way. If it is halted, it can go on later to the very same end."""
        halt.check()
        if until in self.snapshots:
            return
        practice = self._practice = self._practice or self._begin(halt)
        for share in sorted({*self._schooling.snapshots, _EARLIER, until} - self.snapshots.keys()):
            if share <= until:
                while practice.done < share:
                    practice.step(halt)
                    self.done = practice.done
                self.snapshots[share] = as_text(practice.weights())
        self.games = practice.games
        if until == 1:
            self._practice = None

    def go_on_from(self, other: "_Training") -> None:
        """Its earlier selves are then the other's too."""
        assert self._practice
        assert other._practice
        self._practice.go_on_from(other._practice)
        self.snapshots = dict(other.snapshots)

    def _begin(self, halt: Stop) -> Practice:
        schooling = self._schooling
        with self._setting_up:
            every = schooling.all_tables(self._number)
            playables = [tables.playable(players) for players in every[0].players for tables in every]
        strays = _ways_to_stray(playables[-1], halt) if schooling.pupil.weights else 0
        is_intricate = strays > _INTRICATE
        if not is_intricate:
            playables = playables[:: len(every)]
        networks = schooling.start.networks
        start = from_text(networks[self._number]) if networks else _first_weights(schooling.pupil, strays)
        seed = mix(mix(schooling.seed, self._number), len(start.keys))
        game = schooling.scenario.loaded.game
        is_a_race = isinstance(game, TextGame) and game.is_a_race
        course = course_for(bool(networks), is_intricate, isinstance(game, TextGame), is_a_race)
        inputs = [replace(playable.input, is_emitted=self.is_emitted) for playable in playables]
        return Practice(playables[0].factory.kernel(), inputs, start, seed, schooling.minutes, course)


# The last long training that was cancelled. The workbench cancels one for a question, which then needs the same bot.
_cut_short: dict[object, list[_Training]] = {}


def _middle_table(scenario: Scenario) -> Scenario:
    return scenario.varied(players=[scenario.players[len(scenario.players) // 2]])


def _bot_of(trainings: Sequence[_Training], share: float, name: str, looks_ahead: bool) -> Strategy:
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


def _ways_to_stray(playable: Playable, halt: Stop) -> float:
    """How many legal moves one seat passes over in a game, as the heuristic plays it."""
    pilot = Batch(playable.input, 0, _PILOT_GAMES, False)
    playable.factory.kernel().play_into(pilot, playable.input, halt)
    return (int(pilot.world.options) - int(pilot.rows[Column.MOVES].sum())) / (_PILOT_GAMES * playable.input.players)


def _first_weights(pupil: Strategy, strays: float) -> Weights:
    """With a heuristic, it starts by mostly following that: in an intricate game, so closely that it seldom strays."""
    if not pupil.weights:
        return Weights.empty()
    trust = _USUAL_TRUST
    if strays > _INTRICATE:
        trust = round(math.log(strays * _GAMES_A_STRAY), 1)  # machines differ in a logarithm's last digit
    rows = np.zeros((len(_TRUST_IN_THE_HEURISTIC), WIDTH), np.float32)
    rows[:, 0] = [trust * share for share in _TRUST_IN_THE_HEURISTIC.values()]
    return Weights(np.array(list(_TRUST_IN_THE_HEURISTIC)), rows)


def _cache_file(schooling: Schooling) -> Path:
    """It is named for all that settles the weights: the game's content, the bots, and the learner's own code."""
    tables = schooling.tables(0)
    playable = tables.playable(tables.players[0])
    bots = [bot.model_dump_json(exclude={"name", "description"}) for bot in (schooling.pupil, schooling.rival) if bot]
    parts = (
        version_hash(tables.loaded), list(tables.players), tables.experiment, bots, schooling.minutes, schooling.seed,
        playable.factory.kernel().compiled.key, tables.loaded.code_hash, recipe(),
        _USUAL_TRUST, _INTRICATE, _GAMES_A_STRAY, _FOR_A_TRIAL, _CATCHING_UP,
    )  # fmt: skip
    return cache_folder() / "bots" / f"{hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]}.json"
