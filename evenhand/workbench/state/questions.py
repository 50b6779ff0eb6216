"""Questions: each is a call of a public function, on a frozen copy of the draft, that leaves a run folder."""

import shutil
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Literal

from pydantic import BaseModel, Field

import evenhand
from analyses.service.service import Service
from evenhand._options import Host, hosted_by
from evenhand.workbench.state import kept
from evenhand.workbench.state.doing import Doing
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.reading import Reading
from evenhand.workbench.state.rewording import without_flags
from evenhand.workbench.state.versions import freeze
from simulator.engine.batches import Stop
from simulator.errors import CancelledError, InputError
from simulator.paths import is_file
from simulator.storage.format_1 import MANIFEST

Status = Literal["waiting", "playing", "answered", "stopped", "failed"]
Function = Literal["run", "compare", "sweep", "suggest", "tournament"]


class Question(BaseModel):
    number: int
    title: str
    function: Function
    arguments: dict[str, Any]  # the function's
    game: str  # a folder, from the desk's own
    stamp: str = ""  # of the reading that was asked about
    asked: datetime = Field(default_factory=datetime.now)
    status: Status = "waiting"
    said: str = ""  # the answer in a sentence, or why there is none
    choices: dict[str, bool] = {}  # for each suggested edit that has been judged, whether it was accepted

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "playing")


class _Asked(BaseModel):
    questions: list[Question] = []
    last_number: int = 0


class Queue:
    """One question is played at a time, whichever game it is about, so that each has the time that it was given."""

    def __init__(self, make_room: Callable[[], None]) -> None:
        self._make_room = make_room
        self._waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
        threading.Thread(target=self._serve, name="evenhand questions", daemon=True).start()

    def add(self, work: Callable[[], None]) -> None:
        self._waiting.put(work)

    def _serve(self) -> None:
        while True:
            work = self._waiting.get()
            self._make_room()
            work()


class Questions:
    """One game's."""

    def __init__(
        self, home: Path, service: Service, queue: Queue, permitted: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._home = home
        self._service = service
        self._queue = queue
        self._permitted = permitted
        self._lock = threading.RLock()
        self._asked = kept.load(_Asked, home / "questions.json")
        self._stops: dict[int, Stop] = {}
        self.doing = Doing()  # of whichever is playing
        self.revision = 0
        for question in self._asked.questions:
            if question.is_open:  # when the workbench last stopped
                question.status = "stopped"

    def all(self) -> list[Question]:
        """The newest first."""
        return self._asked.questions[::-1]

    def find(self, number: int) -> Question:
        for question in self._asked.questions:
            if question.number == number:
                return question
        raise InputError("That question has been removed.")

    def run_folder(self, question: Question) -> Path:
        return self._home / "runs" / f"{question.function}-{question.number}"

    def has_games(self, question: Question) -> bool:
        return any(self.run_folder(question).glob("sums/*/*.parquet"))

    def ask(
        self, title: str, function: Function, reading: Reading, arguments: dict[str, Any], other: Reading | None = None,
        names: tuple[str, str] = ("", ""),
    ) -> Question:  # fmt: skip
        """About a game as it is read now. An `other` is a variant of it, and the two then have `names`."""
        reading.whole()
        with self._lock:
            number = self._asked.last_number = self._asked.last_number + 1
        copies = self._home / "asked" / str(number)
        game = kept.free_path(copies / kept.plain_name(names[0] or reading.title))
        freeze(reading, game)
        if other:
            other.whole()
            variant = kept.free_path(copies / kept.plain_name(names[1], "version"))
            freeze(other, variant)
            arguments = arguments | {"variants": [str(variant)]}
        question = Question(
            number=number, title=title, function=function, arguments=arguments, stamp=reading.stamp,
            game=game.relative_to(self._home).as_posix(),
        )  # fmt: skip
        with self._lock:
            self._asked.questions.append(question)
        self.go_on(question)
        return question

    def go_on(self, question: Question) -> None:
        """One that was stopped, or that failed, keeps the games that it has."""
        stop = self._stops[question.number] = Stop()
        self._set(question, "waiting")
        self._queue.add(lambda: self._answer(question, stop))

    def stop(self, question: Question) -> None:
        with self._lock:
            if stop := self._stops.get(question.number):
                stop.set()
            if question.status == "waiting":
                self._set(question, "stopped")

    def stop_all(self) -> None:
        for stop in list(self._stops.values()):
            stop.set()

    def remove(self, question: Question) -> None:
        if question.is_open:
            raise InputError("Stop this question first.")
        with self._lock:
            self._asked.questions.remove(question)
            self._store()
        for folder in (self.run_folder(question), self._home / "asked" / str(question.number)):
            shutil.rmtree(folder, ignore_errors=True)

    def choose(self, question: Question, key: str, is_accepted: bool) -> None:
        with self._lock:
            question.choices[key] = is_accepted
            self._store()

    def _set(self, question: Question, status: Status, said: str = "") -> None:
        with self._lock:
            question.status, question.said = status, said
            self._store()

    def _store(self) -> None:
        self.revision += 1
        kept.store(self._asked, self._home / "questions.json")

    def _answer(self, question: Question, stop: Stop) -> None:
        """It raises nothing, as the queue must go on."""
        status: Status = "answered"
        try:
            with self._lock:
                if stop.flag[0]:
                    return
                self.doing = Doing()
                self._set(question, "playing")
            with self._permitted(), hosted_by(Host(self._service, self.doing, stop)):
                said = without_flags(_headline(self._play(question)))
        except CancelledError:
            status, said = "stopped", ""
        except Exception as error:
            status, said = "failed", in_words(error)
        try:
            self._set(question, status, said)
        except Exception as error:  # such as a full disk
            question.said = f"{said} {in_words(error)}".strip()

    def _play(self, question: Question) -> "evenhand.Result":
        out = self.run_folder(question)
        if is_file(out / MANIFEST):
            return evenhand.resume(out, write_report=False)
        function: Callable[..., evenhand.Result] = getattr(evenhand, question.function)
        return function(self._home / question.game, **question.arguments, out=out, write_report=False)


def _headline(result: "evenhand.Result") -> str:
    report = result._report
    answers = [finding.text for finding in report.findings if not finding.is_urgent]
    if report.overview and not result._results.arms("field"):
        return report.overview.verdict.text
    return answers[0] if answers else ""
