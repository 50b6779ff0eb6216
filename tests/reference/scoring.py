"""The cards of Assemble! and how a team scores, as described in docs/games/assemble.md."""

import csv
import itertools
import re
from collections import Counter, namedtuple
from pathlib import Path

WILD = "wild"
WHOLE_TEAM_COUNTS = {"different insignias", "different icons", "largest group"}
SPECIALS = {"multiply", "copy best", "ignore penalties", "multiply team", "win ties"}
ABILITIES = {"take token", "redraw", "salvage", "reveal"}

Hero = namedtuple("Hero", "name copies points insignias icons power public scores specials abilities")
TeamScore = namedtuple("TeamScore", "name insignia effect paid")
# `amounts` has one number, or several for a ladder. `of` and `condition` are None when their cells are blank.
Effect = namedtuple("Effect", "kind of count amounts condition mentions_power")
# An `of` cell. `parts` are what "+" joins, and each part is a list of the terms that "or" joins.
Count = namedtuple("Count", "parts other")
Term = namedtuple("Term", "kind value")
# An `if` cell. `at_least` is None for "no ...".
Condition = namedtuple("Condition", "of at_least")

ALL_HEROES = Count([[Term("heroes", None)]], other=False)


def read_rows(path):
    with Path(path).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def tidy(row):
    """The row with lower-case headings and stripped cells."""
    return {heading.strip().lower(): (text or "").strip() for heading, text in row.items() if heading}


def cell(row, heading):
    return " ".join(row.get(heading, "").lower().split())


def symbols(text):
    return [symbol.strip() for symbol in text.split("+") if symbol.strip()]


class Cards:
    """The Hero sheet and the Team Score sheet, parsed."""

    def __init__(self, hero_rows, team_rows):
        hero_rows = [tidy(row) for row in hero_rows]
        self.insignias = sorted({name for row in hero_rows for name in symbols(cell(row, "insignia"))} - {WILD})
        self.icons = sorted({name for row in hero_rows for name in symbols(cell(row, "icons"))} - {WILD})
        self._names = {cell(row, "name"): row["name"] for row in hero_rows}
        self.heroes = {row["name"]: self._hero(row) for row in hero_rows}
        self.team_scores = [self._team_score(tidy(row)) for row in team_rows]
        deck = self.deck()
        self.average_points = sum(self.heroes[name].points for name in deck) / len(deck)

    def deck(self):
        return [hero.name for hero in self.heroes.values() for _ in range(hero.copies)]

    def _hero(self, row):
        effects = [self._effect(row, suffix) for suffix in ("", "_2", "_3") if cell(row, "effect" + suffix)]
        return Hero(
            name=row["name"],
            copies=int(cell(row, "copies") or 1),
            points=int(cell(row, "points") or 0),
            insignias=symbols(cell(row, "insignia")),
            icons=symbols(cell(row, "icons")),
            power=int(cell(row, "power") or 0),
            public=cell(row, "public") == "yes",
            scores=[effect for effect in effects if effect.kind not in SPECIALS | ABILITIES],
            specials=[effect for effect in effects if effect.kind in SPECIALS],
            abilities=[effect for effect in effects if effect.kind in ABILITIES],
        )

    def _team_score(self, row):
        insignia = cell(row, "insignia")
        effect = self._effect(row, "")
        if insignia and not effect.of:
            effect = effect._replace(of=Count([[Term("insignia", insignia)]], other=False))
        return TeamScore(row["name"], insignia, effect, cell(row, "paid"))

    def _effect(self, row, suffix):
        of = self._count(cell(row, "of" + suffix))
        condition = self._condition(cell(row, "if" + suffix))
        counted = terms(of) + (terms(condition.of) if condition else [])
        return Effect(
            kind=cell(row, "effect" + suffix),
            of=of,
            count=int(cell(row, "count" + suffix) or 1),
            amounts=[int(number) for number in (cell(row, "amount" + suffix) or "1").split()],
            condition=condition,
            mentions_power=any(term.kind in ("power", "power range") for term in counted),
        )

    def _condition(self, text):
        if not text:
            return None
        match = re.fullmatch(r"(no|\d+) (.+)", text)
        if not match or text in self._names:
            return Condition(self._count(text), at_least=1)
        return Condition(self._count(match[2]), at_least=None if match[1] == "no" else int(match[1]))

    def _count(self, text):
        if not text:
            return None
        other = text.startswith("other ") and text not in self._names
        if other:
            text = text.removeprefix("other ")
        if text in self._names:  # a Hero's name may itself contain "or" or "+"
            return Count([[self._term(text)]], other)
        return Count([[self._term(word) for word in part.split(" or ")] for part in symbols(text)], other)

    def _term(self, text):
        if text in WHOLE_TEAM_COUNTS or text in ("heroes", "public heroes", "power"):
            return Term(text, None)
        if match := re.fullmatch(r"power (\d+)(?: ?- ?(\d+))?", text):
            return Term("power range", range(int(match[1]), int(match[2] or match[1]) + 1))
        if text in self.icons:
            return Term("icon", text)
        if text in self.insignias:
            return Term("insignia", text)
        return Term("hero", self._names[text])


