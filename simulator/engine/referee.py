"""Playing one game from its deal to its ranks. The same functions run compiled in the kernel and plain in a replay."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any

from simulator.engine.forcing import Forcing, make_force
from simulator.engine.habits import MoveFilters, narrow
from simulator.engine.quirks import Quirks, make_follow_quirk, quirk_of
from simulator.engine.seating import deal_of, turn_of
from simulator.interface.rules import Rules
from simulator.kit import NONE, Array, Long, Moves, Record, Result, Rng, World, clear, inline_rule, rule, scratch
from simulator.kit.chance import mix
from simulator.kit.contest import Contest, team_of
from simulator.kit.decks import try_another_swap
from simulator.kit.events import MAX_SEATS
from simulator.kit.records import copy_into

# choose(table, mine, content, seat, moves, bots, strategy, rng) returns the place of a legal move, or `ASK`.
# `bots` is the bots' own record. All that the referee knows of it are `leg`, `game` and `deal`, which it keeps
# up to date, and `at_random`, with a bit for each strategy that need not be asked.
Choose = Callable[[Any, Any, Any, int, Moves, Any, int, Rng], int]
ASK = -(2**40)  # the game must pause, for a bot that is not compiled


class Purpose(IntEnum):
    """A deal's streams share its key, each in its own stretch of the counter. Seat *s*'s bot has `BOTS` + *s*."""

    DECK = 0
    DICE = 1
    BOTS = 2


_PURPOSE_SHIFT = 56
_DECISION_SHIFT = 32


class Brief(Record):
    """What the referee is told, which stays the same through a run at one player count.

    In a card experiment one seat, a different one each deal, is the subject. It is dealt `gift` if the brief `gives`,
    has the habits `forbidden` as well as its strategy's, and may have a pick made for it, or one of the `quirks`.
    """

    key: Long  # the seed, mixed
    players: int
    games_per_deal: int
    legs: int
    max_moves: int
    counters: int
    sides: int
    snags: int
    lookers: int  # a bit for each strategy that needs more than its legal moves
    glancers: int  # and one for each that is shown a `Sight`
    foreseers: int  # and one for each of those that looks ahead
    trainings: int  # among which the deals are shared; 0 with no learned bot
    contest: Contest
    gives: bool
    gift: int
    any_habits: bool
    noting: bool  # for `check`, which moves are ever legal. It needs `any_habits`, so that other play pays nothing
    forcing: Forcing  # so do these two
    quirks: Quirks
    forbidden: MoveFilters
    habits: Annotated[Array[MoveFilters], MAX_SEATS]  # by strategy


class Clock(Record):
    """How far a game has come."""

    moves: int
    rng: Rng  # the stream of the decision in hand
    decisions: Annotated[Array[Long], MAX_SEATS]


@inline_rule
def subject(deal: Any, players: int) -> Any:
    return deal % players


@rule
def _forget_snags(world: World) -> None:
    world.snagged = False
    for number in range(len(world.snags)):
        world.snags[number] = False


@inline_rule
def reset(world: World, players: int, key: int) -> None:
    """Forget the last game's events, and start the deck's and the dice's streams from a key."""
    world.players = players
    world.deck.key = world.dice.key = key
    world.deck.drawn = Purpose.DECK.value << _PURPOSE_SHIFT
    world.dice.drawn = Purpose.DICE.value << _PURPOSE_SHIFT
    world.checkpoints = world.lead_changes = 0
    world.leader = NONE
    if world.snagged:
        _forget_snags(world)
    for seat in range(players):
        events = world.seats[seat]
        events.standing = events.roles.size = events.dealt.size = events.passed_over.size = events.held.size = 0
        events.draws.size = 0
        events.side = NONE


@inline_rule
def begin(world: World, brief: Brief, deal: int, leg: int = 0, players: int = 0) -> None:
    """Set the random streams to a deal. `players` is the brief's, if it is known already."""
    reset(world, players or brief.players, mix(brief.key, deal))
    world.leg = leg
    if brief.any_habits:
        world.forced.choices = 0
        world.forced.at = NONE
        world.forced.hauls.cards.size = 0
    world.glanced = brief.glancers != 0
    world.watched = brief.lookers != 0 or brief.noting
    for counter in range(brief.counters):
        world.counters[counter] = 0


def make_wipe(rules: Rules) -> Callable[[Any], None]:
    """An interpreter wipes the part of its state that it uses."""
    if rules.look:
        return inline_rule(lambda state: None)
    return inline_rule(lambda state: clear(state))


def make_count_players(rules: Rules) -> Callable[[Brief | World], int]:
    """Where a game has only one player count, compiled code knows it, and so has no loops over the seats."""
    only = rules.players
    return inline_rule(lambda brief: only or brief.players)


@inline_rule
def rank(result: Result, players: int) -> None:
    """Rank the seats by score and then tiebreak, unless the game has ranked them."""
    if result.ranks[0]:
        return
    for seat in range(players):
        ahead = 0
        for other in range(players):
            higher = result.scores[other] > result.scores[seat]
            level = result.scores[other] == result.scores[seat]
            ahead += higher | (level & (result.tiebreaks[other] > result.tiebreaks[seat]))
        result.ranks[seat] = 1 + ahead


