"""Laying the cards and settings out as the arrays that the compiled rules read."""

from dataclasses import dataclass, replace

from evenhand.kit import Card, Components, Design, InputError, add, raw
from evenhand.kit.reading import from_settings

from . import idle, limits, records, shortcuts
from .records import NEARBY, Against, Breakdown, Clause, Combine, Condition, Content, Count, Special
from .settings import AssembleSettings
from .sheets import read_cards
from .vocabulary import ALL_HEROES, Cards, Effect, HeroCard, Look, Part, Subject, TeamCard, wild_looks
from .words import hero_text, team_text


@dataclass(frozen=True)
class Tally:
    """One running count that every team keeps. Comparisons with rivals see only what is `printed`, not wilds."""

    part: Part
    printed: bool

    def on(self, hero: HeroCard, look: Look) -> int:
        return sum(thing.on(hero.printed if self.printed else look) for thing in self.part)


def build(design: Design, players: int) -> Components:
    rules = design.rules
    typed = read_cards(design)
    cards = in_play(typed, rules)
    sheet = design.sheets["heroes"].source.file
    limits.check_cards(cards, rules, players, sheet)
    content = _Layout(cards, rules, sheet).content
    content.players = players
    for seat in range(players):
        steps = [min(step, players - 1) for step in range(1, records.MAX_PLAYERS)]
        raw(content.rivals)[seat] = [(seat + step) % players for step in steps]
    for slot in design.sheets["heroes"].deck():
        add(content.slots, slot)
    content.rules = _rules(rules)
    rows = {
        Breakdown.UNO_BY_ROUND: [f"Round {number + 1}" for number in range(rules.rounds)],
        Breakdown.UNO_BY_SEAT: [f"Seat {seat + 1}" for seat in range(players)],
        Breakdown.POINTS_BY_SOURCE: ["Hero Scores", "Team Scores", "Special effects"],
        Breakdown.TEAM_SCORES: [team_text(team) for team in cards.teams],
    }
    explained = idle.explained(typed, rules)
    return Components(
        content,
        [Card(hero.printed.name, hero_text(hero)) for hero in explained.heroes],
        rows,
        warnings=[*typed.warnings, *idle.warnings(explained, rules)],
        readings={"Team Scores": [team_text(team) for team in explained.teams]},
    )


def in_play(cards: Cards, rules: AssembleSettings) -> Cards:
    """Power Numbers matter only in Paragon Mode."""
    if rules.paragon:
        return cards
    heroes = [replace(hero, effects=tuple(e for e in hero.effects if not e.mentions_power)) for hero in cards.heroes]
    return replace(cards, heroes=heroes, teams=[team for team in cards.teams if not team.effect.mentions_power])


def _rules(rules: AssembleSettings) -> records.Rules:
    directions = {"clockwise": [1, 1], "counter-clockwise": [-1, -1], "alternating": [-1, 1]}
    return from_settings(
        records.Rules,
        rules,
        direction=directions[rules.recruit_order],
        tiebreak=records.Tiebreak[rules.tiebreak.upper().replace("-", "_")],
        later_seat_wins=rules.final_tie == "later-seat",
    )


