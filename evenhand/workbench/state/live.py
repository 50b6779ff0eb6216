"""The figures that follow the draft. They are played only while a screen wants them, and an edit cancels them."""

import gc
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from analyses.measures.comparisons import VariantChanges
from analyses.measures.results import CountResults, Results
from analyses.service.arms import Plan, paired_arm
from analyses.service.loaded_game import LoadedGame
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.service import Request, Service
from analyses.service.specs import Execution, RunSpec
from analyses.service.versions import differences, rule_lines, version_of
from evenhand import _defaults
from evenhand.workbench.state.doing import Doing
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.reading import Reading, read_game
from evenhand.workbench.state.steady import Called, Claim, Steady, SteadyRows
from reports.caveats import caveats
from reports.findings import Finding
from reports.overview import Overview
from reports.report import Report
from simulator.engine.batches import Stop
from simulator.errors import CancelledError, InputError
from simulator.names import fold
from strategies.learned import LEARNED, LearnedSettings

SECONDS = 30
_SECONDS_PROVISIONAL = 3
_SECONDS_UNWATCHED = 0.5
_SECONDS_BETWEEN_SWEEPS = 10
_LEAST_TO_COMPARE = 0.4
_LEAST_ALIKE = 0.8  # of two versions' lines and cards, for a bot that learned one to adapt quickly to the other


class Terms(NamedTuple):
    players: int | None = None
    bot: str = ""
    against: Path | None = None  # a version, in place of the game as it is saved

    def players_for(self, reading: Reading) -> int:
        is_allowed = reading.game and self.players in reading.game.players
        return self.players if self.players and is_allowed else reading.usual_players


class Told(NamedTuple):
    """A verdict and a shortlist, with the games that they are from."""

    overview: Overview
    results: Results


@dataclass(frozen=True)
class Look:
    """The draft's figures after some games. Its verdicts may be from an earlier look, so that none flickers."""

    both: Results  # the version before, if there is one, with the draft as its arm
    results: Results
    scenarios: Sequence[Scenario]  # the draft's, and then any for its games with a random pick
    told: Told
    called: Mapping[tuple[str, object], Called]
    findings: Sequence[Finding]  # until the last look, only those that put the rest in doubt
    targets: Sequence[Finding]
    is_early: bool
    is_provisional: bool  # whether the bots have yet to adapt

    @property
    def count(self) -> CountResults:
        return self.results.counts[0]

    @cached_property
    def changes(self) -> VariantChanges | None:
        arms = self.both.arms("variant")
        return VariantChanges(self.both.counts[0], arms[0][0], self.count) if arms else None


class Work:
    """The playing of one draft, on one set of terms."""

    def __init__(self, key: object) -> None:
        self.key = key
        self.stop = Stop()
        self.doing = Doing()
        self.look: Look | None = None
        self.failure = ""
        self.not_compared = ""  # why, if the draft differs from the version before and is not set against it
        self.is_over = False
        self.began_to_play = 0.0

    @property
    def share(self) -> float | None:
        """How far it has come with whatever it is doing, if that is known."""
        look = self.look
        if look is None or look.is_provisional:
            return None if self.doing.words.startswith("Played") else self.doing.share
        return min(max(look.count.games / _defaults.GAMES, (time.monotonic() - self.began_to_play) / SECONDS), 1)


