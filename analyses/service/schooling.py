"""What a bot is to be taught, and one of the trainings that teach it."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyses.service.practice import Practice, course_for
from analyses.service.scenarios import Scenario
from simulator.engine.batches import Batch, Stop
from simulator.engine.rows import Column
from simulator.execution.tasks import Playable
from simulator.kit.chance import mix
from simulator.language.game import TextGame
from simulator.storage.manifest import Strategy
from strategies.learned import LEARNED, LearnedSettings
from strategies.learned.fields import BEHIND_ITS_BEST, HEURISTICS_BEST
from strategies.learned.network import WIDTH
from strategies.learned.weights import Weights, as_text, from_text

_TRUST_IN_THE_HEURISTIC = {HEURISTICS_BEST: 1.0, BEHIND_ITS_BEST: -1.2}
_USUAL_TRUST = 2.5
_INTRICATE = 100  # ways to stray in a game
_GAMES_A_STRAY = 2.5  # at least, at the start of training in an intricate game
_PILOT_GAMES = 8
EARLIER = 1 / 3  # of the way through
HOW_IT_STARTS = (_USUAL_TRUST, _INTRICATE, _GAMES_A_STRAY)  # for the cache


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


class Training:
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
        for share in sorted({*self._schooling.snapshots, EARLIER, until} - self.snapshots.keys()):
            if share <= until:
                while practice.done < share:
                    practice.step(halt)
                    self.done = practice.done
                self.snapshots[share] = as_text(practice.weights())
        self.games = practice.games
        if until == 1:
            self._practice = None

    def go_on_from(self, other: "Training") -> None:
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
