"""The progress bar, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from reports.words import counted
from simulator.runner import Progress


class _Bar(Progress):
    def __init__(self) -> None:
        self.console = Console(stderr=True, highlight=False)
        self.bar = progress.Progress(
            progress.BarColumn(bar_width=24),
            progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            progress.TextColumn("{task.fields[rate]:,.0f} a second"),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("left"),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=not (self.console.is_terminal or self.console.is_jupyter),
        )
        self.started, self.games, self.workers = 0.0, 0, 0

    def compiling(self) -> None:
        self.console.print("Compiling the rules. This takes up to half a minute, and only happens once.")

    def starting(self, games: int, workers: int) -> None:
        self.started, self.workers = time.perf_counter(), workers
        self.task = self.bar.add_task("", total=games, rate=0)
        self.bar.start()

    def played(self, games: int) -> None:
        self.games += games
        self.bar.update(self.task, completed=self.games, rate=self.games / self.seconds)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started


@contextmanager
def progress_display(shown: bool) -> Iterator[Progress]:
    if not shown:
        yield Progress()
        return
    display = _Bar()
    try:
        yield display
    finally:
        display.bar.stop()
    played = f"Played {counted(display.games, 'game')} in {display.seconds:.1f} seconds"
    display.console.print(
        f"{played} on {counted(display.workers, 'worker')}: {display.games / display.seconds:,.0f} a second."
    )
