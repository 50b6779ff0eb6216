"""The run folder: a manifest, and Parquet parts that are each written whole or not at all."""

import itertools
import json
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import filelock
from pydantic import ValidationError

from simulator.errors import InputError, RunError
from simulator.manifest import FORMAT, ArmEntry, Manifest
from simulator.parts import Part, SumRows, read_sums, sums_parquet

MANIFEST = "manifest.json"
REPORT = "report.html"
WORKBOOK = "report.xlsx"
TABLES = "tables"
REPLAYS = "replays"
ARMS = "arms"
_LOCK = ".lock"
_OWN_FOLDERS = ("games", "sums", TABLES, REPLAYS, ARMS)
_PART_NAME = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{8})\.parquet")


def digest_text(total: int) -> str:
    return f"{total % 2**64:016x}"


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that nobody can find it half written."""
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        fix = "Check that the disk has room, and close any program that has the file open."
        raise RunError(f"{path}: cannot write this file ({error.strerror}). {fix}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink(missing_ok=True)


@dataclass(frozen=True)
class StoredPart:
    span: range  # its games, counted from 0
    sums: Path
    games: Path | None

    def read_sums(self) -> SumRows:
        return read_sums(self.sums.read_bytes())

    def is_sound(self) -> bool:
        """A part's name ends in a checksum of its files."""
        try:
            checksum = _checksum(self.games.read_bytes() if self.games else b"", self.sums.read_bytes())
        except OSError:
            return False
        return self.sums.stem.endswith(checksum)

    def delete(self) -> None:
        for file in filter(None, (self.sums, self.games)):
            file.unlink(missing_ok=True)


def _checksum(games: bytes, sums: bytes) -> str:
    return f"{zlib.crc32(sums, zlib.crc32(games)):08x}"


