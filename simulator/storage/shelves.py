"""A shelf: the stored parts of one run at one player count."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simulator.storage import disk
from simulator.storage.format_1 import GAMES, IDENTITY, PART_NAME, SUM_COLUMNS, SUMS
from simulator.storage.manifest import Manifest
from simulator.storage.parts import Part, read_sums, sums_parquet
from simulator.storage.totals import Totals


@dataclass(frozen=True)
class StoredPart:
    span: range  # its games, counted from 0
    sums: Path
    games: Path | None
    digest: str


class Shelf:
    """What is there when it is made. `parts` are the sound ones, in game order, and `totals` are theirs.

    `damaged` and `foreign` are files of sums that are left out, the latter because another run wrote them. In a
    `muddled` shelf some are foreign and there is no telling which, so all are left out.
    """

    def __init__(self, folder: Path, manifest: Manifest, players: int) -> None:
        self._folder = folder
        self._manifest = manifest
        self._count = manifest.count(players)
        self.parts: list[StoredPart] = []
        self.totals = Totals()
        self.damaged: list[Path] = []
        self.foreign: list[Path] = []
        for file in sorted(_shelf(folder, SUMS, players).glob("*.parquet")):
            if name := PART_NAME.fullmatch(file.name):
                self._take(file, range(int(name[1]) - 1, int(name[2])), name[3])
        self.muddled = self._is_muddled()
        if self.muddled:
            self.foreign += [part.sums for part in self.parts]
            self.parts = []
            self.totals = Totals()

    def sweep_up(self) -> None:
        """Delete all that is left out, and files that a killed run left half stored."""
        keep = {part.sums.name for part in self.parts}
        for file in part_files(self._folder, f"{self._count.players}-players"):
            if file.name not in keep:
                disk.delete(file)

    def _take(self, file: Path, span: range, checksum: str) -> None:
        games = None if self._manifest.sums_only else _shelf(self._folder, GAMES, self._count.players) / file.name
        try:
            data = file.read_bytes()
            sound = _checksum(games.read_bytes() if games else b"", data) == checksum
        except OSError:
            sound = False
        if not sound:
            self.damaged.append(file)
            return
        sums = read_sums(data)
        identity = int(sums.pop(IDENTITY)[0, 0]) if IDENTITY in sums else None
        own = Totals().plus(sums)
        overlaps = bool(self.parts) and span.start < self.parts[-1].span.stop
        if identity != self._manifest.identity or span.stop > self._count.games or overlaps:
            self.foreign.append(file)
        elif own.games != len(span):  # it has been renamed
            self.damaged.append(file)
        else:
            self.parts.append(StoredPart(span, file, games, own.digest))
            self.totals = self.totals.plus(sums)

    def _is_muddled(self) -> bool:
        """The earliest runs' parts carry no identity, so all that can vouch for them is the run's digest."""
        if self._count.digest is None or not self.parts:
            return False
        if self.totals.games == self._count.games:
            return self.totals.digest != self._count.digest
        return self._manifest.identity is None and bool(self.foreign)


def save_part(folder: Path, manifest: Manifest, part: Part) -> None:
    """The sums go last: a part counts once they are there."""
    rows = part.sums
    if manifest.identity is not None:
        rows = rows | {IDENTITY: np.array([[manifest.identity, *[0] * len(SUM_COLUMNS)]], np.int64)}
    sums = sums_parquet(rows)
    name = f"{part.span.start + 1:012}-{part.span.stop:012}-{_checksum(part.games, sums)}.parquet"
    if part.games:
        disk.write_whole(_shelf(folder, GAMES, part.players) / name, part.games)
    disk.write_whole(_shelf(folder, SUMS, part.players) / name, sums)


def part_files(folder: Path, shelves: str = "[1-8]-players") -> list[Path]:
    """Every file that is named as a part, or as one that was still being written."""
    files = (file for kind in (SUMS, GAMES) for file in (folder / kind).glob(f"{shelves}/[0-9]*"))
    return [file for file in files if re.fullmatch(PART_NAME.pattern + r"(\.[0-9]+\.tmp)?", file.name)]


def _shelf(folder: Path, kind: str, players: int) -> Path:
    return folder / kind / f"{players}-players"


def _checksum(games: bytes, sums: bytes) -> str:
    return f"{zlib.crc32(sums, zlib.crc32(games)):08x}"
