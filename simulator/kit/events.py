"""The world outside a game's state: its random streams, and the events from which every analysis works."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Annotated

from simulator.kit.chance import Rng
from simulator.kit.contest import MAX_SEATS as MAX_SEATS
from simulator.kit.contest import Contest, team_of
from simulator.kit.piles import NONE, Pile, add
from simulator.kit.records import Array, Byte, Long, Record
from simulator.kit.rules import compiled_form_of, inline_rule, rule

MAX_CARDS = 512
MAX_COUNTERS = 32
MAX_BREAKDOWNS = 16
MAX_BREAKDOWN_ROWS = 512
MAX_SCORE = 100_000  # keeps a part's sums of squares inside 64 bits
MAX_CHECKPOINTS = 65_536
MAX_SNAGS = 256


class SeatEvents(Record):
    """What happened to one seat, kept until the result is known."""

    standing: int
    side: int
    roles: Annotated[Pile, 16]
    dealt: Annotated[Pile, 128]
    passed_over: Annotated[Pile, 128]
    held: Annotated[Pile, 256]
    draws: Annotated[Pile, 256]  # each card that it drew in play, and then one that it might as well have drawn


class Picks(Record):
    """How often bots could take one card and did, and what it scored, summed over a batch."""

    offered: Long
    chosen: Long
    turn: Long
    offered_before: Long  # the game in hand
    chosen_before: Long
    points: Long
    scorings: Long


class BreakdownSums(Record):
    rows: Annotated[Array[Long], MAX_BREAKDOWN_ROWS]


class Swap(Record):
    """In a card experiment, which two cards of a new deck change places so that a seat is dealt `card`."""

    wanted: bool
    done: bool
    given: bool
    seat: int
    card: int
    place: int  # of `instead_of`, among the cards dealt to the seat
    instead_of: int
    copy: int  # which copy of `instead_of`


class Hauls(Record):
    """Each card that some legal move would gain along with others, beside the place of that move, in their order."""

    cards: Annotated[Pile, 128]
    moves: Annotated[Pile, 128]


class Forced(Record):
    """The one pick of a game that is made for a seat. The number after the last card's stands for taking none.

    Where it is one of several `hauls`, the `card` is the place of its move.
    """

    choices: int  # that the seat has had in which it could gain a card, or in which its quirk ruled a move out
    at: int  # which of those it was, or `NONE`
    card: int
    options: Annotated[Pile, MAX_CARDS + 1]
    hauls: Hauls


class World(Record):
    """Rules use `players`, `leg`, `deck` and `dice`, and reach the rest through the functions of this module."""

    players: int
    leg: int
    deck: Rng
    dice: Rng
    checkpoints: int
    lead_changes: int
    leader: int
    swap: Swap
    contest: Contest
    options: Long  # the legal moves of every decision, summed over a batch
    long_passes: Long  # through a text game's loops, beyond what a decision usually takes, summed over a batch
    watched: bool  # whether any bot will look at what its seat knows
    glanced: bool  # whether any bot has learned, and so will glance at that
    snagged: bool  # whether any of `snags` is set
    counters: Annotated[Array[int], MAX_COUNTERS]
    seats: Annotated[Array[SeatEvents], MAX_SEATS]
    picks: Annotated[Array[Picks], MAX_CARDS]
    breakdowns: Annotated[Array[BreakdownSums], MAX_BREAKDOWNS]
    legal_kinds: Annotated[Array[bool], 64]
    legal_cards: Annotated[Array[bool], MAX_CARDS]
    snags: Annotated[Array[bool], MAX_SNAGS]
    forced: Forced
    leaders: Annotated[Array[Byte], MAX_CHECKPOINTS // 2]  # only the first half can hold the halfway leader


class Result(Record):
    """How a game ended. A game's `finish` fills it in.

    Seats are ranked by `scores`, then `tiebreaks`, highest first, unless the game sets `ranks` itself (1 is best).
    It must do so if it has teams, or if the lowest score wins.
    `length` starts as the number of moves. Set `unfinished` for a game stopped at a cap of the game's own.
    """

    scores: Annotated[Array[int], MAX_SEATS]
    tiebreaks: Annotated[Array[int], MAX_SEATS]
    ranks: Annotated[Array[Byte], MAX_SEATS]
    length: int
    cause: int
    unfinished: bool


@inline_rule
def dealt(world: World, seat: int, card: int) -> None:
    """Pure chance gave the seat a card, at a moment that every player reaches. Card effects rest on this."""
    add(world.seats[seat].dealt, card)


@inline_rule
def passed_over(world: World, seat: int, card: int) -> None:
    """Chance could have `dealt` the seat this card, from a deck of its own, and did not.

    The card is then rated against games with it in the deck, so that it does not inherit that deck's strength.
    """
    add(world.seats[seat].passed_over, card)


@inline_rule
def offered(world: World, card: int) -> None:
    """The seat to move could have chosen this card."""
    world.picks[card].offered += 1


@inline_rule
def chosen(world: World, card: int, turn: int) -> None:
    """The seat to move chose this card, as pick number `turn` (1 is the earliest)."""
    world.picks[card].chosen += 1
    world.picks[card].turn += turn


@inline_rule
def held(world: World, seat: int, card: int) -> None:
    """The seat has this card at the end."""
    add(world.seats[seat].held, card)


@inline_rule
def scored(world: World, card: int, points: int) -> None:
    """One copy of the card has been scored, for these points."""
    world.picks[card].points += points
    world.picks[card].scorings += 1


@inline_rule
def role(world: World, seat: int, which: int) -> None:
    """The seat has one of the game's roles, such as going first."""
    add(world.seats[seat].roles, which)