class Live:
    def __init__(self, service: Service, permitted: Callable[[], AbstractContextManager[None]]) -> None:
        self._service = service
        self._permitted = permitted
        self.bots_stamp: object = None
        self._last_wanted = 0.0
        self._last_swept = time.monotonic()
        self.terms = Terms()
        self.work: Work | None = None
        self.last_look: Look | None = None  # perhaps of an earlier draft
        self.networks: LearnedSettings | None = None  # the latest that were trained for this game

    def want(self, reading: Reading, saved: Reading) -> Work | None:
        """The work for this draft, which is begun if it has not been. None for a draft that cannot be played."""
        if reading.loaded is None:
            return None
        self._last_wanted = time.monotonic()
        key = reading.stamp, saved.stamp, self.terms, self.bots_stamp
        work = self.work
        if work is None or work.key != key:
            self.cancel()
            work = self.work = Work(key)
            arguments = (work, reading, saved, self.terms)
            threading.Thread(target=self._run, args=arguments, name="evenhand live", daemon=True).start()
        return work

    def cancel(self) -> None:
        work, self.work = self.work, None
        if work:
            work.stop.set()

    def give_way(self) -> None:
        """To a question, unless somebody is watching."""
        work = self.work
        if work and not work.is_over and time.monotonic() - self._last_wanted > _SECONDS_UNWATCHED:
            self.cancel()

    def untrained(self, scenario: Scenario) -> tuple[Scenario, bool]:
        """As `Teacher.untrained`, with the bots that last played here."""
        return self._service.request(Execution(store=False)).teacher.untrained(scenario, self.networks)

    def note_files(self, folder: Path) -> None:
        """Bots are read only when they are seated, so a save of one does not show in a reading."""
        self.bots_stamp = sorted((file.name, file.stat().st_mtime) for file in folder.glob("strategies/[!.]*.*"))

    def _run(self, work: Work, reading: Reading, saved: Reading, terms: Terms) -> None:
        try:
            with self._permitted():
                execution = Execution(store=False, progress=work.doing, stop=work.stop, is_brisk=True)
                self._play(work, self._service.request(execution), reading, saved, terms)
        except CancelledError:
            pass
        except Exception as error:
            work.failure = in_words(error)
        finally:
            work.is_over = True
        self._sweep()

    def _sweep(self) -> None:
        """Old results are few objects, in circles, with large arrays. So Python by itself is slow to free them."""
        if time.monotonic() - self._last_swept > _SECONDS_BETWEEN_SWEEPS:
            self._last_swept = time.monotonic()
            gc.collect()

    def _play(self, work: Work, request: Request, reading: Reading, saved: Reading, terms: Terms) -> None:
        draft = reading.whole()
        before = read_game(terms.against, {}, None if draft.own_files else draft) if terms.against else saved
        players = terms.players_for(reading)
        root = scenario_of(draft, players, terms.bot)
        edited = None
        if before.stamp != reading.stamp:
            try:
                root, edited = _paired(before, draft, players, terms.bot) or (root, None)
            except InputError as error:
                work.not_compared = in_words(error)
        at_once, is_ready = self.untrained(root)
        if not is_ready or (edited and any(map(LEARNED.of, root.seated))):
            self._publish(work, request, _plan(at_once, edited), is_provisional=True)
        self._publish(work, request, _plan(root, edited), is_provisional=False)

    def _publish(self, work: Work, request: Request, plan: Plan, is_provisional: bool) -> None:
        steady: Steady[Told] = Steady()
        rows = SteadyRows()
        for both, is_last in request.play_in_stages(plan, _SECONDS_PROVISIONAL if is_provisional else SECONDS):
            results = both.arms("variant")[0][1] if plan.arms else both
            scenarios = request.scenarios[len(plan.arms) :: 1 + len(plan.arms)]
            is_final = is_last and not is_provisional
            results.manifest.grades = [] if is_provisional else both.manifest.grades  # they have yet to learn
            report = Report(results, plain=True) if is_final else None
            overview = (report and report.overview) or Overview(results)
            claim = Claim(overview.verdict.kind, {(item.kind, item.name) for item in overview.shortlist})
            if not is_provisional:
                self.networks = next(filter(None, map(LEARNED.of, scenarios[0].seated)), self.networks)
            look = Look(
                both, results, scenarios, steady.after(claim, Told(overview, results), is_final),
                rows.after(results.counts[0], is_final),
                findings=report.findings if report else list(caveats(results, with_versions=False)),
                targets=report.targets if report else [], is_early=not is_final, is_provisional=is_provisional,
            )  # fmt: skip
            work.stop.check()
            if not is_provisional and not work.began_to_play:
                work.began_to_play = time.monotonic()
            work.look = self.last_look = look


def scenario_of(loaded: LoadedGame, players: int, bot: str) -> Scenario:
    spec = RunSpec(
        game=loaded.source.name, players=[players], games=_defaults.GAMES, seed=_defaults.SEED,
        strategies=[bot] if bot else [],
    )  # fmt: skip
    return Scenario.of_loaded(loaded, spec)


def bot_names(loaded: LoadedGame) -> dict[str, str]:
    """Those that can be seated, with the usual one first, and what each is called in a menu."""
    usual = [] if loaded.source.is_text else ["heuristic"]
    names = [*usual, "learned", *loaded.reader().styles(), "random"]
    return {name: name for name in names} | {"learned:5": "learned for 5 minutes"}


def _paired(before: Reading, draft: LoadedGame, players: int, bot: str) -> tuple[Scenario, LoadedGame] | None:
    """The version before, and the draft as a version of that. None if they play alike."""
    if before.loaded is None:
        raise InputError("The version before cannot be played, so the draft is not set against it.")
    root = scenario_of(before.loaded, players, bot)
    edited = version_of(root, draft.source.model_copy(deep=True), draft).loaded
    if not any(differences(before.loaded, draft)):
        return None
    if _likeness(before.loaded, draft) < (_LEAST_ALIKE if any(map(LEARNED.of, root.seated)) else _LEAST_TO_COMPARE):
        raise InputError("The draft is too unlike the version before to be set against it, so it stands alone.")
    return root, edited


def _likeness(one: LoadedGame, other: LoadedGame) -> float:
    def lines(loaded: LoadedGame) -> list[object]:
        return [key for key, _ in rule_lines(loaded.source)]

    def cards(loaded: LoadedGame) -> list[object]:
        return [*sorted(fold(row.name) for sheet in loaded.design.sheets.values() for row in sheet.rows)]

    return min(SequenceMatcher(None, part(one), part(other), autojunk=False).ratio() for part in (lines, cards))


def _plan(root: Scenario, edited: LoadedGame | None) -> Plan:
    if edited is None:
        return Plan("run", root, worth=worth_experiment(root, None))
    draft = root.varied(loaded=edited, tolerance=edited.source.tolerance)
    root = root.varied(tolerance=draft.tolerance) if root.tolerance != draft.tolerance else root
    arm = paired_arm(root, draft, name="your draft", role="variant")
    return Plan("compare", root, [arm], worth=worth_experiment(draft, None))
