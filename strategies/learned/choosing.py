"""A learned bot's way of choosing."""

from collections.abc import Callable
from typing import Annotated, Any

from simulator.engine.referee import Choose
from simulator.engine.seating import training_of
from simulator.kit import NONE, Array, Long, Moves, Record, Rng, Short, below, happens, inline_rule, rule
from simulator.kit.chance import mix
from simulator.kit.events import MAX_SEATS
from simulator.kit.memory import record_at
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sights import Sight, join
from strategies.learned.fields import Fields, make_glance
from strategies.learned.network import Networks, Thinking, draw_move, score_of, take_in, work_out_chances
from strategies.learned.tape import Tape, record
from strategies.weighing import Features

_FANCY = 4.0  # added to the score of a move that a seat has taken a fancy to
_MOST_PLAIN_MOVES = 4  # with more, they are numbers or seats, and a dare would only be noise
_NEGLECTED = 0.02  # a move's chance


class Learner(Record):
    """The learned bots of a table. One that has `trainings` of 0 is not learned, and one with 1 has just the one.

    In training, `tape` is the address of the `Tape` for strategy 0's decisions.
    """

    networks: Networks
    salts: Annotated[Array[Long], MAX_SEATS]
    trainings: Annotated[Array[int], MAX_SEATS]
    looks_ahead: Annotated[Array[bool], MAX_SEATS]
    firmness: Annotated[Array[float], MAX_SEATS]
    tape: Long
    places: Annotated[Array[Short], MAX_MOVES]  # of the legal moves, in the sight
    thinking: Thinking
    fields: Fields


@inline_rule
def salt_of(bots: Any, bot: int) -> int:
    learner = bots.learner
    return join(learner.salts[bot], training_of(bots.deal) if learner.trainings[bot] > 1 else 0)


@rule
def _score_moves(learner: Learner, salt: int, sight: Sight, moves: int) -> None:
    take_in(learner.networks, salt, sight, learner.thinking)
    for move in range(moves):
        learner.thinking.scores[move] = _score(learner, salt, sight, move)


@inline_rule
def _score(learner: Learner, salt: int, sight: Sight, move: int) -> float:
    return score_of(learner.networks, salt, sight, learner.places[move], learner.thinking)


def make_think(features: Features, is_text: bool) -> tuple[Callable[..., None], Callable[..., Sight]]:
    """A rule that scores each legal move, and one that says where the inputs then are."""
    glance = make_glance(features)

    @inline_rule
    def think_in_text(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int) -> None:
        for move in range(moves.size):  # habits may have ruled some options out
            bots.learner.places[move] = moves.actions[move].target
        _score_moves(bots.learner, salt_of(bots, bot), table.sight, moves.size)

    @rule
    def think(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int) -> None:
        for move in range(moves.size):
            bots.learner.places[move] = move
        glance(table, mine, content, seat, moves, bots, bot)
        _score_moves(bots.learner, salt_of(bots, bot), bots.learner.fields.sight, moves.size)

    if is_text:
        return think_in_text, inline_rule(lambda table, bots: table.sight)
    return think, inline_rule(lambda table, bots: bots.learner.fields.sight)


@rule
def _dare(thinking: Thinking, moves: Moves, usual: int, rng: Rng) -> int:
    """A neglected move with no card. Knocking, say, is bad for a beginner, and would never be tried again."""
    dared = usual
    plain = neglected = 0
    for move in range(moves.size):
        if moves.actions[move].card == NONE:
            plain += 1
            if thinking.chances[move] < _NEGLECTED:
                neglected += 1
                if below(rng, neglected) == 0:
                    dared = move
    return dared if plain <= _MOST_PLAIN_MOVES else usual


@rule
def _train_on(learner: Learner, sight: Sight, seat: int, moves: Moves, game: int, rng: Rng) -> int:
    """In each training game a seat fancies a few cards, so that it learns to use those that it would never try."""
    tape = record_at(Tape, learner.tape)
    if tape.whims > 0:
        for move in range(moves.size):
            action = moves.actions[move]
            draw = mix(rng.key + seat, (action.kind << 16) + action.card) & 0xFFFF
            if action.card != NONE and draw < tape.whims * 0x10000:
                learner.thinking.scores[move] += _FANCY
    work_out_chances(learner.thinking, moves.size)
    chosen = draw_move(learner.thinking, moves.size, rng)
    if tape.dares > 0 and happens(rng, tape.dares):
        chosen = _dare(learner.thinking, moves, chosen, rng)
    record(tape, sight, learner.thinking, learner.places, moves, game, seat, chosen)
    return chosen


def with_learning(others: Choose, think: Callable[..., None], sight_of: Callable[..., Sight]) -> Choose:
    """`make_think` makes the last two."""

    @rule
    def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng) -> int:
        learner = bots.learner
        if learner.trainings[bot] == 0 or moves.size == 1:
            return others(table, mine, content, seat, moves, bots, bot, rng)
        mistakes = bots.strategies[bot].mistakes
        if mistakes > 0 and happens(rng, mistakes):
            return below(rng, moves.size)
        think(table, mine, content, seat, moves, bots, bot)
        if learner.tape and bot == 0:
            return _train_on(learner, sight_of(table, bots), seat, moves, bots.game, rng)
        work_out_chances(learner.thinking, moves.size, learner.firmness[bot])
        return draw_move(learner.thinking, moves.size, rng)

    return choose
