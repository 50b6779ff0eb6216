"""A run's manifest: all that is needed to analyse it, and to play any of its games again."""

from pydantic import BaseModel

from simulator.board import Board
from simulator.game import Card, CardGroup
from simulator.source import Source

FORMAT = 1


class Strategy(BaseModel, frozen=True):
    name: str
    description: str
    mistakes: float
    weights: dict[str, float]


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
    created: str
    versions: dict[str, str]
    command: list[str]
    source: Source  # with variants and edits applied
    variants: list[Variant]
    edits: list[str]
    settings: list[Setting]
    assumed: list[str]
    notes: list[str]
    warnings: list[str]
    seed: int
    games: int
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
