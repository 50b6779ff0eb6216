"""A rule that Python can call as machine code: its units are fetched or compiled, loaded, and linked."""

import ctypes
import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from simulator.compiler import cache, objects
from simulator.compiler.emitting import emit
from simulator.compiler.fingerprint import Fingerprint
from simulator.compiler.units import Built, EmittedUnit, Unit, entry_name, slot_name
from simulator.compiler.words import Type, resolve, result_of, type_of, words_of
from simulator.kit.links import RULES_TITLE, LateNumber, Like, Link

OnCompile = Callable[[str], None]  # is told what is about to be compiled
_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
_MOST_LOADED = 64
_uncached: dict[str, Built] = {}  # what this process has compiled, in case the cache could not keep it


def quietly(title: str) -> None:
    """An `OnCompile` for when nobody is waiting."""


class _Raised(ctypes.Structure):
    """How Numba describes an exception: its class and arguments, pickled."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


@dataclass(frozen=True)
class _Piece:
    """A unit, for arguments of certain types."""

    unit: Unit
    signatures: list[tuple[Type, ...]]
    key: str
    general: "_Piece | None"  # that it is emitted from

    @classmethod
    def of(cls, unit: Unit, given: Mapping[str, Type]) -> "_Piece":
        signatures = unit.signatures(given)
        general = cls.of(unit.general, given) if isinstance(unit, EmittedUnit) else None
        return cls(unit, signatures, unit.key(signatures), general)


@dataclass(frozen=True)
class _Loaded:
    call: Any
    returns: type | None
    code: Sequence[Any]  # which stays in memory while this does

    def run(self, arguments: tuple[Any, ...]) -> Any:
        given = [*words_of(arguments), 0]
        words, raised = (ctypes.c_int64 * len(given))(*given), ctypes.POINTER(_Raised)()
        if self.call(words, ctypes.byref(raised)) > 0:
            kind, details, _ = pickle.loads(ctypes.string_at(raised.contents.pickled, raised.contents.size))
            raise kind(*details)
        return result_of(words[0], self.returns)


class Compiled:
    """`body` is a rule, or a link that says what its rule takes.

    A link that it reaches leads into whichever of the `units` has that rule as an entry, or else into a unit of its
    own. Two with the same `key` are the same code.
    """

    def __init__(self, body: Callable[..., Any], units: Iterable[Unit] = (), title: str = RULES_TITLE) -> None:
        rule: Any = body.rule if isinstance(body, Link) else body
        self._parameters = list(inspect.signature(rule).parameters)
        as_given = tuple(map(Like, self._parameters))
        self._root = body if isinstance(body, Link) else Link("root", rule, as_given, title=title)
        self._homes = {entry.rule: (unit, place) for unit in units for place, entry in enumerate(unit.entries)}
        self._units = self._units_reached()
        self._wiring = tuple(tuple(map(self._wire, unit.fingerprint.slots)) for unit in self._units)
        prints = [unit.fingerprint for unit in self._units]
        self.fingerprint = Fingerprint(
            self._hash([each.digest for each in prints]), all(each.complete for each in prints)
        )
        self.key = self._hash([unit.identity for unit in self._units])
        self._loaded: dict[tuple[Type, ...], _Loaded] = {}

    def _units_reached(self) -> list[Unit]:
        reached = [self._home_of(self._root)[0]]
        for unit in reached:
            for slot in unit.fingerprint.slots:
                if isinstance(slot, Link) and slot.rule and self._home_of(slot)[0] not in reached:
                    reached.append(self._home_of(slot)[0])
        return reached

    def _home_of(self, link: Link) -> tuple[Unit, int]:
        if link.rule not in self._homes:
            self._homes[link.rule] = Unit(link), 0
        return self._homes[link.rule]

    def _wire(self, slot: Link | LateNumber) -> tuple[str, int | tuple[int, int]]:
        """A slot's name, with its number or else the unit and the entry that it leads to."""
        if isinstance(slot, LateNumber):
            return slot.name, slot.value
        if slot.rule is None:
            return slot.name, 0
        unit, place = self._home_of(slot)
        return slot.name, (self._units.index(unit), place)

    def _hash(self, units: list[str]) -> str:
        return hashlib.sha256(f"{units} {self._wiring} {self._home_of(self._root)[1]}".encode()).hexdigest()[:32]

    def rules_to_compile(self, arguments: tuple[Any, ...]) -> list[int]:
        """How many rules there are in each unit that `prepare` would compile, and that another process could."""
        types = type_of(arguments)
        if types in self._loaded:
            return []
        pieces = {piece.key: piece.unit.fingerprint for piece in self._pieces(types)}
        return [found.rules for key, found in pieces.items() if found.complete and _fetch(key) is None]

    def prepare(self, arguments: tuple[Any, ...], on_compile: OnCompile = quietly) -> None:
        """Get ready for arguments like these."""
        self._loaded_for(arguments, on_compile)

    def bound(self, arguments: tuple[Any, ...]) -> Callable[[], Any]:
        """Get ready for these arguments, and return the call that is then left to make."""
        return partial(self._loaded_for(arguments, quietly).run, arguments)

    def __call__(self, *arguments: Any) -> Any:
        return self.bound(arguments)()

    def _loaded_for(self, arguments: tuple[Any, ...], on_compile: OnCompile) -> _Loaded:
        types = type_of(arguments)
        if types not in self._loaded:
            pieces = self._pieces(types)
            _compile_missing(pieces, on_compile)
            keys = tuple(piece.key for piece in pieces)
            self._loaded[types] = _load(keys, self._wiring, self._home_of(self._root)[1])
        return self._loaded[types]

    def _pieces(self, types: tuple[Type, ...]) -> list[_Piece]:
        given = dict(zip(self._parameters, types, strict=True))
        for (name, kind), declared in zip(given.items(), self._root.takes, strict=True):
            if not isinstance(declared, Like) and resolve(declared, given) != kind:
                raise TypeError(f"{name} is not of the type that {self._root.name} takes")
        return [_Piece.of(unit, given) for unit in self._units]


