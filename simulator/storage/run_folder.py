"""The run folder: a manifest, its parts, its arms, and a copy of any Python of the designer's."""

import json
import lzma
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.loading.code import Files, hash_files, holds_files
from simulator.paths import exists, is_file
from simulator.storage import disk, format_1
from simulator.storage.format_1 import ARM_MANIFESTS, ARMS, CODE, MANIFEST, REPORT, WRITTEN
from simulator.storage.manifest import ArmEntry, Manifest
from simulator.storage.outputs import Outputs
from simulator.storage.shelves import Shelf, part_files


class RunFolder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path
        self.manifest = manifest

    @classmethod
    def open(cls, path: Path) -> "RunFolder":
        path = path.parent if path.name in (MANIFEST, REPORT) else path
        file = path / MANIFEST
        if not exists(path):
            raise InputError.at(path, "this is not a run folder, as there is no such folder. Check its name.")
        if not is_file(file):
            raise InputError.at(path, f"this is not a run folder, as it has no {MANIFEST}. `evenhand run` makes one.")
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] > format_1.NUMBER:
                raise InputError.at(file, f"a newer Evenhand wrote this (format {stored['format']}). Upgrade Evenhand.")
            return cls(path, format_1.read_manifest(stored))
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            raise InputError.at(file, "this file is damaged. Restore it, or run the games again.") from None

    @classmethod
    def create(cls, path: Path, manifest: Manifest, arms: Sequence[Manifest], code: Mapping[str, Files]) -> "RunFolder":
        """Write all but the parts. `arms` go with the manifest's entries, and `code` has each copy by its name."""
        folder = cls(path, manifest)
        for name, files in code.items():
            for relative, data in files.items():
                disk.write_whole(path / CODE / name / relative, data)
        spares = {}
        for entry, arm in zip(manifest.arms, arms, strict=True):
            spares[entry.folder] = format_1.manifest_text(arm)
            disk.write_whole(path / ARMS / entry.folder / MANIFEST, spares[entry.folder].encode())
        if spares:
            spare = json.dumps({"games": manifest.games, "arms": spares})
            disk.write_whole(path / ARM_MANIFESTS, lzma.compress(spare.encode(), preset=1))
        folder.save_manifest()
        return folder

    def save_manifest(self) -> None:
        disk.write_whole(self.path / MANIFEST, format_1.manifest_text(self.manifest).encode())

    def shelf(self, players: int) -> Shelf:
        return Shelf(self.path, self.manifest, players)

    def arm(self, entry: ArmEntry) -> "RunFolder | None":
        """An arm is a run folder of its own. If it is gone, or is another run's, its spare manifest stands in."""
        path = self.path / ARMS / entry.folder
        spare = self._spare_manifest(entry)
        if not (path / MANIFEST).exists():
            return RunFolder(path, spare) if spare else None
        try:
            arm = RunFolder.open(path)
        except InputError:
            if spare is None:
                raise
            return RunFolder(path, spare)
        if spare:
            return arm if arm.manifest.identity == spare.identity else RunFolder(path, spare)
        return arm if arm.manifest.command == self.manifest.command else None

    def _spare_manifest(self, entry: ArmEntry) -> Manifest | None:
        """Grown as this run has grown since it was stored."""
        if entry.folder not in self._spares["arms"]:
            return None
        manifest = format_1.read_manifest(json.loads(self._spares["arms"][entry.folder]))
        manifest.games = manifest.games * self.manifest.games // self._spares["games"]
        for count in manifest.counts:
            count.games = self.manifest.count(count.players).games if manifest.precision else manifest.games
        return manifest

    @cached_property
    def _spares(self) -> Any:
        try:
            return json.loads(lzma.decompress((self.path / ARM_MANIFESTS).read_bytes()))
        except (OSError, ValueError, lzma.LZMAError):
            return {"arms": {}}

    def code_homes(self) -> dict[str, Path]:
        """Where the Python that this run played is now: the copy, for each folder that no longer has it."""
        homes: dict[str, Path] = {}
        for origin, name in self.manifest.kept_code.items():
            for root in (self.path, self.path.absolute().parent.parent):  # an arm shares its run's
                files = _kept_files(root / CODE / name)
                if files and not holds_files(origin, files):
                    homes.setdefault(origin, root / CODE / name)
        return homes


def _kept_files(folder: Path) -> dict[str, bytes]:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.py")}


def holds_a_run(path: Path) -> bool:
    return {"format", "seed", "counts"} <= _raw_manifest(path).keys()


def _raw_manifest(path: Path) -> dict[str, Any]:
    """Whatever can be made of it, even if it is damaged or of a newer format."""
    try:
        return dict(json.loads((path / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def run_folders(path: Path) -> list[Path]:
    """A run's folder, and those of its arms."""
    entries = _raw_manifest(path).get("arms")
    named = {entry.get("folder") for entry in entries if isinstance(entry, dict)} if isinstance(entries, list) else ()
    return [path, *(folder for folder in sorted((path / ARMS).glob("*")) if folder.name in named)]


def own_files(path: Path) -> list[Path]:
    """Every file that Evenhand wrote for the run in a folder, with the run's manifest last."""
    files = []
    for folder in reversed(run_folders(path)):
        files += [*part_files(folder), *(folder / name for name in Outputs(folder).names)]
        for copy in (folder / CODE).glob("*"):
            kept = _kept_files(copy)
            if hash_files(kept) == copy.name:
                files += [copy / name for name in kept]
        files += [folder / name for name in (ARM_MANIFESTS, WRITTEN, MANIFEST) if (folder / name).is_file()]
    return files
