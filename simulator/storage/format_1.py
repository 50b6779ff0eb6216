"""Format 1 of the run folder, described apart from the live classes so that no change to those can alter it.

Nothing here may be renamed or removed. A key may be added if it has a default that means what older runs meant.
"""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from simulator.engine.pairing import Half
from simulator.engine.ratios import Measure
from simulator.engine.rows import Column
from simulator.errors import Option
from simulator.storage.manifest import Manifest

NUMBER = 1

MANIFEST = "manifest.json"
GAMES = "games"
SUMS = "sums"
ARMS = "arms"
ARM_MANIFESTS = "arms.json.xz"  # a spare copy of each, from which a lost arm is played again
CODE = "code"
PART_NAME = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{8})\.parquet")  # first game, last game and checksum

REPORT = "report.html"
WORKBOOK = "report.xlsx"
TABLES = "tables"
REPLAYS = "replays"
TUNED = "tuned.toml"
LEARNED = "learned.toml"
SUGGESTED = "suggested.toml"
SUMMARY = "summary.html"
TREND = "trend.html"
TREND_TABLE = "trend.csv"
WRITTEN = ".written.json"  # the checksum of each of those that Evenhand wrote
# In a run with no `WRITTEN`, such files of Evenhand's start in these ways, and its tables have these names.
EARLY_STARTS = (
    b'<!DOCTYPE html>\n<html lang="en">', b'\xef\xbb\xbf"', b"PK", b"# Made by: evenhand tune",
    b'description = "Edits suggested',
)  # fmt: skip
EARLY_TABLES = (
    "breakdowns", "by_bot", "cards", "cards_by_seat", "distributions", "edits", "examples", "experiments", "fairness",
    "fits", "ladder", "matches", "matchups", "pairs", "playtests", "rates", "ratings", "robustness", "roles", "seats",
    "second_bot", "shape", "spread", "steps", "strategies", "sweep", "targets", "weights", "wins",
)  # fmt: skip

# A file of games has these columns, then score_N and rank_N for each seat, then counter_NAME for each counter.
GAME_COLUMNS = {
    Column.LENGTH: "length",
    Column.MOVES: "moves",
    Column.CAUSE: "cause",
    Column.MARGIN: "margin",
    Column.HALFWAY_LEADER: "halfway_leader",
    Column.LEAD_CHANGES: "lead_changes",
}

# A file of sums has the columns `measure` and `index`, and then these. Only cross-products use the last.
SUM_COLUMNS = ("deals", "y", "n", "yy", "yn", "nn", "ny")
MEASURES = {
    Measure.SEAT: "seat",
    Measure.STRATEGY: "strategy",
    Measure.ROLE: "role",
    Measure.DEALT: "dealt",
    Measure.HALFWAY: "halfway",
    Measure.SCORE: "score",
    Measure.LENGTH: "length",
    Measure.MARGIN: "margin",
    Measure.SHARED_WIN: "shared_win",
    Measure.TIEBREAK: "tiebreak",
    Measure.LEAD_CHANGES: "lead_changes",
    Measure.COUNTER: "counter",
    Measure.HELD: "held",
    Measure.PAIR: "pair",
    Measure.MATCHUP: "matchup",
    Measure.DEALT_TO_SEAT: "dealt_to_seat",
    Measure.PASSED_OVER: "passed_over",
    Measure.KEPT: "kept",
    Measure.CAUSE: "cause",
    Measure.PICK: "pick",
    Measure.LEADER: "leader",
    Measure.DRAWN: "drawn",
}
SUBJECT = "subject"  # the wins of whoever an experiment is about
HALVES = {Half.BEFORE: "before_", Half.AFTER: "", Half.CROSS: "cross_"}
BY_TRAINING = "_by_training"  # ends a measure of *y* and *n*, by item and by a learned bot's training
IDENTITY = "identity"  # the manifest's, as an index. The other measures are named, as plain strings, in `parts`


