"""The public functions for making a game's folder, and for checking it and its sheets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from typing import Any, Literal

import tomlkit

from evenhand import _defaults
from simulator.errors import InputError, Option
from simulator.interface.game import titles
from simulator.interface.source import Layout
from simulator.loading.code import Code
from simulator.loading.files import read_text, toml_text
from simulator.loading.folders import GAME_FILE, GameFolder, copy_game, read_source, shipped_games
from simulator.loading.text_games import rules_files
from simulator.loading.validation import validate
from simulator.names import tidy
from simulator.paths import contents

Name = str | Path

_MOST_CHECKED = 1_000_000
_FROM_ANOTHER = "This game started from another."
_STARTER = Path(__file__).with_name("starter")


def games(*, frame: Literal["polars", "pandas"] = "polars") -> Any:
    """The shipped games, one row each, with their player counts, strategies, variants and settings."""
    import polars as pl

    from analyses.inspect.catalogue import describe_game
    from evenhand._results import as_frame

    rows = []
    for entry in map(describe_game, shipped_games()):
        names = {key: [item["name"] for item in entry[key]] for key in ("strategies", "variants", "settings")}
        rows.append({key: entry[key] for key in ("game", "title", "players", "stand_in")} | names)
    return as_frame(pl.DataFrame(rows), frame)


def actions(game: Name) -> dict[str, int]:
    """The numbers of a game's kinds of action, by name, for a bot written in Python."""
    code = Code()
    named = code.game(read_source(game, code)).actions
    return {member.name.lower(): int(member) for kind in {type(member) for member in named} for member in kind}


def init(game: Name, folder: Name, *, workbook: bool = False) -> Path:
    """Copy a game's folder, so that you can edit its cards, settings and bots.

    With `workbook`, those and the house rules become the tabs of one XLSX file.
    """
    target = Path(folder).expanduser()
    copy_game(game, target)
    if workbook:
        from simulator.loading.gathering import gather_into_workbook
        from strategies.weighing import load_features

        with _emptied_on_failure(target):
            code = Code()
            source = read_source(target, code)
            gather_into_workbook(source, code.game(source).settings, titles(load_features(source, code).meanings))
    return target


@contextmanager
def _emptied_on_failure(folder: Path) -> Iterator[None]:
    """So that the same command can be tried again. The folder held nothing before."""
    try:
        yield
    except InputError:
        for name in contents(folder):
            if (folder / name).is_dir():
                rmtree(folder / name)
            else:
                (folder / name).unlink()
        raise


def new(folder: Name, *, like: Name | None = None) -> Path:
    """Write a working game, with its rules, sheet, bots and a variant, to grow into your own.

    It is a copy of the game that it is `like`, under the folder's name. With none, it is a small card game in Python.
    """
    target = init(_STARTER if like is None else like, folder)
    words = tidy(re.sub(r'[-_"\\]', " ", target.resolve().name))
    retitle(target, words[:1].upper() + words[1:], is_a_copy=like is not None)
    return target


def retitle(target: Path, title: str, is_a_copy: bool) -> None:
    """Name the game in a new folder. The notice of one that `is_a_copy` of another says so."""
    file = target / GAME_FILE
    entries = tomlkit.parse(toml_text(file) if file.exists() else "")
    for rules in rules_files(target):
        text = re.sub(r"(?im)^game *:.*\n", "", read_text(rules))
        rules.write_text(f"game: {title.replace('#', '')}\n{text}", "utf-8")
    if "title" in entries or not rules_files(target):
        entries["title"] = title
    if is_a_copy and "notice" in entries and not str(entries["notice"]).startswith(_FROM_ANOTHER):
        entries["notice"] = f"{_FROM_ANOTHER} {entries['notice']}"
    file.write_text(tomlkit.dumps(entries), "utf-8")


def export(
    game: Name, out: Name, *, variants: Name | Iterable[Name] = (), edits: Mapping[str, Any] | Iterable[str] = ()
) -> list[Path]:
    """Write some edits into a copy of each sheet that they touch, and return the copies. The originals are only read.

    `out` is a new file or, for several sheets, a folder.
    """
    from analyses.service.as_played import is_run_folder
    from analyses.service.loaded_game import LoadedGame
    from evenhand._options import edits_of, several
    from simulator.loading.exporting import write_copies
    from simulator.paths import is_file
    from simulator.storage.format_1 import SUGGESTED

    for variant in several(variants):
        if is_file(file := Path(variant) / SUGGESTED):
            raise InputError.at(Option("variants", variant), f"this is the game before its edits. Name {file}.")
    before = LoadedGame.open(game)[0].source if is_run_folder(game) else GameFolder(game, Code()).read()
    after, _ = LoadedGame.open(game, several(variants), edits_of(edits))
    return write_copies(before, after.source, Path(out).expanduser())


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
    stray_quotes: bool | None = None,
    skip_hidden: bool = False,
    skip_struck: bool = False,
) -> dict[str, Any]:
    """Say what is read from any card sheet: a CSV, TSV, XLSX or ODS file, or a pandas or polars frame.

    A column is given by its header or its letter. `header_row=0` and `count_column=""` each say that there is none.
    """
    from analyses.inspect.sheet import describe_sheet

    columns = {key: title for key, title in (("name", name_column), ("copies", count_column)) if title is not None}
    said = {
        "tab": tab, "header_row": header_row, "last_row": last_row, "columns": columns, "ignore": ignore, "keep": keep,
        "skip": skip, "blank": blank, "separator": separator, "encoding": encoding, "decimal": decimal,
        "stray_quotes": stray_quotes, "skip_hidden": skip_hidden, "skip_struck": skip_struck,
    }  # fmt: skip
    return describe_sheet(file, validate(Layout, said, Option, "option"))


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
    Rules that are written as text are always read back, with their cards, and their worked examples are run.

    Raises `InputError` if the game does not load or compile.
    """
    from analyses.inspect.audit import Audit
    from analyses.inspect.read_back import read_back, score_team
    from analyses.service.limits import check_range
    from analyses.service.scenarios import Scenario
    from analyses.service.specs import RunSpec
    from evenhand._options import edits_of, several
    from evenhand._progress import progress_display

    check_range("games", games, 1, _MOST_CHECKED)
    check_range("watch", watch, 1, _MOST_CHECKED)
    spec = RunSpec(
        game=game, games=games, seed=seed, players=several(players), strategies=["random"],
        variants=several(variants), edits=edits_of(edits),
    )  # fmt: skip
    scenario = Scenario.of(spec)
    loaded = scenario.loaded
    components = scenario.lineups[max(scenario.players)].components
    found: dict[str, Any] = {"game": loaded.source.name, "title": loaded.source.title}
    if team := several(team):
        found["team"] = score_team(loaded, components, team)
    if cards or loaded.source.is_text:
        found["cards"] = read_back(loaded, components)
    if cards or team:
        return found | {"passed": True, "notes": loaded.remarks(components)}
    with progress_display(progress) as display:
        return found | Audit(scenario, watch, not debug, display).run()
