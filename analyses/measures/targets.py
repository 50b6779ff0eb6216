"""Balance targets: what `game.toml` asks of a game, and whether a run meets it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
import polars as pl
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from analyses.measures.advantage import questions
from analyses.measures.ratings import BY_DRAW
from analyses.measures.results import AS_IT_STANDS, CountResults, Results
from analyses.measures.statistics import Judgement, Ratios, mean_interval, share_interval, table_wide_z
from simulator.errors import InputError, Place
from simulator.interface.design import LISTED
from simulator.interface.rivalry import Rivalry
from simulator.interface.source import Source
from simulator.loading.validation import validate
from simulator.names import fold, unknown

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
_RANGES = {"length": [8, 12], "win_rate": [40, 60], "pick_rate": [5, 80]}  # each with an example
TARGET_MEANINGS = {
    "seat_advantage": "The most that any seat or role may be from fair, in wins in 100",
    "card_effect": "The furthest that any card may be out of line, in wins in 100",
    "pick_rate": "The least and the most that any card may be picked in 100 chances, such as 5, 80",
    "length": "The least and the most for the average game, in its own unit, such as 8, 12",
    "ties": "The most games in 100 with no sole winner",
    "unfinished": "The most games in 100 that are stopped unfinished",
    "skill": "The least that a good bot among random ones wins over its share, in 100",
    "win_rate": "In a cooperative or solo game, the least and the most games in 100 that are won, such as 40, 60",
    "leave_alone": "Cards that no target, verdict or suggestion is about, with commas between",
}
_In100 = Annotated[float | None, Field(ge=0, le=100)]


def _as_names(value: Any) -> Any:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


class Targets(BaseModel):
    """All but `length` are in 100 games."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    players: Annotated[list[int], LISTED] = []
    seat_advantage: _In100 = None
    card_effect: _In100 = None
    length: Annotated[list[float], LISTED] = []
    ties: _In100 = None
    unfinished: _In100 = None
    skill: _In100 = None
    win_rate: Annotated[list[Annotated[float, Field(ge=0, le=100)]], LISTED] = []
    pick_rate: Annotated[list[Annotated[float, Field(ge=0, le=100)]], LISTED] = []
    leave_alone: Annotated[list[str], BeforeValidator(_as_names)] = []  # cards, which no target then covers

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def names(self) -> list[str]:
        """Those that are set."""
        return [key for key, value in self if key not in ("players", "leave_alone") and value not in (None, [])]

    def held_to(self, rivalry: Rivalry) -> "Targets":
        """Without those that mean nothing in such a game."""
        held = {name: getattr(self, name) for name in self.names if applies(name, rivalry)}
        return Targets(**held, leave_alone=self.leave_alone)

    def covers(self, cards: Sequence[str]) -> np.ndarray:
        alone = set(map(fold, self.leave_alone))
        return np.array([fold(card) not in alone for card in cards], bool)


def applies(target: str, rivalry: Rivalry) -> bool:
    if target in ("seat_advantage", "ties", "skill"):
        return rivalry.competitive
    if target == "win_rate":
        return rivalry.cooperative
    if target == "card_effect":
        return not rivalry.for_score
    return True


def read_targets(source: Source, counts: Sequence[int]) -> dict[int, Targets]:
    """`[targets]` holds for the `players` that it names, or for all. `[targets.3]` changes it at three."""

    def check(entries: Any, heading: str) -> Targets:
        place = Place.in_file(source.file, note=f"[{heading}]")
        if not isinstance(entries, dict):
            raise InputError.at(place, "this should be a heading, with targets under it.")
        targets = validate(Targets, entries, place.then, "target")
        for name, example in _RANGES.items():
            ends = getattr(targets, name)
            if ends and (len(ends) != 2 or ends[0] > ends[1]):
                raise InputError.at(place.then(name), f"give the least and the most, as in {name} = {example}.")
        return targets

    shared = {key: value for key, value in source.targets.items() if not key.isdecimal()}
    own = {int(key): check(value, f"targets.{key}") for key, value in source.targets.items() if key.isdecimal()}
    usual = check(shared, "targets")
    found = {}
    for players in counts:
        is_named = players in (usual.players or counts)
        base = usual if is_named else Targets(players=usual.players, leave_alone=usual.leave_alone)
        found[players] = base.model_copy(update=own.get(players, Targets()).model_dump(exclude_unset=True))
    return found