class RunFolder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest
        self._sound: dict[str, bool] = {}  # by path, so that each part is checked once
        self._arms: dict[str, RunFolder] = {}

    @staticmethod
    def check_free(path: Path | None, overwrite: bool) -> None:
        """Refuse a folder that holds anything but, if asked to overwrite one, an earlier run."""
        if not path or not path.exists() or (path.is_dir() and {file.name for file in path.iterdir()} <= {_LOCK}):
            return
        if not _holds_a_run(path):
            raise InputError(f"--out {path}: this already exists and is not a run folder. Choose a new or empty one.")
        if not overwrite:
            fix = "Choose another folder, add --overwrite to replace it, or use --resume to go on with it."
            raise InputError(f"--out {path}: this holds an earlier run. {fix}")

    @classmethod
    @contextmanager
    def create(cls, path: Path | None, manifest: Manifest, overwrite: bool) -> Iterator["RunFolder"]:
        """Start a run in `path`, or in the next free `runs/GAME-N`, and keep other runs out meanwhile."""
        cls.check_free(path, overwrite)
        with _writable(path or Path("runs")):
            path = path or _next_free(Path(manifest.source.folder).name)
            path.mkdir(parents=True, exist_ok=True)
        with locked(path):
            cls.check_free(path, overwrite)
            with _writable(path):
                for name in _OWN_FOLDERS:
                    if (path / name).exists():
                        shutil.rmtree(path / name)
                for name in (REPORT, WORKBOOK):
                    (path / name).unlink(missing_ok=True)
            folder = cls(path, manifest)
            folder.save_manifest()
            yield folder

    @classmethod
    def open(cls, path: Path) -> "RunFolder":
        path = path.parent if path.name in (MANIFEST, REPORT) else path
        file = path / MANIFEST
        if not file.is_file():
            raise InputError(f"{path}: this is not a run folder, as it has no {MANIFEST}. `evenhand run` makes one.")
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] > FORMAT:
                raise InputError(f"{file}: a newer Evenhand wrote this (format {stored['format']}). Upgrade Evenhand.")
            return cls(path, Manifest.model_validate(stored))
        except (OSError, ValueError, KeyError, TypeError, ValidationError):
            raise InputError(f"{file}: this file is damaged. Restore it, or run the games again.") from None

    def add_arm(self, entry: ArmEntry, manifest: Manifest) -> None:
        """An arm is a run folder of its own. Save this folder's manifest once all are added."""
        self._arms[entry.folder] = RunFolder(self.path / ARMS / entry.folder, manifest)
        self._arms[entry.folder].save_manifest()
        self.manifest.arms.append(entry)

    def arm(self, entry: ArmEntry) -> "RunFolder":
        if entry.folder not in self._arms:
            self._arms[entry.folder] = RunFolder.open(self.path / ARMS / entry.folder)
        return self._arms[entry.folder]

    def with_arms(self) -> list["RunFolder"]:
        return [self, *map(self.arm, self.manifest.arms)]

    def save_manifest(self) -> None:
        write_whole(self.path / MANIFEST, self.manifest.model_dump_json(indent=1).encode())

    def save_part(self, part: Part) -> None:
        """The sums go last: a part counts once they are there."""
        sums = sums_parquet(part.sums)
        name = f"{part.span.start + 1:012}-{part.span.stop:012}-{_checksum(part.games, sums)}.parquet"
        if part.games:
            write_whole(self._shelf("games", part.players) / name, part.games)
        write_whole(self._shelf("sums", part.players) / name, sums)
        self._sound[str(self._shelf("sums", part.players) / name)] = True

    def parts(self, players: int) -> list[StoredPart]:
        """Every sound part, in game order."""
        parts: list[StoredPart] = []
        for part in self._stored(players):
            if str(part.sums) not in self._sound:
                self._sound[str(part.sums)] = part.is_sound()
            if self._sound[str(part.sums)] and (not parts or parts[-1].span.stop <= part.span.start):
                parts.append(part)
        return parts

    def damaged(self, players: int) -> list[StoredPart]:
        sound = set(self.parts(players))
        return [part for part in self._stored(players) if part not in sound]

    def gaps(self, players: int) -> list[range]:
        """The games that are planned and not stored."""
        spans = [part.span for part in self.parts(players)]
        starts, stops = [0, *(s.stop for s in spans)], [*(s.start for s in spans), self.manifest.count(players).games]
        return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]

    def sweep_up(self, players: int) -> None:
        """Delete damaged parts, and files that a killed run left half stored."""
        keep = {part.sums.name for part in self.parts(players)}
        for kind in ("sums", "games"):
            for file in self._shelf(kind, players).glob("[0-9]*"):
                if file.name not in keep and _PART_NAME.match(file.name):
                    file.unlink()

    def _shelf(self, kind: str, players: int) -> Path:
        return self.path / kind / f"{players}-players"

    def _stored(self, players: int) -> Iterator[StoredPart]:
        for file in sorted(self._shelf("sums", players).glob("*.parquet")):
            if name := _PART_NAME.fullmatch(file.name):
                games = None if self.manifest.sums_only else self._shelf("games", players) / file.name
                yield StoredPart(range(int(name[1]) - 1, int(name[2])), file, games)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system frees the lock when a process ends, however it ends."""
    lock = filelock.FileLock(path / _LOCK)
    with _writable(path):
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise InputError(f"{path}: another run is writing here. Wait for it, or choose another --out.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _writable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write here ({error.strerror}). Choose another --out.") from None


def _holds_a_run(path: Path) -> bool:
    try:
        return {"format", "seed", "counts"} <= set(json.loads((path / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return False


def _next_free(game: str) -> Path:
    taken = (re.fullmatch(rf"{re.escape(game)}-([0-9]+)", path.name) for path in Path("runs").glob("*"))
    numbers = itertools.count(1 + max((int(match[1]) for match in taken if match), default=0))
    while True:
        path = Path("runs", f"{game}-{next(numbers)}")
        try:
            path.mkdir(parents=True)
        except FileExistsError:  # another run has just taken this number
            continue
        return path
