"""A run's manifest: all that is needed to analyse it, and to play any of its games again."""

from typing import Any, Literal

from pydantic import BaseModel

from simulator.board import Board
from simulator.errors import InputError
from simulator.game import Card, CardGroup
from simulator.source import Source

FORMAT = 1


class Habit(BaseModel, frozen=True):
    """A kind of action, a card, or both, that a bot takes whenever it can or else only when it must."""

    action: str = ""
    card: str = ""
    always: bool = False


class Search(BaseModel, frozen=True):
    simulations: int
    depth: int  # the moves that a simulation looks ahead
    lead: float  # a lead of this many points counts as winning about three games in four
    doubt: float  # the standard errors by which a move must beat the weights' own choice


class Script(BaseModel, frozen=True):
    """A bot written in Python: a name in a file or a module, or else the function itself, pickled."""

    name: str
    file: str = ""
    module: str = ""
    pickled: str = ""


class Strategy(BaseModel, frozen=True):
    """With `search`, the weights and mistakes are those of the players that the bot imagines."""

    name: str
    description: str = ""
    mistakes: float = 0
    weights: dict[str, float] = {}
    habits: tuple[Habit, ...] = ()
    search: Search | None = None
    script: Script | None = None


class Experiment(BaseModel, frozen=True):
    kind: Literal["give", "forbid", "remove"]
    card: str = ""
    action: str = ""


class Edit(BaseModel, frozen=True):
    """A difference between two versions of a game. `key` is as `--set` takes it; a row has no column."""

    key: str
    row: str = ""
    before: str | None  # none for a row that was added
    after: str | None  # none for a row that was cut


class ArmEntry(BaseModel):
    """Another run that belongs to this one. A `paired` arm's sums set it against this run's own games."""

    name: str
    role: Literal["variant", "point", "experiment", "skill", "field", "match"]
    folder: str = ""
    description: str = ""
    paired: bool = False
    edits: list[Edit] = []
    identical: list[int] = []  # the player counts at which it is the very same game
    details: dict[str, Any] = {}


class Setting(BaseModel):
    name: str
    value: str
    default: str
    meaning: str
    assumed: bool


class Variant(BaseModel):
    name: str
    description: str


class BreakdownEntry(BaseModel):
    title: str
    rows: list[str]
    heat_map: bool
    flag_unused: bool


class RateEntry(BaseModel):
    """`of` and `per` name two counters or, with `by_row`, two breakdowns."""

    title: str
    of: str
    per: str
    share: bool
    by_row: bool
    headline: bool


class PlayerCount(BaseModel):
    """One player count of a run. `lineup` numbers the run's strategies, in the seat order of game 1."""

    players: int
    games: int  # planned
    lineup: list[int]
    games_per_deal: int
    cards: list[Card]
    breakdowns: dict[str, BreakdownEntry]
    board: Board | None
    sides: list[str]
    seconds_per_unit: float | None
    digest: str | None = None  # set once all its games are stored

    @property
    def groups(self) -> list[CardGroup]:
        return list(dict.fromkeys(card.group for card in self.cards))


class Manifest(BaseModel):
    format: int = FORMAT
    kind: Literal["run", "compare", "sweep", "tournament", "tune", "suggest"] = "run"
    created: str
    versions: dict[str, str]
    code: str  # a hash of the Python files of the rules and the bots
    command: list[str]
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
    rates: list[RateEntry]
    roles: dict[str, str]
    causes: dict[str, str]
    legs: int
    length_unit: str
    scored: bool
    counts: list[PlayerCount]
    experiment: Experiment | None = None
    arms: list[ArmEntry] = []
    details: dict[str, Any] = {}  # what a search found, for its report

    @property
    def players(self) -> list[int]:
        return [count.players for count in self.counts]

    def count(self, players: int | None) -> PlayerCount:
        """The entry for a player count; the largest if none is named."""
        for count in reversed(self.counts):
            if players in (None, count.players):
                return count
        stored = ", ".join(str(count.players) for count in self.counts)
        raise InputError(f"--players {players}: this run has no such games. Choose from: {stored}.")
