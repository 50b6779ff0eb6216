"""What bots work out about a board before play: how to chase on it, and so what a chase looks like."""

from itertools import permutations
from math import factorial
from typing import Annotated

import numpy as np

from evenhand.kit import Array, Byte, Index, Long, Record, Short, inline_rule, raw
from simulator.games.assassincon.records import COLOURS, LETTERS, MAX_ROOMS, MAX_TURNS, Content, Pawn

# Evidence is a log-likelihood, kept in whole numbers so that compiled and plain runs add it up alike.
NAT = 16
FAINTEST = 16 * NAT  # a deal this far behind the likeliest has no weight
HANDS = 2**LETTERS  # which letters a colour still holds
PAIRS = COLOURS * COLOURS
MAX_UNSEEN = COLOURS - 2  # a player always knows their own colour and their Target's
MAX_DEALS = 24
# A *claim* says that one of the seats not seen has one of the colours not seen. Both are counted from 0, and its number
# is `MAX_UNSEEN` times the first, plus the second. That a seat has the colour that it was seen to have is `CERTAIN`.
CERTAIN = MAX_UNSEEN * MAX_UNSEEN
LANES = 8  # deals that are added up at once. Multiplying wider vectors makes some processors slow their clock
MAX_GAP = 64
WHIMS = 256

# The model of a rival: a Pursuer leans to the card that best closes in, and usually strikes when able.
_FORESIGHT = 0.6  # a chance to strike next turn, against one now
_SHARPNESS = 4.0
_STRAYING = 0.1  # moves that have nothing to do with the chase
_HOLDING_BACK = 0.3

# A wary bot's doubts about that model, before it has seen a move.
_ONE_WANDERS = 0.2  # the chance that a Pursuer is not chasing
_ALL_WANDER = 0.3  # the chance that nobody is

# Each point of lead multiplies the odds of winning by e to this power, when one point is left to win.
_STEEPNESS = 1.3


class Chase(Record):
    """One pawn after another, given their rooms and the letters that the first still holds."""

    tell: Annotated[Array[Byte], LETTERS]  # the evidence of a chase, if the first plays each letter
    threat: Annotated[Array[Byte], LETTERS]  # chances in 100 that the second is caught, if it plays each letter


class Prospect(Record):
    """What a pawn has gained on another by a move, by the letter that the other plays."""

    reach: Annotated[Array[Byte], LETTERS]
    promise: Annotated[Array[float], LETTERS]


class Evidence(Record):
    """For each ordered pair of colours, how much the first has looked like the Pursuer of the second."""

    pairs: Annotated[Array[int], PAIRS]


class Chases(Record):
    after: Annotated[Array[Chase], MAX_ROOMS]  # by the second pawn's room


class Vantage(Record):
    """What a pawn can do from one room."""

    holding: Annotated[Array[Chases], HANDS]
    promise: Annotated[Array[float], MAX_ROOMS]  # of a later strike on a pawn in each room
    prospects: Annotated[Array[Prospect], MAX_ROOMS]  # on moving here, by the room that the other leaves


class ByDeal(Record):
    deals: Annotated[Array[Index], MAX_DEALS]