# Counting. A team is a list of Heroes; a symbol that is still "wild" counts as nothing.


def terms(of):
    return [term for part in of.parts for term in part] if of else []


def group_sizes(team):
    """How many Heroes of the team have each insignia."""
    return Counter(insignia for hero in team for insignia in set(hero.insignias) if insignia != WILD)


def count_term(term, team):
    match term.kind:
        case "icon":
            return sum(hero.icons.count(term.value) for hero in team)
        case "insignia":
            return sum(term.value in hero.insignias for hero in team)
        case "hero":
            return sum(hero.name == term.value for hero in team)
        case "heroes":
            return len(team)
        case "public heroes":
            return sum(hero.public for hero in team)
        case "power":
            return sum(hero.power for hero in team)
        case "power range":
            return sum(hero.power in term.value for hero in team)
        case "different insignias":
            return len(group_sizes(team))
        case "different icons":
            return len({icon for hero in team for icon in hero.icons} - {WILD})
        case "largest group":
            return max(group_sizes(team).values(), default=0)
    raise ValueError(f"unknown count: {term.kind}")


def count(of, team, place=None):
    """What `of` comes to on a team. `place` is where in the team the card that asks is, if it is there."""
    if of.other:
        team = [hero for index, hero in enumerate(team) if index != place]
    return min(sum(count_term(term, team) for term in part) for part in of.parts)


def adds_to(of, hero, team):
    """Whether a Hero of the team adds anything to a count."""
    if terms(of)[0].kind == "largest group":
        sizes = group_sizes(team)
        return any(sizes[insignia] == max(sizes.values()) for insignia in hero.insignias if insignia in sizes)
    return any(count_term(term, [hero]) for term in terms(of))


# Scoring.


def wild_choices(cards, team):
    """Every team that this one can become by turning each wild into a real insignia or icon."""

    def fillings(printed, kinds):
        return itertools.product(*(kinds if symbol == WILD and kinds else [symbol] for symbol in printed))

    def versions(hero):
        if WILD not in hero.insignias and WILD not in hero.icons:
            return [hero]
        return [
            hero._replace(insignias=insignias, icons=icons)
            for insignias in fillings(hero.insignias, cards.insignias)
            for icons in fillings(hero.icons, cards.icons)
        ]

    return itertools.product(*(versions(hero) for hero in team))