def _fetch(key: str) -> Built | None:
    return _uncached.get(key) or cache.fetch(key)


def _compile_missing(pieces: Sequence[_Piece], on_compile: OnCompile) -> None:
    """The first time round, it passes over what others are compiling. So processes share the work out."""
    missing = [piece for piece in pieces if _fetch(piece.key) is None]
    for piece in missing:
        on_compile(piece.unit.title)
    for wait in (False, True):
        for piece in missing:
            with cache.claimed(piece.key, wait) as is_mine:
                if is_mine and _fetch(piece.key) is None:
                    _compile(piece)


def _compile(piece: _Piece) -> None:
    built = _uncached[piece.key] = _build(piece)
    if built.portable and piece.unit.fingerprint.complete:
        cache.keep(piece.key, built)


def _build(piece: _Piece) -> Built:
    if piece.general and isinstance(piece.unit, EmittedUnit):
        _compile_missing([piece.general], quietly)
        general = _fetch(piece.general.key)
        assert general
        return emit(piece.unit, general, piece.signatures)
    from simulator.compiler.entries import build

    return build(piece.unit, piece.signatures)


@lru_cache(_MOST_LOADED)
def _load(keys: tuple[str, ...], wiring: tuple[tuple[tuple[str, Any], ...], ...], root: int) -> _Loaded:
    units = [built for built in map(_fetch, keys) if built]
    addresses = [_load_unit(built) for built in units]
    for address_of, slots in zip(addresses, wiring, strict=True):
        for name, leads_to in slots:
            value = leads_to if isinstance(leads_to, int) else addresses[leads_to[0]](entry_name(leads_to[1]))
            ctypes.c_int64.from_address(address_of(slot_name(name))).value = value
    return _Loaded(_Entry(addresses[0](entry_name(root))), units[0].returns[root], addresses)


def _load_unit(built: Built) -> Callable[[str], int]:
    if not built.code.calls_out:
        return objects.load(built.code)
    from simulator.compiler.entries import load_with_numba

    return load_with_numba(built)
