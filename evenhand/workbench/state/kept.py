"""The small files in which the workbench keeps what it must not forget."""

import itertools
import re
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from simulator.paths import exists
from simulator.storage.disk import move, write_whole

M = TypeVar("M", bound=BaseModel)
SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")
_LONGEST_NAME = 40
_DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[0-9]")  # Windows has no file of these names


def load(kind: type[M], file: Path) -> M:
    """A damaged one is set aside, and never written over."""
    try:
        return kind.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return kind()
    except ValueError:
        move(file, free_path(file.with_name(f"{file.stem} (damaged){file.suffix}")))
        return kind()


def store(value: BaseModel, file: Path) -> None:
    write_whole(file, value.model_dump_json().encode())


def plain_name(text: str, otherwise: str = "game") -> str:
    """A name that is safe for a folder on any system."""
    name = "-".join(re.findall(r"[^\W_]+", text.casefold().replace("'", "")))[:_LONGEST_NAME].strip("-")
    return f"{name}-{otherwise}" if _DEVICES.fullmatch(name) else name or otherwise


def free_path(path: Path) -> Path:
    """The path or, if that is taken, the same with a number."""
    numbered = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not exists(each))
