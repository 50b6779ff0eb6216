"""What Assemble! bots notice. All of it is worked out from the cards' numbers, so bots follow an edited card."""

from enum import IntEnum

from simulator.games.assemble.records import Content, Move, Phase, Prices, Seat, Table, Team
from simulator.games.assemble.rounds import next_recruiter
from simulator.games.assemble.scoring import Scorepad, join, leave, score
from simulator.kit import NONE, Action, Moves, copy_into, inline_rule, rule, scratch
from strategies.features.assemble.outlook import MAX_LOOKAHEAD, SCALE, Outlook, study
from strategies.weighing import Features, Scales, cares, weigh


class Feature(IntEnum):
    POINTS = 0
    PROSPECT = 1
    DENIAL = 2
    MATCHING = 3
    UNO = 4
    TOKEN = 5
    ABILITY = 6
    FACE_UP = 7


@inline_rule
def gains(action: Action) -> int:
    """1 if the action adds its Hero to the team, and -1 if it gives the Hero up."""
    return -1 if action.kind == Move.OFFER or action.kind == Move.DISCARD else 1


@rule
def weigh_team_changes(
    held: Team, table: Table, content: Content, prices: Prices, seat: int, moves: Moves, scales: Scales,
    feature: int, per_point: float, taking: bool,
) -> int:  # fmt: skip
    """Weigh how each move's Hero would change a team's score, and return that score as it stands."""
    team, pad = scratch(Team), scratch(Scorepad)
    copy_into(team, held)
    before = score(team, table.known, seat, content, prices, pad)
    for move in range(moves.size):
        hero = moves.actions[move].card
        if hero != NONE:
            copy_into(team, held)
            if taking:
                join(team, content, hero)
            else:
                leave(team, content, hero)
            weigh(scales, move, feature, (score(team, table.known, seat, content, prices, pad) - before) * per_point)
    return before


@rule
def assess(table: Table, mine: Seat, content: Content, notes: Outlook, seat: int, moves: Moves, scales: Scales) -> None:
    sign, rules = gains(moves.actions[0]), content.rules
    rounds_left = rules.rounds - table.round
    ahead = min(rounds_left + (table.phase == Phase.OFFER), MAX_LOOKAHEAD - 1)
    prices, last = notes.prices[ahead], moves.size - 1
    uno = moves.actions[last].kind == Move.UNO
    if cares(scales, Feature.POINTS):
        weigh_team_changes(mine.team, table, content, content.prices, seat, moves, scales, Feature.POINTS, 1.0, sign > 0)
        if uno:
            weigh(scales, last, Feature.POINTS, notes.blind_draw[0] / SCALE + rules.uno_points)
    if cares(scales, Feature.PROSPECT):
        now = weigh_team_changes(mine.team, table, content, prices, seat, moves, scales, Feature.PROSPECT, 1 / SCALE, sign > 0)
        if uno:
            team, pad = scratch(Team), scratch(Scorepad)
            copy_into(team, mine.team)
            later = score(team, table.known, seat, content, notes.prices[ahead + 1], pad)
            weigh(scales, last, Feature.PROSPECT, (later - now + notes.blind_draw[ahead]) / SCALE + rules.uno_points)
    rival = next_to_pick(table, content, seat)
    if cares(scales, Feature.DENIAL) and rival != NONE:
        theirs = table.known.seats[rival]
        weigh_team_changes(theirs, table, content, prices, rival, moves, scales, Feature.DENIAL, sign / SCALE, True)
    for move in range(moves.size):
        weigh_side_effects(table, mine, content, seat, moves.actions[move], scales, move)


@inline_rule
def next_to_pick(table: Table, content: Content, seat: int) -> int:
    """The rival with the first chance at a Hero that this seat leaves in the row."""
    if table.phase == Phase.OFFER and table.recruiter != seat:
        return table.recruiter
    if table.phase == Phase.RECRUIT and (table.pending.size > 0 or table.turn + 1 == content.players):
        return NONE
    return next_recruiter(table, content, seat)


@inline_rule
def weigh_side_effects(
    table: Table, mine: Seat, content: Content, seat: int, action: Action, scales: Scales, move: int
) -> None:
    rounds_left = content.rules.rounds - table.round
    if action.kind == Move.UNO:
        weigh(scales, move, Feature.UNO, 1)
        weigh(scales, move, Feature.TOKEN, token_worth(table, content, seat))
    if action.card == NONE:
        return
    hero = content.heroes[action.card]
    if action.kind == Move.RECRUIT:
        weigh(scales, move, Feature.FACE_UP, hero.public * rounds_left)
        if hero.ability_count and table.ability_uses[action.card] < hero.copies:
            weigh(scales, move, Feature.ABILITY, hero.ability_count)
    if cares(scales, Feature.MATCHING):
        face, sign, mates = content.faces[action.card], gains(action), 0
        for tally in range(content.printed_insignias.first, content.printed_insignias.last):
            mates += face.tallies[tally] * (mine.team.tallies[tally] - (sign < 0))
        weigh(scales, move, Feature.MATCHING, sign * mates)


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
        Feature.TOKEN: "Places gained in next round's order by taking El Número Uno",
        Feature.ABILITY: "Abilities that the recruit would use",
        Feature.FACE_UP: "Rounds that the recruit would spend face up",
    },
    assess,
    study,
)