class _Layout:
    """Fills a `Content`, handing out tallies and stretches of the price list as effects ask for them."""

    def __init__(self, cards: Cards, rules: AssembleSettings, sheet: str) -> None:
        self.cards = cards
        self.rules = rules
        self.sheet = sheet
        self.content = Content()
        self.looks = [[hero.printed, *wild_looks(hero, cards)] for hero in cards.heroes]
        self.tallies = [Tally((), printed=False)]  # the first stays at 0
        self.pay = [0] * (NEARBY + 1)  # for a Hero with no clause
        self.swings = limits.Swings(rules)
        insignias = tuple((thing,) for thing in cards.insignias)
        self._count(self.content.printed_insignias, Subject(insignias, Combine.DIFFERENT), printed=True)
        for number in range(len(cards.heroes)):
            self._hero(number)
        for row, team in enumerate(cards.teams):
            self._team_score(self.content.team_scores[row], team)
        self.content.team_score_count = len(cards.teams)
        self.swings.check()
        limits.check_room(sheet, "different things counted by effects", len(self.tallies), records.MAX_TALLIES)
        limits.check_room(sheet, "different counts that effects can reach", len(self.pay) - NEARBY, records.MAX_PAY)
        raw(self.content.prices.pay)[: len(self.pay)] = self.pay
        self.content.tally_count = len(self.tallies)
        shortcuts.fill_in(self.content, self._faces())

    def _hero(self, number: int) -> None:
        card = self.cards.heroes[number]
        hero = self.content.heroes[number]
        hero.public = card.printed.public
        hero.copies = card.copies
        self.content.prices.points[number] = card.points
        for _ in range(card.copies):
            add(self.content.deck, number)
        swings = [(abs(card.points), card.place)]
        for effect in card.effects:
            if effect.verb.pays:
                swings.append((self._clause(hero.clauses[hero.clause_count], effect, number), effect.place))
                hero.clause_count += 1
            elif effect.verb.special is not None:
                self._special(hero.specials[hero.special_count], effect.verb.special, effect, number)
                hero.special_count += 1
            elif effect.verb.ability is not None:
                hero.abilities[hero.ability_count] = records.AbilityEffect(
                    kind=effect.verb.ability, amount=effect.amount
                )
                hero.ability_count += 1
            else:
                hero.wins_ties = True
        if not hero.clause_count:  # one that pays nothing spares scoring a special case
            hero.clauses[0].count.short = True
            hero.clauses[0].zero = NEARBY
            hero.clause_count = 1
        self.swings.add_hero(card, swings)

    def _team_score(self, record: records.TeamScore, team: TeamCard) -> None:
        members = Subject(((team.insignia,),)) if team.insignia else ALL_HEROES
        record.members = self._find_tallies(members, printed=False)
        record.per_hero = team.per_hero
        self.swings.add_team(team, self._clause(record.clause, team.effect, None))
        # Where no member means no pay anyway, the score stays open, so that bots see what a first member leads to.
        needs_no_test = team.effect.subject == members and (
            record.clause.against == Against.MOST
            or (record.clause.against == Against.NOBODY and self.pay[record.clause.zero] == 0)
        )
        record.least_members = int(team.insignia is not None and not needs_no_test)

    def _clause(self, clause: Clause, effect: Effect, owner: int | None) -> int:
        """Tabulate what an effect pays for every count that can arise, and return the most that it can swing."""
        assert effect.subject is not None
        assert effect.verb.pays is not None
        against = clause.against = effect.verb.against
        most = self._count(clause.count, effect.subject, printed=against != Against.NOBODY)
        self._condition(clause.condition, effect, owner)
        own = self._own_part(clause.count, effect.subject, effect, owner)
        ties_pay = self.rules.majority_ties == "all"
        clause.floor = int(ties_pay)  # nobody has the most of nothing
        shift = 0 if ties_pay else {Against.MOST: -1, Against.FEWEST: 1}.get(against, 0)
        least = -most - 1 if against in (Against.MOST, Against.FEWEST) else 0
        pays = [effect.verb.pays(effect, found - own + shift) for found in range(least, most + 1)]
        clause.zero = len(self.pay) - least
        clause.least = least
        clause.most = most
        self.pay += pays
        return max(map(abs, pays))

    def _special(self, special: records.SpecialEffect, kind: Special, effect: Effect, owner: int) -> None:
        special.kind = kind
        special.amount = effect.amount
        self._count(special.heroes, replace(effect.subject or ALL_HEROES, others=False), printed=False)
        self._condition(special.condition, effect, owner)
        for row, team in enumerate(self.cards.teams):
            if effect.subject is None or team.insignia in effect.subject.parts[0]:
                special.team_scores |= 1 << row

    def _condition(self, condition: Condition, effect: Effect, owner: int | None) -> None:
        if effect.need:
            most = self._count(condition.count, effect.need.subject, printed=False)
            own = self._own_part(condition.count, effect.need.subject, effect, owner)
            condition.applies = True
            condition.low, condition.high = (effect.need.least + own, most) if effect.need.least else (0, own)

    def _count(self, count: Count, subject: Subject, *, printed: bool) -> int:
        """Point a count at its tallies, and return the most that it can reach."""
        count.combine = subject.combine
        count.first = self._find_tallies(subject, printed=printed)
        count.last = count.first + len(subject.parts) - 1
        count.short = subject.combine in (Combine.ALONE, Combine.SETS) and len(subject.parts) <= 2
        return max([len(subject.parts), *map(self._most, self.tallies[count.first : count.last + 1])])

    def _own_part(self, count: Count, subject: Subject, effect: Effect, owner: int | None) -> int:
        """What the word `other` leaves out of a count."""
        if not subject.others or owner is None:
            return 0
        own = {self.tallies[count.first].on(self.cards.heroes[owner], look) for look in self.looks[owner]}
        if len(own) > 1:
            raise InputError(f'{effect.place}: "other" cannot be used for something that this Hero\'s wild can be.')
        return own.pop()

    def _most(self, tally: Tally) -> int:
        adds = []
        for hero, looks in zip(self.cards.heroes, self.looks, strict=True):
            adds += [max(tally.on(hero, look) for look in looks)] * hero.copies
        return sum(sorted(adds, reverse=True)[: limits.team_size(self.rules) + records.MAX_DRAW])

    def _find_tallies(self, subject: Subject, *, printed: bool) -> int:
        """The first of a subject's tallies, which must lie side by side."""
        if not subject.parts:
            return 1
        wanted = [Tally(part, printed and self._wilds_change(part)) for part in subject.parts]
        for first in range(len(self.tallies)):
            if self.tallies[first : first + len(wanted)] == wanted:
                return first
        self.tallies += wanted
        return len(self.tallies) - len(wanted)

    def _wilds_change(self, part: Part) -> bool:
        return any(len({sum(thing.on(look) for thing in part) for look in looks}) > 1 for looks in self.looks)

    def _faces(self) -> int:
        """Returns how many there are."""
        faces = [(number, looks[0]) for number, looks in enumerate(self.looks)]
        for number, looks in enumerate(self.looks):
            hero = self.content.heroes[number]
            hero.first_wild = len(faces)
            hero.wild_faces = len(looks) - 1
            faces += [(number, look) for look in looks[1:]]
        for face, (number, look) in zip(self.content.faces, faces, strict=False):
            face.hero = number
            adds = [tally.on(self.cards.heroes[number], look) for tally in self.tallies]
            limits.check_room(self.sheet, f"of one thing that is counted on {look.name}", max(adds), limits.MAX_ADDED)
            raw(face.tallies)[: len(adds)] = adds
        return len(faces)
