"""The words that Assemble!'s sheets use: what can be counted, and what each effect does with a count."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product
from typing import Literal

from .records import Ability, Against, Combine, Special

WILD = "wild"


@dataclass(frozen=True)
class Look:
    """What can be counted on one Hero, with any wilds either chosen or left out."""

    name: str
    insignias: tuple[str, ...]
    icons: tuple[str, ...]
    power: int
    public: bool


@dataclass(frozen=True)
class Thing:
    kind: Literal["icon", "insignia", "hero", "heroes", "public", "power", "power range"]
    name: str = ""
    powers: range = range(0)

    def on(self, look: Look) -> int:
        """How many of this a Hero has."""
        match self.kind:
            case "icon":
                return look.icons.count(self.name)
            case "insignia":
                return int(self.name in look.insignias)
            case "hero":
                return int(self.name == look.name)
            case "public":
                return int(look.public)
            case "power":
                return look.power
            case "power range":
                return int(look.power in self.powers)
        return 1


Part = tuple[Thing, ...]  # things that are added together: A or B


@dataclass(frozen=True)
class Subject:
    """A cell of the `of` column."""

    parts: tuple[Part, ...]
    combine: Combine = Combine.ALONE
    others: bool = False

    @property
    def mentions_power(self) -> bool:
        return any(thing.kind.startswith("power") for part in self.parts for thing in part)


ALL_HEROES = Subject(((Thing("heroes"),),))


@dataclass(frozen=True)
class Need:
    """A cell of the `if` column: at least `least`, or none at all if that is 0."""

    subject: Subject
    least: int


@dataclass(frozen=True)
class Verb:
    """A word of the `effect` column. `words.effect_text` fills in its `wording`.

    `takes` lists the other columns that it reads; a question mark makes one optional. A scoring verb has `pays`,
    which turns (effect, count) into points; against rivals the count is a lead, less one if ties pay nothing.
    """

    takes: str
    wording: str
    pays: Callable[["Effect", int], int] | None = None
    against: Against = Against.NOBODY
    special: Special | None = None
    ability: Ability | None = None


@dataclass(frozen=True)
class Effect:
    word: str
    subject: Subject | None
    count: int | None
    amounts: tuple[int, ...]
    need: Need | None
    place: str  # of its amount
    idle: str = ""  # why it can never do anything, if it cannot

    @property
    def verb(self) -> Verb:
        return VERBS[self.word]

    @property
    def amount(self) -> int:
        return self.amounts[0] if self.amounts else 0

    @property
    def mentions_power(self) -> bool:
        return any(subject and subject.mentions_power for subject in (self.subject, self.need and self.need.subject))


def _per(effect: Effect, found: int) -> int:
    return effect.amount * (found // (effect.count or 1))


def _ladder(effect: Effect, found: int) -> int:
    return effect.amounts[min(found, len(effect.amounts)) - 1] if found > 0 else 0


def _if(test: Callable[[int, int], bool]) -> Callable[[Effect, int], int]:
    return lambda effect, found: effect.amount if test(found, effect.count or 0) else 0


_PER, _COUNTED, _PLAIN = "of count? amount if?", "of count amount if?", "of amount if?"

VERBS = {
    "per": Verb(_PER, "{points} per {each}", _per),
    "per set": Verb(_PER, "{points} per {each}", _per),
    "at least": Verb(_COUNTED, "{points} with at least {counted}", _if(lambda found, count: found >= count)),
    "at most": Verb(_COUNTED, "{points} with at most {counted}", _if(lambda found, count: found <= count)),
    "exactly": Verb(_COUNTED, "{points} with exactly {counted}", _if(lambda found, count: found == count)),
    "with": Verb(_PLAIN, "{points} with {any}", _if(lambda found, _: found > 0)),
    "without": Verb(_PLAIN, "{points} {lacking}", _if(lambda found, _: found <= 0)),
    "ladder": Verb(_PLAIN, "{rungs} for {steps} or more {many}", _ladder),
    "most": Verb(_PLAIN, "{points} for the most {many}", _if(lambda lead, _: lead >= 0), Against.MOST),
    "fewest": Verb(_PLAIN, "{points} for the fewest {many}", _if(lambda lead, _: lead <= 0), Against.FEWEST),
    "per left": Verb(_PER, "{points} per {each} on the next seat's team", _per, Against.LEFT),
    "per right": Verb(_PER, "{points} per {each} on the previous seat's team", _per, Against.RIGHT),
    "multiply": Verb("of? amount if?", "your other {heroes} score {amount} times over", special=Special.MULTIPLY),
    "copy best": Verb("of? if?", "scores the best Hero Score of your other {heroes}", special=Special.COPY_BEST),
    "ignore penalties": Verb("of? if?", "your other {heroes} never score below 0", special=Special.IGNORE_PENALTIES),
    "multiply team": Verb("of? amount if?", "your {groups} count {amount} times", special=Special.MULTIPLY_TEAM),
    "win ties": Verb("", "you win ties"),
    "take token": Verb("", "when recruited, take the first-player token", ability=Ability.TAKE_TOKEN),
    "redraw": Verb("amount", "when recruited, draw {amount} and discard {amount}", ability=Ability.REDRAW),
    "salvage": Verb("", "when recruited, you may swap a Hero for a discarded one", ability=Ability.SALVAGE),
    "reveal": Verb("amount", "when recruited, turn {amount} more up into the row", ability=Ability.REVEAL),
}


def _explained(verb: Verb) -> str:
    """With the names of the columns that it reads, in brackets."""
    return verb.wording.format(
        points="[amount] points", amount="[amount]", rungs="the points listed in [amount]", steps="1, 2, 3",
        each="[of]", any="[of]", many="[of]", counted="[count] [of]", lacking="with no [of]", heroes="Heroes",
        groups="Team Scores",
    )  # fmt: skip


COLUMN_WORDS = {"effect": {word: _explained(verb) for word, verb in VERBS.items()}}


@dataclass(frozen=True)
class HeroCard:
    printed: Look
    wild_insignias: int
    wild_icons: int
    copies: int
    points: int
    effects: tuple[Effect, ...]
    place: str  # of its points


@dataclass(frozen=True)
class TeamCard:
    name: str
    insignia: Thing | None
    per_hero: bool
    effect: Effect


@dataclass(frozen=True)
class Cards:
    """Both sheets, read."""

    heroes: list[HeroCard]
    teams: list[TeamCard]
    insignias: list[Thing]
    icons: list[Thing]
    warnings: list[str]


def wild_looks(hero: HeroCard, cards: Cards) -> list[Look]:
    """Every way to choose a Hero's wilds."""
    look = hero.printed
    if not hero.wild_insignias + hero.wild_icons:
        return []
    insignias, icons = (
        combinations_with_replacement([thing.name for thing in things], wilds if things else 0)
        for things, wilds in ((cards.insignias, hero.wild_insignias), (cards.icons, hero.wild_icons))
    )
    return [replace(look, insignias=look.insignias + a, icons=look.icons + b) for a, b in product(insignias, icons)]