def check_targets(source: Source, allowed: Sequence[int]) -> None:
    named = [int(key) for key in source.targets if key.isdecimal()]
    for targets in read_targets(source, [*allowed, *named]).values():
        named += targets.players
        _check_names(source, targets.leave_alone)
    if strays := sorted(set(named) - set(allowed)):
        words = f"the game is not for {strays[0]} players. Choose from: {', '.join(map(str, allowed))}."
        raise InputError.at(Place.in_file(source.file, note="[targets]"), words)


def _check_names(source: Source, names: Sequence[str]) -> None:
    cards = {
        fold(name): name for sheet in source.sheets.values() for row in sheet.rows if (name := row.cells.get("name"))
    }
    for name in names:
        if fold(name) not in cards:
            place = Place.in_file(source.file, note="[targets] leave_alone")
            raise InputError.at(place, unknown("card", name, cards.values()))


@dataclass(frozen=True)
class Gauge:
    """The items that one target covers, with intervals that hold for all of them together, and its bounds."""

    target: str
    items: Sequence[str]
    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    least: float
    most: float

    def only(self, items: np.ndarray) -> "Gauge":
        """As if the others had not been measured."""
        value, low, high = np.where(items, [self.value, self.low, self.high], np.nan)
        return replace(self, value=value, low=low, high=high)

    @property
    def excess(self) -> np.ndarray:
        """How far each estimate is out of bounds, which is negative within them."""
        return np.asarray(np.fmax(np.maximum(self.least - self.value, self.value - self.most), -np.inf))

    @property
    def unit(self) -> float:
        """What counts as much as a whole win: for a length, all of the longest that is allowed."""
        return max(abs(self.most), 1) if self.target == "length" else 1

    @property
    def errors(self) -> np.ndarray:
        return np.asarray(np.nan_to_num(self.high - self.low) / (2 * table_wide_z(len(self.items))))

    @property
    def missed(self) -> np.ndarray:
        return np.asarray((self.low > self.most) | (self.high < self.least))

    @property
    def status(self) -> str:
        known = np.isfinite(self.value)
        if self.missed.any():
            return MISSED
        return MET if known.any() and ((self.low >= self.least) & (self.high <= self.most))[known].all() else UNDECIDED


def gauges(count: CountResults, targets: Targets, skill: CountResults | None) -> Iterator[Gauge]:
    """One for each target that applies, with shares as fractions. `skill` is a lone heuristic bot among random ones."""
    sums = count.sums
    players = count.players
    judge = count.judge
    targets = targets.held_to(count.rivalry)

    def either_way(target: str, items: Sequence[str], judged: Sequence[Judgement], limit: float) -> Gauge:
        columns = (
            np.concatenate([getattr(j, key) - j.fair for j in judged]) for key in ("share", "wide_low", "wide_high")
        )
        return Gauge(target, items, *columns, -limit / 100, limit / 100)  # type: ignore[call-arg, arg-type]

    def at_most(target: str, shares: Ratios, limit: float) -> Gauge:
        low, high = share_interval(shares)
        return Gauge(target, [""], shares.mean, low, high if limit else shares.mean, -np.inf, limit / 100)

    if targets.seat_advantage is not None:
        names = {"seat": [f"Seat {seat + 1}" for seat in range(players)], "role": list(count.manifest.roles.values())}
        tests = {"seat": questions(count.rivalry.contenders), "role": questions(len(names["role"]))}
        judged = [judge(sums.win_shares(key, len(of)), judge.fair, tests[key]) for key, of in names.items()]
        yield either_way("seat_advantage", [*names["seat"], *names["role"]], judged, targets.seat_advantage)
    if targets.win_rate:
        rate = sums.win_shares("seat")
        least, most = targets.win_rate
        yield Gauge("win_rate", [""], rate.mean, *share_interval(rate), least / 100, most / 100)
    cards = count.ratings.names
    if targets.card_effect is not None and cards:
        gauge = either_way("card_effect", cards, [count.ratings.strength], targets.card_effect)
        yield gauge.only(targets.covers(cards))
    if targets.pick_rate and cards:
        picks = sums.ratios("pick", len(cards))
        least, most = targets.pick_rate
        interval = share_interval(picks, table_wide_z(len(cards)))
        yield Gauge("pick_rate", cards, picks.mean, *interval, least / 100, most / 100).only(targets.covers(cards))
    if targets.length:
        length = sums.ratios("length")
        yield Gauge("length", [""], length.mean, *mean_interval(length), *targets.length[:2])
    if targets.ties is not None:
        yield at_most("ties", sums.ratios("shared_win"), targets.ties)
    if targets.unfinished is not None:
        stopped, games = np.array([[count.unfinished], [count.games]], float)
        yield at_most("unfinished", Ratios(games, stopped, games, stopped, stopped, games), targets.unfinished)
    if targets.skill is not None:
        wins = skill.sums.win_shares("strategy") if skill else Ratios(*np.zeros((6, 1)))
        fair = (skill or count).judge.fair_for_a_bot
        value, low, high = (share - fair for share in (wins.mean, *share_interval(wins)))
        yield Gauge("skill", [""], value, low, high, targets.skill / 100, np.inf)


