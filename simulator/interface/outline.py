"""A game's outline: what bots' files, measures and reports need to know of it. It is plain data, with no code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simulator.interface.game import Game, Rate, titles
from simulator.names import column_name, fold


@dataclass(frozen=True)
class BreakdownOutline:
    title: str
    heat_map: bool
    flag_unused: bool


@dataclass(frozen=True)
class RateOutline:
    """`of` and `per` name two counters or, with `by_row`, two breakdowns."""

    title: str
    of: str
    per: str
    share: bool
    by_row: bool
    headline: bool


@dataclass(frozen=True, kw_only=True)
class Outline:
    """Each mapping is by name, in the order in which the rules number its items. `Game` says what each field means."""

    version: int
    players: range
    too_few: str
    legs: int
    length_unit: str
    scored: bool
    lowest_wins: bool
    has_tiebreaks: bool
    assumed: Sequence[str]
    counters: Mapping[str, str]
    headlines: Sequence[str]  # of the counters
    breakdowns: Mapping[str, BreakdownOutline]
    rates: Sequence[RateOutline]
    roles: Mapping[str, str]
    causes: Mapping[str, str]
    actions: Mapping[str, str]  # the words for each kind of action that a bot can be forbidden
    action_numbers: Mapping[str, int]
    sheds: Sequence[int]

    @classmethod
    def of(cls, game: Game) -> "Outline":
        breakdowns = {
            member.name.lower(): BreakdownOutline(title, member in game.heat_maps, member in game.flag_unused)
            for member, title in sorted(game.breakdowns.items())
        }
        return cls(
            version=game.version,
            players=game.players,
            too_few=game.too_few,
            legs=game.legs,
            length_unit=game.length_unit,
            scored=game.scored,
            lowest_wins=game.lowest_wins,
            has_tiebreaks=game.has_tiebreaks,
            assumed=list(game.assumed),
            counters=titles(game.counters),
            headlines=[member.name.lower() for member in game.headlines if not isinstance(member, Rate)],
            breakdowns=breakdowns,
            rates=[_rate_outline(game, rate) for rate in game.rates],
            roles=titles(game.roles),
            causes=titles(game.causes),
            actions=titles(game.actions),
            action_numbers={member.name.lower(): int(member) for member in game.actions},
            sheds=[int(kind) for kind in game.sheds],
        )

    def find_action(self, words: str) -> str | None:
        """The name of the kind of action that goes by this name, or is described by these words."""
        for name, meaning in self.actions.items():
            if name == column_name(words) or fold(meaning) == fold(words):
                return name
        return None


def _rate_outline(game: Game, rate: Rate) -> RateOutline:
    return RateOutline(
        title=rate.title,
        of=rate.of.name.lower(),
        per=rate.per.name.lower(),
        share=rate.share,
        by_row=game.by_row(rate),
        headline=rate in game.headlines,
    )
