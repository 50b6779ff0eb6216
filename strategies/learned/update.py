"""One step of learning from a tape: actor-critic with GAE, normalised advantages, an entropy bonus and Adam.

It knows nothing of any game, and so is compiled once for all.
"""

import math
from typing import Annotated

import numpy as np

from simulator.engine.rows import Column
from simulator.kit import Array, Long, Record, copy_into, inline_rule, rule, scratch
from simulator.kit.contest import Contest, team_of
from simulator.kit.events import MAX_SEATS
from simulator.kit.vectors import add_scaled, dot, keep_where_positive
from strategies.learned.descent import Descent, Stride, blame, blame_input, descend
from strategies.learned.network import VALUE, Networks, Vector, row_of
from strategies.learned.tape import MAX_DECISIONS, Tape, Taped
from strategies.learned.variety import Variety, adjust_bonuses, extra_bonus, note_variety

_MOST_MARGIN = 3.0  # standard deviations
_RARE_ENOUGH = 0.001  # a move's chance. One that was dared is not pushed lower, or it could never come back


class Lesson(Record):
    """How to learn from this tape. `margin` is the share of the reward that is for the score, and not for winning."""

    stride: Stride
    entropy: float
    variety: float  # the share of the greatest entropy that each kind of decision is held to
    margin: float
    hindsight: float  # GAE's lambda
    for_the_forecast: float  # how much its errors count, beside the moves'
    salt: Long
    first_game: int
    players: int
    contest: Contest


class Spread(Record):
    """A running mean and variance of score margins, at one player count."""

    weight: float
    total: float
    squares: float


class Pupil(Record):
    """All that training keeps besides the network."""

    descent: Descent
    variety: Variety
    spreads: Annotated[Array[Spread], MAX_SEATS + 1]
    advantages: Annotated[Array[float], MAX_DECISIONS]


class _Ahead(Record):
    """For each seat, going back through a game: the forecast at its next decision, and the advantage there."""

    values: Annotated[Array[float], MAX_SEATS]
    advantages: Annotated[Array[float], MAX_SEATS]


@rule
def _margin(lesson: Lesson, games: np.ndarray, game: int, seat: int) -> float:
    """A seat's lead over its rivals' average or, with no rival, its score."""
    rivals = 0
    theirs = 0.0
    for other in range(lesson.players):
        if team_of(lesson.contest, other) != team_of(lesson.contest, seat):
            rivals += 1
            theirs += games[Column.SCORES.value + other, game]
    lead = games[Column.SCORES.value + seat, game] - theirs / max(rivals, 1)
    return -lead if lesson.contest.lowest_wins else lead  # type: ignore[no-any-return]


@rule
def _note_margins(pupil: Pupil, lesson: Lesson, games: np.ndarray) -> None:
    spread = pupil.spreads[lesson.players]
    spread.weight *= 0.98
    spread.total *= 0.98
    spread.squares *= 0.98
    for game in range(games.shape[1]):
        for seat in range(lesson.players):
            margin = _margin(lesson, games, game, seat)
            spread.weight += 1
            spread.total += margin
            spread.squares += margin * margin


@rule
def _upset(lesson: Lesson, games: np.ndarray, game: int, seat: int) -> int:
    """-1 for a seat that ranks below a rival whom it outscored, as one who is out may, or else 1 for the reverse."""
    scores, ranks = Column.SCORES.value, Column.SCORES.value + lesson.players
    upset = 0
    for other in range(lesson.players):
        lead = games[scores + seat, game] - games[scores + other, game]
        lead = -lead if lesson.contest.lowest_wins else lead
        places = games[ranks + other, game] - games[ranks + seat, game]
        if lead > 0 and places < 0:
            return -1
        if lead < 0 and places > 0:
            upset = 1
    return upset