def left_alone(count: CountResults) -> set[str]:
    """The cards that the designer does not want judged."""
    targets = read_targets(count.manifest.source, [count.players])[count.players]
    names = count.ratings.names
    return {name for name, is_covered in zip(names, targets.covers(names), strict=True) if not is_covered}


def meant_to_differ(count: CountResults) -> set[str]:
    """The ranks of a pack, and cards that are only the luck of the draw, unless a target asks for even cards."""
    if read_targets(count.manifest.source, [count.players])[count.players].card_effect is not None:
        return set()
    cards = zip(count.entry.cards, count.ratings.rated_by, strict=True)
    return {card.name for card, rated_by in cards if card.is_a_rank or rated_by == BY_DRAW}


def meant_to_differ_anywhere(results: Results) -> set[str]:
    """At any player count."""
    return {name for count in results.counts for name in meant_to_differ(count)}


def idle_targets(results: Results) -> dict[int, list[str]]:
    """By player count, the targets that are set but mean nothing there."""
    targets = read_targets(results.manifest.source, results.manifest.players)
    idle = {
        count.players: [name for name in targets[count.players].names if not applies(name, count.rivalry)]
        for count in results.counts
    }
    return {players: names for players, names in idle.items() if names}


def target_table(results: Results, version: Results | None = None) -> pl.DataFrame:
    """A row for each target at each player count, about the item that is furthest out.

    A `version` is one of the arms of `results`, and is held to the same targets.
    """
    targets = read_targets(results.manifest.source, results.manifest.players)
    name = next((entry.name for entry, arm in results.beside if arm is version), "")
    rows = []
    for count in (version or results).counts:
        arms = results.arms_at("skill", count.players)
        skill = next((arm for entry, arm in arms if entry.details["of"] == name), None)
        for gauge in gauges(count, targets[count.players], skill):
            at = np.lexsort((gauge.excess, gauge.missed))[-1]
            numbers = (gauge.value[at], gauge.low[at], gauge.high[at], gauge.least, gauge.most)
            figures = (float(number) if np.isfinite(number) else None for number in numbers)
            rows.append((count.players, gauge.target, gauge.status, gauge.items[at], int(gauge.missed.sum()), *figures))
    schema = {"players": pl.Int64, "target": pl.String, "status": pl.String, "item": pl.String, "missed_by": pl.Int64}
    return pl.DataFrame(
        rows, schema | dict.fromkeys(("value", "low", "high", "least", "most"), pl.Float64), orient="row"
    )


def versions_with_targets(results: Results) -> list[tuple[str, Results]]:
    """The versions that are held to the targets, by name."""
    if not results.manifest.source.targets.keys() - {"leave_alone"}:
        return []
    variants = [(entry.name, arm) for entry, arm in results.arms("variant")]
    if results.manifest.kind in ("tournament", "tune"):  # whose own games are a match of different bots
        return variants
    return [(AS_IT_STANDS, results), *variants]


def any_missed(results: Results) -> bool:
    """Whether a target is missed: by any variant if there are some, and otherwise by the game as it stands."""
    versions = [version for _, version in versions_with_targets(results)]
    if results.planned("variant"):
        versions = [version for version in versions if version is not results]
    return any(MISSED in target_table(results, version)["status"] for version in versions)
