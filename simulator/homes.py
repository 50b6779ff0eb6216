"""Telling Evenhand's own code from a designer's and from a library's."""

import sysconfig
from functools import lru_cache
from pathlib import Path

import configs

HOME = Path(configs.__file__).resolve().parent.parent
_ENGINE = ("simulator", "strategies", "analyses")


@lru_cache(maxsize=1024)
def is_evenhands(file: str) -> bool:
    return any(Path(file).resolve().is_relative_to(HOME / package) for package in _ENGINE)


def is_a_librarys(file: str) -> bool:
    return "site-packages" in Path(file).parts or Path(file).is_relative_to(sysconfig.get_path("stdlib"))