@rule
def _reward(pupil: Pupil, lesson: Lesson, games: np.ndarray, game: int, seat: int) -> float:
    """In standard deviations. Nobody wins an unfinished game, so stalling does not pay."""
    spread = pupil.spreads[lesson.players]
    mean = spread.total / spread.weight
    deviation = math.sqrt(max(spread.squares / spread.weight - mean * mean, 1e-6))
    margin = min(max((_margin(lesson, games, game, seat) - mean) / deviation, -_MOST_MARGIN), _MOST_MARGIN)
    contest = lesson.contest
    if lesson.players == 1 and contest.teams == 0:
        return margin
    upset = _upset(lesson, games, game, seat)
    if upset and contest.teams == 0:
        margin = upset * max(upset * margin, 1.0)  # points are no comfort to a player who is out
    ranks = Column.SCORES.value + lesson.players
    winners = allies = 0
    for other in range(lesson.players):
        winners += games[ranks + other, game] == 1
        allies += team_of(contest, other) == team_of(contest, seat)
    share = allies / winners if games[ranks + seat, game] == 1 else 0.0
    fair = min(allies / lesson.players, 0.5)
    return (1 - lesson.margin) * (share - fair) / math.sqrt(fair * (1 - fair)) + lesson.margin * margin


@rule
def _work_out_advantages(pupil: Pupil, lesson: Lesson, tape: Tape, games: np.ndarray, value: Vector) -> None:
    ahead = scratch(_Ahead)
    game = -1
    for number in range(tape.size - 1, -1, -1):
        taped = tape.decisions[number]
        if taped.game != game:
            game = taped.game
            for seat in range(lesson.players):
                ahead.values[seat] = _reward(pupil, lesson, games, game - lesson.first_game, seat)
                ahead.advantages[seat] = 0
        forecast = dot(taped.hidden.lanes, value.lanes)
        advantage = ahead.values[taped.seat] - forecast + lesson.hindsight * ahead.advantages[taped.seat]
        ahead.values[taped.seat] = forecast
        ahead.advantages[taped.seat] = advantage
        pupil.advantages[number] = advantage


@inline_rule
def _pass_back(
    pupil: Pupil,
    lesson: Lesson,
    networks: Networks,
    tape: Tape,
    taped: Taped,
    advantage: float,
    miss: float,
    value: int,
) -> None:
    hidden, back, gated = scratch(Vector), scratch(Vector), scratch(Vector)
    copy_into(hidden, taped.hidden)
    if advantage < 0 and tape.options[taped.first_option + taped.chosen].chance < _RARE_ENOUGH:
        advantage = 0.0
    bonus = lesson.entropy + extra_bonus(pupil.variety, tape, taped)
    usual = 0.0
    for move in range(taped.options):
        option = tape.options[taped.first_option + move]
        usual += float(option.chance) * float(option.score)
    for move in range(taped.options):
        option = tape.options[taped.first_option + move]
        chance = float(option.chance)
        push = advantage * ((move == taped.chosen) - chance) - bonus * chance * (option.score - usual)
        if abs(push) < 1e-3:
            continue
        for entry in range(option.start, option.end):
            row = tape.rows[entry]
            add_scaled(back.lanes, networks.rows[row].lanes, push * tape.values[entry])
            blame(pupil.descent, row, float(tape.values[entry]), hidden, push)
    add_scaled(back.lanes, networks.rows[value].lanes, lesson.for_the_forecast * miss)
    blame(pupil.descent, value, 1.0, hidden, lesson.for_the_forecast * miss)
    hidden.lanes[0] = 0
    keep_where_positive(gated.lanes, back.lanes, hidden.lanes)
    for entry in range(taped.start, taped.end):
        blame_input(pupil.descent, tape.rows[entry], float(tape.values[entry]), gated)


@rule
def learn_from(pupil: Pupil, lesson: Lesson, networks: Networks, tape: Tape, games: np.ndarray) -> None:
    """`games` has the rows of the games that are on the tape."""
    if tape.size == 0:
        return
    value = row_of(networks, VALUE ^ lesson.salt)
    _note_margins(pupil, lesson, games)
    _work_out_advantages(pupil, lesson, tape, games, networks.rows[value])
    total = squares = 0.0
    for number in range(tape.size):
        total += pupil.advantages[number]
        squares += pupil.advantages[number] * pupil.advantages[number]
    mean = total / tape.size
    scale = 1 / math.sqrt(squares / tape.size - mean * mean + 1e-6)
    for number in range(tape.size):
        taped = tape.decisions[number]
        advantage = pupil.advantages[number]
        _pass_back(pupil, lesson, networks, tape, taped, (advantage - mean) * scale, advantage * scale, value)
        if lesson.variety > 0:
            note_variety(pupil.variety, tape, taped)
    adjust_bonuses(pupil.variety, lesson.variety)
    descend(pupil.descent, lesson.stride, networks, tape.size, tape.rows[tape.decisions[0].start])
