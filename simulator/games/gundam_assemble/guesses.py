"""Which units' and cards' ratings rest on a guess: at an area pattern, or at whether effects hurt Garrisons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evenhand.kit import NONE, Design, each

from .areas import is_unknown
from .lists import effects_of, in_play
from .printed import Content
from .vocabulary import Pool, Verb


@dataclass(frozen=True)
class Guess:
    """Both follow "rests on": `brief` in a card's text, and `full` among the findings."""

    brief: str
    full: str


_GARRISONS = Guess(
    "whether effects hurt Garrisons",
    "whether effects can hurt Garrisons, which no source settles. To try both, change rules.effects_hurt_garrisons",
)


class Guesses:
    """`names` are those of the units and powers by number, and `numbers` gives each sheet's rows by name."""

    def __init__(
        self, design: Design, content: Content, names: Sequence[str], numbers: Mapping[str, Mapping[str, int]]
    ) -> None:
        self.content = content
        self.names = names
        self.units = set(numbers["units"].values())
        self.has_garrisons = any(pile.size for pile in content.map.garrisons)
        self.patterns: dict[int, Guess] = {}
        for sheet in ("weapons", "tactics"):
            for row in design.sheets[sheet].rows:
                power = numbers[sheet][row.name]
                if content.powers[power].area == NONE:
                    continue
                area = design.sheets["areas"].rows[content.powers[power].area]
                if is_unknown(row, design):
                    full = f"an unknown area pattern, played as {area.name}. To try another, change rules.unknown_area"
                    self.patterns[power] = Guess("an unknown area pattern", full)
                elif area.assumed:
                    full = f"the area pattern {area.name}, which is assumed"
                    self.patterns[power] = Guess("an assumed area pattern", full)

    def marks(self, rated: int) -> list[str]:
        """For the text of a unit or a Tactics card: each guess that its rating rests on."""
        found = self._resting_on(rated).items()
        return [f"Rests on {guess.brief}{self._through(rated, powers)}" for guess, powers in found]

    def notes(self) -> Iterator[str]:
        """One for each guess, among the units and cards that can turn up."""
        units, cards = in_play(self.content)
        by_guess: dict[Guess, list[str]] = {}
        for rated in sorted(units | cards):
            for guess in self._resting_on(rated):
                by_guess.setdefault(guess, []).append(self.names[rated])
        for guess, names in by_guess.items():
            if len(names) == 1:
                yield f"The rating of {names[0]} rests on {guess.full}."
            else:
                yield f"The ratings of {', '.join(names[:-1])} and {names[-1]} rest on {guess.full}."

    def _through(self, rated: int, powers: list[int]) -> str:
        if rated not in self.units:
            return ""
        own_name = f" ({self.names[rated]})"
        return f" ({', '.join(self.names[power].removesuffix(own_name) for power in powers)})"

    def _resting_on(self, rated: int) -> dict[Guess, list[int]]:
        """Each guess, with the powers of a unit or a card that depend on it."""
        found: dict[Guess, list[int]] = {}
        for power in self._powers_of(rated):
            if power in self.patterns:
                found.setdefault(self.patterns[power], []).append(power)
            if self.has_garrisons and self._could_hurt_a_garrison(power):
                found.setdefault(_GARRISONS, []).append(power)
        return found

    def _powers_of(self, rated: int) -> list[int]:
        """A card itself, or a unit's weapons, abilities and drone; and any weapon that those grant an attack with."""
        powers = [rated]
        if rated in self.units:
            profile = self.content.profiles[rated]
            powers = [*each(profile.weapons), *each(profile.abilities)]
            if profile.drone != NONE:
                powers.append(profile.drone)
        effects = [effect for power in powers for effect in effects_of(self.content, power)]
        granted = [effect.weapon for effect in effects if effect.verb == Verb.ATTACK_WITH]
        return list(dict.fromkeys([*powers, *granted]))

    def _could_hurt_a_garrison(self, power: int) -> bool:
        picked_an_enemy = False
        for effect in effects_of(self.content, power):
            on_an_enemy = effect.pool == Pool.ENEMY or (effect.pool == Pool.THE_SAME and picked_an_enemy)
            if effect.verb == Verb.STRIKE or (effect.verb == Verb.HURT and on_an_enemy):
                return True
            picked_an_enemy |= on_an_enemy
        return False