class Tally(Record):
    """A number for each deal, `LANES` to a row. A `Short` holds the evidence of every hunt for the longest round."""

    rows: Annotated[Array[Array[Short]], MAX_DEALS // LANES, LANES]


class Claim(Record):
    deals: int  # the set of those in which it holds
    along_with: Annotated[Array[Tally], CERTAIN + 1]  # 1 for each deal in which another claim holds too


class Race(Record):
    behind: Annotated[Array[float], MAX_GAP + 1]  # the odds of winning from so many points behind the leader


class Doubt(Record):
    left: Annotated[Array[int], 2 * FAINTEST + 1]  # of each amount of evidence, from -FAINTEST up


class Notes(Record):
    held_back: int  # the evidence of a chase, if a pawn had another in reach and nothing happened
    doubt_of_one: Doubt
    doubt_of_all: Doubt
    whims: Annotated[Array[float], WHIMS]
    rooms: Annotated[Array[Vantage], MAX_ROOMS]
    odds: Annotated[Array[float], FAINTEST + 1]  # by evidence behind the best
    orders: Annotated[Array[ByDeal], MAX_UNSEEN]  # the first k! deals are every order of the first k things
    races: Annotated[Array[Race], MAX_GAP + 1]  # by the points that the leader still needs
    claims: Annotated[Array[Claim], CERTAIN + 1]
    dealing: Annotated[Array[int], MAX_UNSEEN + 1]  # the set of deals of so many colours
    # The rest is kept by `follow_trail`.
    running: Annotated[Array[Evidence], MAX_TURNS + 1]
    scenes: Annotated[Array[Long], MAX_TURNS + 1]  # from which that was worked out
    followed: int  # how many of them


@inline_rule
def chases_by(notes: Notes, pawn: Pawn) -> Chases:
    return notes.rooms[pawn.room].holding[(pawn.cards[0] > 0) + 2 * (pawn.cards[1] > 0) + 4 * (pawn.cards[2] > 0)]


def study(content: Content) -> Notes:
    notes = Notes()
    size = content.room_count
    rooms = raw(content.rooms)[:size]
    dealt = raw(content.hand) > 0
    moves = rooms["moves"]
    reaches = rooms["reaches"][:, :size].astype(float)
    promise = _promise(moves[:, dealt], reaches)
    raw(notes.rooms)["promise"][:size, :size] = promise
    prospects = raw(notes.rooms)["prospects"][:size, :size]
    prospects["reach"] = reaches[:, moves]
    prospects["promise"] = promise[:, moves]
    worth = _after_moving(reaches + _FORESIGHT * promise, moves, moves[:, dealt]).mean(axis=3)
    caught = _after_moving(reaches, moves, moves)
    for hand in range(1, HANDS):
        held = hand >> np.arange(LETTERS) & 1
        leaning = held * np.exp(_SHARPNESS * worth)
        plays = (1 - _STRAYING) * leaning / leaning.sum(axis=2, keepdims=True) + _STRAYING / held.sum() * held
        chases = raw(notes.rooms)["holding"]["after"][:size, hand, :size]
        chases["tell"] = np.rint(NAT * np.log(np.where(held, plays * held.sum(), 1)))
        chases["threat"] = np.rint(100 * np.einsum("ptl,ptlm->ptm", plays, caught))
    notes.held_back = round(NAT * np.log(_HOLDING_BACK))
    raw(notes.doubt_of_one.left)[:] = _doubted(_ONE_WANDERS)
    raw(notes.doubt_of_all.left)[:] = _doubted(_ALL_WANDER)
    # Adding Gumbel noise to each card's weight picks cards with the odds that the model above expects.
    raw(notes.whims)[:] = -np.log(-np.log((np.arange(WHIMS) + 0.5) / WHIMS)) - np.euler_gamma
    raw(notes.odds)[:FAINTEST] = np.exp(-np.arange(FAINTEST) / NAT)
    orders = sorted(permutations(range(MAX_UNSEEN)), key=lambda order: order[::-1], reverse=True)
    raw(notes.orders)["deals"] = np.transpose(orders)
    _list_claims(notes)
    raw(notes.races)["behind"] = _races(content)
    return notes


def _list_claims(notes: Notes) -> None:
    holds = np.ones((CERTAIN + 1, MAX_DEALS), bool)
    for claim in range(CERTAIN):
        holder, colour = divmod(claim, MAX_UNSEEN)
        holds[claim] = raw(notes.orders[holder].deals) == colour
    claims = raw(notes.claims)
    claims["deals"] = holds @ 2 ** np.arange(MAX_DEALS)
    tallies = claims["along_with"]["rows"]
    tallies[:] = (holds[:, None] & holds).reshape(tallies.shape)
    for colours in range(MAX_UNSEEN + 1):
        notes.dealing[colours] = 2 ** factorial(colours) - 1


def _doubted(wandering: float) -> np.ndarray:
    """Each amount of evidence for a chase, if there is this chance that the moves were made at random."""
    odds = np.exp(np.arange(-FAINTEST, FAINTEST + 1) / NAT)
    return np.asarray(np.rint(NAT * np.log((1 - wandering) * odds + wandering)))


def _after_moving(values: np.ndarray, first_moves: np.ndarray, second_moves: np.ndarray) -> np.ndarray:
    """A value of two pawns' rooms once both have moved, by (first room, second room, first letter, second letter)."""
    return np.asarray(values[first_moves[:, None, :, None], second_moves[None, :, None, :]])


def _promise(moves: np.ndarray, reaches: np.ndarray) -> np.ndarray:
    """The chance of catching a Target who wanders, with each turn's wait counting against it."""
    promise = np.zeros_like(reaches)
    for _ in range(6):
        promise = _after_moving(np.maximum(reaches, _FORESIGHT * promise), moves, moves).mean(axis=3).max(axis=2)
    return promise


def _races(content: Content) -> np.ndarray:
    """A lead counts for more as the game nears its end, and for less where points come in larger lots."""
    rules = content.rules
    points = np.arange(MAX_GAP + 1)
    lot = max(rules.kill_points, rules.right_call_points, rules.wrong_call_points / 2, 1)
    steepness = _STEEPNESS / np.sqrt(lot * np.maximum(points, lot))
    return np.asarray(np.exp(-np.outer(steepness, points)))