@inline_rule
def plays_as(world: World, seat: int, side: int) -> None:
    """The seat plays as one of the components' `sides`, such as a named squad."""
    world.seats[seat].side = side


@inline_rule
def count(world: World, counter: int, amount: int = 1) -> None:
    """Add to one of the game's counters."""
    world.counters[counter] += amount


@inline_rule
def count_at(world: World, breakdown: int, row: int, amount: int = 1) -> None:
    """Add to one row (a round, a weapon, a hex) of one of the game's breakdowns."""
    world.breakdowns[breakdown].rows[row] += amount


@inline_rule
def snag(world: World, number: int) -> None:
    """Something went amiss in this game, as that one of the components' `snags` says. Reports warn of it."""
    world.snags[number] = True
    world.snagged = True


@inline_rule
def standing(world: World, seat: int, points: int) -> None:
    """Say how well a seat stands, ahead of a `checkpoint`."""
    world.seats[seat].standing = points


@inline_rule
def _in_one_team(world: World, seat: int, leader: int) -> bool:
    return leader != NONE and team_of(world.contest, seat) == team_of(world.contest, leader)


@rule
def checkpoint(world: World) -> None:
    """Note who leads. Call it at even stages, such as each round's end, the last included.

    A team stands where its best seat does. In a cooperative game nobody leads.
    """
    if world.contest.teams == 1:
        return
    leader, best = 0, world.seats[0].standing
    for seat in range(1, world.players):
        if world.seats[seat].standing > best:
            leader, best = seat, world.seats[seat].standing
        elif world.seats[seat].standing == best and not _in_one_team(world, seat, leader):
            leader = NONE
    if world.checkpoints < len(world.leaders):
        world.leaders[world.checkpoints] = leader
    world.checkpoints += 1
    if leader != NONE:
        world.lead_changes += world.leader != NONE and not _in_one_team(world, leader, world.leader)
        world.leader = leader


SHOW_BOARD = "(the board)"
listener: ContextVar[Callable[[str, int, int, int], None] | None] = ContextVar("listener", default=None)


def say(text: str, seat: int = NONE, card: int = NONE, number: int = 0) -> None:
    """Tell a replay what is happening; `text` may use {seat}, {card} and {number}. It compiles to nothing."""
    if hear := listener.get():
        hear(text, seat, card, number)


@compiled_form_of(say)
def _say_nothing(text: str, seat: int = NONE, card: int = NONE, number: int = 0) -> None:
    """Nobody listens to a million games."""


@inline_rule
def show_board() -> None:
    """Have a replay's page draw the board as it is now. Like `say`, it compiles to nothing."""
    say(SHOW_BOARD)
