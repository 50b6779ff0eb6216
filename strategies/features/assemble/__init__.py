"""What Assemble! bots notice. All of it is worked out from the cards' numbers, so bots follow an edited card."""

from enum import IntEnum

from evenhand.kit import NONE, Action, Features, Moves, Scales, cares, copy_into, inline_rule, rule, scratch, weigh
from evenhand.kit.advanced import unchecked
from simulator.games.assemble.records import Ability, Content, Move, Phase, Seat, Table, Team
from simulator.games.assemble.rounds import next_recruiter
from simulator.games.assemble.scoring import Scorepad, score
from simulator.games.assemble.teams import join, leave

from .appraisal import Appraisal, appraise
from .conditions import correction, marks_on
from .outlook import MAX_LOOKAHEAD, SCALE, Outlook, study


class Feature(IntEnum):
    POINTS = 0
    PROSPECT = 1
    DENIAL = 2
    MATCHING = 3
    UNO = 4
    TOKEN = 5
    SWAPS = 6
    FACE_UP = 7
    CONDITIONS = 8


@inline_rule
def gains(action: Action) -> int:
    """1 if the action adds its Hero to the team, and -1 if it gives the Hero up."""
    return -1 if action.kind == Move.OFFER or action.kind == Move.DISCARD else 1


@rule
def weigh_points(table: Table, mine: Seat, content: Content, seat: int, moves: Moves, scales: Scales) -> None:
    """The exact change in score, by the rules' own scoring."""
    team, pad = scratch(Team), scratch(Scorepad)
    before = score(mine.team, table.known, seat, content, content.prices, pad)
    for move in range(hero_moves(moves)):
        action = moves.actions[move]
        copy_into(team, mine.team)
        if gains(action) > 0:
            join(team, content, action.card)
        else:
            leave(team, content, action.card)
        weigh(scales, move, Feature.POINTS, score(team, table.known, seat, content, content.prices, pad) - before)


@inline_rule
def hero_moves(moves: Moves) -> int:
    """How many moves name a Hero. El Número Uno and passing come last."""
    return moves.size - (moves.actions[moves.size - 1].card == NONE)


@inline_rule
def line_up(work: Appraisal, seat: int, sign: int, moves: Moves) -> None:
    work.seat = seat
    work.sign = sign
    work.size = hero_moves(moves)


@unchecked  # as the game's own scoring is
@rule
def assess(table: Table, mine: Seat, content: Content, notes: Outlook, seat: int, moves: Moves, scales: Scales) -> None:
    sign = gains(moves.actions[0])
    work = notes.work
    ahead = min(content.rules.rounds - table.round + (table.phase == Phase.OFFER), MAX_LOOKAHEAD)
    if cares(scales, Feature.POINTS):
        weigh_points(table, mine, content, seat, moves, scales)
    if cares(scales, Feature.PROSPECT) or cares(scales, Feature.CONDITIONS):
        line_up(work, seat, sign, moves)
        appraise(work, mine.team, table.known, content, notes.prices[ahead], moves)
        for move in range(work.size):
            weigh(scales, move, Feature.PROSPECT, work.changes[move] * (1 / SCALE))
    if cares(scales, Feature.CONDITIONS):
        on_team = marks_on(notes.marks, mine.team)
        for move in range(work.size):
            in_play = on_team | notes.marks.owned[moves.actions[move].card]
            if in_play & notes.marks.counted_by[work.faces[move]]:
                missed = correction(work, move, mine.team, table.known, content, notes.prices[ahead])
                weigh(scales, move, Feature.CONDITIONS, missed * (1 / SCALE))
    if cares(scales, Feature.DENIAL) and next_to_pick(table, content, seat) != NONE:
        rival = next_to_pick(table, content, seat)
        line_up(work, rival, 1, moves)
        appraise(work, table.known.seats[rival], table.known, content, notes.prices[ahead], moves)
        for move in range(work.size):
            weigh(scales, move, Feature.DENIAL, sign * work.changes[move] * (1 / SCALE))
    if cares(scales, Feature.MATCHING):
        for move in range(hero_moves(moves)):
            weigh(scales, move, Feature.MATCHING, sign * mates(mine.team, content, moves.actions[move].card, sign))
    if sign > 0:
        for move in range(moves.size):
            if moves.actions[move].kind == Move.RECRUIT:
                weigh_recruit(table, content, seat, moves.actions[move].card, scales, move)
            elif moves.actions[move].kind == Move.UNO:
                weigh_uno(table, content, notes, seat, ahead, scales, move)


