"""An interpreter's kernel, compiled again for each content that is to be played for long."""

import threading
from collections.abc import Sequence

from simulator.compiler.programs import Compiled
from simulator.compiler.units import EmittedUnit, Unit
from simulator.engine.batches import KernelInput
from simulator.engine.links import CONTENT
from simulator.interface.rules import Rules
from simulator.kit.links import Link

_MOST_KEPT = 32  # more than the versions that one task plays
_SECONDS_AT_LEAST = 1.0  # that emitting takes
_SECONDS_AN_INSTRUCTION = 0.015
_SHARE_SAVED = 0.3  # of the time of play: more with random bots, and less with learned ones


class EmittedKernels:
    """The first of the `units` is the kernel's own. Those of the bots are linked to the emitted code as they are."""

    def __init__(self, rules: Rules, units: Sequence[Unit]) -> None:
        assert rules.unrolling
        self._unrolling = rules.unrolling
        self._shared = len(rules.shared)
        self._units = units
        self._kept: dict[str, Compiled] = {}
        self._lock = threading.Lock()  # trainings share a kernel

    def repays(self, given: KernelInput, seconds: float) -> bool:
        """Whether emitting is likely to shorten a wait of this long for the interpreter."""
        spare = _SHARE_SAVED * seconds - _SECONDS_AT_LEAST
        return spare > 0 and spare > _SECONDS_AN_INSTRUCTION * len(self._unrolling.flow_of(given.content).places)

    def compiled_for(self, given: KernelInput) -> Compiled:
        with self._lock:
            compiled = self._kept.pop(given.content_key, None) or self._make(given)
            self._kept[given.content_key] = compiled
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            return compiled

    def _make(self, given: KernelInput) -> Compiled:
        """The `shared` links go on leading to the interpreter, as bots bring programs of their own to it."""
        kernel, *others = self._units
        content = given.content.tobytes()
        entries: Sequence[Link] = kernel.entries[: len(kernel.entries) - self._shared]
        emitted = [EmittedUnit(kernel, entries, CONTENT, content, self._unrolling.flow_of(given.content))]
        emitted += [EmittedUnit(unit, unit.entries, CONTENT, content) for unit in others if unit.is_template]
        return Compiled(entries[0], [*self._units, *emitted])
