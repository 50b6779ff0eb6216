"""What a user asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from simulator.engine.batches import Stop
from simulator.execution.progress import Progress
from simulator.loading.keys import Edit, as_text
from strategies.files import Named

Asked = dict[str, list[str]]


@dataclass(frozen=True, kw_only=True)
class RunSpec:
    """The arguments that every command shares, and that settle its results. Each has its name in the Python API."""

    game: str | Path
    players: Sequence[int] = ()
    games: int
    seed: int
    strategies: Sequence[Named] = ()
    variants: Sequence[str | Path] = ()
    edits: Sequence[Edit] = ()
    tolerance: float | None = None
    precision: float | None = None
    fixed_seats: bool = False
    worth: bool | None = None  # whether to measure it, if that is not left to the game

    def asked(self, **more: Any) -> Asked:
        """These arguments, and a command's own, as a manifest keeps them."""
        shared = {each.name: getattr(self, each.name) for each in fields(self)}
        return spelled(shared | {"no_worth": self.worth is False} | more)


@dataclass(frozen=True, kw_only=True)
class Execution:
    """How one request's games are played and stored. None of these changes a result."""

    store: bool = True  # whether to make a run folder
    out: Path | None = None
    overwrite: bool = False
    sums_only: bool = False
    batch_size: int | None = None
    debug: bool = False
    progress: Progress = field(default_factory=Progress)
    stop: Stop | None = None  # a flag by which to cancel it from outside
    is_brisk: bool = False  # whether its batches are kept short, so that it can be dropped without killing a worker


def spelled(arguments: Mapping[str, Any]) -> Asked:
    """Each argument that is given, as the values that would follow its flag. A switch has none."""
    asked: Asked = {}
    for name, value in arguments.items():
        values = value if isinstance(value, list | tuple) else [value]
        if value is True:
            asked[name] = []
        elif name == "players" and values:
            asked[name] = [as_text(values)]
        elif values and value is not None and value is not False:
            asked[name] = [_spelled(each) for each in values]
    return asked


def _spelled(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(getattr(value, "__name__", value))