class _Layout(BaseModel):
    tab: str | None
    header_row: int | None
    last_row: int | None
    columns: dict[str, list[str]]
    ignore: list[str]
    keep: list[str]
    skip: list[str]
    blank: list[str]
    separator: str | None
    encoding: str | None
    decimal: str | None
    stray_quotes: bool | None = None
    skip_hidden: bool = False
    skip_struck: bool = False
    no_effect: list[str] = []


class _Wanted(BaseModel):
    sheet: str
    columns: dict[str, str]
    required: list[str] = []
    most: dict[str, float] = {}
    given: str = "game file"
    variant: str = ""


class _Row(BaseModel):
    line: int
    cells: dict[str, str]
    unreadable: dict[str, str]
    edited: dict[str, str]


class _Skipped(BaseModel):
    row: int
    reason: str
    text: str


class _Sheet(BaseModel):
    file: str
    tab: str
    stand_in: bool
    called: str
    header_line: int
    headers: dict[str, str]
    titles: dict[str, str]
    rows: list[_Row]
    skipped: list[_Skipped]
    notes: list[str]
    saved_as: str
    layout: _Layout
    wanted: _Wanted
    dealt_like: list[str]


class _TabDocument(BaseModel):
    name: str
    place: str
    entries: dict[str, Any]
    places: dict[str, str]


class _TextLine(BaseModel):
    text: str
    place: str


class _Source(BaseModel):
    name: str
    title: str
    file: str
    folder: str
    shipped: bool
    code: str
    features: str | None
    notice: str
    tolerance: float
    rules: dict[str, Any]
    sheets: dict[str, _Sheet]
    edited_rules: dict[str, str]
    targets: dict[str, Any]
    rule_cells: dict[str, str]
    tab_documents: dict[str, list[_TabDocument]]
    notes: list[str] = []
    text: list[_TextLine] = []
    about: str = ""


class _Habit(BaseModel):
    action: str
    card: str
    always: bool


class _Search(BaseModel):
    simulations: int
    depth: int
    lead: float
    doubt: float
    knows_leg: bool = False


class _Script(BaseModel):
    name: str
    file: str
    module: str
    pickled: str


class _Strategy(BaseModel):
    name: str
    description: str
    mistakes: float
    weights: dict[str, float]
    habits: list[_Habit]
    search: _Search | None
    script: _Script | None
    kinds: dict[str, dict[str, Any]] = {}  # any but those two


class _Grade(BaseModel):
    bot: str
    against: str
    players: int
    games: int
    win_share: float
    low: float
    high: float
    fair: float


class _Variant(BaseModel):
    name: str
    description: str


class _Setting(BaseModel):
    name: str
    value: str
    default: str
    meaning: str
    assumed: bool


class _Rate(BaseModel):
    title: str
    of: str
    per: str
    share: bool
    by_row: bool
    headline: bool


class _CardGroup(BaseModel):
    title: str
    noun: str
    getting: str
    played: bool
    flags_dead: bool = True


class _Card(BaseModel):
    name: str
    text: str
    group: _CardGroup
    printed: str = ""
    family: str = ""
    is_a_rank: bool = False


class _Breakdown(BaseModel):
    title: str
    rows: list[str]
    heat_map: bool
    flag_unused: bool


class _Space(BaseModel):
    name: str
    x: float
    y: float
    kind: str
    label: str
    level: int


class _Link(BaseModel):
    start: int
    end: int
    label: str
    dashed: bool


class _Board(BaseModel):
    spaces: list[_Space]
    links: list[_Link]
    shape: str
    legend: dict[str, str]


class _PlayerCount(BaseModel):
    players: int = Field(ge=1, le=8)
    games: int = Field(ge=0)
    lineup: list[int] = Field(min_length=1)
    games_per_deal: int = Field(ge=1)
    cards: list[_Card]
    breakdowns: dict[str, _Breakdown]
    board: _Board | None
    sides: list[str]
    seconds_per_unit: float | None
    digest: str | None
    teams: list[int] = []
    snags: list[str] = []


class _Quirk(BaseModel):
    choice: str
    line: int
    way: str
    option: str
    by: str


