"""A task: one batch of deals, with all that another process or machine needs to play it."""

import pickle
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from simulator.errors import RunError
from simulator.kernel import Batch, GameFailedError, Kernel, Match
from simulator.pairing import Subjects, paired_sums
from simulator.parts import Part, encode

_kernels: dict[str, Kernel] = {}  # those that this process has made, by their recipes' keys


@dataclass(frozen=True)
class Recipe:
    """A small, picklable way to make a kernel."""

    make: Callable[[], Kernel]
    fingerprint: str
    key: str  # also covers bots that are not compiled

    def kernel(self) -> Kernel:
        if self.key not in _kernels:
            kernel = self.make()
            if kernel.compiled.fingerprint != self.fingerprint:
                raise RunError("A worker's code is not the code that this run loaded. Start the run again.")
            _kernels[self.key] = kernel
        return _kernels[self.key]

    def keep(self, kernel: Kernel) -> None:
        _kernels[self.key] = kernel


@dataclass(frozen=True)
class Arm:
    """One version of a game, with its bots, at one player count."""

    recipe: Recipe
    match: Match
    keep_games: bool = False
    subjects: Subjects | None = None

    @cached_property
    def packed(self) -> bytes:
        """Records are roomy and mostly zero, so this is small."""
        return zlib.compress(pickle.dumps((self.recipe, self.match, self.keep_games, self.subjects)), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Arm":
        return cls(*pickle.loads(zlib.decompress(packed)))


@dataclass(frozen=True)
class Task:
    """Arms come with the numbers by which the runner knows them. Each is set against the `baseline`, if any."""

    span: range
    arms: Sequence[tuple[int, bytes]]
    baseline: tuple[int, bytes] | None


def play_task(task: Task) -> list[tuple[int, Part]]:
    def play(number: int, arm: Arm) -> Batch:
        try:
            return arm.recipe.kernel().play(arm.match, task.span.start, len(task.span), task.baseline is not None)
        except GameFailedError as failure:
            raise GameFailedError(arm.match.players, failure.number, failure.reason, number) from None

    parts = []
    if task.baseline:
        baseline = Arm.unpack(task.baseline[1])
        before = play(task.baseline[0], baseline)
    for number, packed in task.arms:
        arm = Arm.unpack(packed)
        if not task.baseline:
            part = encode(play(number, arm), arm.match, arm.keep_games)
        elif number == task.baseline[0]:
            part = encode(before, arm.match, arm.keep_games)
        else:
            after = play(number, arm)
            paired = paired_sums(before, baseline.match, after, arm.match, arm.subjects)
            part = encode(after, arm.match, arm.keep_games, paired)
        parts.append((number, part))
    return parts