@inline_rule
def next_to_pick(table: Table, content: Content, seat: int) -> int:
    """The rival with the first chance at a Hero that this seat leaves in the row."""
    if table.phase == Phase.OFFER and table.recruiter != seat:
        return table.recruiter
    if table.phase == Phase.RECRUIT and (table.pending.size > 0 or table.turn + 1 == content.players):
        return NONE
    return next_recruiter(table, content, seat)


@inline_rule
def mates(team: Team, content: Content, hero: int, sign: int) -> int:
    """Other Heroes on the team that share an insignia with this one."""
    found = 0
    for tally in range(content.printed_insignias.first, content.printed_insignias.last + 1):
        found += content.faces[hero].tallies[tally] * (team.tallies[tally] - (sign < 0))
    return found


@inline_rule
def weigh_recruit(table: Table, content: Content, seat: int, number: int, scales: Scales, move: int) -> None:
    hero = content.heroes[number]
    weigh(scales, move, Feature.FACE_UP, content.rules.rounds - table.round if hero.public else 0)
    if table.ability_uses[number] >= hero.copies:
        return
    for ability in range(hero.ability_count):
        kind = hero.abilities[ability].kind
        if kind == Ability.TAKE_TOKEN:
            weigh(scales, move, Feature.TOKEN, token_worth(table, content, seat))
        elif kind == Ability.REDRAW:
            weigh(scales, move, Feature.SWAPS, hero.abilities[ability].amount)
        elif kind == Ability.SALVAGE:
            weigh(scales, move, Feature.SWAPS, table.discards.size > 0)


@inline_rule
def weigh_uno(table: Table, content: Content, notes: Outlook, seat: int, ahead: int, scales: Scales, move: int) -> None:
    weigh(scales, move, Feature.POINTS, notes.blind_draw[0] + content.rules.uno_points)
    weigh(scales, move, Feature.PROSPECT, notes.blind_draw[ahead] + content.rules.uno_points)
    weigh(scales, move, Feature.UNO, 1)
    weigh(scales, move, Feature.TOKEN, token_worth(table, content, seat))


@inline_rule
def token_worth(table: Table, content: Content, seat: int) -> int:
    """How many places earlier the seat would recruit next round."""
    if table.round == content.rules.rounds:
        return 0
    holder = table.token + (content.rules.token_passes and not table.token_taken)
    return (seat - holder) * content.rules.direction[(table.round + 1) % 2] % content.players


FEATURES = Features(
    {
        Feature.POINTS: "Points gained or lost if the game ended now",
        Feature.PROSPECT: "Points likely to be gained or lost by the end, counting sets that may yet be completed",
        Feature.DENIAL: "Likely points kept from, or handed to, the next rival to pick",
        Feature.MATCHING: "Team-mates who share an insignia with the Hero taken, or minus those of one given up",
        Feature.UNO: "1 for taking El Número Uno",
        Feature.TOKEN: "Places gained in next round's order by taking the token",
        Feature.SWAPS: "Chances that a recruit's ability gives to swap a poor Hero for another",
        Feature.FACE_UP: "Rounds that the recruit would spend face up",
        Feature.CONDITIONS: "Likely points that prospect misses, as the move switches an effect's `if` on or off",
    },
    assess,
    study,
)
