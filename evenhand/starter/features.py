"""What bots notice about a move. A file in strategies/ says how much each of these matters to one bot."""

from enum import IntEnum

from rules import Content, Move, Seat, Table

from evenhand.kit import Features, Moves, Record, Scales, rule, weigh


class Feature(IntEnum):
    POINTS = 0
    DAMAGE = 1
    LEADER = 2


@rule
def assess(table: Table, mine: Seat, content: Content, notes: Record, seat: int, moves: Moves, scales: Scales) -> None:
    for move in range(moves.size):
        action = moves.actions[move]
        if action.kind == Move.BUILD:
            weigh(scales, move, Feature.POINTS, content.points[action.card])
        elif action.kind == Move.RAID:
            theirs = table.scores[action.target]
            weigh(scales, move, Feature.DAMAGE, min(content.raid[action.card], theirs))
            weigh(scales, move, Feature.LEADER, theirs == max(table.scores))


FEATURES = Features(
    {
        Feature.POINTS: "Points gained by building",
        Feature.DAMAGE: "Points that a raid takes away",
        Feature.LEADER: "1 for raiding the leader",
    },
    assess,
)