class Scorer:
    """Scores one team under one choice of its wilds.

    `team` has the wilds filled in and `printed` is the same team without. `rivals` are the other printed teams in
    seat order, starting from the next seat.
    """

    def __init__(self, cards, settings, team, printed, rivals):
        self.cards = cards
        self.settings = settings
        self.team = team
        self.printed = printed
        self.rivals = rivals

    def total(self):
        hero_scores = [self.hero_score(place) for place in range(len(self.team))]
        team_scores = [self.team_score(row) for row in self.cards.team_scores]
        return sum(hero_scores) + sum(team_scores) + self.specials(hero_scores, team_scores)

    def hero_score(self, place):
        hero = self.team[place]
        return hero.points + sum(self.pay(effect, place) for effect in hero.scores)

    def team_score(self, row):
        if not row.insignia:
            return self.pay(row.effect)
        members = sum(row.insignia in hero.insignias for hero in self.team)
        if members == 0:
            return 0
        per_hero = (row.paid or self.settings["team_scores"]) == "per-hero"
        return self.pay(row.effect) * (members if per_hero else 1)

    def applies(self, effect, place):
        if effect.mentions_power and not self.settings["paragon"]:
            return False
        if not effect.condition:
            return True
        found = count(effect.condition.of, self.team, place)
        return found == 0 if effect.condition.at_least is None else found >= effect.condition.at_least

    def pay(self, effect, place=None):
        """The points from one Hero Score effect, on the Hero at `place` or in a Team Score."""
        if not self.applies(effect, place):
            return 0
        of = effect.of or ALL_HEROES
        amount = effect.amounts[0]

        if effect.kind in ("per left", "per right"):
            neighbour = self.rivals[0] if effect.kind == "per left" else self.rivals[-1]
            return amount * (count(of, neighbour) // effect.count)

        if effect.kind in ("most", "fewest"):
            mine = count(of, self.printed, place)
            theirs = [count(of, rival) for rival in self.rivals]
            if mine in theirs and self.settings["majority_ties"] == "none":
                return 0
            leads = (mine >= 1 and mine >= max(theirs)) if effect.kind == "most" else mine <= min(theirs)
            return amount if leads else 0

        found = count(of, self.team, place)
        match effect.kind:
            case "per" | "per set":
                return amount * (found // effect.count)
            case "at least":
                return amount if found >= effect.count else 0
            case "at most":
                return amount if found <= effect.count else 0
            case "exactly":
                return amount if found == effect.count else 0
            case "with":
                return amount if found > 0 else 0
            case "without":
                return amount if found == 0 else 0
            case "ladder":
                return effect.amounts[min(found, len(effect.amounts)) - 1] if found > 0 else 0
        raise ValueError(f"unknown effect: {effect.kind}")

    def affected(self, effect, place):
        """The places of the other Heroes that a special effect picks."""
        return [
            index
            for index, hero in enumerate(self.team)
            if index != place and (not effect.of or adds_to(effect.of, hero, self.team))
        ]

    def specials(self, hero_scores, team_scores):
        points = 0
        forgiven = set()
        for place, hero in enumerate(self.team):
            for effect in hero.specials:
                if not self.applies(effect, place):
                    continue
                extra_times = effect.amounts[0] - 1
                match effect.kind:
                    case "multiply":
                        points += extra_times * sum(hero_scores[index] for index in self.affected(effect, place))
                    case "copy best":
                        points += max([0] + [hero_scores[index] for index in self.affected(effect, place)])
                    case "ignore penalties":
                        forgiven.update(index for index in self.affected(effect, place) if hero_scores[index] < 0)
                    case "multiply team":
                        for row, score in zip(self.cards.team_scores, team_scores, strict=True):
                            if not effect.of or Term("insignia", row.insignia) in terms(effect.of):
                                points += extra_times * score
        return points - sum(hero_scores[index] for index in forgiven)


def score(cards, settings, teams, seat):
    """Hero Scores + Team Scores + special effects for one seat. `teams` lists every seat's Hero names."""
    printed, *rivals = [[cards.heroes[name] for name in team] for team in teams[seat:] + teams[:seat]]
    return max(Scorer(cards, settings, team, printed, rivals).total() for team in wild_choices(cards, printed))


def tiebreak(cards, settings, names):
    """What separates teams with equal totals, as a tuple: the highest wins."""
    team = [cards.heroes[name] for name in names]
    wins_ties = any(effect.kind == "win ties" for hero in team for effect in hero.specials)
    sizes = list(group_sizes(team).values())
    insignias = {"different": len(sizes), "exactly-once": sizes.count(1), "none": 0}[settings["tiebreak"]]
    return wins_ties, insignias
