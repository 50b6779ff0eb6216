"""The run folder: a manifest, and Parquet parts that are each written whole or not at all."""

import itertools
import json
import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from simulator.errors import InputError, RunError
from simulator.files import read_text
from simulator.manifest import FORMAT, Manifest

if TYPE_CHECKING:
    import polars as pl

MANIFEST = "manifest.json"
REPORT = "report.html"
TABLES = "tables"
REPLAYS = "replays"
MOMENTS = ("deals", "y", "n", "yy", "yn", "nn")
_OWN_FOLDERS = ("games", "sums", TABLES, REPLAYS)


def digest_text(total: int) -> str:
    return f"{total % 2**64:016x}"


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that nobody can find it half written."""
    unfinished = path.with_name(path.name + ".tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        fix = "Close any program that has it open, and check that the disk has room."
        raise RunError(f"{path}: cannot write this file ({error.strerror}). {fix}") from None


class RunFolder:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest

    @staticmethod
    def check_free(path: Path, overwrite: bool) -> None:
        """Refuse a folder that holds anything but, if asked to overwrite one, an earlier run."""
        if not path.exists() or (path.is_dir() and not any(path.iterdir())):
            return
        if not _holds_a_run(path):
            raise InputError(
                f"--out {path}: this already exists and is not a run folder. Choose a new or empty folder."
            )
        if not overwrite:
            raise InputError(f"--out {path}: this holds an earlier run. Choose another folder, or add --overwrite.")

    @classmethod
    def create(cls, path: Path | None, manifest: Manifest, overwrite: bool) -> "RunFolder":
        """Start a run in `path`, or in the next free `runs/GAME-N`."""
        try:
            path = path or _next_free(Path(manifest.source.folder).name)
            cls.check_free(path, overwrite)
            for name in _OWN_FOLDERS:
                if (path / name).exists():
                    shutil.rmtree(path / name)
            (path / REPORT).unlink(missing_ok=True)
            (path / "games").mkdir(parents=True)
        except OSError as error:
            raise InputError(f"{path or 'runs'}: cannot write here ({error.strerror}). Choose another --out.") from None
        folder = cls(path, manifest)
        folder.save_manifest()
        return folder

    @classmethod
    def open(cls, path: Path) -> "RunFolder":
        path = path.parent if path.name in (MANIFEST, REPORT) else path
        file = path / MANIFEST
        if not file.is_file():
            raise InputError(f"{path}: this is not a run folder, as it has no {MANIFEST}. `evenhand run` makes one.")
        try:
            stored = json.loads(read_text(file))
            if stored["format"] > FORMAT:
                raise InputError(f"{file}: a newer Evenhand wrote this (format {stored['format']}). Upgrade Evenhand.")
            return cls(path, Manifest.model_validate(stored))
        except (ValueError, KeyError, TypeError, ValidationError):
            raise InputError(f"{file}: this file is damaged. Restore it, or run the games again.") from None

    def save_manifest(self) -> None:
        write_whole(self.path / MANIFEST, self.manifest.model_dump_json(indent=1).encode())

    def save_part(self, players: int, first: int, games: bytes, sums: bytes) -> None:
        """The sums go last: a part counts once they are there."""
        for kind, data in (("games", games), ("sums", sums)):
            write_whole(self.path / kind / f"{players}-players" / f"{first:012}.parquet", data)

    def parts(self, kind: str, players: int) -> list[Path]:
        """The `games` or `sums` files of every stored part, in game order."""
        stored = sorted((self.path / "sums" / f"{players}-players").glob("[0-9]*.parquet"))
        return [self.path / kind / file.parent.name / file.name for file in stored]


def read_part(file: Path, columns: list[str] | None = None) -> "pl.DataFrame":
    import polars as pl

    try:
        return pl.read_parquet(file.read_bytes(), columns=columns)
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise InputError(f"{file}: this part is missing or damaged. Restore it, or run the games again.") from None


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
