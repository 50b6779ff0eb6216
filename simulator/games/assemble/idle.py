"""Finding effects that can never do anything with this deck and these settings, and saying why."""

from collections.abc import Iterator
from dataclasses import replace

from .limits import team_size
from .records import Against, Combine, Special
from .settings import AssembleSettings
from .vocabulary import ALL_HEROES, Cards, Effect, HeroCard, Part, Subject, TeamCard, wild_looks
from .words import counted, effect_text

Owner = HeroCard | TeamCard


def explained(cards: Cards, rules: AssembleSettings) -> Cards:
    """The same cards, with a reason on each effect that does nothing."""
    deck = _Deck(cards, rules)
    heroes = [replace(hero, effects=tuple(deck.explain(e, hero) for e in hero.effects)) for hero in cards.heroes]
    teams = [replace(team, effect=deck.explain(team.effect, team)) for team in cards.teams]
    return replace(cards, heroes=heroes, teams=teams)


def warnings(cards: Cards, rules: AssembleSettings) -> Iterator[str]:
    """One for each reason that `explained` has found among the cards in play."""
    effects = [(hero.printed.name, effect) for hero in cards.heroes if hero.copies for effect in hero.effects]
    effects += [(f"the Team Score {team.name}", team.effect) for team in cards.teams]
    by_reason: dict[str, list[str]] = {}
    for name, effect in effects:
        if effect.idle:
            by_reason.setdefault(effect.idle, []).append(f"{name} ({effect_text(replace(effect, idle=''))})")
    for reason, found in by_reason.items():
        if len(found) == 1:
            yield f"The effect of {found[0]} does nothing: {reason}."
        else:
            yield f"The effects of {', '.join(found)} do nothing: {reason}."
    if rules.uno_points and not rules.uno:
        yield "The setting uno_points does nothing: the setting uno is off."


class _Deck:
    """Bounds on what a team can count. They err on the wide side, so an effect that is called idle surely is."""

    def __init__(self, cards: Cards, rules: AssembleSettings) -> None:
        self.cards = cards
        self.rules = rules
        self.looks = [[hero.printed, *wild_looks(hero, cards)] for hero in cards.heroes]

    def explain(self, effect: Effect, owner: Owner) -> Effect:
        return replace(effect, idle=self._why_idle(effect, owner))

    def _why_idle(self, effect: Effect, owner: Owner) -> str:
        if effect.mentions_power and not self.rules.paragon:
            return "Power counts only in Paragon Mode, and the setting paragon is off"
        if isinstance(owner, TeamCard) and owner.insignia and not self._most_of((owner.insignia,), None):
            return f"no Hero in the deck has the insignia {owner.insignia.name}"
        if need := effect.need:
            if need.least > self._most(need.subject, owner):
                return self._too_few(need.subject, owner)
            if need.least == 0 and self._least(need.subject, owner):
                return self._too_many(need.subject, owner)
        if effect.verb.special is not None:
            return self._why_special_is_idle(effect, owner)
        if any(effect.amounts) and effect.verb.pays:  # an amount of 0 speaks for itself
            return self._why_unpaid(effect, owner)
        return ""

    def _why_unpaid(self, effect: Effect, owner: Owner) -> str:
        subject = effect.subject
        pays = effect.verb.pays
        assert subject is not None
        assert pays is not None
        against = effect.verb.against
        most = self._most(subject, owner)
        if against == Against.MOST:  # nobody has the most of nothing
            return "" if most else self._too_few(subject, owner)
        if against == Against.FEWEST:
            all_tie = not self._most(replace(subject, others=False), owner)
            return self._too_few(subject, owner) if all_tie and self.rules.majority_ties == "none" else ""
        least = self._least(subject, owner) if against == Against.NOBODY else 0
        if any(pays(effect, found) for found in range(least, most + 1)):
            return ""
        if any(pays(effect, found) for found in range(least)):
            return self._too_many(subject, owner)
        return self._too_few(subject, owner)

    def _why_special_is_idle(self, effect: Effect, owner: Owner) -> str:
        if effect.verb.special is Special.MULTIPLY_TEAM:
            teams = [team for team in self.cards.teams if self.rules.paragon or not team.effect.mentions_power]
            if any(effect.subject is None or team.insignia in effect.subject.parts[0] for team in teams):
                return ""
            return "no such Team Score is in play"
        others = replace(effect.subject or ALL_HEROES, others=True)
        if not self._most(others, owner):
            return self._too_few(others, owner)
        if effect.verb.special is Special.IGNORE_PENALTIES and not self._has_penalties(others.parts[0], owner):
            return "no such Hero in the deck can score below 0"
        return ""

    def _has_penalties(self, part: Part, owner: Owner) -> bool:
        for hero, adds, copies in self._holders(part, owner):
            if adds and copies and (hero.points < 0 or any(amount < 0 for e in hero.effects for amount in e.amounts)):
                return True
        return False

    def _too_few(self, subject: Subject, owner: Owner) -> str:
        if most := self._most(subject, owner):
            return f"a team can have at most {counted(subject, most)}"
        return f"the deck gives a team {counted(subject, 0)}"

    def _too_many(self, subject: Subject, owner: Owner) -> str:
        return f"a team that scores it always has at least {counted(subject, self._least(subject, owner))}"

    def _least(self, subject: Subject, owner: Owner) -> int:
        """What a team is sure to count, given that it has the Hero, or a Hero with the Team Score's insignia."""
        if subject.others or subject.combine != Combine.ALONE:
            return 0
        if isinstance(owner, TeamCard):
            return int(owner.insignia in subject.parts[0])
        return sum(thing.on(owner.printed) for thing in subject.parts[0])

    def _most(self, subject: Subject, owner: Owner) -> int:
        each = [self._most_of(part, owner if subject.others else None) for part in subject.parts]
        if subject.combine == Combine.DIFFERENT:
            return len([most for most in each if most])
        return min(each) if subject.combine == Combine.SETS else max(each)

    def _most_of(self, part: Part, besides: Owner | None) -> int:
        cards = [adds for _, adds, copies in self._holders(part, besides) for _ in range(copies)]
        room = team_size(self.rules) if besides is None else team_size(self.rules) - 1
        return sum(sorted(cards, reverse=True)[:room])

    def _holders(self, part: Part, besides: Owner | None) -> Iterator[tuple[HeroCard, int, int]]:
        """Each Hero, the most that it can add to a count, and its copies apart from the card `besides`."""
        for hero, looks in zip(self.cards.heroes, self.looks, strict=True):
            adds = max(sum(thing.on(look) for thing in part) for look in looks)
            yield hero, adds, max(hero.copies - 1, 0) if hero is besides else hero.copies
