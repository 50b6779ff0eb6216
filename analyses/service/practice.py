"""One training of a learned bot: batches of games, each followed by a step of learning.

The constants are the same for every game.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from analyses.service.setbacks import STAGES, Stage, to_go_back_to
from simulator.compiler.programs import Compiled, OnCompile
from simulator.engine.batches import Batch, KernelInput, Stop
from simulator.engine.kernel import Kernel
from simulator.engine.ratios import WIN
from simulator.engine.referee import Brief
from simulator.engine.rows import Column
from simulator.kit import raw
from simulator.kit.chance import mix
from simulator.kit.records import dtype_of, view
from simulator.kit.sights import join
from simulator.kit.vectors import aligned_zeros
from strategies.learned.choosing import Learner
from strategies.learned.network import MAX_ROWS, Networks
from strategies.learned.tape import Tape
from strategies.learned.update import Lesson, Pupil, learn_from
from strategies.learned.weights import Weights, add_network, copy_networks, read_back

_DECISIONS_A_BATCH = 1_000
_MOST_ROWS = 4_000  # so that two bots, each of four trainings, fit at one table
_DECISIONS_A_ROW = 40_000  # for each minute. A game with few inputs has soon been learned
_WORK_A_MINUTE = 0.8e9  # for each training, counted in inputs: about half a minute of one core
_WORK_A_SECOND = 4e7  # of one core, roughly
_WORK_OF_A_MOVE = 60
_WORK_OF_A_GAME = 240
_WORK_OF_A_PASS = 3
_VARIED_UNTIL = 0.8  # of the way through
_SALT = 0x5A17 << 40


@dataclass(frozen=True)
class Course:
    """How some settings fall, from the start of a training to its end."""

    rate: float
    entropy: tuple[float, float]
    margin: tuple[float, float]
    jolt: float
    whims: float = 0.02
    dares: float = 0
    variety: float = 0  # the share of the greatest entropy that each kind of decision is held to at first
    centred: bool = False
    hindsight: float = 0.8
    for_the_forecast: float = 0.5
    steady_outcomes: int = 1  # in games so long that a batch has fewer of the pupil's results, it learns more gently
    goes_back: bool = False  # to earlier weights, if it gets worse against other bots


FROM_NOTHING = Course(rate=0.003, entropy=(0.05, 0.005), margin=(0.8, 0.2), jolt=0.1)
FURTHER = Course(rate=0.0015, entropy=(0.02, 0.005), margin=(0.2, 0.2), jolt=0)
# A bot that starts from a heuristic in an intricate game has much to lose, so it explores less.
GENTLY = replace(FROM_NOTHING, entropy=(0.025, 0.002), whims=0, steady_outcomes=60, goes_back=True)
GENTLY_FURTHER = replace(FURTHER, entropy=(0.004, 0.002), whims=0, steady_outcomes=60, goes_back=True)
_IN_TEXT: dict[str, Any] = {"dares": 0.02, "centred": True, "hindsight": 0.85, "for_the_forecast": 1.5}
TEXT_FROM_NOTHING = replace(FROM_NOTHING, variety=0.65, **_IN_TEXT)
TEXT_FURTHER = replace(FURTHER, **_IN_TEXT)


def course_for(has_networks: bool, is_gentle: bool, is_text: bool = False, is_a_race: bool = False) -> Course:
    """In a race, a bot that still cared for points would settle for a close second in the last round."""
    if is_gentle:
        return GENTLY_FURTHER if has_networks else GENTLY
    if not is_text:
        return FURTHER if has_networks else FROM_NOTHING
    course = TEXT_FURTHER if has_networks else TEXT_FROM_NOTHING
    return replace(course, margin=(0 if has_networks else course.margin[0], 0)) if is_a_race else course


@cache
def _learning() -> Compiled:
    return Compiled(learn_from, title="the learner")


def recipe() -> tuple[object, ...]:
    """All that settles how a bot learns, for the cache."""
    sizes = (_DECISIONS_A_BATCH, _MOST_ROWS, _DECISIONS_A_ROW, _WORK_A_MINUTE, _WORK_OF_A_MOVE, _WORK_OF_A_GAME)
    courses = (FROM_NOTHING, FURTHER, GENTLY, GENTLY_FURTHER, TEXT_FROM_NOTHING, TEXT_FURTHER)
    return _learning().key, courses, _VARIED_UNTIL, sizes, STAGES


def seconds_of_work(minutes: float) -> float:
    """About how long one training keeps a core busy."""
    return minutes * _WORK_A_MINUTE / _WORK_A_SECOND


def prepare_learning(on_compile: OnCompile) -> None:
    _learning().prepare(_arguments(Pupil(), Lesson(), Networks(), Tape(), np.zeros((2, 2), np.int32)), on_compile)


def _arguments(pupil: Pupil, lesson: Lesson, networks: Networks, tape: Tape, rows: np.ndarray) -> tuple[object, ...]:
    return raw(pupil)[()], raw(lesson)[()], raw(networks)[()], raw(tape)[()], rows


class Taping:
    """Games at one player count, in which strategy 0's decisions go onto a tape."""

    def __init__(self, kernel: Kernel, given: KernelInput, tape: Tape) -> None:
        self._kernel = kernel
        self._tape = tape  # which must outlive its address
        self.given = given
        self.batch = Batch(given, 0, 0, False)
        self.learner.tape = raw(tape).ctypes.data
        self.pupils = given.seated(0).count(0)
        self.games = 0
        self._games_a_batch = 1

    @cached_property
    def learner(self) -> Learner:
        return view(Learner, self.batch.bots["learner"])

    def play(self, stop: Stop) -> None:
        """The next few games: as many as have been making a batch of decisions."""
        tape, batch = self._tape, self.batch
        tape.size = tape.seen = tape.options_used = tape.entries_used = batch.world.long_passes = 0
        batch.first = self.games
        batch.rows = np.zeros((len(batch.rows), self._games_a_batch), np.int32)
        self._kernel.play_into(batch, self.given, stop)
        self.games += batch.games
        wanted = batch.games * _DECISIONS_A_BATCH / max(tape.seen, 1)
        self._games_a_batch = min(math.ceil((batch.games + wanted) / 2), 2 * batch.games, _DECISIONS_A_BATCH)