def make_start(rules: Rules) -> Callable[..., None]:
    """A rule that sets a game up. To make a gift it deals again, with two cards swapped, until the gift arrives."""
    setup, count_players, wipe = rules.setup, make_count_players(rules), make_wipe(rules)

    @inline_rule
    def start(state: Any, content: Any, world: World, brief: Brief, number: int) -> None:
        deal = deal_of(number, brief.games_per_deal)
        leg = turn_of(number, brief.legs)
        copy_into(world.contest, brief.contest)
        while True:
            wipe(state)
            begin(world, brief, deal, leg, count_players(brief))
            setup(state, content, world)
            if not (brief.gives and try_another_swap(world, subject(deal, brief.players), brief.gift)):
                return

    return start


@rule
def _note_legal(world: World, moves: Moves) -> None:
    for move in range(moves.size):
        action = moves.actions[move]
        if 0 <= action.kind < len(world.legal_kinds):
            world.legal_kinds[action.kind] = True
        if 0 <= action.card < len(world.legal_cards):
            world.legal_cards[action.card] = True


def make_play_on(rules: Rules, choose: Choose) -> Callable[..., int]:
    """A rule that plays until a seat must be asked, and returns that seat, or `NONE` once the game is over."""
    to_move, legal, apply = rules.to_move, rules.legal, rules.apply
    look = rules.look or inline_rule(lambda state, content, seat: None)
    glance = rules.glance or inline_rule(lambda state, content, seat: None)
    foresee = rules.foresee or inline_rule(lambda state, content, seat: None)
    force, follow_quirk = make_force(rules), make_follow_quirk(rules)

    @inline_rule
    def play_on(
        state: Any, content: Any, world: World, brief: Brief, number: int, clock: Clock, bots: Any, seated: Any,
        moves: Moves,
    ) -> int:  # fmt: skip
        rng = clock.rng
        rng.key = world.deck.key
        bots.leg = world.leg
        bots.game = number
        bots.deal = deal_of(number, brief.games_per_deal)
        while clock.moves < brief.max_moves:
            seat = to_move(state)
            if seat == NONE:
                break
            mine = state.seats[seat]
            moves.size = 0
            legal(state.table, mine, content, seat, moves)
            if moves.size == 0:
                raise RuntimeError("the seat to move has no legal action")
            world.options += moves.size
            if brief.any_habits:
                if brief.noting:
                    _note_legal(world, moves)
                if seat == subject(deal_of(number, brief.games_per_deal), brief.players):
                    if brief.forcing.wanted:
                        force(state, content, world, brief.forcing, mix(brief.key, -2 - number), seat, moves)
                    if brief.quirks.size:
                        quirk = quirk_of(bots.deal, brief.players, brief.quirks.size)
                        follow_quirk(state.table, world, brief.quirks, quirk, mix(brief.key, -2 - number), moves)
                    narrow(moves, brief.forbidden)
                narrow(moves, brief.habits[seated[seat]])
            if moves.size > 1 and brief.lookers >> seated[seat] & 1:
                look(state, content, seat)
            if moves.size > 1 and brief.glancers >> seated[seat] & 1:
                if brief.foreseers >> seated[seat] & 1:
                    foresee(state, content, seat)
                glance(state, content, seat)
            # Each decision has its own stretch of the seat's stream, so thinking longer never shifts a later one.
            rng.drawn = (Purpose.BOTS.value + seat << _PURPOSE_SHIFT) + (clock.decisions[seat] << _DECISION_SHIFT)
            clock.decisions[seat] += 1
            choice = choose(state.table, mine, content, seat, moves, bots, seated[seat], rng)
            if choice == ASK:
                return seat
            if choice < 0 or choice >= moves.size:
                raise RuntimeError("a bot chose an action that is not legal")
            apply(state, content, world, seat, moves.actions[choice])
            clock.moves += 1
        return NONE

    return play_on


@rule
def _check_own_ranks(world: World, result: Result) -> None:
    for seat in range(world.players):
        if result.ranks[seat] < 1:
            raise RuntimeError("with teams, or where the lowest score wins, finish must set every seat's rank")
        for other in range(seat):
            team_mates = team_of(world.contest, other) == team_of(world.contest, seat)
            if team_mates and result.ranks[other] != result.ranks[seat]:
                raise RuntimeError("finish gave team-mates different ranks")


def make_conclude(rules: Rules) -> Callable[..., None]:
    """A rule that fills in the result of a game that is over, or has been stopped at the cap."""
    to_move, finish, count_players = rules.to_move, rules.finish, make_count_players(rules)

    @inline_rule
    def conclude(state: Any, content: Any, world: World, moves_made: int, result: Result) -> None:
        clear(result)
        result.length = moves_made
        finish(state, content, world, result)
        if to_move(state) != NONE:
            result.unfinished = True
        if result.unfinished:
            for seat in range(count_players(world)):
                result.ranks[seat] = 0
        elif world.contest.teams or world.contest.lowest_wins:
            _check_own_ranks(world, result)
        else:
            rank(result, count_players(world))

    return conclude


def make_play(rules: Rules, choose: Choose) -> Callable[..., int]:
    """A rule that plays game `number`, from 0, and returns how many moves it took."""
    start, play_on, conclude = make_start(rules), make_play_on(rules, choose), make_conclude(rules)

    @inline_rule
    def play(
        state: Any, content: Any, world: World, brief: Brief, number: int, bots: Any, seated: Any, moves: Moves,
        result: Result,
    ) -> int:  # fmt: skip
        clock = scratch(Clock)
        start(state, content, world, brief, number)
        play_on(state, content, world, brief, number, clock, bots, seated, moves)
        conclude(state, content, world, clock.moves, result)
        return clock.moves

    return play
