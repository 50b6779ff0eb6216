"""Refusing a deck that could run out, overflow a score, or outgrow the room that the rules have for it."""

from math import comb, prod

from evenhand.kit import InputError
from evenhand.kit.advanced import MAX_SCORE

from . import records
from .records import Ability
from .settings import AssembleSettings
from .vocabulary import Cards, HeroCard, TeamCard

MAX_WILD_CHOICES = 100_000  # every one is tried whenever a team is scored
MAX_SYMBOLS = 20  # on one Hero
MAX_ADDED = 127  # by one Hero to one tally


def team_size(rules: AssembleSettings) -> int:
    return rules.starting_hand + rules.rounds


def cards_needed(cards: Cards, rules: AssembleSettings, players: int) -> int:
    """The most cards that a game can draw, or with reshuffles, can have in play at once."""
    drawing = (Ability.REDRAW, Ability.REVEAL)
    by_abilities = sum(h.copies * e.amount for h in cards.heroes for e in h.effects if e.verb.ability in drawing)
    unos_a_round = 0
    if rules.uno:
        unos_a_round = 1 if rules.uno_once_a_round else players
    uno_rounds = rules.rounds if rules.uno_in_last_round else rules.rounds - 1
    drawn = rules.rounds * rules.row_size + uno_rounds * unos_a_round
    in_play = rules.row_size + unos_a_round
    return players * team_size(rules) + by_abilities + (min(drawn, in_play) if rules.reshuffle else drawn)


def check_room(sheet: str, what: str, found: int, limit: int) -> None:
    if found > limit:
        raise InputError(f"{sheet}: there are {found:,} {what}, and the limit is {limit:,}. Use fewer.")


def check_cards(cards: Cards, rules: AssembleSettings, players: int, sheet: str) -> None:
    deck = sum(hero.copies for hero in cards.heroes)
    needed = cards_needed(cards, rules, players)
    if deck < needed:
        reshuffle = "" if rules.reshuffle else ", or allow it with --set rules.reshuffle=true"
        raise InputError(
            f"{sheet}: the deck is too small. It has {deck} cards, and {players} players can need {needed}. "
            f"Add {needed - deck} more, play fewer rounds{reshuffle}."
        )
    check_room(sheet, "Heroes", len(cards.heroes), records.MAX_HEROES)
    check_room(sheet, "cards in the deck", deck, records.MAX_DECK)
    check_room(sheet, "Team Scores to go with it", len(cards.teams), records.MAX_TEAM_SCORES)
    for hero in cards.heroes:
        symbols = len(hero.printed.icons) + len(hero.printed.insignias) + hero.wild_icons + hero.wild_insignias
        check_room(sheet, f"icons and insignias on {hero.printed.name}", symbols, MAX_SYMBOLS)
    choices = [_wild_choices(hero, cards) for hero in cards.heroes]
    wild_faces = sum(n for n, hero in zip(choices, cards.heroes, strict=True) if hero.wild_icons + hero.wild_insignias)
    check_room(sheet, "ways to choose the deck's wilds", wild_faces, records.MAX_FACES - len(cards.heroes))
    in_deck = sorted(
        (n for n, hero in zip(choices, cards.heroes, strict=True) for _ in range(hero.copies)), reverse=True
    )
    check_room(sheet, "ways to choose one team's wilds", prod(in_deck[: team_size(rules)]), MAX_WILD_CHOICES)


def _wild_choices(hero: HeroCard, cards: Cards) -> int:
    kinds = ((len(cards.insignias), hero.wild_insignias), (len(cards.icons), hero.wild_icons))
    return prod(comb(options + wilds - 1, wilds) for options, wilds in kinds if options)


class Swings:
    """A bound on how far from zero a total can get, and the cell that does most to put it there."""

    def __init__(self, rules: AssembleSettings) -> None:
        self.size = team_size(rules)
        self.heroes: list[int] = []
        self.multipliers: list[int] = []
        self.teams = 0
        self.bonuses = max(map(abs, rules.seat_bonus), default=0) + abs(rules.uno_points) * rules.rounds
        self.cells = [(self.bonuses, "rules.seat_bonus and rules.uno_points")]

    def add_hero(self, hero: HeroCard, cells: list[tuple[int, str]]) -> None:
        self.cells += cells
        self.heroes += [sum(swing for swing, _ in cells)] * hero.copies
        extra = sum(max(effect.amount - 1, 1) for effect in hero.effects if effect.verb.special is not None)
        self.multipliers += [extra] * hero.copies

    def add_team(self, team: TeamCard, swing: int) -> None:
        if team.per_hero:
            swing *= self.size
        self.cells.append((swing, team.effect.place))
        self.teams += swing

    def check(self) -> None:
        heroes, multipliers = (sum(sorted(each, reverse=True)[: self.size]) for each in (self.heroes, self.multipliers))
        if (heroes + self.teams) * (1 + multipliers) + self.bonuses > MAX_SCORE:
            raise InputError(f"{max(self.cells)[1]}: a team could score over {MAX_SCORE:,}. Use a smaller number.")
