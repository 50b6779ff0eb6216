"""Evenhand's internal packages have common names, which a user's own files can hide."""

import sys
from importlib.util import find_spec
from pathlib import Path

_INTERNAL = ("analyses", "configs", "reports", "simulator", "strategies")
_HOME = Path(__file__).resolve().parent.parent  # where they are installed, beside this package


def _running_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    return Path(program).stem == "evenhand" or (program == "-m" and "evenhand" in sys.orig_argv)


def _hiding(name: str) -> Path | None:
    """The file that Python would import in place of one of ours."""
    spec = sys.modules[name].__spec__ if name in sys.modules else find_spec(name)
    file = Path(spec.origin).resolve() if spec and spec.origin else None
    return None if file is None or file.is_relative_to(_HOME / name) else file


def check_imports() -> None:
    """The command just looks past such files. A script may need them, so there the user has to choose."""
    for name in _INTERNAL:
        file = _hiding(name)
        if file and _running_the_command():
            folder = file.parent.parent if file.name == "__init__.py" else file.parent
            sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder]
        elif file:
            own = file.parent if file.name == "__init__.py" else file
            raise ImportError(f'{own} hides Evenhand\'s own "{name}" package. Rename it, such as to my_{own.name}.')
