"""The files that are made from a run: its report, tables, replays, and any strategy or variant.

People open these and save over them. So each one's checksum is noted, and a file that is not as Evenhand left it is
never deleted or written over. It is renamed instead.
"""

import itertools
import json
import logging
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from simulator.storage import disk
from simulator.storage.format_1 import (
    EARLY_STARTS,
    EARLY_TABLES,
    REPLAYS,
    REPORT,
    SUGGESTED,
    TABLES,
    TUNED,
    WORKBOOK,
    WRITTEN,
)

_REPLAY_NAME = re.compile(r"[0-9]-players-game-[0-9]+\.html")
_log = logging.getLogger("evenhand.files")


class Outputs:
    """Files go by their paths within the run folder, with `/` between the parts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checksums = self._read_checksums()

    @property
    def names(self) -> list[str]:
        """Those that Evenhand wrote and that are still there, edited or not."""
        return [name for name in self._checksums if (self.folder / name).is_file()]

    @property
    def of_the_report(self) -> list[str]:
        return [name for name in self.names if name in (REPORT, WORKBOOK) or name.startswith(f"{TABLES}/")]

    def write(self, files: Mapping[str, bytes], stale: Iterable[str] = ()) -> None:
        """Write some files, and then remove those of the `stale` that they do not replace."""
        stale = [name for name in stale if name not in files]
        present = [name for name in (*files, *stale) if (self.folder / name).is_file()]
        disk.check_replaceable(self.folder / name for name in present)
        self.rescue(present)
        try:
            for name, data in files.items():
                disk.write_whole(self.folder / name, data)
                self._checksums[name] = zlib.crc32(data)
            for name in stale:
                disk.delete(self.folder / name)
                self._checksums.pop(name, None)
        finally:
            self._save_checksums()
        disk.remove_emptied((self.folder / name for name in stale), self.folder)

    def rescue(self, names: Iterable[str]) -> None:
        """Move each of these out of the way, if it is the user's or has been edited."""
        for name in names:
            file = self.folder / name
            if self._checksums.get(name) != zlib.crc32(file.read_bytes()):
                spares = (file.with_stem(f"{file.stem} (yours {number})") for number in itertools.count(1))
                spare = next(spare for spare in spares if not spare.exists())
                disk.move(file, spare)
                _log.warning("%s is not as Evenhand wrote it, so it is kept as %s.", file, spare.name)

    def _save_checksums(self) -> None:
        disk.write_whole(self.folder / WRITTEN, json.dumps(self._checksums, indent=1).encode())

    def _read_checksums(self) -> dict[str, int]:
        try:
            listed = json.loads((self.folder / WRITTEN).read_bytes())
            return {name: checksum for name, checksum in listed.items() if _stays_inside(name)}
        except FileNotFoundError:
            return self._early_checksums()
        except (OSError, ValueError, AttributeError):
            return {}

    def _early_checksums(self) -> dict[str, int]:
        """In a run from before checksums were noted, a file is known by its name and by how it starts."""
        names = [REPORT, WORKBOOK, TUNED, SUGGESTED, *(f"{TABLES}/{table}.csv" for table in EARLY_TABLES)]
        pages = (self.folder / REPLAYS).glob("*.html")
        names += [f"{REPLAYS}/{page.name}" for page in pages if _REPLAY_NAME.fullmatch(page.name)]
        found = {name: (self.folder / name).read_bytes() for name in names if (self.folder / name).is_file()}
        return {name: zlib.crc32(data) for name, data in found.items() if data.startswith(EARLY_STARTS)}


def _stays_inside(name: str) -> bool:
    return re.fullmatch(r"([a-z]+/)?\w[\w.-]*", name) is not None