class Practice:
    """Strategy 0 of each input is the pupil. Its `minutes` are counted in work done, so that a training repeats."""

    def __init__(
        self, kernel: Kernel, inputs: Sequence[KernelInput], start: Weights, seed: int, minutes: float, course: Course
    ) -> None:
        self._minutes = minutes
        self._course = course
        self._work = 0.0
        self._steps = 0
        self.decisions = 0
        self.done = 0.0  # of 1
        self._stages: list[Stage] = []
        self._tape = Tape()
        self._pupil = view(Pupil, aligned_zeros(dtype_of(Pupil)))
        self._pupil.descent.rng.key = mix(seed, 0)
        self._tables = [Taping(kernel, _with_own_deals(given, seed), self._tape) for given in inputs]
        for table in self._tables:
            table.learner.salts[0] = _SALT
            table.learner.trainings[0] = 1
        self._lesson = Lesson(salt=join(_SALT, 0), hindsight=course.hindsight, for_the_forecast=course.for_the_forecast)
        self._lesson.stride.centred = course.centred
        self._networks = networks = self._tables[0].learner.networks
        self._first_row = networks.size + 1
        add_network(networks, self._lesson.salt, start)
        self._pupil.descent.known = networks.size
        networks.room = max(min(_MOST_ROWS - len(start.keys), MAX_ROWS - 1 - networks.size), 0)

    @property
    def games(self) -> int:
        return sum(table.games for table in self._tables)

    def step(self, stop: Stop) -> None:
        table = self._tables[self._steps % len(self._tables)]
        tape = self._tape
        if table.learner.networks is not self._networks:
            copy_networks(table.learner.networks, self._networks)
            self._networks = table.learner.networks
        tape.whims, tape.dares = (self._course.whims, self._course.dares) if self.done < 0.7 else (0, 0)
        table.play(stop)
        if self._course.goes_back and table.pupils < table.given.players:
            self._note_wins(table)
        self._set_lesson(table)
        _learning()(*_arguments(self._pupil, self._lesson, self._networks, tape, table.batch.rows))
        self._steps += 1
        self.decisions += tape.seen
        moves = int(table.batch.rows[Column.MOVES].sum())
        self._work += tape.entries_used * tape.seen / max(tape.size, 1)
        self._work += _WORK_OF_A_MOVE * moves + _WORK_OF_A_GAME * table.batch.games
        self._work += _WORK_OF_A_PASS * table.batch.world.long_passes
        rows = self._networks.size + 1 - self._first_row
        minutes = max(self._work / _WORK_A_MINUTE, (self.decisions + table.games) / (_DECISIONS_A_ROW * max(rows, 20)))
        self.done = min(max(self.done, minutes / self._minutes), 1)

    def go_on_from(self, other: "Practice") -> None:
        """With all that another has learned, but its own deals and the work that it has left."""
        copy_networks(self._networks, other._networks)
        own = raw(self._pupil.descent.rng).copy()
        raw(self._pupil)[...] = raw(other._pupil)
        raw(self._pupil.descent.rng)[...] = own

    def _note_wins(self, table: Taping) -> None:
        if len(self._stages) <= self.done * STAGES:
            self._stages.append(Stage(self._latest()))
        batch, stage = table.batch, self._stages[-1]
        seats = [table.given.seated(batch.first + game).index(0) for game in range(batch.games)]
        stage.wins += int(batch.shares(table.given)[seats, range(batch.games)].sum()) / WIN
        stage.games += batch.games

    def _set_lesson(self, table: Taping) -> None:
        lesson, course, done = self._lesson, self._course, self.done
        outcomes = min(table.batch.games * table.pupils / course.steady_outcomes, 1)
        steadiness = outcomes * math.sqrt(outcomes)
        lesson.stride.rate = course.rate * (1 - done) * steadiness
        first, last = course.entropy
        lesson.entropy = first * last / (last + (first - last) * done) * steadiness * steadiness
        first, last = course.margin
        lesson.margin = last + (first - last) * max(1 - 2 * done, 0)
        lesson.variety = course.variety * max(1 - done / _VARIED_UNTIL, 0)
        lesson.stride.jolt = course.jolt if done < 0.02 else 0
        lesson.first_game = table.batch.first
        lesson.players = table.given.players
        raw(lesson)["contest"] = table.given.brief["contest"]

    def weights(self) -> Weights:
        """Its latest, unless it has got worse against its heuristic."""
        earlier = to_go_back_to(self._stages)
        return self._latest() if earlier is None else earlier

    def _latest(self) -> Weights:
        return read_back(self._networks, self._lesson.salt, np.arange(self._first_row, self._networks.size + 1))


def _with_own_deals(given: KernelInput, seed: int) -> KernelInput:
    brief = view(Brief, given.brief.copy())
    brief.key = mix(seed, given.players)
    brief.trainings = 0
    return replace(given, brief=raw(brief))