class _Experiment(BaseModel):
    kind: str
    card: str
    action: str
    kinds: list[int] = []
    reach: int = 1
    of_cards: bool = True
    of_hauls: bool = False
    quirks: list[_Quirk] = []


class _Edit(BaseModel):
    key: str
    row: str
    before: str | None
    after: str | None


class _Arm(BaseModel):
    name: str
    role: str
    folder: str = Field(pattern=r"^[a-z0-9-]+$")
    description: str
    paired: bool
    edits: list[_Edit]
    identical: list[int]
    details: dict[str, Any]


class _Manifest(BaseModel):
    format: Literal[1]
    kind: str
    created: str
    versions: dict[str, str]
    code: str
    rules_version: int = 1
    kept_code: dict[str, Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]] = {}
    identity: int | None = None
    command: list[str]
    asked: dict[str, list[str]] | None = None
    source: _Source
    variants: list[_Variant]
    edits: list[str]
    settings: list[_Setting]
    assumed: list[str]
    notes: list[str]
    warnings: list[str]
    seed: int
    games: int = Field(ge=1)
    precision: float | None
    sums_only: bool
    tolerance: float
    strategies: list[_Strategy] = Field(min_length=1)
    fixed_seats: bool
    counters: dict[str, str]
    headlines: list[str]
    rates: list[_Rate]
    roles: dict[str, str]
    causes: dict[str, str]
    legs: int = Field(ge=1)
    length_unit: str
    scored: bool
    lowest_wins: bool = False
    has_tiebreaks: bool = True
    counts: list[_PlayerCount] = Field(min_length=1)
    grades: list[_Grade] = []
    experiment: _Experiment | None
    arms: list[_Arm]
    details: dict[str, Any]


_OWN_KEYS = ("search", "script")  # kinds of bot that a stored strategy has a key for
_SWITCHES = ("fixed_seats", "robust", "retune")
_OPTIONS = (
    *_SWITCHES, "players", "games", "seed", "strategies", "variants", "edits", "tolerance", "precision", "experiments",
    "cards", "actions", "knobs", "max_edits", "second_bot", "ladder", "rounds", "against", "features",
)  # fmt: skip


def read_manifest(data: Any) -> Manifest:
    """From parsed JSON. Raises a `ValueError` if that is not a manifest of this format."""
    stored = _Manifest.model_validate(data).model_dump()
    stored["verb"] = "".join(stored["command"][1:2])
    stored["asked"] = stored["asked"] or _asked_in(stored["command"])
    for strategy in stored["strategies"]:
        strategy["kinds"] |= {kind: strategy[kind] for kind in _OWN_KEYS if strategy[kind]}
    for count in stored["counts"]:
        count["seat_order"] = count["lineup"]
        if len(count["lineup"]) != count["players"] or not set(count["lineup"]) <= set(
            range(len(stored["strategies"]))
        ):
            raise ValueError("a seat has no strategy")
        if len(count["teams"]) not in (0, count["players"]):
            raise ValueError("a seat has no team")
    return Manifest.model_validate(stored)


def manifest_text(manifest: Manifest) -> str:
    """Fails if a live class has gained or lost a field that this module does not know of."""
    stored: dict[str, Any] = manifest.model_dump(mode="json") | {"format": NUMBER, "command": manifest.command}
    del stored["verb"]
    for strategy in stored["strategies"]:
        for kind in _OWN_KEYS:
            strategy[kind] = strategy["kinds"].pop(kind, None)
    for count in stored["counts"]:
        count["lineup"] = count.pop("seat_order")
    return _Manifest.model_validate(stored, extra="forbid").model_dump_json(indent=1)


def _asked_in(command: list[str]) -> dict[str, list[str]]:
    """The earliest runs kept their arguments only as a command."""
    names = {Option(name).flag: name for name in _OPTIONS}
    asked = {"game": command[2:3]}
    words = iter(command[3:])
    for flag in words:
        values = asked.setdefault(names[flag], [])
        if names[flag] not in _SWITCHES:
            values.append(next(words, ""))
    return asked
