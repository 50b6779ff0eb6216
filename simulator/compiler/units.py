"""A unit: some rules that are compiled together, and cached under one key."""

import hashlib
import secrets
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from simulator.compiler import objects
from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.words import Type, resolve
from simulator.kit.links import Like, Link
from simulator.kit.unrolling import Flow


@dataclass(frozen=True)
class Template:
    """A unit's LLVM code, and the names in that of its `inner` rules."""

    bitcode: bytes
    symbols: tuple[str, ...]


@dataclass(frozen=True)
class Built:
    """A unit's machine code. `returns` has the type of each entry's result.

    The rest is for code that leans on Numba as it runs: the variables that must hold its environment, and what it has
    to start first. Code that holds an address in this process is not `portable`.
    """

    code: objects.ObjectCode
    returns: tuple[type | None, ...]
    environments: tuple[str, ...]
    start_first: tuple[Callable[[], None], ...]
    portable: bool
    template: Template | None = None


def entry_name(place: int) -> str:
    return f"entry_{place}"


def slot_name(name: str) -> str:
    """The variable that holds where a link leads, or a late number."""
    return f"slot_{name}"


class Unit:
    """The rules behind some links, with all that they call directly. Each link is an entry, for other units.

    One that `is_template` can be the general form of an `EmittedUnit`, which must be able to find its `inner` rules.
    """

    def __init__(self, *entries: Link, is_template: bool = False, inner: Sequence[Link] = ()) -> None:
        self.entries = entries
        self.is_template = is_template
        self.inner = inner
        self.fingerprint = fingerprint(*(entry.rule for entry in entries if entry.rule))
        self.identity = self.fingerprint.digest if self.fingerprint.complete else secrets.token_hex(16)

    @property
    def title(self) -> str:
        return self.entries[0].title

    def signatures(self, given: Mapping[str, Type]) -> list[tuple[Type, ...]]:
        return [resolve(entry.takes, given) for entry in self.entries]

    def key(self, signatures: Sequence[Any]) -> str:
        results = [entry.returns for entry in self.entries]
        text = f"{self.identity} {_versions()} {objects.processor()} {signatures} {results} {self.is_template}"
        return hashlib.sha256(text.encode()).hexdigest()[:32]


class EmittedUnit(Unit):
    """The first `entries` of a `general` unit, for when their `argument` is always a record with these bytes.

    With a `flow`, the general unit's inner rules are those of an `Unrolling`.
    """

    def __init__(
        self, general: Unit, entries: Sequence[Link], argument: Like, content: bytes, flow: Flow | None = None
    ) -> None:
        self.entries = tuple(entries)
        self.is_template = False
        self.fingerprint = general.fingerprint
        self.identity = hashlib.sha256(f"{general.identity} {flow}".encode() + content).hexdigest()
        self.general = general
        self.content = content
        self.flow = flow
        self._argument = argument

    @property
    def title(self) -> str:
        return "quicker code for this long run, which plays the same games"

    def content_among(self, entry: int) -> int | None:
        """Which of an entry's arguments it is, if any."""
        takes = self.entries[entry].takes
        return next((place for place, kind in enumerate(takes) if kind is self._argument), None)


@cache
def _versions() -> str:
    return " ".join([sys.version, *map(version, ("numba", "llvmlite", "numpy"))])
