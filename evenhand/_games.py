"""The public functions for making a game's folder, and for checking it and its sheets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from typing import Any, Literal

from evenhand import _defaults
from simulator.edits import split_edit
from simulator.errors import InputError
from simulator.files import tidy
from simulator.folders import GAME_FILE, copy_game, read_source, shipped_games
from simulator.source import Layout
from simulator.validation import validate

Name = str | Path

_MOST_CHECKED = 1_000_000
_STARTER = Path(__file__).with_name("starter")


def games(*, frame: Literal["polars", "pandas"] = "polars") -> Any:
    """The shipped games, one row each, with their player counts, strategies, variants and settings."""
    import polars as pl

    from analyses.catalogue import describe_game
    from evenhand._results import as_frame

    rows = []
    for entry in map(describe_game, shipped_games()):
        names = {key: [item["name"] for item in entry[key]] for key in ("strategies", "variants", "settings")}
        rows.append({key: entry[key] for key in ("game", "title", "players", "stand_in")} | names)
    return as_frame(pl.DataFrame(rows), frame)


def actions(game: Name) -> dict[str, int]:
    """The numbers of a game's kinds of action, by name, for a bot written in Python."""
    from simulator.code import load_game

    named = load_game(read_source(game)).actions
    return {member.name.lower(): int(member) for kind in {type(member) for member in named} for member in kind}


def init(game: Name, folder: Name, *, workbook: bool = False) -> Path:
    """Copy a game's folder, so that you can edit its cards, settings and bots.

    With `workbook`, those and the house rules become the tabs of one XLSX file.
    """
    target = Path(folder).expanduser()
    copy_game(game, target)
    if workbook:
        from reports.game_workbook import gather_into_workbook

        with _emptied_on_failure(target):
            gather_into_workbook(target)
    return target


@contextmanager
def _emptied_on_failure(folder: Path) -> Iterator[None]:
    """So that the same command can be tried again. The folder held nothing before."""
    try:
        yield
    except InputError:
        for entry in folder.iterdir():
            rmtree(entry) if entry.is_dir() else entry.unlink()
        raise


def new(folder: Name) -> Path:
    """Write a small working card game, with its rules, sheet, bots and a variant, to grow into your own."""
    target = init(_STARTER, folder)
    words = tidy(re.sub(r'[-_"\\]', " ", target.resolve().name))
    file = target / GAME_FILE
    file.write_text(file.read_text("utf-8").replace("New game", words[:1].upper() + words[1:]), "utf-8")
    return target


def sheet(
    file: Any,
    *,
    tab: str | int | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
    name_column: str | None = None,
    count_column: str | None = None,
    ignore: Iterable[str] = (),
    keep: Iterable[str | int] = (),
    skip: Iterable[str | int] = (),
    blank: Iterable[str] = (),
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> dict[str, Any]:
    """Say what is read from any card sheet: a CSV, TSV, XLSX or ODS file, or a pandas or polars frame.

    A column is given by its header or its letter. `header_row=0` and `count_column=""` each say that there is none.
    """
    from analyses.sheet import describe_sheet

    columns = {key: title for key, title in (("name", name_column), ("copies", count_column)) if title is not None}
    said = {
        "tab": tab, "header_row": header_row, "last_row": last_row, "columns": columns, "ignore": ignore, "keep": keep,
        "skip": skip, "blank": blank, "separator": separator, "encoding": encoding, "decimal": decimal,
    }  # fmt: skip
    return describe_sheet(file, validate(Layout, said, lambda key: f"--{key.replace('_', '-')}", "option"))


def check(
    game: Name,
    *,
    cards: bool = False,
    team: str | Iterable[str] = (),
    players: int | Iterable[int] = (),
    games: int = _defaults.CHECKED_GAMES,
    watch: int | None = None,
    seed: int = _defaults.SEED,
    variants: Name | Iterable[Name] = (),
    edits: Mapping[str, Any] | Iterable[str] = (),
    debug: bool = False,
    progress: bool = False,
) -> dict[str, Any]:
    """Audit a game by random play, and say under "passed" whether it is sound.

    At each player count it plays `games` games compiled, unless you `debug`, and inspects `watch` games move by move
    (by default, a few seconds' worth). With `cards` or a `team` it plays nothing, and reads those back instead.

    Raises `InputError` if the game does not load or compile.
    """
    from analyses.check.audit import Audit
    from analyses.check.cards import read_back, score_team
    from analyses.limits import check_range
    from analyses.requests import Request, set_up
    from evenhand._options import pairs, several
    from evenhand._progress import progress_display

    check_range("--games", games, 1, _MOST_CHECKED)
    check_range("--watch", watch, 1, _MOST_CHECKED)
    request = Request(
        game=game, games=games, seed=seed, players=several(players), strategies=["random"],
        variants=several(variants), edits=pairs(edits, split_edit),
    )  # fmt: skip
    setup = set_up(request)
    study, components = setup.study, setup.tables[max(setup.tables)].components
    found: dict[str, Any] = {"game": study.source.name, "title": study.source.title}
    if team := several(team):
        found["team"] = score_team(study, components, team)
    if cards:
        found["cards"] = read_back(study, components)
    if cards or team:
        return found | {"passed": True, "notes": [*study.design.notes, *components.warnings]}
    with progress_display(progress) as display:
        return found | Audit(setup, watch, not debug, display).run()
