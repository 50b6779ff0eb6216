"""A lineup: a game at one player count, with a bot in each seat, laid out for the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analyses.service.loaded_game import LoadedGame
from simulator.engine.batches import KernelInput
from simulator.engine.forcing import Forcing
from simulator.engine.pairing import FORBID, FORCE, GIVE, WORTH
from simulator.engine.quirks import Quirk, Quirks, QuirkSite, Way
from simulator.engine.ratios import ROUNDS_FOLLOWED, Measure, pair_number
from simulator.engine.referee import Brief
from simulator.engine.seating import TRAININGS, seat_strategies
from simulator.errors import InputError, Option
from simulator.interface.game import Components
from simulator.interface.outline import RateOutline
from simulator.interface.rivalry import Rivalry
from simulator.kit import NONE, raw
from simulator.kit.chance import mix
from simulator.kit.contest import Contest
from simulator.kit.events import MAX_SNAGS
from simulator.language.decisions import decisions_of, main_numbers
from simulator.language.game import TextGame
from simulator.storage.manifest import Experiment, Habit, QuirkEntry, Strategy
from strategies.bots import make_bots, make_filters
from strategies.kinds import glances, looks
from strategies.learned import LEARNED


@dataclass(frozen=True)
class Lineup:
    players: int
    components: Components
    bots: Any  # their record
    seat_order: list[int]  # the strategy in each seat of the first game
    input: KernelInput

    @property
    def rivalry(self) -> Rivalry:
        return self.input.rivalry

    @property
    def names(self) -> list[str]:
        """What `say` and `describe` call things, by number."""
        return [*(card.name for card in self.components.cards), *self.components.terms]


def line_up(
    loaded: LoadedGame,
    players: int,
    strategies: Sequence[Strategy],
    order: Sequence[int],
    seed: int,
    fixed_seats: bool,
    experiment: Experiment | None,
) -> Lineup:
    """`order` numbers `strategies` by seat. Its last entry fills the remaining seats."""
    outline = loaded.outline
    components = loaded.build(players)
    _check_components(loaded, components, players)
    cards = [card.name for card in components.cards]
    seat_order = [*order, *[order[-1]] * (players - len(order))]
    seating = seat_strategies(seat_order, fixed_seats, outline.legs)
    contest = Contest(teams=len(set(components.teams)), lowest_wins=outline.lowest_wins, team=list(components.teams))
    bots = make_bots(strategies, loaded.rules, loaded.features, components, players, contest)
    brief = Brief(
        key=mix(0, seed),
        players=players,
        games_per_deal=seating.games_per_deal,
        legs=outline.legs,
        max_moves=loaded.design.rules.max_moves,
        counters=len(outline.counters),
        sides=len(components.sides),
        snags=len(components.snags),
        contest=contest,
        lookers=sum(1 << number for number, strategy in enumerate(strategies) if looks(strategy)),
        glancers=sum(1 << number for number, strategy in enumerate(strategies) if glances(strategy)),
        foreseers=sum(1 << number for number, strategy in enumerate(strategies) if LEARNED.looks_ahead(strategy)),
        trainings=TRAININGS if any(map(glances, strategies)) else 0,
    )
    if experiment and experiment.quirks:
        brief.quirks = _quirks(loaded, experiment.quirks)
    _add_habits(brief, loaded, cards, strategies, experiment)
    names: dict[Measure, Sequence[str]] = {
        Measure.STRATEGY: [strategy.name for strategy in strategies],
        Measure.ROLE: list(outline.roles),
        Measure.COUNTER: list(outline.counters),
        Measure.DEALT: cards,
        Measure.PICK: cards,
        Measure.MATCHUP: [f"{side}\n{against}" for side in components.sides for against in components.sides],
    }
    sizes = {measure: len(items) for measure, items in names.items()} | {
        Measure.SEAT: players,
        Measure.SCORE: players,
        Measure.CAUSE: max(len(outline.causes), 1),
        Measure.LEADER: ROUNDS_FOLLOWED,
        Measure.DEALT_TO_SEAT: len(cards) * players,
        Measure.PAIR: pair_number(0, len(cards)),
    }
    sizes |= dict.fromkeys((Measure.HELD, Measure.KEPT, Measure.PASSED_OVER, Measure.DRAWN), len(cards))
    rates = counter_rates(list(outline.counters), outline.rates)
    given = KernelInput(raw(brief), raw(components.content), raw(bots), seating.rows, sizes, names, rates)
    return Lineup(players, components, bots, seat_order, given)


def _check_components(loaded: LoadedGame, components: Components, players: int) -> None:
    teams = list(components.teams)
    if teams and (len(teams) != players or set(teams) != set(range(len(set(teams))))):
        words = f"teams is {teams} at {players} players. Give each seat a team, numbered from 0 with no gaps."
        raise InputError.at(loaded.source.code, words)
    if len(components.snags) > MAX_SNAGS:
        raise InputError.at(loaded.source.code, f"there are {len(components.snags)} snags; the limit is {MAX_SNAGS}.")


def counter_rates(counters: Sequence[str], rates: Sequence[RateOutline]) -> list[tuple[int, int]]:
    return [(counters.index(rate.of), counters.index(rate.per)) for rate in rates if not rate.by_row]


def _add_habits(
    brief: Brief, loaded: LoadedGame, cards: list[str], strategies: Sequence[Strategy], experiment: Experiment | None
) -> None:
    outline, rules = loaded.outline, loaded.rules
    for number, strategy in enumerate(strategies):
        brief.habits[number] = make_filters(strategy.habits, outline, cards, f"The strategy {strategy.name}")
    if experiment and experiment.kind == FORBID:
        habit = Habit(action=experiment.action, card=experiment.card)
        brief.forbidden = make_filters([habit], outline, cards, Option("cards"))
    elif experiment and experiment.kind == GIVE:
        brief.gives = True
        brief.gift = cards.index(experiment.card)
    elif experiment and experiment.kind in (FORCE, WORTH):
        brief.forcing = Forcing(
            wanted=True,
            card=cards.index(experiment.card) if experiment.card else NONE,
            reach=experiment.reach,
            cards=len(cards),
            kinds=(sum(1 << kind for kind in experiment.kinds) or -1) if experiment.of_cards else 0,
            hauls=experiment.of_hauls and rules.list_hauls is not None,
        )
        if experiment.action:
            habit = Habit(action=experiment.action, card=experiment.card, always=True)
            brief.forbidden = make_filters([habit], outline, cards, Option("cards"))
    has_a_subject = brief.forbidden.size > 0 or brief.forcing.wanted or brief.quirks.size > 0
    brief.any_habits = has_a_subject or any(bot.habits for bot in strategies)


def _quirks(loaded: LoadedGame, entries: Sequence[QuirkEntry]) -> Quirks:
    game = loaded.game
    assert isinstance(game, TextGame)
    assert game.program
    tables = game.program.tables
    decisions = {(each.name, each.line): each for each in decisions_of(tables)}
    numbers = {id(site): number for number, site in enumerate(tables.sites)}
    choices = list(dict.fromkeys((entry.choice, entry.line) for entry in entries))
    quirks = Quirks(size=len(entries))
    raw(quirks)["sites"]["choice"] = NONE
    for number, entry in enumerate(entries):
        choice = choices.index((entry.choice, entry.line))
        options = decisions[entry.choice, entry.line].options
        option = list(options).index(entry.option) if entry.option else NONE
        quirks.quirks[number] = Quirk(way=Way[entry.way.upper().replace(" ", "_")], choice=choice, option=option)
        for place, sites in enumerate(options.values()):
            for site in sites:
                quirks.sites[numbers[id(site)]] = QuirkSite(choice=choice, option=place)
    for kind, number in main_numbers(tables).items():
        quirks.numbers[kind] = number
    return quirks
