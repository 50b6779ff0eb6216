"""A run's manifest: all that is needed to analyse it, and to play any of its games again.

These are the live classes. `format_1` says how they are stored.
"""

from typing import Any, Literal

from pydantic import BaseModel

from simulator.errors import InputError, Option
from simulator.interface.board import Board
from simulator.interface.game import Card, CardGroup
from simulator.interface.outline import RateOutline
from simulator.interface.rivalry import Rivalry
from simulator.interface.source import Source, Variant


class Habit(BaseModel, frozen=True):
    """A kind of action, a card, or both, that a bot takes whenever it can or else only when it must."""

    action: str = ""
    card: str = ""
    always: bool = False


class Strategy(BaseModel, frozen=True):
    """A bot, as data. Any bot has weights. `kinds` has the settings of each further kind of bot that it is, by name."""

    name: str
    description: str = ""
    mistakes: float = 0
    weights: dict[str, float] = {}
    habits: tuple[Habit, ...] = ()
    kinds: dict[str, dict[str, Any]] = {}


class Grade(BaseModel, frozen=True):
    """How often one bot won, alone among others. Where nobody has a rival, `fair` is how often those others win."""

    bot: str
    against: str
    players: int
    games: int
    win_share: float
    low: float
    high: float
    fair: float


class QuirkEntry(BaseModel, frozen=True):
    """A simple habit at one of a text game's choices. The `option` is what it always or never takes, or takes the
    highest or lowest of, `by` a column of the cards or by "number"."""

    choice: str
    line: int
    way: Literal["at random", "always", "never", "highest", "lowest"]
    option: str = ""
    by: str = ""


class Experiment(BaseModel, frozen=True):
    kind: Literal["give", "forbid", "remove", "force", "worth", "choices"]
    card: str = ""
    action: str = ""
    kinds: list[int] = []  # of action, that gain a card in a game that is written in Python
    reach: int = 1  # a pick at random falls on one of a seat's first so many choices
    of_cards: bool = True  # whether it may be a pick of one card
    of_hauls: bool = False  # or of several at once, such as a row
    quirks: list[QuirkEntry] = []  # which the deals take in turn


class Difference(BaseModel, frozen=True):
    """A difference between two versions of a game. `key` is as `--set` takes it; a row has no column."""

    key: str
    row: str = ""
    before: str | None  # none for a row that was added
    after: str | None  # none for a row that was cut


class ArmEntry(BaseModel):
    """Another run that belongs to this one. A `paired` arm's sums set it against this run's own games, or those of the
    arm that its `details` number as its `baseline`."""

    name: str
    role: Literal["variant", "point", "experiment", "skill", "field", "match", "worth", "choices"]
    folder: str = ""
    description: str = ""
    paired: bool = False
    edits: list[Difference] = []
    identical: list[int] = []  # the player counts at which it is the very same game
    details: dict[str, Any] = {}

    @property
    def baseline(self) -> int | None:
        """The run itself is number 0, and its arms follow."""
        return int(self.details.get("baseline", 0)) if self.paired else None


class Setting(BaseModel):
    name: str
    value: str
    default: str
    meaning: str
    assumed: bool


class BreakdownEntry(BaseModel):
    title: str
    rows: list[str]
    heat_map: bool
    flag_unused: bool


class PlayerCount(BaseModel):
    """One player count of a run. `seat_order` numbers the run's strategies, in the seat order of game 1."""

    players: int
    games: int  # planned
    seat_order: list[int]
    games_per_deal: int
    cards: list[Card]
    breakdowns: dict[str, BreakdownEntry]
    board: Board | None
    sides: list[str]
    seconds_per_unit: float | None
    digest: str | None = None  # set once all its games are stored
    teams: list[int] = []  # each seat's; none if everyone plays for themselves
    snags: list[str] = []

    @property
    def rivalry(self) -> Rivalry:
        return Rivalry(self.players, self.teams)

    @property
    def groups(self) -> list[CardGroup]:
        return list(dict.fromkeys(card.group for card in self.cards))


class Manifest(BaseModel):
    kind: Literal["run", "compare", "sweep", "tournament", "tune", "suggest", "learn"] = "run"
    created: str
    versions: dict[str, str]
    code: str  # a hash of the Python files of the rules and the bots
    rules_version: int = 1
    kept_code: dict[str, str] = {}  # for each folder that a designer's Python came from, the name of the run's copy
    identity: int | None = None  # a hash of what settles the games, which each part carries too
    verb: str = "run"  # the command that was given, which an arm shares with its root
    asked: dict[str, list[str]]  # each argument's values as text, by its name in Python. A switch has none
    source: Source  # with variants and edits applied
    variants: list[Variant]
    edits: list[str]
    settings: list[Setting]
    assumed: list[str]
    notes: list[str]
    warnings: list[str]
    seed: int
    games: int  # asked for; with a precision, the most to play
    precision: float | None
    sums_only: bool = False
    tolerance: float  # in wins in 100
    strategies: list[Strategy]
    fixed_seats: bool
    counters: dict[str, str]
    headlines: list[str]  # of the counters
    rates: list[RateOutline]
    roles: dict[str, str]
    causes: dict[str, str]
    legs: int
    length_unit: str
    scored: bool
    lowest_wins: bool = False
    has_tiebreaks: bool = True
    counts: list[PlayerCount]
    grades: list[Grade] = []
    experiment: Experiment | None = None
    arms: list[ArmEntry] = []
    details: dict[str, Any] = {}  # what a search found, for its report

    @property
    def players(self) -> list[int]:
        return [count.players for count in self.counts]

    @property
    def command(self) -> list[str]:
        """The command that plays the same games."""
        words = ["evenhand", self.verb, *self.asked.get("game", ())]
        for name, values in self.asked.items():
            if not values:
                words.append(Option(name).flag)
            elif name != "game":
                words += [word for value in values for word in (Option(name).flag, value)]
        return words

    def count(self, players: int | None) -> PlayerCount:
        """The entry for a player count; the largest if none is named."""
        for count in reversed(self.counts):
            if players in (None, count.players):
                return count
        stored = ", ".join(str(count.players) for count in self.counts)
        raise InputError.at(Option("players", players), f"this run has no such games. Choose from: {stored}.")
