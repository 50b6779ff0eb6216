"""The progress bar, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from reports.words import counted
from simulator.execution.progress import Progress
from simulator.kit.links import RULES_TITLE

_SECONDS_BETWEEN_LINES = 15  # where there is no terminal to draw a bar on


class Notices(Progress):
    def __init__(self) -> None:
        self.console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        self.said: set[str] = set()

    def compiling(self, title: str) -> None:
        once = " This can take a minute, and happens once for each game." if title == RULES_TITLE else ""
        self.note(f"Compiling {title}.{once}")

    def note(self, text: str) -> None:
        if text not in self.said:
            self.said.add(text)
            self.console.print(text)


class _Bar(Notices):
    def __init__(self, live: bool) -> None:
        super().__init__()
        self.bar = progress.Progress(
            progress.BarColumn(bar_width=24),
            progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            progress.TextColumn("{task.fields[rate]:,.0f} a second"),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("left"),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=not (live and (self.console.is_terminal or self.console.is_jupyter)),
        )
        self.lessons = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(bar_width=24),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("left"),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=self.bar.disable,
        )
        self.lesson: progress.TaskID | None = None
        self.lesson_began = self.last_lesson_line = 0.0
        self.task = self.bar.add_task("", total=0, rate=0)
        self.started = self.last_line = self.seconds = 0.0
        self.games = self.total = self.workers = 0

    def training(self, doing: str, share: float) -> None:
        now = time.perf_counter()
        if self.lesson is None:
            self.bar.stop()  # only one can be drawn at a time
            self.lesson = self.lessons.add_task(doing, total=1)
            self.lesson_began = self.last_lesson_line = now
            self.lessons.start()
        self.lessons.update(self.lesson, completed=share)
        if share == 1:
            self.lessons.stop()
            self.lessons.remove_task(self.lesson)
            self.lesson = None
        elif self.lessons.disable and share and now - self.last_lesson_line > _SECONDS_BETWEEN_LINES:
            self.last_lesson_line = now
            left = (now - self.lesson_began) * (1 - share) / share
            self.console.print(f"{doing}: {share:.0%} done, {left:,.0f} seconds left.")

    def expect(self, games: int) -> None:
        self.total = max(self.total, self.games + games)
        self.bar.update(self.task, total=self.total)

    def starting(self, games: int, workers: int) -> None:
        self.started = time.perf_counter() - self.seconds
        self.workers = max(workers, self.workers)
        self.expect(games)
        self.bar.start()

    def played(self, games: int) -> None:
        self.games += games
        self.seconds = time.perf_counter() - self.started
        self.bar.update(self.task, completed=self.games, rate=self.games / self.seconds)
        if self.games == self.total:
            self.bar.stop()
        elif self.bar.disable and self.seconds - self.last_line > _SECONDS_BETWEEN_LINES:
            self.last_line = self.seconds
            rate = self.games / self.seconds
            left = (self.total - self.games) / rate
            self.console.print(
                f"{self.games:,} of {self.total:,} games, {rate:,.0f} a second, {left:,.0f} seconds left."
            )


@contextmanager
def progress_display(shown: bool, live: bool = True) -> Iterator[Progress]:
    if not shown:
        yield Progress()
        return
    display = _Bar(live)
    try:
        yield display
    finally:
        display.bar.stop()
    if display.games:
        played = f"Played {counted(display.games, 'game')} in {display.seconds:.1f} seconds"
        display.note(
            f"{played} on {counted(display.workers, 'worker')}: {display.games / display.seconds:,.0f} a second."
        )
